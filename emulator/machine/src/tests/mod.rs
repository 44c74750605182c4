//! The chips at register level, with the tests in the processor's place.

mod cards;
mod display;
mod ipc;
mod memory;
mod microdrives;
mod sound;
mod zx8302;

use crate::board::Board;
use crate::time::{CLOCKS_PER_FRAME, Clock, TableTime};
use crate::{Config, Ram};
use qleap_cpu::{Bus, FunctionCode};

const DATA: FunctionCode = FunctionCode {
    supervisor: true,
    program: false,
};
const FRAME: u64 = CLOCKS_PER_FRAME as u64;
const SYSTEM_ROM: [u8; 2] = [0x11, 0x22];

const TRANSMIT_CONTROL: u32 = 0x18002;
const IPC_LINK: u32 = 0x18003;
const STATUS: u32 = 0x18020;
const MICRODRIVE_CONTROL: u32 = 0x18020;
const INTERRUPTS: u32 = 0x18021;
const TRANSMIT: u32 = 0x18022;
const DISPLAY_CONTROL: u32 = 0x18063;

/// Makes bus cycles on a board, and keeps its frames turning.
struct Probe {
    board: Board,
    /// The speaker's edges, in clocks since power-on.
    edges: Vec<u64>,
    frame_end: u64,
}

impl Probe {
    fn new() -> Self {
        Self::with(Ram::K128)
    }

    fn with(ram: Ram) -> Self {
        Self::of(&Config {
            ram,
            ..Config::new(&SYSTEM_ROM)
        })
    }

    fn of(config: &Config) -> Self {
        let mut board = Board::new(config);
        board.start_frame();
        Self {
            board,
            edges: Vec::new(),
            frame_end: FRAME,
        }
    }

    fn now(&self) -> u64 {
        self.board.clock().0
    }

    fn end_frame(&mut self) {
        self.board.end_frame();
        let start = self.frame_end - FRAME;
        self.edges.extend(
            self.board
                .peripherals
                .speaker_edges
                .iter()
                .map(|edge| start + u64::from(edge.clock)),
        );
        self.frame_end += FRAME;
    }

    fn keep_up(&mut self) {
        if !self.board.schedule() {
            self.end_frame();
            self.board.start_frame();
        }
    }

    fn wait_until(&mut self, clock: u64) {
        while self.now() < clock {
            let clocks = (clock.min(self.frame_end) - self.now()) as u32;
            self.cycle(|_, now| *now += clocks);
        }
    }

    fn wait(&mut self, clocks: u64) {
        self.wait_until(self.now() + clocks);
    }

    fn cycle<T>(&mut self, cycle: impl FnOnce(&mut Board, &mut TableTime) -> T) -> T {
        let mut now = self.board.now;
        let result = cycle(&mut self.board, &mut now);
        self.board.now = now;
        self.keep_up();
        result
    }

    fn read(&mut self, address: u32) -> u8 {
        self.cycle(|board, now| board.read_byte(now, address, DATA))
    }

    fn write(&mut self, address: u32, value: u8) {
        self.cycle(|board, now| board.write_byte(now, address, value, DATA));
    }

    /// Polls the status register until the masked bits have this value.
    fn await_status(&mut self, mask: u8, value: u8) -> u8 {
        let give_up = self.now() + 50 * FRAME;
        loop {
            let status = self.read(STATUS);
            if status & mask == value {
                return status;
            }
            assert!(
                self.now() < give_up,
                "status {status:02x} never became {value:02x}"
            );
            self.wait(16);
        }
    }

    fn level(&mut self) -> u8 {
        self.cycle(|board, now| board.sample_interrupts(*now));
        self.board.interrupt_level()
    }

    /// Sends bits to the IPC, highest first, and gives those that come back.
    fn exchange(&mut self, value: u8, bits: u8) -> u8 {
        (0..bits).rev().fold(0, |reply, bit| {
            self.write(IPC_LINK, 0x0C | (value >> bit & 1) << 1);
            reply << 1 | self.await_status(0x40, 0) >> 7
        })
    }

    fn command(&mut self, nibbles: &[u8]) -> &mut Self {
        for &nibble in nibbles {
            self.exchange(nibble, 4);
        }
        self
    }

    fn reply(&mut self, bits: u8) -> u8 {
        self.exchange(0xFF, bits)
    }
}
