//! Compiles art, maps and written tunes into Rust constants for `ql-sdk`, from a build script.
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

mod art;
mod bitmap;
mod dither;
mod error;
mod figure;
mod map;
mod name;
mod palette;
mod tune;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use error::{ArtError, Error, TuneError};
pub use palette::Mode;
#[doc(hidden)]
pub use {art::Art, bitmap::Bitmap, map::compile_map, name::in_capitals, tune::Tune};

/// The constants compiled so far.
pub struct Assets {
    mode: Mode,
    dithers: bool,
    compiles: bool,
    names: BTreeSet<String>,
    source: String,
}

impl Assets {
    /// Starts a set of assets whose art is for this display mode.
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            dithers: false,
            compiles: false,
            names: BTreeSet::new(),
            source: String::new(),
        }
    }

    /// Changes the mode for the art that is added from now on.
    pub fn mode(&mut self, mode: Mode) -> &mut Self {
        self.mode = mode;
        self
    }

    /// Whether the art added from now on is dithered to the mode's colours. If not, as at first, a
    /// colour that is near one of those becomes it, and any other is an error.
    pub fn dither(&mut self, dithers: bool) -> &mut Self {
        self.dithers = dithers;
        self
    }

    /// Whether the art added from now on becomes `Figures` for a `Stage`, and not `Packed`.
    /// A figure is machine code, which is several times as quick and as large.
    pub fn figures(&mut self, compiles: bool) -> &mut Self {
        self.compiles = compiles;
        self
    }

    /// Adds a sprite or a picture as a `Packed`, from a PNG, a GIF or an Aseprite file. Transparent
    /// pixels give it a mask. An animation keeps its frames, and each of Aseprite's tags adds a
    /// `Range<u8>` of them, such as `HERO_WALK`.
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
        let (bitmap, words, tags) = convert(png.as_ref(), |mut art| {
            if self.dithers {
                art.dither(self.mode);
            }
            let bitmap = art.bitmap(self.mode, across.into(), down.into())?;
            let words = if self.compiles {
                bitmap.figures()
            } else {
                bitmap.words()
            }?;
            Ok((bitmap, words, art.tags))
        })?;
        match self.compiles {
            true => self.constant(
                name,
                "ql_sdk::Figures",
                &format!("unsafe {{ ql_sdk::Figures::new(&{words:?}) }}"),
            ),
            false => self.constant(name, "ql_sdk::Packed", &packed(&bitmap, &words)),
        }?;
        for (tag, frames) in tags {
            self.source += "#[allow(dead_code)]\n";
            self.constant(
                &format!("{name}_{}", in_capitals(&tag)),
                "core::ops::Range<u8>",
                &format!("{frames:?}"),
            )?;
        }
        Ok(self)
    }

    /// Adds a `Map`, from Tiled's `.tmx` file.
    pub fn map(&mut self, name: &str, tmx: impl AsRef<Path>) -> Result<&mut Self, Error> {
        let bytes = compile_map(tmx.as_ref(), read).map_err(about(tmx.as_ref()))?;
        self.constant(
            name,
            "ql_sdk::Map",
            &format!("ql_sdk::Map::new(b\"{}\").unwrap()", bytes.escape_ascii()),
        )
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
        let bitmap::Glyphs {
            width,
            height,
            rows,
        } = convert(png, |art| art.glyphs(down))?;
        self.constant(
            name,
            "ql_sdk::Font",
            &format!("ql_sdk::Font::new({width}, {height}, &{rows:?})"),
        )
    }

    /// Adds a `Tune` at `tempo` crotchets a minute.
    ///
    /// Each word of `notes` is a note such as `C4` (middle C), `F#3` or `Bb2`, or `-` for a rest.
    /// `/8` after it makes it and those that follow quavers, `/2.` dotted minims, `/1+4` a
    /// semibreve tied to a crotchet, and so on.
    /// `|` may mark bars. A note over 25 cents from what the QL can play gets a build warning.
    pub fn tune(&mut self, name: &str, tempo: u16, notes: &str) -> Result<&mut Self, Error> {
        let tune = Tune::parse(tempo, notes).map_err(in_tune(name))?;
        self.constant(name, "ql_sdk::Tune", &beeps(name, &tune)?)
    }

    /// Adds a `Song` of up to three voices, each written as a tune is. A shorter one repeats. Only the
    /// first is heard without QSound, and only that must be within the speaker's range.
    pub fn song(&mut self, name: &str, tempo: u16, voices: &[&str]) -> Result<&mut Self, Error> {
        let tunes = voices
            .iter()
            .map(|it| Tune::parse(tempo, it).map_err(in_tune(name)));
        let tunes = tunes.collect::<Result<Vec<_>, _>>()?;
        let (Some(length), ..=3) = (tunes.iter().map(Tune::frames).max(), tunes.len()) else {
            return Err(Error::Voices(name.into()));
        };
        let voice = |index: usize| {
            let tones = tunes.get(index).into_iter().flat_map(|it| it.tones(length));
            slice(tones.map(|(period, frames)| {
                format!("ql_sdk::Tone {{ period: {period}, frames: {frames} }}")
            }))
        };
        let (on_speaker, voices) = (beeps(name, &tunes[0])?, [0, 1, 2].map(voice).join(", "));
        self.constant(
            name,
            "ql_sdk::Song",
            &format!("ql_sdk::Song {{ on_speaker: {on_speaker}, voices: [{voices}] }}"),
        )
    }

    fn constant(&mut self, name: &str, kind: &str, value: &str) -> Result<&mut Self, Error> {
        if !name::is_valid(name) {
            return Err(Error::BadName(name.into()));
        }
        if !self.names.insert(name.into()) {
            return Err(Error::SameName(name.into()));
        }
        self.source += &format!("pub const {name}: {kind} = {value};\n");
        Ok(self)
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

#[doc(hidden)]
pub fn bytes_of(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// Quick mode looks back 17 screen lines, which is most of the gain in a tenth of the time.
#[doc(hidden)]
pub fn zx0(bytes: &[u8]) -> Vec<u8> {
    zx0::Compressor::new()
        .quick_mode(true)
        .compress(bytes)
        .output
}

fn packed(bitmap: &Bitmap, words: &[u16]) -> String {
    let Bitmap {
        mode,
        width,
        height,
        ..
    } = bitmap;
    let (plain, packed) = (bytes_of(words), zx0(&bytes_of(words)));
    let data = if packed.len() < plain.len() {
        packed
    } else {
        plain
    };
    format!(
        "unsafe {{ ql_sdk::Packed::new(ql_sdk::Mode::{mode:?}, {width}, {height}, {}, {}, ql_sdk::Stored::new({}, b\"{}\")) }}",
        bitmap.frames(),
        bitmap.is_masked(),
        words.len(),
        data.escape_ascii()
    )
}

fn slice(items: impl Iterator<Item = String>) -> String {
    format!("&[{}]", Vec::from_iter(items).join(", "))
}

fn beeps(name: &str, tune: &Tune) -> Result<String, Error> {
    let beeps = tune.beeps().map_err(in_tune(name))?.into_iter();
    tune.warnings()
        .iter()
        .for_each(|it| println!("cargo::warning=tune {}: {it}", name.escape_debug()));
    let note = |tune::Beep {
                    pitch,
                    duration,
                    frames,
                }| {
        format!("ql_sdk::Note {{ pitch: {pitch}, duration: {duration}, frames: {frames} }}")
    };
    Ok(slice(beeps.map(note)))
}

fn in_tune(name: &str) -> impl Fn(TuneError) -> Error {
    |problem| Error::Tune {
        name: name.into(),
        problem,
    }
}

fn about(path: &Path) -> impl Fn(ArtError) -> Error {
    |problem| Error::Art {
        path: path.into(),
        problem,
    }
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    println!("cargo::rerun-if-changed={}", path.display());
    std::fs::read(path)
}

fn convert<T>(path: &Path, to: impl FnOnce(Art) -> Result<T, ArtError>) -> Result<T, Error> {
    let art = read(path)
        .map_err(ArtError::from)
        .and_then(|it| Art::read(&it));
    art.and_then(to).map_err(about(path))
}
