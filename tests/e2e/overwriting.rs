//! No output destroys a file.

use std::io::Cursor;
use std::process::Command;

use crate::harness::{Outcome, Sandbox};
use crate::headless::with_rom;
use crate::programs::*;
use crate::running::Running;
use crate::saving::with_tape;

const RUN: &str = "--rom rom --headless --frames 3";

/// Each ends where its file's name goes.
const OUTPUTS: [&str; 11] = [
    "--screenshot ",
    "--screen-dump ",
    "--save-state ",
    "--wav ",
    "--ser1 ",
    "--ser2 ",
    "--record ",
    "--hashes ",
    "--animation ",
    "--trace=",
    "--profile=",
];

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, file: &str) {
    let before = sandbox.read(file);
    sandbox
        .qleap(arguments)
        .fails(2, file.rsplit('/').next().unwrap());
    assert!(sandbox.read(file) == before, "{arguments}");
}

#[test]
fn no_option_writes_over_an_input_or_a_file_of_another_kind() {
    let sandbox = with_tape(&[STAY]);
    sandbox.write("script", "wait 1");
    sandbox.write("other.mdv", sandbox.read("a.mdv"));
    sandbox.write("other.rom", sandbox.read("rom"));
    sandbox.write("notes", "my notes\n");
    for option in OUTPUTS {
        for file in ["a.mdv", "rom", "other.mdv", "other.rom"] {
            assert_refused(&sandbox, &format!("{RUN} ./a.mdv {option}{file}"), file);
        }
        if option != "--record " {
            assert_refused(
                &sandbox,
                &format!("{RUN} --script script {option}script"),
                "script",
            );
        }
        if !option.starts_with("--ser") {
            assert_refused(&sandbox, &format!("{RUN} {option}notes"), "notes");
        }
    }
    for option in ["--junit", "--html"] {
        for file in ["script", "rom", "other.mdv", "notes"] {
            assert_refused(
                &sandbox,
                &format!("test script --rom rom {option} {file}"),
                file,
            );
        }
    }
    sandbox.write("files/boot", "10 STOP\n");
    assert_refused(
        &sandbox,
        &format!("{RUN} files --ser1 files/boot"),
        "files/boot",
    );
}

#[test]
fn every_output_replaces_its_own_kind_but_never_a_fellow_output() {
    let sandbox = with_rom(&[&print(b"10 PRINT\n"), STAY]);
    for (number, option) in OUTPUTS.iter().enumerate() {
        for _ in 0..2 {
            sandbox
                .qleap(&format!("{RUN} {option}out{number}"))
                .succeeds();
        }
        let other = OUTPUTS[(number + 2) % OUTPUTS.len()];
        sandbox
            .qleap(&format!("{RUN} {option}new {other}./new"))
            .fails(2, "two outputs");
        assert!(!sandbox.path("new").exists());
    }
    sandbox.write(
        "script",
        "wait 1\nscreen-dump a\ndump-mem 0 9000 b\nscreenshot c\nscreenshot c",
    );
    for _ in 0..2 {
        sandbox
            .qleap("test script --rom rom --junit d --html e")
            .succeeds();
    }
}

#[test]
fn nor_does_a_script_or_a_diff_and_each_is_refused_before_it_starts() {
    let sandbox = with_tape(&[STAY]);
    sandbox
        .qleap(&format!("{RUN} --screenshot a.png"))
        .succeeds();
    for (lines, file) in [
        ("screenshot a.mdv", "a.mdv"),
        ("save-cartridge 1 a.mdv", "a.mdv"),
        ("dump-mem 0 4 script", "script"),
        ("screen-dump rom", "rom"),
        ("expect-screen a.png\nscreenshot a.png", "a.png"),
    ] {
        sandbox.write("script", format!("screenshot first.png\n{lines}"));
        assert_refused(&sandbox, &format!("{RUN} a.mdv --script script"), file);
        assert!(!sandbox.path("first.png").exists());
    }
    assert_refused(&sandbox, "diff a.png a.png --out a.mdv", "a.mdv");
    assert_refused(
        &sandbox,
        &format!("{RUN} --match a.png --screenshot a.png"),
        "a.png",
    );
}

