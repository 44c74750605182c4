//! The real-time clock: seconds since the start of 1961.

use crate::time::{CLOCKS_PER_SECOND, Clock};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Rtc {
    at_power_on: u32,
}

fn elapsed(now: Clock) -> u32 {
    (now.0 / u64::from(CLOCKS_PER_SECOND)) as u32
}

impl Rtc {
    pub fn seconds(&self, now: Clock) -> u32 {
        self.at_power_on.wrapping_add(elapsed(now))
    }

    pub fn set(&mut self, now: Clock, seconds: u32) {
        self.at_power_on = seconds.wrapping_sub(elapsed(now));
    }

    /// A zero in bit 1, 2, 3 or 4 adds one to a byte of the count, from the lowest up.
    pub fn step(&mut self, value: u8) {
        let steps = [1, 2, 3, 4].map(|bit| !value >> bit & 1);
        self.at_power_on = self.at_power_on.wrapping_add(u32::from_le_bytes(steps));
    }
}
