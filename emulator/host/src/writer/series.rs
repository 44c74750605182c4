//! A folder of numbered pictures, which a run replaces as a whole.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{WriteError, make_folder, resolve};

/// A folder that may be given a series.
pub struct Series {
    name: PathBuf,
    place: PathBuf,
}

impl Series {
    /// Refuses a folder in which a picture that is not qleap's own has the name of a frame.
    pub(super) fn survey(name: &Path, is_own: impl Fn(&[u8]) -> bool) -> Result<Self, WriteError> {
        let (name, place) = (name.to_owned(), resolve(name));
        let mut last = Vec::new();
        for path in frames_in(&name) {
            let bytes = fs::read(&path).map_err(WriteError::at(&path))?;
            if bytes != last && !is_own(&bytes) {
                return Err(WriteError::OtherKind(path, "a frame that qleap saved"));
            }
            last = bytes;
        }
        let existing = place.ancestors().find(|it| it.exists());
        hidden_folder(existing.unwrap_or(&place)).map_err(WriteError::at(&name))?;
        Ok(Self { name, place })
    }

    pub(super) fn covers(&self, place: &Path) -> bool {
        place.parent() == Some(&self.place) && is_frame(place)
    }

    /// Begins the new series, out of sight.
    pub fn draft(self) -> Result<SeriesDraft, WriteError> {
        make_folder(&self.name)?;
        Ok(SeriesDraft {
            hidden: hidden_folder(&self.name).map_err(WriteError::at(&self.name))?,
            folder: self.name,
            is_spoilt: false,
        })
    }
}

/// A series on its way. Dropped, it leaves the old one.
pub struct SeriesDraft {
    folder: PathBuf,
    hidden: TempDir,
    is_spoilt: bool,
}

impl SeriesDraft {
    /// Adds a picture.
    pub fn add(&mut self, number: u64, png: &[u8]) -> Result<(), WriteError> {
        let written = fs::write(self.hidden.path().join(format!("{number:06}.png")), png);
        self.is_spoilt |= written.is_err();
        written.map_err(WriteError::at(&self.folder))
    }

    /// Puts the series in place of the old one, unless some of it could not be written.
    pub fn commit(self) -> Result<(), WriteError> {
        let attempt = || -> io::Result<()> {
            if self.is_spoilt {
                return Err(io::Error::other("it is left as it was"));
            }
            frames_in(&self.folder)
                .iter()
                .try_for_each(fs::remove_file)?;
            frames_in(self.hidden.path()).iter().try_for_each(|new| {
                fs::rename(new, self.folder.join(new.file_name().unwrap_or_default()))
            })
        };
        attempt().map_err(WriteError::at(&self.folder))
    }
}

fn hidden_folder(within: &Path) -> io::Result<TempDir> {
    let made = tempfile::Builder::new()
        .prefix(".qleap-")
        .tempdir_in(within);
    made.map_err(|error| error.kind().into())
}

fn frames_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut frames: Vec<_> = entries
        .map(|it| it.path())
        .filter(|it| is_frame(it))
        .collect();
    frames.sort();
    frames
}

fn is_frame(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    let number = name.and_then(|name| name.strip_suffix(".png"));
    number.is_some_and(|it| {
        it.parse::<u32>()
            .is_ok_and(|number| format!("{number:06}") == it)
    })
}
