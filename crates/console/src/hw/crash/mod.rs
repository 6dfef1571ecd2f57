//! What happens when the game cannot go on: silence, a screen that says why, and a halt.

pub mod drill;
mod trap;

use super::entry::{STACK_PAINT, reset_dma};
use super::{clock, gpu, spu, tty};
use crate::gpu::Video;
use crate::report::{Cause, Report, Stack, page, unwind};
use core::fmt::Display;
use core::panic::PanicInfo;
use trap::Snapshot;

/// The stack's lowest bytes, which the game must never reach.
const GUARD_BYTES: usize = 256;
const CALLS_SHOWN: usize = 7;
const EXCEPTION_VECTOR: *mut [u32; 4] = 0x8000_0080_usize as _;
const RAM: u32 = 0x8000_0000;
const IN_DELAY_SLOT: u32 = 1 << 31;

unsafe extern "C" {
    static _entry: u32;
    static __stack_bottom: [u32; GUARD_BYTES / 4];
    static __stack_top: u32;
}

unsafe extern "Rust" {
    /// The game's name and version, from [`entry!`](crate::entry).
    safe static BESTIARY_GAME: &'static str;
}

/// Kept here, since a crash may leave the GPU in any mode; and out of .bss, like the snapshot.
#[unsafe(link_section = ".data.crash_is_pal")]
static mut IS_PAL: u8 = 0;

/// Takes CPU exceptions from the BIOS, which would hang without a word.
pub(super) fn install() {
    // SAFETY: the vector is kernel RAM that only an exception reads, and the BIOS's cache flush
    // is sound while interrupts are off.
    unsafe {
        EXCEPTION_VECTOR.write_volatile(trap::crash_vector);
        psx::sys::kernel::psx_flush_cache();
    }
}

pub(super) fn remember_video(video: Video) {
    // SAFETY: there is one thread, and no reference to the flag.
    unsafe { (&raw mut IS_PAL).write_volatile((video == Video::Pal).into()) }
}

/// Crashes if the stack has ever reached its guard, or has leapt over it.
pub(super) fn check_stack() {
    let local = 0_u32;
    if stack_state((&raw const local) as u32) == Stack::Overflowed {
        trap::crash_overflow();
    }
}

fn stack_state(pointer: u32) -> Stack {
    let guard = (&raw const __stack_bottom).cast::<u32>();
    // SAFETY: the linker script keeps these words for the stack.
    let is_painted = |word| unsafe { guard.add(word).read_volatile() == STACK_PAINT };
    let limit = guard as u32 + GUARD_BYTES as u32;
    if (RAM..limit).contains(&pointer) || !(0..GUARD_BYTES / 4).all(is_painted) {
        Stack::Overflowed
    } else if (limit..=(&raw const __stack_top) as u32).contains(&pointer) && pointer % 4 == 0 {
        Stack::Sound
    } else {
        Stack::Wild
    }
}

/// A word of the program or of the RAM above it, where a read cannot fault.
fn peek(address: u32) -> Option<u32> {
    let program_and_stack = (&raw const _entry) as u32..(&raw const __stack_top) as u32;
    let is_readable = program_and_stack.contains(&address) && address % 4 == 0;
    // SAFETY: it is an aligned address in RAM, and the game that owned it will not run again.
    is_readable.then(|| unsafe { (address as *const u32).read_volatile() })
}

/// Where every trap ends up, on the handler's own stack.
extern "C" fn report() -> ! {
    // SAFETY: the trap has just written the snapshot; the flag is a plain byte.
    let (snapshot, is_pal) = unsafe {
        ((&raw const trap::crash_snapshot).read_volatile(), (&raw const IS_PAL).read_volatile())
    };
    spu::silence();
    reset_dma();
    clock::start();
    gpu::reset(if is_pal == 1 { Video::Pal } else { Video::Ntsc });
    gpu::display(0);

    let panic = (snapshot.kind == trap::PANIC).then(|| {
        // SAFETY: a panic passes its `PanicInfo`, which lies on the game's stack, untouched since.
        unsafe { &*(snapshot.argument as *const PanicInfo) }
    });
    let message = panic.map(PanicInfo::message);
    let Snapshot { cause, accessed, link, stack_pointer, .. } = snapshot;
    let cause = match panic.zip(message.as_ref()) {
        Some((panic, message)) => {
            let message: &dyn Display =
                if snapshot.crashes == 1 { message } else { &"Its message crashed too." };
            Cause::Panic { message, source: panic.location() }
        }
        None if snapshot.kind == trap::EXCEPTION => Cause::Exception { cause, accessed, link },
        None => Cause::Overflow,
    };
    let mut addresses = [0; CALLS_SHOWN];
    let report = Report {
        game: BESTIARY_GAME,
        cause,
        stack: stack_state(stack_pointer),
        stack_pointer,
        addresses: trace(&snapshot, &mut addresses),
    };
    page::draw(&report, &mut gpu::send);
    // Last, as it trusts the kernel's RAM.
    tty::print(format_args!("{report}"));
    trap::crash_halt()
}

fn trace<'a>(snapshot: &Snapshot, addresses: &'a mut [u32; CALLS_SHOWN]) -> &'a [u32] {
    // An exception can strike a function that has no frame, so its callers are not sought.
    if snapshot.kind == trap::EXCEPTION {
        let slip = if snapshot.cause & IN_DELAY_SLOT == 0 { 0 } else { 4 };
        addresses[0] = snapshot.epc.wrapping_add(slip);
        return &addresses[..1];
    }
    // A panic's innermost call is always the same one, in `core`.
    let skipped = usize::from(snapshot.kind == trap::PANIC);
    let calls = unwind::calls(snapshot.link, snapshot.stack_pointer, peek).skip(skipped);
    let count = addresses.iter_mut().zip(calls).map(|(address, call)| *address = call).count();
    &addresses[..count]
}
