//! Crashes, and stacks that are full or in the wrong place.

use std::ops::RangeInclusive;

use qleap_machine::Machine;

use super::Finding;
use crate::probe::Probe;
use qleap_session::qdos;

/// Minerva finds its variables by clearing these bits of the supervisor's stack pointer.
const WITHIN_VARIABLES: u32 = 0x7FFF;

pub struct Processor {
    /// Where the program's stack pointer may be, if that is known.
    stack: Option<RangeInclusive<u32>>,
    /// The user's and the supervisor's stack pointers before the last step.
    pointers: [u32; 2],
}

impl Processor {
    pub fn new(machine: &Machine, probe: &Probe) -> Self {
        let cpu = machine.cpu();
        let symbol = |name| Some(probe.loaded(probe.symbols.address_of(name)?));
        let stack = match (symbol("__ql_bss_end"), symbol("__ql_stack_top")) {
            (Some(bottom), Some(top)) => Some(bottom..=top),
            // A job starts with its base in A6, and the offsets of its data space in A4 and A5.
            _ => (cpu.a(6) == machine.last_step().pc)
                .then(|| cpu.a(6).wrapping_add(cpu.a(4))..=cpu.a(6).wrapping_add(cpu.a(5))),
        };
        Self {
            stack,
            pointers: [cpu.usp(), cpu.ssp()],
        }
    }

    pub fn follow(&mut self, machine: &Machine, probe: &Probe, findings: &mut Vec<Finding>) {
        let (step, cpu) = (machine.last_step(), machine.cpu());
        let before = std::mem::replace(&mut self.pointers, [cpu.usp(), cpu.ssp()]);
        let mut found = |kind, detail: String, identity| {
            findings.push(Finding {
                identity,
                ..Finding::here(kind, detail, machine, probe)
            })
        };
        if let Some(stack) = self.stack.as_ref().filter(|_| before != self.pointers) {
            let overflows = |(old, new): (&u32, u32)| stack.contains(old) && new < *stack.start();
            if before.iter().zip(self.pointers).any(overflows) && !changes_stack(step.opcode) {
                let size = stack.end() - stack.start();
                let detail = format!(
                    "its {size} bytes are not enough; raise `stack` in Cargo.toml, or a job's data space"
                );
                found("stack overflow", detail, 0);
            }
        }
        let opcode = step.opcode.unwrap_or_default();
        match step.exception {
            Some(3) => found(
                "address error",
                "a word or a jump at an odd address".into(),
                step.pc,
            ),
            Some(4 | 10 | 11) => found(
                "illegal instruction",
                format!("the 68008 has no ${opcode:04x}"),
                step.pc,
            ),
            Some(vector @ (26 | 33..=36))
                if !qdos::has_variables_at(machine, cpu.ssp() & !WITHIN_VARIABLES) =>
            {
                let (what, identity) = match vector {
                    26 => ("an interrupt".into(), 0),
                    _ => (format!("TRAP #{}", vector - 32), step.pc),
                };
                let detail = format!(
                    "{what} with the supervisor's stack at ${:05x}; Minerva needs it to be among the system variables, and those whole",
                    cpu.ssp()
                );
                found("trap that crashes Minerva", detail, identity);
            }
            _ => {}
        }
    }
}

/// Whether an instruction loads a stack pointer, and does not just move it along.
fn changes_stack(opcode: Option<u16>) -> bool {
    const LEA_FROM_SP: u16 = 0x4FEF;
    opcode.is_some_and(|opcode| match opcode {
        LEA_FROM_SP => false,
        // MOVEA and LEA to A7, MOVEM from memory, MOVE to USP, and UNLK.
        0x2E40..=0x2E7F | 0x4FC0..=0x4FFF | 0x4CC0..=0x4CFF | 0x4E58..=0x4E67 => true,
        _ => false,
    })
}
