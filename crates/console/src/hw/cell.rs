//! Statics that a game can write to without `unsafe`.

use core::cell::{Cell, UnsafeCell};

/// State too large for the stack: a `static` that is lent out once, for good.
pub struct Claim<T> {
    value: UnsafeCell<T>,
    is_taken: Cell<bool>,
}

// SAFETY: the console has one core, and interrupts are off.
unsafe impl<T> Sync for Claim<T> {}

impl<T> Claim<T> {
    /// A static that starts as `value`.
    pub const fn new(value: T) -> Self {
        Self { value: UnsafeCell::new(value), is_taken: Cell::new(false) }
    }

    /// The value.
    ///
    /// # Panics
    /// If it has been taken before.
    #[allow(clippy::mut_from_ref)]
    pub fn take(&'static self) -> &'static mut T {
        assert!(!self.is_taken.replace(true), "a Claim was taken twice");
        // SAFETY: the flag lets only one reference out.
        unsafe { &mut *self.value.get() }
    }
}

/// Words for a debugger or an emulator to read, after a tag by which it can find them. Every
/// write happens, though no code reads it.
#[repr(C)]
pub struct Watched<const WORDS: usize, const TAG: usize> {
    tag: [u8; TAG],
    words: UnsafeCell<[u32; WORDS]>,
}

// SAFETY: the console has one core, and interrupts are off.
unsafe impl<const WORDS: usize, const TAG: usize> Sync for Watched<WORDS, TAG> {}

impl<const WORDS: usize, const TAG: usize> Watched<WORDS, TAG> {
    /// Zeroes, after this tag.
    pub const fn new(tag: [u8; TAG]) -> Self {
        Self { tag, words: UnsafeCell::new([0; WORDS]) }
    }

    /// The words as they are now, which a debugger may have changed.
    pub fn read(&self) -> [u32; WORDS] {
        // SAFETY: no reference to the words is ever given out.
        unsafe { self.words.get().read_volatile() }
    }

    /// Replaces the words.
    pub fn write(&self, words: [u32; WORDS]) {
        // SAFETY: no reference to the words is ever given out.
        unsafe { self.words.get().write_volatile(words) }
    }
}

/// Declares a [`Watched`](crate::hw::Watched) block that keeps its name in the ELF.
#[macro_export]
macro_rules! watched {
    ($name:ident, $words:expr) => {
        $crate::watched!($name, $words, [0u8; 0]);
    };
    ($name:ident, $words:expr, $tag:expr) => {
        #[unsafe(no_mangle)]
        static $name: $crate::hw::Watched<{ $words }, { $tag.len() }> =
            $crate::hw::Watched::new($tag);
    };
}
