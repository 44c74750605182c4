//! The cartridge that is made in memory for files that come without one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use qleap_machine::Key;
use qleap_media::{Archive, BuildError, Cartridge, File, ImageError, charset, listing};

use super::source::Files;
use super::start::{self, Kind};
use super::{Dataspace, MediaOptions, Medium};
use crate::mdv::names;
use crate::qdos::{END_OF_128K, END_OF_640K, RAM};
use crate::report::notice;

pub struct Loose {
    path: PathBuf,
    /// From 1.
    pub drive: usize,
    files: Vec<File>,
    /// The places in `files` of those that the user named one by one.
    named: Vec<usize>,
    pub needs_expansion: bool,
    pub boot_key: Option<Key>,
}

impl Loose {
    pub fn new(path: &Path, drive: usize) -> Self {
        Self {
            path: path.into(),
            drive,
            files: Vec::new(),
            named: Vec::new(),
            needs_expansion: false,
            boot_key: None,
        }
    }

    pub fn add(&mut self, path: &Path, files: Files, options: &MediaOptions) -> Result<()> {
        match files {
            Files::One(mut file) => {
                if let Some(address) = options.load_at.filter(|_| self.named.is_empty()) {
                    self.make_room_at(address, &file)?;
                } else {
                    self.adapt(&mut file, options)
                        .with_context(|| path.display().to_string())?;
                }
                self.named.push(self.files.len());
                self.push(file);
            }
            Files::Many(mut archive) => {
                self.follow_settings(&mut archive);
                for mut file in archive.files {
                    if let Err(error) = self.adapt(&mut file, options) {
                        notice(format_args!("{} is left as it is: {error}", file.name));
                    }
                    self.push(file);
                }
            }
        }
        Ok(())
    }

    /// `boots` asks for a BOOT that starts the program, unless there is one.
    pub fn into_medium(mut self, options: &MediaOptions, boots: bool) -> Result<Medium> {
        if boots && let Some(statements) = self.statements(options)? {
            self.files.retain(|file| !file.is_named("boot"));
            self.files.insert(0, start::boot(&statements));
        }
        let name = names::for_medium(&self.path);
        let cartridge = Cartridge::from_files(&name, &self.files).map_err(|error| match error {
            BuildError::DoesNotFit { .. } => anyhow!(
                "{error}; share them between two with `qleap mdv create`, \
                 and name both images (`qleap mdv extract` unpacks a zip file)"
            ),
            _ => error.into(),
        });
        Ok(Medium {
            cartridge: cartridge.with_context(|| self.path.display().to_string())?,
            path: self.path,
            is_qlay_file: false,
        })
    }

    /// What BOOT must do, if one has to be made.
    fn statements(&mut self, options: &MediaOptions) -> Result<Option<String>> {
        let place = match options.start.as_deref() {
            Some(start::NOTHING) => return Ok(None),
            Some(name) => Some(start::find(&self.files, name)?),
            None if options.load_at.is_some() => Some(*self.named.first().context(
                "--load-at needs the binary to be named itself, or chosen with --start",
            )?),
            None if self.files.iter().any(|file| file.is_named("boot")) => {
                let headless = self.files.iter().filter(|file| file.has_lost_header());
                headless.map(Dataspace::advice).for_each(notice);
                None
            }
            None => self
                .first_named(options)?
                .or_else(|| start::only_program(&self.files)),
        };
        let Some(file) = place.map(|place| &mut self.files[place]) else {
            return Ok(None);
        };
        if file.is_named("boot") {
            return Ok(None);
        }
        if Kind::of(file) == Kind::Data
            && let Some(job) = options.jobs.executable(file)
        {
            *file = job;
        }
        start::statements(file, options).map(Some)
    }

    /// Of the files that the user named, the first program, or else the first picture.
    fn first_named(&self, options: &MediaOptions) -> Result<Option<usize>> {
        let named = self.named.iter().copied();
        let Some(place) = named.min_by_key(|&place| Kind::of(&self.files[place])) else {
            return Ok(None);
        };
        let is_data = Kind::of(&self.files[place]) == Kind::Data;
        if is_data && options.jobs.dataspace.is_none() {
            if self.named.len() < self.files.len() {
                return Ok(None);
            }
            bail!(
                "{}: {}, nor a zip file, executable, listing or screen dump. For 68000 code give \
                 --load-at ADDRESS or --dataspace BYTES; for data, give --start none",
                self.path.display(),
                ImageError::Foreign
            );
        }
        Ok(Some(place))
    }

    fn make_room_at(&mut self, address: u32, file: &File) -> Result<()> {
        let end = address.saturating_add(file.contents.len() as u32);
        ensure!(
            address.is_multiple_of(2) && address >= RAM && end <= END_OF_640K,
            "--load-at needs an even address that puts all of {} in RAM, \
             between ${RAM:X} and ${END_OF_640K:X}",
            file.name
        );
        self.needs_expansion |= end > END_OF_128K;
        Ok(())
    }

    /// Makes a file what a QL needs it to be.
    fn adapt(&self, file: &mut File, options: &MediaOptions) -> Result<()> {
        if let Some(job) = options.jobs.restore(file) {
            *file = job;
        } else if Kind::of(file) == Kind::Listing {
            let (mut text, warning) = listing::tidy(&file.contents)?;
            if let Some(warning) = warning {
                notice(format_args!("{}, {warning}", file.name));
            }
            // A QL obeys a BOOT without numbers line by line, which some depend on.
            if !file.is_named("boot") {
                text = listing::numbered(&text)?;
            }
            self.redirect(&mut text, b"flp");
            file.contents = text;
        }
        Ok(())
    }

    fn follow_settings(&mut self, archive: &mut Archive) {
        if !archive.is_qlpak() {
            return;
        }
        let setting = |key| archive.setting(key).unwrap_or_default().to_lowercase();
        self.needs_expansion |= !matches!(&setting("Ram")[..], "" | "128" | "128k");
        self.boot_key = (setting("FirstKey") == "f2").then_some(Key::F2);
        let other_name = setting("FloppyName").as_bytes().try_into().ok();
        // Q-emuLator gives the folder every name at once, so programs use them too, not just BOOT.
        for file in &mut archive.files {
            for device in [*b"flp"].iter().chain(&other_name) {
                self.redirect(&mut file.contents, device);
            }
        }
    }

    /// Points the names of files on a device's first drive at this cartridge.
    fn redirect(&self, bytes: &mut [u8], device: &[u8; 3]) {
        let old = [device, &b"1_"[..]].concat();
        let new = format!("mdv{}_", self.drive);
        for at in 0..bytes.len().saturating_sub(old.len() - 1) {
            let place = &mut bytes[at..][..old.len()];
            if place.eq_ignore_ascii_case(&old) {
                place.copy_from_slice(new.as_bytes());
            }
        }
    }

    fn push(&mut self, mut file: File) {
        let on_ql = |it: char| match charset::encode(it.encode_utf8(&mut [0; 4])) {
            Ok(_) => it,
            Err(_) => '_',
        };
        let name: String = file.name.chars().map(on_ql).take(File::MAX_NAME).collect();
        if name != file.name {
            notice(format_args!("{} is named {name} on the QL", file.name));
            file.name = name;
        }
        self.files.push(file);
    }
}
