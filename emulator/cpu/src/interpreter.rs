//! The start of a run, and what happens between instructions.

use crate::bus::{Bus, Time};
use crate::dispatch::{general, handler};
use crate::execute::{Exec, Handler, Handlers};
use crate::instruction::Opcode;
use crate::registers::{Activity, Cpu};

/// Runs any [`Cpu`] quickly on one kind of [`Bus`]. It holds a handler for every opcode, so share it.
///
/// Each kind of bus adds hundreds of handlers to the build, which [`Cpu::step`] does not.
pub struct Interpreter<B>(Box<[Handler<B>; 0x10000]>);

impl<B: Bus> Default for Interpreter<B> {
    fn default() -> Self {
        let handlers: Vec<_> = (0..=u16::MAX).map(Opcode).map(handler).collect();
        Self(handlers.try_into().expect("one handler for each word"))
    }
}

impl<B: Bus> Interpreter<B> {
    /// Runs from `now` towards the bus's deadline, and gives the time reached, which is later.
    ///
    /// An interrupt, a trace exception and a traced instruction are each a run of their own.
    pub fn run(&self, cpu: &mut Cpu, bus: &mut B, now: Time) -> Time {
        before_instruction(cpu, bus, now)
            .unwrap_or_else(|| Handlers(&self.0).execute(cpu, bus, now))
    }
}

impl Cpu {
    /// The reset exception, which takes the stack pointer and PC from addresses 0 and 4.
    /// Gives the time at which it ends.
    pub fn reset(&mut self, bus: &mut dyn Bus, now: Time) -> Time {
        Exec::new(self, bus, Opcode(0), now).reset()
    }

    /// Runs one instruction or exception, with the same bus cycles as an [`Interpreter`], and gives
    /// the time reached. A stopped or halted processor waits for the bus's deadline.
    pub fn step(&mut self, bus: &mut dyn Bus, now: Time) -> Time {
        before_instruction(self, bus, now).unwrap_or_else(|| {
            self.count_instruction();
            general(self, bus, Opcode(self.ir), now)
        })
    }
}

/// Takes the exception or the wait that comes before the next instruction, if there is one.
#[inline(always)]
fn before_instruction<B: Bus + ?Sized>(cpu: &mut Cpu, bus: &mut B, now: Time) -> Option<Time> {
    let (activity, opcode) = (cpu.activity, Opcode(cpu.ir));
    let traced = std::mem::take(&mut cpu.trace_pending);
    let level = bus.interrupt_level();
    cpu.level_7_seen &= level == 7;
    let requested = level > cpu.interrupt_mask || level == 7 && !cpu.level_7_seen;
    let interrupted = requested && !traced && activity != Activity::Halted;
    cpu.level_7_seen |= interrupted && level == 7;

    if !traced && !interrupted && activity == Activity::Running {
        if cpu.trace {
            cpu.trace_pending = true;
            bus.end_run();
        }
        return None;
    }
    let mut exec = Exec::new(cpu, bus, opcode, now);
    let outcome = if traced {
        exec.trace()
    } else if interrupted {
        exec.interrupt(level)
    } else {
        exec.wait_until_due();
        Ok(())
    };
    Some(exec.finish(outcome))
}
