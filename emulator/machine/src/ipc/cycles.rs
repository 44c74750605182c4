//! The IPC's unit of time.

use crate::time::{CLOCKS_PER_SECOND, Clock};
use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Mul};

/// Machine cycles, as a duration or since power-on. Each is 15 periods of 11 MHz, or 225/22 clocks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Cycles(pub u64);

impl Cycles {
    pub fn at(clock: Clock) -> Self {
        Self(clock.0 * 22 / 225)
    }

    pub fn clock(self) -> Clock {
        Clock((self.0 * 225).div_ceil(22))
    }

    /// Whether it could be a time of the IPC's in a machine at `now`.
    pub fn is_near(self, now: Clock) -> bool {
        self.0.abs_diff(Self::at(now).0) <= Self::at(Clock(CLOCKS_PER_SECOND.into())).0
    }
}

impl Add for Cycles {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Cycles {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Mul<u64> for Cycles {
    type Output = Self;

    fn mul(self, times: u64) -> Self {
        Self(self.0 * times)
    }
}