#[test]
fn create_and_extract_replace_a_file_only_by_force() {
    let sandbox = with_tape(&[]);
    sandbox.write("note", "a");
    sandbox.qleap("mdv extract a.mdv out").succeeds();
    sandbox.qleap("mdv extract a.mdv out").succeeds();
    sandbox.write("out/novel", "edited");
    assert_refused(&sandbox, "mdv extract a.mdv out", "out/novel");
    sandbox.qleap("mdv extract a.mdv out --force").succeeds();
    assert_eq!(sandbox.read("out/novel").len(), 100_000);

    assert_refused(&sandbox, "mdv create a.mdv note", "a.mdv");
    assert_refused(&sandbox, "mdv create a.mdv --blank", "a.mdv");
    sandbox.qleap("mdv create a.mdv note --force").succeeds();
    assert_eq!(sandbox.files_on("a.mdv"), ["note"]);
}

#[test]
fn a_run_that_refuses_to_start_touches_no_output() {
    let sandbox = with_rom(&[&print(b"a"), STAY]);
    let outputs = "--wav a --animation b --hashes c --ser1 d --trace=e --profile=f";
    sandbox.qleap(&format!("{RUN} {outputs}")).succeeds();
    let all = || ["a", "b", "c", "d", "e", "f"].map(|name| sandbox.read(name));
    let before = (all(), sandbox.list(""));
    for fault in [
        "--record no/r",
        "--screenshot no/s",
        "--match no.png",
        "--symbols no.elf",
    ] {
        sandbox
            .qleap(&format!("{RUN} {outputs} --ser2 new {fault}"))
            .fails(2, "no");
        assert!((all(), sandbox.list("")) == before, "{fault}");
    }
}

pub fn assert_outputs_whole(sandbox: &Sandbox) {
    let wav = hound::WavReader::new(Cursor::new(sandbox.read("a.wav"))).unwrap();
    assert!(wav.len() > 0 && 44 + 2 * wav.len() as usize == sandbox.read("a.wav").len());
    let gif = sandbox.read("a.gif");
    assert!(
        gif::Decoder::new(&gif[..])
            .unwrap()
            .into_iter()
            .map(Result::unwrap)
            .count()
            > 0
    );
    sandbox.read_screenshot("a.png");
    sandbox
        .qleap("--rom rom --headless --frames 1 s")
        .succeeds();
}

#[cfg(unix)]
#[test]
fn a_signal_finishes_the_outputs_and_is_no_pass_and_a_kill_leaves_the_old_ones() {
    let outputs = "--wav a.wav --animation a.gif --screenshot a.png --save-state s --hashes h";
    for signal in ["INT", "TERM", "QUIT"] {
        let sandbox = with_rom(&[&write_bytes(0xBF00, b"up\n"), STAY]);
        let end_by = |signal| {
            let arguments = format!("--rom rom --headless --frames 1000000 {outputs}");
            let mut qleap = Running::start(&mut sandbox.command(&arguments));
            qleap.await_line("up");
            assert!(!qleap.end_by(signal).success());
            assert_outputs_whole(&sandbox);
            sandbox.read("h")
        };
        assert!(end_by(signal) == end_by("KILL"));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_folder_of_tests_still_reports() {
    let sandbox = with_rom(&[STAY]);
    sandbox.write("t/a.script", "wait 1");
    sandbox.write("t/b.script", "wait-pass");
    let arguments = "test t --rom rom --jobs 1 --frames 4000000000 --junit a.xml";
    let mut qleap = Running::start(&mut sandbox.command(arguments));
    qleap.await_line("a.script");
    assert!(!qleap.end_by("TERM").success());
    let report = String::from_utf8(sandbox.read("a.xml")).unwrap();
    assert!(
        report.contains(r#"tests="2" failures="0" errors="1""#),
        "{report}"
    );
}

/// A limit on the size of files fails a write part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_every_old_file_whole() {
    let sandbox = with_rom(&[DRAW_LATE]);
    let script = |frames| format!("setup --rom rom\nwait {frames}\nexpect-screen a.scr");
    sandbox.write("script", script(1));
    let commands = [
        "test script --update",
        "--rom rom --headless --frames 400 --wav a.wav",
    ];
    commands
        .iter()
        .for_each(|it| drop(sandbox.qleap(it).succeeds()));
    let all = || {
        (
            ["a.scr", "a.wav"].map(|name| sandbox.read(name)),
            sandbox.list(""),
        )
    };
    let before = all();
    sandbox.write("script", script(20));
    for arguments in commands {
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {arguments}"),
        ]);
        shell
            .arg(env!("CARGO_BIN_EXE_qleap"))
            .current_dir(sandbox.path(""));
        Outcome::of(&mut shell, "").fails(2, "cannot write");
        assert!(all() == before, "{arguments}");
    }
}

