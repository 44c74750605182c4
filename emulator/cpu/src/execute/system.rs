//! The status register, traps and privileged instructions.

use super::exceptions::Vector;
use super::{Exec, Outcome};
use crate::bus::Bus;
use crate::flags::Flags;
use crate::instruction::{A0, Binary, Mode, Size, Size::*};
use crate::registers::Activity;

impl<B: Bus + ?Sized> Exec<'_, B> {
    /// Raises an exception in place of the instruction, which therefore is not traced.
    fn refuse(&mut self, vector: Vector) -> Outcome {
        self.cpu.trace_pending = false;
        self.idle(4);
        self.exception(vector, self.cpu.pc())
    }

    #[inline(always)]
    fn privileged_if(&mut self, needed: bool, work: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        if needed && !self.cpu.supervisor {
            self.refuse(Vector::PRIVILEGE)
        } else {
            work(self)
        }
    }

    /// A byte is the CCR and a word the SR, whose mask and trace bit the run must look at again.
    fn set_status(&mut self, size: Size, value: u32) {
        if size == Byte {
            self.cpu.flags = Flags::from_ccr(value as u16);
        } else {
            self.cpu.set_sr(value as u16);
            self.bus.end_run();
        }
    }

    /// The mode may have changed, so the chip fetches the next instruction afresh.
    fn set_status_and_refill(&mut self, size: Size, value: u32, clocks: u32) -> Outcome {
        self.idle(clocks);
        self.set_status(size, value);
        self.jump(self.cpu.irc_address, self.cpu.irc_address)
    }

    #[inline(always)]
    pub fn move_from_sr(&mut self, mode: Mode) -> Outcome {
        let sr = self.cpu.sr();
        self.overwrite(Word, mode, 2, sr.into())
    }

    #[inline(always)]
    pub fn move_to_status(&mut self, size: Size, mode: Mode) -> Outcome {
        self.privileged_if(size == Word, |exec| {
            let value = exec.operand(Word, mode)?;
            exec.set_status_and_refill(size, value, 4)
        })
    }

    pub fn change_status(&mut self, op: Binary, size: Size) -> Outcome {
        self.privileged_if(size == Word, |exec| {
            let (operand, sr) = (exec.immediate(Word), exec.cpu.sr().into());
            let value = exec.cpu.flags.binary(op, Word, operand, sr);
            exec.set_status_and_refill(size, value, 8)
        })
    }

    pub fn move_from_usp(&mut self) -> Outcome {
        self.privileged_if(true, |exec| {
            exec.cpu.registers[A0 + exec.opcode.y()] = exec.cpu.other_sp;
            exec.prefetch_then_idle(0)
        })
    }

    pub fn move_to_usp(&mut self) -> Outcome {
        self.privileged_if(true, |exec| {
            exec.cpu.other_sp = exec.cpu.registers[A0 + exec.opcode.y()];
            exec.prefetch_then_idle(0)
        })
    }

    pub fn rte(&mut self) -> Outcome {
        self.privileged_if(true, |exec| {
            let (sr, target) = (exec.pop(Word)?, exec.pop(Long)?);
            exec.set_status(Word, sr);
            exec.jump(target, exec.cpu.irc_address)
        })
    }

    /// RESET, which holds the pin low for 124 clocks.
    pub fn reset_peripherals(&mut self) -> Outcome {
        self.privileged_if(true, |exec| {
            exec.idle(4);
            exec.bus.reset_peripherals(exec.now);
            exec.idle(124);
            exec.prefetch_then_idle(0)
        })
    }

    pub fn stop(&mut self) -> Outcome {
        self.privileged_if(true, |exec| {
            exec.set_status(Word, exec.cpu.irc.into());
            exec.cpu.activity = Activity::Stopped;
            exec.wait();
            Ok(())
        })
    }

    /// One turn of the loop in which a stopped processor watches for interrupts.
    fn wait(&mut self) {
        self.bus.sample_interrupts(self.now);
        self.idle(4);
    }

    pub fn wait_until_due(&mut self) {
        self.wait();
        while !self.is_due() {
            self.wait();
        }
    }

    #[inline(always)]
    pub fn chk(&mut self, mode: Mode) -> Outcome {
        let bound = self.operand(Word, mode)? as i16;
        let value = self.cpu.registers[self.opcode.x()] as i16;
        self.cpu.flags.set_logical(Word, value as u32);
        self.idle(6);
        if (0..=bound).contains(&value) {
            return self.prefetch_then_idle(0);
        }
        // The first test is of the difference's sign and overflow; the value's sign comes second.
        let failed_first = bound.checked_sub(value).is_none_or(|room| room < 0);
        self.idle(if failed_first { 2 } else { 4 });
        self.exception(Vector::CHK, self.cpu.irc_address)
    }

    pub fn trap(&mut self) -> Outcome {
        self.idle(4);
        self.exception(Vector::trap(self.opcode.0 as u8 & 15), self.cpu.irc_address)
    }

    pub fn trapv(&mut self) -> Outcome {
        if !self.cpu.flags.overflow {
            return self.prefetch_then_idle(0);
        }
        let sr = self.enter_supervisor();
        self.prefetch();
        self.stack_and_vector(Vector::TRAPV, self.cpu.pc(), sr)
    }

    pub fn illegal(&mut self) -> Outcome {
        self.refuse(match self.opcode.0 >> 12 {
            0xA => Vector::LINE_A,
            0xF => Vector::LINE_F,
            _ => Vector::ILLEGAL,
        })
    }
}
