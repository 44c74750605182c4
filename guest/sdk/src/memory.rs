//! Buffers too large for the stack.

use core::cell::{Cell, UnsafeCell};

/// Gives a zeroed `&'static mut [u16]` of this constant length, which takes no room on the
/// cartridge. Panics if the same line runs twice.
#[macro_export]
macro_rules! reserve {
    ($words:expr) => {{
        static RESERVE: $crate::Reserve<{ $words }> = $crate::Reserve::new();
        RESERVE.take()
    }};
}

/// As [`reserve!`], for a `&'static mut [u8]` of this many bytes.
#[macro_export]
macro_rules! reserve_bytes {
    ($bytes:expr) => {
        &mut $crate::as_bytes($crate::reserve!(usize::div_ceil($bytes, 2)))[..$bytes]
    };
}

#[doc(hidden)]
pub fn as_bytes(words: &mut [u16]) -> &mut [u8] {
    // SAFETY: any bytes are words, and any words bytes.
    unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), size_of_val(words)) }
}

/// The static behind [`reserve!`].
pub struct Reserve<const WORDS: usize> {
    words: UnsafeCell<[u16; WORDS]>,
    taken: Cell<bool>,
}

// SAFETY: a program has one thread, and interrupts are masked.
unsafe impl<const WORDS: usize> Sync for Reserve<WORDS> {}

#[allow(missing_docs, clippy::new_without_default, clippy::mut_from_ref)]
impl<const WORDS: usize> Reserve<WORDS> {
    pub const fn new() -> Self {
        Self {
            words: UnsafeCell::new([0; WORDS]),
            taken: Cell::new(false),
        }
    }

    #[track_caller]
    pub fn take(&'static self) -> &'static mut [u16] {
        assert!(!self.taken.replace(true));
        // SAFETY: this is reached only once.
        unsafe { &mut *self.words.get() }
    }
}
