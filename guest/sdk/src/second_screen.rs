//! Borrowing the second screen from QDOS, which keeps its variables, tables and heap there.
//!
//! Those take only its first few kilobytes. They wait in the free memory above it, and the rest
//! is a cache of tape blocks, which QDOS is told to forget.

use core::ptr;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ql_hardware::qdos::sv;
use ql_hardware::screen;

const END: usize = screen::SECOND + screen::LINES * screen::LINE_BYTES;

// The bounds of free memory, and of the table of the cache's blocks, among the system variables.
const SV_FREE: usize = sv::FREE as usize;
const SV_BASIC: usize = sv::BASIC as usize;
const SV_BTBAS: usize = sv::BTBAS as usize;
const SV_BTTOP: usize = sv::BTTOP as usize;
const BLOCK_ENTRY_BYTES: usize = 8;
const BLOCK_UNAVAILABLE: u8 = 0;
const BLOCK_EMPTY: u8 = 1;

unsafe extern "C" {
    safe static ql_variables: usize;
    safe static _start: u8;
}

/// Where QDOS's part waits, or 0 while QDOS has the screen.
static COPY: AtomicUsize = AtomicUsize::new(0);
static LENGTH: AtomicUsize = AtomicUsize::new(0);

/// There is not enough free memory above the second screen to keep what QDOS has in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoRoom;

/// While this is so, the ROM cannot be called.
pub(crate) fn is_borrowed() -> bool {
    COPY.load(Relaxed) != 0
}

/// The toolchain knows a double-buffered program by this name.
#[inline(never)]
pub(crate) fn borrow_second_screen() -> Result<(), NoRoom> {
    // SAFETY: QDOS is stopped, with its variables whole, and no drive has anything left to write.
    unsafe {
        let variable = |offset| ((ql_variables + offset) as *const usize).read_volatile();
        let (free, basic) = (variable(SV_FREE), variable(SV_BASIC));
        let (copy, length) = (free.max(END), free.min(END).saturating_sub(ql_variables));
        if copy + length > basic || (&raw const _start).addr() < basic {
            return Err(NoRoom);
        }
        for entry in (variable(SV_BTBAS)..variable(SV_BTTOP)).step_by(BLOCK_ENTRY_BYTES) {
            let status = entry as *mut u8;
            if status.read_volatile() != BLOCK_UNAVAILABLE {
                status.write_volatile(BLOCK_EMPTY);
            }
        }
        ptr::copy_nonoverlapping(ql_variables as *const u8, copy as *mut u8, length);
        COPY.store(copy, Relaxed);
        LENGTH.store(length, Relaxed);
    }
    Ok(())
}

/// # Safety
/// Nothing may draw on the second screen afterwards.
pub(crate) unsafe fn give_back() {
    if is_borrowed() {
        let (copy, length) = (COPY.load(Relaxed), LENGTH.load(Relaxed));
        // SAFETY: these are the bytes that were taken from there.
        unsafe { ptr::copy_nonoverlapping(copy as *const u8, ql_variables as *mut u8, length) };
        COPY.store(0, Relaxed);
    }
}
