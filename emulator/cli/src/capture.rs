//! Pictures in the user's files, and what a comparison with them overlooks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use clap::Args;
use qleap_compare::{Flash, Hints, Options, Rect, Reference};
use qleap_host::files;

/// A 5K BMP with alpha has 57.
pub const MOST_MEGABYTES: u64 = 64;

/// Where files differ only in these, the first is used.
pub const EXTENSIONS: [&str; 7] = ["png", "bmp", "gif", "webp", "jpg", "jpeg", "scr"];

/// In the error of a file that was read and refused.
#[derive(Debug, thiserror::Error)]
#[error("{} is not a QL frame", .0.display())]
pub struct Refused(pub PathBuf);

/// Reads a picture or a screen dump.
pub fn load(path: &Path, hints: Hints) -> Result<Reference> {
    Reference::read(&files::read_up_to(path, MOST_MEGABYTES)?, hints).context(Refused(path.into()))
}

/// The pictures in a folder with their names, in the order of [`EXTENSIONS`].
pub fn pictures_in(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let paths: BTreeSet<_> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|it| io::Result::Ok(it?.path())).collect())
        .with_context(|| format!("cannot read {}", folder.display()))?;
    let mut pictures = Vec::new();
    for kind in EXTENSIONS {
        for path in &paths {
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            let extension = path.extension().unwrap_or_default();
            if extension.eq_ignore_ascii_case(kind) && !name.starts_with('.') && !path.is_dir() {
                pictures.push((name.into_owned(), path.clone()));
            }
        }
    }
    Ok(pictures)
}

/// What a comparison with the screen overlooks.
#[derive(Args, Debug, Default, PartialEq)]
pub struct Leeway {
    /// A part of the picture that --match leaves out. May be repeated
    #[arg(long, value_name = "X,Y,W,H")]
    mask: Vec<Rect>,
    /// How many pixels may differ for --match
    #[arg(long, value_name = "PIXELS", default_value = "0")]
    tolerance: usize,
    /// The part of the capture in which --match looks for the picture
    #[arg(long, value_name = "X,Y,W,H", value_parser = Rect::parse_crop)]
    crop: Option<Rect>,
}

impl Leeway {
    pub fn options(&self) -> Options {
        Options {
            masks: self.mask.clone(),
            tolerance: self.tolerance,
            flash: Flash::Dumps,
        }
    }

    pub fn hints(&self) -> Hints {
        Hints {
            mode: None,
            crop: self.crop,
        }
    }
}
