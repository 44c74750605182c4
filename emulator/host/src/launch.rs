//! What the user asks to run, in paths, and the plan that comes of it.

use std::path::{Path, PathBuf};

use qleap_machine::{Drive, Ram};
use qleap_session::clock::Clock;
use qleap_session::plan::{Choices, Plan};
use qleap_session::rom::{Image, Rom};
use qleap_session::{Session, state};

use crate::error::{Error, Result};
use crate::kept::Kept;
use crate::media::{self, Medium, Named};
use crate::settings::Settings;
use crate::{files, roms};

#[derive(Clone, Default)]
pub struct Launch {
    /// From mdv1 up, or one save state.
    pub media: Vec<Named>,
    /// A file or a kept ROM. With none, it is the built-in one.
    pub rom: Option<PathBuf>,
    pub extension_rom: Option<PathBuf>,
    pub choices: Choices,
    /// Whether the QL's clock starts at the host's time, unless another is chosen.
    pub has_local_time: bool,
    /// For the slot, if nothing else is in it.
    pub spare_extension_rom: Option<PathBuf>,
    /// A file or folder that is no part of any folder among the media.
    pub left_out: Option<PathBuf>,
}

impl Launch {
    /// Fills in what the user's settings say about the machine.
    pub fn prefer(&mut self, settings: &Settings) {
        // Media that need more than 128K still get it.
        self.choices.ram = (self.choices.ram).or(settings.ram.filter(|&ram| ram != Ram::K128));
        self.spare_extension_rom.clone_from(&settings.extension_rom);
        self.choices.cards.extend(&settings.cards);
    }

    /// The same QL for other media, with nothing that was said about these.
    pub fn with_media(&self, media: &[PathBuf]) -> Self {
        Self {
            media: media.iter().cloned().map(Named::Path).collect(),
            choices: Choices {
                ram: self.choices.ram,
                is_rom_chosen: self.choices.is_rom_chosen,
                cards: self.choices.cards.clone(),
                clock: self.choices.clock,
                keeps_games: true,
                ..Choices::default()
            },
            ..self.clone()
        }
    }

    /// The save state that stands in place of the media.
    pub fn state_file(&self) -> Option<PathBuf> {
        self.media
            .iter()
            .map(Named::path)
            .find(|path| is_state(path))
    }

    /// The ELF file of the program in the first drive.
    pub fn symbols(&self) -> Option<PathBuf> {
        let own = self.media.iter().find_map(|named| match named {
            Named::Built(.., symbols) => Some(symbols.clone()),
            Named::Path(path) => starts_with(path, b"\x7FELF").then(|| path.clone()),
        });
        own.or_else(|| {
            Some(self.media.first()?.path().with_extension("elf")).filter(|it| it.is_file())
        })
    }

    /// The files of the system ROM and of the extension ROM, where there are any.
    pub fn rom_files(&self) -> [Option<PathBuf>; 2] {
        let system = self.rom.as_deref().and_then(|name| roms::open(name).ok());
        let has_room = system.is_none_or(|it| it.leaves_slot_free());
        let spare = self.spare_extension_rom.as_ref().filter(|_| has_room);
        [self.rom.as_ref(), self.extension_rom.as_ref().or(spare)]
            .map(|name| name.map(|name| roms::locate(Path::new(""), name)))
    }

    /// The plan, and its media with their files.
    pub(crate) fn plan(
        &self,
        kept: &Kept,
        notices: &mut Vec<String>,
    ) -> Result<(Plan, Vec<(Drive, Medium)>)> {
        let [system, extension] = self
            .rom_files()
            .map(|it| it.as_deref().map(roms::open).transpose());
        let rom = Rom::new(system?, extension?);
        let (sources, provenances) =
            media::read_all(&self.media, self.left_out.as_deref(), notices)?;
        let choices = Choices {
            clock: Some(self.clock()),
            ..self.choices.clone()
        };
        let plan = media::telling(notices, |told| {
            Plan::new(rom, sources, &choices, kept, told)
        })?;
        let media = plan
            .drives()
            .map(|(drive, it)| (drive, Medium::of(it, &provenances, kept)));
        let media = media.collect();
        Ok((plan, media))
    }

    pub(crate) fn clock(&self) -> Clock {
        let local = || Clock::at(chrono::Local::now().naive_local());
        let chosen = self
            .choices
            .clock
            .or_else(|| self.has_local_time.then(local)?);
        chosen.unwrap_or(Clock::LAUNCH_DAY)
    }

    /// Looks for a state's ROMs among those `at_hand`, those that are named, and the kept ones.
    pub(crate) fn resume(&self, path: &Path, mut at_hand: Vec<Image>) -> Result<Session> {
        for name in self.rom.iter().chain(&self.extension_rom) {
            at_hand.push(roms::open(name)?);
        }
        at_hand.extend(
            self.spare_extension_rom
                .iter()
                .flat_map(|name| roms::open(name)),
        );
        at_hand.extend(roms::store::all().into_iter().map(|(_, image)| image));
        state::from_bytes(&files::read(path)?, &at_hand)
            .map_err(|error| Error::Resume(path.into(), error))
    }
}

pub fn is_state(path: &Path) -> bool {
    starts_with(path, state::SIGNATURE)
}

fn starts_with(path: &Path, mark: &[u8]) -> bool {
    files::start_of(path).starts_with(mark)
}
