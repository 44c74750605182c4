//! Single-instruction cases in the format of github.com/SingleStepTests/m68000.

use crate::board::{ADDRESS_MASK, Board, Cycle, registers};
use qleap_cpu::Cpu;
use serde::Deserialize;
use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

#[derive(Deserialize)]
struct Case {
    name: String,
    initial: State,
    #[serde(rename = "final")]
    expected: State,
    transactions: Vec<Transaction>,
}

#[derive(Deserialize)]
struct State {
    prefetch: [u16; 2],
    ram: Vec<(u32, u8)>,
    #[serde(flatten)]
    registers: HashMap<String, u32>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Transaction {
    Idle((char, u32)),
    /// Kind, clocks, function code, even address, size, data, upper and lower strobes.
    Access((String, u32, u8, u32, String, u16, u8, u8)),
}

impl Case {
    fn has_address_error(&self) -> bool {
        self.transactions
            .iter()
            .any(|it| matches!(it, Transaction::Access(access) if access.0.ends_with('e')))
    }

    /// The 68000's word cycles as a 68008 makes them.
    fn cycles(&self) -> Vec<Cycle> {
        let mut board = Board::default();
        for transaction in &self.transactions {
            match transaction {
                Transaction::Idle((_, clocks)) => board.idle(*clocks),
                Transaction::Access((kind, clocks, ..)) if kind.ends_with('e') => {
                    board.idle(*clocks)
                }
                Transaction::Access((kind, _, code, address, _, data, upper, lower)) => {
                    let cycle = if kind == "r" {
                        Cycle::Read
                    } else {
                        Cycle::Write
                    };
                    for (lane, _) in [upper, lower]
                        .into_iter()
                        .enumerate()
                        .filter(|(_, on)| **on != 0)
                    {
                        let address = (address + lane as u32) & ADDRESS_MASK;
                        board
                            .cycles
                            .push(cycle(*code, address, data.to_be_bytes()[lane]));
                    }
                }
            }
        }
        board.cycles
    }

    fn check(&self, run: fn(&mut Board, &mut Cpu) -> u32) -> Result<(), String> {
        let (mut cpu, mut board) = (self.initial.cpu(), Board::default());
        board.memory.extend(
            self.initial
                .ram
                .iter()
                .map(|&(at, byte)| (at & ADDRESS_MASK, byte)),
        );
        run(&mut board, &mut cpu);
        let memory = self
            .expected
            .ram
            .iter()
            .map(|&(at, _)| (at, board.byte(at)))
            .collect();
        same(registers(&cpu), registers(&self.expected.cpu()))?;
        same(board.cycles, self.cycles())?;
        same(&memory, &self.expected.ram)
    }
}

fn same<T: PartialEq + std::fmt::Debug>(actual: T, expected: T) -> Result<(), String> {
    if actual == expected {
        Ok(())
    } else {
        Err(format!("  actual   {actual:x?}\n  expected {expected:x?}"))
    }
}

impl State {
    fn cpu(&self) -> Cpu {
        let mut cpu = Cpu::default();
        (0..8).for_each(|n| cpu.set_d(n, self.registers[&format!("d{n}")]));
        (0..7).for_each(|n| cpu.set_a(n, self.registers[&format!("a{n}")]));
        for (sr, stack) in [(0, "usp"), (0x2000, "ssp")] {
            cpu.set_sr(sr);
            cpu.set_a(7, self.registers[stack]);
        }
        cpu.set_sr(self.registers["sr"] as u16);
        cpu.resume_at(self.registers["pc"].wrapping_sub(4), self.prefetch);
        cpu
    }
}

fn read_cases(path: &Path) -> Vec<Case> {
    let mut json = Vec::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap())
        .read_to_end(&mut json)
        .unwrap();
    serde_json::from_slice(&json).unwrap()
}

#[test]
#[ignore = "needs the vectors: make test-vectors VECTORS=DIR"]
fn every_vector_passes() {
    let folder = std::env::var("QLEAP_VECTORS").expect("QLEAP_VECTORS names the folder");
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    // Passed and failed, for ordinary cases and for address errors.
    let mut counts = [[0; 2]; 2];
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "gz")) {
        let mut shown = 0..2;
        for case in read_cases(&path) {
            let outcome = case.check(Board::run).and(case.check(Board::step));
            counts[usize::from(case.has_address_error())][usize::from(outcome.is_err())] += 1;
            if let Err(difference) = outcome
                && shown.next().is_some()
            {
                println!("{}\n{difference}", case.name);
            }
        }
    }
    for (kind, [passed, failed]) in ["address-errors", "instructions"]
        .iter()
        .zip(counts.iter().rev())
    {
        println!("{kind}: {passed} passed, {failed} failed");
    }
    assert!(counts[0][0] > 0, "the folder holds no .json.gz vectors");
    assert_eq!([counts[0][1], counts[1][1]], [0, 0]);
}
