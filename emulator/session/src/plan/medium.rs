//! What the user gives, and the cartridges and disks that come of it.

use qleap_machine::Contents;
use qleap_media::disk::{Form, Name, Survey};
use qleap_media::{Archive, Cartridge, Disk, File, Volume};

use crate::qdos::ADDRESS_SPACE;
use crate::signature::STATE;

/// One thing that the user has named, read into memory.
#[derive(Clone)]
pub struct Source {
    /// What to call it in a message.
    pub name: String,
    /// The last part of that, which names it on the QL.
    pub file_name: String,
    pub body: Body,
}

impl Source {
    /// The most megabytes that a file which begins with these bytes may have, if it is read whole.
    pub fn most_megabytes(start: &[u8]) -> u64 {
        let may_hold_disks =
            Archive::is_zip(start) || Disk::is_image(start) || start.starts_with(STATE);
        // Otherwise sixteen times all that a QL can address.
        if may_hold_disks { 2048 } else { 16 }
    }
}

#[derive(Clone)]
pub enum Body {
    /// It leaves a drive empty.
    Nothing,
    File(Vec<u8>),
    /// The image of a disk, of which only what is in use has been read.
    Disk(Survey),
    /// With its sub-folders as directories.
    Folder(Vec<File>),
    Built(Built),
}

/// A program's cartridge, from a compiler.
#[derive(Clone, Debug, PartialEq)]
pub struct Built {
    pub cartridge: Cartridge,
    pub needs_expansion: bool,
}

/// What a drive is to hold, and its provenance.
#[derive(Clone)]
pub struct Medium {
    pub contents: Contents,
    /// The name of the source that it came from, or of the first of its loose files.
    pub name: String,
    /// That source's place in the list. A built-in game has none.
    pub source: Option<usize>,
    pub origin: Origin,
}

/// How a medium came of its source, and so where the guest's writes belong.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// The source is its image, in a format that is written, and may be replaced.
    Image,
    /// The same, for the file of this name in a folder.
    ImageIn(String),
    /// The source is a folder, which is kept in step with it.
    Folder,
    /// The source is a zip file or a built-in game, which never changes. The medium is kept elsewhere,
    /// under this key.
    Kept(String),
    /// Writes belong in a new file.
    Made,
}

impl Medium {
    pub(super) fn new(contents: Contents, name: &str, origin: Origin) -> Self {
        Self {
            contents,
            name: name.into(),
            source: None,
            origin,
        }
    }

    pub(super) fn made(cartridge: Cartridge, name: &str) -> Self {
        Self::new(Contents::Tape(cartridge), name, Origin::Made)
    }

    pub(super) fn form(&self) -> Option<&Form> {
        match &self.contents {
            Contents::Tape(_) => None,
            Contents::Disk(disk) => Some(disk.form()),
        }
    }

    /// Those of its files that a QL could load, one at a time.
    pub(super) fn files(&self) -> Box<dyn Iterator<Item = File> + '_> {
        match &self.contents {
            Contents::Tape(cartridge) => {
                let entries = Volume::read(cartridge).unwrap_or_default().entries;
                Box::new(entries.into_iter().map(|entry| entry.file))
            }
            Contents::Disk(disk) => {
                let records = disk.listed().into_iter();
                let files = records
                    .filter(|it| !it.is_directory() && it.data.len() < ADDRESS_SPACE as usize);
                Box::new(files.map(|it| it.to_file()))
            }
        }
    }

    /// The file that a QL finds by a name.
    pub(super) fn file(&self, name: &str) -> Option<File> {
        match &self.contents {
            Contents::Tape(_) => self.files().find(|file| file.is_named(name)),
            Contents::Disk(disk) => {
                let record = disk
                    .find(&Name::nearest(name))
                    .filter(|it| !it.is_directory());
                record.map(|it| it.to_file())
            }
        }
    }
}
