//! The processor's own state.

use crate::flags::Flags;
use crate::instruction::{A0, SP, Size};
use serde::{Deserialize, Serialize};

const TRACE: u16 = 0x8000;
const SUPERVISOR: u16 = 0x2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Activity {
    Running,
    /// After STOP, until an interrupt.
    Stopped,
    /// After a double fault, until reset.
    Halted,
}

/// The registers and prefetch queue of a 68008.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// D0-D7, then A0-A7.
    pub(crate) registers: [u32; 16],
    /// The stack pointer of the mode that the processor is not in.
    pub(crate) other_sp: u32,
    /// Where `irc` came from: two past the opcode when an instruction starts.
    pub(crate) irc_address: u32,
    /// The next opcode.
    pub(crate) ir: u16,
    /// The word prefetched last.
    pub(crate) irc: u16,
    pub(crate) flags: Flags,
    pub(crate) supervisor: bool,
    pub(crate) trace: bool,
    pub(crate) interrupt_mask: u8,
    /// The instruction under way will end in a trace exception.
    pub(crate) trace_pending: bool,
    /// Level 7 cannot be masked, so it interrupts only as it rises.
    pub(crate) level_7_seen: bool,
    pub(crate) activity: Activity,
    pub(crate) instructions: u64,
}

impl Default for Cpu {
    /// A processor that waits for [`reset`](Self::reset).
    fn default() -> Self {
        Self {
            registers: [0; 16],
            other_sp: 0,
            irc_address: 2,
            ir: 0,
            irc: 0,
            flags: Flags::from_ccr(0),
            supervisor: true,
            trace: false,
            interrupt_mask: 7,
            trace_pending: false,
            level_7_seen: false,
            activity: Activity::Halted,
            instructions: 0,
        }
    }
}

impl Cpu {
    /// Data register `number`, 0 to 7.
    pub fn d(&self, number: usize) -> u32 {
        self.registers[..A0][number]
    }

    /// Address register `number`, 0 to 7. A7 is the active stack pointer.
    pub fn a(&self, number: usize) -> u32 {
        self.registers[A0..][number]
    }

    /// The user stack pointer.
    pub fn usp(&self) -> u32 {
        if self.supervisor {
            self.other_sp
        } else {
            self.registers[SP]
        }
    }

    /// The supervisor stack pointer.
    pub fn ssp(&self) -> u32 {
        if self.supervisor {
            self.registers[SP]
        } else {
            self.other_sp
        }
    }

    /// The address of the next instruction, or of the STOP that the processor waits in.
    pub fn pc(&self) -> u32 {
        self.irc_address.wrapping_sub(2)
    }

    /// The two words at [`pc`](Self::pc), as they were when they were fetched.
    pub fn prefetch(&self) -> [u16; 2] {
        [self.ir, self.irc]
    }

    /// The status register.
    pub fn sr(&self) -> u16 {
        let trace = if self.trace { TRACE } else { 0 };
        let supervisor = if self.supervisor { SUPERVISOR } else { 0 };
        trace | supervisor | u16::from(self.interrupt_mask) << 8 | self.flags.ccr()
    }

    /// How many instructions it has executed.
    pub fn instructions(&self) -> u64 {
        self.instructions
    }

    /// Whether it waits in STOP for an interrupt.
    pub fn is_stopped(&self) -> bool {
        self.activity == Activity::Stopped
    }

    /// Whether a fault during an address error has stopped the processor for good.
    pub fn is_halted(&self) -> bool {
        self.activity == Activity::Halted
    }

    /// Sets data register `number`.
    pub fn set_d(&mut self, number: usize, value: u32) {
        self.registers[..A0][number] = value;
    }

    /// Sets address register `number`.
    pub fn set_a(&mut self, number: usize, value: u32) {
        self.registers[A0..][number] = value;
    }

    /// Sets the status register, and changes stacks if the mode changes.
    pub fn set_sr(&mut self, sr: u16) {
        self.flags = Flags::from_ccr(sr);
        self.trace = sr & TRACE != 0;
        self.interrupt_mask = (sr >> 8 & 7) as u8;
        self.set_supervisor(sr & SUPERVISOR != 0);
    }

    /// Continues at `pc`, with the two words there already fetched.
    pub fn resume_at(&mut self, pc: u32, prefetch: [u16; 2]) {
        self.irc_address = (pc & !1).wrapping_add(2);
        [self.ir, self.irc] = prefetch;
        self.activity = Activity::Running;
    }

    pub(crate) fn set_supervisor(&mut self, supervisor: bool) {
        if self.supervisor != supervisor {
            self.supervisor = supervisor;
            std::mem::swap(&mut self.registers[SP], &mut self.other_sp);
        }
    }

    #[inline(always)]
    pub(crate) fn count_instruction(&mut self) {
        self.instructions = self.instructions.wrapping_add(1);
    }

    /// Writes the low part of a register and keeps the rest.
    #[inline(always)]
    pub(crate) fn set_low(&mut self, register: usize, size: Size, value: u32) {
        let old = self.registers[register];
        self.registers[register] = old & !size.mask() | value & size.mask();
    }

    #[inline(always)]
    pub(crate) fn offset(&mut self, register: usize, by: i32) -> u32 {
        self.registers[register] = self.registers[register].wrapping_add_signed(by);
        self.registers[register]
    }
}
