//! The memory in which frames are written.

use super::batch::Layout;
use super::list::{END, PacketList};

/// Two packet buffers: the game writes one while the GPU draws the other.
///
/// Each has `WORDS` words for ordinary drawing (a sprite takes a little over four), and `BATCH`
/// more for a [`Batch`](super::Batch).
pub struct Frames<const WORDS: usize, const BATCH: usize = 0> {
    buffers: [Buffer<WORDS, BATCH>; 2],
    back: usize,
}

#[repr(C)]
struct Buffer<const WORDS: usize, const BATCH: usize> {
    words: [u32; WORDS],
    batch: [u32; BATCH],
    layout: Layout,
}

/// How far below the first frame buffer the second lies in VRAM.
pub(crate) const BUFFER_PITCH: i32 = 256;

impl<const WORDS: usize, const BATCH: usize> Frames<WORDS, BATCH> {
    /// Empty buffers. They are all zeroes, so a `static` one takes no room in the EXE.
    pub const fn new() -> Self {
        const { assert!(WORDS >= 16, "a frame needs at least 16 words") };
        let empty =
            [const { Buffer { words: [0; WORDS], batch: [0; BATCH], layout: Layout::NONE } }; 2];
        Self { buffers: empty, back: 0 }
    }

    /// Starts the next frame's list, in the buffer that the GPU is not reading. The list is
    /// complete once it is dropped. The screen is not cleared.
    pub fn begin(&mut self) -> PacketList<'_> {
        self.back ^= 1;
        let (address, top) = (self.address(), self.top());
        let Buffer { words, batch, layout } = &mut self.buffers[self.back];
        PacketList::new(words, batch, layout, address, top)
    }

    /// The newest list's packets, in the order in which DMA sends them, without their headers.
    ///
    /// # Panics
    /// If a link leaves the buffer, or the chain does not end.
    pub fn packets(&self) -> impl Iterator<Item = &[u32]> {
        let (buffer, base) = (&self.buffers[self.back], self.address());
        let mut next = if self.is_blank() { END } else { base };
        let mut links = 0;
        core::iter::from_fn(move || {
            if next == END {
                return None;
            }
            links += 1;
            assert!(links <= WORDS + BATCH && next % 4 == 0, "the packet list is broken");
            let index = (next - base) as usize / 4;
            let packet = buffer.words.get(index..).filter(|rest| !rest.is_empty());
            let packet = packet.unwrap_or_else(|| &buffer.batch[index - WORDS..]);
            next = packet[0] & END;
            Some(&packet[1..=(packet[0] >> 24) as usize])
        })
    }

    /// Whether no list has been written yet.
    pub(crate) fn is_blank(&self) -> bool {
        self.buffers[self.back].words[0] == 0
    }

    /// Where DMA finds the newest list. A host has no DMA, and counts from 0.
    pub(crate) fn address(&self) -> u32 {
        if cfg!(target_os = "psx") {
            self.buffers[self.back].words.as_ptr() as u32 & END
        } else {
            0
        }
    }

    /// The VRAM row at which the newest list draws.
    pub(crate) fn top(&self) -> i32 {
        self.back as i32 * BUFFER_PITCH
    }
}

impl<const WORDS: usize, const BATCH: usize> Default for Frames<WORDS, BATCH> {
    fn default() -> Self {
        Self::new()
    }
}
