//! One instruction at a time, with every bus cycle on view.
//!
//! The processor's general code drives the same board as its quick handlers do, through an observer.
//! So stepping keeps the same time, and running pays nothing for it.

use crate::board::{Board, CYCLE, on_pins};
use crate::time::TableTime;
use qleap_cpu::{Bus, Cpu, FunctionCode};

/// What one [`Machine::step`](crate::Machine::step) did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where the processor was.
    pub pc: u32,
    /// The instruction's first word. There is none in an interrupt, a trace or a spell of STOP.
    pub opcode: Option<u16>,
    /// The vector of the exception that it ended in: 3 is an address error, 26 level 2, 32 TRAP #0.
    pub exception: Option<u8>,
    /// Clocks since power-on as it began.
    pub start: u64,
    /// How long it took.
    pub clocks: u32,
    /// How many of those clocks were waits, which contention causes.
    pub waits: u32,
    /// Its byte cycles in order, prefetches apart.
    pub accesses: Vec<Access>,
    /// The frame is over, as after [`Machine::run_frame`](crate::Machine::run_frame).
    pub ends_frame: bool,
}

/// One byte cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// Which way the byte went.
    pub kind: AccessKind,
    /// The 20 bits on the address lines.
    pub address: u32,
    /// The byte.
    pub value: u8,
}

/// What a byte cycle is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// A read of an operand, the stack or a vector.
    Read,
    /// A read whose value is dropped, as CLR and MOVEM make.
    DummyRead,
    /// Any write.
    Write,
}

impl Step {
    /// Runs one instruction or exception, and becomes the record of it.
    pub(crate) fn run(&mut self, cpu: &mut Cpu, board: &mut Board) {
        let (instructions, opcode, start) = (cpu.instructions(), cpu.prefetch()[0], board.clock());
        self.accesses.clear();
        *self = Self {
            pc: cpu.pc(),
            start: start.0,
            accesses: std::mem::take(&mut self.accesses),
            ..Self::default()
        };

        board.start_frame();
        board.schedule();
        let now = board.now;
        board.now = cpu.step(&mut Observer { board, step: self }, now);

        self.opcode = (cpu.instructions() != instructions).then_some(opcode);
        self.clocks = board.clock().since(start);
        self.ends_frame = board.is_frame_over();
        if self.ends_frame {
            board.end_frame();
        }
    }
}

/// The board, and what it has seen of a step.
struct Observer<'a> {
    board: &'a mut Board,
    step: &'a mut Step,
}

impl Observer<'_> {
    fn note(&mut self, kind: AccessKind, address: u32, value: u8, clocks: u32) {
        self.step.waits += clocks - CYCLE;
        self.step.accesses.push(Access {
            kind,
            address: on_pins(address) as u32,
            value,
        });
    }
}

impl Bus for Observer<'_> {
    fn read_byte(&mut self, now: &mut TableTime, address: u32, code: FunctionCode) -> u8 {
        let start = *now;
        let value = self.board.read_byte(now, address, code);
        self.note(AccessKind::Read, address, value, *now - start);
        value
    }

    fn write_byte(&mut self, now: &mut TableTime, address: u32, value: u8, code: FunctionCode) {
        let start = *now;
        self.board.write_byte(now, address, value, code);
        self.note(AccessKind::Write, address, value, *now - start);
    }

    fn fetch(&mut self, now: &mut TableTime, address: u32, code: FunctionCode) -> u16 {
        let start = *now;
        let word = self.board.fetch(now, address, code);
        self.step.waits += *now - start - 2 * CYCLE;
        word
    }

    fn note_dummy_read(&mut self, bytes: u32) {
        for access in self.step.accesses.iter_mut().rev().take(bytes as usize) {
            access.kind = AccessKind::DummyRead;
        }
    }

    fn note_exception(&mut self, vector: u8) {
        self.step.exception = Some(vector);
    }

    fn sample_interrupts(&mut self, now: TableTime) {
        self.board.sample_interrupts(now);
    }

    fn interrupt_level(&self) -> u8 {
        self.board.interrupt_level()
    }

    fn acknowledge_interrupt(&mut self, now: &mut TableTime) {
        self.board.acknowledge_interrupt(now);
    }

    fn reset_peripherals(&mut self, now: TableTime) {
        self.board.reset_peripherals(now);
    }

    fn deadline(&self) -> TableTime {
        self.board.deadline()
    }

    fn end_run(&mut self) {
        self.board.end_run();
    }
}
