//! `--watch`: builds a project again when its files change, and reloads any other medium when it does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Result, ensure};
use qleap_host::media::Named;
use qleap_toolchain::Package;
use walkdir::{DirEntry, WalkDir};

const PERIOD: Duration = Duration::from_millis(150);

pub struct Rebuild {
    /// The medium's place among the others.
    pub place: usize,
    pub outcome: Result<Named>,
    /// How long a project took to build.
    pub time: Option<Duration>,
}

pub fn start(media: &[PathBuf]) -> Result<Receiver<Rebuild>> {
    let watched = Vec::from_iter(
        media
            .iter()
            .cloned()
            .enumerate()
            .filter(|(_, it)| it.exists()),
    );
    ensure!(
        !watched.is_empty(),
        "--watch needs a game's folder or file, as in `qleap run . --watch`"
    );
    let (sender, receiver) = mpsc::channel();
    for (place, path) in watched {
        let (mut inputs, sender) = (Inputs::of(&path)?, sender.clone());
        let mut built = inputs.stamps();
        thread::spawn(move || {
            let mut last = built.clone();
            loop {
                thread::sleep(PERIOD);
                let now = inputs.stamps();
                // A file that is still changing, or has gone, is in the middle of being made.
                if std::mem::replace(&mut last, now.clone()) == now && now != built && path.exists()
                {
                    let (start, is_project) = (Instant::now(), super::is_project(&path));
                    let outcome = super::named_afresh(&path);
                    let time = is_project.then(|| start.elapsed());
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
                    // Cargo.toml may now list other files.
                    (built, inputs) = (now, Inputs::of(&path).unwrap_or(inputs));
                }
            }
        });
    }
    Ok(receiver)
}

struct Inputs {
    crates: Vec<PathBuf>,
    /// Files, and folders in which every file counts.
    others: Vec<PathBuf>,
}

impl Inputs {
    fn of(path: &Path) -> Result<Self> {
        if !super::is_project(path) {
            return Ok(Self {
                crates: Vec::new(),
                others: vec![path.into()],
            });
        }
        let package = Package::open(path)?;
        Ok(Self {
            crates: package.folders().map(Path::to_owned).collect(),
            others: package.files().into(),
        })
    }

    /// When each file was changed, and its length.
    fn stamps(&self) -> BTreeMap<PathBuf, (SystemTime, u64)> {
        let sources = self.crates.iter().flat_map(|it| files(it, is_source));
        let stamp = |path: PathBuf| {
            let metadata = path.metadata().ok()?;
            Some((path, (metadata.modified().ok()?, metadata.len())))
        };
        sources
            .chain(self.others.iter().flat_map(|it| files(it, |_| true)))
            .filter_map(stamp)
            .collect()
    }
}

/// Scripts write under `tests`, and the files beside Cargo.toml are the user's screenshots and the like.
fn is_source(entry: &DirEntry) -> bool {
    let is_among = |names: [&str; 2]| names.iter().any(|&it| entry.file_name() == it);
    match entry.file_type().is_file() {
        _ if entry.depth() > 1 => true,
        true => is_among(["Cargo.toml", "build.rs"]),
        false => !is_among(["target", "tests"]),
    }
}

fn files(path: &Path, is_wanted: fn(&DirEntry) -> bool) -> impl Iterator<Item = PathBuf> {
    let counts = move |it: &DirEntry| {
        it.depth() == 0 || is_wanted(it) && !super::is_stray(&it.file_name().to_string_lossy())
    };
    let entries = WalkDir::new(path)
        .into_iter()
        .filter_entry(counts)
        .flatten();
    entries
        .filter(|it| !it.file_type().is_dir())
        .map(DirEntry::into_path)
}
