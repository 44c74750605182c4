//! One account of which frame a file holds.

use qleap_machine::{Mode, Picture};

use crate::frame::{BLEMISH, Rect};
use crate::palette::Palette;
use crate::scaling::Filter;

pub struct Reading {
    /// The numbers of 512×256 colours.
    pub pixels: Vec<u8>,
    /// In an approximate reading, the colours that each pixel may be, a bit for each.
    pub choices: Option<Vec<u8>>,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Machine,
    Dump { mode: Mode, flash_on: bool },
    Capture(Fit),
}

/// How a capture was made.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Where the picture is in the file.
    pub area: Rect,
    pub filter: Filter,
    pub palette: &'static Palette,
    pub blemishes: usize,
    /// How many pixels are in doubt, if the reading is approximate.
    pub doubts: Option<usize>,
}

impl Origin {
    pub fn fit(self) -> Option<Fit> {
        match self {
            Self::Capture(fit) => Some(fit),
            _ => None,
        }
    }
}

impl Reading {
    pub fn new(picture: &Picture, origin: Origin) -> Self {
        let pixels = picture.pixels().iter().map(|&colour| colour as u8);
        Self::exact(pixels.collect(), origin)
    }

    pub fn exact(pixels: Vec<u8>, origin: Origin) -> Self {
        Self {
            pixels,
            choices: None,
            origin,
        }
    }

    /// The reading of a part of a file, as a reading of the file.
    pub fn within(mut self, part: Rect) -> Self {
        if let Origin::Capture(fit) = &mut self.origin {
            fit.area.x += part.x;
            fit.area.y += part.y;
        }
        self
    }

    /// The colours that a pixel may be, a bit for each.
    pub fn choice(&self, at: usize) -> u8 {
        match (&self.choices, self.pixels[at]) {
            (Some(choices), _) => choices[at],
            (None, BLEMISH..) => 0,
            (None, colour) => 1 << colour,
        }
    }

    pub fn is_blank(&self) -> bool {
        (0..self.pixels.len()).fold(0xFF, |common, at| common & self.choice(at)) != 0
    }
}
