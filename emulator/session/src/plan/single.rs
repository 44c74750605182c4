//! One medium by itself: for a QL that is running, or for a new image.

use qleap_machine::Contents;
use qleap_media::disk::{Form, Name, Record};

use super::choices::Choices;
use super::drives::Drives;
use super::first::First;
use super::loose::on_cartridge;
use super::medium::{Medium, Origin, Source};
use super::notice::{Notice, PlanError};
use super::source::only;
use crate::rom::Image;

/// What a front end keeps for its user. `()` keeps nothing.
pub trait Keeper {
    /// The ROMs that media may ask for.
    fn roms(&self) -> Vec<Image> {
        Vec::new()
    }

    /// A zip file's medium as the guest last left it, and where that is kept.
    fn saved(&self, _key: &str) -> Result<Option<(Contents, String)>, String> {
        Ok(None)
    }
}

impl Keeper for () {}

/// Puts what the guest last left of a zip file's medium in its place.
pub(super) fn take_saved(
    medium: &mut Medium,
    keeper: &dyn Keeper,
    notices: &mut Vec<Notice>,
) -> Result<(), PlanError> {
    let Origin::Kept(key) = &medium.origin else {
        return Ok(());
    };
    let Some((saved, place)) = keeper.saved(key).map_err(PlanError::Saved)? else {
        return Ok(());
    };
    medium.contents = like(saved, &medium.contents)?;
    notices.push(Notice::Saved(medium.name.clone(), place));
    Ok(())
}

/// A medium that has come back from an image, as the kind of thing that it was before.
pub fn like(saved: Contents, original: &Contents) -> Result<Contents, PlanError> {
    Ok(match (saved, original) {
        (Contents::Disk(disk), Contents::Disk(old)) if *old.form() == Form::Loose => {
            Contents::Disk(disk.to_form(Form::Loose)?)
        }
        (Contents::Tape(tape), Contents::Disk(_)) => {
            Contents::Disk(qleap_media::Disk::from_cartridge(&tape).ok_or(PlanError::Unreadable)?)
        }
        (saved, _) => saved,
    })
}

/// The medium for a source that is put in a drive while the QL runs. Nothing is started. With no
/// disk drives, loose files go on a cartridge.
pub fn medium_of(
    source: Source,
    has_disk_drives: bool,
    keeper: &dyn Keeper,
    notices: &mut Vec<Notice>,
) -> Result<Medium, PlanError> {
    let (name, choices) = (source.name.clone(), Choices::default());
    let drives = Drives::fill(vec![source], &choices, notices)?;
    let mut medium = only(&name, drives.places.into_iter().flatten().collect())?;
    take_saved(&mut medium, keeper, notices)?;
    if let Contents::Disk(disk) = &medium.contents
        && *disk.form() == Form::Loose
        && !has_disk_drives
    {
        let cartridge = on_cartridge(disk, 1, None, &choices).map_err(PlanError::within(&name))?;
        (medium.contents, medium.origin) = (Contents::Tape(cartridge), Origin::Made);
    }
    Ok(medium)
}

/// The one cartridge, or disk of some form, that sources make. An image gains a BOOT only on request.
pub fn convert(
    sources: Vec<Source>,
    form: Option<Form>,
    choices: &Choices,
    notices: &mut Vec<Notice>,
) -> Result<Contents, PlanError> {
    let name = sources
        .first()
        .map(|it| it.name.clone())
        .unwrap_or_default();
    let mut drives = Drives::fill(sources, choices, notices)?;
    let is_loose = only(&name, drives.media().collect())?.form() == Some(&Form::Loose);
    let first = First::of(&mut drives, choices, &mut Vec::new())?
        .filter(|_| is_loose || choices.start.is_some() || choices.dataspace.0.is_some());
    let boot = first
        .as_ref()
        .filter(|_| is_loose || choices.start.is_some())
        .map(|it| it.boot(choices));
    let boot = boot.transpose()?.flatten();
    let mut medium = only(&name, drives.places.into_iter().flatten().collect())?;
    let converted = match (&medium.contents, form) {
        (Contents::Tape(_), None) => {
            first.inspect(|it| it.patch(&mut medium, boot, choices, notices));
            Ok(medium.contents)
        }
        (Contents::Disk(disk), None) => on_cartridge(disk, 1, boot, choices).map(Contents::Tape),
        (_, Some(form)) => on_disk(&medium, form, boot, choices).map(Contents::Disk),
    };
    converted.map_err(PlanError::within(&name))
}

fn on_disk(
    medium: &Medium,
    form: Form,
    boot: Option<qleap_media::File>,
    choices: &Choices,
) -> Result<qleap_media::Disk, PlanError> {
    let mut disk = match &medium.contents {
        Contents::Tape(cartridge) => {
            qleap_media::Disk::from_cartridge(cartridge).ok_or(PlanError::Unreadable)?
        }
        Contents::Disk(disk) => disk.clone(),
    }
    .to_form(form)?;
    let jobs = medium
        .files()
        .filter_map(|it| choices.dataspace.restore(&it));
    for file in jobs.chain(boot) {
        let name = Name::nearest(&file.name);
        let name = disk.find(&name).map_or(name, |it| it.name);
        disk.put(Record::from_file(name, &file))?;
    }
    Ok(disk)
}
