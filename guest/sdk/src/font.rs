//! Text at any pixel position. `font.s` draws the glyphs.

use ql_hardware::{charset, font};

use crate::codes::Codes;
use crate::ink::MODE;
use crate::product::product;
use crate::{Canvas, Ink, Mode, clock};

unsafe extern "C" {
    fn ql_text(
        count: usize,
        ink: usize,
        x_within_word: usize,
        advance: usize,
        rows: usize,
        stride: usize,
        text: *const u8,
        target: *mut u16,
        glyphs: *const u8,
    );
}

const MOST_ROWS: usize = 16;

/// Glyphs of one size for the QL's characters from the space up: all 160, or the first 96.
/// A character that the font or the QL lacks is drawn as `?`, and a control code as a space.
pub struct Font {
    width: u8,
    height: u8,
    count: u8,
    rows: &'static [u8],
}

impl Font {
    /// A 6×10 font with every character of the QL's, in the style of the built-in ROM.
    pub const SYSTEM: Self = Self::new(
        font::WIDTH as u8,
        font::HEIGHT as u8,
        font::GLYPHS.as_flattened(),
    );

    /// For `qleap-assets`. Each row has its leftmost pixel in bit 7.
    #[doc(hidden)]
    pub const fn new(width: u8, height: u8, rows: &'static [u8]) -> Self {
        assert!(matches!((width, height as usize), (1..=8, 1..=MOST_ROWS)));
        let count = rows.len() / height as usize;
        assert!(matches!(count, font::ASCII_COUNT | font::COUNT));
        Self {
            width,
            height,
            count: count as u8,
            rows,
        }
    }

    /// The width of a character in pixels.
    pub const fn width(&self) -> i16 {
        self.width as i16
    }

    /// The height of a line in pixels.
    pub const fn height(&self) -> i16 {
        self.height as i16
    }

    /// The width of a line of text in pixels. Wide text, and text in mode 8, takes twice this.
    pub fn measure(&self, text: impl AsRef<[u8]>) -> i16 {
        let count = i16::try_from(Codes::of(&text).count()).unwrap_or(i16::MAX);
        count.saturating_mul(self.width())
    }

    /// The code to draw for this one, which is a control code or has a glyph.
    fn stand_in(&self, code: u8) -> u8 {
        match code {
            _ if code < font::FIRST + self.count => code,
            // A font that was drawn as ASCII has its backquote there.
            charset::BACKQUOTE => charset::POUND,
            _ => charset::MISSING,
        }
    }
}

impl Canvas<'_> {
    /// Draws a line of text over what is there, from this top left corner. It is a string, a
    /// [`Text`](crate::Text), or bytes in the QL's character set.
    /// Characters that do not lie wholly on the canvas are left out. In mode 8 each is
    /// twice the font's width.
    pub fn text(&mut self, font: &Font, ink: Ink, x: i16, y: i16, text: impl AsRef<[u8]>) {
        match MODE.get() {
            Mode::Four => self.narrow_line(font, ink, x, y, Codes::of(&text)),
            Mode::Eight => self.wide_line(font, ink, x, y, Codes::of(&text)),
        }
    }

    /// As [`text`](Self::text), at the width of mode 8 in either mode.
    pub fn wide_text(&mut self, font: &Font, ink: Ink, x: i16, y: i16, text: impl AsRef<[u8]>) {
        self.wide_line(font, ink, x, y, Codes::of(&text));
    }

    /// Runs of ASCII are drawn from where they lie, which is much the quickest.
    fn narrow_line(&mut self, font: &Font, ink: Ink, x: i16, y: i16, mut codes: Codes) {
        let mut x = i32::from(x);
        loop {
            let single;
            let mut run = codes.take_plain();
            if run.is_empty() {
                let Some(code) = codes.next() else { break };
                single = [font.stand_in(code)];
                run = &single;
            }
            self.glyphs(font.width, font.height, font.rows, ink, (x, y), run);
            x += product(run.len() as u16, font.width.into()) as i32;
        }
    }

    #[inline(never)]
    fn wide_line(&mut self, font: &Font, ink: Ink, x: i16, y: i16, codes: Codes) {
        let mut x = MODE.get().align(x);
        for code in codes {
            self.wide_glyph(font, ink, x, y, font.stand_in(code));
            x = x.saturating_add(2 * font.width());
        }
    }

    /// Draws the two halves as the `!` and `"` of a font made for the purpose.
    fn wide_glyph(&mut self, font: &Font, ink: Ink, x: i16, y: i16, code: u8) {
        const DOUBLED: [u8; 16] = [
            0x00, 0x03, 0x0C, 0x0F, 0x30, 0x33, 0x3C, 0x3F, //
            0xC0, 0xC3, 0xCC, 0xCF, 0xF0, 0xF3, 0xFC, 0xFF,
        ];
        let height = usize::from(font.height);
        let first = product(code.wrapping_sub(font::FIRST).into(), font.height.into());
        let Some(rows) = font.rows.get(first..first + height) else {
            return;
        };
        let mut halves = [0; 3 * MOST_ROWS];
        let (left, right) = halves[height..].split_at_mut(height);
        for ((&row, left), right) in rows.iter().zip(left).zip(right) {
            (*left, *right) = (
                DOUBLED[usize::from(row >> 4)],
                DOUBLED[usize::from(row & 15)],
            );
        }
        self.glyphs(8, font.height, &halves, ink, (x.into(), y), b"!\"");
    }

    /// `rows` must hold a glyph for each code in `text` that is above the space.
    #[inline(never)]
    fn glyphs(
        &mut self,
        width: u8,
        height: u8,
        rows: &[u8],
        ink: Ink,
        (x, y): (i32, i16),
        mut text: &[u8],
    ) {
        let mut x = x - i32::from(self.area.x);
        let y = i32::from(y) - i32::from(self.area.y);
        while let (..0, [_, rest @ ..]) = (x, text) {
            (x, text) = (x + i32::from(width), rest);
        }
        let room = i32::from(self.area.width) - x;
        if x < 0 || room < 0 || y < 0 || y + i32::from(height) > self.area.height.into() {
            return;
        }
        let count = text.len().min(usize::from(room as u16 / u16::from(width)));
        if count > 0 {
            clock::glance();
            let columns = self.stride;
            let target = self
                .words
                .as_mut_ptr()
                .wrapping_add(product(y as u16, columns) + x as usize / 8);
            let (shift, stride) = (x as usize % 8, 2 * usize::from(columns));
            // SAFETY: the characters lie on the canvas.
            unsafe {
                ql_text(
                    count,
                    ink.long(),
                    shift,
                    width.into(),
                    height.into(),
                    stride,
                    text.as_ptr(),
                    target,
                    rows.as_ptr(),
                );
            }
        }
    }
}
