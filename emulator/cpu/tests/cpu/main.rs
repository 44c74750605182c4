//! The processor on a bus that records every cycle.

mod board;
mod digests;
mod disassembly;
mod exceptions;
mod instructions;
mod saved;
mod vectors;
