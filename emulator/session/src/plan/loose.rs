//! The cartridge that is made in memory for files that come without one.

use qleap_machine::Key;
use qleap_media::{Archive, Cartridge, File, charset, listing, names};

use super::choices::{Choices, NOTHING};
use super::medium::Medium;
use super::notice::{Notice, PlanError};
use super::source::Files;
use super::start::{self, Kind};
use crate::qdos::{END_OF_128K, END_OF_640K, RAM};

type Result<T> = std::result::Result<T, PlanError>;

pub struct Loose {
    /// The name of its first source, and the medium's name that comes of that.
    name: String,
    label: String,
    pub notices: Vec<Notice>,
    /// From 1.
    pub drive: usize,
    files: Vec<File>,
    /// The places in `files` of those that the user named one by one.
    named: Vec<usize>,
    pub needs_expansion: bool,
    pub boot_key: Option<Key>,
}

impl Loose {
    pub fn new(name: &str, file_name: &str, drive: usize) -> Self {
        Self {
            name: name.into(),
            label: names::for_medium(file_name),
            notices: Vec::new(),
            drive,
            files: Vec::new(),
            named: Vec::new(),
            needs_expansion: false,
            boot_key: None,
        }
    }

    pub fn add(&mut self, name: &str, files: Files, choices: &Choices) -> Result<()> {
        match files {
            Files::One(mut file) => {
                if let Some(address) = choices.load_at.filter(|_| self.named.is_empty()) {
                    self.make_room_at(address, &file)?;
                } else {
                    self.adapt(&mut file, choices)
                        .map_err(PlanError::within(name))?;
                }
                self.named.push(self.files.len());
                self.push(file);
            }
            Files::Many(mut archive) => {
                self.follow_settings(&mut archive);
                for mut file in archive.files {
                    if let Err(error) = self.adapt(&mut file, choices) {
                        self.notices
                            .push(Notice::LeftAlone(file.name.clone(), error));
                    }
                    self.push(file);
                }
            }
        }
        Ok(())
    }

    /// `boots` asks for a BOOT that starts the program, unless there is one.
    pub fn medium(&mut self, choices: &Choices, boots: bool) -> Result<Medium> {
        if boots && let Some(statements) = self.statements(choices)? {
            self.files.retain(|file| !file.is_named("boot"));
            self.files.insert(0, start::boot(&statements));
        }
        let cartridge = Cartridge::from_files(&self.label, &self.files);
        Ok(Medium::made(
            cartridge.map_err(PlanError::within(&self.name))?,
            &self.name,
        ))
    }

    /// What BOOT must do, if one has to be made.
    fn statements(&mut self, choices: &Choices) -> Result<Option<String>> {
        let place = match choices.start.as_deref() {
            Some(NOTHING) => return Ok(None),
            Some(name) => Some(start::find(&self.files, name)?),
            None if choices.load_at.is_some() => {
                Some(*self.named.first().ok_or(PlanError::NothingToLoad)?)
            }
            None if self.files.iter().any(|file| file.is_named("boot")) => {
                let headless = self.files.iter().filter(|file| file.has_lost_header());
                let advice =
                    |file: &File| Notice::NotStarted(PlanError::LostHeader(file.name.clone()));
                self.notices.extend(headless.map(advice));
                None
            }
            None => self
                .first_named(choices)?
                .or_else(|| start::only_program(&self.files)),
        };
        let Some(file) = place.map(|place| &mut self.files[place]) else {
            return Ok(None);
        };
        if file.is_named("boot") {
            return Ok(None);
        }
        if Kind::of(file) == Kind::Data
            && let Some(job) = choices.dataspace.executable(file)
        {
            *file = job;
        }
        start::statements(file, choices).map(Some)
    }

    /// Of the files that the user named, the first program, or else the first picture.
    fn first_named(&self, choices: &Choices) -> Result<Option<usize>> {
        let named = self.named.iter().copied();
        let Some(place) = named.min_by_key(|&place| Kind::of(&self.files[place])) else {
            return Ok(None);
        };
        let is_data = Kind::of(&self.files[place]) == Kind::Data;
        if is_data && choices.dataspace.0.is_none() {
            if self.named.len() < self.files.len() {
                return Ok(None);
            }
            return Err(PlanError::Unknown(self.name.clone()));
        }
        Ok(Some(place))
    }

    fn make_room_at(&mut self, address: u32, file: &File) -> Result<()> {
        let end = address.saturating_add(file.contents.len() as u32);
        if !address.is_multiple_of(2) || address < RAM || end > END_OF_640K {
            return Err(PlanError::LoadAddress(file.name.clone()));
        }
        self.needs_expansion |= end > END_OF_128K;
        Ok(())
    }

    /// Makes a file what a QL needs it to be.
    fn adapt(&mut self, file: &mut File, choices: &Choices) -> Result<()> {
        if let Some(job) = choices.dataspace.restore(file) {
            *file = job;
        } else if Kind::of(file) == Kind::Listing {
            let (mut text, warning) = listing::tidy(&file.contents)?;
            (self.notices).extend(warning.map(|it| Notice::Listing(file.name.clone(), it)));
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
            self.notices.push(Notice::Renamed(file.name, name.clone()));
            file.name = name;
        }
        self.files.push(file);
    }
}
