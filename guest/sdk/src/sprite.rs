//! Sprites and pictures, as `qleap-assets` packs them. `zx0.s` unpacks them.

use crate::product::product;
use crate::{Ink, Mode, Rect, ink};

unsafe extern "C" {
    fn ql_unzx0(source: *const u8, target: *mut u16);
}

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
    pub(crate) columns: u16,
    rows: u16,
    frames: u8,
    pub(crate) masked: bool,
    zx0: bool,
    data: &'static [u8],
}

impl Packed {
    /// # Safety
    /// For `qleap-assets`: `data` must unpack to exactly these frames.
    #[doc(hidden)]
    pub const unsafe fn new(
        mode: Mode,
        columns: u16,
        rows: u16,
        frames: u8,
        masked: bool,
        zx0: bool,
        data: &'static [u8],
    ) -> Self {
        Self {
            mode,
            columns,
            rows,
            frames,
            masked,
            zx0,
            data,
        }
    }

    /// The words that it takes when unpacked.
    pub const fn words(&self) -> usize {
        (product(self.columns, self.rows) << self.masked as u8) * self.frames as usize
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
        let words = &mut buffer[..self.words()];
        self.expand(words);
        if !changes.is_empty() {
            // With a mask, each word of pixels follows that of the bits to keep.
            for group in words.chunks_exact_mut(1 + usize::from(self.masked)) {
                match group {
                    [keep, word] => *word = ink::recoloured(*word, changes) & !*keep,
                    [word] => *word = ink::recoloured(*word, changes),
                    _ => {}
                }
            }
        }
        Sheet(Sprite {
            words,
            columns: self.columns,
            rows: self.rows,
            masked: self.masked,
            mode: self.mode,
        })
    }

    /// `words` is exactly as long as the frames.
    fn expand(&self, words: &mut [u16]) {
        // SAFETY: `new` was promised that the data fills exactly these words.
        unsafe {
            if self.zx0 {
                ql_unzx0(self.data.as_ptr(), words.as_mut_ptr());
            } else {
                self.data
                    .as_ptr()
                    .copy_to_nonoverlapping(words.as_mut_ptr().cast(), self.data.len());
            }
        }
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
        self.columns as i16 * 8
    }

    /// In lines.
    pub fn height(&self) -> i16 {
        self.rows as i16
    }
}
