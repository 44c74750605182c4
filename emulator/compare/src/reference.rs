//! A frame, as the machine or a file gives it.

use ql_hardware::screen::SIZE as SCREEN_SIZE;
use qleap_machine::{Mode, Picture};

use crate::decode::{Format, decode};
use crate::error::Refusal;
use crate::frame::{HEIGHT, Rect, WIDTH};
use crate::locate;
use crate::raster::Raster;
use crate::reading::{Origin, Reading};

/// A frame to compare. A file does not always say which frame it holds, so it has one or more
/// readings, each of which accounts for the whole picture.
pub struct Reference {
    pub(crate) readings: Vec<Reading>,
}

/// What the user knows about a file.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// The mode of a screen dump.
    pub mode: Option<Mode>,
    /// The part of a capture that holds the picture. A plain 512×256 one is left whole.
    pub crop: Option<Rect>,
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

    /// Reads a picture or a screen dump.
    pub fn read(bytes: &[u8], hints: Hints) -> Result<Self, Refusal> {
        // A dump may begin with the two bytes that mark a BMP or a JPEG.
        let may_be_dump = matches!(Format::of(bytes), None | Some(Format::Bmp | Format::Jpeg));
        let raster = match (decode(bytes), bytes.try_into()) {
            (Err(_), Ok(screen)) if may_be_dump => {
                return Ok(Self::from_screen(screen, hints.mode));
            }
            (raster, _) => raster?,
        };
        let (width, height) = (raster.width, raster.height);
        let readings = match hints.crop.filter(|_| (width, height) != (WIDTH, HEIGHT)) {
            None => locate::readings(&raster)?,
            Some(crop) if crop.fits(width, height) => {
                let readings = locate::readings(&raster.part(crop))?.into_iter();
                readings.map(|it| it.within(crop)).collect()
            }
            Some(crop) => return Err(Refusal::Crop(crop, width, height)),
        };
        Ok(Self { readings })
    }
}

/// Whether a file is, to the byte, the PNG that qleap makes of its pixels. No other program's is.
pub fn is_own(bytes: &[u8]) -> bool {
    let raster = decode(bytes).ok();
    let frame = raster.filter(|it| (it.width, it.height) == (WIDTH, HEIGHT));
    frame.is_some_and(|it| it.to_png() == bytes)
}

/// A 512×256 PNG.
pub fn to_png(picture: &Picture) -> Vec<u8> {
    let raster = Raster {
        width: WIDTH,
        height: HEIGHT,
        pixels: picture.pixels().iter().map(|colour| colour.rgb()).collect(),
        is_lossy: false,
    };
    raster.to_png()
}
