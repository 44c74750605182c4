//! The QL's picture with a status line below it, and text drawn over them.

use ql_hardware::font;
use qleap_machine::{Colour, Picture};
use qleap_media::charset;

const CELL: (usize, usize) = (font::WIDTH, font::HEIGHT);
const MARGIN: usize = 6;

/// A frame with lines of text in it.
#[derive(Clone, Copy)]
pub struct Panel {
    x: usize,
    y: usize,
    pub lines: usize,
}

impl Panel {
    pub const COLUMNS: usize = 80;
    pub const MOST_LINES: usize = 24;
    const LEFT: usize = (Picture::WIDTH - Self::COLUMNS * CELL.0) / 2;

    pub fn at_top(lines: usize) -> Self {
        let (x, y) = (Self::LEFT - MARGIN, MARGIN - 1);
        Self { x, y, lines }
    }

    /// It hides whatever the ROM has written there, and not just a part of that.
    pub fn at_foot(lines: usize) -> Self {
        let y = Picture::HEIGHT - lines * CELL.1 - MARGIN;
        Self { x: 0, y, lines }
    }

    pub fn place(self, column: usize, row: usize) -> (usize, usize) {
        (
            Self::LEFT + column * CELL.0,
            self.y + MARGIN / 2 + row * CELL.1,
        )
    }

    /// The row at a place on the picture, if that is in the panel.
    pub fn row_at(self, [x, y]: [i32; 2]) -> Option<usize> {
        let row = usize::try_from(y).ok()?.checked_sub(self.place(0, 0).1)? / CELL.1;
        let is_inside = (self.x..Picture::WIDTH - self.x).contains(&x.try_into().ok()?);
        (is_inside && row < self.lines).then_some(row)
    }
}

pub struct Canvas(Vec<Colour>);

impl Canvas {
    pub const HEIGHT: usize = Picture::HEIGHT + CELL.1 + 3;
    pub const STATUS_TOP: usize = Picture::HEIGHT + 2;

    pub fn new(picture: &Picture) -> Self {
        let mut pixels = Vec::with_capacity(Picture::WIDTH * Self::HEIGHT);
        pixels.extend_from_slice(picture.pixels());
        pixels.resize(Picture::WIDTH * Self::HEIGHT, Colour::Black);
        Self(pixels)
    }

    pub fn pixels(&self) -> &[Colour] {
        &self.0
    }

    pub fn fill(
        &mut self,
        (x, y): (usize, usize),
        (width, height): (usize, usize),
        colour: Colour,
    ) {
        for line in self.0.chunks_mut(Picture::WIDTH).skip(y).take(height) {
            (line.iter_mut().skip(x).take(width)).for_each(|pixel| *pixel = colour);
        }
    }

    pub fn text(&mut self, (left, top): (usize, usize), text: &str, colour: Colour) {
        for (x, character) in (left..Picture::WIDTH).step_by(CELL.0).zip(text.chars()) {
            for (y, row) in (top..).zip(glyph(character)) {
                for column in (0..CELL.0).filter(|column| row << column & 0x80 != 0) {
                    self.fill((x + column, y), (1, 1), colour);
                }
            }
        }
    }

    pub fn frame(&mut self, Panel { x, y, lines }: Panel) {
        let (width, height) = (Picture::WIDTH - 2 * x, lines * CELL.1 + MARGIN);
        self.fill((x, y), (width, height), Colour::Green);
        self.fill((x + 1, y + 1), (width - 2, height - 2), Colour::Black);
    }

    /// Colours the paper of a panel's row.
    pub fn bar(&mut self, panel: Panel, row: usize, colour: Colour) {
        let (x, y) = (panel.x + MARGIN / 2, panel.place(0, row).1);
        self.fill((x, y), (Picture::WIDTH - 2 * x, CELL.1), colour);
    }
}

fn glyph(character: char) -> &'static [u8] {
    let code = match charset::encode(character.encode_utf8(&mut [0; 4])).as_deref() {
        Ok(&[code @ 0x20..0xC0]) => code,
        _ => b'?',
    };
    &font::GLYPHS[usize::from(code - font::FIRST)]
}

/// Breaks text into a panel's lines, at spaces where it can.
pub fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let word: Vec<char> = word.chars().collect();
        for piece in word.chunks(Panel::COLUMNS) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() < Panel::COLUMNS => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_qls_characters_has_its_own_glyph_and_others_are_question_marks() {
        let characters = charset::decode(&Vec::from_iter(0x20..0xC0));
        let glyphs = Vec::from_iter(characters.chars().map(glyph));
        assert!(glyphs.concat() == font::GLYPHS.as_flattened());
        assert_eq!(std::collections::BTreeSet::from_iter(glyphs).len(), 160);
        assert_eq!(['ō', '\n', '␛', '\u{F0C0}'].map(glyph), [glyph('?'); 4]);
    }

    #[test]
    fn long_words_and_lines_are_broken_to_fit() {
        let lines = wrap(&format!("saved in {} now", "é".repeat(100)));
        let lengths: Vec<_> = lines.iter().map(|line| line.chars().count()).collect();
        assert_eq!(lengths, [8, 80, 24]);
    }
}
