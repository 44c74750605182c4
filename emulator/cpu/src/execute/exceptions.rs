//! Stack frames and vectors.

use super::{Exec, Outcome};
use crate::bus::{Bus, FunctionCode, Time};
use crate::instruction::{Opcode, SP, Size::*};
use crate::registers::{Activity, Cpu};

/// An entry in the table at address 0.
#[derive(Clone, Copy)]
pub(super) struct Vector(u8);

impl Vector {
    const RESET: Self = Self(1);
    const ADDRESS_ERROR: Self = Self(3);
    pub const ILLEGAL: Self = Self(4);
    pub const ZERO_DIVIDE: Self = Self(5);
    pub const CHK: Self = Self(6);
    pub const TRAPV: Self = Self(7);
    pub const PRIVILEGE: Self = Self(8);
    const TRACE: Self = Self(9);
    pub const LINE_A: Self = Self(10);
    pub const LINE_F: Self = Self(11);

    fn autovector(level: u8) -> Self {
        Self(24 + level)
    }

    pub fn trap(number: u8) -> Self {
        Self(32 + number)
    }
}

/// What an address error's frame tells of the access, beside its address.
#[derive(Clone, Copy)]
pub(super) struct FailedCycle {
    pub opcode: Opcode,
    pub code: FunctionCode,
    pub write: bool,
}

/// Each argument fits a host register, so a handler needs no stack frame to jump here.
#[cold]
#[inline(never)]
pub(super) fn address_error<B: Bus + ?Sized>(
    cpu: &mut Cpu,
    bus: &mut B,
    cycle: FailedCycle,
    now: Time,
    address: u32,
    pc: u32,
) -> Time {
    // The processor may halt, which only the start of a run looks for.
    bus.end_run();
    cpu.trace_pending = false;
    let mut exec = Exec::new(cpu, bus, cycle.opcode, now);
    let outcome = exec.stack_address_error(cycle, address, pc);
    exec.halt_on(outcome)
}

impl<B: Bus + ?Sized> Exec<'_, B> {
    /// The start of every exception. Gives the status to stack.
    pub(super) fn enter_supervisor(&mut self) -> u16 {
        let sr = self.cpu.sr();
        self.cpu.set_supervisor(true);
        self.cpu.trace = false;
        self.cpu.activity = Activity::Running;
        sr
    }

    /// Pushes a long and then a word in the chip's order: low half, word, high half.
    fn push_frame(&mut self, long: u32, word: u16, after_first: impl FnOnce(&mut Self)) -> Outcome {
        let frame = self.data(self.cpu.registers[SP], 0).plus(-6);
        self.write(Word, frame.plus(4), long)?;
        after_first(self);
        self.cpu.registers[SP] = frame.address;
        self.write(Word, frame, word.into())?;
        self.write(Word, frame.plus(2), long >> 16)
    }

    fn take_vector(&mut self, vector: Vector) -> Outcome {
        self.bus.note_exception(vector.0);
        let entry = 4 * u32::from(vector.0);
        let handler = self.read(Long, self.data(entry, 0))?;
        self.start_jump(handler, entry)?;
        self.idle(2);
        self.prefetch_then_idle(0)
    }

    pub(super) fn stack_and_vector(&mut self, vector: Vector, pc: u32, sr: u16) -> Outcome {
        self.push_frame(pc, sr, |_| {})?;
        self.take_vector(vector)
    }

    /// An exception whose handler will return to `pc`.
    pub(super) fn exception(&mut self, vector: Vector, pc: u32) -> Outcome {
        let sr = self.enter_supervisor();
        self.stack_and_vector(vector, pc, sr)
    }

    /// Where an exception between instructions returns to. STOP has not moved the queue on.
    fn return_address(&self) -> u32 {
        self.cpu
            .pc()
            .wrapping_add(if self.cpu.activity == Activity::Stopped {
                4
            } else {
                0
            })
    }

    pub fn trace(&mut self) -> Outcome {
        self.idle(4);
        self.exception(Vector::TRACE, self.return_address())
    }

    pub fn interrupt(&mut self, level: u8) -> Outcome {
        let pc = self.return_address();
        let sr = self.enter_supervisor();
        self.cpu.interrupt_mask = level;
        self.idle(6);
        self.push_frame(pc, sr, |exec| {
            exec.bus.acknowledge_interrupt(&mut exec.now);
            exec.idle(4);
        })?;
        self.take_vector(Vector::autovector(level))
    }

    fn stack_address_error(&mut self, cycle: FailedCycle, address: u32, pc: u32) -> Outcome {
        // The aborted cycle, then the microcode's start.
        self.idle(4 + 8);
        let sr = self.enter_supervisor();
        let read = if cycle.write { 0 } else { 0x10 };
        let status = self.opcode.0 & !0x1F | read | u16::from(cycle.code.bits());
        self.push_frame(pc, sr, |_| {})?;
        let top = self.cpu.offset(SP, -2);
        self.write(Word, self.data(top, 0), self.opcode.0.into())?;
        self.push_frame(address, status, |_| {})?;
        self.take_vector(Vector::ADDRESS_ERROR)
    }

    pub fn reset(mut self) -> Time {
        self.enter_supervisor();
        self.cpu.interrupt_mask = 7;
        self.idle(14);
        let outcome = self.read(Long, self.data(0, 0)).and_then(|sp| {
            self.cpu.registers[SP] = sp;
            self.take_vector(Vector::RESET)
        });
        self.halt_on(outcome)
    }

    /// An address error during reset or another address error cannot be reported.
    fn halt_on(self, outcome: Outcome) -> Time {
        if outcome.is_err() {
            self.cpu.activity = Activity::Halted;
        }
        self.now
    }
}
