//! Mode 4 pixels, painted through shapes.

use std::{fs::File, path::Path};

use super::shape::{Point, Shape, everywhere};

/// A pixel's size in the picture's true shape, 96:65, when that is 1024 wide.
const PIXEL: Point = (2.0, LINE);
pub const LINE: f32 = 65.0 / 24.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Black,
    Red,
    Green,
    White,
    Transparent,
}

/// A mixture of two colours, with this share of the second.
#[derive(Clone, Copy)]
pub struct Tone(pub Colour, pub Colour, pub f32);

impl Colour {
    /// From black at 0, through this colour at 1, to white at 2.
    pub fn lit(self, light: f32) -> Tone {
        if light < 1.0 {
            Tone(Self::Black, self, light)
        } else {
            Tone(self, Self::White, light - 1.0)
        }
    }
}

pub struct Picture {
    width: usize,
    pixels: Vec<Colour>,
}

impl Picture {
    pub fn new(width: usize, height: usize, ground: Colour) -> Self {
        Self {
            width,
            pixels: vec![ground; width * height],
        }
    }

    /// `count` frames of this size, one below another, each drawn by `draw`.
    pub fn sheet(
        (width, height): (usize, usize),
        ground: Colour,
        count: usize,
        draw: impl Fn(&mut Self, usize),
    ) -> Self {
        let frame = |index| {
            let mut frame = Self::new(width, height, ground);
            draw(&mut frame, index);
            frame.pixels
        };
        Self {
            width,
            pixels: (0..count).flat_map(frame).collect(),
        }
    }

    pub fn centre(&self) -> Point {
        (
            self.width as f32 * PIXEL.0 / 2.0,
            (self.pixels.len() / self.width) as f32 * PIXEL.1 / 2.0,
        )
    }

    pub fn shade(&mut self, shape: impl Shape, tone: impl Fn(Point) -> Tone) {
        const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        for (y, row) in self.pixels.chunks_mut(self.width).enumerate() {
            let mut x = 0;
            while x < row.len() {
                let point = ((x as f32 + 0.5) * PIXEL.0, (y as f32 + 0.5) * PIXEL.1);
                let distance = shape(point);
                if distance < 0.0 {
                    let Tone(first, second, share) = tone(point);
                    row[x] = if share * 16.0 > f32::from(BAYER[y % 4][x % 4]) + 0.5 {
                        second
                    } else {
                        first
                    };
                }
                // Nothing is nearer than the distance, though some shapes overstate it a little.
                x += 1 + (distance / (2.0 * PIXEL.0)) as usize;
            }
        }
    }

    pub fn wash(&mut self, tone: impl Fn(Point) -> Tone) {
        self.shade(everywhere, tone);
    }

    pub fn fill(&mut self, shape: impl Shape, colour: Colour) {
        self.shade(shape, |_| Tone(colour, colour, 0.0));
    }

    /// Shades a shape inside a line of `edge`, and parts it from what lies behind with black.
    pub fn part(&mut self, shape: impl Shape, edge: Colour, tone: impl Fn(Point) -> Tone) {
        self.fill(shape.grown(3.0), Colour::Black);
        self.fill(shape, edge);
        self.shade(shape.grown(-3.0), tone);
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let height = self.pixels.len() / self.width;
        let mut encoder = png::Encoder::new(File::create(path)?, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette([[0, 0, 0], [255, 0, 0], [0, 255, 0], [255; 3], [0, 0, 255]].concat());
        encoder.set_trns(vec![255, 255, 255, 255, 0]);
        let indices: Vec<_> = self.pixels.iter().map(|&colour| colour as u8).collect();
        Ok(encoder.write_header()?.write_image_data(&indices)?)
    }
}
