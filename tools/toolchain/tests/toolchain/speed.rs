//! Rust beside the same routines in C, in emulated clocks.

use std::env;
use std::process::Command;

use qleap_machine::AccessKind;

use crate::build_crate;
use crate::ql::{Ql, START_UP};

/// Each routine, and the most times C's clocks that it may take.
const ROUTINES: [(&str, f64); 8] = [
    ("sieve", 1.3),
    ("crc32", 1.3),
    ("insertion_sort", 1.3),
    ("masked_blit", 1.3),
    ("dot_product", 1.3),
    ("digit_sums", 1.3),
    ("neighbours", 1.3),
    // A known miss: GCC inlines the C into itself, at several times the size.
    ("recursion", 2.3),
];

/// Recursion's bound was chosen to admit its result, so that is held as well: the clocks of Rust
/// and of C, with rustc 1.95 and GCC 12.
const RECURSION: (u64, u64) = (316_240, 142_622);

/// The C as plain `gcc -O2` compiles it, with none of the toolchain's precautions.
fn c_as_assembly() -> String {
    let gcc = env::var("QLEAP_CROSS").unwrap_or_else(|_| "m68k-linux-gnu-".into()) + "gcc";
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/speed/routines.c");
    let output = Command::new(gcc)
        .args([
            "-m68000",
            "-O2",
            "-fomit-frame-pointer",
            "-S",
            "-o-",
            source,
        ])
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn rust_takes_at_most_1_3_times_as_long_as_c_except_in_recursion() {
    let sources = [
        ("lib.rs", include_str!("../speed/routines.rs")),
        ("c.s", &c_as_assembly()),
        START_UP,
    ];
    let mut ql = Ql::load(&build_crate("speed", "", &sources).unwrap(), 0x4_0000, &[0]);
    let mut marks = Vec::new();
    while !ql.has_returned() {
        let step = ql.machine.step();
        let is_mark = step
            .accesses
            .iter()
            .any(|access| (access.kind, access.address) == (AccessKind::Write, 0));
        marks.extend(is_mark.then_some(step.start));
    }

    assert_eq!(marks.len(), 4 * ROUTINES.len());
    for (index, ((name, most), marks)) in ROUTINES.iter().zip(marks.chunks(4)).enumerate() {
        let (rust, c) = (marks[1] - marks[0], marks[3] - marks[2]);
        println!(
            "{name:<16}Rust {rust:>8}   C {c:>8}   {:.2}",
            rust as f64 / c as f64
        );
        assert_eq!(ql.result(2 * index), ql.result(2 * index + 1), "{name}");
        assert!(rust as f64 <= most * c as f64, "{name}");
        if *name == "recursion" {
            assert_eq!((rust, c), RECURSION);
        }
    }
}
