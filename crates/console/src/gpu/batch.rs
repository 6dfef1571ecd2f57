//! Thousands of like primitives, whose packets are laid out once and then only touched up.

use super::list::{PACKET_WORDS, PacketList, header};

/// What a buffer's batch held when that buffer was last written.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    key: u32,
    size: usize,
    count: usize,
}

impl Layout {
    pub(super) const NONE: Self = Self { key: 0, size: 0, count: 0 };
}

/// Room for primitives of `SIZE` words each, already linked into the frame. The caller writes
/// their GP0 words, and leaves the headers alone.
pub struct Batch<'a, const SIZE: usize> {
    /// Whole packets of [`STRIDE`](Self::STRIDE) words: a header, then
    /// [`PER_PACKET`](Self::PER_PACKET) primitives. Slots past `count` are not drawn.
    pub words: &'a mut [u32],
    /// How many primitives are drawn: fewer than were asked for if the buffer is too small.
    pub count: usize,
    /// How many of them, from the first, still hold what was written two frames ago.
    pub kept: usize,
}

impl<const SIZE: usize> Batch<'_, SIZE> {
    /// Primitives in each packet.
    pub const PER_PACKET: usize = PACKET_WORDS / SIZE;
    /// Words from one packet's header to the next.
    pub const STRIDE: usize = 1 + Self::PER_PACKET * SIZE;

    /// The `BATCH` that [`Frames`](super::Frames) needs for so many primitives.
    pub const fn words_for(count: usize) -> usize {
        count.div_ceil(Self::PER_PACKET) * Self::STRIDE
    }

    /// One primitive's words.
    ///
    /// # Panics
    /// If `index` is past the last packet.
    #[inline]
    pub fn primitive(&mut self, index: usize) -> &mut [u32] {
        let start = index / Self::PER_PACKET * Self::STRIDE + 1 + index % Self::PER_PACKET * SIZE;
        &mut self.words[start..start + SIZE]
    }
}

impl<'a> PacketList<'a> {
    /// Draws `count` primitives from texture page `page` at this point of the frame. `key` names
    /// their contents: the words are kept for as long as it stays the same.
    ///
    /// A frame has one batch; a second is empty, and counts as dropped.
    pub fn batch<const SIZE: usize>(
        &mut self,
        key: u32,
        page: u16,
        count: usize,
    ) -> Batch<'a, SIZE> {
        let batch = self.link_batch(key, page, count);
        let batch = batch.unwrap_or(Batch { words: &mut [], count: 0, kept: 0 });
        self.count_dropped(count - batch.count);
        batch
    }

    fn link_batch<const SIZE: usize>(
        &mut self,
        key: u32,
        page: u16,
        count: usize,
    ) -> Option<Batch<'a, SIZE>> {
        let (per_packet, stride) = (Batch::<SIZE>::PER_PACKET, Batch::<SIZE>::STRIDE);
        let (words, layout) = self.batch.take()?;
        let count = count.min(words.len() / stride * per_packet);
        if count == 0 || !self.set_mode(page.into()) {
            return None;
        }
        let (address, back) = self.detour()?;
        let kept =
            if (layout.key, layout.size) == (key, SIZE) { layout.count.min(count) } else { 0 };
        *layout = Layout { key, size: SIZE, count };

        let last = (count - 1) / per_packet;
        for packet in kept.saturating_sub(1) / per_packet..last {
            let next = address + 4 * ((packet + 1) * stride) as u32;
            words[packet * stride] = header(stride - 1, next);
        }
        words[last * stride] = header((count - last * per_packet) * SIZE, back);
        Some(Batch { words: &mut words[..(last + 1) * stride], count, kept })
    }
}
