//! Where the user's settings, ROMs, states and screenshots are kept.

use std::env;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// Names one folder for all of them, in place of the platform's.
const VARIABLE: &str = "QLEAP_HOME";

/// The date and time in a file's name.
pub const STAMP: &str = "%Y-%m-%d-%H%M%S";

pub fn settings_file() -> Result<PathBuf> {
    Ok(within(dirs::config_dir())?.join("settings.toml"))
}

/// A folder that may not exist yet.
pub fn folder(name: &str) -> Result<PathBuf> {
    Ok(within(dirs::data_dir())?.join(name))
}

/// The names that a new file may have, by number: as in `quill_2026-01-12-093000.txt`.
pub fn dated(folder: &Path, stem: &str, extension: &str) -> impl Fn(u32) -> PathBuf {
    let stamp = chrono::Local::now().format(STAMP).to_string();
    move |number| match number {
        1 => folder.join(format!("{stem}_{stamp}.{extension}")),
        _ => folder.join(format!("{stem}_{stamp}-{number}.{extension}")),
    }
}

fn within(usual: Option<PathBuf>) -> Result<PathBuf> {
    let chosen = env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
    (chosen.map(PathBuf::from))
        .or_else(|| Some(usual?.join("qleap")))
        .ok_or(Error::NoHome(VARIABLE))
}
