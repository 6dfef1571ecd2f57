//! Overhears the BIOS's `putchar`, as a development console's terminal would.
//!
//! libretro has no such terminal. So the two BIOS entry points are diverted through a few
//! instructions that note each character in a ring, in a part of the kernel's RAM that is spare.

/// For each entry point: its address, its number for `putchar`, and where its diversion goes.
const ENTRY_POINTS: [(usize, u32, usize); 2] = [(0xA0, 0x3C, 0xC000), (0xB0, 0x3D, 0xC040)];
const ENTRY_POINT_BYTES: usize = 16;
/// The number of characters so far. The ring follows it.
const COUNT: usize = 0xC080;
const RING_BYTES: u32 = 4096;

/// Diverts the entry points, unless that is done or the CPU is halfway through one. Returns
/// whether it changed anything.
pub fn listen(ram: &mut [u8], program_counter: Option<u32>) -> bool {
    let mut has_changed = false;
    for (entry, putchar, diversion) in ENTRY_POINTS {
        let jump = (0x0800_0000 | diversion as u32 >> 2).to_le_bytes();
        let original = entry..entry + ENTRY_POINT_BYTES;
        let is_inside = program_counter.is_some_and(|at| original.contains(&(at as usize)));
        if is_inside || ram[original.clone()].starts_with(&jump) {
            continue;
        }
        let code = [
            0x3408_0000 | putchar,          // ori   t0, zero, putchar
            0x1528_0008,                    // bne   t1, t0, original
            0x340A_0000 | COUNT as u32,     // ori   t2, zero, COUNT
            0x8D48_0000,                    // lw    t0, 0(t2)
            0x0000_0000,                    // nop
            0x2502_0001,                    // addiu v0, t0, 1
            0x3108_0000 | (RING_BYTES - 1), // andi  t0, t0, RING_BYTES - 1
            0x010A_4021,                    // addu  t0, t0, t2
            0xA104_0004,                    // sb    a0, 4(t0)
            0xAD42_0000,                    // sw    v0, 0(t2)
        ];
        let ours = code.map(u32::to_le_bytes);
        let code = [ours.as_flattened(), &ram[original]].concat();
        // The program has put its own diversion before ours. Going before that would make a circle.
        if ram[diversion..].starts_with(ours.as_flattened()) && !ram[diversion..].starts_with(&code)
        {
            continue;
        }
        ram[diversion..][..code.len()].copy_from_slice(&code);
        ram[entry..][..8].copy_from_slice([jump, [0; 4]].as_flattened());
        has_changed = true;
    }
    has_changed
}

pub fn count(ram: &[u8]) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3].map(|byte| ram[COUNT + byte]))
}

/// What was printed since the count was `before`.
pub fn since(ram: &[u8], before: u32) -> impl Iterator<Item = u8> {
    let now = count(ram);
    let first = before.max(now.saturating_sub(RING_BYTES));
    (first..now).map(|at| ram[COUNT + 4 + (at % RING_BYTES) as usize])
}
