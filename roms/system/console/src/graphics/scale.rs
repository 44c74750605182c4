//! From a window's graphics coordinates to its pixels.

use qdos_base::{Error, Result};
use qdos_float::Float;

use crate::mode::is_mode_8;
use crate::window::Window;

pub const FLOAT_BYTES: u32 = 6;

/// The floats in a window's block, in the order in which SD.SCALE gives them.
const SD_YORG: u32 = 0x4A;
const SD_XORG: u32 = 0x50;
const SD_SCAL: u32 = 0x56;

/// 1.355: the pixels of mode 4 that are as wide as one is high.
const ASPECT: Float = Float {
    exponent: 0x801,
    mantissa: 0x56B8_51EC,
};
/// So far from the window, sums of pixels still fit a long.
const FARTHEST: i32 = 1 << 28;

pub fn open(window: Window) {
    Float::from_int(100).write(window.0 + SD_SCAL);
}

/// SD.SCALE
pub fn set_scale(window: Window, arguments: u32) {
    for offset in [0, FLOAT_BYTES, 2 * FLOAT_BYTES] {
        Float::read(arguments + offset).write(window.0 + SD_YORG + offset);
    }
}

/// The pixels of this mode that are as wide as one is high.
pub fn aspect() -> Float {
    ASPECT.scaled(-i32::from(is_mode_8()))
}

/// From the bottom left of a window, rightwards and upwards.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

/// The same, but measured both ways in the height of a pixel, so that circles are round.
#[derive(Clone, Copy)]
pub struct Vector {
    pub x: Float,
    pub y: Float,
}

impl Vector {
    pub fn plus(&self, other: &Self) -> Result<Self> {
        Ok(Self {
            x: self.x.add(other.x)?,
            y: self.y.add(other.y)?,
        })
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        Ok(Self {
            x: self.x.sub(other.x)?,
            y: self.y.sub(other.y)?,
        })
    }

    pub fn times(&self, factor: Float) -> Result<Self> {
        Ok(Self {
            x: self.x.mul(factor)?,
            y: self.y.mul(factor)?,
        })
    }

    /// Turned a quarter of the way round, anticlockwise.
    pub fn turned(&self) -> Self {
        Self {
            x: self.y.neg(),
            y: self.x,
        }
    }

    /// How far across it is, in pixels of mode 4.
    pub fn units(&self) -> Result<Float> {
        self.x.mul(ASPECT)
    }

    pub fn pixel(&self) -> Result<Pixel> {
        let (x, y) = (self.units()?.round()?, self.y.round()?);
        if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST as u32 {
            return Err(Error::OVERFLOW);
        }
        let x = if is_mode_8() { x >> 1 } else { x };
        Ok(Pixel { x, y })
    }
}

pub struct Scale {
    origin: Vector,
    /// Pixels up, for each of the window's units.
    factor: Float,
}

impl Scale {
    pub fn of(window: Window) -> Result<Self> {
        let read = |offset| Float::read(window.0 + offset);
        let height = Float::from_int(i32::from(window.ysize().get()) - 1);
        Ok(Self {
            origin: Vector {
                x: read(SD_XORG),
                y: read(SD_YORG),
            },
            factor: height.div(read(SD_SCAL))?,
        })
    }

    pub fn place(&self, x: Float, y: Float) -> Result<Vector> {
        Vector { x, y }.minus(&self.origin)?.times(self.factor)
    }

    pub fn length(&self, length: Float) -> Result<Float> {
        length.mul(self.factor.abs())
    }
}
