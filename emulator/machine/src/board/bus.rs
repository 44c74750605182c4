//! The processor's bus cycles. Plain memory takes a word or a long in one step, with the time of
//! all its bytes. Everything else goes a byte at a time.

use super::{ADDRESS_SPACE, Board, CYCLE, EXPANSION_RAM, INTERNAL_RAM, PAGE, Page};
use crate::debug_port;
use crate::time::Clock;
use crate::zx8301::contention::{self, Cycle};
use qleap_cpu::{Bus, FunctionCode};

/// The chips answer throughout $18000-$1BFFF. A6 chooses one, and each sees only A5, A1 and A0.
fn zx8302_register(address: usize) -> Option<u8> {
    (address & !0x3FBF == 0x1_8000).then_some(address as u8 & 0x23)
}

fn is_zx8301_register(address: usize) -> bool {
    address & !0x3F9C == 0x1_8063
}

fn is_internal_ram(address: usize) -> bool {
    (INTERNAL_RAM..EXPANSION_RAM).contains(&address)
}

impl Board {
    /// Lets the time of an access pass and gives its place in memory, unless it needs decoding.
    #[inline(always)]
    fn reach(&self, cycle: Cycle, bytes: usize, now: &mut u32, address: u32) -> Option<usize> {
        let at = address as usize % ADDRESS_SPACE;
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
        let byte = |index: usize| self.memory[at + index];
        match bytes {
            1 => byte(0).into(),
            2 => u16::from_be_bytes([byte(0), byte(1)]).into(),
            _ => u32::from_be_bytes([byte(0), byte(1), byte(2), byte(3)]),
        }
    }

    #[inline(always)]
    fn read(&mut self, now: &mut u32, address: u32, bytes: usize) -> u32 {
        let value;
        match self.reach(Cycle::Read, bytes, now, address) {
            Some(at) => value = self.load(at, bytes),
            None => (value, *now) = self.read_decoded(*now, address, bytes as u32),
        }
        value
    }

    /// Gives the value and the time after it.
    #[cold]
    #[inline(never)]
    fn read_decoded(&mut self, mut now: u32, address: u32, bytes: u32) -> (u32, u32) {
        let mut value = 0;
        for index in 0..bytes {
            let at = self.unmirror(address.wrapping_add(index));
            let register = zx8302_register(at);
            let waits = register.is_some() || is_internal_ram(at);
            now += if waits {
                contention::clocks(Cycle::Read, 1, now)
            } else {
                CYCLE
            };
            let byte = match register {
                Some(register) => self.peripherals.read(register, self.clock_at(now)),
                None => self.memory[at],
            };
            value = value << 8 | u32::from(byte);
        }
        (value, now)
    }

    /// Writes the last `bytes` of `value`. Byte `n` goes out at step `n ^ swap`.
    #[inline(always)]
    fn write(&mut self, now: &mut u32, address: u32, value: u32, bytes: usize, swap: usize) {
        match self.reach(Cycle::Write, bytes, now, address) {
            Some(at) if bytes == 1 => self.memory[at] = value as u8,
            Some(at) if bytes == 2 => {
                self.memory[at..at + 2].copy_from_slice(&(value as u16).to_be_bytes())
            }
            Some(at) => self.memory[at..at + 4].copy_from_slice(&value.to_be_bytes()),
            None => *now = self.write_decoded(*now, address, value, bytes, swap),
        }
    }

    /// Gives the time after it.
    #[cold]
    #[inline(never)]
    fn write_decoded(
        &mut self,
        mut now: u32,
        address: u32,
        value: u32,
        bytes: usize,
        swap: usize,
    ) -> u32 {
        for index in (0..bytes).map(|step| step ^ swap) {
            let at = self.unmirror(address.wrapping_add(index as u32));
            let byte = value.to_be_bytes()[4 - bytes + index];
            now += if is_internal_ram(at) {
                contention::clocks(Cycle::Write, 1, now)
            } else {
                CYCLE
            };
            if at >= INTERNAL_RAM {
                self.zx8301
                    .before_write(at, self.clock_of_frame(now), &self.memory[..]);
                self.memory[at] = byte;
            } else if let Some(register) = zx8302_register(at) {
                self.peripherals.write(register, byte, self.clock_at(now));
                self.end_run();
            } else if is_zx8301_register(at) {
                self.zx8301
                    .set_control(byte, self.clock_of_frame(now), &self.memory[..]);
                self.map_pages();
            } else {
                self.debug_port.write(at as u32, byte);
                // A test's picture is the one that it has when it gives its result.
                if at as u32 == debug_port::VERDICT {
                    self.zx8301.hold(&self.memory[..]);
                }
            }
        }
        now
    }
}

impl Bus for Board {
    #[inline(always)]
    fn read_byte(&mut self, now: &mut u32, address: u32, _: FunctionCode) -> u8 {
        self.read(now, address, 1) as u8
    }

    #[inline(always)]
    fn read_word(&mut self, now: &mut u32, address: u32, _: FunctionCode) -> u16 {
        self.read(now, address, 2) as u16
    }

    #[inline(always)]
    fn read_long(&mut self, now: &mut u32, address: u32, _: FunctionCode) -> u32 {
        self.read(now, address, 4)
    }

    /// Code that strays into I/O space finds zeros, which spares every instruction a slow path.
    #[inline(always)]
    fn fetch(&mut self, now: &mut u32, address: u32, _: FunctionCode) -> u16 {
        let mut at = address as usize % ADDRESS_SPACE;
        if self.read_pages[at / PAGE] == Page::Contended {
            *now += contention::clocks(Cycle::Read, 2, *now);
            at %= EXPANSION_RAM;
        } else {
            *now += 2 * CYCLE;
        }
        self.load(at, 2) as u16
    }

    #[inline(always)]
    fn write_byte(&mut self, now: &mut u32, address: u32, value: u8, _: FunctionCode) {
        self.write(now, address, value.into(), 1, 0);
    }

    #[inline(always)]
    fn write_word(&mut self, now: &mut u32, address: u32, value: u16, _: FunctionCode) {
        self.write(now, address, value.into(), 2, 0);
    }

    #[inline(always)]
    fn write_long(&mut self, now: &mut u32, address: u32, value: u32, _: FunctionCode) {
        self.write(now, address, value, 4, 0);
    }

    #[inline(always)]
    fn write_long_backwards(&mut self, now: &mut u32, address: u32, value: u32, _: FunctionCode) {
        self.write(now, address, value, 4, 2);
    }

    #[inline(always)]
    fn sample_interrupts(&mut self, now: u32) {
        self.sampled = now as i32;
    }

    fn interrupt_level(&self) -> u8 {
        self.peripherals.level_at(self.sampled_clock())
    }

    /// The QL answers with VPA, so this is a 6800 cycle. It ends as E falls, which is every ten
    /// clocks, and needs a whole period of E to get in step.
    fn acknowledge_interrupt(&mut self, now: &mut u32) {
        const E_PERIOD: Clock = 10;
        let end = (self.clock_at(*now) + E_PERIOD).next_multiple_of(E_PERIOD);
        *now = (end - self.origin) as u32;
    }

    #[inline(always)]
    fn deadline(&self) -> u32 {
        self.deadline
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.deadline = 0;
    }
}
