//! Every note of Könane's tunes reaches the speaker.

use konane_rules::{Level, Player, Size};

use crate::konane_player::{Qleap, Session};

const THEME: &str = "G3 C4 E4 D4 C4 A3 G3 A3 C4 G3 F3 A3 D4 C4 A3 G3 E3 G3 A3 D3 \
                     G3 C4 E4 D4 C4 A3 G3 A3 C4 E4 D4 C4 A3 G3 A3 D4 C4 G3 E3 C3";
const FANFARE: &str = "A2 E3 A3 G3 E3 A3 C4 D4 E4";
const VICTORY: &str = "C3 E3 G3 C4 G3 C4 E4 D4 E4 G4";
const DEFEAT: &str = "G3 F#3 F3 E3 C3";
const LEAP: &str = "C3 E3 G3 C4 G4";
const CAPTURE: &str = "G4 C3 G2";

/// The notes in the script's recording. One that is repeated counts once.
fn notes(qleap: &Qleap, script: &str) -> String {
    const NAMES: [&str; 12] = [
        "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B",
    ];
    const HEADER: usize = 44;
    qleap
        .sandbox
        .run_script("--wav a.wav konane.mdv", script)
        .succeeds();
    let wav = qleap.sandbox.read("a.wav");
    let samples: Vec<_> = (wav[HEADER..].as_chunks().0.iter())
        .map(|&bytes| i32::from(i16::from_le_bytes(bytes)))
        .collect();
    let steep = samples.iter().max().unwrap() / 2;
    let rising = |at: usize| samples[at] - samples[at - 3] > steep;
    let edges: Vec<_> = (4..samples.len())
        .filter(|&at| rising(at) && !rising(at - 1))
        .collect();
    let semitones: Vec<_> = edges
        .windows(2)
        .map(|edges| 48_000.0 / (edges[1] - edges[0]) as f64)
        .map(|hertz| (57.0 + 12.0 * (hertz / 440.0).log2()).round() as usize)
        .collect();
    let mut notes: Vec<_> = semitones
        .chunk_by(usize::eq)
        .filter(|periods| periods.len() >= 2)
        .map(|periods| format!("{}{}", NAMES[periods[0] % 12], periods[0] / 12))
        .collect();
    notes.dedup();
    notes.join(" ")
}

#[test]
fn the_theme_and_the_fanfare_are_whole() {
    let mut session = Session::at_title();
    session.script += "wait 800\n";
    session.press("SPACE A L O H A");
    session.script += "wait 700\n";
    let notes = notes(&Qleap::with_rom("builtin"), &session.script);
    assert!(
        notes.starts_with(THEME) && notes.ends_with(FANFARE),
        "{notes}"
    );
}

#[test]
fn every_leap_capture_and_result_is_heard() {
    let qleap = Qleap::with_rom("builtin");
    for (size, level, skill, result) in [
        (Size::Six, Level::One, Level::Six, VICTORY),
        (Size::Eight, Level::Four, Level::One, DEFEAT),
    ] {
        let mut session = Session::start(&qleap, size, level, Player::White);
        session.finish(skill, true);
        let gone = size
            .squares()
            .filter(|&at| session.game.stone(at).is_none())
            .count();
        let notes = notes(&qleap, &session.script);
        let heard = [LEAP, CAPTURE, result].map(|tune| notes.matches(tune).count());
        assert_eq!(heard, [gone - 2, gone, 1], "{notes}");
    }
}
