//! The one way by which files are written.
//!
//! A [`Writer`] hands out a [`Target`] for each file that the user names, before any work is done,
//! unless writing there would destroy something. A target is replaced only when the new file is whole.

mod access;
mod draft;
mod kind;
mod series;

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

pub use access::Access;
pub use draft::{Draft, Pen, Target};
pub use kind::{CONVERTED, Kind};
pub use series::{Series, SeriesDraft};

/// Why a file was not written. Each has the name that it was given by.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The same command reads it.
    #[error("{0} is read by this command and would be overwritten; give the output another name")]
    Input(PathBuf),
    /// The same command writes it already.
    #[error("{0} is named for two outputs; give each a name of its own")]
    Twice(PathBuf),
    /// It holds something else.
    #[error("{0} exists and is not {1}; give the output another name, or remove that file first")]
    OtherKind(PathBuf, &'static str),
    /// The host refused.
    #[error("cannot write {0}: {1}")]
    Io(PathBuf, io::Error),
}

impl WriteError {
    /// For `map_err`.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io(path.into(), error)
    }
}

/// The files that one command reads and writes.
#[derive(Clone, Default)]
pub struct Writer {
    inputs: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
    access: Access,
}

impl Writer {
    /// Keeps an input from being overwritten. For a folder, that is the files that a QL could use.
    pub fn protect(&mut self, input: &Path) {
        self.inputs.insert(resolve(input));
        self.access = self.access.within(Access::of(input));
    }

    /// Checks that a file of this kind can be written there, and that nothing would be lost by it.
    pub fn claim(&mut self, path: &Path, kind: Kind) -> Result<Target, WriteError> {
        if is_device(path) {
            return Ok(Target::device(path));
        }
        let place = self.unclaimed(path)?;
        let is_in_medium = place.parent().is_some_and(|it| self.inputs.contains(it));
        if is_in_medium && kind.is_for_ql() && place.exists() {
            return Err(WriteError::Input(path.into()));
        }
        if !kind.may_replace(&place).map_err(WriteError::at(path))? {
            return Err(WriteError::OtherKind(path.into(), kind.name()));
        }
        let access = match kind.holds_guest_files() {
            true => self.access,
            false => Access::default(),
        };
        let target = Target::at(path, place.clone(), access);
        target.check()?;
        self.outputs.insert(place);
        Ok(target)
    }

    /// The one true name of each file that has been claimed.
    pub fn outputs(&self) -> &BTreeSet<PathBuf> {
        &self.outputs
    }

    /// Refuses a path that is an input, or another output.
    pub fn check_unclaimed(&self, path: &Path) -> Result<(), WriteError> {
        self.unclaimed(path).map(drop)
    }

    /// Makes a folder for outputs, unless it is an input.
    pub fn claim_folder(&mut self, folder: &Path) -> Result<(), WriteError> {
        self.unclaimed(folder).and_then(|_| make_folder(folder))
    }

    /// Claims a folder for numbered pictures, in place of those that qleap left there before.
    pub fn claim_series(
        &mut self,
        folder: &Path,
        is_own: impl Fn(&[u8]) -> bool,
    ) -> Result<Series, WriteError> {
        let series = Series::survey(folder, is_own)?;
        let claimed = self.inputs.iter().chain(&self.outputs);
        if let Some(place) = claimed.into_iter().find(|it| series.covers(it)) {
            self.unclaimed(place)?;
        }
        Ok(series)
    }

    fn unclaimed(&self, path: &Path) -> Result<PathBuf, WriteError> {
        match resolve(path) {
            place if self.inputs.contains(&place) => Err(WriteError::Input(path.into())),
            place if self.outputs.contains(&place) => Err(WriteError::Twice(path.into())),
            place => Ok(place),
        }
    }
}

/// Writes a file under the first name from number 1 on that is not in use, making its folder.
pub fn create_numbered(
    bytes: &[u8],
    access: Access,
    name: impl Fn(u32) -> PathBuf,
) -> Result<PathBuf, WriteError> {
    create_numbered_with(|draft| draft.add(bytes), access, name)
}

/// The same, for a file that is too large to be made in memory.
pub fn create_numbered_with(
    fill: impl FnOnce(&mut Draft) -> Result<(), WriteError>,
    access: Access,
    name: impl Fn(u32) -> PathBuf,
) -> Result<PathBuf, WriteError> {
    let first = name(1);
    make_folder(draft::folder_of(&first))?;
    let mut draft = Target::at(&first, first.clone(), access).draft_new()?;
    fill(&mut draft)?;
    draft.commit_as_first_free((1..).map(name))
}

/// Makes a folder and those above it.
pub fn make_folder(folder: &Path) -> Result<(), WriteError> {
    fs::create_dir_all(folder).map_err(WriteError::at(folder))
}

/// A file's one true name, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(draft::folder_of(link).join(link.read_link().ok()?));
    let ends = std::iter::successors(Some(path.to_owned()), follow);
    let end = ends.take(MOST_LINKS).last().unwrap_or_default();
    let end = path::absolute(&end).unwrap_or(end);
    let within = |known: &Path| {
        Some(
            known
                .canonicalize()
                .ok()?
                .join(end.strip_prefix(known).ok()?),
        )
    };
    let place = end.ancestors().find_map(within).unwrap_or(end);
    // Joining nothing on has left a separator at the end.
    place.components().collect()
}

/// A pipe, a terminal or the like, which holds nothing that could be lost.
fn is_device(path: &Path) -> bool {
    let is_standard_stream =
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].map(|it| path.starts_with(it));
    is_standard_stream.contains(&true)
        || path
            .metadata()
            .is_ok_and(|it| !it.is_file() && !it.is_dir())
}
