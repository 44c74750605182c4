//! The asset compiler, as a build script uses it.

use qleap_assets::{Assets, Mode};
use tempfile::NamedTempFile;

mod formats;

/// A PNG from rows of letters, with a space for transparency.
fn png(rows: &[&str]) -> NamedTempFile {
    let rgba = |letter| match letter {
        'k' => 0x0000_00FF_u32,
        'r' => 0xFF00_00FF,
        'g' => 0x00FF_00FF,
        'b' => 0x0000_FFFF,
        'w' => 0xFFFF_FFFF,
        'h' => 0xBABA_BAFF,
        'y' => 0xFFFF_00FF,
        'R' => 0xED1C_24FF,
        'Y' => 0xFFFF_01FE,
        '?' => 0x8000_00FF,
        _ => 0x1234_5600,
    };
    let pixels: Vec<u8> = rows
        .concat()
        .chars()
        .flat_map(|letter| rgba(letter).to_be_bytes())
        .collect();
    let file = NamedTempFile::new().unwrap();
    let mut encoder = png::Encoder::new(file.as_file(), rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    file
}

/// The source that `add` gives, or its error message.
fn outcome(
    mode: Mode,
    add: impl FnOnce(&mut Assets) -> Result<&mut Assets, qleap_assets::Error>,
) -> String {
    add(&mut Assets::new(mode)).map_or_else(
        |error| error.to_string(),
        |assets| assets.source().to_owned(),
    )
}

#[track_caller]
fn sheet_gives(mode: Mode, rows: &[&str], frames: u8, expected: &str) {
    let outcome = outcome(mode, |assets| assets.sheet("A", png(rows), frames));
    assert!(outcome.contains(expected), "{outcome}");
}

#[test]
fn pixels_become_screen_words() {
    sheet_gives(
        Mode::Four,
        &["wgkkkkrw"],
        1,
        r#", 8, 1, 1, false, ql_sdk::Stored::new(1, b"\xc1\x83")"#,
    );
    sheet_gives(
        Mode::Eight,
        &["wgrb"],
        1,
        r#", 8, 1, 1, false, ql_sdk::Stored::new(1, b"\xa0\xc9")"#,
    );
}

#[test]
fn transparency_and_padding_give_a_mask() {
    sheet_gives(
        Mode::Four,
        &["r k"],
        1,
        r#", 3, 1, 1, true, ql_sdk::Stored::new(2, b"__\x00\x80")"#,
    );
}

#[test]
fn a_grid_counts_in_reading_order() {
    let grid = png(&["rrrrgggg", "bbbbwwww"]);
    let source = outcome(Mode::Eight, |assets| assets.grid("A", grid, 2, 2));
    let expected = r#"8, 1, 4, false, ql_sdk::Stored::new(4, b"\x00\xaa\xaa\x00\x00U\xaa\xff")"#;
    assert!(source.contains(expected), "{source}");
}

#[test]
fn dithering_mixes_other_colours_and_keeps_the_modes_own() {
    let dithered = |rows| outcome(Mode::Four, |it| it.dither(true).sprite("A", png(rows)));
    // Half of white's light is a chequer of it.
    assert!(dithered(&["hhhhhhhh"; 2]).contains(r#"b"\xaa\xaaUU""#));
    assert!(dithered(&["wgkkkkrw"]).contains(r#"b"\xc1\x83""#));
}

#[test]
fn art_that_shrinks_is_compressed() {
    let source = outcome(Mode::Four, |it| {
        it.sheet("A", png(&["rgrgrgrgwwwwwwww"; 40]), 4)
    });
    assert!(
        source.contains("16, 10, 4, false, ql_sdk::Stored::new(80, ") && source.len() < 200,
        "{source}"
    );
}

#[test]
fn near_colours_become_the_qls_with_or_without_dithering() {
    for dithers in [false, true] {
        let source = |rows| outcome(Mode::Eight, |it| it.dither(dithers).sprite("A", png(rows)));
        assert_eq!(source(&["RRRRYYYY"; 4]), source(&["rrrryyyy"; 4]));
    }
}

#[test]
fn a_bad_or_repeated_name_is_an_asset_error() {
    for name in ["my hero", "2UP", "", "type", "A;B"] {
        assert!(
            outcome(Mode::Four, |it| it.tune(name, 120, "C3"))
                .contains("an asset cannot be called"),
            "{name}"
        );
    }
    assert!(
        outcome(Mode::Four, |it| it
            .tune("A", 120, "C3")?
            .sprite("A", png(&["k"])))
        .contains("both be called A")
    );
}

#[test]
fn bad_art_is_reported_with_its_cause() {
    sheet_gives(Mode::Four, &["kkk", "kkb"], 1, "x=2, y=1 is #0000ffff");
    sheet_gives(Mode::Eight, &["R??"], 1, "x=1, y=0 is #800000ff");
    sheet_gives(Mode::Four, &["k"; 5], 2, "1 across and 2 down");
    sheet_gives(Mode::Four, &["k"], 0, "1 across and 0 down");
    sheet_gives(Mode::Eight, &[&"k".repeat(257)], 1, "at most 256×256");
    assert!(
        outcome(Mode::Four, |assets| assets.sprite("A", "none.png"))
            .starts_with("none.png: cannot be read")
    );
    assert!(
        outcome(Mode::Four, |assets| assets.sprite("A", "Cargo.toml"))
            .contains("not a PNG, GIF or Aseprite")
    );
}

#[test]
fn a_font_atlas_gives_rows_in_character_order() {
    let (top, blank) = (format!("{:32}", "kkwk w"), " ".repeat(32));
    let atlas = png(&[&top, &blank, &blank, &blank, &blank, &blank]);
    assert!(
        outcome(Mode::Four, |assets| assets.font("A", atlas)).contains("(2, 1, &[0, 128, 64, 0,")
    );
}

#[test]
fn a_full_font_has_ten_rows() {
    let (blank, last) = (" ".repeat(16), format!("{:>16}", "w"));
    let mut rows = [&blank[..]; 10];
    rows[9] = &last;
    let source = outcome(Mode::Four, |assets| assets.full_font("A", png(&rows)));
    assert!(source.contains(&format!("(1, 1, &[{}128])", "0, ".repeat(159))));
    let short = outcome(Mode::Four, |assets| assets.full_font("A", png(&rows[..6])));
    assert!(short.contains("10 rows of 16"), "{short}");
}

#[test]
fn notes_become_timed_beeps() {
    let tune = outcome(Mode::Four, |assets| assets.tune("A", 120, "C4 | -/8 a2/4."));
    // BEEP's pitch 33, which is 34 to the IPC, measures 263.5 Hz.
    assert!(
        tune.contains("pitch: 34, duration: 8962, frames: 25"),
        "{tune}"
    );
    assert!(tune.contains("pitch: 0, duration: 0, frames: 13"), "{tune}");
    assert!(
        tune.contains("pitch: 95, duration: 14124, frames: 37"),
        "{tune}"
    );
}

#[test]
fn bad_notes_are_named() {
    for (tempo, note, problem) in [
        (120, "H3", "is not a note"),
        (120, "C3/0", "has no length"),
        (120, "C7", "is outside"),
        (0, "C3", "must last"),
    ] {
        let message = outcome(Mode::Four, |assets| assets.tune("A", tempo, note));
        assert!(
            message.starts_with(&format!("tune A: \"{note}\" {problem}")),
            "{message}"
        );
    }
}
