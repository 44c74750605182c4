//! Drawing, on the screen or on a patch of it kept in memory. `canvas.s` moves the words.

use ql_hardware::screen;

use crate::ink::MODE;
use crate::product::product;
use crate::{Ink, Packed, Rect, Sprite, clock};

/// Columns, rows, target and the bytes it skips after a row, source and its skip.
type Routine = unsafe extern "C" fn(usize, usize, *mut u16, usize, *const u16, usize);

unsafe extern "C" {
    fn ql_copy(columns: usize, rows: usize, to: *mut u16, _: usize, from: *const u16, _: usize);
    fn ql_blit(columns: usize, rows: usize, to: *mut u16, _: usize, from: *const u16, _: usize);
    fn ql_fill(columns: usize, rows: usize, to: *mut u16, _: usize, ink: *const u16, _: usize);
}

/// The part of a rectangle that lies on a canvas, in columns of 8 pixels and rows.
pub(crate) struct Overlap {
    pub target: *mut u16,
    pub columns: u16,
    pub rows: u16,
    /// What is cut off at the left and at the top.
    pub cut: (u16, u16),
}

/// Pixels to draw on. Whatever falls outside them is clipped.
pub struct Canvas<'a> {
    pub(crate) words: &'a mut [u16],
    pub(crate) area: Rect,
    /// The words from one line to the next.
    pub(crate) stride: u16,
    pub(crate) page: Page,
}

/// Tells the two screens apart, for whatever remembers what each of them shows.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Page {
    pub is_second: bool,
    /// Changes when the SDK has put another picture in it.
    pub age: u8,
}

impl<'a> Canvas<'a> {
    /// A patch that stands for `area` of the screen, and is drawn on in the screen's coordinates.
    /// Compose in one and [`copy`](Self::copy) it, and nothing flickers.
    ///
    /// A word holds 8 coordinates of a line, and `x` and `width` are rounded down to whole words.
    /// Panics if `area` is larger than the screen, or than `words` can hold.
    pub fn new(words: &'a mut [u16], area: Rect) -> Self {
        assert!((0..=512).contains(&area.width) && (0..=256).contains(&area.height));
        let area = area.in_words();
        Self {
            words: &mut words[..product(area.width as u16 / 8, area.height as u16)],
            area,
            stride: area.width as u16 / 8,
            page: Page::default(),
        }
    }

    /// # Safety
    /// `base` is the address of a screen that nothing else uses.
    pub(crate) unsafe fn of_screen(base: usize) -> Self {
        const WORDS: usize = screen::LINES * screen::LINE_BYTES / 2;
        Self {
            words: unsafe { &mut *(base as *mut [u16; WORDS]) },
            area: Rect::SCREEN,
            stride: screen::LINE_BYTES as u16 / 2,
            page: Page::default(),
        }
    }

