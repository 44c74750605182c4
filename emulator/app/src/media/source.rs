//! What a path holds, told by its contents and never by its name.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use qleap_media::{Archive, Cartridge, File, ImageError, ImageFormat};

use super::{Built, MediaOptions, Medium, elf};
use crate::mdv::names;
use crate::report::notice;
use crate::{caves, files, project};

/// As for a zip file.
const MAX_FOLDER_MEGABYTES: usize = 16;

pub enum Source {
    /// An image, or those in a zip file or folder.
    Images(Vec<Medium>),
    Files(Files),
    Built(Built),
}

pub enum Files {
    One(File),
    /// From a zip file or folder.
    Many(Archive),
}

impl Source {
    pub fn read(path: &Path, options: &MediaOptions) -> Result<Self> {
        let named = || path.display().to_string();
        if project::is_project(path) {
            return project::built(path).map(Self::Built);
        }
        if path.is_dir() {
            let mut archive = Archive::default();
            archive.files = read_folder(path, None)?;
            return Self::unpacked(path, archive);
        }
        // Disk images can be far over the limit on a file's size.
        let bytes = files::read(path).map_err(|error| match disk_at(path) {
            Some(disk) => refusal(disk).context(named()),
            None => error,
        })?;
        if Archive::is_zip(&bytes) {
            return Self::unpacked(path, Archive::read(&bytes).with_context(named)?);
        }
        if elf::is_elf(&bytes) {
            return elf::load(path, &bytes, options)
                .map(Self::Built)
                .with_context(named);
        }
        if caves::is_cave_file(path, &bytes) {
            return Ok(Self::Images(vec![Medium {
                cartridge: caves::cartridge(path, &bytes)?,
                path: path.into(),
                is_qlay_file: false,
            }]));
        }
        match Cartridge::from_image(&bytes) {
            Ok((cartridge, format)) => Ok(Self::Images(vec![Medium {
                cartridge,
                path: path.into(),
                is_qlay_file: format == ImageFormat::Qlay,
            }])),
            // Nothing of an image's size could go on a cartridge as a file.
            Err(ImageError::Foreign) if bytes.len() != Cartridge::QLAY_SIZE => {
                Ok(Self::Files(Files::One(host_file(path, &bytes)?)))
            }
            Err(error) => Err(refusal(error).context(named())),
        }
    }

    /// Images count for more than the notes that come with them, but for less than a BOOT.
    fn unpacked(path: &Path, mut archive: Archive) -> Result<Self> {
        ensure!(
            !archive.files.is_empty(),
            "{} holds no files",
            path.display()
        );
        let (mut images, mut refused) = (Vec::new(), None);
        archive.files.retain(|file| {
            match Cartridge::from_image(&file.contents) {
                Err(ImageError::Foreign | ImageError::Empty) => return true,
                Err(error) => {
                    let place = format!("{} in {}", file.name, path.display());
                    refused = Some(refusal(error).context(place));
                }
                Ok((cartridge, _)) => images.push(Medium {
                    cartridge,
                    path: path.into(),
                    is_qlay_file: false,
                }),
            }
            false
        });
        let has_boot = archive.files.iter().any(|file| file.is_named("boot"));
        match refused {
            _ if !has_boot && !images.is_empty() => Ok(Self::Images(images)),
            Some(error) if !has_boot => Err(error),
            _ => Ok(Self::Files(Files::Many(archive))),
        }
    }
}

/// The cartridge in an image, or in a zip file that holds one image.
pub fn read_image(path: &Path) -> Result<Medium> {
    match Source::read(path, &MediaOptions::default())? {
        Source::Built(built) => Ok(built.medium),
        Source::Images(images) => only(path, images),
        Source::Files(_) => Err(not_an_image(path)),
    }
}

pub fn only(path: &Path, mut media: Vec<Medium>) -> Result<Medium> {
    match media.len() {
        1 => Ok(media.remove(0)),
        count => bail!(
            "{} gives {count} cartridges, and one is wanted here",
            path.display()
        ),
    }
}

pub fn not_an_image(path: &Path) -> anyhow::Error {
    let (path, error) = (path.display(), ImageError::Foreign);
    anyhow::anyhow!("{path}: {error}; `qleap mdv create` puts files on a cartridge")
}

fn refusal(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Floppy | ImageError::QxlWin => anyhow::anyhow!(
            "{error}; qleap has no disk drives, so copy its files into a folder and open that"
        ),
        _ => error.into(),
    }
}

fn disk_at(path: &Path) -> Option<ImageError> {
    let mut start = [0; 4];
    fs::File::open(path).ok()?.read_exact(&mut start).ok()?;
    ImageError::for_disk(&start)
}

pub fn read_file(path: &Path) -> Result<File> {
    host_file(path, &files::read(path)?)
}

fn host_file(path: &Path, bytes: &[u8]) -> Result<File> {
    let name = names::from_host(&path.file_name().unwrap_or_default().to_string_lossy());
    File::from_host(&name, bytes).with_context(|| path.display().to_string())
}

/// The files of a folder in order of name, without hidden ones and `except`.
pub fn read_folder(folder: &Path, except: Option<&Path>) -> Result<Vec<File>> {
    let paths = paths_in(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let except = except.and_then(|path| path.canonicalize().ok());
    let (mut files, mut size) = (Vec::new(), 0);
    for path in paths {
        if !path.is_file() {
            let path = path.display();
            notice(format_args!(
                "left out {path}: a cartridge holds only plain files"
            ));
        } else if path.canonicalize().ok() != except {
            let file = read_file(&path)?;
            size += file.contents.len();
            ensure!(
                size <= MAX_FOLDER_MEGABYTES << 20,
                "{} holds over the limit of {MAX_FOLDER_MEGABYTES} MB",
                folder.display()
            );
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
