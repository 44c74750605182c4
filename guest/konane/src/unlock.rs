//! The screen that announces level 6, and the file that keeps it open.

use ql_sdk::{Files, Ink, Rect};

use crate::assets;
use crate::console::{Border, Console};

const FILE: &str = "pele";

pub fn is_kept(files: &mut Files) -> bool {
    files.load(FILE, &mut []).is_ok()
}

#[inline(never)]
pub fn show(console: &mut Console) {
    console.clear_screen();
    console.ql.screen.unpack(&assets::TITLE, 0);
    console.erase(Rect::new(0, 136, 512, 80));
    console.border(Border::Teeth, Rect::new(8, 140, 496, 96));
    console.heading(Ink::WHITE, 256, 158, b"PELE AWAKES!");
    console.centred(
        Ink::GREEN,
        256,
        178,
        b"The goddess of the volcano has been watching you play.",
    );
    console.centred(
        Ink::GREEN,
        256,
        190,
        b"With the green stones, on the small board, she never loses.",
    );
    console.heading(Ink::WHITE, 256, 210, b"LEVEL 6 IS OPEN");
    // It is open for today, even if the cartridge cannot be written.
    let _ = console.ql.save(FILE, &[]);
    console.play(assets::FANFARE);
    console.await_leave(&[("SPACE", "face her")]);
}
