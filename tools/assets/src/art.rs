//! Pictures and animations, as artists save them.

use std::io::Cursor;
use std::ops::Range;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};

use crate::ArtError;

const MOST_WIDTH: usize = 2048;
const MOST_HEIGHT: usize = 8192;

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

/// The frames of an animation are one below another.
#[derive(Default)]
pub struct Art {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<Pixel>,
    pub(crate) frames: usize,
    /// The name of each of Aseprite's tags, and its frames.
    pub tags: Vec<(String, Range<u16>)>,
}

fn damaged(error: impl ToString) -> ArtError {
    ArtError::Damaged(error.to_string())
}

impl Art {
    /// Whether a file begins as one of those that [`read`](Self::read) takes.
    pub fn is_art(bytes: &[u8]) -> bool {
        matches!(
            bytes,
            [0x89, b'P', b'N', b'G', ..]
                | [b'G', b'I', b'F', b'8', ..]
                | [_, _, _, _, 0xE0, 0xA5, ..]
        )
    }

    /// From a PNG, a GIF or an Aseprite file.
    pub fn read(bytes: &[u8]) -> Result<Self, ArtError> {
        match bytes {
            _ if !Self::is_art(bytes) => Err(ArtError::Format),
            [0x89, b'P', ..] => Self::png(bytes),
            [b'G', b'I', ..] => Self::gif(bytes),
            _ => Self::aseprite(bytes),
        }
    }

    pub(crate) fn require(&self, fits: bool, needed: String) -> Result<(), ArtError> {
        let (width, height) = (self.width, self.height);
        fits.then_some(()).ok_or(ArtError::Size {
            width,
            height,
            needed,
        })
    }

    /// Gives a transparent frame to draw on.
    fn add_frame(&mut self, width: usize, height: usize) -> Result<&mut [Pixel], ArtError> {
        (self.width, self.height, self.frames) = (width, self.height + height, self.frames + 1);
        let fits = (1..=MOST_WIDTH).contains(&width) && height > 0 && self.height <= MOST_HEIGHT;
        self.require(
            fits,
            format!("at most {MOST_WIDTH}×{MOST_HEIGHT}, with any frames one below another"),
        )?;
        let start = self.pixels.len();
        self.pixels.resize(start + width * height, [0; 4]);
        Ok(&mut self.pixels[start..])
    }

    fn png(bytes: &[u8]) -> Result<Self, ArtError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let (mut reader, mut art) = (decoder.read_info().map_err(damaged)?, Self::default());
        let frame = art.add_frame(reader.info().width as usize, reader.info().height as usize)?;
        let channels = reader.output_color_type().0.samples();
        let mut samples = vec![0; frame.len() * channels];
        reader.next_frame(&mut samples).map_err(damaged)?;
        for (pixel, samples) in frame.iter_mut().zip(samples.chunks(channels)) {
            *pixel = match *samples {
                [grey] => [grey, grey, grey, 255],
                [grey, alpha] => [grey, grey, grey, alpha],
                [red, green, blue] => [red, green, blue, 255],
                _ => [samples[0], samples[1], samples[2], samples[3]],
            };
        }
        Ok(art)
    }

    /// Each of a GIF's frames is a patch over what the one before has left.
    fn gif(bytes: &[u8]) -> Result<Self, ArtError> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.check_frame_consistency(true);
        let (mut decoder, mut art) = (options.read_info(bytes).map_err(damaged)?, Self::default());
        let (width, height, mut left) =
            (decoder.width().into(), decoder.height().into(), Vec::new());
        while let Some(patch) = decoder.read_next_frame().map_err(damaged)? {
            let frame = art.add_frame(width, height)?;
            left.resize(frame.len(), [0; 4]);
            frame.copy_from_slice(&left);
            let lines = (0..patch.height)
                .map(|y| usize::from(patch.top + y) * width + usize::from(patch.left));
            let places = lines.flat_map(|start| start..start + usize::from(patch.width));
            for (place, &pixel) in places.zip(patch.buffer.as_chunks::<4>().0) {
                if let [.., 255] = pixel {
                    frame[place] = pixel;
                }
                match patch.dispose {
                    gif::DisposalMethod::Background => left[place] = [0; 4],
                    gif::DisposalMethod::Previous => {}
                    _ => left[place] = frame[place],
                }
            }
        }
        art.require(art.frames > 0, "at least one frame".into())?;
        Ok(art)
    }

    fn aseprite(bytes: &[u8]) -> Result<Self, ArtError> {
        // The library panics on some damage, and shows a hidden group's layers.
        let raw = parse_raw_file(bytes).or(Err(damaged("it is not whole")))?;
        let chunks = || raw.frames.iter().flat_map(|it| &it.chunks);
        let layers = chunks().filter(|it| matches!(it, Chunk::Layer(_))).count();
        if chunks()
            .any(|it| matches!(it, Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers))
        {
            return Err(damaged("a cel has no layer"));
        }
        if chunks().any(|it| matches!(it, Chunk::Layer(layer) if matches!(layer.blend_mode, BlendMode::Unknown(_)))) {
            return Err(damaged("a layer's blend mode is unknown"));
        }
        let (file, mut art) = (AsepriteFile::load(bytes).map_err(damaged)?, Self::default());
        let depth = file.file.header.color_depth.pixel_size().unwrap_or(0);
        for (index, image) in file.images.iter().enumerate() {
            let pixels = Self::default()
                .add_frame(image.width.max(1).into(), image.height.max(1).into())?
                .len();
            let is_cut =
                image.data.len() != depth * usize::from(image.width) * usize::from(image.height);
            if !image.compressed && is_cut {
                return Err(damaged("a cel is not whole"));
            }
            file.load_image(index, &mut vec![0; 4 * pixels])
                .map_err(damaged)?;
        }
        let mut groups = Vec::new();
        let shown = file
            .layers
            .iter()
            .zip(&file.file.layers)
            .map(|(layer, chunk)| {
                groups.truncate(chunk.child_level.into());
                groups.push(layer.visible);
                !groups.contains(&false)
            });
        let (layers, (width, height)) = (LayerSelection::Mask(shown.collect()), file.size());
        for index in 0..file.frames.len() {
            let frame = art.add_frame(width.into(), height.into())?;
            file.render_frame(index, frame.as_flattened_mut(), &layers)
                .map_err(damaged)?;
        }
        art.require(art.frames > 0, "at least one frame".into())?;
        let tags = file.tags.iter();
        art.tags = tags
            .map(|it| {
                (
                    it.name.clone(),
                    *it.range.start()..it.range.end().saturating_add(1),
                )
            })
            .collect();
        Ok(art)
    }
}
