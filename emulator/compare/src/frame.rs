//! The size of a frame, and rectangles in it.

use std::fmt::{self, Display};
use std::str::FromStr;

use qleap_machine::Picture;

pub const WIDTH: usize = Picture::WIDTH;
pub const HEIGHT: usize = Picture::HEIGHT;

/// Added to a colour's number where a capture has been drawn on, so that it equals no QL colour.
pub const BLEMISH: u8 = 8;

/// A rectangle of pixels, written `X,Y,W,H`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub(crate) fn contains(self, x: usize, y: usize) -> bool {
        x >= self.x && x < self.x + self.width && y >= self.y && y < self.y + self.height
    }

    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.x.max(other.x) < (self.x + self.width).min(other.x + other.width)
            && self.y.max(other.y) < (self.y + self.height).min(other.y + other.height)
    }

    pub(crate) fn widened(self, margin: usize) -> Self {
        let (left, top) = (margin.min(self.x), margin.min(self.y));
        Self {
            x: self.x - left,
            y: self.y - top,
            width: left + self.width + margin,
            height: top + self.height + margin,
        }
    }

    /// Reads a part of a capture. `from_str` reads a part of the QL's picture.
    pub fn parse_crop(text: &str) -> Result<Self, &'static str> {
        Self::parse(text).ok_or("a crop is X,Y,W,H in the capture's pixels, as in 1,20,512,384")
    }

    fn parse(text: &str) -> Option<Self> {
        let numbers = text.split(',').map(|part| part.trim().parse::<u16>().ok());
        let numbers: Option<Vec<_>> = numbers.map(|number| number.map(usize::from)).collect();
        match numbers?[..] {
            [x, y, width, height] if width > 0 && height > 0 => Some(Self {
                x,
                y,
                width,
                height,
            }),
            _ => None,
        }
    }

    pub(crate) fn fits(self, width: usize, height: usize) -> bool {
        self.x + self.width <= width && self.y + self.height <= height
    }

    /// Grows `bounds` to take in the pixels from `first` to `last` of line `y`.
    pub(crate) fn grow(bounds: &mut Option<Self>, first: usize, last: usize, y: usize) {
        let (x, end, top) = bounds.map_or((first, last + 1, y), |old| {
            (old.x.min(first), (old.x + old.width).max(last + 1), old.y)
        });
        *bounds = Some(Self {
            x,
            y: top,
            width: end - x,
            height: y + 1 - top,
        });
    }
}

impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{},{},{}", self.x, self.y, self.width, self.height)
    }
}

impl FromStr for Rect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        (Self::parse(text).filter(|it| it.fits(WIDTH, HEIGHT)))
            .ok_or("a mask is X,Y,W,H within the 512×256 picture, as in 0,246,512,10")
    }
}
