//! The QL's colours, and those that stand for them.

use crate::art::{Art, Pixel};
use crate::{ArtError, dither};

/// How far a channel may be from 00 or ff. Paint's red, green, blue and yellow are within this.
const NEAR: u8 = 96;
/// With dithering, only what is this close is taken for a colour, so that shades still mix.
const VERY_NEAR: u8 = 40;

/// The display mode that art is drawn for. One of its pixels is one pixel of that mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// 512×256, in black, red, green and white.
    Four,
    /// 256×256, in eight colours.
    Eight,
}

impl Mode {
    /// The screen's coordinates that a pixel takes.
    pub(crate) fn pixel_width(self) -> usize {
        match self {
            Self::Four => 1,
            Self::Eight => 2,
        }
    }

    /// The bits of a word's leftmost pixel in this colour, if the mode has it.
    pub(crate) fn bits(self, [red, green, blue]: [bool; 3]) -> Option<u16> {
        let shared = u16::from(green) << 15 | u16::from(red) << 7;
        match self {
            Self::Four => (blue == (red && green)).then_some(shared),
            Self::Eight => Some(shared | u16::from(blue) << 6),
        }
    }

    /// Every bit of a word's leftmost pixel.
    pub(crate) fn mask(self) -> u16 {
        match self {
            Self::Four => 0x8080,
            Self::Eight => 0xC0C0,
        }
    }

    pub(crate) fn palette(self) -> &'static str {
        match self {
            Self::Four => "mode 4's #000000, #ff0000, #00ff00 and #ffffff",
            Self::Eight => "mode 8's colours, whose channels are each 00 or ff",
        }
    }
}

fn is_full(channel: u8, tolerance: u8) -> Option<bool> {
    (channel.min(!channel) <= tolerance).then_some(channel >= 128)
}

fn nearest([red, green, blue, _]: Pixel, tolerance: u8) -> Option<[bool; 3]> {
    Some([
        is_full(red, tolerance)?,
        is_full(green, tolerance)?,
        is_full(blue, tolerance)?,
    ])
}

impl Art {
    /// Mixes the colours that the mode lacks from those that it has.
    pub fn dither(&mut self, mode: Mode) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            if nearest(*pixel, VERY_NEAR)
                .and_then(|it| mode.bits(it))
                .is_none()
            {
                let (x, y) = (
                    index % self.width,
                    index / self.width % (self.height / self.frames),
                );
                *pixel = dither::pixel(*pixel, x, y, mode == Mode::Eight);
            }
            pixel[3] = if pixel[3] >= 128 { 255 } else { 0 };
        }
    }

    /// What `lookup` makes of each pixel's nearest colour, or `None` where it is transparent.
    pub(crate) fn colours<T>(
        &self,
        palette: &'static str,
        lookup: impl Fn([bool; 3]) -> Option<T>,
    ) -> Result<Vec<Option<T>>, ArtError> {
        let colour = |&pixel: &Pixel| match is_full(pixel[3], NEAR)? {
            true => nearest(pixel, NEAR).and_then(&lookup).map(Some),
            false => Some(None),
        };
        let mut far = self
            .pixels
            .iter()
            .enumerate()
            .filter(|(_, it)| colour(it).is_none());
        match far.next() {
            None => Ok(self.pixels.iter().filter_map(colour).collect()),
            Some((index, &pixel)) => Err(ArtError::OffPalette {
                x: index % self.width,
                y: index / self.width,
                rgba: u32::from_be_bytes(pixel),
                count: 1 + far.count(),
                palette,
            }),
        }
    }
}
