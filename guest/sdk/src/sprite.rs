//! Sprites and pictures, as `qleap-assets` packs them.

use crate::product::product;
use crate::{Ink, Mode, Rect, Stored, ink};

/// Takes in the constants that the build script compiled with `qleap-assets`.
#[macro_export]
macro_rules! include_assets {
    () => {
        include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    };
}

/// Unpacks a [`Packed`] constant into memory of its own, and gives the `Sheet<'static>`.
/// Panics if the same line runs twice.
#[macro_export]
macro_rules! unpack {
    ($packed:expr) => {
        $packed.unpack($crate::reserve!($packed.words()))
    };
}

/// Frames of one size, as they are stored on the cartridge.
pub struct Packed {
    mode: Mode,
    width: u16,
    pub(crate) columns: u16,
    rows: u16,
    frames: u8,
    pub(crate) masked: bool,
    stored: Stored,
}

impl Packed {
    /// # Safety
    /// For `qleap-assets`: `stored` must unpack to exactly these frames.
    #[doc(hidden)]
    pub const unsafe fn new(
        mode: Mode,
        width: u16,
        rows: u16,
        frames: u8,
        masked: bool,
        stored: Stored,
    ) -> Self {
        Self {
            mode,
            width,
            columns: width.div_ceil(8),
            rows,
            frames,
            masked,
            stored,
        }
    }

    /// The words that it takes when unpacked.
    pub const fn words(&self) -> usize {
        self.stored.words()
    }

    pub(crate) fn lines(&self) -> usize {
        product(self.rows, self.frames.into())
    }

    /// Unpacks into a buffer. Panics if that is shorter than [`words`](Self::words).
    pub fn unpack<'a>(&self, buffer: &'a mut [u16]) -> Sheet<'a> {
        self.unpack_recoloured(buffer, &[])
    }

    /// As [`unpack`](Self::unpack), with the first ink of each pair changed to the second.
    #[inline(always)]
    pub fn unpack_recoloured<'a>(
        &self,
        buffer: &'a mut [u16],
        changes: &[(Ink, Ink)],
    ) -> Sheet<'a> {
        let words = self.stored.unpack(buffer);
        if !changes.is_empty() {
            // With a mask, each word of pixels follows that of the bits to keep.
            for group in words.chunks_exact_mut(1 + usize::from(self.masked)) {
                match group {
                    [keep, word] => *word = ink::recoloured(*word, self.mode, changes) & !*keep,
                    [word] => *word = ink::recoloured(*word, self.mode, changes),
                    _ => {}
                }
            }
        }
        Sheet(Sprite {
            words,
            width: self.width,
            columns: self.columns,
            rows: self.rows,
            masked: self.masked,
            mode: self.mode,
        })
    }
}

/// Unpacked frames of one size.
#[derive(Clone, Copy)]
pub struct Sheet<'a>(pub(crate) Sprite<'a>);

impl<'a> Sheet<'a> {
    /// A frame, counting from 0 in reading order. Panics if there is no such frame.
    #[track_caller]
    pub fn frame(&self, index: u8) -> Sprite<'a> {
        let Sprite {
            words,
            columns,
            rows,
            masked,
            ..
        } = self.0;
        let length = (columns * rows) << u8::from(masked);
        let start = product(length, index.into());
        let Some(words) = words.get(start..start + usize::from(length)) else {
            panic!("the sheet has no frame {index}");
        };
        Sprite { words, ..self.0 }
    }
}

/// An image to [`draw`](crate::Canvas::draw).
#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    pub(crate) words: &'a [u16],
    pub(crate) width: u16,
    pub(crate) columns: u16,
    pub(crate) rows: u16,
    pub(crate) masked: bool,
    pub(crate) mode: Mode,
}

impl Sprite<'_> {
    /// What it covers when it is drawn here.
    pub fn at(&self, x: i16, y: i16) -> Rect {
        Rect::new(x, y, self.width(), self.height())
    }

    /// In the screen's coordinates, of which a pixel of mode 8 takes two.
    pub fn width(&self) -> i16 {
        self.width as i16
    }

    /// In lines.
    pub fn height(&self) -> i16 {
        self.rows as i16
    }

    /// Whether, drawn here, it has a pixel in the same place as one of another sprite's.
    pub fn hits(&self, (x, y): (i16, i16), other: Sprite, (other_x, other_y): (i16, i16)) -> bool {
        let (x, other_x) = (self.mode.align(x), other.mode.align(other_x));
        let common = self.at(x, y).intersection(other.at(other_x, other_y));
        (common.x..common.right()).step_by(8).any(|column| {
            (common.y..common.bottom()).any(|line| {
                self.solid(column - x, line - y) & other.solid(column - other_x, line - other_y)
                    != 0
            })
        })
    }

    /// A bit for each of 8 coordinates from a place within it, set where it is opaque.
    fn solid(&self, x: i16, y: i16) -> u8 {
        let of_column = |column: u16| match self.masked {
            _ if column >= self.columns => 0,
            true => !self.words[2 * (product(y as u16, self.columns) + usize::from(column))] as u8,
            false => u8::MAX,
        };
        let column = x as u16 / 8;
        (u16::from_be_bytes([of_column(column), of_column(column + 1)]) << (x & 7) >> 8) as u8
    }
}
