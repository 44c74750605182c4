//! Logs and draws every character of the QL's, and some that it lacks. Then it panics.
#![no_std]

use ql_sdk::{Font, Ink, Ql, log, text};

ql_sdk::entry!(main);

const FONT: &Font = &Font::SYSTEM;
/// The codes $20 to $BF.
const CHARACTERS: [&str; 4] = [
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFG",
    "HIJKLMNOPQRSTUVWXYZ[\\]^_£abcdefghijklmno",
    "pqrstuvwxyz{|}~©äãåéöõøüçñæœáàâëèêïíìîóò",
    "ôúùûß¢¥`ÄÃÅÉÖÕØÜÇÑÆŒαδθλµπφ¡¿€§¤«»°÷←→↑↓",
];
const MIXED: &str = "Café £5 `ō碁🎲\x7F.";

/// A font of 96 glyphs, each of which is one row: its own code.
const SMALL: Font = {
    static ROWS: [u8; 96] = {
        let (mut rows, mut index) = ([0; _], 0);
        while index < rows.len() {
            rows[index] = b' ' + index as u8;
            index += 1;
        }
        rows
    };
    Font::new(8, 1, &ROWS)
};

/// As a game's own helper passes text on.
fn draw(ql: &mut Ql, line: i16, text: impl AsRef<[u8]>) {
    ql.screen.text(FONT, Ink::WHITE, 0, 10 * line, text);
}

fn main(mut ql: Ql) {
    for (line, characters) in (0..).zip(CHARACTERS) {
        log!("{characters}");
        draw(&mut ql, line, characters);
        draw(&mut ql, 4 + line, text!("{characters}"));
        let y = 10 * (8 + line);
        ql.screen.wide_text(FONT, Ink::WHITE, 0, y, characters);
    }
    draw(&mut ql, 12, MIXED);
    draw(&mut ql, 13, b"\x60\x7F\x83\x9F");
    draw(&mut ql, 14, "Café £5".as_bytes());
    draw(&mut ql, 15, text!("{:é>90}", ""));
    ql.screen.text(FONT, Ink::WHITE, -12, 160, "é£ñ!");
    ql.screen.text(&SMALL, Ink::WHITE, 0, 170, "£`é©");

    log!("{MIXED} {:>3}{}", "é", '`');
    let formatted = text!("{MIXED}");
    let widths = [FONT.measure(MIXED), FONT.measure(&formatted)];
    log!("{widths:?} {}", formatted.as_ref().len());
    while ql.keyboard.next_tap().is_none() {
        ql.wait_frame();
    }
    panic!("`{}` costs £5", "Café");
}
