//! What a QL is made of and how it starts, as the command line or a script's `setup` line says.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use qleap_machine::{Drive, Key, Machine, Ram};
use qleap_media::Cartridge;
use serde::{Deserialize, Serialize};

use crate::clock::Clock;
use crate::media::{Media, MediaOptions, Medium};
use crate::rom::{self, BUILTIN, Rom};
use crate::writer::Writer;
use crate::{project, state};

#[derive(Args, Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// Images, zip files, folders, projects, programs, caves or screen dumps, for mdv1, mdv2 and so on. `-` leaves
    /// a drive empty. Or one save state, to resume
    pub media: Vec<PathBuf>,
    #[command(flatten)]
    pub media_options: MediaOptions,
    /// The system ROM: a file, or a name from `qleap rom list` [default: builtin]
    #[arg(long, value_name = "FILE|NAME|builtin")]
    pub rom: Option<PathBuf>,
    /// A ROM for the slot at $C000, such as Toolkit II
    #[arg(long, value_name = "FILE|NAME")]
    pub extension_rom: Option<PathBuf>,
    /// Kilobytes of RAM [default: 128]
    #[arg(long)]
    pub ram: Option<RamSize>,
    /// The key to press at the ROM's prompt [default: f1 with a cartridge, else none]
    #[arg(long, ignore_case = true)]
    pub boot_key: Option<BootKey>,
    /// The time at power-on [default: 1984-01-12T00:00:00, or local time in a window]
    #[arg(long, value_name = "DATE[THH:MM:SS]")]
    pub clock: Option<Clock>,
    /// Whether the game that stands in for missing media is Caves, and not Könane.
    #[arg(skip)]
    pub plays_caves: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
pub enum RamSize {
    #[value(name = "128")]
    K128 = 128,
    #[value(name = "640")]
    K640 = 640,
}

impl From<RamSize> for Ram {
    fn from(size: RamSize) -> Self {
        match size {
            RamSize::K128 => Self::K128,
            RamSize::K640 => Self::K640,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum BootKey {
    F1,
    F2,
    None,
}

impl Setup {
    /// Takes from `other` whatever this leaves unsaid.
    pub fn or(mut self, other: &Self) -> Self {
        if self.media.is_empty() {
            self.media.clone_from(&other.media);
        }
        Self {
            media: self.media,
            media_options: self.media_options.or(&other.media_options),
            rom: self.rom.or_else(|| other.rom.clone()),
            extension_rom: self.extension_rom.or_else(|| other.extension_rom.clone()),
            ram: self.ram.or(other.ram),
            boot_key: self.boot_key.or(other.boot_key),
            clock: self.clock.or(other.clock),
            plays_caves: self.plays_caves,
        }
    }

    pub fn relative_to(mut self, folder: &Path) -> Self {
        if let Some(rom) = self.rom_file() {
            self.rom = Some(rom::locate(folder, rom));
        }
        self.extension_rom = self.extension_rom.map(|rom| rom::locate(folder, &rom));
        self.media = self.media.iter().map(|path| folder.join(path)).collect();
        self
    }

    pub fn rom_file(&self) -> Option<&Path> {
        self.rom.as_deref().filter(|&rom| rom != Path::new(BUILTIN))
    }

    /// The save state that stands in place of the media.
    pub fn state_file(&self) -> Option<&Path> {
        let mut paths = self.media.iter().map(PathBuf::as_path);
        paths.find(|path| state::is_state(path))
    }

    /// A state has its own cartridges and machine, and needs at most to be shown its ROMs.
    pub fn roms_for_state(&self) -> Result<Vec<rom::Image>> {
        ensure!(
            self.media.len() == 1,
            "a state holds its own cartridges, so give no others with it"
        );
        let names = self
            .rom_file()
            .into_iter()
            .chain(self.extension_rom.as_deref());
        names.map(rom::open).collect()
    }

    /// Keeps the files that it names from being overwritten.
    pub fn protect(&self, writer: &mut Writer) {
        let roms = self
            .rom_file()
            .into_iter()
            .chain(self.extension_rom.as_deref());
        roms.for_each(|name| writer.protect(&rom::locate(Path::new(""), name)));
        let media = self.media.iter().filter(|path| !project::is_project(path));
        media.for_each(|path| writer.protect(path));
    }

    pub fn load_rom(&self) -> Result<Rom> {
        Rom::load(self.rom_file(), self.extension_rom.as_deref())
    }

    pub fn start_time(&self) -> Clock {
        self.clock.unwrap_or(Clock::LAUNCH_DAY)
    }

    pub fn key_for_prompt(&self, media: &Media) -> Option<Key> {
        let has_cartridge = !self.media.is_empty() || self.plays_caves || self.plays_konane();
        match self.boot_key {
            None => media.boot_key.or(has_cartridge.then_some(Key::F1)),
            Some(BootKey::F1) => Some(Key::F1),
            Some(BootKey::F2) => Some(Key::F2),
            Some(BootKey::None) => None,
        }
    }

    pub fn load_media(&self) -> Result<Media> {
        if self.plays_caves && self.media.is_empty() {
            return Ok(Media::of(Medium {
                cartridge: Cartridge::from_qlay(qleap_roms::CAVES)?,
                path: "caves".into(),
                is_qlay_file: false,
            }));
        }
        Media::load(&self.media, &self.media_options, self.rom_file().is_some())
    }

    pub fn ram_size(&self, media: &Media) -> RamSize {
        match self.ram {
            Some(size) => size,
            None if media.needs_expansion => RamSize::K640,
            None => RamSize::K128,
        }
    }

    pub fn power_on(&self, rom: &Rom, media: &Media) -> Result<Machine> {
        let mut machine = rom.power_on(self.ram_size(media).into())?;
        machine.set_clock(self.start_time().seconds_since_1961());

        for (drive, medium) in media.drives() {
            machine.insert(drive, &medium.cartridge);
        }
        if let Some(first) = Drive::all().next().filter(|_| self.plays_konane()) {
            machine.insert(first, &Cartridge::from_qlay(qleap_roms::KONANE)?);
        }
        Ok(machine)
    }

    fn plays_konane(&self) -> bool {
        self.rom_file().is_none() && self.media.is_empty() && !self.plays_caves
    }
}
