//! Text: the built-in font, a font from a PNG, formatting and centring.

use ql_sdk::{Font, Ink, Ql, text};

use crate::{Art, DIGITS, linger};

pub fn run(ql: &mut Ql, _: &Art) {
    let screen = &mut ql.screen;
    screen.text(
        &Font::SYSTEM,
        Ink::WHITE,
        20,
        40,
        "Text starts at any pixel.",
    );
    screen.wide_text(&Font::SYSTEM, Ink::GREEN, 20, 70, "It can be wide,");
    screen.text(
        &Font::SYSTEM,
        Ink::RED,
        20,
        100,
        text!("or formatted: {:#06x}", 6 * 7),
    );
    screen.wide_text(&DIGITS, Ink::WHITE, 20, 130, "0123456789");
    let price = "« Café, £5 »";
    let middle = 256 - Font::SYSTEM.measure(price) / 2;
    screen.text(&Font::SYSTEM, Ink::WHITE, middle, 160, price);
    linger(ql);
}
