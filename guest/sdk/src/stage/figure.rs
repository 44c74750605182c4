//! Sprites that have been compiled to machine code.
//!
//! A sheet begins with its count of frames and the place of each, in words. A frame begins with a
//! [`Header`], and its masked words follow that. Each variant has the word and the line of its top left
//! corner, its size in words and lines, and its code, which draws at A1 with D1 bytes to a line
//! and may spoil D0, D2 and D3.

use crate::{Mode, Sprite};

/// Compiled frames for a [`Stage`](crate::Stage). They are used where they lie, with no unpacking.
#[derive(Clone, Copy)]
pub struct Figures<'a>(&'a [u16]);

#[repr(C)]
struct Header {
    /// The distance in bytes to the variant for each `x` within a word.
    variants: [u16; 8],
    width: u16,
    rows: u16,
    is_mode_8: u16,
}

/// What an [`Object`](crate::Object) looks like.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Figure<'a>(
    core::ptr::NonNull<Header>,
    core::marker::PhantomData<&'a [u16]>,
);

impl<'a> Figures<'a> {
    /// # Safety
    /// For `qleap-assets`: the words are a sheet, whose code stays within the sizes that it gives.
    #[doc(hidden)]
    pub const unsafe fn new(words: &'a [u16]) -> Self {
        Self(words)
    }

    /// A frame, counting from 0 in reading order. Panics if there is no such frame.
    #[track_caller]
    #[inline(always)]
    pub fn frame(&self, index: u8) -> Figure<'a> {
        let sheet = core::ptr::NonNull::from(self.0).cast::<u16>();
        // SAFETY: it is a whole sheet.
        unsafe {
            assert!(
                u16::from(index) < sheet.read(),
                "the sheet has no such frame"
            );
            Figure(
                sheet
                    .add(sheet.add(1 + usize::from(index)).read().into())
                    .cast(),
                Default::default(),
            )
        }
    }
}

impl PartialEq for Figure<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<'a> Figure<'a> {
    #[inline(always)]
    fn header(self) -> &'a Header {
        // SAFETY: the sheet is borrowed.
        unsafe { self.0.as_ref() }
    }

    /// In the screen's coordinates, of which a pixel of mode 8 takes two.
    #[inline(always)]
    pub fn width(self) -> i16 {
        self.header().width as i16
    }

    /// In lines.
    #[inline(always)]
    pub fn height(self) -> i16 {
        self.header().rows as i16
    }

    /// The same picture, to [`draw`](crate::Canvas::draw) anywhere.
    pub fn sprite(self) -> Sprite<'a> {
        let &Header {
            width,
            rows,
            is_mode_8,
            ..
        } = self.header();
        let (columns, mode) = (
            width.div_ceil(8),
            if is_mode_8 == 1 {
                Mode::Eight
            } else {
                Mode::Four
            },
        );
        // SAFETY: they follow the header.
        let words = unsafe {
            core::slice::from_raw_parts(
                self.0.add(1).cast().as_ptr(),
                2 * usize::from(columns * rows),
            )
        };
        Sprite {
            words,
            width,
            columns,
            rows,
            masked: true,
            mode,
        }
    }
}
