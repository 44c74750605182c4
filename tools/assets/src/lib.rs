//! Compiles PNG art and written tunes into Rust constants for `ql-sdk`, from a build script.
//!
//! ```no_run
//! use qleap_assets::{Assets, Error, Mode};
//!
//! fn main() -> Result<(), Error> {
//!     Assets::new(Mode::Four)
//!         .sprite("TITLE", "art/title.png")?
//!         .sheet("HERO", "art/hero.png", 4)?
//!         .tune("FANFARE", 120, "C3/8 E3 G3 C4/2")?
//!         .write()
//! }
//! ```
//!
//! The program then takes them in with `ql_sdk::include_assets!()`.

mod dither;
mod error;
mod image;
mod tune;

use std::path::{Path, PathBuf};

pub use error::{ArtError, Error};
use image::Image;
pub use image::Mode;

/// The constants compiled so far.
pub struct Assets {
    mode: Mode,
    dithers: bool,
    source: String,
}

impl Assets {
    /// Starts a set of assets whose art is for this display mode.
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            dithers: false,
            source: String::new(),
        }
    }

    /// Whether the art added from now on is dithered to the mode's colours. If not, as at first,
    /// a pixel of any other colour is an error.
    pub fn dither(&mut self, dithers: bool) -> &mut Self {
        self.dithers = dithers;
        self
    }

    /// Adds a sprite or a picture as a `Packed`. Transparent pixels give it a mask.
    pub fn sprite(&mut self, name: &str, png: impl AsRef<Path>) -> Result<&mut Self, Error> {
        self.sheet(name, png, 1)
    }

    /// Adds `frames` sprites of one size, drawn one below another, as a `Packed`.
    pub fn sheet(
        &mut self,
        name: &str,
        png: impl AsRef<Path>,
        frames: u8,
    ) -> Result<&mut Self, Error> {
        self.grid(name, png, 1, frames)
    }

    /// Adds sprites of one size as a `Packed`, from rows of them. They count in reading order.
    pub fn grid(
        &mut self,
        name: &str,
        png: impl AsRef<Path>,
        across: u8,
        down: u8,
    ) -> Result<&mut Self, Error> {
        let (mode, frames) = (self.mode, usize::from(across) * usize::from(down));
        let bitmap = convert(png.as_ref(), |mut image| {
            if self.dithers {
                image.dither(mode);
            }
            image.bitmap(mode, across.into(), down.into())
        })?;
        // Quick mode looks back 17 screen lines, which is most of the gain in a tenth of the time.
        let compressed = zx0::Compressor::new()
            .quick_mode(true)
            .compress(&bitmap.bytes)
            .output;
        let zx0 = compressed.len() < bitmap.bytes.len();
        let data = if zx0 { &compressed } else { &bitmap.bytes };
        let image::Bitmap {
            columns,
            height,
            masked,
            ..
        } = bitmap;
        let value = format!(
            "unsafe {{ ql_sdk::Packed::new(ql_sdk::Mode::{mode:?}, {columns}, {height}, {frames}, {masked}, {zx0}, b\"{}\") }}",
            data.escape_ascii()
        );
        Ok(self.constant(name, "Packed", &value))
    }

    /// Adds a `Font`, from an atlas of the 96 characters from the space up: 6 rows of 16 cells,
    /// each up to 8 pixels wide, in white on black or on transparency. It serves both modes.
    pub fn font(&mut self, name: &str, png: impl AsRef<Path>) -> Result<&mut Self, Error> {
        self.atlas(name, png.as_ref(), 6)
    }

    /// As [`font`](Self::font), from 10 rows of 16 cells: all the QL's characters, $20 to $BF.
    pub fn full_font(&mut self, name: &str, png: impl AsRef<Path>) -> Result<&mut Self, Error> {
        self.atlas(name, png.as_ref(), 10)
    }

    fn atlas(&mut self, name: &str, png: &Path, down: usize) -> Result<&mut Self, Error> {
        let image::Glyphs {
            width,
            height,
            rows,
        } = convert(png, |image| image.glyphs(down))?;
        Ok(self.constant(
            name,
            "Font",
            &format!("ql_sdk::Font::new({width}, {height}, &{rows:?})"),
        ))
    }

    /// Adds a `Tune` at `tempo` crotchets a minute.
    ///
    /// Each word of `notes` is a note such as `C4` (middle C), `F#3` or `Bb2`, or `-` for a rest.
    /// `/8` after it makes it and those that follow quavers, `/2.` dotted minims, and so on.
    /// `|` may mark bars. A note over 25 cents from what the QL can play gets a build warning.
    pub fn tune(&mut self, name: &str, tempo: u16, notes: &str) -> Result<&mut Self, Error> {
        let beeps = tune::compile(tempo, notes).map_err(|(note, problem)| Error::Tune {
            name: name.to_owned(),
            note: note.to_owned(),
            problem,
        })?;
        let mut list = String::new();
        for tune::Beep {
            note,
            pitch,
            duration,
            frames,
            cents,
        } in beeps
        {
            if cents.abs() > 25.0 {
                println!(
                    "cargo::warning=tune {name}: the QL plays {note} {cents:+.0} cents out; lower notes are truer"
                );
            }
            list += &format!(
                "ql_sdk::Note {{ pitch: {pitch}, duration: {duration}, frames: {frames} }}, "
            );
        }
        Ok(self.constant(name, "Tune", &format!("&[{list}]")))
    }

    fn constant(&mut self, name: &str, kind: &str, value: &str) -> &mut Self {
        self.source += &format!("pub const {name}: ql_sdk::{kind} = {value};\n");
        self
    }

    /// The Rust source of the constants.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Writes the constants where `ql_sdk::include_assets!` finds them.
    pub fn write(&self) -> Result<(), Error> {
        let path = PathBuf::from(std::env::var_os("OUT_DIR").ok_or(Error::NotInBuildScript)?)
            .join("assets.rs");
        std::fs::write(&path, &self.source).map_err(|source| Error::Write { path, source })
    }
}

fn convert<T>(path: &Path, to: impl FnOnce(Image) -> Result<T, ArtError>) -> Result<T, Error> {
    println!("cargo::rerun-if-changed={}", path.display());
    Image::read(path)
        .and_then(to)
        .map_err(|problem| Error::Art {
            path: path.to_owned(),
            problem,
        })
}
