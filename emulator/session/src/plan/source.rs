//! What a source holds, told by its contents and never by its name.

use qleap_elf::Elf;
use qleap_media::{Archive, Cartridge, File, ImageError, ImageFormat, names};

use super::choices::Dataspace;
use super::medium::{Body, Built, Medium, Source};
use super::notice::{Notice, PlanError};
use super::{caves, elf};

pub enum Contents {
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

impl Contents {
    pub fn of(
        source: Source,
        dataspace: Dataspace,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, PlanError> {
        let name = &source.name;
        match source.body {
            Body::Nothing => Ok(Self::Images(Vec::new())),
            Body::Built(built) => Ok(Self::Built(built)),
            Body::Folder(files) => {
                let mut archive = Archive::default();
                archive.files = files;
                Self::unpacked(name, archive)
            }
            Body::File(bytes) if Archive::is_zip(&bytes) => Self::unpacked(
                name,
                Archive::read(&bytes).map_err(PlanError::within(name))?,
            ),
            Body::File(bytes) => Self::of_file(name, &source.file_name, &bytes, dataspace, notices)
                .map_err(PlanError::within(name)),
        }
    }

    fn of_file(
        name: &str,
        file_name: &str,
        bytes: &[u8],
        dataspace: Dataspace,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, PlanError> {
        if Elf::is_elf(bytes) {
            return elf::load(bytes, dataspace).map(Self::Built);
        }
        let (cartridge, is_qlay_file) = match Cartridge::from_image(bytes) {
            Ok((cartridge, format)) => (cartridge, format == ImageFormat::Qlay),
            Err(_) if caves::is_cave_file(file_name, bytes) => {
                (caves::cartridge(name, bytes, notices)?, false)
            }
            // Nothing of an image's size could go on a cartridge as a file.
            Err(ImageError::Foreign) if bytes.len() != Cartridge::QLAY_SIZE => {
                let file = File::from_host(&names::from_host(file_name), bytes)?;
                return Ok(Self::Files(Files::One(file)));
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self::Images(vec![Medium {
            is_qlay_file,
            ..Medium::made(cartridge, name)
        }]))
    }

    /// Images count for more than the notes that come with them, but for less than a BOOT.
    fn unpacked(name: &str, mut archive: Archive) -> Result<Self, PlanError> {
        if archive.files.is_empty() {
            return Err(PlanError::NoFiles(name.into()));
        }
        let (mut images, mut refused) = (Vec::new(), None);
        archive.files.retain(|file| {
            match Cartridge::from_image(&file.contents) {
                Err(ImageError::Foreign | ImageError::Empty) => return true,
                Err(error) => {
                    refused = Some(PlanError::within(&format!("{} in {name}", file.name))(
                        error,
                    ))
                }
                Ok((cartridge, _)) => images.push(Medium::made(cartridge, name)),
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

/// The one cartridge that a source gave.
pub fn only(name: &str, mut media: Vec<Medium>) -> Result<Medium, PlanError> {
    match media.len() {
        1 => Ok(media.remove(0)),
        count => Err(PlanError::NotOne(name.into(), count)),
    }
}
