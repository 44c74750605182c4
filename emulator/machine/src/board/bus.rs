//! The processor's bus cycles. Plain memory takes a word or a long in one step, with the time of
//! all its bytes. Everything else goes a byte at a time.

use super::{Board, CYCLE, Page, on_pins};
use crate::card::Cards;
use crate::map::{EXPANSION_RAM, PAGE};
use crate::time::TableTime;
use crate::zx8301::contention::{self, Cycle};
use qleap_cpu::{Bus, FunctionCode};

impl Board {
    /// Lets the time of an access pass and gives its place in memory, unless it needs decoding.
    #[inline(always)]
    fn reach(
        &self,
        cycle: Cycle,
        bytes: usize,
        now: &mut TableTime,
        address: u32,
    ) -> Option<usize> {
        let at = on_pins(address);
        let page = match cycle {
            _ if bytes == 4 && at % PAGE > PAGE - 4 => return None,
            Cycle::Read => self.read_pages[at / PAGE],
            Cycle::Write => self.write_pages[at / PAGE],
        };
        if page == Page::Contended {
            *now += contention::clocks(cycle, bytes, *now);
            Some(at % EXPANSION_RAM)
        } else if page == Page::Free {
            *now += bytes as u32 * CYCLE;
            Some(at)
        } else {
            None
        }
    }

    #[inline(always)]
    fn load(&self, at: usize, bytes: usize) -> u32 {
        let byte = |index: usize| self.memory.bytes[at + index];
        match bytes {
            1 => byte(0).into(),
            2 => u16::from_be_bytes([byte(0), byte(1)]).into(),
            _ => u32::from_be_bytes([byte(0), byte(1), byte(2), byte(3)]),
        }
    }

    #[inline(always)]
    fn read(&mut self, now: &mut TableTime, address: u32, bytes: usize) -> u32 {
        let value;
        match self.reach(Cycle::Read, bytes, now, address) {
            Some(at) => value = self.load(at, bytes),
            None => (value, *now) = self.read_decoded(*now, address, bytes as u32),
        }
        value
    }

    /// Writes the last `bytes` of `value`. Byte `n` goes out at step `n ^ swap`.
    #[inline(always)]
    fn write(&mut self, now: &mut TableTime, address: u32, value: u32, bytes: usize, swap: usize) {
        match self.reach(Cycle::Write, bytes, now, address) {
            Some(at) if bytes == 1 => self.memory.bytes[at] = value as u8,
            Some(at) if bytes == 2 => {
                self.memory.bytes[at..at + 2].copy_from_slice(&(value as u16).to_be_bytes())
            }
            Some(at) => self.memory.bytes[at..at + 4].copy_from_slice(&value.to_be_bytes()),
            None => *now = self.write_decoded(*now, address, value, bytes, swap),
        }
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read_byte(&mut self, now: &mut TableTime, address: u32, _: FunctionCode) -> u8 {
        self.read(now, address, 1) as u8
    }

    #[inline(always)]
    fn read_word(&mut self, now: &mut TableTime, address: u32, _: FunctionCode) -> u16 {
        self.read(now, address, 2) as u16
    }

    #[inline(always)]
    fn read_long(&mut self, now: &mut TableTime, address: u32, _: FunctionCode) -> u32 {
        self.read(now, address, 4)
    }

    /// Code that strays among registers finds zeros or a card's ROM, which spares every instruction a slow path.
    #[inline(always)]
    fn fetch(&mut self, now: &mut TableTime, address: u32, _: FunctionCode) -> u16 {
        let mut at = on_pins(address);
        if self.read_pages[at / PAGE] == Page::Contended {
            *now += contention::clocks(Cycle::Read, 2, *now);
            at %= EXPANSION_RAM;
        } else {
            *now += 2 * CYCLE;
        }
        self.load(at, 2) as u16
    }

    #[inline(always)]
    fn write_byte(&mut self, now: &mut TableTime, address: u32, value: u8, _: FunctionCode) {
        self.write(now, address, value.into(), 1, 0);
    }

    #[inline(always)]
    fn write_word(&mut self, now: &mut TableTime, address: u32, value: u16, _: FunctionCode) {
        self.write(now, address, value.into(), 2, 0);
    }

    #[inline(always)]
    fn write_long(&mut self, now: &mut TableTime, address: u32, value: u32, _: FunctionCode) {
        self.write(now, address, value, 4, 0);
    }

    #[inline(always)]
    fn write_long_backwards(
        &mut self,
        now: &mut TableTime,
        address: u32,
        value: u32,
        _: FunctionCode,
    ) {
        self.write(now, address, value, 4, 2);
    }

    #[inline(always)]
    fn sample_interrupts(&mut self, now: TableTime) {
        self.sampled = now;
    }

    fn interrupt_level(&self) -> u8 {
        self.peripherals.level_at(self.sampled_clock())
    }

    /// The QL answers with VPA.
    fn acknowledge_interrupt(&mut self, now: &mut TableTime) {
        *now = self.vpa_cycle(*now);
    }

    /// Nothing on the main board takes any notice.
    fn reset_peripherals(&mut self, now: TableTime) {
        self.use_cards(now, Cards::reset);
    }

    #[inline(always)]
    fn deadline(&self) -> TableTime {
        self.deadline
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.deadline = TableTime(0);
    }
}
