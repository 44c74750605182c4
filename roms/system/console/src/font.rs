//! The two built-in fonts, in QDOS's form: the first code, the distance from it to the last, and nine
//! rows for each. Programs find them through a window's block, and copy them.

use qdos_base::memory::address_of;
use ql_hardware::font::{ASCII_COUNT, COUNT, FIRST, GLYPHS, HEIGHT};

const ROWS: usize = HEIGHT - 1;
/// Each font begins with this, and the second's stands for any code that is in neither.
const CHEQUER: [u8; ROWS] = [0x54, 0x28, 0x54, 0x28, 0x54, 0x28, 0x54, 0x28, 0x54];

/// Programs copy fonts by the word.
#[repr(C, align(2))]
struct Font<const GLYPH_COUNT: usize> {
    first: u8,
    count: u8,
    chequer: [u8; ROWS],
    glyphs: [[u8; ROWS]; GLYPH_COUNT],
}

static LOW: Font<ASCII_COUNT> = Font::starting_at(0);
static HIGH: Font<{ COUNT - ASCII_COUNT }> = Font::starting_at(ASCII_COUNT);

impl<const GLYPH_COUNT: usize> Font<GLYPH_COUNT> {
    const fn starting_at(start: usize) -> Self {
        let mut glyphs = [[0; ROWS]; GLYPH_COUNT];
        let mut index = 0;
        while index < GLYPH_COUNT * ROWS {
            let (glyph, row) = (index / ROWS, index % ROWS);
            // QDOS's blank column is on the left.
            glyphs[glyph][row] = GLYPHS[start + glyph][row + 1] >> 1;
            index += 1;
        }
        Self {
            first: FIRST + start as u8 - 1,
            count: GLYPH_COUNT as u8,
            chequer: CHEQUER,
            glyphs,
        }
    }
}

pub fn low() -> u32 {
    address_of(&raw const LOW)
}

pub fn high() -> u32 {
    address_of(&raw const HIGH)
}
