//! What a source holds, told by its contents and never by its name.

use std::io::Cursor;

use qleap_elf::Elf;
use qleap_machine::Contents;
use qleap_media::disk::{Name, Survey};
use qleap_media::{Archive, Cartridge, Disk, File, ImageError, ImageFormat, Qlpak, Volume, names};

use super::choices::Dataspace;
use super::medium::{Body, Built, Medium, Origin, Source};
use super::notice::{Notice, PlanError, describe_damage};
use super::{caves, elf};
use crate::rom::sha256;

/// Enough of a zip file's hash to tell it from all others that a user has.
const KEY_LENGTH: usize = 16;

pub enum Found {
    /// An image, or those in a zip file or folder.
    Images(Vec<Image>, Option<Qlpak>),
    File(File),
    Files(Files),
    Built(Built),
}

pub enum Image {
    Tape(Cartridge, Origin),
    Disk(Survey, Origin),
}

/// From a zip file or a folder.
pub struct Files {
    pub files: Vec<File>,
    pub qlpak: Option<Qlpak>,
    pub origin: Origin,
}

impl Image {
    pub fn read(bytes: &[u8]) -> Result<Self, PlanError> {
        if Disk::is_image(bytes) {
            return Ok(Self::of_disk(Disk::read(Cursor::new(bytes))?));
        }
        Ok(match Cartridge::from_image(bytes)? {
            (cartridge, ImageFormat::Qlay) => Self::Tape(cartridge, Origin::Image),
            (cartridge, _) => Self::Tape(cartridge, Origin::Made),
        })
    }

    /// Writing a damaged disk anew would lose what a repair might yet save.
    fn of_disk(survey: Survey) -> Self {
        let origin = if survey.damaged.is_empty() {
            Origin::Image
        } else {
            Origin::Made
        };
        Self::Disk(survey, origin)
    }

    pub fn into_contents(self) -> Contents {
        match self {
            Self::Tape(cartridge, _) => Contents::Tape(cartridge),
            Self::Disk(survey, _) => Contents::Disk(survey.disk),
        }
    }

    fn origin(&mut self) -> &mut Origin {
        let (Self::Tape(_, origin) | Self::Disk(_, origin)) = self;
        origin
    }

    /// The guest gets it as it is, and may never read a part that is damaged.
    pub(super) fn into_medium(self, name: &str, notices: &mut Vec<Notice>) -> Medium {
        let (volume, contents, origin) = match self {
            Self::Tape(cartridge, origin) => (
                Volume::read(&cartridge).ok(),
                Contents::Tape(cartridge),
                origin,
            ),
            Self::Disk(survey, origin) => {
                let volume = (!survey.damaged.is_empty()).then(|| survey.clone().into());
                (volume, Contents::Disk(survey.disk), origin)
            }
        };
        let medium = Medium::new(contents, name, origin);
        let ending = medium.form().map_or("mdv", |it| it.extension());
        let damage = volume.as_ref().and_then(describe_damage);
        notices.extend(damage.map(|it| Notice::Damaged(name.into(), it, ending)));
        medium
    }
}

impl Found {
    pub fn of(
        source: Source,
        dataspace: Dataspace,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, PlanError> {
        let name = &source.name;
        match source.body {
            Body::Nothing => Ok(Self::Images(Vec::new(), None)),
            Body::Built(built) => Ok(Self::Built(built)),
            Body::Disk(survey) => Ok(Self::Images(vec![Image::of_disk(survey)], None)),
            Body::Folder(files) => {
                let mut archive = Archive::default();
                archive.files = files;
                Self::unpacked(name, archive, None)
            }
            Body::File(bytes) if Archive::is_zip(&bytes) => {
                let archive = Archive::read(&bytes).map_err(PlanError::within(name))?;
                if archive.files.is_empty() && archive.disks.is_empty() {
                    return Err(PlanError::NoFiles(name.into()));
                }
                Self::unpacked(name, archive, Some(&sha256(&bytes)[..KEY_LENGTH]))
            }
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
        let image = match Image::read(bytes) {
            Err(_) if caves::is_cave_file(file_name, bytes) => {
                return caves::game(name, bytes, notices).map(Self::Built);
            }
            // Whatever has just an image's size is meant as one.
            Err(PlanError::Image(ImageError::Foreign)) if bytes.len() != Cartridge::QLAY_SIZE => {
                return Ok(Self::File(File::from_host(
                    &names::from_host(file_name),
                    bytes,
                )?));
            }
            image => image?,
        };
        Ok(Self::Images(vec![image], None))
    }

    /// Images count for more than the notes that come with them, but for less than a BOOT. Only a
    /// zip file has a `key`.
    fn unpacked(name: &str, archive: Archive, key: Option<&str>) -> Result<Self, PlanError> {
        let (mut images, mut refused) = (Vec::new(), None);
        if !archive.files.iter().any(|file| file.is_named("boot")) {
            let folders = archive
                .files
                .iter()
                .filter(|it| it.file_type == File::DIRECTORY);
            let folders = std::collections::HashSet::<_>::from_iter(
                folders.map(|it| Name::nearest(&it.name)),
            );
            let is_on_top = |it: &&File| {
                !Name::nearest(&it.name)
                    .prefixes()
                    .any(|it| folders.contains(&it))
            };
            for file in archive.files.iter().filter(is_on_top) {
                match Image::read(&file.contents) {
                    Ok(image) => images.push((file.name.clone(), image)),
                    Err(PlanError::Image(ImageError::Foreign | ImageError::Empty)) => {}
                    Err(error) => {
                        refused = Some(PlanError::within(&format!("{} in {name}", file.name))(
                            error,
                        ))
                    }
                }
            }
            images.extend(
                archive
                    .disks
                    .into_iter()
                    .map(|(name, it)| (name, Image::of_disk(it))),
            );
        }
        if images.is_empty() {
            let files = Files {
                files: archive.files,
                qlpak: archive.qlpak,
                origin: key.map_or(Origin::Folder, |key| Origin::Kept(key.into())),
            };
            return refused.map_or(Ok(Self::Files(files)), Err);
        }
        images.sort_by_cached_key(|(name, _)| (slot(archive.qlpak.as_ref(), name), name.clone()));
        let placed = (1..)
            .zip(images)
            .map(|(number, (name, mut image)): (u32, _)| {
                match (key, image.origin()) {
                    (Some(key), origin) => *origin = Origin::Kept(format!("{key}-{number}")),
                    (None, origin @ Origin::Image) => *origin = Origin::ImageIn(name),
                    (None, _) => {}
                }
                image
            });
        Ok(Self::Images(placed.collect(), archive.qlpak))
    }
}

/// The drive that a qlpak names for one of its images. Others come after.
fn slot(qlpak: Option<&Qlpak>, image: &str) -> u8 {
    let names_it = |slot: &u8| {
        let setting = qlpak.and_then(|it| it.setting(&format!("Slot{slot}")));
        setting.is_some_and(|it| it.to_lowercase().ends_with(&image.to_lowercase()))
    };
    (1..=8).find(names_it).unwrap_or(u8::MAX)
}

/// The one medium that a source gave.
pub fn only<T>(name: &str, mut media: Vec<T>) -> Result<T, PlanError> {
    match media.len() {
        1 => Ok(media.remove(0)),
        count => Err(PlanError::NotOne(name.into(), count)),
    }
}
