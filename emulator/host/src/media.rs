//! Reads what the user names as media, and remembers where each came from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use qleap_machine::Contents;
use qleap_media::disk::Form;
use qleap_media::{Cartridge, Disk, File, names};
use qleap_session::plan::{self, Body, Built, Choices, Dataspace, Found, Notice, Origin, Source};

use crate::error::{Error, Result};
use crate::folder::Index;
use crate::kept::Kept;
use crate::stamp::Stamp;
use crate::writer::{self, Access};
use crate::{files, home};

/// Far more than the cartridge that a folder is read for.
const MAX_MEGABYTES: u64 = 16;
/// In place of a path, this leaves a drive empty.
pub const EMPTY_DRIVE: &str = "-";

/// Something for a drive.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Path(PathBuf),
    /// A project that has been built, with its image and its ELF file.
    Built(Built, PathBuf, PathBuf),
}

/// How a source was when it was read.
pub(crate) struct Provenance {
    path: PathBuf,
    stamp: Option<Stamp>,
    folder: Option<Index>,
}

/// A cartridge or a disk, and the file that its writes have to do with.
#[derive(Clone)]
pub(crate) struct Medium {
    pub contents: Contents,
    /// The image, zip file or folder that it came from, or the first of its loose files.
    pub path: PathBuf,
    pub place: Place,
}

/// Where a medium's writes belong, unless the run is to leave everything as it is.
#[derive(Clone)]
pub(crate) enum Place {
    /// In this image, as it was when it was read.
    Image(PathBuf, Option<Stamp>),
    Folder(Index),
    /// In the data folder, under this key.
    Kept(String),
    /// In a new file.
    New,
}

impl Named {
    /// A folder such as `.` gets its name, for the medium and for files saved beside it.
    pub fn path(&self) -> PathBuf {
        let (Self::Path(path) | Self::Built(_, path, _)) = self;
        let named = path.file_name().is_none().then(|| path.canonicalize().ok());
        named.flatten().unwrap_or_else(|| path.clone())
    }

    fn read(&self, notices: &mut Vec<String>) -> Result<(Source, Provenance)> {
        let path = self.path();
        let (stamp, start, mut folder) = (Stamp::at(&path), files::start_of(&path), None);
        let body = match self {
            Self::Built(built, ..) => Body::Built(built.clone()),
            _ if path.ends_with(EMPTY_DRIVE) => Body::Nothing,
            _ if path.is_dir() => {
                let (index, files) = Index::read(&path, notices)?;
                folder = Some(index);
                Body::Folder(files)
            }
            _ if Disk::is_image(&start) => Body::Disk(files::read_disk(&path)?),
            _ => Body::File(files::read(&path)?),
        };
        let source = Source {
            name: path.display().to_string(),
            file_name: file_name(&path),
            body,
        };
        Ok((
            source,
            Provenance {
                path,
                stamp,
                folder,
            },
        ))
    }

    /// What it holds, with nothing made of that.
    pub fn find(&self, notices: &mut Vec<String>) -> Result<Found> {
        let (source, _) = self.read(notices)?;
        telling(notices, |told| Found::of(source, Dataspace(None), told))
    }

    /// The medium for a drive of a QL that is running. Nothing is started.
    pub(crate) fn open(
        &self,
        has_disk_drives: bool,
        kept: &Kept,
        notices: &mut Vec<String>,
    ) -> Result<Medium> {
        let (source, provenance) = self.read(notices)?;
        let medium = telling(notices, |told| {
            plan::medium_of(source, has_disk_drives, kept, told)
        })?;
        Ok(Medium::of(&medium, &[provenance], kept))
    }
}

