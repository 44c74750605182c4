//! Reads host files, with errors that name them.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Sixteen times all that a QL can address.
const MAX_MEGABYTES: u64 = 16;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let limit = MAX_MEGABYTES << 20;
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        bytes.len() as u64 <= limit,
        "{} is over the limit of {MAX_MEGABYTES} MB",
        path.display()
    );
    Ok(bytes)
}
