//! A picture of VRAM, which knows what has been written to it.

pub const WIDTH: usize = 1024;
pub const HEIGHT: usize = 512;
/// The frame buffers lie left of this.
pub const ART_LEFT: usize = 320;
/// Texture pages start at multiples of these, in VRAM pixels.
pub const PAGE_STEP: usize = 64;
pub const PAGE_HEIGHT: usize = 256;
/// The console unpacks a region into 4 KB of its stack.
const REGION_PIXELS: usize = 2048;

pub struct Vram {
    pixels: Vec<Option<u16>>,
}

/// A rectangle to upload.
pub struct Region {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Vram {
    pub fn new() -> Self {
        Self { pixels: vec![None; WIDTH * HEIGHT] }
    }

    pub fn write(&mut self, x: usize, y: usize, width: usize, pixels: &[u16]) {
        for (index, &pixel) in pixels.iter().enumerate() {
            self.pixels[(y + index / width) * WIDTH + x + index % width] = Some(pixel);
        }
    }

    /// Rectangles that cover all that was written, and little else: within each column of pages,
    /// the runs of rows that start and end alike.
    pub fn regions(&self) -> Vec<Region> {
        let mut regions = Vec::<Region>::new();
        for left in (ART_LEFT..WIDTH).step_by(PAGE_STEP) {
            for y in 0..HEIGHT {
                let row = &self.pixels[y * WIDTH + left..][..PAGE_STEP];
                let ends = (row.iter().position(Option::is_some))
                    .zip(row.iter().rposition(Option::is_some));
                let Some((first, last)) = ends else { continue };
                let (x, width) = (left + first, last + 1 - first);
                match regions.last_mut() {
                    Some(above)
                        if (above.x, above.width, above.y + above.height) == (x, width, y)
                            && (above.height + 1) * width <= REGION_PIXELS =>
                    {
                        above.height += 1;
                    }
                    _ => regions.push(Region { x, y, width, height: 1 }),
                }
            }
        }
        regions
    }

    /// A region's pixels, row by row.
    pub fn read(&self, region: &Region) -> impl Iterator<Item = u16> {
        let rows = self.pixels.chunks(WIDTH).skip(region.y).take(region.height);
        rows.flat_map(|row| &row[region.x..][..region.width]).map(|pixel| pixel.unwrap_or(0))
    }
}
