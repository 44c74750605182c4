//! A frame, as the machine or a file gives it.

use ql_hardware::screen::SIZE as SCREEN_SIZE;
use qleap_machine::{Mode, Picture};

use crate::error::Refusal;
use crate::frame::{HEIGHT, WIDTH};
use crate::raster::{self, Raster};
use crate::recover;

/// A frame to compare. A file does not always say which frame it holds, so it has one or more
/// readings, each of which accounts for the whole file.
pub struct Reference {
    pub(crate) readings: Vec<Reading>,
}

pub(crate) struct Reading {
    /// The numbers of 512×256 colours.
    pub pixels: Vec<u8>,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Machine,
    Dump { mode: Mode, flash_on: bool },
    Capture(recover::Fit),
}

impl Reading {
    fn new(picture: &Picture, origin: Origin) -> Self {
        let pixels = picture.pixels().iter().map(|&colour| colour as u8);
        Self {
            pixels: pixels.collect(),
            origin,
        }
    }
}

impl From<&Picture> for Reference {
    fn from(picture: &Picture) -> Self {
        Self {
            readings: vec![Reading::new(picture, Origin::Machine)],
        }
    }
}

impl Reference {
    /// Screen bytes, in both flash phases, and in both modes unless one is given.
    pub fn from_screen(bytes: &[u8; SCREEN_SIZE], mode: Option<Mode>) -> Self {
        let readings = [
            (Mode::Four, false),
            (Mode::Eight, false),
            (Mode::Eight, true),
        ]
        .into_iter()
        .filter(|&(other, _)| mode.is_none_or(|mode| mode == other))
        .map(|(mode, flash_on)| {
            let picture = Picture::from_screen(bytes, mode, flash_on);
            Reading::new(&picture, Origin::Dump { mode, flash_on })
        });
        Self {
            readings: readings.collect(),
        }
    }

    /// Reads a PNG, a BMP or a screen dump. `mode` matters only to a dump.
    pub fn read(bytes: &[u8], mode: Option<Mode>) -> Result<Self, Refusal> {
        let found = match (Raster::decode(bytes), bytes.try_into()) {
            (Err(_), Ok(screen)) if !raster::is_png(bytes) => {
                return Ok(Self::from_screen(screen, mode));
            }
            (raster, _) => recover::readings(&raster?)?,
        };
        let readings = found.into_iter().map(|(fit, pixels)| Reading {
            pixels,
            origin: Origin::Capture(fit),
        });
        Ok(Self {
            readings: readings.collect(),
        })
    }
}

/// Whether a file is, to the byte, the PNG that qleap makes of its pixels. No other program's is.
pub fn is_own(bytes: &[u8]) -> bool {
    let raster = Raster::decode(bytes).ok();
    let frame = raster.filter(|it| (it.width, it.height) == (WIDTH, HEIGHT));
    frame.is_some_and(|it| it.to_png() == bytes)
}

/// A 512×256 PNG.
pub fn to_png(picture: &Picture) -> Vec<u8> {
    let raster = Raster {
        width: WIDTH,
        height: HEIGHT,
        pixels: picture.pixels().iter().map(|colour| colour.rgb()).collect(),
    };
    raster.to_png()
}
