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
        let numbers = text.split(',').map(|part| part.trim().parse::<u16>());
        let numbers: Result<Vec<_>, _> = numbers.map(|number| number.map(usize::from)).collect();
        match numbers.as_deref() {
            Ok(&[x, y, width @ 1..=WIDTH, height @ 1..=HEIGHT])
                if x + width <= WIDTH && y + height <= HEIGHT =>
            {
                Ok(Self {
                    x,
                    y,
                    width,
                    height,
                })
            }
            _ => Err("a mask is X,Y,W,H within the 512×256 picture, as in 0,246,512,10"),
        }
    }
}
