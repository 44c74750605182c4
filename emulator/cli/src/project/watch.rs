//! `--watch`: builds a project again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use qleap_host::media::Named;
use qleap_toolchain::Package;
use walkdir::WalkDir;

use super::build;

const PERIOD: Duration = Duration::from_millis(150);

pub struct Rebuild {
    /// The project's place among the media.
    pub place: usize,
    pub outcome: Result<Named>,
    pub time: Duration,
}

pub fn start(media: &[PathBuf]) -> Result<Receiver<Rebuild>> {
    let place = media.iter().position(|path| super::is_project(path));
    let place = place.context("--watch needs a game's folder, as in `qleap run . --watch`")?;
    let dir = media[place].canonicalize()?;
    let folders: Vec<PathBuf> = Package::open(&dir)?.folders().map(Path::to_owned).collect();
    let (sender, receiver) = mpsc::channel();
    let mut seen = sources(&folders);
    thread::spawn(move || {
        loop {
            thread::sleep(PERIOD);
            let now = sources(&folders);
            if now != seen {
                seen = now;
                let start = Instant::now();
                let outcome = build::afresh(&dir);
                let time = start.elapsed();
                if sender
                    .send(Rebuild {
                        place,
                        outcome,
                        time,
                    })
                    .is_err()
                {
                    return;
                }
            }
        }
    });
    Ok(receiver)
}

/// The files that a build may read, and when each was changed. Scripts write under `tests`, and
/// the files beside Cargo.toml are the user's screenshots and the like.
fn sources(folders: &[PathBuf]) -> Vec<(PathBuf, SystemTime)> {
    let is_source = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_stray = entry.file_type().is_file() && !["Cargo.toml", "build.rs"].contains(&&*name);
        match entry.depth() {
            0 => true,
            1 if is_stray || name == "target" || name == "tests" => false,
            _ => !name.starts_with(['.', '#']) && !name.ends_with('~'),
        }
    };
    let walk = |folder| {
        WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_source)
    };
    let files = folders.iter().flat_map(walk).flatten();
    files
        .filter(|entry| !entry.file_type().is_dir())
        .filter_map(|entry| {
            Some((
                entry.path().into(),
                entry.path().metadata().ok()?.modified().ok()?,
            ))
        })
        .collect()
}
