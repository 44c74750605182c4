//! Arithmetic, logic, shifts and bits.

use super::exceptions::Vector;
use super::operands::stride;
use super::{Exec, Outcome};
use crate::bus::Bus;
use crate::instruction::{
    A0, Binary, Bit, Count, Mode, Mode::*, Shift, Sign, Size, Size::*, Unary,
};

/// The ALU is 16 bits wide, so only a long needs `clocks` for a second pass.
#[inline(always)]
fn if_long(size: Size, clocks: u32) -> u32 {
    if size == Long { clocks } else { 0 }
}

impl<B: Bus + ?Sized> Exec<'_, B> {
    /// ADD, SUB, CMP, AND and OR `<ea>,Dn`.
    #[inline(always)]
    pub fn binary_to_data(&mut self, op: Binary, size: Size, mode: Mode) -> Outcome {
        let source = self.operand(size, mode)?;
        let register = self.opcode.x();
        let result = self
            .cpu
            .flags
            .binary(op, size, source, self.cpu.registers[register]);
        if op != Binary::Cmp {
            self.cpu.set_low(register, size, result);
        }
        self.prefetch_then_idle(if_long(
            size,
            if op == Binary::Cmp || mode.is_memory() {
                2
            } else {
                4
            },
        ))
    }

    /// ADDA, SUBA and CMPA.
    #[inline(always)]
    pub fn binary_to_address(&mut self, op: Binary, size: Size, mode: Mode) -> Outcome {
        let source = size.signed(self.operand(size, mode)?);
        let register = A0 + self.opcode.x();
        match op {
            Binary::Add => self.cpu.offset(register, source),
            Binary::Sub => self.cpu.offset(register, source.wrapping_neg()),
            _ => self
                .cpu
                .flags
                .binary(op, Long, source as u32, self.cpu.registers[register]),
        };
        let short = op == Binary::Cmp || size == Long && mode.is_memory();
        self.prefetch_then_idle(if short { 2 } else { 4 })
    }

    #[inline(always)]
    fn binary_in_place(&mut self, op: Binary, size: Size, mode: Mode, source: u32) -> Outcome {
        self.modify(
            size,
            mode,
            if_long(size, 4),
            #[inline(always)]
            |flags, value| flags.binary(op, size, source, value),
        )
    }

    /// ADD, SUB, AND, OR and EOR `Dn,<ea>`.
    #[inline(always)]
    pub fn binary_from_data(&mut self, op: Binary, size: Size, mode: Mode) -> Outcome {
        self.binary_in_place(op, size, mode, self.cpu.registers[self.opcode.x()])
    }

    /// ADDI, SUBI, CMPI, ANDI, ORI and EORI.
    #[inline(always)]
    pub fn binary_from_immediate(&mut self, op: Binary, size: Size, mode: Mode) -> Outcome {
        let source = self.immediate(size);
        if op != Binary::Cmp {
            return self.binary_in_place(op, size, mode, source);
        }
        let destination = self.operand(size, mode)?;
        self.cpu.flags.binary(op, size, source, destination);
        self.prefetch_then_idle(if mode == DataRegister {
            if_long(size, 2)
        } else {
            0
        })
    }

    /// ADDQ and SUBQ.
    #[inline(always)]
    pub fn quick(&mut self, op: Binary, size: Size, mode: Mode) -> Outcome {
        let source = self.opcode.quick();
        if mode != AddressRegister {
            return self.binary_in_place(op, size, mode, source);
        }
        let sign = if op == Binary::Add { 1 } else { -1 };
        self.cpu.offset(A0 + self.opcode.y(), sign * source as i32);
        self.prefetch_then_idle(4)
    }

    /// ADDX, SUBX, ABCD and SBCD.
    #[inline(always)]
    pub fn chained(&mut self, op: Binary, size: Size, mode: Mode) -> Outcome {
        let (from, to) = (
            mode.register(self.opcode.y()),
            mode.register(self.opcode.x()),
        );
        if mode == DataRegister {
            let registers = &self.cpu.registers;
            let result = self
                .cpu
                .flags
                .binary(op, size, registers[from], registers[to]);
            self.cpu.set_low(to, size, result);
            let decimal = matches!(op, Binary::Abcd | Binary::Sbcd);
            return self.prefetch_then_idle(if decimal { 2 } else { if_long(size, 4) });
        }
        self.idle(2);
        let source = self.read_downwards(size, from)?;
        let destination = self.read_downwards(size, to)?;
        let result = self.cpu.flags.binary(op, size, source, destination);
        let at = self.data(self.cpu.registers[to], 0);
        if size == Long {
            self.write(Word, at.plus(2), result)?;
            self.prefetch();
            self.write(Word, at, result >> 16)
        } else {
            self.prefetch();
            self.write(size, at, result)
        }
    }

    /// `-(An)`, low word first.
    #[inline(always)]
    fn read_downwards(&mut self, size: Size, register: usize) -> Outcome<u32> {
        if size != Long {
            let address = self.cpu.offset(register, -stride(size, register));
            return self.read(size, self.data(address, 2));
        }
        let end = self.data(self.cpu.registers[register], 2);
        let low = self.read(Word, end.plus(-2))?;
        self.cpu.offset(register, -4);
        Ok(self.read(Word, end.plus(-4))? << 16 | low)
    }

    #[inline(always)]
    pub fn cmpm(&mut self, size: Size) -> Outcome {
        let (from, to) = (A0 + self.opcode.y(), A0 + self.opcode.x());
        let at = self.data(self.cpu.registers[from], 2);
        // The source register moves on with each word, even one that faults.
        self.cpu.offset(from, stride(size, from).min(2));
        let source = self.read(size, at)?;
        self.cpu.offset(from, if_long(size, 2) as i32);
        let destination = self.read(size, self.data(self.cpu.registers[to], 2))?;
        self.cpu.offset(to, stride(size, to));
        self.cpu
            .flags
            .binary(Binary::Cmp, size, source, destination);
        self.prefetch_then_idle(0)
    }

    /// CLR, NEG, NEGX, NOT and NBCD.
    #[inline(always)]
    pub fn unary(&mut self, op: Unary, size: Size, mode: Mode) -> Outcome {
        let clocks = if op == Unary::Nbcd {
            2
        } else {
            if_long(size, 2)
        };
        if op == Unary::Clr {
            self.overwrite(size, mode, clocks, 0)?;
            self.cpu.flags.unary(op, size, 0);
            return Ok(());
        }
        self.modify(
            size,
            mode,
            clocks,
            #[inline(always)]
            |flags, value| flags.unary(op, size, value),
        )
    }

    #[inline(always)]
    pub fn tst(&mut self, size: Size, mode: Mode) -> Outcome {
        let value = self.operand(size, mode)?;
        self.cpu.flags.set_logical(size, value);
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn tas(&mut self, mode: Mode) -> Outcome {
        if mode == DataRegister {
            self.tst(Byte, mode)?;
            self.cpu.registers[self.opcode.y()] |= 0x80;
            return Ok(());
        }
        let (value, at) = self.read_memory(Byte, mode)?;
        self.cpu.flags.set_logical(Byte, value);
        self.idle(2);
        self.write(Byte, at, value | 0x80)?;
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn multiply(&mut self, sign: Sign, mode: Mode) -> Outcome {
        let source = self.operand(Word, mode)? as u16;
        let register = &mut self.cpu.registers[self.opcode.x()];
        let clocks;
        (*register, clocks) = self.cpu.flags.multiply(sign, source, *register as u16);
        self.prefetch_then_idle(clocks)
    }

    #[inline(always)]
    pub fn divide(&mut self, sign: Sign, mode: Mode) -> Outcome {
        let divisor = self.operand(Word, mode)? as u16;
        let register = &mut self.cpu.registers[self.opcode.x()];
        if divisor == 0 {
            let last_tested = if sign == Sign::Unsigned {
                *register >> 16
            } else {
                0
            };
            self.cpu.flags.set_logical(Word, last_tested);
            self.idle(8);
            return self.exception(Vector::ZERO_DIVIDE, self.cpu.irc_address);
        }
        let clocks;
        (*register, clocks) = self.cpu.flags.divide(sign, divisor, *register);
        self.idle(clocks);
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn shift_register(&mut self, op: Shift, size: Size, count: Count) -> Outcome {
        let count = match count {
            Count::Static => self.opcode.quick(),
            Count::Dynamic => self.cpu.registers[self.opcode.x()] % 64,
        };
        let clocks = 2 + if_long(size, 2) + 2 * count;
        self.modify(
            size,
            DataRegister,
            clocks,
            #[inline(always)]
            |flags, value| flags.shift(op, size, value, count),
        )
    }

    #[inline(always)]
    pub fn shift_memory(&mut self, op: Shift, mode: Mode) -> Outcome {
        self.modify(
            Word,
            mode,
            0,
            #[inline(always)]
            |flags, value| flags.shift(op, Word, value, 1),
        )
    }

    /// BTST, BCHG, BCLR and BSET.
    #[inline(always)]
    pub fn bit(&mut self, op: Bit, number: Count, mode: Mode) -> Outcome {
        let size = if mode == DataRegister { Long } else { Byte };
        let number = match number {
            Count::Static => self.extension().into(),
            Count::Dynamic => self.cpu.registers[self.opcode.x()],
        } % size.bits();
        let bit = 1 << number;
        if op == Bit::Btst {
            let value = self.operand(size, mode)?;
            self.cpu.flags.set_zero(value & bit == 0);
            return self.prefetch_then_idle(if mode.is_memory() { 0 } else { 2 });
        }
        let clocks = 2 + 2 * (u32::from(op == Bit::Bclr) + number / 16);
        self.modify(
            size,
            mode,
            clocks,
            #[inline(always)]
            |flags, value| {
                flags.set_zero(value & bit == 0);
                match op {
                    Bit::Bclr => value & !bit,
                    Bit::Bset => value | bit,
                    _ => value ^ bit,
                }
            },
        )
    }
}
