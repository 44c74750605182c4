//! From the bytes of whatever the user names to a machine, its media and what to start.

mod basic;
mod caves;
mod choices;
mod drives;
mod elf;
mod equipment;
mod first;
mod games;
mod glance;
mod loose;
mod medium;
mod notice;
mod program;
mod single;
mod source;
mod start;

use qleap_machine::{Card, Contents, DeviceName, Drive, DriveSettings, Key, Ram};
use qleap_media::disk::Form;
use qleap_media::{Cartridge, Disk};

pub use choices::{CardName, Choices, Dataspace, Game, NOTHING};
use drives::Drives;
use first::{First, Launch};
pub use glance::may_run;
pub use loose::adapted;
pub use medium::{Body, Built, Medium, Origin, Source};
pub use notice::{Notice, PlanError, describe_damage, repair_advice, warning_if_long};
pub use single::{Keeper, convert, like, medium_of};
pub use source::{Files, Found, Image, only};

use crate::clock::Clock;
use crate::rom::Rom;

/// All that is needed to switch a QL on.
#[derive(Clone)]
pub struct Plan {
    pub rom: Rom,
    pub ram: Ram,
    /// Whether to start again with 640K, should the program run out of memory at once.
    pub may_grow: bool,
    pub cards: Vec<Card>,
    pub clock: Clock,
    /// From mdv1 up.
    pub places: Vec<Option<Medium>>,
    pub boot_key: Option<Key>,
    /// A line to type once SuperBASIC has found no BOOT.
    pub command: Option<String>,
}

