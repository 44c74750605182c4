//! Pictures in files: saving ours, reading those of any emulator, and comparing them.

mod compare;
pub mod diff;
mod marked;
mod palette;
mod placement;
mod raster;
mod recover;
mod scaling;

use std::path::Path;

use anyhow::{Context, Result};
use qleap_machine::{Mode, Picture};

pub use compare::{Options, Rect, compare};
pub use marked::marked;
use raster::Raster;

use crate::files;
use crate::qdos::SCREEN_SIZE;

const WIDTH: usize = Picture::WIDTH;
const HEIGHT: usize = Picture::HEIGHT;

/// Added to a colour's number where a capture has been drawn on, so that it equals no QL colour.
const BLEMISH: u8 = 8;

/// A frame to compare. A file does not always say which frame it holds, so it has one or more
/// readings, each of which accounts for the whole file.
pub struct Reference {
    readings: Vec<Reading>,
}

struct Reading {
    /// The numbers of 512×256 colours.
    pixels: Vec<u8>,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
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
}

/// Reads a PNG, a BMP or a screen dump. `mode` matters only to a dump.
pub fn load(path: &Path, mode: Option<Mode>) -> Result<Reference> {
    read(&files::read(path)?, mode).with_context(|| format!("{} is not a QL frame", path.display()))
}

pub fn read(bytes: &[u8], mode: Option<Mode>) -> Result<Reference> {
    let readings = match (Raster::decode(bytes), bytes.try_into()) {
        (Err(_), Ok(screen)) if !raster::is_png(bytes) => {
            return Ok(Reference::from_screen(screen, mode));
        }
        (raster, _) => recover::readings(&raster?)?,
    };
    Ok(Reference { readings })
}

/// Whether a file is, to the byte, the PNG that qleap makes of its pixels. No other program's is.
pub fn is_own(bytes: &[u8]) -> bool {
    let raster = Raster::decode(bytes).ok();
    let frame = raster.filter(|it| (it.width, it.height) == (WIDTH, HEIGHT));
    frame.is_some_and(|it| it.to_png().is_ok_and(|png| png == bytes))
}

/// A 512×256 PNG.
pub fn to_png(picture: &Picture) -> Result<Vec<u8>> {
    let raster = Raster {
        width: WIDTH,
        height: HEIGHT,
        pixels: picture.pixels().iter().map(|colour| colour.rgb()).collect(),
    };
    raster.to_png()
}
