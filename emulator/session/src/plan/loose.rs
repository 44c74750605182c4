//! The medium that is made in memory for files that come without one.

use qleap_machine::Contents;
use qleap_media::disk::{Form, Name, Record};
use qleap_media::listing::{self, ListingError};
use qleap_media::{Cartridge, Disk, File, names};

use super::choices::Choices;
use super::medium::{Medium, Origin};
use super::notice::{Notice, PlanError};
use super::program::{Kind, is_named_as_listing};
use super::source::Files;
use crate::qdos::{END_OF_128K, END_OF_640K, RAM};

type Result<T> = std::result::Result<T, PlanError>;

/// The files that the user names one by one, and at most one zip file's or folder's.
pub struct Loose {
    /// The name of its first source, and the medium's name that comes of that.
    name: String,
    label: String,
    files: Vec<File>,
    /// Those that were named one by one, as the QL has them.
    pub named: Vec<String>,
    /// It has none until a zip file or folder is added.
    pub origin: Option<Origin>,
    pub needs_expansion: bool,
}

impl Loose {
    pub fn new(name: &str, file_name: &str) -> Self {
        Self {
            name: name.into(),
            label: names::for_medium(file_name),
            files: Vec::new(),
            named: Vec::new(),
            origin: None,
            needs_expansion: false,
        }
    }

    pub fn add_named(
        &mut self,
        name: &str,
        mut file: File,
        choices: &Choices,
        notices: &mut Vec<Notice>,
    ) -> Result<()> {
        if let Some(address) = choices.load_at.filter(|_| self.named.is_empty()) {
            self.make_room_at(address, &file)?;
        } else if Kind::of(&file) == Kind::Listing {
            translate(&mut file, true, notices).map_err(PlanError::within(name))?;
        }
        let file = renamed(file, notices);
        if self.named.iter().any(|it| file.is_named(it)) {
            return Err(PlanError::Build(qleap_media::BuildError::SameName(
                file.name,
            )));
        }
        self.named.push(file.name.clone());
        self.files.retain(|it| !it.is_named(&file.name));
        self.files.push(file);
        Ok(())
    }

    pub fn add_all(&mut self, files: Files, notices: &mut Vec<Notice>) {
        /// More would hide all else.
        const MOST_TOLD: usize = 20;
        let mut told = Vec::new();
        for file in files
            .files
            .into_iter()
            .filter(|file| !self.named.iter().any(|it| file.is_named(it)))
        {
            self.files
                .push(renamed(adapted(file, false, &mut told), &mut told));
        }
        if files.qlpak.is_some() {
            // Its listings are as its QL ran them, whatever their characters seem to be.
            told.retain(|it| !matches!(it, Notice::LeftAlone(..) | Notice::Listing(..)));
        }
        let more = told.len().saturating_sub(MOST_TOLD);
        notices.extend(told.into_iter().take(MOST_TOLD));
        notices.extend((more > 0).then(|| Notice::MoreFaults(self.name.clone(), more)));
        self.origin = Some(files.origin);
    }

    /// Its files on a disk, whatever they are to end up on.
    pub fn into_medium(self) -> Result<Medium> {
        let record = |file: File| Record::from_file(Name::nearest(&file.name), &file);
        let records = self.files.into_iter().map(record).collect();
        let disk = Disk::with_records(Name::nearest(&self.label), Form::Loose, records);
        let origin = match self.origin {
            // What is kept for a zip file must not depend on what it was named with.
            Some(Origin::Kept(_)) if !self.named.is_empty() => Origin::Made,
            origin => origin.unwrap_or(Origin::Made),
        };
        let disk = disk.map_err(PlanError::within(&self.name))?;
        Ok(Medium::new(Contents::Disk(disk), &self.name, origin))
    }

    fn make_room_at(&mut self, address: u32, file: &File) -> Result<()> {
        let end = address.saturating_add(file.contents.len() as u32);
        if !address.is_multiple_of(2) || address < RAM || end > END_OF_640K {
            return Err(PlanError::LoadAddress(file.name.clone()));
        }
        self.needs_expansion |= end > END_OF_128K;
        Ok(())
    }
}

/// A file from a folder or a zip file, as a QL needs it. Text that only looks like a listing may be
/// a program's data, so it changes only if a QL could not read it.
pub fn adapted(mut file: File, is_to_start: bool, notices: &mut Vec<Notice>) -> File {
    let is_program = is_to_start || is_named_as_listing(&file.name);
    if (is_program || listing::is_from_editor(&file.contents))
        && Kind::of(&file) == Kind::Listing
        && let Err(error) = translate(&mut file, is_program, notices)
    {
        notices.push(Notice::LeftAlone(file.name.clone(), error));
    }
    file
}

fn translate(
    file: &mut File,
    is_program: bool,
    notices: &mut Vec<Notice>,
) -> std::result::Result<(), ListingError> {
    let (mut text, warning) = listing::tidy(&file.contents)?;
    notices.extend(warning.map(|it| Notice::Listing(file.name.clone(), it)));
    // A QL obeys a BOOT without numbers line by line, which some depend on.
    if is_program && !file.is_named("boot") {
        text = listing::numbered(&text)?;
    }
    file.contents = text;
    Ok(())
}

fn renamed(mut file: File, notices: &mut Vec<Notice>) -> File {
    let name = Name::nearest(&file.name).to_string();
    if name != file.name {
        notices.push(Notice::Renamed(
            std::mem::replace(&mut file.name, name.clone()),
            name,
        ));
    }
    file
}

/// A disk's files on a cartridge for a QL with no other drives, behind a BOOT if one is given. Its
/// listings get this microdrive in place of `flp1_`.
pub fn on_cartridge(
    disk: &Disk,
    drive: usize,
    boot: Option<File>,
    choices: &Choices,
) -> Result<Cartridge> {
    let records = disk.listed().into_iter().filter(|it| !it.is_directory());
    let mut files = Vec::from_iter(records.map(|it| it.to_file()));
    for file in &mut files {
        if let Some(job) = choices
            .dataspace
            .restore_or_guess(file)
            .filter(|_| choices.load_at.is_none())
        {
            *file = job;
        } else if Kind::of(file) == Kind::Listing {
            redirect(&mut file.contents, drive);
        }
    }
    if let Some(boot) = boot {
        files.retain(|file| !file.is_named("boot"));
        files.insert(0, boot);
    }
    Ok(Cartridge::from_files(
        &String::from_iter(disk.label.to_string().chars().take(Cartridge::MAX_NAME)),
        &files,
    )?)
}

fn redirect(listing: &mut [u8], drive: usize) {
    let (old, new) = (b"flp1_", format!("mdv{drive}_"));
    for at in 0..listing.len().saturating_sub(old.len() - 1) {
        let place = &mut listing[at..][..old.len()];
        if place.eq_ignore_ascii_case(old) {
            place.copy_from_slice(new.as_bytes());
        }
    }
}
