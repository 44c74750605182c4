//! Reading the text on the screen, for the clipboard.

use qleap_session::rom::Image;
use qleap_session::{screen_text, state};

use crate::harness::Sandbox;

on_every_rom!(
    every_character_is_read_in_every_size,
    windows_side_by_side_are_read_without_their_graphics
);

fn text_after(rom: &str, listing: &str) -> String {
    let sandbox = Sandbox::with_system(rom);
    sandbox.write("a.bas", listing);
    sandbox
        .qleap("--rom rom a.bas --headless --frames 2000 --save-state s")
        .succeeds();
    let session = state::from_bytes(
        &sandbox.read("s"),
        &[Image::new("rom", sandbox.read("rom"))],
    );
    screen_text::read(&session.unwrap().machine)
}

fn every_character_is_read_in_every_size(rom: &str) {
    let ascii = qleap_media::charset::decode(&Vec::from_iter(33..127));
    for (mode, size) in [(4, "0,0"), (4, "1,1"), (4, "3,0"), (8, "2,0"), (8, "3,1")] {
        let listing = format!(
            "10 MODE {mode}:WINDOW 512,256,0,0:PAPER 4:INK 0:CLS:CSIZE {size}\n\
             20 FOR i=33 TO 126:PRINT CHR$(i);\n30 PRINT 'Könane':PAUSE\n"
        );
        assert_eq!(
            text_after(rom, &listing).replace('\n', ""),
            format!("{ascii}Könane"),
            "{size}"
        );
    }
}

fn windows_side_by_side_are_read_without_their_graphics(rom: &str) {
    let listing = "10 PRINT '1 - 1.'\\'  ---'\\\\\\'end'\n20 CIRCLE 40,30,20:LIST\n";
    let lines = [
        r"10 PRINT '1 - 1.'\'  ---'\\\'end'         1 - 1.",
        r"20 CIRCLE 40,30,20:LIST                     ---",
        r"",
        r"                                          end",
    ];
    assert_eq!(Vec::from_iter(text_after(rom, listing).lines()), lines);
}
