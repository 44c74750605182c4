//! The files that a script reads and writes.

use std::collections::btree_map::{BTreeMap, Entry};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::parse::Command;
use qleap_host::writer::{self, Kind, Target, Writer};

impl Command {
    pub(super) fn input(&self) -> Option<&Path> {
        match self {
            Self::WaitScreen(reference) | Self::ExpectScreen(reference) => Some(&reference.path),
            Self::Insert { path, .. } => Some(path),
            _ => None,
        }
    }

    pub(super) fn output(&self) -> Option<(&Path, Kind)> {
        match self {
            Self::Screenshot(path) => Some((path, Kind::Png)),
            Self::ScreenDump(path) => Some((path, Kind::Screen)),
            Self::DumpMem { length, path, .. } => Some((path, Kind::Memory(*length as usize))),
            Self::SaveCartridge { path, .. } => Some((path, Kind::Cartridge)),
            _ => None,
        }
    }
}

/// A script's outputs. It may write one of them again, and read it back.
#[derive(Default)]
pub struct Files {
    targets: BTreeMap<PathBuf, Target>,
    /// For the pictures that a failed comparison leaves.
    pub writer: Writer,
}

impl Files {
    pub fn claim(&mut self, writer: &mut Writer, path: &Path, kind: Kind) -> Result<()> {
        if let Entry::Vacant(place) = self.targets.entry(writer::resolve(path)) {
            place.insert(writer.claim(path, kind)?);
        }
        Ok(())
    }

    pub fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        match self.targets.get(&writer::resolve(path)) {
            Some(target) => Ok(target.write(bytes)?),
            None => Ok(self.writer.clone().claim(path, Kind::Png)?.write(bytes)?),
        }
    }
}
