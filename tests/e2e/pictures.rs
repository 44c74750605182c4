//! Pictures, scaled and saved as other programs do it.

use qleap_machine::{Mode, Picture};

pub type Rgb = [u8; 3];

#[derive(Clone)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

impl Image {
    pub fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Rgb) -> Self {
        let pixels = (0..width * height)
            .map(|at| pixel(at % width, at / width))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    pub fn of(screen: &[u8; 32768], mode: Mode, flash_on: bool) -> Self {
        let picture = Picture::from_screen(screen, mode, flash_on);
        Self::new(512, 256, |x, y| picture.pixels()[y * 512 + x].rgb())
    }

    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    pub fn recoloured(&self, colour: impl Fn(Rgb) -> Rgb) -> Self {
        Self::new(self.width, self.height, |x, y| colour(self.at(x, y)))
    }

    pub fn scaled(&self, width: usize, height: usize, filtered: bool) -> Self {
        Self::new(width, height, |x, y| {
            let u = (x as f32 + 0.5) * self.width as f32 / width as f32;
            let v = (y as f32 + 0.5) * self.height as f32 / height as f32;
            if !filtered {
                return self.at(u as usize, v as usize);
            }
            let (u, v) = ((u - 0.5).max(0.0), (v - 0.5).max(0.0));
            let mix = |a: Rgb, b: Rgb, t: f32| {
                [0, 1, 2].map(|gun| (a[gun] as f32 * (1.0 - t) + b[gun] as f32 * t + 0.5) as u8)
            };
            let line = |y| {
                mix(
                    self.at(u as usize, y),
                    self.at(u as usize + 1, y),
                    u.fract(),
                )
            };
            mix(line(v as usize), line(v as usize + 1), v.fract())
        })
    }

    pub fn barred(&self, width: usize, height: usize) -> Self {
        let (left, top) = ((width - self.width) / 2, (height - self.height) / 2);
        Self::new(width, height, |x, y| {
            let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(top));
            if x < self.width && y < self.height {
                self.at(x, y)
            } else {
                [0; 3]
            }
        })
    }

    /// With another picture over it, whose top left corner is at a place.
    pub fn under(&self, other: &Self, (left, top): (usize, usize)) -> Self {
        Self::new(self.width, self.height, |x, y| {
            match (x.wrapping_sub(left), y.wrapping_sub(top)) {
                (x, y) if x < other.width && y < other.height => other.at(x, y),
                _ => self.at(x, y),
            }
        })
    }

    pub fn jpeg(&self, quality: u8) -> Vec<u8> {
        let (mut bytes, rgb) = (Vec::new(), jpeg_encoder::ColorType::Rgb);
        let (width, height) = (self.width as u16, self.height as u16);
        let encoder = jpeg_encoder::Encoder::new(&mut bytes, quality);
        encoder
            .encode(self.pixels.as_flattened(), width, height, rgb)
            .unwrap();
        bytes
    }

    pub fn webp(&self) -> Vec<u8> {
        let (mut bytes, rgb) = (Vec::new(), image_webp::ColorType::Rgb8);
        let (width, height) = (self.width as u32, self.height as u32);
        let encoder = image_webp::WebPEncoder::new(&mut bytes);
        encoder
            .encode(self.pixels.as_flattened(), width, height, rgb)
            .unwrap();
        bytes
    }

    pub fn png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data(self.pixels.as_flattened()).unwrap();
        writer.finish().unwrap();
        bytes
    }

    pub fn bmp(&self) -> Vec<u8> {
        let (width, height) = (self.width as u32, self.height as u32);
        let header = [0, 0, 54, 40, width, height, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
        let mut bytes = b"BM".to_vec();
        bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
        for line in self.pixels.chunks(self.width).rev() {
            bytes.extend(line.iter().flat_map(|&[r, g, b]| [b, g, r]));
            bytes.resize(bytes.len() + self.width % 4, 0);
        }
        bytes
    }
}
