//! Random programs give the same results on the host and on the QL.

use std::path::Path;
use std::process::Command;

use crate::ql::{Ql, START_UP};
use crate::{build_crate, crate_folder, generator};

/// The optimisation level and the load address go by the seed.
fn compare(name: &str, seed: u64, functions: usize) {
    let level = ["2", "'z'", "3", "'s'", "1"][seed as usize % 5];
    let settings = format!(
        "stack = 16384\nheap = 16384\n[dependencies]\nheapless = '=0.9.2'\n[profile.release.package.{name}]\nopt-level = {level}\n\
         [[bin]]\nname = '{name}-host'\npath = 'src/lib.rs'"
    );
    let source = generator::program(seed, functions);
    let program = build_crate(name, &settings, &[("lib.rs", &source), START_UP])
        .unwrap_or_else(|it| panic!("{it}"));
    let address = 0x4_0002 + 2 * fastrand::Rng::with_seed(seed).u32(..128);
    let ql = Ql::run(&program, address, &[0]);

    let mut cargo = Command::new("cargo");
    cargo
        .args(["run", "--quiet", "--target-dir"])
        .arg(Path::new(env!("CARGO_TARGET_TMPDIR")).join("host"));
    let host = cargo.current_dir(crate_folder(name)).output().unwrap();
    assert!(
        host.status.success(),
        "{}",
        String::from_utf8_lossy(&host.stderr)
    );
    let digests: Vec<u32> = String::from_utf8(host.stdout)
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!(digests.len(), functions);
    for (number, digest) in digests.into_iter().enumerate() {
        assert_eq!(
            ql.result(number),
            digest,
            "f{number} of seed {seed}, in {}",
            crate_folder(name).display()
        );
    }
}

#[test]
fn forty_functions() {
    (0..2).for_each(|seed| compare("random", seed, 20));
}

#[test]
#[ignore = "takes minutes: make test-toolchain"]
fn two_thousand_functions() {
    for seed in 100..140 {
        compare("many", seed, 50);
        println!("seed {seed}: 50 functions agree");
    }
}
