//! Reads what the user names as media, and remembers where each cartridge came from.

use std::path::{Path, PathBuf};
use std::{fs, io};

use qleap_media::{Cartridge, File, ImageError, names};
use qleap_session::plan::{self, Body, Built, Choices, Contents, Dataspace, Notice, Source};

use crate::error::{Error, Result};
use crate::files::{self, MAX_MEGABYTES};
use crate::home;
use crate::writer::{self, Access};

/// In place of a path, this leaves a drive empty.
const EMPTY_DRIVE: &str = "-";

/// Something for a drive.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Path(PathBuf),
    /// A project that has been built, with its image and its ELF file.
    Built(Built, PathBuf, PathBuf),
}

/// A cartridge, and the file that its writes have to do with.
#[derive(Clone)]
pub struct Medium {
    pub cartridge: Cartridge,
    /// The image, zip file or folder that it came from, or the first of its loose files.
    pub path: PathBuf,
    /// Whether the guest's writes may replace that.
    pub is_qlay_file: bool,
}

impl Named {
    /// A folder such as `.` gets its name, for the medium and for files saved beside it.
    pub fn path(&self) -> PathBuf {
        let (Self::Path(path) | Self::Built(_, path, _)) = self;
        let named = path.file_name().is_none().then(|| path.canonicalize().ok());
        named.flatten().unwrap_or_else(|| path.clone())
    }

    pub(crate) fn read(&self, notices: &mut Vec<String>) -> Result<Source> {
        let path = &self.path();
        let body = match self {
            Self::Built(built, ..) => Body::Built(built.clone()),
            _ if path.ends_with(EMPTY_DRIVE) => Body::Nothing,
            _ if path.is_dir() => Body::Folder(read_folder(path, None, notices)?),
            _ => Body::File(files::read(path).or_else(|error| start_of_disk(path).ok_or(error))?),
        };
        Ok(Source {
            name: path.display().to_string(),
            file_name: file_name(path),
            body,
        })
    }

    pub fn contents(&self, notices: &mut Vec<String>) -> Result<Contents> {
        let source = self.read(notices)?;
        telling(notices, |told| Contents::of(source, Dataspace(None), told))
    }

    /// The cartridge in an image, or in a zip file that holds one image.
    pub fn image(&self, notices: &mut Vec<String>) -> Result<Medium> {
        let (cartridge, is_qlay_file) = match self.contents(notices)? {
            Contents::Built(built) => (built.cartridge, false),
            Contents::Images(images) => {
                let medium = plan::only(&self.path().display().to_string(), images)?;
                (medium.cartridge, medium.is_qlay_file)
            }
            Contents::Files(_) => return Err(Error::NotImage(self.path())),
        };
        Ok(Medium {
            cartridge,
            path: self.path(),
            is_qlay_file,
        })
    }

    /// The cartridge for a drive of a QL that is running. Nothing is started.
    pub fn open(&self, notices: &mut Vec<String>) -> Result<Medium> {
        let source = self.read(notices)?;
        let medium = telling(notices, |told| plan::cartridge_of(source, told))?;
        Ok(Medium::of(&medium, std::slice::from_ref(self)))
    }
}

impl Medium {
    /// Of a plan that was made from these.
    pub(crate) fn of(medium: &plan::Medium, named: &[Named]) -> Self {
        Self {
            cartridge: medium.cartridge.clone(),
            path: (medium.source).map_or_else(|| medium.name.clone().into(), |it| named[it].path()),
            is_qlay_file: medium.is_qlay_file,
        }
    }
}

/// The one cartridge that these make, to be kept.
pub fn convert(named: &[Named], choices: &Choices, notices: &mut Vec<String>) -> Result<Cartridge> {
    let sources = read_all(named, notices)?;
    Ok(telling(notices, |told| plan::convert(sources, choices, told))?.cartridge)
}

pub(crate) fn read_all(named: &[Named], notices: &mut Vec<String>) -> Result<Vec<Source>> {
    named.iter().map(|it| it.read(notices)).collect()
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

/// A disk's image can be far over the limit on a file's size, and its start is enough to name it by.
fn start_of_disk(path: &Path) -> Option<Vec<u8>> {
    (files::read_start(path, 4).ok()).filter(|start| ImageError::for_disk(start).is_some())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// The QL file in a host file.
pub fn read_file(path: &Path) -> Result<File> {
    File::from_host(&names::from_host(&file_name(path)), &files::read(path)?)
        .map_err(|error| Error::Container(path.into(), error))
}

/// The files of a folder in order of name, without hidden ones and `except`.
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
