//! Branches, jumps and returns.

use super::{Exec, Outcome};
use crate::bus::Bus;
use crate::flags::Flags;
use crate::instruction::{Condition, Mode, Mode::*, Size, Size::*};

impl<B: Bus + ?Sized> Exec<'_, B> {
    #[inline(always)]
    fn branch_target(&self, size: Size) -> u32 {
        let word = if size == Byte {
            self.opcode.0
        } else {
            self.cpu.irc
        };
        self.cpu
            .irc_address
            .wrapping_add_signed(size.signed(word.into()))
    }

    /// Goes on to the next instruction, past a displacement of this size.
    #[inline(always)]
    fn fall_through(&mut self, size: Size) -> Outcome {
        if size == Word {
            self.extension();
        }
        self.prefetch_then_idle(0)
    }

    /// Bcc and BRA.
    #[inline(always)]
    pub fn bcc(&mut self, condition: Condition, size: Size) -> Outcome {
        if self.cpu.flags.satisfy(condition) {
            self.idle(2);
            self.jump(self.branch_target(size), self.cpu.irc_address)
        } else {
            self.idle(4);
            self.fall_through(size)
        }
    }

    #[inline(always)]
    pub fn bsr(&mut self, size: Size) -> Outcome {
        let target = self.branch_target(size);
        self.idle(2);
        self.push(
            self.cpu
                .irc_address
                .wrapping_add(if size == Word { 2 } else { 0 }),
        )?;
        self.jump(target, target)
    }

    #[inline(always)]
    pub fn dbcc(&mut self, condition: Condition) -> Outcome {
        if self.cpu.flags.satisfy(condition) {
            self.idle(4);
            return self.fall_through(Word);
        }
        let displacement_address = self.cpu.irc_address;
        // The chip starts on the branch before it knows whether the count has run out.
        self.idle(2);
        self.start_jump(
            self.branch_target(Word),
            displacement_address.wrapping_add(2),
        )?;
        let count = self.cpu.registers[self.opcode.y()] as u16;
        self.cpu
            .set_low(self.opcode.y(), Word, count.wrapping_sub(1).into());
        if count != 0 {
            return self.prefetch_then_idle(0);
        }
        self.cpu.irc_address = displacement_address;
        self.fall_through(Word)
    }

    #[inline(always)]
    pub fn scc(&mut self, mode: Mode) -> Outcome {
        let holds = self.cpu.flags.satisfy(self.opcode.condition());
        self.overwrite(Byte, mode, 2 * u32::from(holds), 0xFF * u32::from(holds))
    }

    /// The target, and the address of the next instruction. The queue is not kept up.
    #[inline(always)]
    fn jump_target(&mut self, mode: Mode) -> (u32, u32) {
        let target = match mode {
            Indirect => return (self.address(mode, self.opcode.y()), self.cpu.irc_address),
            AbsoluteLong => u32::from(self.extension()) << 16 | u32::from(self.cpu.irc),
            _ => {
                self.idle(if mode.is_indexed() { 6 } else { 2 });
                self.address_from_irc(mode, self.opcode.y())
            }
        };
        (target, self.cpu.irc_address.wrapping_add(2))
    }

    #[inline(always)]
    pub fn jmp(&mut self, mode: Mode) -> Outcome {
        let pc = self.cpu.irc_address;
        let (target, _) = self.jump_target(mode);
        self.jump(target, pc)
    }

    #[inline(always)]
    pub fn jsr(&mut self, mode: Mode) -> Outcome {
        let (target, next) = self.jump_target(mode);
        self.start_jump(target, next)?;
        self.push(next)?;
        self.prefetch_then_idle(0)
    }

    #[inline(always)]
    pub fn rts(&mut self) -> Outcome {
        let target = self.pop(Long)?;
        self.jump(target, self.cpu.irc_address)
    }

    #[inline(always)]
    pub fn rtr(&mut self) -> Outcome {
        self.cpu.flags = Flags::from_ccr(self.pop(Word)? as u16);
        self.rts()
    }

    #[inline(always)]
    pub fn nop(&mut self) -> Outcome {
        self.prefetch_then_idle(0)
    }
}
