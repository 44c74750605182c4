//! The user's ROMs: a folder of files named NAME.rom.

use std::fs;
use std::path::{Path, PathBuf};

use qleap_session::rom::{BUILTIN, Image};

use super::read;
use crate::error::Result;
use crate::home;
use crate::writer::{self, Access};

const LONGEST_NAME: usize = 32;

pub fn folder() -> Result<PathBuf> {
    home::folder("roms")
}

/// Every kept ROM, with its file, in order of name.
pub fn all() -> Vec<(PathBuf, Image)> {
    let entries = folder().ok().and_then(|folder| fs::read_dir(folder).ok());
    let mut images: Vec<_> = (entries.into_iter().flatten().flatten())
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|it| it == "rom"))
        .filter_map(|path| read(&path).ok().map(|image| (path, image)))
        .collect();
    images.sort_by_key(|(path, _)| name_of(path));
    images
}

pub fn find(name: &Path) -> Option<PathBuf> {
    let name = name.to_str()?.to_lowercase();
    let path = folder().ok()?.join(format!("{name}.rom"));
    (name == plain(&name) && path.is_file()).then_some(path)
}

/// The ROM for SuperBASIC when the user has named none: Minerva, or else another that is recognised.
pub fn favourite() -> Option<PathBuf> {
    let systems = all().into_iter().filter(|(_, image)| !image.is_extension());
    let best = systems.min_by_key(|(_, image)| match image.title() {
        Some(title) if title.name.starts_with("minerva") => 0,
        Some(_) => 1,
        None => 2,
    });
    best.map(|(path, _)| path)
}

/// Keeps a ROM unless it is kept already, and returns its name. No other ROM is replaced.
pub fn keep(image: &Image) -> Result<String> {
    image.check()?;
    if let Some((same, _)) = all().iter().find(|(_, kept)| kept.bytes == image.bytes) {
        return Ok(name_of(same));
    }
    let source = Path::new(&image.name);
    let name = plain(&image.title().map_or_else(|| name_of(source), |it| it.name));
    let name = match &name[..] {
        "" | BUILTIN => "rom",
        name => name,
    };
    let folder = folder()?;
    let path = writer::create_numbered(&image.bytes, Access::of(source), |number| match number {
        1 => folder.join(format!("{name}.rom")),
        _ => folder.join(format!("{name}-{number}.rom")),
    })?;
    Ok(name_of(&path))
}

pub fn name_of(kept: &Path) -> String {
    kept.file_stem().unwrap_or_default().display().to_string()
}

/// As a name that needs no quotes, and cannot be taken for a path or an option.
fn plain(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_ascii_lowercase();
    let short = &name[..name.len().min(LONGEST_NAME)];
    short.trim_end_matches('-').into()
}
