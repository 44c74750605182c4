//! Disks: floppies, hard disks, RAM disks, and files from the host.
//!
//! As on a QL, every file has a whole name, and lies in the deepest directory that this begins with.
//! An image is read into memory, and is laid out anew when it is written.

mod data;
mod floppy;
mod form;
mod image;
mod name;
mod qlwa;
mod record;
mod tree;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use data::Data;
pub use floppy::Floppy;
pub use form::{Form, Room};
pub use image::DiskError;
pub use name::Name;
pub use qlwa::Qlwa;
pub use record::Record;
pub use tree::Survey;

use crate::file::HEADER_SIZE;

const SECTOR: usize = 512;
/// The most that the files of a folder or a zip file may come to.
pub const MAX_LOOSE_BYTES: u64 = 1 << 30;
/// The most files and directories on any disk. A hard disk has to number each with a word.
pub const MAX_FILES: usize = 50_000;

/// A disk. Copies share the files, and the parts of files, that neither has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Disk {
    /// The medium's name.
    pub label: Name,
    form: Form,
    /// In order of name.
    records: Arc<Vec<Arc<Record>>>,
    next_place: u32,
    /// The units that files take, and the number of directories.
    used: (usize, usize),
}

/// There is no room for a file, or for what is added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the disk is full")]
pub struct Full;

impl Disk {
    /// An empty disk.
    pub fn new(label: Name, form: Form) -> Self {
        Self::holding(label, form, Vec::new())
    }

    /// A disk with these records, listed in this order. A name that is repeated gets a number.
    pub fn with_records(label: Name, form: Form, records: Vec<Record>) -> Result<Self, Full> {
        let disk = Self::holding(label, form, records);
        let room = disk.form.room();
        (disk.len() <= room.files && disk.used_units() <= room.units)
            .then_some(disk)
            .ok_or(Full)
    }

    fn holding(label: Name, form: Form, records: Vec<Record>) -> Self {
        let mut names = std::collections::HashSet::new();
        let in_place = |(place, mut record): (u32, Record)| {
            let is_root = |name: &Name| record.is_directory() && *name == Name::ROOT;
            record.name = (record.name).made_unique(|name| names.contains(name) || is_root(name));
            record.place = place;
            names.insert(record.name);
            Arc::new(record)
        };
        let mut records = Vec::from_iter((0..).zip(records).map(in_place));
        records.sort_by_key(|record| record.name);
        let unit = form.room().unit;
        let sum = |(units, directories), (a, b)| (units + a, directories + b);
        Self {
            used: records.iter().map(|it| cost(it, unit)).fold((0, 0), sum),
            next_place: records.len() as u32,
            records: records.into(),
            label,
            form,
        }
    }

    /// What it is.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The same files on another kind of disk.
    pub fn to_form(&self, form: Form) -> Result<Self, Full> {
        let records = self.listed().into_iter().map(|it| Record::clone(it));
        Self::with_records(self.label, form, records.collect())
    }

    /// The number of files and directories.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Every file and directory, in order of name.
    pub fn records(&self) -> &[Arc<Record>] {
        &self.records
    }

    /// The same, in the order that they were made.
    pub fn listed(&self) -> Vec<&Arc<Record>> {
        let mut records = Vec::from_iter(self.records.iter());
        records.sort_by_key(|record| record.place);
        records
    }

    /// The record with just this name.
    pub fn get(&self, name: &Name) -> Option<&Arc<Record>> {
        self.index(name).ok().map(|index| &self.records[index])
    }

    /// The record that a QL finds by a name. An exact match wins.
    pub fn find(&self, name: &Name) -> Option<&Arc<Record>> {
        let first = (self.records).partition_point(|it| it.name.compare_loosely(name).is_lt());
        let alike = self.records[first..]
            .iter()
            .take_while(|it| it.name.is_like(name));
        let found = alike.filter(|it| self.form == Form::Loose || it.name.is_same_as(name));
        found.min_by_key(|it| (it.name != *name, !it.name.is_same_as(name)))
    }

