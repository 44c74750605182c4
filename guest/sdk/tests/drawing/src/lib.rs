//! Draws at seeded places in and around a small canvas, and compares every word, and those on
//! each side of it, with what a pixel-by-pixel model gives.
#![no_std]

use ql_hardware::font;
use ql_sdk::{Canvas, Font, Ink, Mode, Packed, Ql, Rect, Stored};

ql_sdk::entry!(main);

const AREA: Rect = Rect::new(16, 10, 56, 14);
const COLUMNS: usize = AREA.width as usize / 8;
const MARGIN: usize = 2 * COLUMNS;
const WORDS: usize = COLUMNS * AREA.height as usize + 2 * MARGIN;
const INKS: [(Ink, u16); 7] = [
    (Ink::BLACK, 0),
    (Ink::RED, 0x00FF),
    (Ink::GREEN, 0xFF00),
    (Ink::WHITE, 0xFFFF),
    (Ink::mode_8(1), 0x0055),
    (Ink::RED, 0x00AA),
    (Ink::mode_8(4), 0xAA00),
];

/// Any bytes will do for sprites.
fn pixels() -> &'static [u8] {
    &font::GLYPHS.as_flattened()[331..]
}

struct Model([u16; WORDS]);

impl Model {
    fn word(&mut self, x: i16, y: i16) -> Option<&mut u16> {
        let (x, y) = (x - AREA.x, y - AREA.y);
        let inside = (0..AREA.width).contains(&x) && (0..AREA.height).contains(&y);
        inside.then(|| &mut self.0[MARGIN + y as usize * COLUMNS + x as usize / 8])
    }

    fn plot(&mut self, x: i16, y: i16, keeps: [bool; 2], sets: [bool; 2]) {
        let bits =
            |[green, red]: [bool; 2]| (u16::from(green) << 15 | u16::from(red) << 7) >> (x & 7);
        if let Some(word) = self.word(x, y) {
            *word = *word & !bits(keeps.map(|keep| !keep)) | bits(sets);
        }
    }

    /// Changes each word of a rectangle, given its column and row there.
    fn update(&mut self, area: Rect, change: impl Fn(u16, usize, usize) -> u16) {
        for row in 0..area.height {
            for column in 0..area.width / 8 {
                if let Some(word) = self.word((area.x & !7) + 8 * column, area.y + row) {
                    *word = change(*word, column as usize, row as usize);
                }
            }
        }
    }

    /// Draws the character if `cell` pixels of width and all its rows are inside.
    fn glyph(&mut self, character: u8, (x, y): (i16, i16), (cell, scale): (i16, i16), ink: u16) {
        let rows = font::GLYPHS.get(usize::from(character.wrapping_sub(font::FIRST)));
        let fits = self.word(x, y).is_some() && self.word(x + cell - 1, y + 9).is_some();
        for (y, row) in (y..).zip(rows.filter(|_| fits).into_iter().flatten()) {
            for x in (0..6 * scale)
                .filter(|offset| row << (offset / scale) & 0x80 != 0)
                .map(|offset| x + offset)
            {
                if let Some(word) = self.word(x, y) {
                    *word ^= (*word ^ ink) & 0x8080 >> (x % 8);
                }
            }
        }
    }
}

/// The green bit and the red bit of a pixel.
fn bits(word: u16, x: i16) -> [bool; 2] {
    [0x8000, 0x0080].map(|bit| word & bit >> (x & 7) != 0)
}

fn main(mut ql: Ql) {
    let mut state = 1_u32;
    let mut below = |limit: u16| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((state >> 16) as u16 % limit) as i16
    };
    let (mut words, mut model) = ([0x5AC3; WORDS], Model([0x5AC3; WORDS]));
    let mut buffer = [0; 128];

    for case in 0..600 {
        let mut canvas = Canvas::new(&mut words[MARGIN..], AREA);
        let area = Rect::new(below(88) - 8, below(28), below(80), below(16));
        let choice = below(if case % 6 == 4 { 4 } else { 7 }) as usize;
        let (ink, pattern) = INKS[choice];
        let (mode, pixel) = if choice < 4 {
            (Mode::Four, !0)
        } else {
            (Mode::Eight, !1)
        };
        ql.set_mode(mode);
        let (left, top) = (area.x & pixel, area.y);
        let (columns, rows, masked) = (1 + below(9) as usize, 1 + below(7) as usize, case % 6 == 1);
        let data = &pixels()[..(2 * columns * rows) << u8::from(masked)];
        let source = |index: usize| u16::from_be_bytes([data[2 * index], data[2 * index + 1]]);
        // SAFETY: the data is of exactly this size.
        let packed = unsafe {
            Packed::new(
                mode,
                8 * columns as u16,
                rows as u16,
                1,
                masked,
                Stored::new(data.len() / 2, data),
            )
        };
        let sprite = packed.unpack(&mut buffer).frame(0);

        match case % 6 {
            0 => {
                canvas.fill(area, ink);
                for y in top..area.bottom() {
                    for x in left..left + (area.width & pixel) {
                        model.plot(x, y, [false; 2], bits(pattern, x));
                    }
                }
            }
            1 | 2 => {
                canvas.draw(sprite, area.x, area.y);
                for (y, row) in (top..).zip(0..rows) {
                    for x in 0..sprite.width() {
                        let index = row * columns + x as usize / 8;
                        let (keep, set) = match masked {
                            true => (source(2 * index), source(2 * index + 1)),
                            false => (0, source(index)),
                        };
                        model.plot(left + x, y, bits(keep, x), bits(set, x));
                    }
                }
            }
            3 => {
                canvas.tile(sprite, area);
                let (left, top) = (
                    (AREA.x / 8 - (area.x >> 3)).max(0),
                    (AREA.y - area.y).max(0),
                );
                model.update(area, |_, column, row| {
                    source(
                        (row - top as usize) % rows * columns + (column - left as usize) % columns,
                    )
                });
            }
            4 => {
                let (text, y) = ([(); 6].map(|()| 24 + below(168) as u8), 9 + below(7));
                canvas.text(&Font::SYSTEM, ink, area.x, y, text);
                for (character, x) in text.into_iter().zip((area.x..).step_by(6)) {
                    model.glyph(character, (x, y), (6, 1), pattern);
                }
            }
            _ => {
                let (character, x, y) = (24 + below(176) as u8, AREA.x + below(41), 9 + below(7));
                canvas.wide_text(&Font::SYSTEM, ink, x, y, [character]);
                model.glyph(character, (x & pixel, y), (12, 2), pattern);
            }
        }
        if words != model.0 {
            ql_sdk::log!("case {case} differs");
            return ql_sdk::verdict(1);
        }
    }
    ql_sdk::log!("every case agrees");
    ql_sdk::verdict(0);
}
