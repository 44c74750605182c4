//! The shapes of characters.

use ql_hardware::font;

use crate::memory::{at, structure};

/// All of a cell but its top row, which is blank.
pub type Rows = [u8; font::HEIGHT - 1];
/// The row that underlining fills.
pub const UNDERLINE: usize = 7;

/// The ROM has no room for the rest of the font.
static ASCII: [[u8; font::HEIGHT]; font::ASCII_COUNT] = *font::GLYPHS.first_chunk().unwrap();
/// Left, right, up and down, which games show in their instructions.
static ARROWS: [Rows; 4] = [
    [0, 0x20, 0x40, 0xF8, 0x40, 0x20, 0, 0, 0],
    [0, 0x20, 0x10, 0xF8, 0x10, 0x20, 0, 0, 0],
    [0x20, 0x70, 0xA8, 0x20, 0x20, 0x20, 0x20, 0, 0],
    [0x20, 0x20, 0x20, 0x20, 0xA8, 0x70, 0x20, 0, 0],
];
const FIRST_ARROW: u8 = 0xBC;
static MISSING: Rows = [0xA8, 0x50, 0xA8, 0x50, 0xA8, 0x50, 0xA8, 0, 0];

/// Looks in a program's own fonts first. Each has its first code, its last code's distance from
/// that, and then the rows.
pub fn rows(fonts: &[u32; 2], code: u8) -> &'static Rows {
    for &font in fonts {
        if font != 0 {
            let index = code.wrapping_sub(at(font).get());
            if index <= at(font + 1).get() {
                return structure(font + 2 + u32::from(9 * u16::from(index)));
            }
        }
    }
    match ASCII.get(usize::from(code.wrapping_sub(font::FIRST))) {
        Some([_, rows @ ..]) => rows,
        None => ARROWS
            .get(usize::from(code.wrapping_sub(FIRST_ARROW)))
            .unwrap_or(&MISSING),
    }
}