impl Plan {
    pub fn new(
        mut rom: Rom,
        sources: Vec<Source>,
        choices: &Choices,
        keeper: &dyn Keeper,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, PlanError> {
        let mut drives = Drives::fill(sources, choices, notices)?;
        for medium in drives.places.iter_mut().flatten() {
            single::take_saved(medium, keeper, notices)?;
        }
        let launch = launch(&mut drives, choices, notices)?;
        let qlpak = drives.qlpak.as_ref();
        let setting = |key| {
            qlpak
                .and_then(|it| it.setting(key))
                .unwrap_or_default()
                .to_lowercase()
        };

        let has_disks = drives.media().any(|it| it.form().is_some());
        let devices =
            match has_disks || launch.needs_drives || choices.cards.contains(&CardName::Drives) {
                true => equipment::devices(&drives.places, launch.expected_in, qlpak),
                false => Vec::new(),
            };
        let mut told = names_of_disks(&drives.places, &devices);

        let has_large_disk = drives.media().any(is_large);
        let is_large = match &setting("Ram")[..] {
            "" => has_large_disk,
            size => !matches!(size, "128" | "128k"),
        };
        let needs_expansion = is_large || drives.needs_expansion || launch.needs_expansion;
        let ram = (choices.ram).unwrap_or(if needs_expansion {
            Ram::K640
        } else {
            Ram::K128
        });
        told.extend((choices.ram.is_none() && needs_expansion).then(|| "640K of RAM".into()));

        if let Some(qlpak) = qlpak {
            let first = drives.media().next();
            told.extend(equipment::follow_roms(
                &mut rom,
                qlpak,
                first,
                &keeper.roms(),
                choices,
            ));
        } else if has_large_disk {
            told.extend(equipment::add_toolkit(&mut rom, &keeper.roms()));
        }
        told.extend(launch.told);
        notices.extend((!told.is_empty()).then(|| Notice::Chosen(told.join("; "))));

        let usual_key = if setting("FirstKey") == "f2" {
            Key::F2
        } else {
            Key::F1
        };
        if drives.places.is_empty() {
            let game = choices.game.or(rom.is_builtin.then_some(Game::Konane));
            let keeper = choices.keeps_games.then_some(keeper);
            drives.places.extend(
                game.map(|it| games::medium(it, keeper))
                    .transpose()?
                    .map(Some),
            );
        }
        let settings = DriveSettings {
            devices,
            boot: launch.boot.map(|listing| listing[..].into()),
            dataspace: choices.dataspace.or_guess(),
            lacks_toolkit: !rom.has_toolkit(),
        };
        Ok(Self {
            may_grow: choices.ram.is_none() && ram == Ram::K128,
            cards: equipment::cards(ram, settings, choices)?,
            clock: choices.clock.unwrap_or(Clock::LAUNCH_DAY),
            boot_key: choices
                .boot_key
                .unwrap_or((!drives.places.is_empty()).then_some(usual_key)),
            places: drives.places,
            command: launch.command,
            rom,
            ram,
        })
    }

    pub fn medium(&self, drive: Drive) -> Option<&Medium> {
        self.drives()
            .find_map(|(filled, medium)| (filled == drive).then_some(medium))
    }

    /// The drives that are filled.
    pub fn drives(&self) -> impl Iterator<Item = (Drive, &Medium)> {
        let drives = Drive::microdrives().zip(&self.places);
        drives.filter_map(|(drive, medium)| Some((drive, medium.as_ref()?)))
    }
}

/// Settles which media are on tape and which on the card, and how the first one starts.
fn launch(
    drives: &mut Drives,
    choices: &Choices,
    notices: &mut Vec<Notice>,
) -> Result<Launch, PlanError> {
    let first = First::of(drives, choices, notices)?;
    let names_disk = |number| first.as_ref().is_some_and(|it| it.names_disk(number));
    let has_floppy = drives
        .media()
        .any(|it| matches!(it.form(), Some(Form::Floppy(_) | Form::Qlwa(_))));
    let named = drives
        .named
        .as_ref()
        .filter(|_| drives.are_named_alone)
        .map(|(place, _)| *place);
    for (index, medium) in drives.places.iter_mut().enumerate() {
        let Some(medium) = medium else { continue };
        let is_named_as_disk = names_disk(1) && names_disk(index + 1) && !has_floppy;
        let moved = match &medium.contents {
            Contents::Tape(cartridge) if is_named_as_disk => {
                Disk::from_cartridge(cartridge).map(Contents::Disk)
            }
            Contents::Disk(disk) if index > 0 && named == Some(index) && !is_named_as_disk => {
                loose::on_cartridge(disk, index + 1, None, choices)
                    .ok()
                    .map(Contents::Tape)
            }
            _ => None,
        };
        moved
            .into_iter()
            .for_each(|contents| medium.contents = contents);
    }
    match (first, drives.places.first_mut()) {
        (Some(first), Some(Some(medium))) => {
            first.launch(medium, named == Some(0), choices, notices)
        }
        _ => Ok(Launch::default()),
    }
}

/// Whether it is a disk that no plain QL could have had.
fn is_large(medium: &Medium) -> bool {
    match &medium.contents {
        Contents::Disk(disk) if *disk.form() == Form::Loose => {
            disk.used_units() >= Cartridge::MAX_SECTORS
        }
        _ => matches!(medium.form(), Some(Form::Floppy(_) | Form::Qlwa(_))),
    }
}

/// As in "game.zip is mdv1_, flp1_ and win1_".
fn names_of_disks(places: &[Option<Medium>], devices: &[DeviceName]) -> Vec<String> {
    let media = Drive::microdrives()
        .zip(places)
        .filter_map(|(place, it)| Some((place, it.as_ref()?)));
    let described = media
        .filter(|(_, it)| it.form().is_some())
        .map(|(place, medium)| {
            let name = |device: &DeviceName| {
                let number = 1 + device.places.iter().position(|&it| it == place)?;
                Some(format!("{}{number}_", device.name.escape_ascii()).to_lowercase())
            };
            format!(
                "{} is {}",
                medium.name,
                notice::and(devices.iter().filter_map(name).collect())
            )
        });
    described.collect()
}
