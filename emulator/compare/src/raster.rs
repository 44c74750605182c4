//! The pixels of a capture.

use crate::frame::Rect;

/// A picture of any size and colours.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
    /// Whether it has been through JPEG's or WebP's compression.
    pub is_lossy: bool,
}

impl Raster {
    pub fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self {
            width,
            height,
            pixels: places.map(|(x, y)| pixel(x, y)).collect(),
            is_lossy: false,
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect {
            x: 0,
            y: 0,
            width: self.width,
            height: self.height,
        }
    }

    pub fn part(&self, rect: Rect) -> Self {
        let lines = self
            .pixels
            .chunks(self.width)
            .skip(rect.y)
            .take(rect.height);
        Self {
            width: rect.width,
            height: rect.height,
            pixels: Vec::from_iter(lines.map(|line| &line[rect.x..][..rect.width])).concat(),
            is_lossy: self.is_lossy,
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
