//! The Motorola 68008: a 68000 on an 8-bit bus.
//!
//! No instruction has a cycle count. Each makes its accesses in the chip's order on a [`Bus`],
//! which keeps the time. One decoder feeds both the [`Interpreter`] and [`disassemble`].
//!
//! Not emulated: bus errors, bus arbitration and vectored interrupts.

mod alu;
mod bus;
mod decode;
mod disassemble;
mod dispatch;
mod execute;
mod flags;
mod instruction;
mod interpreter;
mod registers;
mod saved;

pub use bus::{Bus, FunctionCode, Time};
pub use disassemble::{Disassembly, disassemble};
pub use interpreter::Interpreter;
pub use registers::Cpu;
