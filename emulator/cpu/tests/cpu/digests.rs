//! Every opcode from seeded registers and memory, with a digest for each mnemonic of the registers,
//! bus cycles and clocks that result.
//!
//! The digests tell that nothing has changed, and not that it is right. Replace `digests.txt` only
//! when `make test-vectors` passes.

use crate::board::{Board, CODE, Cycle, mix, registers};
use qleap_cpu::{Cpu, disassemble};
use std::collections::BTreeMap;

/// The fewest cases for one opcode, and for one mnemonic.
const PER_OPCODE: usize = 4;
const PER_MNEMONIC: usize = 2000;

/// Values at which flags change, which random ones seldom reach.
const EDGES: [u32; 8] = [0, 1, 0x7F, 0x80, 0x7FFF, 0x8000, 0x7FFF_FFFF, 0x8000_0000];

fn opcodes_by_mnemonic() -> BTreeMap<String, Vec<u16>> {
    let mut opcodes = BTreeMap::<_, Vec<_>>::new();
    for opcode in 0..=u16::MAX {
        let code = [opcode, 0, 0, 0, 0].map(u16::to_be_bytes);
        let text = disassemble(code.as_flattened(), 0).text;
        let mnemonic = text.split([' ', '.']).next().unwrap();
        opcodes.entry(mnemonic.into()).or_default().push(opcode);
    }
    opcodes
}

fn case(opcode: u16, mut seed: u64) -> (Cpu, Board) {
    let mut random = || {
        seed = mix(seed);
        seed as u32
    };
    // Most cases keep to even addresses, or few would get past their first access.
    let is_even = random() % 4 != 0;
    let mut value = || {
        let edge = EDGES[random() as usize % EDGES.len()];
        [edge, !edge, random(), random()][random() as usize % 4]
    };
    let mut cpu = Cpu::default();
    for sr in [0x2000, 0] {
        cpu.set_sr(sr);
        for number in 0..8 {
            cpu.set_d(number, value());
            cpu.set_a(number, value() & !u32::from(is_even));
        }
    }
    cpu.set_sr(random() as u16);
    cpu.resume_at(CODE, [opcode, random() as u16 & !u16::from(is_even)]);
    let mask = if is_even { 0xFFFE } else { 0xFFFF };
    (cpu, Board::with_noise(random(), mask))
}

fn digest(opcodes: &[u16], run: fn(&mut Board, &mut Cpu) -> u32) -> u64 {
    let count = (PER_OPCODE * opcodes.len()).max(PER_MNEMONIC);
    let mut digest = 0;
    for (number, &opcode) in (0..).zip(opcodes.iter().cycle().take(count)) {
        let (mut cpu, mut board) = case(opcode, number << 16 | u64::from(opcode));
        let clocks = run(&mut board, &mut cpu);
        let cycles = board.cycles.iter().flat_map(|&cycle| match cycle {
            Cycle::Read(code, address, byte) => [1, code.into(), address, byte.into()],
            Cycle::Write(code, address, byte) => [2, code.into(), address, byte.into()],
            Cycle::Idle(clocks) => [3, clocks, 0, 0],
            Cycle::Acknowledge => [4, 0, 0, 0],
        });
        let ending = [clocks, cpu.is_stopped().into(), cpu.is_halted().into()];
        for value in cycles.chain(registers(&cpu)).chain(ending) {
            digest = mix(digest ^ u64::from(value));
        }
    }
    digest
}

fn assert_as_recorded(name: &str, run: fn(&mut Board, &mut Cpu) -> u32) {
    let lines: Vec<_> = (opcodes_by_mnemonic().iter())
        .map(|(mnemonic, opcodes)| format!("{mnemonic:<8}{:016x}", digest(opcodes, run)))
        .collect();
    let recorded: Vec<_> = include_str!("digests.txt").lines().collect();
    if lines != recorded {
        let path = format!("{}/{name}-digests.txt", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, lines.join("\n") + "\n").unwrap();
        let changed = lines
            .iter()
            .filter(|line| !recorded.contains(&line.as_str()));
        panic!(
            "{:#?} have changed; {path} has all",
            Vec::from_iter(changed)
        );
    }
}

#[test]
fn the_interpreter_runs_every_opcode_as_recorded() {
    assert_as_recorded("run", Board::run);
}

#[test]
fn a_step_runs_every_opcode_as_recorded() {
    assert_as_recorded("step", Board::step);
}
