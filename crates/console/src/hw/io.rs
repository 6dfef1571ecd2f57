//! Registers that `psx` lacks: timers, SIO0 and the SPU.

use core::marker::PhantomData;

/// Where the sound chip's registers start. PCSX ReARMed ignores them in KSEG1, and is then silent.
const SPU: usize = 0x1C00;

/// A register of `T`'s width. All but the SPU's are reached through KSEG1, where no write is queued.
#[derive(Clone, Copy)]
pub(super) struct Io<T>(usize, PhantomData<T>);

impl<T: Copy> Io<T> {
    /// The register at this offset into the I/O area.
    pub(super) const fn at(offset: usize) -> Self {
        assert!(0x1000 <= offset && offset < 0x2000 && offset % size_of::<T>() == 0);
        let segment = if offset < SPU { 0xBF80_0000 } else { 0x1F80_0000 };
        Self(segment + offset, PhantomData)
    }

    #[inline(always)]
    pub(super) fn read(self) -> T {
        // SAFETY: `at` saw to it that this is an aligned I/O address, where no Rust value lives.
        unsafe { (self.0 as *const T).read_volatile() }
    }

    #[inline(always)]
    pub(super) fn write(self, value: T) {
        // SAFETY: as for `read`.
        unsafe { (self.0 as *mut T).write_volatile(value) }
    }
}

/// Keeps the compiler from moving memory accesses across this point.
#[inline(always)]
pub(super) fn barrier() {
    // SAFETY: it is no instruction at all. `compiler_fence` crashes code generation here.
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) }
}
