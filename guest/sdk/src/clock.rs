//! Counts the display's frames without an interrupt.
//!
//! The frame flag tells only that at least one has begun, so everything that draws looks at it.
//! What is missed even so is made up from the seconds of the QL's clock.

use ql_hardware::zx8302;

use crate::global::Global;
use crate::registers::{self, frame};

/// Rounded down, so that the count never runs ahead.
const FRAMES_A_SECOND: u16 = 50;

static FRAMES: Global<u32> = Global::new(0);
static SEEN: Global<u8> = Global::new(0);
/// The clock's lowest byte when it was last read.
static SECOND: Global<u8> = Global::new(0);
/// The least that the true count can have been when that second began.
static FLOOR: Global<u32> = Global::new(0);

fn second() -> u8 {
    registers::read(zx8302::CLOCK + 3)
}

pub(crate) fn start() {
    SECOND.set(second());
    FLOOR.set(0_u32.wrapping_sub(FRAMES_A_SECOND.into()));
}

#[inline(always)]
pub(crate) fn glance() {
    if frame::has_begun() {
        count();
    }
}

#[inline(always)]
pub(crate) fn now() -> u32 {
    glance();
    FRAMES.get()
}

/// A count of the frames that were seen to begin, which never leaps.
pub(crate) fn seen() -> u8 {
    SEEN.get()
}

/// Whether a frame is this one or has passed.
pub(crate) fn has_come(frame: u32, now: u32) -> bool {
    now.wrapping_sub(frame).cast_signed() >= 0
}

#[inline(never)]
fn count() {
    frame::acknowledge();
    SEEN.set(SEEN.get().wrapping_add(1));
    let (before, second) = (FRAMES.get(), second());
    FRAMES.set(before.wrapping_add(1));
    if let seconds @ 1.. = second.wrapping_sub(SECOND.replace(second)) {
        let later = |a, b| if has_come(a, b) { b } else { a };
        let first_tick = later(FLOOR.get().wrapping_add(FRAMES_A_SECOND.into()), before);
        FLOOR.set(first_tick.wrapping_add((u16::from(seconds - 1) * FRAMES_A_SECOND).into()));
        FRAMES.set(later(FRAMES.get(), FLOOR.get()));
    }
}
