//! The chain of calls, from the code alone: the console has no unwinding tables.
//!
//! A function that calls another opens with `addiu sp, sp, -size` and `sw ra, offset(sp)`, so
//! reading backwards from a call finds where that function's own return address lies.

const ADDIU_SP_SP: u32 = 0x27BD;
const SW_RA_SP: u32 = 0xAFBF;
const SP: u32 = 29;
const FP: u32 = 30;

/// The addresses of the calls under way, innermost first, given the innermost's return address and
/// stack pointer. `read` gives a word of the program or its stack, and `None` for any other.
///
/// It ends early at a frame of over 32 KB, which opens differently.
pub fn calls(
    link: u32,
    stack_pointer: u32,
    read: impl Fn(u32) -> Option<u32> + Copy,
) -> impl Iterator<Item = u32> {
    // A call returns past its delay slot.
    let call_before =
        move |link: u32| Some(link.wrapping_sub(8)).filter(|&call| read(call).is_some_and(is_call));
    let first = call_before(link).map(|call| (call, stack_pointer));
    let frames = core::iter::successors(first, move |&(call, stack_pointer)| {
        let (size, link_at) = frame(call, read)?;
        let link = read(stack_pointer.checked_add(link_at)?)?;
        Some((call_before(link)?, stack_pointer.checked_add(size)?))
    });
    frames.map(|(call, _)| call)
}

/// `jal` or `jalr`.
fn is_call(instruction: u32) -> bool {
    instruction >> 26 == 3 || instruction & 0xFC00_003F == 9
}

/// The size of the frame of the function around `address`, and where in it `ra` is kept.
fn frame(mut address: u32, read: impl Fn(u32) -> Option<u32>) -> Option<(u32, u32)> {
    let mut link_at = None;
    loop {
        address = address.checked_sub(4)?;
        let instruction = read(address)?;
        let immediate = instruction as i16;
        match instruction >> 16 {
            SW_RA_SP => link_at = u32::try_from(immediate).ok(),
            ADDIU_SP_SP if immediate < 0 => {
                return Some((immediate.unsigned_abs().into(), link_at?));
            }
            // `sp` is computed, other than by an early return that restores it from `fp`.
            ..0x0400 if instruction >> 11 & 31 == SP && instruction >> 21 != FP => return None,
            _ => {}
        }
    }
}
