//! A frame's GP0 words, chained into packets for DMA.
//!
//! `psx` has packets too, but its primitives lack setters and blending, and its ordering table
//! has no terminator.

use super::batch::Layout;
use super::{HEIGHT, WIDTH};

/// The link that ends a chain, and the mask of every link.
pub(super) const END: u32 = 0x00FF_FFFF;
/// The GPU's queue holds 16 words, and the oldest GPU loses data from a longer packet.
pub(super) const PACKET_WORDS: usize = 16;

const DRAW_MODE: u32 = 0xE100_0000;
const AREA_START: u32 = 0xE300_0000;
const AREA_END: u32 = 0xE400_0000;
const OFFSET: u32 = 0xE500_0000;

/// One frame being written. What is drawn later covers what was drawn earlier.
///
/// A primitive that does not fit is dropped whole and counted.
///
/// ```
/// use bestiary_console::gpu::{Colour, Frames};
/// let mut frames = Frames::<256>::new();
/// frames.begin().rectangle((10, 20), (30, 40), Colour::hex(0xFF0000));
/// let words = frames.packets().last().unwrap();
/// assert!(words.ends_with(&[0x6000_00FF, 20 << 16 | 10, 40 << 16 | 30]));
/// ```
pub struct PacketList<'a> {
    words: &'a mut [u32],
    /// Where the open packet's header goes.
    head: usize,
    /// Where the next word goes.
    next: usize,
    /// How far the open packet may grow.
    limit: usize,
    address: u32,
    top: i32,
    dropped: u32,
    /// The texture page and blend that the GPU will be in at this point of the list.
    pub(super) mode: u32,
    /// The batch's memory, until it is used.
    pub(super) batch: Option<(&'a mut [u32], &'a mut Layout)>,
}

impl<'a> PacketList<'a> {
    pub(super) fn new(
        words: &'a mut [u32],
        batch: &'a mut [u32],
        layout: &'a mut Layout,
        address: u32,
        top: i32,
    ) -> Self {
        let batch = Some((batch, layout));
        let mut list =
            Self { words, head: 0, next: 0, limit: 0, address, top, dropped: 0, mode: 0, batch };
        list.open();
        list.push([DRAW_MODE]);
        list.view((0, 0), (WIDTH, HEIGHT), (0, 0));
        list
    }

    /// How many primitives have been dropped for want of room.
    pub fn dropped(&self) -> u32 {
        self.dropped
    }

    /// From here on, draws only within the rectangle at `corner`, and moves everything by `shift`.
    pub fn view(&mut self, corner: (i32, i32), size: (i32, i32), shift: (i32, i32)) {
        let place = |x: i32, y: i32| {
            ((self.top + y.clamp(0, HEIGHT - 1)) << 10 | x.clamp(0, WIDTH - 1)) as u32
        };
        let last = |start: i32, length: i32| start.saturating_add(length).saturating_sub(1);
        let (across, down) = (shift.0.clamp(-WIDTH, WIDTH), shift.1.clamp(-HEIGHT, HEIGHT));
        self.push([
            AREA_START | place(corner.0, corner.1),
            AREA_END | place(last(corner.0, size.0), last(corner.1, size.1)),
            OFFSET | (((self.top + down) & 0x7FF) << 11 | across & 0x7FF) as u32,
        ]);
    }

    /// Adds one GP0 command, never split between packets. Returns whether there was room.
    #[inline(always)]
    pub(super) fn push<const N: usize>(&mut self, command: [u32; N]) -> bool {
        const { assert!(N <= PACKET_WORDS) };
        if self.next + N > self.limit && !self.make_room(N) {
            return false;
        }
        let at = self.next;
        for (slot, word) in self.words[at..at + N].iter_mut().zip(command) {
            *slot = word;
        }
        self.next = at + N;
        true
    }

    /// [`push`](Self::push) for many, with the list's place kept out of RAM meanwhile.
    #[inline(always)]
    pub(super) fn push_all<const N: usize>(&mut self, commands: impl Iterator<Item = [u32; N]>) {
        const { assert!(N <= PACKET_WORDS) };
        let Self { mut head, mut next, mut limit, address, .. } = *self;
        let words = &mut *self.words;
        for command in commands {
            if next + N > limit {
                if next + 1 + N > words.len() {
                    self.dropped += 1;
                    continue;
                }
                words[head] = header(next - head - 1, address + 4 * next as u32);
                (head, next) = (next, next + 1);
                limit = (next + PACKET_WORDS).min(words.len());
            }
            for (slot, word) in words[next..next + N].iter_mut().zip(command) {
                *slot = word;
            }
            next += N;
        }
        (self.head, self.next, self.limit) = (head, next, limit);
    }

    /// Puts the GPU in this draw mode. Returns whether there was room.
    #[inline(always)]
    pub(super) fn set_mode(&mut self, mode: u32) -> bool {
        mode == self.mode || self.change_mode(mode)
    }

    #[inline(never)]
    fn change_mode(&mut self, mode: u32) -> bool {
        let fits = self.push([DRAW_MODE | mode]);
        if fits {
            self.mode = mode;
        }
        fits
    }

    #[inline(never)]
    fn make_room(&mut self, length: usize) -> bool {
        if self.next + 1 + length > self.words.len() {
            self.dropped += 1;
            return false;
        }
        self.close(self.address + 4 * self.next as u32);
        self.open();
        true
    }

    /// Sends the chain through the batch's memory. Returns that memory's address, and the link
    /// by which the chain comes back; `None` if there is no room to come back to.
    pub(super) fn detour(&mut self) -> Option<(u32, u32)> {
        if self.next == self.words.len() {
            return None;
        }
        let away = self.address + 4 * self.words.len() as u32;
        let back = self.address + 4 * self.next as u32;
        self.close(away);
        self.open();
        Some((away, back))
    }

    pub(super) fn count_dropped(&mut self, primitives: usize) {
        self.dropped = self.dropped.saturating_add(primitives.try_into().unwrap_or(u32::MAX));
    }

    #[inline]
    fn open(&mut self) {
        self.head = self.next;
        self.next += 1;
        self.limit = (self.next + PACKET_WORDS).min(self.words.len());
    }

    #[inline]
    fn close(&mut self, link: u32) {
        self.words[self.head] = header(self.next - self.head - 1, link);
    }
}

impl Drop for PacketList<'_> {
    fn drop(&mut self) {
        self.close(END);
    }
}

#[inline]
pub(super) const fn header(length: usize, link: u32) -> u32 {
    (length as u32) << 24 | link
}