impl Medium {
    /// Of a plan that was made from these.
    pub fn of(medium: &plan::Medium, sources: &[Provenance], kept: &Kept) -> Self {
        let source = medium.source.map(|index| &sources[index]);
        let mut path = source.map_or_else(|| medium.name.clone().into(), |it| it.path.clone());
        let folder = source.and_then(|it| it.folder.as_ref());
        let place = match &medium.origin {
            Origin::Image => Some(Place::Image(path.clone(), source.and_then(|it| it.stamp))),
            Origin::ImageIn(name) => folder.and_then(|it| it.place(name)).map(|(image, stamp)| {
                path.clone_from(&image);
                Place::Image(image, Some(stamp))
            }),
            Origin::Folder => folder.cloned().map(Place::Folder),
            Origin::Kept(key) => Some(match kept.found(key) {
                Some((image, stamp)) => Place::Image(image, stamp),
                None => Place::Kept(key.clone()),
            }),
            Origin::Made => None,
        };
        Self {
            contents: medium.contents.clone(),
            place: place.unwrap_or(Place::New),
            path,
        }
    }
}

/// The one cartridge, or disk of some form, that these make.
pub fn convert(
    named: &[Named],
    form: Option<Form>,
    choices: &Choices,
    notices: &mut Vec<String>,
) -> Result<Contents> {
    let (sources, _) = read_all(named, None, notices)?;
    telling(notices, |told| plan::convert(sources, form, choices, told))
}

/// Folders are read without whatever is at or under `except`.
pub(crate) fn read_all(
    named: &[Named],
    except: Option<&Path>,
    notices: &mut Vec<String>,
) -> Result<(Vec<Source>, Vec<Provenance>)> {
    let read = |named: &Named| {
        let (mut source, provenance) = named.read(notices)?;
        if let (Body::Folder(files), Some(index), Some(except)) =
            (&mut source.body, &provenance.folder, except)
        {
            index.leave_out(except, files);
        }
        Ok((source, provenance))
    };
    named.iter().map(read).collect()
}

/// Passes on a plan's notices, which may explain its failure.
pub(crate) fn telling<T>(
    notices: &mut Vec<String>,
    work: impl FnOnce(&mut Vec<Notice>) -> Result<T, plan::PlanError>,
) -> Result<T> {
    let mut told = Vec::new();
    let outcome = work(&mut told);
    notices.extend(told.iter().map(Notice::to_string));
    Ok(outcome?)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The QL file in a host file.
pub fn read_file(path: &Path) -> Result<File> {
    File::from_host(&names::from_host(&file_name(path)), &files::read(path)?)
        .map_err(|error| Error::Container(path.into(), error))
}

/// The files of a folder for a disk, with its sub-folders as directories, and without `except`.
pub fn read_tree(folder: &Path, except: &Path, notices: &mut Vec<String>) -> Result<Vec<File>> {
    let (index, mut files) = Index::read(folder, notices)?;
    index.leave_out(except, &mut files);
    Ok(files)
}

/// The files of a folder for a cartridge, in order of name, without hidden ones and `except`.
pub fn read_folder(
    folder: &Path,
    except: Option<&Path>,
    notices: &mut Vec<String>,
) -> Result<Vec<File>> {
    let paths = paths_in(folder).map_err(|error| Error::Read(folder.into(), error))?;
    let except = except.and_then(|path| path.canonicalize().ok());
    let (mut files, mut size) = (Vec::new(), 0);
    for path in paths {
        if !path.is_file() {
            notices.push(format!(
                "left out {}: a cartridge holds only plain files",
                path.display()
            ));
        } else if path.canonicalize().ok() != except {
            let file = read_file(&path)?;
            size += file.contents.len() as u64;
            if size > MAX_MEGABYTES << 20 {
                return Err(Error::TooLarge(folder.into(), MAX_MEGABYTES));
            }
            files.push(file);
        }
    }
    Ok(files)
}

fn paths_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

/// The cartridge that `qleap basic` comes with. It is made, empty, the first time.
pub fn kept_cartridge() -> Result<PathBuf> {
    let path = home::folder("cartridges")?.join("basic.mdv");
    if path.exists() {
        return Ok(path);
    }
    let empty = Cartridge::from_files("basic", &[]).expect("no files always fit");
    let name = |number| {
        path.with_file_name(if number == 1 {
            "basic.mdv".into()
        } else {
            format!("basic-{number}.mdv")
        })
    };
    Ok(writer::create_numbered(
        &empty.to_qlay(),
        Access::default(),
        name,
    )?)
}
