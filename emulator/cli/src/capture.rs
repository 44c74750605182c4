//! Pictures in the user's files, and what a comparison with them overlooks.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use qleap_compare::{Options, Rect, Reference};
use qleap_host::files;
use qleap_machine::Mode;

/// Reads a PNG, a BMP or a screen dump. `mode` matters only to a dump.
pub fn load(path: &Path, mode: Option<Mode>) -> Result<Reference> {
    Reference::read(&files::read(path)?, mode)
        .with_context(|| format!("{} is not a QL frame", path.display()))
}

/// What a comparison with the screen overlooks.
#[derive(Args, Debug, PartialEq)]
pub struct Leeway {
    /// A part of the picture that --match leaves out. May be repeated
    #[arg(long, value_name = "X,Y,W,H")]
    mask: Vec<Rect>,
    /// How many pixels may differ for --match
    #[arg(long, value_name = "PIXELS", default_value = "0")]
    tolerance: usize,
}

impl Leeway {
    pub fn options(&self) -> Options {
        Options {
            masks: self.mask.clone(),
            tolerance: self.tolerance,
            either_flash: true,
        }
    }
}
