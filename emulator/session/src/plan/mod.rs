//! From the bytes of whatever the user names to a machine, its cartridges and what to start.

mod caves;
mod choices;
mod drives;
mod elf;
mod loose;
mod medium;
mod notice;
mod source;
mod start;

use qleap_machine::{Drive, Key, Ram};
use qleap_media::Cartridge;

pub use choices::{Choices, Dataspace, Game, NOTHING};
use drives::Drives;
pub use medium::{Body, Built, Medium, Source};
pub use notice::{Notice, PlanError, describe_damage, repair_advice, warning_if_long};
pub use source::{Contents, Files, only};
use start::Start;

use crate::clock::Clock;
use crate::rom::Rom;

/// All that is needed to switch a QL on.
#[derive(Clone)]
pub struct Plan {
    pub rom: Rom,
    pub ram: Ram,
    pub clock: Clock,
    /// From mdv1 up.
    pub places: Vec<Option<Medium>>,
    pub boot_key: Option<Key>,
    /// A line to type once SuperBASIC has found no BOOT.
    pub command: Option<String>,
}

impl Plan {
    pub fn new(
        rom: Rom,
        sources: Vec<Source>,
        choices: &Choices,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, PlanError> {
        let mut drives = Drives::fill(sources, choices, true, notices)?;
        let mut command = None;
        if let Some(Some(first)) = drives.places.first_mut() {
            if !drives.is_first_loose {
                start::restore_jobs(first, choices)?;
            }
            // A loose file that was chosen has its BOOT already.
            let chosen =
                (choices.start.as_deref()).filter(|&it| !drives.is_first_loose || it == NOTHING);
            command = Start::choose(first, chosen, choices, true)?.apply(first, notices);
        }
        if drives.places.is_empty() {
            let game = choices.game.or(rom.is_builtin.then_some(Game::Konane));
            drives.places.extend(game.map(|game| Some(built_in(game))));
        }
        let usual_key = drives
            .boot_key
            .or((!drives.places.is_empty()).then_some(Key::F1));
        let needed = if drives.needs_expansion {
            Ram::K640
        } else {
            Ram::K128
        };
        Ok(Self {
            rom,
            ram: choices.ram.unwrap_or(needed),
            clock: choices.clock.unwrap_or(Clock::LAUNCH_DAY),
            places: drives.places,
            boot_key: choices.boot_key.unwrap_or(usual_key),
            command,
        })
    }

    /// For a QL whose drives are filled in some other way.
    pub fn bare(rom: Rom, ram: Ram, clock: Clock) -> Self {
        Self {
            rom,
            ram,
            clock,
            places: Vec::new(),
            boot_key: Some(Key::F1),
            command: None,
        }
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

fn built_in(game: Game) -> Medium {
    let (name, image) = match game {
        Game::Konane => ("konane", qleap_roms::KONANE),
        Game::Caves => ("caves", qleap_roms::CAVES),
    };
    Medium::made(
        Cartridge::from_qlay(image).expect("the games' images are sound"),
        name,
    )
}

/// The cartridge for a source that is put in a drive while the QL runs. Nothing is started.
pub fn cartridge_of(source: Source, notices: &mut Vec<Notice>) -> Result<Medium, PlanError> {
    let name = source.name.clone();
    let drives = Drives::fill(vec![source], &Choices::default(), false, notices)?;
    only(&name, drives.places.into_iter().flatten().collect())
}

/// The one cartridge that some sources make, to be kept. An image gains a BOOT only on request.
pub fn convert(
    sources: Vec<Source>,
    choices: &Choices,
    notices: &mut Vec<Notice>,
) -> Result<Medium, PlanError> {
    let name = sources
        .first()
        .map(|it| it.name.clone())
        .unwrap_or_default();
    let drives = Drives::fill(sources, choices, true, notices)?;
    let mut medium = only(&name, drives.places.into_iter().flatten().collect())?;
    if !drives.is_first_loose {
        start::restore_jobs(&mut medium, choices)?;
        if let Some(chosen) = choices.start.as_deref() {
            Start::choose(&medium, Some(chosen), choices, false)?.apply(&mut medium, notices);
        }
    }
    Ok(medium)
}
