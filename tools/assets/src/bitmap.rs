//! Art as the QL's screen words.

use crate::{Art, ArtError, Mode};

const MOST_FRAMES: usize = 255;
/// The unpacker counts the length of a run in 16 bits.
const MOST_BYTES: usize = 65_536;

/// The bits of a screen word to keep, and those to set.
pub(crate) type Pair = [u16; 2];
pub(crate) const TRANSPARENT: Pair = [u16::MAX, 0];

/// Frames of one size.
pub struct Bitmap {
    pub(crate) mode: Mode,
    /// In the screen's coordinates, of which a pixel of mode 8 takes two.
    pub width: usize,
    /// Of one frame.
    pub height: usize,
    pub(crate) pairs: Vec<Pair>,
}

/// Each glyph's rows, with the leftmost pixel in bit 7.
pub(crate) struct Glyphs {
    pub width: usize,
    pub height: usize,
    pub rows: Vec<u8>,
}

impl Bitmap {
    /// The words in a line.
    pub fn columns(&self) -> usize {
        self.width.div_ceil(8)
    }

    /// How many it has.
    pub fn frames(&self) -> usize {
        self.pairs.len() / self.columns() / self.height
    }

    /// Whether anything is transparent, or the width is not whole words.
    pub fn is_masked(&self) -> bool {
        self.pairs.iter().any(|&[keep, _]| keep != 0)
    }

    /// Lines of words. With a mask, each word follows one whose set bits keep the background.
    pub fn words(&self) -> Result<Vec<u16>, ArtError> {
        let skipped = usize::from(!self.is_masked());
        limited(
            self.pairs
                .iter()
                .flat_map(|pair| &pair[skipped..])
                .copied()
                .collect(),
        )
    }
}

pub(crate) fn limited(words: Vec<u16>) -> Result<Vec<u16>, ArtError> {
    match 2 * words.len() {
        bytes if bytes > MOST_BYTES => Err(ArtError::TooLarge(bytes, MOST_BYTES)),
        _ => Ok(words),
    }
}

impl Art {
    /// Cuts it into frames, which count in reading order. Given 1 and 1, an animation has its own.
    pub fn bitmap(&self, mode: Mode, across: usize, down: usize) -> Result<Bitmap, ArtError> {
        let down = if (across, down) == (1, 1) {
            self.frames
        } else {
            down
        };
        self.require(
            self.width.is_multiple_of(across) && self.height.is_multiple_of(down),
            format!("equal frames, {across} across and {down} down"),
        )?;
        self.require(
            across * down <= MOST_FRAMES,
            format!("at most {MOST_FRAMES} frames"),
        )?;
        let (width, height, step) = (self.width / across, self.height / down, mode.pixel_width());
        let columns = (width * step).div_ceil(8);
        self.require(
            columns <= 64 && height <= 256,
            format!("at most {}×256 a frame", 512 / step),
        )?;

        let mut pairs = vec![TRANSPARENT; columns * height * across * down];
        for (index, bits) in self
            .colours(mode.palette(), |it| mode.bits(it))?
            .into_iter()
            .enumerate()
        {
            let (x, y) = (index % self.width, index / self.width);
            let frame = y / height * across + x / width;
            let (x, y) = (x % width * step, frame * height + y % height);
            if let (Some(bits), [keep, word]) = (bits, &mut pairs[y * columns + x / 8]) {
                *keep &= !(mode.mask() >> (x % 8));
                *word |= bits >> (x % 8);
            }
        }
        Ok(Bitmap {
            mode,
            width: width * step,
            height,
            pairs,
        })
    }

    /// From an atlas with this many rows of 16 cells.
    pub(crate) fn glyphs(&self, down: usize) -> Result<Glyphs, ArtError> {
        let (width, height) = (self.width / 16, self.height / down);
        let whole = (width * 16, height * down) == (self.width, self.height);
        self.require(
            whole && width <= 8 && height <= 16,
            format!("{down} rows of 16 equal cells, each at most 8×16"),
        )?;

        let is_ink = |[red, green, blue]: [bool; 3]| (red == green && red == blue).then_some(red);
        let mut rows = vec![0; 16 * down * height];
        for (index, colour) in self
            .colours("a font's #000000 and #ffffff", is_ink)?
            .into_iter()
            .enumerate()
        {
            let (x, y) = (index % self.width, index / self.width);
            if colour == Some(true) {
                rows[(y / height * 16 + x / width) * height + y % height] |= 0x80 >> (x % width);
            }
        }
        Ok(Glyphs {
            width,
            height,
            rows,
        })
    }
}