    /// Adds a record, in place of any with just its name.
    pub fn put(&mut self, mut record: Record) -> Result<(), Full> {
        let (room, index) = (self.form.room(), self.index(&record.name));
        let old = index.ok().map(|index| &self.records[index]);
        let (freed, taken) = (
            old.map_or((0, 0), |it| cost(it, room.unit)),
            cost(&record, room.unit),
        );
        let used = (
            self.used.0 + taken.0 - freed.0,
            self.used.1 + taken.1 - freed.1,
        );
        let count = self.len() + usize::from(old.is_none());
        // No less than the directories take, however the files are shared among them.
        let entries = ((count + 1 + used.1) * HEADER_SIZE).div_ceil(room.unit) + used.1;
        let grows = old.is_none() || taken.0 > freed.0 || taken.1 > freed.1;
        if grows && (count > room.files || room.map + used.0 + entries > room.units) {
            return Err(Full);
        }
        record.place = old.map_or(self.next_place, |it| it.place);
        self.next_place = self.next_place.max(record.place.saturating_add(1));
        let records = Arc::make_mut(&mut self.records);
        match index {
            Ok(index) => records[index] = record.into(),
            Err(index) => records.insert(index, record.into()),
        }
        self.used = used;
        Ok(())
    }

    /// Removes the record with just this name.
    pub fn remove(&mut self, name: &Name) -> Option<Arc<Record>> {
        let index = self.index(name).ok()?;
        let record = Arc::make_mut(&mut self.records).remove(index);
        let (units, directories) = cost(&record, self.form.room().unit);
        self.used = (self.used.0 - units, self.used.1 - directories);
        Some(record)
    }

    /// Whether both have the same files, whatever their order and dates.
    pub fn has_files_of(&self, other: &Self) -> bool {
        let is_same =
            |(a, b): (&Arc<Record>, &Arc<Record>)| a.name == b.name && a.has_contents_of(b);
        self.len() == other.len() && self.records.iter().zip(other.records()).all(is_same)
    }

    /// Roughly the memory that it does not share with a later copy.
    pub fn memory_beside(&self, later: &Self) -> usize {
        if Arc::ptr_eq(&self.records, &later.records) {
            return 0;
        }
        let own = |record: &Arc<Record>| match later.get(&record.name) {
            Some(other) if Arc::ptr_eq(record, other) => 0,
            Some(other) => record.data.memory_beside(&other.data),
            None => record.data.len(),
        };
        self.records.iter().map(own).sum::<usize>() + size_of_val(self.records())
    }

    /// The units that are not free.
    pub fn used_units(&self) -> usize {
        let room = self.form.room();
        let directories = self.directories().into_values();
        let units = directories.map(|it| ((it.len() + 1) * HEADER_SIZE).div_ceil(room.unit));
        room.map + self.used.0 + units.sum::<usize>()
    }

    fn index(&self, name: &Name) -> Result<usize, usize> {
        self.records.binary_search_by(|it| it.name.cmp(name))
    }
}

/// What a record adds to [`Disk::used`].
fn cost(record: &Record, unit: usize) -> (usize, usize) {
    match record.is_directory() {
        true => (0, 1),
        false => ((HEADER_SIZE + record.data.len()).div_ceil(unit), 0),
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    label: Name,
    form: Form,
    records: Vec<Record>,
}

impl From<Disk> for Stored {
    fn from(disk: Disk) -> Self {
        Self {
            records: disk
                .listed()
                .into_iter()
                .map(|it| Record::clone(it))
                .collect(),
            label: disk.label,
            form: disk.form,
        }
    }
}

impl TryFrom<Stored> for Disk {
    type Error = Full;

    fn try_from(stored: Stored) -> Result<Self, Full> {
        Self::with_records(stored.label, stored.form, stored.records)
    }
}
