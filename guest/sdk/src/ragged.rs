//! Drawing whose edges fall inside screen words.
//!
//! A word is a byte of green bits and a byte of red, so a pixel's bits are a byte apart, and a
//! picture moves sideways by shifting each byte into the same byte of the next word.

use crate::product::product;
use crate::{Canvas, Ink, Rect, Sprite};

/// `ragged.s` has the arguments.
type Routine =
    unsafe extern "C" fn(usize, u32, *const u16, *mut u16, usize, usize, usize, usize, usize);

unsafe extern "C" {
    fn ql_shift_masked(
        _: usize,
        _: u32,
        _: *const u16,
        _: *mut u16,
        _: usize,
        _: usize,
        _: usize,
        _: usize,
        _: usize,
    );
    fn ql_shift_opaque(
        _: usize,
        _: u32,
        _: *const u16,
        _: *mut u16,
        _: usize,
        _: usize,
        _: usize,
        _: usize,
        _: usize,
    );
}

/// For each count of pixels from the left of a word, the bits of those that remain.
const REMAINING: [u16; 9] = [
    0xFFFF, 0x7F7F, 0x3F3F, 0x1F1F, 0x0F0F, 0x0707, 0x0303, 0x0101, 0x0000,
];

impl Canvas<'_> {
    #[inline(never)]
    pub(crate) fn fill_ragged(&mut self, area: Rect, ink: Ink) {
        let left = area.x.max(self.area.x);
        let right = area.right().min(self.area.right());
        if left >= right {
            return;
        }
        let (first, last) = (left & !7, (right - 1) & !7);
        let from_left = REMAINING[(left & 7) as usize];
        let to_right = !REMAINING[((right - 1) & 7) as usize + 1];
        let column = |x, width| Rect { x, width, ..area };
        if first == last {
            self.fill_column(column(first, 8), ink, from_left & to_right);
        } else {
            self.fill_column(column(first, 8), ink, from_left);
            self.fill_words(column(first + 8, last - first - 8), ink);
            self.fill_column(column(last, 8), ink, to_right);
        }
    }

    #[inline(never)]
    fn fill_column(&mut self, area: Rect, ink: Ink, pixels: u16) {
        let Some(overlap) = self.overlap(area) else {
            return;
        };
        let (mut word, ink) = (overlap.target, ink.long() as u16);
        for _ in 0..overlap.rows {
            // SAFETY: the overlap lies within the canvas.
            unsafe { *word = *word & !pixels | ink & pixels };
            word = word.wrapping_add(self.stride.into());
        }
    }

    /// `x` is not a multiple of 8, so the sprite spills into one more column.
    #[inline(never)]
    pub(crate) fn draw_ragged(&mut self, sprite: Sprite, x: i16, y: i16) {
        let area = Rect::new(x, y, 8 * sprite.columns as i16 + 8, sprite.height());
        let Some(overlap) = self.overlap(area) else {
            return;
        };
        let (left, top) = overlap.cut;
        let (routine, words_each): (Routine, u16) = match sprite.masked {
            true => (ql_shift_masked, 2),
            false => (ql_shift_opaque, 1),
        };
        let shift = (x & 7) as usize;
        // The columns that have a word of the sprite's own. Any after them takes only the spill.
        let own_columns = overlap.columns.min(sprite.columns - left);
        let first = product(top, sprite.columns * words_each) + usize::from(left * words_each);
        // SAFETY: the overlap lies within the canvas, and its own columns within the sprite.
        unsafe {
            routine(
                shift,
                u32::from(REMAINING[shift]) * 0x1_0001,
                sprite.words.as_ptr().add(first),
                overlap.target,
                own_columns.into(),
                (2 * (self.stride - overlap.columns)).into(),
                (2 * words_each * (sprite.columns - own_columns)).into(),
                usize::from(left > 0) | usize::from(overlap.columns > own_columns) << 1,
                overlap.rows.into(),
            );
        }
    }
}
