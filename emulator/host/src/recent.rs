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

/// The list is only a convenience, so a failure to keep it is not told.
pub fn note(media: &[PathBuf]) {
    if media.iter().any(|it| !it.ends_with(EMPTY_DRIVE)) {
        let media: Vec<_> = media.iter().flat_map(path::absolute).collect();
        let others = all().into_iter().filter(|it| *it != media);
        write(&Vec::from_iter(
            [media.clone()].into_iter().chain(others).take(MOST),
        ));
    }
}

fn write(list: &[Vec<PathBuf>]) -> Option<()> {
    let (path, bytes) = (file().ok()?, serde_json::to_vec(list).ok()?);
    writer::make_folder(path.parent()?).ok()?;
    Target::own(&path, Access::PRIVATE).write(&bytes).ok()
}
