//! What is in the drives, and the images of it that the page is to keep.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::time::Duration;

use qleap_machine::{Contents, Drive, Machine};
use qleap_session::flush::{Flush, flushed};
use qleap_session::unsaved::Unsaved;
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::error::Result;

/// A page can be closed at any moment, with no time to save.
const DELAY: Duration = Duration::from_millis(250);
const MOST_LISTED: usize = 200;

#[derive(Clone, Serialize)]
pub struct Label {
    pub drive: u8,
    /// Tells the medium, as it first was, from any other.
    pub key: String,
    /// For a download.
    pub name: String,
}

#[derive(Serialize)]
pub struct Save {
    #[serde(flatten)]
    label: Label,
    /// Whether it is what a rewind has undone, and belongs in a place of its own.
    undone: bool,
}

#[derive(Serialize)]
pub struct View {
    #[serde(flatten)]
    label: Label,
    changed: bool,
    files: Vec<String>,
}

struct Filled {
    label: Label,
    unsaved: Unsaved<Duration>,
    is_changed: bool,
}

#[derive(Default)]
pub struct Drives {
    filled: BTreeMap<Drive, Filled>,
    /// For the page to take.
    pub saves: VecDeque<(Save, Vec<u8>)>,
}

impl Drives {
    /// For whatever has just gone into a drive, or come out.
    pub fn note(&mut self, drive: Drive, name: &str, machine: &Machine) {
        let Some(contents) = machine.contents(drive) else {
            self.filled.remove(&drive);
            return;
        };
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let label = Label {
            drive: drive.number(),
            key: key(&contents),
            name: format!("{stem}.{}", contents.extension()),
        };
        let filled = Filled {
            label,
            unsaved: Unsaved::new(drive, machine),
            is_changed: false,
        };
        self.filled.insert(drive, filled);
    }

    /// For a machine whose media have all been saved as they now are.
    pub fn count_from(&mut self, machine: &Machine) {
        for (&drive, filled) in &mut self.filled {
            filled.unsaved = Unsaved::new(drive, machine);
        }
    }

    /// The medium in a drive is one that was kept, under this key.
    pub fn mark_kept(&mut self, drive: Drive, key: Option<String>) {
        if let Some(filled) = self.filled.get_mut(&drive) {
            filled.is_changed = true;
            filled.label.key = key.unwrap_or(filled.label.key.clone());
        }
    }

    pub fn views(&self, machine: &Machine) -> Vec<View> {
        let machine = flushed(machine, Flush::Soon);
        let view = |(&drive, filled): (&Drive, &Filled)| View {
            label: filled.label.clone(),
            changed: filled.is_changed,
            files: machine
                .contents(drive)
                .iter()
                .flat_map(Contents::names)
                .take(MOST_LISTED)
                .collect(),
        };
        self.filled.iter().map(view).collect()
    }

    /// Saves what is due, or with no time given all that is unsaved.
    pub fn save(&mut self, machine: &Machine, now: Option<Duration>) -> Result<()> {
        let mut ahead = now.is_none().then(|| flushed(machine, Flush::Fully));
        for (&drive, filled) in &mut self.filled {
            filled
                .unsaved
                .look(machine, now.unwrap_or_default() + DELAY);
            let is_due = now.map_or(
                ahead.as_ref().is_some_and(|it| filled.unsaved.is_in(it)),
                |it| filled.unsaved.is_due(it),
            );
            if is_due {
                let ahead = ahead.get_or_insert_with(|| flushed(machine, Flush::Soon));
                self.saves.extend(filled.save(drive, ahead, false)?);
            }
        }
        Ok(())
    }

    /// Before going back from the `present` machine to a `past` one.
    pub fn rewind(&mut self, present: &Machine, past: &Machine, now: Duration) -> Result<()> {
        for (&drive, filled) in &mut self.filled {
            filled.unsaved.look(present, now + DELAY);
            let undoes = filled.unsaved.is_undone_in(past);
            if undoes {
                self.saves
                    .extend(filled.save(drive, &flushed(present, Flush::Fully), true)?);
            }
            filled.unsaved.rewind(past, undoes, now + DELAY);
        }
        Ok(())
    }
}

impl Filled {
    fn save(
        &mut self,
        drive: Drive,
        finished: &Machine,
        undone: bool,
    ) -> Result<Option<(Save, Vec<u8>)>> {
        self.unsaved.saved(finished);
        self.is_changed = true;
        let mut image = WithoutGaps(Vec::new());
        let written = finished
            .contents(drive)
            .map(|it| write(&it, &mut image))
            .transpose()?;
        let label = self.label.clone();
        Ok(written.map(|()| (Save { label, undone }, image.0)))
    }
}

pub fn image(contents: &Contents) -> Result<Vec<u8>> {
    let mut image = Cursor::new(Vec::new());
    write(contents, &mut image)?;
    Ok(image.into_inner())
}

fn write(contents: &Contents, mut file: impl Write + Seek) -> io::Result<()> {
    match contents {
        Contents::Tape(cartridge) => file.write_all(&cartridge.to_qlay()),
        Contents::Disk(disk) => disk.write(file),
    }
}

/// Leaves out the unused end of a hard disk, without which qleap still reads it.
struct WithoutGaps(Vec<u8>);

impl Write for WithoutGaps {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for WithoutGaps {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Ok(self.0.len() as u64)
    }
}

fn key(contents: &Contents) -> String {
    let mut hash = Sha256::new();
    match contents {
        Contents::Tape(cartridge) => hash.update(cartridge.to_qlay()),
        Contents::Disk(disk) => {
            hash.update([disk.form().extension().as_bytes(), disk.label.codes()].concat());
            for record in disk.records() {
                hash.update(record.header(record.data.len()));
                hash.update(record.data.to_vec());
            }
        }
    }
    hash.finalize()[..12]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
