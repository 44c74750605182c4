//! PNG files as the QL's screen words.

use std::{fs::File, io::BufReader, path::Path};

use crate::{ArtError, dither};

/// The display mode that art is drawn for. One PNG pixel is one pixel of that mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// 512×256, in black, red, green and white.
    Four,
    /// 256×256, in eight colours.
    Eight,
}

impl Mode {
    fn pixels_per_word(self) -> usize {
        match self {
            Self::Four => 8,
            Self::Eight => 4,
        }
    }

    /// The bits of a word's leftmost pixel in this colour, if the mode has it.
    fn bits(self, [red, green, blue]: [bool; 3]) -> Option<u16> {
        let shared = u16::from(green) << 15 | u16::from(red) << 7;
        match self {
            Self::Four => (blue == (red && green)).then_some(shared),
            Self::Eight => Some(shared | u16::from(blue) << 6),
        }
    }

    /// Every bit of a word's leftmost pixel.
    fn mask(self) -> u16 {
        match self {
            Self::Four => 0x8080,
            Self::Eight => 0xC0C0,
        }
    }

    fn palette(self) -> &'static str {
        match self {
            Self::Four => "mode 4's #000000, #ff0000, #00ff00 and #ffffff",
            Self::Eight => "mode 8's colours, whose channels are each 00 or ff",
        }
    }
}

const MOST_FRAMES: usize = 255;
const MOST_WIDTH: usize = 2048;
const MOST_HEIGHT: usize = 8192;
/// The unpacker counts the length of a run in 16 bits.
const MOST_BYTES: usize = 65_536;

pub(crate) struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

/// Rows of words. With a mask, each word follows one whose set bits keep the background.
pub(crate) struct Bitmap {
    pub columns: usize,
    /// Of one frame.
    pub height: usize,
    pub masked: bool,
    pub bytes: Vec<u8>,
}

/// Each glyph's rows, with the leftmost pixel in bit 7.
pub(crate) struct Glyphs {
    pub width: usize,
    pub height: usize,
    pub rows: Vec<u8>,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self, ArtError> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        let mut image = Self {
            width,
            height,
            pixels: Vec::new(),
        };
        image.require(
            width <= MOST_WIDTH && height <= MOST_HEIGHT,
            format!("at most {MOST_WIDTH}×{MOST_HEIGHT}"),
        )?;

        let channels = reader.output_color_type().0.samples();
        let mut samples = vec![0; width * height * channels];
        reader.next_frame(&mut samples)?;
        image
            .pixels
            .extend(samples.chunks(channels).map(|pixel| match *pixel {
                [grey] => [grey, grey, grey, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                [red, green, blue] => [red, green, blue, 255],
                _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
            }));
        Ok(image)
    }

    pub fn dither(&mut self, mode: Mode) {
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            *pixel = dither::pixel(
                *pixel,
                index % self.width,
                index / self.width,
                mode == Mode::Eight,
            );
        }
    }

    fn require(&self, fits: bool, needed: String) -> Result<(), ArtError> {
        if fits {
            Ok(())
        } else {
            Err(ArtError::Size {
                width: self.width,
                height: self.height,
                needed,
            })
        }
    }

    /// What `lookup` makes of a pixel's red, green and blue, or `None` where it is transparent.
    fn pixel<T>(
        &self,
        (x, y): (usize, usize),
        palette: &'static str,
        lookup: impl Fn([bool; 3]) -> Option<T>,
    ) -> Result<Option<T>, ArtError> {
        let rgba @ [red, green, blue, alpha] = self.pixels[y * self.width + x];
        if alpha == 0 {
            return Ok(None);
        }
        let pure = rgba.iter().all(|channel| matches!(channel, 0 | 255));
        let found = lookup([red, green, blue].map(|channel| channel == 255)).filter(|_| pure);
        found.map(Some).ok_or(ArtError::OffPalette {
            x,
            y,
            rgba: u32::from_be_bytes(rgba),
            palette,
        })
    }

    /// A width that is not whole words is padded with transparency.
    pub fn bitmap(&self, mode: Mode, across: usize, down: usize) -> Result<Bitmap, ArtError> {
        self.require(
            self.width.is_multiple_of(across) && self.height.is_multiple_of(down),
            format!("equal frames, {across} across and {down} down"),
        )?;
        self.require(
            across * down <= MOST_FRAMES,
            format!("at most {MOST_FRAMES} frames"),
        )?;
        let (width, height) = (self.width / across, self.height / down);
        let per_word = mode.pixels_per_word();
        let columns = width.div_ceil(per_word);
        self.require(
            columns <= 64 && height <= 256,
            format!("at most {}×256 a frame", 64 * per_word),
        )?;

        let mut words = vec![[u16::MAX, 0]; columns * height * across * down];
        for y in 0..self.height {
            for x in 0..self.width {
                if let Some(bits) =
                    self.pixel((x, y), mode.palette(), |colour| mode.bits(colour))?
                {
                    let frame = y / height * across + x / width;
                    let (x, y) = (x % width, frame * height + y % height);
                    let shift = x % per_word * (8 / per_word);
                    let [keep, word] = &mut words[y * columns + x / per_word];
                    *keep &= !(mode.mask() >> shift);
                    *word |= bits >> shift;
                }
            }
        }
        let masked = words.iter().any(|&[keep, _]| keep != 0);
        let bytes = words.len() * if masked { 4 } else { 2 };
        self.require(
            bytes <= MOST_BYTES,
            format!("at most {MOST_BYTES} bytes unpacked, not {bytes}"),
        )?;
        let words = words.iter().flat_map(|pair| &pair[usize::from(!masked)..]);
        Ok(Bitmap {
            columns,
            height,
            masked,
            bytes: words.flat_map(|word| word.to_be_bytes()).collect(),
        })
    }

    /// From an atlas with this many rows of 16 cells.
    pub fn glyphs(&self, down: usize) -> Result<Glyphs, ArtError> {
        let (width, height) = (self.width / 16, self.height / down);
        let whole = (width * 16, height * down) == (self.width, self.height);
        self.require(
            whole && width <= 8 && height <= 16,
            format!("{down} rows of 16 equal cells, each at most 8×16"),
        )?;

        let is_ink = |[red, green, blue]: [bool; 3]| (red == green && red == blue).then_some(red);
        let mut rows = vec![0; 16 * down * height];
        for y in 0..self.height {
            for x in 0..self.width {
                if self.pixel((x, y), "a font's #000000 and #ffffff", is_ink)? == Some(true) {
                    let glyph = y / height * 16 + x / width;
                    rows[glyph * height + y % height] |= 0x80 >> (x % width);
                }
            }
        }
        Ok(Glyphs {
            width,
            height,
            rows,
        })
    }
}
