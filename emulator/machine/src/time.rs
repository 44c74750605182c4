//! The ways of telling the time in processor clocks. A duration is a plain `u32` of them.
//!
//! | Type | Counts from |
//! |---|---|
//! | [`Clock`] | power-on |
//! | [`FrameClock`] | the last frame interrupt |
//! | [`TableTime`] | the start of the contention tables |
//!
//! The IPC has a crystal of its own, and so its own unit.

use serde::{Deserialize, Serialize};
use std::ops::Add;

pub(crate) use qleap_cpu::Time as TableTime;

/// The 68008 runs at half the 15 MHz master clock.
pub const CLOCKS_PER_SECOND: u32 = 7_500_000;
/// A PAL frame, which makes 50.08 frames a second.
pub const CLOCKS_PER_FRAME: u32 = LINES_PER_FRAME * CLOCKS_PER_LINE;

pub(crate) const CLOCKS_PER_LINE: u32 = 480;
const LINES_PER_FRAME: u32 = 312;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Clock(pub u64);

impl Clock {
    /// The time of an event that is not coming.
    pub const NEVER: Self = Self(u64::MAX);

    /// Whether a device's time could belong to a machine at `now`.
    pub fn is_near(self, now: Self) -> bool {
        self.0.abs_diff(now.0) <= CLOCKS_PER_SECOND.into()
    }

    /// The clocks that have passed since a moment, which must not be long ago. None if it is later.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0) as u32
    }

    /// The first tick, from now on, of something that has ticked since power-on.
    pub fn next_tick(self, period: u32) -> Self {
        Self(self.0.next_multiple_of(period.into()))
    }

    pub fn frame_start(self) -> Self {
        Self(self.0 - self.0 % u64::from(CLOCKS_PER_FRAME))
    }

    /// The level of a square wave that started at power-on.
    pub fn square_wave(self, hertz: u32) -> bool {
        let second = u64::from(CLOCKS_PER_SECOND);
        self.0 % second * 2 * u64::from(hertz) / second % 2 == 1
    }
}

impl Add<u32> for Clock {
    type Output = Self;

    fn add(self, clocks: u32) -> Self {
        Self(self.0 + u64::from(clocks))
    }
}

/// It passes [`END`](Self::END) while a frame's last instruction finishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FrameClock(pub u32);

impl FrameClock {
    pub const END: Self = Self(CLOCKS_PER_FRAME);
}
