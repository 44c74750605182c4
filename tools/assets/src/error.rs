//! What can be wrong with an asset.

use std::{fmt, io, path::PathBuf};

/// Why the assets could not be compiled.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("{}: {problem}", path.display())]
    Art { path: PathBuf, problem: ArtError },
    #[error("tune {name}: {problem}")]
    Tune { name: String, problem: TuneError },
    #[error(
        "an asset cannot be called {0:?}: it becomes a constant, so use letters, digits and `_`, as in \"HERO_2\""
    )]
    BadName(String),
    #[error("two assets or tags would both be called {0}; rename one")]
    SameName(String),
    #[error("song {0} must have from 1 to 3 voices")]
    Voices(String),
    #[error("cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("OUT_DIR is not set: compile assets from a build script")]
    NotInBuildScript,
}

/// A build script that returns an error shows it this way, so it reads as a message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The word at fault in a tune, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{0:?} {1}")]
pub struct TuneError(pub String, pub &'static str);

/// What is wrong with one picture or map.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ArtError {
    #[error("cannot be read: {0}")]
    Read(#[from] io::Error),
    #[error("is not a PNG, GIF or Aseprite file; export it as one")]
    Format,
    #[error(
        "is damaged, or has something that cannot be read ({0}); export it again, as a PNG if need be"
    )]
    Damaged(String),
    #[error("cannot be used as a map: {0}")]
    Map(String),
    #[error("would take {0} bytes unpacked, and the limit is {1}; make it smaller, or split it")]
    TooLarge(usize, usize),
    #[error("is {width}×{height} pixels; it must be {needed}")]
    Size {
        width: usize,
        height: usize,
        needed: String,
    },
    #[error(
        "the pixel at x={x}, y={y} is #{rgba:08x}, which is near neither transparency nor any of {palette} (pixels that far off: {count}); repaint it, or dither"
    )]
    OffPalette {
        x: usize,
        y: usize,
        rgba: u32,
        count: usize,
        palette: &'static str,
    },
}
