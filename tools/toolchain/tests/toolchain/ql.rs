//! Runs a program on the emulated QL, with no more ROM than it takes to call it.

use qleap_machine::{Config, Machine, Ram};
use qleap_toolchain::Program;

/// Calls `run_cases` on the program's own stack, and returns with the results' address in D0.
pub const START_UP: (&str, &str) = ("start.s", include_str!("../suite/src/start.s"));

const BRANCH_TO_SELF: u16 = 0x60FE;
/// In [`rom`], where every exception leads, and where the calls start.
const FAULT: u32 = 0x400;
const START: u32 = 0x402;
const LITTER: u8 = 0xA5;

/// A ROM that calls the program, once for each value of A6, and then loops.
fn rom(address: u32, a6_values: &[u32]) -> Vec<u8> {
    let vectors = [0x2_8480, START].into_iter().chain([FAULT; 254]);
    let halves = |long: u32| [(long >> 16) as u16, long as u16];
    let mut words: Vec<u16> = vectors.flat_map(halves).chain([BRANCH_TO_SELF]).collect();
    for &a6 in a6_values {
        let (lea_to_a6, jsr) = (0x4DF9, 0x4EB9);
        words.extend([&[lea_to_a6][..], &halves(a6), &[jsr], &halves(address)].concat());
    }
    words.push(BRANCH_TO_SELF);
    words.into_iter().flat_map(u16::to_be_bytes).collect()
}

pub struct Ql {
    pub machine: Machine,
    end_of_calls: u32,
}

impl Ql {
    /// Loads the program into memory that is not clear.
    pub fn load(program: &Program, address: u32, a6_values: &[u32]) -> Self {
        let rom = rom(address, a6_values);
        let mut machine = Machine::new(&Config {
            ram: Ram::K640,
            ..Config::new(&rom)
        })
        .unwrap();
        let contents = program
            .image
            .iter()
            .copied()
            .chain(std::iter::repeat(LITTER));
        (address..address + program.memory + 16)
            .zip(contents)
            .for_each(|(at, byte)| machine.poke(at, byte));
        Self {
            machine,
            end_of_calls: rom.len() as u32 - 2,
        }
    }

    pub fn run(program: &Program, address: u32, a6_values: &[u32]) -> Self {
        let mut ql = Self::load(program, address, a6_values);
        while !ql.has_returned() {
            ql.machine.run_frame();
        }
        let end = address + program.memory;
        assert!(
            (end..end + 16).all(|at| ql.machine.peek(at) == LITTER),
            "it strayed beyond its memory"
        );
        ql
    }

    /// Panics at any exception, an address error included, and at a hang.
    pub fn has_returned(&self) -> bool {
        let cpu = self.machine.cpu();
        let frame = || {
            (cpu.a(7)..cpu.a(7) + 14)
                .map(|at| self.machine.peek(at))
                .collect::<Vec<_>>()
        };
        assert_ne!(cpu.pc(), FAULT, "an exception left {:02X?}", frame());
        assert!(
            self.machine.frames() < 20_000,
            "the program hangs at {:X}",
            cpu.pc()
        );
        cpu.pc() == self.end_of_calls
    }

    /// One of the longs that D0 points to.
    pub fn result(&self, index: usize) -> u32 {
        let at = self.machine.cpu().d(0) + 4 * index as u32;
        u32::from_be_bytes([0, 1, 2, 3].map(|offset| self.machine.peek(at + offset)))
    }
}
