//! Borrowing the second screen from QDOS, which keeps its variables, tables and heap there.
//!
//! Those take only its first few kilobytes. They wait in the free memory above it, and the rest
//! is a cache of tape blocks, which QDOS is told to forget.
//!
//! sQLux cannot show that screen. There, a buffer in the free memory takes its place.

use core::ptr;

use ql_hardware::qdos::sv;
use ql_hardware::screen;

use crate::global::Global;
use crate::{clock, takeover};

const END: usize = screen::SECOND + screen::SIZE;
const BLOCK_ENTRY_BYTES: usize = 8;
const BLOCK_UNAVAILABLE: u8 = 0;
const BLOCK_EMPTY: u8 = 1;

unsafe extern "C" {
    safe static _start: u8;
}

/// Where QDOS's part waits, or 0 while QDOS has the screen.
static COPY: Global<usize> = Global::new(0);
static LENGTH: Global<usize> = Global::new(0);

/// There is not enough free memory above the second screen to keep what QDOS has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoRoom;

/// While this is so, the ROM cannot be called.
pub(crate) fn is_borrowed() -> bool {
    COPY.get() != 0
}

/// A system variable that is a long, even while the screen is borrowed.
pub(crate) fn variable(offset: u32) -> usize {
    let base = if is_borrowed() && LENGTH.get() > 0 {
        COPY.get()
    } else {
        takeover::variables()
    };
    // SAFETY: it is RAM.
    unsafe { ((base + offset as usize) as *const usize).read_volatile() }
}

/// An emulator that has no second screen gives itself away by writing in it in every frame.
pub(crate) fn can_be_shown() -> bool {
    let byte = (sv::BASE + sv::TMODE) as *mut u8;
    // SAFETY: QDOS is stopped, and the byte is put back.
    unsafe {
        let (own, start) = (byte.read_volatile(), clock::now());
        byte.write_volatile(u8::MAX);
        while !clock::has_come(start + 2, clock::now()) {}
        let is_untouched = byte.read_volatile() == u8::MAX;
        byte.write_volatile(own);
        is_untouched
    }
}

/// Gives the address of the screen, or of the buffer. The toolchain knows a double-buffered
/// program by this name.
#[inline(never)]
pub(crate) fn borrow_second_screen(can_be_shown: bool) -> Result<usize, NoRoom> {
    let variables = takeover::variables();
    let (free, basic) = (variable(sv::FREE), variable(sv::BASIC));
    let (copy, length) = match can_be_shown {
        true => (free.max(END), free.min(END).saturating_sub(variables)),
        false => (free, screen::SIZE),
    };
    if copy + length > basic || (&raw const _start).addr() < basic {
        return Err(NoRoom);
    }
    // SAFETY: QDOS is stopped, with its variables whole, and no drive has anything left to write.
    unsafe {
        for entry in (variable(sv::BTBAS)..variable(sv::BTTOP)).step_by(BLOCK_ENTRY_BYTES) {
            let status = entry as *mut u8;
            if status.read_volatile() != BLOCK_UNAVAILABLE {
                status.write_volatile(BLOCK_EMPTY);
            }
        }
        if !can_be_shown {
            return Ok(copy);
        }
        ptr::copy_nonoverlapping(variables as *const u8, copy as *mut u8, length);
        COPY.set(copy);
        LENGTH.set(length);
    }
    Ok(screen::SECOND)
}

/// # Safety
/// Nothing may draw on the second screen afterwards.
pub(crate) unsafe fn give_back() {
    if is_borrowed() {
        let (copy, length) = (COPY.get(), LENGTH.get());
        // SAFETY: these are the bytes that were taken from there.
        unsafe {
            ptr::copy_nonoverlapping(copy as *const u8, takeover::variables() as *mut u8, length)
        };
        COPY.set(0);
    }
}
