//! A pass means a pass.

use qleap_media::{Cartridge, File};

use crate::harness::{Sandbox, assert_has};
use crate::headless::with_rom;
use crate::programs::*;

/// Every sector of `novel` has a bad checksum.
fn with_damaged_tape() -> Sandbox {
    let files = [
        File::data("novel", vec![1; 60_000]),
        File::data("boot", vec![]),
    ];
    let mut sectors = Cartridge::from_files("a", &files)
        .unwrap()
        .sectors()
        .to_vec();
    for sector in sectors.iter_mut().filter(|it| it.block_header[0] == 1) {
        sector.data[100] ^= 1;
    }
    let sandbox = Sandbox::new();
    sandbox.write("a.mdv", Cartridge::from_sectors(sectors).to_qlay());
    sandbox
}

#[test]
fn a_closed_pipe_changes_no_result() {
    let sandbox = with_damaged_tape();
    for (arguments, status) in [("mdv check a.mdv", 1), ("mdv list a.mdv", 0)] {
        let (_, closed) = std::io::pipe().unwrap();
        let outcome = sandbox.command(arguments).stdout(closed).output().unwrap();
        assert_eq!(outcome.status.code(), Some(status), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_finds_no_room_is_a_failure() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let sandbox = with_rom(&[&write_bytes(0xBF00, b"a\n"), STAY]);
    let outcome = sandbox
        .command("--rom rom --headless --frames 1")
        .stdout(full)
        .output();
    assert_eq!(outcome.unwrap().status.code(), Some(2));
}

#[test]
fn damage_is_told_as_a_count_ranges_and_files() {
    let sandbox = with_damaged_tape();
    for command in [
        "mdv list a.mdv",
        "a.mdv --headless --frames 1",
        "mdv extract a.mdv out",
    ] {
        let told = sandbox.qleap(command).stderr;
        assert_has(
            &told,
            &["novel is damaged: 118 sectors have bad checksums (61-177, 181)"],
        );
    }
}

#[cfg(unix)]
#[test]
fn tests_behind_links_are_run_and_a_dangling_link_is_an_error() {
    let sandbox = with_rom(&[STAY]);
    let link = |to: &str, name| std::os::unix::fs::symlink(to, sandbox.path(name)).unwrap();
    sandbox.write("t/a.script", "wait 1");
    sandbox.write("more/b.script", "expect-mem $30000 1");
    link("../more", "t/more");
    link(".", "t/itself");
    let outcome = sandbox.qleap("test t --rom rom");
    assert_has(&outcome.stdout, &["1 passed, 1 failed"]);
    link("nowhere", "t/c.script");
    let outcome = sandbox.qleap("test t --rom rom");
    assert_has(&outcome.stdout, &["c.script", "1 passed, 2 failed"]);
    outcome.fails(2, "not every script could be run");
}

#[test]
fn a_missing_file_of_symbols_stops_the_run_before_it_starts() {
    let sandbox = with_rom(&[STAY]);
    for tool in ["", "--lint"] {
        let arguments =
            format!("--rom rom --headless --frames 1 --screenshot a.png --symbols no.elf {tool}");
        sandbox.qleap(&arguments).fails(2, "no.elf");
        assert!(!sandbox.path("a.png").exists());
    }
}

#[test]
fn the_picture_at_a_verdict_is_the_one_that_the_guest_then_had() {
    let [mode_8, mode_4] = [8, 0].map(|control| write_bytes(0x18063, &[control]));
    let (draw, clear) = (write_bytes(0x20001, &[0x55]), write_bytes(0x20001, &[0]));
    let test = [&delay(4000)[..], &mode_8, &draw, &write_bytes(0xBF02, &[0])].concat();
    let sandbox = with_rom(&[&test, &mode_4, &clear, STAY]);
    sandbox
        .qleap("--rom rom --headless --frames 9 --screenshot a.png --screen-dump a.scr")
        .succeeds();
    assert_eq!(sandbox.read_screenshot("a.png")[..8], [[0, 0, 255]; 8]);
    assert_eq!(sandbox.read("a.scr")[1], 0x55);
}
