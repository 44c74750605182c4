//! Effective addresses.

use super::{Access, Exec, Outcome};
use crate::bus::Bus;
use crate::instruction::{A0, Mode, Mode::*, SP, Size};

/// How far (An)+ and -(An) move. The stack pointer stays even.
#[inline(always)]
pub(super) fn stride(size: Size, register: usize) -> i32 {
    if size == Size::Byte && register == SP {
        2
    } else {
        size.bytes() as i32
    }
}

impl<B: Bus + ?Sized> Exec<'_, B> {
    /// The address that a mode of one extension word gives, while that word is still prefetched.
    #[inline(always)]
    pub(super) fn address_from_irc(&self, mode: Mode, number: usize) -> u32 {
        let word = u32::from(self.cpu.irc);
        let base = match mode {
            AbsoluteShort => 0,
            PcDisplacement | PcIndexed => self.cpu.irc_address,
            _ => self.cpu.registers[A0 + number],
        };
        if !mode.is_indexed() {
            return base.wrapping_add_signed(Size::Word.signed(word));
        }
        let index = self.cpu.registers[word as usize >> 12];
        let index = if word & 0x800 != 0 {
            index
        } else {
            Size::Word.signed(index) as u32
        };
        base.wrapping_add(index)
            .wrapping_add_signed(Size::Byte.signed(word))
    }

    /// Works out an address, using up its extension words. No register changes.
    #[inline(always)]
    pub(super) fn address(&mut self, mode: Mode, number: usize) -> u32 {
        match mode {
            Indirect | PostIncrement | PreDecrement => self.cpu.registers[A0 + number],
            AbsoluteLong => self.long_extension(),
            _ => {
                if mode.is_indexed() {
                    self.idle(2);
                }
                let address = self.address_from_irc(mode, number);
                self.extension();
                address
            }
        }
    }

    #[inline(always)]
    pub(super) fn immediate(&mut self, size: Size) -> u32 {
        if size == Size::Long {
            self.long_extension()
        } else {
            self.extension().into()
        }
    }

    /// Reads the memory operand of the low six bits, and tells where it was.
    #[inline(always)]
    pub(super) fn read_memory(&mut self, size: Size, mode: Mode) -> Outcome<(u32, Access)> {
        let register = A0 + self.opcode.y();
        let mut address = self.address(mode, self.opcode.y());
        let lead = match mode {
            PreDecrement if size != Size::Long => 2,
            Displacement | Indexed | PcDisplacement | PcIndexed => -2,
            _ => 0,
        };
        if mode == PreDecrement {
            self.idle(2);
            address = self.cpu.offset(register, -stride(size, register));
        }
        let at = Access {
            program: mode.is_pc_relative(),
            ..self.data(address, lead)
        };
        let value = self.read(size, at);
        // A long's increment comes with its second word, which an odd address never reaches.
        if mode == PostIncrement && (size != Size::Long || value.is_ok()) {
            self.cpu.registers[register] = address.wrapping_add_signed(stride(size, register));
        }
        Ok((value?, at))
    }

    /// Reads the operand of the low six bits.
    #[inline(always)]
    pub(super) fn operand(&mut self, size: Size, mode: Mode) -> Outcome<u32> {
        Ok(match mode {
            DataRegister | AddressRegister => self.cpu.registers[mode.register(self.opcode.y())],
            Immediate => self.immediate(size),
            _ => self.read_memory(size, mode)?.0,
        })
    }

    /// Read, prefetch, write: the shape of every instruction that changes an operand in place.
    ///
    /// With a data register there is no access, but `register_clocks` of idling.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        size: Size,
        mode: Mode,
        register_clocks: u32,
        change: impl FnOnce(&mut crate::flags::Flags, u32) -> u32,
    ) -> Outcome {
        if mode == DataRegister {
            let register = self.opcode.y();
            let result = change(&mut self.cpu.flags, self.cpu.registers[register]);
            self.cpu.set_low(register, size, result);
            return self.prefetch_then_idle(register_clocks);
        }
        let (value, at) = self.read_memory(size, mode)?;
        let result = change(&mut self.cpu.flags, value);
        self.prefetch();
        self.write_backwards(size, at, result)
    }

    /// As [`modify`](Self::modify), for a result that owes nothing to the operand. It is still read.
    #[inline(always)]
    pub(super) fn overwrite(
        &mut self,
        size: Size,
        mode: Mode,
        register_clocks: u32,
        value: u32,
    ) -> Outcome {
        if mode == DataRegister {
            return self.modify(size, mode, register_clocks, |_, _| value);
        }
        let (_, at) = self.read_memory(size, mode)?;
        self.bus.note_dummy_read(size.bytes());
        self.prefetch();
        self.write_backwards(size, at, value)
    }

    /// The end of an instruction whose result goes to a register.
    #[inline(always)]
    pub(super) fn prefetch_then_idle(&mut self, clocks: u32) -> Outcome {
        self.prefetch();
        self.idle(clocks);
        Ok(())
    }
}
