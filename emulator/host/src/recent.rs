//! The media that the window has run lately. Those that ran together are listed together.

use std::path::{self, PathBuf};

use crate::error::Result;
use crate::media::EMPTY_DRIVE;
use crate::writer::{self, Access, Target};
use crate::{files, home};

const MOST: usize = 16;

fn file() -> Result<PathBuf> {
    home::folder("recent.json")
}

/// The latest first. A list that cannot be read is begun again.
pub fn all() -> Vec<Vec<PathBuf>> {
    let bytes = file().and_then(|it| files::read(&it)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
}

/// Media that JSON cannot name are left out.
pub fn note(media: &[PathBuf]) -> Result<()> {
    if media.iter().all(|it| it.ends_with(EMPTY_DRIVE)) {
        return Ok(());
    }
    let media: Vec<_> = media.iter().flat_map(path::absolute).collect();
    let mut list = all();
    list.retain(|it| *it != media);
    list.insert(0, media);
    list.truncate(MOST);
    let (Ok(bytes), path) = (serde_json::to_vec(&list), file()?) else {
        return Ok(());
    };
    writer::make_folder(path.parent().unwrap_or(&path))?;
    Ok(Target::own(&path, Access::PRIVATE).write(&bytes)?)
}
