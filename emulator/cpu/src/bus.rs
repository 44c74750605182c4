//! What the processor needs from the board around it.

use std::ops::{Add, AddAssign, Sub};

/// A moment in a run, in clocks from wherever the board likes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u32);

impl Add<u32> for Time {
    type Output = Self;

    #[inline(always)]
    fn add(self, clocks: u32) -> Self {
        Self(self.0 + clocks)
    }
}

impl AddAssign<u32> for Time {
    #[inline(always)]
    fn add_assign(&mut self, clocks: u32) {
        self.0 += clocks;
    }
}

impl Sub for Time {
    type Output = u32;

    #[inline(always)]
    fn sub(self, earlier: Self) -> u32 {
        self.0 - earlier.0
    }
}

/// The kind of an access, as on pins FC0-FC2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FunctionCode {
    /// Made in supervisor mode.
    pub supervisor: bool,
    /// A prefetch or a PC-relative operand, and not data.
    pub program: bool,
}

impl FunctionCode {
    /// The value on the pins.
    pub fn bits(self) -> u8 {
        u8::from(self.supervisor) << 2 | if self.program { 2 } else { 1 }
    }
}

/// The board, which keeps the time: a byte cycle moves `now` on by four clocks and any waits.
///
/// `now` is lent to each cycle, and not kept by the board, so that it can stay in a host register.
/// Addresses keep all 32 bits; the board ignores those that it has no lines for.
pub trait Bus {
    /// One read cycle.
    fn read_byte(&mut self, now: &mut Time, address: u32, code: FunctionCode) -> u8;

    /// One write cycle.
    fn write_byte(&mut self, now: &mut Time, address: u32, value: u8, code: FunctionCode);

    /// Two read cycles at an even address, high byte first.
    fn read_word(&mut self, now: &mut Time, address: u32, code: FunctionCode) -> u16 {
        u16::from_be_bytes([address, address | 1].map(|at| self.read_byte(now, at, code)))
    }

    /// A word for the prefetch queue, as most accesses are.
    fn fetch(&mut self, now: &mut Time, address: u32, code: FunctionCode) -> u16 {
        self.read_word(now, address, code)
    }

    /// Two write cycles at an even address, high byte first.
    fn write_word(&mut self, now: &mut Time, address: u32, value: u16, code: FunctionCode) {
        let [high, low] = value.to_be_bytes();
        self.write_byte(now, address, high, code);
        self.write_byte(now, address | 1, low, code);
    }

    /// Two words, the high one first.
    fn read_long(&mut self, now: &mut Time, address: u32, code: FunctionCode) -> u32 {
        let high = self.read_word(now, address, code);
        u32::from(high) << 16 | u32::from(self.read_word(now, address.wrapping_add(2), code))
    }

    /// Two words, the high one first.
    fn write_long(&mut self, now: &mut Time, address: u32, value: u32, code: FunctionCode) {
        self.write_word(now, address, (value >> 16) as u16, code);
        self.write_word(now, address.wrapping_add(2), value as u16, code);
    }

    /// Two words, the low one first.
    fn write_long_backwards(
        &mut self,
        now: &mut Time,
        address: u32,
        value: u32,
        code: FunctionCode,
    ) {
        self.write_word(now, address.wrapping_add(2), value as u16, code);
        self.write_word(now, address, (value >> 16) as u16, code);
    }

    /// For an observer: the processor makes no use of the last `_bytes` bytes that it read.
    fn note_dummy_read(&mut self, _bytes: u32) {}

    /// For an observer: the processor is about to read this exception vector.
    fn note_exception(&mut self, _vector: u8) {}

    /// The processor samples its interrupt pins, as it starts an instruction's last prefetch.
    fn sample_interrupts(&mut self, now: Time);

    /// The level, 0 to 7, that was requested at the last sample.
    fn interrupt_level(&self) -> u8;

    /// The acknowledge cycle of an autovectored interrupt.
    fn acknowledge_interrupt(&mut self, now: &mut Time);

    /// The RESET instruction pulls the reset pin low.
    fn reset_peripherals(&mut self, now: Time);

    /// [`Interpreter::run`](crate::Interpreter::run) returns after the instruction that reaches this.
    ///
    /// A run looks for interrupts only as it starts, so it must end whenever the level may differ.
    /// Keep runs to a few thousand clocks: in an unoptimised build each instruction takes stack.
    fn deadline(&self) -> Time;

    /// Brings the deadline forward, so that the run ends after this instruction.
    fn end_run(&mut self);
}
