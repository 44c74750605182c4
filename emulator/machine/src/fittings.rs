//! What is plugged into a machine: its media, its mouse and its serial leads.

use qleap_media::{Cartridge, Disk, Volume};

use crate::card::{Card, DiskTraffic, DriveCard, Mouse};
use crate::config::{Config, ConfigError};
use crate::drive::{Drive, NotAMicrodrive};
use crate::machine::Machine;
use crate::map::Ram;
use crate::zx8302::SerialPort;

/// What a drive holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A cartridge in a microdrive.
    Tape(Cartridge),
    /// A disk on the drive card.
    Disk(Disk),
}

impl Contents {
    /// The usual ending of the name of its image.
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Tape(_) => "mdv",
            Self::Disk(disk) => disk.form().extension(),
        }
    }

    /// The names of its files, in the order of its directory.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Tape(cartridge) => {
                let entries = Volume::read(cartridge).unwrap_or_default().entries;
                entries.into_iter().map(|it| it.file.name).collect()
            }
            Self::Disk(disk) => Vec::from_iter(disk.listed().iter().map(|it| it.name.to_string())),
        }
    }
}

/// Why a drive cannot take what it is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InsertError {
    /// It was offered a cartridge.
    #[error(transparent)]
    Cartridge(#[from] NotAMicrodrive),
    /// It was offered a disk.
    #[error(
        "this QL was started without disk drives; name the disk when you start it, or give --card drives"
    )]
    NoDiskDrives,
}

impl Machine {
    /// The same QL switched off and on, with the same media and this much RAM.
    pub fn restarted(&self, ram: Ram) -> Result<Self, ConfigError> {
        let mut new = Self::new(&Config {
            ram,
            cards: self.cards().iter().map(|card| card.as_new(ram)).collect(),
            ..self.config().clone()
        })?;
        for drive in Drive::microdrives() {
            let filled = self
                .contents(drive)
                .map_or(Ok(()), |it| new.fill(drive, &it));
            filled.expect("it has the same drives");
        }
        Ok(new)
    }

    /// The cards, as they now are.
    pub fn cards(&self) -> &[Card] {
        &self.board.peripherals.cards.0
    }

    /// The drive card, if it is fitted.
    pub fn drive_card(&self) -> Option<&DriveCard> {
        self.cards().iter().find_map(|card| match card {
            Card::Drives(card) => Some(&**card),
            _ => None,
        })
    }

    fn drive_card_mut(&mut self) -> Option<&mut DriveCard> {
        self.board
            .peripherals
            .cards
            .0
            .iter_mut()
            .find_map(|card| match card {
                Card::Drives(card) => Some(&mut **card),
                _ => None,
            })
    }

    /// The mouse, if it is fitted.
    pub fn mouse(&self) -> Option<&Mouse> {
        self.cards().iter().find_map(|card| match card {
            Card::Mouse(mouse) => Some(mouse),
            _ => None,
        })
    }

    /// The same, to be moved.
    pub fn mouse_mut(&mut self) -> Option<&mut Mouse> {
        self.board
            .peripherals
            .cards
            .0
            .iter_mut()
            .find_map(|card| match card {
                Card::Mouse(mouse) => Some(mouse),
                _ => None,
            })
    }

    /// Puts a cartridge in a microdrive, in place of whatever answered to that drive's name.
    pub fn insert(&mut self, drive: Drive, cartridge: &Cartridge) -> Result<(), NotAMicrodrive> {
        self.board
            .peripherals
            .microdrives
            .insert(drive, cartridge)?;
        self.drive_card_mut()
            .into_iter()
            .for_each(|card| card.change(drive, None));
        Ok(())
    }

    /// The same for a cartridge or a disk.
    pub fn fill(&mut self, place: Drive, contents: &Contents) -> Result<(), InsertError> {
        match contents {
            Contents::Tape(cartridge) => self.insert(place, cartridge)?,
            Contents::Disk(disk) => {
                let card = self.drive_card_mut().filter(|it| it.has_drives());
                card.ok_or(InsertError::NoDiskDrives)?
                    .change(place, Some(disk.clone()));
                self.board.peripherals.microdrives.eject(place);
            }
        }
        Ok(())
    }

    /// Whether it has drives for disks.
    pub fn has_disk_drives(&self) -> bool {
        self.drive_card().is_some_and(DriveCard::has_drives)
    }

    /// The microdrive in whose place the medium is that a drive's name stands for.
    pub fn place(&self, drive: Drive) -> Drive {
        self.drive_card()
            .and_then(|card| card.place(drive))
            .unwrap_or(drive)
    }

    /// Empties a drive.
    pub fn eject(&mut self, drive: Drive) {
        self.board.peripherals.microdrives.eject(drive);
        self.drive_card_mut()
            .into_iter()
            .for_each(|card| card.change(drive, None));
    }

    /// The cartridge in a drive, as it now is.
    pub fn cartridge(&self, drive: Drive) -> Option<Cartridge> {
        let tape = self.board.peripherals.microdrives.tape(drive);
        tape.map(|tape| tape.cartridge())
    }

    /// The disk in a place.
    pub fn disk(&self, place: Drive) -> Option<&Disk> {
        self.drive_card()?.disk(place)
    }

    /// The same, for changes that come from outside the QL.
    pub fn disk_mut(&mut self, place: Drive) -> Option<&mut Disk> {
        self.drive_card_mut()?.disk_mut(place)
    }

    /// The cartridge or the disk.
    pub fn contents(&self, drive: Drive) -> Option<Contents> {
        let disk = self.disk(drive).cloned().map(Contents::Disk);
        disk.or_else(|| self.cartridge(drive).map(Contents::Tape))
    }

    /// Whether the guest has written to what is in this drive since it went in.
    pub fn is_written(&self, drive: Drive) -> bool {
        self.writes(drive) > 0
    }

    /// A count of those writes: byte times on a tape, or changes to a disk.
    pub fn writes(&self, drive: Drive) -> u64 {
        match self.board.peripherals.microdrives.tape(drive) {
            Some(tape) => tape.writes,
            None => self.drive_card().map_or(0, |card| card.writes(drive)),
        }
    }

    /// Whether a microdrive's motor runs and its light is on.
    pub fn is_running(&self, drive: Drive) -> bool {
        self.board.peripherals.microdrives.is_selected(drive)
    }

    /// Whether the guest read or wrote tape in the last frame. A running motor does not count.
    pub fn tape_data_moved(&self) -> bool {
        self.board.peripherals.microdrives.data_moved
    }

    /// What it did with its disks in that frame.
    pub fn disk_traffic(&self) -> DiskTraffic {
        self.drive_card()
            .map_or(DiskTraffic::None, DriveCard::traffic)
    }

    /// Whether it used a tape or a disk in that frame.
    pub fn data_moved(&self) -> bool {
        self.tape_data_moved() || self.disk_traffic() != DiskTraffic::None
    }

    /// Gives the other end of a serial lead some bytes to send. It waits for the port to be open.
    pub fn send_serial(&mut self, port: SerialPort, bytes: &[u8]) {
        self.board.peripherals.ipc.serial.ports[port as usize]
            .unsent
            .extend(bytes);
    }

    /// How many of them it still has, if the guest has the port open.
    pub fn unsent_serial(&self, port: SerialPort) -> Option<usize> {
        let port = &self.board.peripherals.ipc.serial.ports[port as usize];
        port.is_open.then_some(port.unsent.len())
    }
}
