//! Reads host files, with errors that name them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// Sixteen times all that a QL can address.
pub(crate) const MAX_MEGABYTES: u64 = 16;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_MEGABYTES << 20;
    match read_start(path, limit + 1)? {
        bytes if bytes.len() as u64 > limit => Err(Error::TooLarge(path.into(), MAX_MEGABYTES)),
        bytes => Ok(bytes),
    }
}

/// No more than the first `length` bytes.
pub(crate) fn read_start(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut bytes))
        .map_err(|error| Error::Read(path.into(), error))?;
    Ok(bytes)
}
