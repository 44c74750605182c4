//! A machine's state, to go back to or to store.
//!
//! Its bytes are CBOR, keyed by the names of the chips' fields. A change to those is a new version,
//! with a migration beside this file, so that the chips know nothing of old states.
//!
//! Its coding is `#[inline]`, so that it is compiled with its caller, which a browser builds for size.

mod version_1;

use crate::board::BoardState;
use crate::card::Card;
use crate::drive::{Drive, DriveKind};
use crate::map::Ram;
use crate::time::CLOCKS_PER_FRAME;
use crate::zx8301::Picture;
use ql_hardware::screen;
use qleap_cpu::Cpu;
use qleap_media::Disk;
use serde::{Deserialize, Serialize};

/// Everything in a [`Machine`](crate::Machine) but its ROMs. In memory it shares unchanged
/// cartridges and files with it.
#[derive(Clone)]
pub struct Snapshot(pub(crate) State);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub cpu: Cpu,
    pub board: BoardState,
}

/// The bytes are not those of a [`Snapshot`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the machine's state is damaged")]
#[non_exhaustive]
pub struct SnapshotError;

impl Snapshot {
    /// The version of what [`to_bytes`](Self::to_bytes) writes. Store it beside the bytes.
    pub const VERSION: u32 = 2;

    /// Clocks since power-on when it was taken.
    pub fn clocks(&self) -> u64 {
        self.0.board.clock.0
    }

    /// How much RAM the machine had.
    pub fn ram(&self) -> Ram {
        self.0.board.ram_size
    }

    /// The last frame before it was taken.
    pub fn picture(&self) -> Picture {
        let frames = self.clocks() / u64::from(CLOCKS_PER_FRAME);
        self.0.board.zx8301.picture(frames.saturating_sub(1))
    }

    /// Roughly the memory that it takes, beside what it shares with a later one of the same media.
    pub fn memory_beside(&self, later: &Self) -> usize {
        let [own, other] = [self, later].map(|it| &it.0.board.peripherals.microdrives);
        let tapes = Drive::microdrives()
            .filter_map(|drive| Some(own.tape(drive)?.memory_beside(other.tape(drive)?)));
        let disks = Drive::microdrives().chain(DriveKind::Ram.drives());
        let disks = disks.filter_map(|it| Some(self.disk(it)?.memory_beside(later.disk(it)?)));
        self.ram().addresses().len() + screen::SIZE + tapes.chain(disks).sum::<usize>()
    }

    /// The disks in its drives.
    pub fn disks(&self) -> impl Iterator<Item = &Disk> {
        Drive::microdrives().filter_map(|place| self.disk(place))
    }

    fn disk(&self, place: Drive) -> Option<&Disk> {
        let mut cards = self.0.board.peripherals.cards.0.iter();
        cards.find_map(|card| match card {
            Card::Drives(card) => card.disk(place),
            _ => None,
        })
    }

    /// The state as at most 3 MB beside its disks, which compress well.
    #[inline]
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&self.0)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and refuses a state that no QL could be in.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let state = ciborium::from_reader(bytes).ok();
        state
            .filter(|state: &State| state.board.is_plausible())
            .map(Self)
            .ok_or(SnapshotError)
    }

    /// The same for the bytes of version 1, whose machines had no cards.
    #[inline]
    pub fn from_version_1(bytes: &[u8]) -> Result<Self, SnapshotError> {
        Self::from_bytes(&encode(
            &version_1::to_version_2(bytes).ok_or(SnapshotError)?,
        ))
    }
}

fn encode(state: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(state, &mut bytes).expect("writing to memory cannot fail");
    bytes
}
