//! Statics and locals lie at the alignment that LLVM takes for granted, wherever a program is loaded.

use qleap_machine::{Config, Machine};
use qleap_toolchain::{Package, Toolchain};

use crate::ql::{Ql, START_UP};
use crate::write_crate;

/// Functions in `tests/alignment/lib.rs`, each of which gives 0 if all is well.
const CHECKS: [&str; 8] = [
    "constant",
    "empty",
    "among_code",
    "pointer",
    "zeroed",
    "stack",
    "assembly",
    "initialised",
];

fn package(name: &str, alignment: u32, checks: &[&str], start: (&str, &str)) -> Package {
    let rust = format!(
        "#![allow(dead_code)]\n{}#[repr(align({alignment}))] struct Aligned<T>(T);\n\
         const CHECKS: [fn() -> u32; {}] = [{}];",
        include_str!("../alignment/lib.rs"),
        checks.len(),
        checks.join(", ")
    );
    let helpers = ("helpers.s", include_str!("../alignment/helpers.s"));
    let stack = format!("stack = {}", 1024 + 3 * alignment);
    write_crate(name, &stack, &[("lib.rs", &rust), helpers, start]).unwrap()
}

fn check_program(name: &str, alignment: u32, checks: &[&str]) {
    let package = package(name, alignment, checks, START_UP);
    let program = Toolchain::find().unwrap().build_program(&package).unwrap();
    for address in [0, 2, 4, 0x7A, 0x7FFE].map(|offset| 0x4_0000 + offset) {
        // As a job, called once, and called twice.
        for a6_values in [&[address][..], &[0], &[0, 0]] {
            let ql = Ql::run(&program, address, a6_values);
            let run = format!("at {address:#x} with A6 {a6_values:x?}");
            assert_eq!(ql.result(0), u32::from(a6_values[0] == address), "{run}");
            for (index, check) in checks.iter().enumerate() {
                assert_eq!(ql.result(1 + index), 0, "{check}, to {alignment}, {run}");
            }
        }
    }
}

#[test]
fn every_kind_of_storage_is_aligned_up_to_the_limit() {
    for alignment in [4, 256, 32768] {
        check_program("aligned", alignment, &CHECKS);
    }
}

#[test]
fn each_kind_is_aligned_when_nothing_else_asks_for_it() {
    for check in CHECKS {
        check_program("aligned_alone", 128, &[check]);
    }
}

#[test]
fn a_rom_is_aligned_too() {
    const START: &str = "
        .section .vectors, \"ax\"
        .globl _start
        .long 0x3FFFE, _start
_start: jsr run_cases
        bra .
";
    // A ROM has no statics with first values.
    let checks = &CHECKS[..CHECKS.len() - 1];
    let package = package("aligned_rom", 256, checks, ("start.s", START));
    let rom = Toolchain::find().unwrap().build_rom(&package).unwrap();
    let mut machine = Machine::new(&Config::new(&rom)).unwrap();
    (0x2_8480..0x2_8E00).for_each(|at| machine.poke(at, 0));
    machine.run_frame();
    let results = machine.cpu().d(0);
    assert!((0x2_8480..0x2_8E00).contains(&results));
    for (check, at) in checks.iter().zip((results + 4..).step_by(4)) {
        let result = [0, 1, 2, 3].map(|offset| machine.peek(at + offset));
        assert_eq!(result, [0; 4], "{check}");
    }
}