#[test]
fn a_folder_of_frames_holds_one_runs_and_the_users_own_files() {
    let sandbox = with_rom(&[STAY]);
    sandbox.write("out/notes.png", "mine");
    for frames in [5, 2] {
        sandbox
            .qleap(&format!(
                "--rom rom --headless --frames {frames} --frame-dir out"
            ))
            .succeeds();
    }
    assert_eq!(
        sandbox.list("out"),
        ["out/000001.png", "out/000002.png", "out/notes.png"]
    );
    sandbox.write(
        "out/000009.png",
        capture(&sandbox.read_screenshot("out/000001.png")),
    );
    assert_refused(
        &sandbox,
        &format!("{RUN} --frame-dir out"),
        "out/000009.png",
    );
}

/// A PNG as another emulator might save it.
fn capture(pixels: &[[u8; 3]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 512, 256);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(pixels.as_flattened())
        .unwrap();
    bytes
}

#[test]
fn update_rewrites_only_what_qleap_made() {
    let sandbox = with_rom(&[DRAW_LATE]);
    let update = |frames, file| {
        sandbox.write("script", format!("wait {frames}\nexpect-screen {file}"));
        sandbox.qleap("test script --rom rom --update")
    };
    for (file, bytes) in [
        ("mame.png", capture(&[[255; 3]; 512 * 256])),
        ("mame.scr", vec![255; 32768]),
    ] {
        sandbox.write(file, &bytes);
        let outcome = update(1, file);
        assert!(outcome.stdout.contains("only what qleap made") && outcome.status == Some(1));
        assert!(sandbox.read(file) == bytes);
    }
    for frames in [1, 20] {
        update(frames, "own.scr").succeeds();
    }
    assert_eq!(sandbox.read("own.scr")[0], 0xFF);
    // One from the first release, which shows that the encoder still gives the same bytes.
    sandbox.write("old.png", include_bytes!("../scripts/prompt.png"));
    update(20, "old.png").succeeds();
}

#[test]
fn update_fails_when_two_scripts_want_different_pictures_in_one_file() {
    let sandbox = with_rom(&[DRAW_LATE]);
    sandbox.write("t/a.script", "wait 1\nexpect-screen a.png");
    sandbox.write("t/b.script", "wait 2\nexpect-screen a.png");
    sandbox.qleap("test t --rom rom --update").succeeds();
    let before = sandbox.read("t/a.png");
    for early in ["t/0.script", "t/c.script"] {
        sandbox.write(early, "wait 20\nexpect-screen ./a.png");
        let outcome = sandbox.qleap("test t --rom rom --update --jobs 1");
        assert!(
            outcome.stdout.contains("wants another picture"),
            "{outcome:?}"
        );
        outcome.fails(1, "not every script passed");
        assert!(sandbox.read("t/a.png") == before);
        std::fs::remove_file(sandbox.path(early)).unwrap();
    }
}
