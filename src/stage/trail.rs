//! Where something has lately been.

use super::Canvas;
use bestiary_brains::Vec2;
use bestiary_console::gpu::Colour;
use heapless::HistoryBuffer;

/// The last `N` places noted, for an X-ray.
#[derive(Default)]
pub struct Trail<const N: usize = 64>(HistoryBuffer<(i16, i16), N>);

impl<const N: usize> Trail<N> {
    pub const fn new() -> Self {
        Self(HistoryBuffer::new())
    }

    pub fn note(&mut self, position: Vec2) {
        let (x, y) = position.round();
        self.0.write((x as i16, y as i16));
    }

    /// Draws a dot for each place, the older the fainter.
    pub fn draw(&self, canvas: &mut Canvas, colour: Colour) {
        for (index, &(x, y)) in self.0.oldest_ordered().enumerate() {
            let freshness = (N - self.0.len() + index) * 176 / N;
            canvas.rectangle(
                (i32::from(x) - 1, i32::from(y) - 1),
                (2, 2),
                colour.dimmed(80 + freshness as u8),
            );
        }
    }
}
