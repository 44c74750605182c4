//! Picture files. They are too small to be QL frames, which keeps each case quick.

use qleap_compare::{Hints, Reference, Refusal};

const SIDE: u16 = 24;

fn pixels() -> Vec<u8> {
    let level = |at: u16| [0, 255, 255, 0, 0][usize::from(at % 5)];
    (0..3 * SIDE * SIDE).map(level).collect()
}

pub fn jpeg() -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = jpeg_encoder::Encoder::new(&mut bytes, 90);
    encoder
        .encode(&pixels(), SIDE, SIDE, jpeg_encoder::ColorType::Rgb)
        .ok()?;
    Some(bytes)
}

pub fn gif() -> Option<Vec<u8>> {
    let mut encoder = gif::Encoder::new(Vec::new(), SIDE, SIDE, &pixels()[..12]).ok()?;
    let colours = Vec::from_iter((0..SIDE * SIDE).map(|at| (at % 7 % 4) as u8));
    encoder
        .write_frame(&gif::Frame::from_indexed_pixels(SIDE, SIDE, colours, None))
        .ok()?;
    encoder.into_inner().ok()
}

pub fn webp() -> Option<Vec<u8>> {
    let (mut bytes, side) = (Vec::new(), SIDE.into());
    let encoder = image_webp::WebPEncoder::new(&mut bytes);
    encoder
        .encode(&pixels(), side, side, image_webp::ColorType::Rgb8)
        .ok()?;
    Some(bytes)
}

/// Accepts a file that gives pixels.
pub fn picture(bytes: &[u8]) -> bool {
    matches!(
        Reference::read(bytes, Hints::default()),
        Err(Refusal::TooSmall(..))
    )
}
