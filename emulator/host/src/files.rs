//! Reads host files, with errors that name them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use qleap_media::Disk;
use qleap_media::disk::Survey;
use qleap_session::plan::Source;

use crate::error::{Error, Result};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_up_to(path, Source::most_megabytes(&start_of(path)))
}

/// Looking into a pipe would take its first bytes, so it has none.
pub(crate) fn start_of(path: &Path) -> Vec<u8> {
    let start = path.is_file().then(|| read_start(path, 16).ok());
    start.flatten().unwrap_or_default()
}

pub(crate) fn read_disk(path: &Path) -> Result<Survey> {
    let file = File::open(path).map_err(|error| Error::Read(path.into(), error))?;
    Disk::read(file).map_err(|error| Error::Disk(path.into(), error))
}

pub fn read_up_to(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let limit = megabytes << 20;
    if path.metadata().is_ok_and(|it| it.len() > limit) {
        return Err(Error::TooLarge(path.into(), megabytes));
    }
    match read_start(path, limit + 1)? {
        bytes if bytes.len() as u64 > limit => Err(Error::TooLarge(path.into(), megabytes)),
        bytes => Ok(bytes),
    }
}

/// No more than the first `length` bytes.
fn read_start(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut bytes))
        .map_err(|error| Error::Read(path.into(), error))?;
    Ok(bytes)
}
