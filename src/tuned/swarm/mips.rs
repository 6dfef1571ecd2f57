//! The two inner loops in assembly. `portable.rs` says what they do, and finishes the odd few.
//!
//! A load from RAM takes 7 cycles, but the CPU runs on until it needs the value. So each hunter's
//! code fetches for the next one, and every load is followed by five instructions that can do
//! without it.

#![allow(unsafe_code)]

use super::cells::{ALARMS, TABLE};
use super::portable::{self, CHANGE};
use super::word::{CELL, POSE, REST, STEP_SHIFT, VELOCITY, VERTEX};
use super::{BLOCK, Sprites};
use core::arch::asm;

/// Hunters in one turn of a loop.
const UNROLLED: usize = 8;

/// Hunter `$n` of a turn, whose word and drive are in hand, while the next one's are fetched.
#[rustfmt::skip]
macro_rules! steer_one {
    ($n:literal, $hunter:literal, $drive:literal, $next:literal, $next_drive:literal) => { concat!(
        "lw    {change}, 4*", $n, "({whims})\n",
        "lw    ", $next, ", 4*", $n, "+4({at})\n",
        "and   {step}, ", $hunter, ", {VELOCITY}\n",
        "addu  {change}, {change}, ", $drive, "\n",
        "subu  {change}, {change}, {step}\n",
        "srlv  {change}, {change}, {lag}\n",
        "and   {change}, {change}, {CHANGE}\n",
        ".if {COUNT}\n",
        "lw    ", $next_drive, ", {TALLY}({cell})\n",
        ".endif\n",
        "addu  {step}, {step}, {change}\n",
        "and   {t}, ", $next, ", {CELL}\n",
        "sll   {u}, {t}, 10\n",
        "addu  {t}, {t}, {u}\n",
        "srl   {t}, {t}, 18\n",
        ".if {COUNT}\n",
        "addiu ", $next_drive, ", ", $next_drive, ", 1\n",
        "sw    ", $next_drive, ", {TALLY}({cell})\n",
        ".endif\n",
        "addu  {cell}, {t}, {cells}\n",
        "lw    ", $next_drive, ", 0({cell})\n",
        "sll   {step}, {step}, 5\n",
        "addu  {step}, {step}, {change}\n",
        "addu  {step}, {step}, ", $hunter, "\n",
        "subu  {step}, {step}, {excess}\n",
        "xor   {t}, {step}, ", $hunter, "\n",
        "and   {t}, {t}, ", $drive, "\n",
        "and   {t}, {t}, {ALARMS}\n",
        "beqz  {t}, 3f\n",
        " sw   {step}, 4*", $n, "({at})\n",
        "move  {u}, ", $hunter, "\n",
        "jalr  {back}, {alarm}\n",
        " addiu {slot}, {at}, 4*", $n, "\n",
        "3:\n",
    ) };
}

/// Leaves `t` negative if the hunter in it is on a wall.
#[rustfmt::skip]
macro_rules! is_wall {
    () => { concat!(
        "and   {t}, {t}, {CELL}\n",
        "sll   {w}, {t}, 10\n",
        "addu  {t}, {t}, {w}\n",
        "srl   {t}, {t}, 18\n",
        "addu  {t}, {t}, {cells}\n",
        "lw    {t}, 0({t})\n",
        "nop\n",
        "sll   {t}, {t}, 1\n",
    ) };
}

