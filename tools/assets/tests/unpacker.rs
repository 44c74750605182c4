//! The SDK's 68000 ZX0 unpacker, on the emulated QL, against the compressor that packs the assets.

use std::process::Command;
use std::sync::LazyLock;

use qleap_machine::{Config, Machine, Ram};

/// The routine runs from the RAM that the display contends for, as it does in a game.
const CODE: u32 = 0x3_0000;
const SOURCE: u32 = 0x4_0001;
const TARGET: u32 = 0x6_0001;
const DONE: u32 = 0x3_8000;
const GUARD: u8 = 0xA5;

/// A caller that checks nothing, followed by the routine.
static PROGRAM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let caller = format!(
        ".section .text.ql_unzx0,\"ax\"\n\
         pea {TARGET}\n pea {SOURCE}\n bsr.s .Lroutine\n st {DONE}\n bra.s .\n.Lroutine:\n{}",
        include_str!("../../../guest/sdk/src/zx0.s")
    );
    std::fs::write(folder.path().join("a.s"), caller).unwrap();
    let prefix = std::env::var("QLEAP_CROSS").unwrap_or("m68k-linux-gnu-".into());
    for (tool, arguments) in [
        ("as", ["-m68000", "a.s", "-oa.o"]),
        ("objcopy", ["-Obinary", "a.o", "a.bin"]),
    ] {
        let status = Command::new(prefix.clone() + tool)
            .args(arguments)
            .current_dir(&folder)
            .status();
        assert!(
            status
                .expect("binutils for the m68k are installed")
                .success()
        );
    }
    std::fs::read(folder.path().join("a.bin")).unwrap()
});

#[track_caller]
fn round_trips(input: &[u8], quick: bool) {
    let mut rom = [0x4_0000, 8].map(u32::to_be_bytes).concat();
    rom.extend([0x4E, 0xF9].into_iter().chain(CODE.to_be_bytes())); // jmp CODE
    rom.resize(48 * 1024, 0);
    let mut machine = Machine::new(&Config {
        ram: Ram::K640,
        ..Config::new(&rom)
    })
    .unwrap();
    let packed = zx0::Compressor::new()
        .quick_mode(quick)
        .compress(input)
        .output;
    let guards = vec![GUARD; input.len() + 2];
    for (start, bytes) in [
        (CODE, &PROGRAM[..]),
        (SOURCE, &packed),
        (TARGET - 1, &guards),
        (DONE, &[0]),
    ] {
        (start..)
            .zip(bytes)
            .for_each(|(address, &byte)| machine.poke(address, byte));
    }

    while machine.peek(DONE) == 0 {
        assert!(machine.frames() < 200, "the unpacker did not return");
        machine.run_frame();
    }
    let output: Vec<_> = (TARGET - 1..)
        .take(guards.len())
        .map(|address| machine.peek(address))
        .collect();
    assert!(
        output == [&[GUARD], input, &[GUARD]].concat(),
        "{} bytes came out wrong",
        input.len()
    );
}

/// Numbers below the limit given.
fn generator(mut state: u64) -> impl FnMut(usize) -> usize {
    move |limit| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % limit
    }
}

fn noise(length: usize) -> Vec<u8> {
    let mut below = generator(length as u64);
    (0..length).map(|_| below(256) as u8).collect()
}

#[test]
fn seeded_mixtures_of_literals_and_matches_round_trip() {
    for seed in 0..150 {
        let mut below = generator(seed);
        let (length, alphabet) = (1 + below(1500), 1 << below(9));
        let mut input = vec![0];
        while input.len() < length {
            let (offset, run) = (1 + below(input.len()), 1 << below(7));
            (0..below(run)).for_each(|_| input.push(input[input.len() - offset]));
            (0..below(run)).for_each(|_| input.push(below(alphabet) as u8));
        }
        round_trips(&input, seed % 2 == 0);
    }
}

#[test]
fn lengths_on_each_side_of_a_power_of_two_round_trip() {
    for length in (0..=9).flat_map(|power| [1 << power, (1 << power) + 1, (1 << power) + 2]) {
        round_trips(&noise(length), false);
        round_trips(&vec![7; length], false);
    }
}

#[test]
fn the_largest_output_round_trips() {
    let period = noise(2000);
    round_trips(
        &period.into_iter().cycle().take(65_536).collect::<Vec<_>>(),
        true,
    );
}

#[test]
fn offsets_up_to_the_greatest_round_trip() {
    for offset in [127, 128, 129, 256, 257, 32_640] {
        let mut input = noise(offset);
        input.extend_from_within(..64);
        round_trips(&input, false);
    }
}
