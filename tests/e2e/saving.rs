//! What becomes of the guest's writes in a headless run.

use qleap_media::File;

use crate::harness::{Sandbox, assert_has};
use crate::headless::with_rom;
use crate::programs::*;

/// With a full cartridge as `a.mdv`.
pub fn with_tape(program: &[&[u16]]) -> Sandbox {
    let sandbox = with_rom(program);
    let files = [
        File::data("boot", vec![]),
        File::data("novel", vec![7; 100_000]),
    ];
    sandbox.write_cartridge("a.mdv", &files);
    sandbox
}

const RUN: &str = "--rom rom --headless --frames 20";

#[test]
fn the_input_is_left_alone_and_the_latest_20_changed_cartridges_are_kept() {
    let sandbox = with_tape(&[&change_tape(), STAY]);
    let before = sandbox.read("a.mdv");
    sandbox.write("home/changed/mine.mdv", &before);
    let said = (0..22).map(|_| sandbox.qleap(&format!("{RUN} a.mdv")).stderr);
    let (said, kept) = (said.collect::<Vec<_>>(), sandbox.list("home/changed"));
    assert!(sandbox.read("a.mdv") == before);
    assert_eq!(kept.len(), 21);
    assert!(kept.contains(&"home/changed/mine.mdv".into()));
    let last = kept.iter().find(|name| said[21].contains(*name)).unwrap();

    sandbox.qleap(&format!("{RUN} a.mdv --write")).succeeds();
    assert!(sandbox.read("a.mdv") != before && sandbox.read("a.mdv") == sandbox.read(last));
}

#[test]
fn a_cartridge_that_a_script_puts_in_and_takes_out_is_kept_too_but_not_by_a_test() {
    let sandbox = with_tape(&[&change_tape(), STAY]);
    sandbox.write("t/a.script", "insert 1 ../a.mdv\nwait 10\neject 1\nwait 1");
    sandbox.qleap("test t --rom rom").succeeds();
    assert!(sandbox.list("home/changed").is_empty());
    sandbox
        .qleap(&format!("{RUN} --script t/a.script"))
        .succeeds();
    assert_eq!(sandbox.list("home/changed").len(), 1);
}

#[test]
fn save_cartridge_has_the_writes_that_were_still_to_come() {
    let late = [
        delay(0xFFFF),
        start_drive_1(),
        delay(0xFFFF),
        erase(),
        stop_drive_1(),
    ];
    let sandbox = with_tape(&[&late.concat(), STAY]);
    let script = "wait 1\nsave-cartridge 1 soon.mdv\nwait 50\nsave-cartridge 1 late.mdv";
    sandbox
        .run_script("--rom rom a.mdv --frames 400", script)
        .succeeds();
    assert!(sandbox.read("soon.mdv") == sandbox.read("late.mdv"));
    assert!(sandbox.read("soon.mdv") != sandbox.read("a.mdv"));
}

#[test]
fn printing_that_is_not_kept_is_pointed_out() {
    let outcome = with_rom(&[&print(b"a"), STAY]).qleap(RUN);
    assert_has(&outcome.stderr, &["--ser1 FILE"]);
    assert_eq!(with_rom(&[&print(b"\0"), STAY]).qleap(RUN).stderr, "");
}

#[cfg(unix)]
#[test]
fn an_image_keeps_its_owner_and_mode_and_its_copies_are_as_private() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

    let sandbox = with_tape(&[&change_tape(), STAY]);
    let identity = |name: &str| {
        let file = sandbox.path(name).metadata().unwrap();
        (file.uid(), file.gid(), file.mode() & 0o777)
    };
    let set_mode = |mode| fs::set_permissions(sandbox.path("a.mdv"), Permissions::from_mode(mode));
    // Only root can give it away. For others, the mode is the test.
    let _ = chown(sandbox.path("a.mdv"), Some(1234), Some(5678));
    set_mode(0o640).unwrap();
    let before = identity("a.mdv");
    sandbox.qleap("mdv remove a.mdv boot").succeeds();
    assert_eq!(identity("a.mdv"), before);

    set_mode(0o400).unwrap();
    for command in [
        &format!("{RUN} a.mdv --save-state s --record r"),
        &format!("{RUN} a.mdv --write"),
        "mdv convert a.mdv b.mdv",
        "mdv extract a.mdv out",
    ] {
        sandbox.qleap(command).succeeds();
    }
    let kept = &sandbox.list("home/changed")[0];
    for copy in [kept, "a.1.mdv", "b.mdv", "s", "r.mdv1.mdv", "out/novel"] {
        assert_eq!(identity(copy).2, 0o600, "{copy}");
    }
}

fn save_cartridge_straight_after_sbytes_has_the_file(rom: &str) {
    let sandbox = Sandbox::with_system(rom);
    sandbox.write_cartridge("a.mdv", &[]);
    let script = "type \"SBYTES mdv1_s,131072,32768\\n\"\nsave-cartridge 1 b.mdv";
    sandbox
        .run_script("--rom rom a.mdv --frames 3000", script)
        .succeeds();
    assert_eq!(sandbox.files_on("b.mdv"), ["s"], "{rom}");
}

fn no_serial_byte_is_lost_as_a_drive_starts(rom: &str) {
    let line = "0123456789 abcdefghijklmnopqrstuvwxyz";
    let listing = format!(
        "10 OPEN #3,ser1\n20 FOR i=1 TO 12\n30 PRINT #3,'{line}'\n\
         40 OPEN_NEW #4,'mdv2_f'&i:PRINT #4,i:CLOSE #4:PAUSE 390+i*7\n50 END FOR i\n"
    );
    let sandbox = Sandbox::with_system(rom);
    sandbox.write("a.bas", &listing);
    sandbox.write_cartridge("b.mdv", &[]);
    let sent = sandbox.qleap("--rom rom a.bas b.mdv --headless --frames 14000 --ser1 -");
    assert_eq!(
        sent.succeeds().replace('\0', ""),
        format!("{line}\n").repeat(12),
        "{rom}"
    );
}

#[test]
fn a_serial_byte_that_is_waiting_as_a_drive_starts_is_still_sent() {
    let send = |byte| write_bytes(0x18022, &[byte]);
    let sandbox = with_rom(&[&send(b'a'), &delay(60), &send(b'b'), &start_drive_1(), STAY]);
    assert_eq!(sandbox.qleap(&format!("{RUN} --ser1 -")).succeeds(), "ab");
}

on_every_rom!(
    save_cartridge_straight_after_sbytes_has_the_file,
    no_serial_byte_is_lost_as_a_drive_starts
);
