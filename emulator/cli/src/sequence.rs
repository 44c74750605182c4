//! Captures in order of time: a folder of numbered ones, a MAME film, or just one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use qleap_compare::{Hints, Reference};
use qleap_host::files;

use crate::capture::{self, MOST_MEGABYTES};

/// The limit of a film, and of the different pictures in a folder.
const MOST_SEQUENCE_MEGABYTES: u64 = 1024;

/// A picture, and the identical ones that follow it.
pub struct Shot {
    pub name: String,
    /// How many captures in a row show it.
    pub length: u64,
    bytes: Vec<u8>,
}

impl Shot {
    pub fn read(&self, hints: Hints) -> Result<Reference> {
        Reference::read(&self.bytes, hints)
            .with_context(|| format!("{} is not a QL frame", self.name))
    }
}

pub fn is_sequence(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_dir() || extension.eq_ignore_ascii_case("mng")
}

/// The shots of those captures whose numbers are wanted. A film's count from 1.
pub fn load(path: &Path, is_wanted: impl Fn(u64) -> bool) -> Result<Vec<Shot>> {
    let (mut shots, mut size, whole) = (Vec::<Shot>::new(), 0, path.display());
    let mut add = |name, bytes: Vec<u8>| {
        match shots.last_mut() {
            Some(last) if last.bytes == bytes => last.length += 1,
            _ => {
                size += bytes.len() as u64;
                shots.push(Shot {
                    name,
                    length: 1,
                    bytes,
                });
            }
        }
        ensure!(
            size <= MOST_SEQUENCE_MEGABYTES << 20,
            "{whole} is over the limit of {MOST_SEQUENCE_MEGABYTES} MB; take a part with --match-range"
        );
        Ok(())
    };
    if path.is_dir() {
        for (_, path) in numbered(path)?.into_iter().filter(|it| is_wanted(it.0)) {
            let bytes = files::read_up_to(&path, MOST_MEGABYTES)?;
            add(path.display().to_string(), bytes)?;
        }
    } else if is_sequence(path) {
        let film = files::read_up_to(path, MOST_SEQUENCE_MEGABYTES)?;
        let frames = qleap_compare::mng_frames(&film).with_context(|| whole.to_string())?;
        for (number, png) in (1..).zip(frames).filter(|it| is_wanted(it.0)) {
            add(format!("capture {number} of {whole}"), png)?;
        }
    } else {
        add(whole.to_string(), files::read_up_to(path, MOST_MEGABYTES)?)?;
    }
    Ok(shots)
}

/// A folder's pictures by the last number in their names, so that 9 comes before 10.
fn numbered(folder: &Path) -> Result<Vec<(u64, PathBuf)>> {
    let mut pictures = capture::pictures_in(folder)?;
    // A script leaves these beside a reference that does not match.
    pictures.retain(|(name, _)| !name.ends_with(".diff") && !name.ends_with(".actual"));
    pictures.sort_by(|a, b| a.0.cmp(&b.0));
    pictures.dedup_by(|a, b| a.0 == b.0);
    let mut numbered = Vec::new();
    for (name, path) in pictures {
        let digits = name
            .rsplit(|it: char| !it.is_ascii_digit())
            .find(|it| !it.is_empty());
        let number = digits.and_then(|it| it.parse().ok()).with_context(|| {
            format!(
                "{} has no number; give it one, or move it out of the folder",
                path.display()
            )
        })?;
        numbered.push((number, path));
    }
    numbered.sort();
    if let Some([a, b]) = numbered.windows(2).find(|it| it[0].0 == it[1].0) {
        let (a, b) = (a.1.display(), b.1.display());
        bail!("{a} and {b} have the same number; keep one sequence to a folder");
    }
    Ok(numbered)
}
