//! Finds the ROMs that the user names, and keeps them.

pub mod download;
pub mod store;

use std::path::{Path, PathBuf};

use qleap_session::rom::Image;

use crate::error::{Error, Result};
use crate::files;

/// The file that `name` means in a folder: the one that is there, or else a kept ROM.
pub fn locate(folder: &Path, name: &Path) -> PathBuf {
    let file = folder.join(name);
    match store::find(name) {
        Some(kept) if !file.is_file() => kept,
        _ => file,
    }
}

/// A kept ROM's name, or else the path.
pub fn shortest_name(path: &Path) -> String {
    let name = store::name_of(path);
    match store::find(Path::new(&name)) {
        Some(kept) if kept == path => name,
        _ => path.display().to_string(),
    }
}

/// A file, or a kept ROM.
pub fn open(name: &Path) -> Result<Image> {
    let path = locate(Path::new(""), name);
    let is_name = name.extension().is_none() && name.components().count() == 1;
    if is_name && !path.exists() {
        return Err(Error::NoSuchRom(name.into()));
    }
    read(&path)
}

pub fn read(path: &Path) -> Result<Image> {
    Ok(Image::new(path.display().to_string(), files::read(path)?))
}
