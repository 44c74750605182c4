//! The calls under way, kept by watching them being made, so that code needs no frame pointers.

use qleap_machine::Machine;

/// The outermost calls are forgotten beyond this depth.
const DEEPEST: usize = 256;

#[derive(Clone, Copy)]
pub struct Call {
    /// The instruction that made it, or that was interrupted.
    pub site: u32,
    pub target: u32,
    is_supervisor: bool,
    /// The call is over once its stack pointer rises above this.
    pub(crate) stack: u32,
}

#[derive(Clone, Default)]
pub struct Calls {
    /// The outermost first.
    pub stack: Vec<Call>,
    /// How often that has changed.
    pub changes: u64,
}

impl Calls {
    pub fn follow(&mut self, machine: &Machine) {
        let (step, cpu) = (machine.last_step(), machine.cpu());
        let pointer = |is_supervisor| if is_supervisor { cpu.ssp() } else { cpu.usp() };
        while let Some(call) = self.stack.last()
            && pointer(call.is_supervisor) > call.stack
        {
            self.stack.pop();
            self.changes += 1;
        }
        let is_jsr_or_bsr = matches!(step.opcode, Some(0x4E80..=0x4EBF | 0x6100..=0x61FF));
        if is_jsr_or_bsr || step.exception.is_some() {
            if self.stack.len() == DEEPEST {
                self.stack.remove(0);
            }
            self.stack.push(Call {
                site: step.pc,
                target: cpu.pc(),
                is_supervisor: cpu.sr() & 0x2000 != 0,
                stack: cpu.a(7),
            });
            self.changes += 1;
        }
    }

    pub fn clear(&mut self) {
        self.stack.clear();
        self.changes += 1;
    }

    /// `pc`, and then each call that led to it.
    pub fn trail(&self, pc: u32) -> impl Iterator<Item = u32> {
        let sites = self.stack.iter().rev().map(|call| call.site);
        [pc].into_iter().chain(sites)
    }
}
