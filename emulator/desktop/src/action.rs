//! What the user can ask of the window.

use std::path::PathBuf;

use qleap_host::{Launch, Settings};
use qleap_machine::Drive;

#[derive(Clone)]
pub enum Action {
    /// Goes back to the QL.
    Resume,
    Quit,
    Reset,
    Copy,
    Paste,
    Screenshot,
    SaveState,
    LoadState(PathBuf),
    /// Another QL takes this one's place.
    Start(Launch),
    /// The same, at the prompt with the kept cartridge.
    Basic,
    /// The same media start again, in a QL with other ROMs, RAM or cards.
    Refit(Launch),
    /// The same, and later windows have that QL too.
    Adopt(Launch),
    /// The same, on Minerva, which is downloaded first.
    AdoptMinerva(Launch),
    Prefer(Settings),
    Insert(Drive, PathBuf),
    /// A formatted cartridge, in a new image.
    InsertNew(Drive),
    Eject(Drive),
}

impl Action {
    /// Whether it may have to read a large disk, build a project or download.
    pub fn may_take_long(&self) -> bool {
        matches!(
            self,
            Self::Start(_) | Self::AdoptMinerva(_) | Self::LoadState(_) | Self::Insert(..)
        )
    }
}
