//! PNG and BMP files.

use std::io::Cursor;

use zune_bmp::BmpDecoder;
use zune_bmp::zune_core::bytestream::ZCursor;

use crate::error::{LIMIT, Refusal};
use crate::frame::Rect;

type Result<T> = std::result::Result<T, Refusal>;

/// A picture of any size and colours.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

pub fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

impl Raster {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes {
            _ if is_png(bytes) => Self::from_png(bytes),
            [b'B', b'M', ..] => Self::from_bmp(bytes),
            [0xFF, 0xD8, ..] => Err(Refusal::Jpeg),
            _ => Err(Refusal::Foreign(bytes.len())),
        }
    }

    fn from_png(bytes: &[u8]) -> Result<Self> {
        let explain = |error: png::DecodingError| Refusal::Unreadable("PNG", error.to_string());
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(explain)?;
        let (width, height) = reader.info().size();
        let size = within_limit((width as usize, height as usize))?;
        let mut samples = vec![0; size.0 * size.1 * reader.output_color_type().0.samples()];
        reader.next_frame(&mut samples).map_err(explain)?;
        Ok(Self::from_samples(size, &samples))
    }

    fn from_bmp(bytes: &[u8]) -> Result<Self> {
        let explain = |error| Refusal::Unreadable("BMP", format!("{error:?}").trim_end().into());
        let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
        decoder.decode_headers().map_err(explain)?;
        let size = within_limit(decoder.dimensions().unwrap_or_default())?;
        // The decoder would fill the rest of a run-length picture with black.
        if bytes.len() < u32::from_le_bytes([2, 3, 4, 5].map(|at| bytes[at])) as usize {
            return Err(Refusal::Unreadable("BMP", "it is cut short".into()));
        }
        Ok(Self::from_samples(
            size,
            &decoder.decode().map_err(explain)?,
        ))
    }

    /// Alpha is dropped: window grabs often leave it at zero.
    fn from_samples((width, height): (usize, usize), samples: &[u8]) -> Self {
        let pixels = match samples.len() / (width * height) {
            3 => samples.as_chunks().0.to_vec(),
            4 => samples
                .as_chunks()
                .0
                .iter()
                .map(|&[r, g, b, _]| [r, g, b])
                .collect(),
            channels => samples.chunks(channels).map(|grey| [grey[0]; 3]).collect(),
        };
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()
        });
        written.expect("the pixels are as many as the size says");
        bytes
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// The smallest rectangle outside which all is black.
    pub fn lit(&self) -> Option<Rect> {
        let (mut bounds, black) = (None, vec![[0; 3]; self.width]);
        let is_lit = |pixel: &[u8; 3]| pixel[0] | pixel[1] | pixel[2] != 0;
        let lines = self.pixels.chunks(self.width).enumerate();
        for (y, line) in lines.filter(|&(_, line)| line != black) {
            let first = line.iter().position(is_lit)?;
            Rect::grow(&mut bounds, first, line.iter().rposition(is_lit)?, y);
        }
        bounds
    }
}

fn within_limit((width, height): (usize, usize)) -> Result<(usize, usize)> {
    match (1..=LIMIT.0).contains(&width) && (1..=LIMIT.1).contains(&height) {
        true => Ok((width, height)),
        false => Err(Refusal::TooLarge(width, height)),
    }
}