/// Answers alarm `t` for the hunter at `slot`, who was `u` and would be `step`.
#[rustfmt::skip]
macro_rules! answer_alarm {
    () => { concat!(
        "bltz  {t}, 8f\n",
        " xor  {change}, {u}, {step}\n",
        // A new column?
        "andi  {t}, {change}, 0x400\n",
        "beqz  {t}, 5f\n",
        " andi {t}, {change}, 0xFFFF\n",
        "xor   {t}, {t}, {u}\n",
        is_wall!(),
        "bgez  {t}, 5f\n",
        " andi {t}, {change}, 0xFFFF\n",
        "xor   {step}, {step}, {t}\n",
        "ori   {step}, {step}, 0x1F\n",
        "xori  {step}, {step}, 0x0F\n",
        // A new row?
        "5:\n",
        "sll   {t}, {change}, 5\n",
        "bgez  {t}, 7f\n",
        " move {t}, {step}\n",
        is_wall!(),
        "bltz  {t}, 6f\n",
        " xor  {t}, {u}, {step}\n",
        "andi  {w}, {t}, 0x400\n",
        "beqz  {w}, 7f\n",
        " andi {t}, {t}, 0xFFFF\n",
        "xor   {t}, {t}, {step}\n",
        is_wall!(),
        "bgez  {t}, 7f\n",
        " nop\n",
        "6:\n",
        "srl   {t}, {u}, 16\n",
        "ori   {t}, {t}, 0x1F\n",
        "xori  {t}, {t}, 0x0F\n",
        "sll   {t}, {t}, 16\n",
        "andi  {step}, {step}, 0xFFFF\n",
        "or    {step}, {step}, {t}\n",
        "7:\n",
        "jr    {back}\n",
        " sw   {step}, 0({slot})\n",
        // Caught.
        "8:\n",
        "sw    {slot}, 0({caught})\n",
        "jr    {back}\n",
        " addiu {caught}, {caught}, 4\n",
    ) };
}

#[inline(always)]
pub fn steer<const COUNT: bool>(
    hunters: &mut [u32],
    whims: &[u32; BLOCK],
    cells: &mut [u32; 2 * TABLE],
    lag: u32,
    caught: &mut [u32; BLOCK],
) -> usize {
    let (end, mut total) = (hunters.len().min(BLOCK) / UNROLLED * UNROLLED, 0);
    if end > 0 {
        let (hunter, cell) = (hunters[0], super::word::cell_of(hunters[0]));
        let drive = cells[cell];
        let (at, table, first) = (hunters.as_mut_ptr(), cells.as_mut_ptr(), caught.as_mut_ptr());
        let mut last = first;
        // SAFETY: it writes `end` hunters and at most as many of `caught`, and `end` is within both. A
        // cell's place is under 2,048, so a drive is read within `cells`; a tally is written only
        // for a hunter, which never leaves the table's rows. It reads one word past the hunters,
        // which is harmless where there is no memory protection, and makes no use of it.
        unsafe {
            asm!(
                ".set push",
                ".set noreorder",
                ".set noat",
                "lui   {alarm}, %hi(4f)",
                "b     2f",
                " addiu {alarm}, {alarm}, %lo(4f)",
                "4:",
                answer_alarm!(),
                "2:",
                steer_one!(0, "{a}", "{drive_a}", "{b}", "{drive_b}"),
                steer_one!(1, "{b}", "{drive_b}", "{a}", "{drive_a}"),
                steer_one!(2, "{a}", "{drive_a}", "{b}", "{drive_b}"),
                steer_one!(3, "{b}", "{drive_b}", "{a}", "{drive_a}"),
                steer_one!(4, "{a}", "{drive_a}", "{b}", "{drive_b}"),
                steer_one!(5, "{b}", "{drive_b}", "{a}", "{drive_a}"),
                steer_one!(6, "{a}", "{drive_a}", "{b}", "{drive_b}"),
                steer_one!(7, "{b}", "{drive_b}", "{a}", "{drive_a}"),
                "addiu {at}, {at}, 32",
                "bne   {at}, {end}, 2b",
                " addiu {whims}, {whims}, 32",
                ".set pop",
                a = inout(reg) hunter => _,
                drive_a = inout(reg) drive => _,
                cell = inout(reg) table.add(cell) => _,
                at = inout(reg) at => _,
                whims = inout(reg) whims.as_ptr() => _,
                caught = inout(reg) last,
                alarm = out(reg) _,
                back = out(reg) _,
                slot = out(reg) _,
                w = out(reg) _,
                b = out(reg) _,
                drive_b = out(reg) _,
                change = out(reg) _,
                step = out(reg) _,
                t = out(reg) _,
                u = out(reg) _,
                end = in(reg) at.add(end),
                cells = in(reg) table,
                lag = in(reg) lag,
                excess = in(reg) portable::excess(lag),
                VELOCITY = in(reg) VELOCITY,
                CHANGE = in(reg) CHANGE,
                CELL = in(reg) CELL,
                ALARMS = in(reg) ALARMS,
                TALLY = const 4 * TABLE,
                COUNT = const COUNT as u32,
                options(nostack),
            );
        }
        total = (last.addr() - first.addr()) / 4;
        for address in &mut caught[..total] {
            *address = (*address - at.addr() as u32) / 4;
        }
    }
    if end == hunters.len() {
        return total;
    }
    portable::steer_from::<COUNT>(hunters, whims, cells, lag, caught, (end, total))
}

