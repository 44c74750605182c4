//! Picture files. Each is measured before it is unpacked.

use std::fmt::Display;
use std::io::Cursor;

use zune_bmp::BmpDecoder;
use zune_bmp::zune_core::bytestream::ZCursor;
use zune_bmp::zune_core::options::DecoderOptions;
use zune_jpeg::JpegDecoder;

use crate::error::{LIMIT, Refusal};
use crate::raster::Raster;

type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Png,
    Bmp,
    Jpeg,
    Gif,
    WebP,
}

impl Format {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [b'B', b'M', ..] => Some(Self::Bmp),
            [0xFF, 0xD8, ..] => Some(Self::Jpeg),
            [b'G', b'I', b'F', b'8', ..] => Some(Self::Gif),
            _ if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP") => {
                Some(Self::WebP)
            }
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Bmp => "BMP",
            Self::Jpeg => "JPEG",
            Self::Gif => "GIF",
            Self::WebP => "WebP",
        }
    }

    fn fault(self, reason: impl Display) -> Refusal {
        Refusal::Unreadable(self.name(), reason.to_string().trim_end().into())
    }
}

/// Of an animation, this is the first frame.
pub fn decode(bytes: &[u8]) -> Result<Raster> {
    match Format::of(bytes).ok_or(Refusal::Foreign(bytes.len()))? {
        Format::Png => png(bytes),
        Format::Bmp => bmp(bytes),
        Format::Jpeg => jpeg(bytes),
        Format::Gif => gif(bytes),
        Format::WebP => webp(bytes),
    }
}

fn png(bytes: &[u8]) -> Result<Raster> {
    let explain = |error| Format::Png.fault(error);
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(explain)?;
    let (width, height) = reader.info().size();
    let size = within_limit((width as usize, height as usize))?;
    let mut samples = vec![0; size.0 * size.1 * reader.output_color_type().0.samples()];
    reader.next_frame(&mut samples).map_err(explain)?;
    Ok(raster(size, &samples, false))
}

fn bmp(bytes: &[u8]) -> Result<Raster> {
    let explain = |error| Format::Bmp.fault(format!("{error:?}"));
    let mut decoder = BmpDecoder::new(ZCursor::new(bytes));
    decoder.decode_headers().map_err(explain)?;
    let size = within_limit(decoder.dimensions().unwrap_or_default())?;
    // The decoder would fill the rest of a run-length picture with black.
    if bytes.len() < u32::from_le_bytes([2, 3, 4, 5].map(|at| bytes[at])) as usize {
        return Err(Format::Bmp.fault("it is cut short"));
    }
    Ok(raster(size, &decoder.decode().map_err(explain)?, false))
}

fn jpeg(bytes: &[u8]) -> Result<Raster> {
    let explain = |error| Format::Jpeg.fault(error);
    // Otherwise the decoder makes up what a damaged file lacks.
    let options = DecoderOptions::default().set_strict_mode(true);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(explain)?;
    let size = within_limit(decoder.dimensions().unwrap_or_default())?;
    Ok(raster(size, &decoder.decode().map_err(explain)?, true))
}

fn gif(bytes: &[u8]) -> Result<Raster> {
    let explain = |error| Format::Gif.fault(error);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(explain)?;
    let frame = decoder.next_frame_info().map_err(explain)?;
    let frame = frame.ok_or_else(|| Format::Gif.fault("it has no frame"))?;
    let size = within_limit((frame.width.into(), frame.height.into()))?;
    let mut samples = vec![0; decoder.buffer_size()];
    decoder.read_into_buffer(&mut samples).map_err(explain)?;
    Ok(raster(size, &samples, false))
}

fn webp(bytes: &[u8]) -> Result<Raster> {
    let explain = |error| Format::WebP.fault(error);
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let size = within_limit((width as usize, height as usize))?;
    let mut samples = vec![0; size.0 * size.1 * (3 + usize::from(decoder.has_alpha()))];
    decoder.read_image(&mut samples).map_err(explain)?;
    Ok(raster(size, &samples, decoder.is_lossy()))
}

/// Alpha is dropped: window grabs often leave it at zero.
fn raster((width, height): (usize, usize), samples: &[u8], is_lossy: bool) -> Raster {
    let pixels = match samples.len() / (width * height) {
        3 => samples.as_chunks().0.to_vec(),
        4 => Vec::from_iter((samples.as_chunks().0.iter()).map(|&[r, g, b, _]| [r, g, b])),
        channels => samples.chunks(channels).map(|grey| [grey[0]; 3]).collect(),
    };
    Raster {
        width,
        height,
        pixels,
        is_lossy,
    }
}

fn within_limit((width, height): (usize, usize)) -> Result<(usize, usize)> {
    match (1..=LIMIT.0).contains(&width) && (1..=LIMIT.1).contains(&height) {
        true => Ok((width, height)),
        false => Err(Refusal::TooLarge(width, height)),
    }
}