    /// The same pixels, clipped to a rectangle as well. Its `x` and `width` are rounded down to
    /// multiples of 8.
    pub fn within(&mut self, area: Rect) -> Canvas<'_> {
        self.part(self.area.intersection(area.in_words()))
    }

    /// The area is whole words of the canvas, or is empty.
    #[inline(always)]
    pub(crate) fn part(&mut self, area: Rect) -> Canvas<'_> {
        let first = self.word_at(area.x, area.y).min(self.words.len());
        Canvas {
            words: &mut self.words[first..],
            area,
            ..*self
        }
    }

    /// The index of the word at a place on the canvas.
    #[inline(always)]
    pub(crate) fn word_at(&self, x: i16, y: i16) -> usize {
        product(y.wrapping_sub(self.area.y) as u16, self.stride)
            + usize::from(x.wrapping_sub(self.area.x) as u16 / 8)
    }

    /// Fills a rectangle. It is quickest with both sides at multiples of 8.
    #[inline(always)]
    pub fn fill(&mut self, area: Rect, ink: Ink) {
        if (area.x | area.width) & 7 == 0 {
            self.fill_words(area, ink);
        } else {
            let (x, width) = (MODE.get().align(area.x), MODE.get().align(area.width));
            self.fill_ragged(Rect { x, width, ..area }, ink);
        }
    }

    pub(crate) fn fill_words(&mut self, area: Rect, ink: Ink) {
        if let Some(overlap) = self.overlap(area) {
            // SAFETY: the routine reads no source.
            unsafe {
                self.apply(
                    ql_fill,
                    &overlap,
                    core::ptr::without_provenance(ink.long()),
                    0,
                )
            }
        }
    }

    /// Draws a sprite with its top left corner here. It is much the quickest with `x` at a
    /// multiple of 8. For many sprites that move, use a [`Stage`](crate::Stage).
    #[inline(never)]
    pub fn draw(&mut self, sprite: Sprite, x: i16, y: i16) {
        let x = sprite.mode.align(x);
        if x & 7 == 0 {
            self.draw_words(sprite, x, y);
        } else {
            self.draw_ragged(sprite, x, y);
        }
    }

    #[inline(always)]
    fn draw_words(&mut self, sprite: Sprite, x: i16, y: i16) {
        let Some(overlap) =
            self.overlap(Rect::new(x, y, 8 * sprite.columns as i16, sprite.height()))
        else {
            return;
        };
        let (routine, shift): (Routine, _) = if sprite.masked {
            (ql_blit, 1)
        } else {
            (ql_copy, 0)
        };
        let first = match overlap.cut {
            (0, 0) => 0,
            (left, top) => product(top, sprite.columns) + usize::from(left),
        };
        let skip = usize::from(sprite.columns - overlap.columns) * 2;
        // SAFETY: the overlap lies within the sprite.
        unsafe {
            self.apply(
                routine,
                &overlap,
                sprite.words.as_ptr().add(first << shift),
                skip << shift,
            )
        }
    }

    /// Repeats a sprite across and down a rectangle, from the first of it that is on the canvas.
    /// `x` and `width` are rounded down to multiples of 8. Panics if the sprite has a mask.
    pub fn tile(&mut self, sprite: Sprite, area: Rect) {
        assert!(!sprite.masked);
        let Some(whole) = self.overlap(area) else {
            return;
        };
        let (width, stride) = (sprite.columns, self.stride);
        let rows = sprite.rows.min(whole.rows);
        let copy = |(column, row): (u16, u16),
                    columns: u16,
                    rows: u16,
                    source: *const u16,
                    source_stride: u16| {
            if column < whole.columns && rows > 0 {
                let target = whole
                    .target
                    .wrapping_add(product(row, stride) + usize::from(column));
                let columns = columns.min(whole.columns - column);
                let skip = usize::from(source_stride - columns) * 2;
                // SAFETY: the part lies within `whole`, and so within the canvas.
                unsafe {
                    self.apply(
                        ql_copy,
                        &Overlap {
                            target,
                            columns,
                            rows,
                            ..whole
                        },
                        source,
                        skip,
                    )
                }
            }
        };
        // A copy onto words that it has yet to read repeats them, if it is at least a long ahead.
        copy((0, 0), width, rows, sprite.words.as_ptr(), width);
        copy((width, 0), width, rows, whole.target, stride);
        copy((2 * width, 0), whole.columns, rows, whole.target, stride);
        copy(
            (0, rows),
            whole.columns,
            whole.rows - rows,
            whole.target,
            stride,
        );
    }

    /// Copies the part of the screen that both canvases stand for.
    pub fn copy(&mut self, from: &Canvas) {
        // SAFETY: it has all of its area.
        unsafe { self.copy_words(from.words.as_ptr(), from.stride, from.area) }
    }

    /// Copies a rectangle of another canvas, so that its top left corner is here. Both `x` and
    /// its `width` are rounded down to multiples of 8.
    pub fn copy_part(&mut self, from: &Canvas, part: Rect, x: i16, y: i16) {
        let (part, there) = (part.in_words(), from.area.intersection(part.in_words()));
        let x = (x & !7).saturating_add(there.x.saturating_sub(part.x));
        let y = y.saturating_add(there.y.saturating_sub(part.y));
        // SAFETY: the other canvas has all of `there`.
        unsafe {
            self.copy_words(
                from.words
                    .as_ptr()
                    .wrapping_add(from.word_at(there.x, there.y)),
                from.stride,
                Rect { x, y, ..there },
            )
        }
    }

    /// # Safety
    /// The source has as many lines as `area`, each as wide, and `stride` words apart.
    #[inline(never)]
    pub(crate) unsafe fn copy_words(&mut self, source: *const u16, stride: u16, area: Rect) {
        if let Some(
            overlap @ Overlap {
                cut: (left, top), ..
            },
        ) = self.overlap(area)
        {
            let (first, skip) = (
                product(top, stride) + usize::from(left),
                2 * usize::from(stride - overlap.columns),
            );
            unsafe { self.apply(ql_copy, &overlap, source.add(first), skip) }
        }
    }

    #[inline(always)]
    pub(crate) fn overlap(&mut self, area: Rect) -> Option<Overlap> {
        clock::glance();
        let (row, rows, top) = clip(area.y, area.height, self.area.y, self.area.height)?;
        let (column, columns, left) = clip(
            area.x >> 3,
            area.width >> 3,
            self.area.x >> 3,
            self.area.width >> 3,
        )?;
        let first = product(row, self.stride) + usize::from(column);
        Some(Overlap {
            target: self.words.as_mut_ptr().wrapping_add(first),
            columns,
            rows,
            cut: (left, top),
        })
    }

    /// # Safety
    /// The overlap is this canvas's, and `source` has all that the routine reads for it.
    #[inline(always)]
    unsafe fn apply(
        &self,
        routine: Routine,
        overlap: &Overlap,
        source: *const u16,
        source_skip: usize,
    ) {
        let skip = usize::from(self.stride - overlap.columns) * 2;
        unsafe {
            routine(
                overlap.columns.into(),
                overlap.rows.into(),
                overlap.target,
                skip,
                source,
                source_skip,
            )
        }
    }
}

/// Where a span starts within the bounds, how much of it is inside, and how much was cut before.
#[inline(always)]
pub(crate) fn clip(start: i16, length: i16, bound: i16, room: i16) -> Option<(u16, u16, u16)> {
    let (start, has_overflowed) = start.overflowing_sub(bound);
    let (first, cut) = if start < 0 {
        (0, start.unsigned_abs())
    } else {
        (start as u16, 0)
    };
    let is_inside = !has_overflowed && length > 0 && cut < length as u16 && first < room as u16;
    is_inside.then(|| (first, (length as u16 - cut).min(room as u16 - first), cut))
}

impl Canvas<'_> {
    /// Unpacks a picture straight into the canvas from line `y` down, with no buffer.
    /// Panics unless it is opaque, as wide as the canvas, and fits.
    pub fn unpack(&mut self, picture: &Packed, y: i16) {
        assert!(
            !picture.masked
                && picture.columns == self.stride
                && self.area.width as u16 / 8 == self.stride
        );
        assert!(picture.lines() <= self.area.bottom().saturating_sub(y).max(0) as usize);
        picture.unpack(&mut self.words[product(picture.columns, (y - self.area.y) as u16)..]);
    }
}