/// Hunter `$n` of a turn, whose sprite's command is word `$sprite` of the turn's two packets.
#[rustfmt::skip]
macro_rules! draw_one {
    ($n:literal, $sprite:literal, $hunter:literal, $next:literal) => { concat!(
        "lw    ", $next, ", 4*", $n, "+4({at})\n",
        "addu  {t}, ", $hunter, ", {origin}\n",
        ".if {HALF_WAY}\n",
        "and   {u}, ", $hunter, ", {VELOCITY}\n",
        "sll   {u}, {u}, 4\n",
        "subu  {t}, {t}, {u}\n",
        ".endif\n",
        "srl   {t}, {t}, 7\n",
        "and   {t}, {t}, {VERTEX}\n",
        "sw    {t}, 4*", $sprite, "+4({packets})\n",
        ".if {POSED}\n",
        "and   {t}, ", $hunter, ", {POSE}\n",
        "srl   {u}, {t}, 8\n",
        "or    {t}, {t}, {u}\n",
        "addu  {t}, {t}, {atlas}\n",
        "sh    {t}, 4*", $sprite, "+8({packets})\n",
        ".endif\n",
    ) };
}

/// The palette half of each sprite's texel word must be in place already.
#[inline(always)]
pub fn draw<const HALF_WAY: bool, const POSED: bool>(
    hunters: &[u32],
    packets: &mut [u32],
    origin: u32,
    atlas: u32,
) {
    let end = hunters.len() / UNROLLED * UNROLLED;
    assert!(Sprites::words_for(end) <= packets.len());
    if end > 0 {
        let bias = if HALF_WAY { REST << (STEP_SHIFT - 1) } else { 0 };
        // SAFETY: it writes within the first `end` sprites, which `packets` holds. It reads `end`
        // hunters and one word more, which is harmless where there is no memory protection.
        unsafe {
            asm!(
                ".set push",
                ".set noreorder",
                ".set noat",
                "2:",
                draw_one!(0, 1, "{a}", "{b}"),
                draw_one!(1, 5, "{b}", "{a}"),
                draw_one!(2, 9, "{a}", "{b}"),
                draw_one!(3, 13, "{b}", "{a}"),
                draw_one!(4, 18, "{a}", "{b}"),
                draw_one!(5, 22, "{b}", "{a}"),
                draw_one!(6, 26, "{a}", "{b}"),
                draw_one!(7, 30, "{b}", "{a}"),
                "addiu {at}, {at}, 32",
                "bne   {at}, {end}, 2b",
                " addiu {packets}, {packets}, 4*34",
                ".set pop",
                a = inout(reg) hunters[0] => _,
                at = inout(reg) hunters.as_ptr() => _,
                packets = inout(reg) packets.as_mut_ptr() => _,
                b = out(reg) _,
                t = out(reg) _,
                u = out(reg) _,
                end = in(reg) hunters.as_ptr().add(end),
                origin = in(reg) origin.wrapping_add(bias),
                atlas = in(reg) atlas,
                VELOCITY = in(reg) VELOCITY,
                VERTEX = in(reg) VERTEX,
                POSE = in(reg) POSE,
                POSED = const POSED as u32,
                HALF_WAY = const HALF_WAY as u32,
                options(nostack),
            );
        }
    }
    if end < hunters.len() {
        portable::draw_from::<HALF_WAY, POSED>(hunters, packets, origin, atlas, end);
    }
}
