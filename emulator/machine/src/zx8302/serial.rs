//! The serial transmitter: a one-byte buffer in front of a shifter, which the baud clock drives.
//!
//! The shifter takes a byte on a falling edge of that clock: the second after the write, or the one
//! in the last stop bit of the byte before. The start bit begins at the next rising edge.

use crate::time::{CLOCKS_PER_SECOND, Clock};
use serde::{Deserialize, Serialize};

/// One start bit, eight data bits and two stop bits.
const BITS_PER_BYTE: u64 = 11;

/// One of the two RS-232 sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum SerialPort {
    Ser1,
    Ser2,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Transmitter {
    buffer: Option<u8>,
    /// When the shifter can take the next byte.
    free_at: Clock,
}

impl Transmitter {
    pub fn is_plausible(&self, now: Clock) -> bool {
        self.free_at.is_near(now) || !self.is_full() && self.free_at < now
    }

    pub fn is_full(&self) -> bool {
        self.buffer.is_some()
    }

    pub fn write(&mut self, byte: u8, now: Clock, baud: u32) {
        self.buffer = Some(byte);
        self.free_at = self.free_at.max(falling_edge(2, now, baud));
    }

    pub fn next_event(&self) -> Clock {
        if self.is_full() {
            self.free_at
        } else {
            Clock::NEVER
        }
    }

    /// The byte that the shifter has just taken, if it has.
    pub fn advance(&mut self, now: Clock, baud: u32) -> Option<u8> {
        let byte = self.buffer.take_if(|_| now >= self.free_at)?;
        self.free_at = falling_edge(BITS_PER_BYTE, self.free_at, baud);
        Some(byte)
    }
}

/// When the baud clock falls for the `nth` time after a moment.
fn falling_edge(nth: u64, Clock(after): Clock, baud: u32) -> Clock {
    let (second, baud) = (u64::from(CLOCKS_PER_SECOND), u64::from(baud));
    let edge = after % second * baud / second + nth;
    Clock(after - after % second + (edge * second).div_ceil(baud))
}
