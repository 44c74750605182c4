//! The lab, through its command line.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn lab(arguments: &[&str], input: &str) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    Command::new(env!("CARGO_BIN_EXE_konane-lab"))
        .args(arguments)
        .stdin(file)
        .output()
        .unwrap()
}

fn committed_art() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../guest/konane/art")
}

/// Their places in the palette, where black is 0.
fn pixels(path: &Path) -> Vec<u8> {
    let file = std::io::Cursor::new(std::fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn perft_prints_the_count() {
    assert_eq!(lab(&["perft", "8", "5"], "").stdout, b"892\n");
}

#[test]
fn the_engine_answers_each_line() {
    let output = lab(&["engine"], "\u{feff}6 5 1 a6 b6\r\n\r\n8 1 0 H1 H2\n");
    assert_eq!(output.stdout, b"a4-a6\nf1-h1\n");
}

#[test]
fn the_engine_names_what_it_cannot_read() {
    for (line, cause) in [
        ("6 3", "expected SIZE LEVEL SEED"),
        ("7 3 1", "the size must be"),
        ("6 0 1", "the level must be"),
        ("6 3 -1", "the seed must be"),
        ("6 3 1 a6 c6", "\"c6\": not a legal move"),
    ] {
        let output = lab(&["engine"], line);
        assert_eq!(output.status.code(), Some(2));
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(&format!("line 1: {cause}")),
            "{output:?}"
        );
    }
}

#[test]
fn the_committed_art_is_what_the_lab_generates() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        lab(&["art", folder.path().to_str().unwrap()], "")
            .status
            .success()
    );
    for entry in committed_art().read_dir().unwrap().map(Result::unwrap) {
        let generated = folder.path().join(entry.file_name());
        assert!(
            pixels(&entry.path()) == pixels(&generated),
            "run `konane-lab art` for {entry:?}"
        );
    }
}

#[test]
fn the_sides_differ_where_colour_cannot_be_seen() {
    for (name, frames, red, green) in [
        ("tiles-6.png", 13, 0, 6),
        ("tiles-6.png", 13, 1, 7),
        ("tiles-8.png", 13, 0, 6),
        ("tiles-8.png", 13, 1, 7),
        ("overlays-6.png", 3, 0, 1),
        ("overlays-8.png", 3, 0, 1),
        ("pebbles.png", 4, 0, 1),
    ] {
        let sheet = pixels(&committed_art().join(name));
        let frames: Vec<_> = sheet.chunks(sheet.len() / frames).collect();
        let pairs = frames[red].iter().zip(frames[green]);
        let bands = pairs.filter(|&(&red, &green)| red != 0 && green == 0);
        assert!(
            bands.count() > frames[red].len() / 20,
            "{name}, frame {red}"
        );
    }
}

#[test]
fn a_match_starts_at_its_first_seed() {
    let play = |seed, games| {
        let output = lab(
            &[
                "match",
                "6",
                "1",
                "1",
                "--first-seed",
                seed,
                "--games",
                games,
            ],
            "",
        );
        let report = String::from_utf8(output.stdout).unwrap();
        report.split_once(' ').unwrap().0.parse::<u32>().unwrap()
    };
    assert_ne!(play("0", "51"), play("51", "51"));
    assert_eq!(play("0", "51") + play("51", "51"), play("0", "102"));
}

#[test]
fn level_6_beats_every_sequence_of_blacks_moves() {
    let output = lab(&["prove"], "");
    assert!(
        output.stdout.starts_with(b"White wins every game"),
        "{output:?}"
    );
}

#[test]
fn the_levels_meet_their_targets() {
    for (entrants, percent) in [
        (["6", "3", "2"], 60),
        (["6", "4", "3"], 60),
        (["6", "5", "4"], 60),
        (["6", "6", "5"], 60),
        (["8", "6", "5"], 60),
        (["6", "5", "baseline"], 85),
        (["8", "5", "baseline"], 85),
    ] {
        let output = lab(&[&["match"], &entrants[..]].concat(), "");
        let report = String::from_utf8(output.stdout).unwrap();
        let wins: u32 = report.split_once(" of 400").unwrap().0.parse().unwrap();
        assert!(wins >= 4 * percent, "{entrants:?}: {report}");
    }
}
