//! Data movement.

use super::operands::stride;
use super::{Access, Exec, Outcome};
use crate::bus::Bus;
use crate::instruction::{A0, Mode, Mode::*, Opcode, SP, Size, Size::*};

impl<B: Bus + ?Sized> Exec<'_, B> {
    /// MOVE and MOVEA.
    #[inline(always)]
    pub fn move_(&mut self, size: Size, from: Mode, to: Mode) -> Outcome {
        let value = self.operand(size, from)?;
        let register = to.register(self.opcode.x());
        match to {
            DataRegister => {
                self.cpu.set_low(register, size, value);
                self.cpu.flags.set_logical(size, value);
            }
            AddressRegister => self.cpu.registers[register] = size.signed(value) as u32,
            _ => {
                let stored = self.store(size, from, to, value);
                if stored.is_err() && size == Long {
                    self.set_flags_of_aborted_move(from, to, value);
                } else {
                    self.cpu.flags.set_logical(size, value);
                }
                return stored;
            }
        }
        self.prefetch_then_idle(0)
    }

    /// MOVE's write and last prefetch, whose order depends on both modes.
    #[inline(always)]
    fn store(&mut self, size: Size, from: Mode, to: Mode, value: u32) -> Outcome {
        let register = A0 + self.opcode.x();
        let step = stride(size, register);
        match to {
            PreDecrement => {
                self.prefetch();
                let at = self.data(self.cpu.registers[register], 0).plus(-step);
                if size != Long {
                    // The write is the last step, by which the chip has moved on.
                    self.cpu.registers[register] = at.address;
                    self.opcode = Opcode(self.cpu.ir);
                }
                self.write_backwards(size, at, value)?;
                self.cpu.registers[register] = at.address;
                return Ok(());
            }
            AbsoluteLong if from.is_memory() => {
                let address = u32::from(self.extension()) << 16 | u32::from(self.cpu.irc);
                self.write(size, self.data(address, 0), value)?;
                self.extension();
            }
            _ => {
                let address = self.address(to, self.opcode.x());
                let lead = if matches!(to, Indirect | PostIncrement) {
                    2
                } else {
                    0
                };
                self.write(size, self.data(address, lead), value)?;
                if to == PostIncrement {
                    self.cpu.offset(register, step);
                }
            }
        }
        self.prefetch_then_idle(0)
    }

    /// MOVE.L tests one word at a time, and an address error catches it part of the way.
    #[inline(always)]
    fn set_flags_of_aborted_move(&mut self, from: Mode, to: Mode, value: u32) {
        let flags = &mut self.cpu.flags;
        match (from.is_memory(), to) {
            (false, Indirect | PostIncrement) => {}
            (false, Displacement | Indexed) => flags.set_nz(Long, value),
            (true, Indirect | PostIncrement | AbsoluteLong) => flags.set_logical(Word, value),
            _ => flags.set_logical(Long, value),
        }
    }

    #[inline(always)]
    pub fn moveq(&mut self) -> Outcome {
        self.set_and_test(self.opcode.x(), Long, self.opcode.signed_byte() as u32)
    }

    #[inline(always)]
    pub fn ext(&mut self, size: Size) -> Outcome {
        let half = if size == Long { Word } else { Byte };
        let register = self.opcode.y();
        self.set_and_test(
            register,
            size,
            half.signed(self.cpu.registers[register]) as u32,
        )
    }

    #[inline(always)]
    pub fn swap(&mut self) -> Outcome {
        let register = self.opcode.y();
        self.set_and_test(register, Long, self.cpu.registers[register].rotate_left(16))
    }

    #[inline(always)]
    fn set_and_test(&mut self, register: usize, size: Size, value: u32) -> Outcome {
        self.cpu.set_low(register, size, value);
        self.cpu.flags.set_logical(size, value);
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn exg(&mut self, first: Mode, second: Mode) -> Outcome {
        self.cpu.registers.swap(
            first.register(self.opcode.x()),
            second.register(self.opcode.y()),
        );
        self.prefetch_then_idle(2)
    }

    /// MOVEM's register mask and first address.
    #[inline(always)]
    fn movem_operands(&mut self, mode: Mode) -> (impl Iterator<Item = usize> + use<B>, Access) {
        let mut mask = self.extension();
        let bits = std::iter::from_fn(move || {
            let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize % 16);
            mask &= mask.wrapping_sub(1);
            lowest
        });
        let address = self.address(mode, self.opcode.y());
        (
            bits,
            Access {
                program: mode.is_pc_relative(),
                ..self.data(address, 2)
            },
        )
    }

    #[inline(always)]
    pub fn movem_to_memory(&mut self, size: Size, mode: Mode) -> Outcome {
        let (bits, mut at) = self.movem_operands(mode);
        for bit in bits {
            if mode == PreDecrement {
                at = at.plus(-(size.bytes() as i32));
                self.write_backwards(size, at, self.cpu.registers[15 - bit])?;
            } else {
                self.write(size, at, self.cpu.registers[bit])?;
                at = at.plus(size.bytes() as i32);
            }
        }
        if mode == PreDecrement {
            self.cpu.registers[A0 + self.opcode.y()] = at.address;
        }
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn movem_to_registers(&mut self, size: Size, mode: Mode) -> Outcome {
        let (bits, mut at) = self.movem_operands(mode);
        for bit in bits {
            self.cpu.registers[bit] = size.signed(self.read(size, at)?) as u32;
            at = at.plus(size.bytes() as i32);
        }
        // The chip reads one word too many.
        self.read(Word, at)?;
        self.bus.note_dummy_read(2);
        if mode == PostIncrement {
            self.cpu.registers[A0 + self.opcode.y()] = at.address;
        }
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn movep_to_memory(&mut self, size: Size) -> Outcome {
        let address = self.address(Displacement, self.opcode.y());
        let mut at = self.data(address, 0);
        for byte in (0..size.bytes()).rev() {
            self.write(Byte, at, self.cpu.registers[self.opcode.x()] >> (8 * byte))?;
            at = at.plus(2);
        }
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn movep_to_register(&mut self, size: Size) -> Outcome {
        let address = self.address(Displacement, self.opcode.y());
        let mut value = 0;
        for byte in 0..size.bytes() as i32 {
            value = value << 8 | self.read(Byte, self.data(address, 0).plus(2 * byte))?;
        }
        self.cpu.set_low(self.opcode.x(), size, value);
        self.prefetch_then_idle(0)
    }

    /// The address as a value, which for an indexed mode cannot overlap the next access.
    #[inline(always)]
    fn effective_address(&mut self, mode: Mode) -> u32 {
        let address = self.address(mode, self.opcode.y());
        if mode.is_indexed() {
            self.idle(2);
        }
        address
    }

    #[inline(always)]
    pub fn lea(&mut self, mode: Mode) -> Outcome {
        self.cpu.registers[A0 + self.opcode.x()] = self.effective_address(mode);
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn pea(&mut self, mode: Mode) -> Outcome {
        let address = self.effective_address(mode);
        if matches!(mode, AbsoluteShort | AbsoluteLong) {
            self.push(address)?;
            self.prefetch_then_idle(0)
        } else {
            self.prefetch();
            self.push(address)
        }
    }

    #[inline(always)]
    pub fn link(&mut self) -> Outcome {
        let register = A0 + self.opcode.y();
        let displacement = self.extension() as i16;
        self.push(self.cpu.registers[register])?;
        self.cpu.registers[register] = self.cpu.registers[SP];
        self.cpu.offset(SP, displacement.into());
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn unlk(&mut self) -> Outcome {
        let register = A0 + self.opcode.y();
        let frame = self.data(self.cpu.registers[register], 2);
        let outer = self.read(Long, frame)?;
        self.cpu.registers[SP] = frame.plus(4).address;
        self.cpu.registers[register] = outer;
        self.prefetch_then_idle(0)
    }
}
