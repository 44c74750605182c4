//! The user's preferences for the window. Headless runs never read them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use qleap_machine::Ram;
use qleap_media::text;
use qleap_session::pace::TRUE_SPEED;
use qleap_session::plan::CardName;
use qleap_session::rom::BUILTIN;
use toml_edit::{DocumentMut, Item, Value};

use crate::error::{Error, Result};
use crate::writer::{self, Access, Target};
use crate::{files, home, roms};

const CARDS: [(&str, CardName); 3] = [
    ("drives", CardName::Drives),
    ("mouse", CardName::Mouse),
    ("qsound", CardName::QSound),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The ROM that the window starts on. It may be [`BUILTIN`].
    pub rom: Option<PathBuf>,
    pub extension_rom: Option<PathBuf>,
    pub ram: Option<Ram>,
    pub cards: Vec<CardName>,
    /// In hundredths of the QL's own.
    pub speed: u32,
    pub width: usize,
    pub full_screen: bool,
    pub soft_picture: bool,
    pub mute: bool,
    pub fast_tape: bool,
    pub rewind_seconds: usize,
    pub swap_joysticks: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rom: None,
            extension_rom: None,
            ram: None,
            cards: Vec::new(),
            speed: TRUE_SPEED,
            width: 1024,
            full_screen: false,
            soft_picture: false,
            mute: false,
            fast_tape: true,
            rewind_seconds: 60,
            swap_joysticks: false,
        }
    }
}

impl Settings {
    pub const SPEEDS: [u32; 5] = [25, 50, TRUE_SPEED, 200, 400];

    pub fn load(notices: &mut Vec<String>) -> Result<Self> {
        let mut settings = Self::default();
        let Ok(path) = home::settings_file() else {
            return Ok(settings);
        };
        let fault = |key, wanted| Error::Settings(path.clone(), format!(": {key}: write {wanted}"));
        for (key, value) in read(&path)?.iter() {
            let outcome = settings.set(key, value, path.parent().unwrap_or(Path::new("")));
            if !outcome.map_err(|wanted| fault(key, wanted))? {
                let name = path.display();
                notices.push(format!(
                    "{name}: `{key}` is not a setting; `qleap settings` lists them"
                ));
            }
        }
        Ok(settings)
    }

    /// Returns whether the key is known, or else what its value should be.
    fn set(&mut self, key: &str, value: &Item, folder: &Path) -> Result<bool, String> {
        let switch = || value.as_bool().ok_or("true or false");
        let rom = || match value.as_str() {
            Some(BUILTIN) => Ok(Some(BUILTIN.into())),
            Some(name) => Ok(Some(roms::locate(folder, Path::new(name)))),
            None => Err("a name or path in quotes"),
        };
        let integer = value.as_integer().and_then(|it| usize::try_from(it).ok());
        let number = |range: RangeInclusive<usize>| {
            (integer.filter(|it| range.contains(it)))
                .ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
        };
        match key {
            "rom" => self.rom = rom()?,
            "extension-rom" => self.extension_rom = rom()?,
            "ram" => {
                let size = Ram::ALL
                    .into_iter()
                    .find(|it| Some(it.kilobytes()) == integer);
                self.ram = Some(size.ok_or("128, 640 or 896")?);
            }
            "cards" => {
                let card = |name: &Value| {
                    let name = name.as_str()?.to_lowercase();
                    Some(CARDS.into_iter().find(|it| it.0 == name)?.1)
                };
                let cards = value
                    .as_array()
                    .and_then(|it| it.iter().map(card).collect());
                self.cards = cards.ok_or(r#"a list such as ["drives", "qsound"]"#)?;
            }
            "speed" => {
                let speed = (Self::SPEEDS.into_iter()).find(|&it| Some(it as usize) == integer);
                self.speed = speed.ok_or("25, 50, 100, 200 or 400")?;
            }
            "width" => self.width = number(512..=7680)?,
            "full-screen" => self.full_screen = switch()?,
            "soft-picture" => self.soft_picture = switch()?,
            "mute" => self.mute = switch()?,
            "fast-tape" => self.fast_tape = switch()?,
            "rewind-seconds" => self.rewind_seconds = number(0..=600)?,
            "swap-joysticks" => self.swap_joysticks = switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Each key, with its value if it has one.
    fn values(&self) -> [(&'static str, Option<Value>); 12] {
        let rom = |path: &Option<PathBuf>| path.as_deref().map(|it| roms::shortest_name(it).into());
        let number = |number: usize| Some(Value::from(number as i64));
        let cards = CARDS.into_iter().filter(|it| self.cards.contains(&it.1));
        [
            ("rom", rom(&self.rom)),
            ("extension-rom", rom(&self.extension_rom)),
            ("ram", number(self.ram.unwrap_or_default().kilobytes())),
            ("cards", Some(Value::from_iter(cards.map(|it| it.0)))),
            ("speed", number(self.speed as usize)),
            ("width", number(self.width)),
            ("full-screen", Some(self.full_screen.into())),
            ("soft-picture", Some(self.soft_picture.into())),
            ("mute", Some(self.mute.into())),
            ("fast-tape", Some(self.fast_tape.into())),
            ("rewind-seconds", number(self.rewind_seconds)),
            ("swap-joysticks", Some(self.swap_joysticks.into())),
        ]
    }

    /// The values in force, as the lines of a settings file.
    pub fn lines(&self) -> Vec<String> {
        let line = |(key, value)| match (key, value) {
            (key, Some(value)) => format!("{key} = {value}"),
            ("rom", None) => r#"# rom = "minerva""#.into(),
            (key, None) => format!(r#"# {key} = "tk2""#),
        };
        self.values().into_iter().map(line).collect()
    }

    /// Takes on new settings, and writes those that have changed. The rest of the file stays as it is.
    pub fn remember(&mut self, new: Self) -> Result<()> {
        let old = std::mem::replace(self, new);
        let path = writer::resolve(&home::settings_file()?);
        let mut file = read(&path)?;
        let text = |value: &Option<Value>| value.as_ref().map(Value::to_string);
        let pairs = self.values().into_iter().zip(old.values());
        for ((key, value), _) in pairs.filter(|(new, old)| text(&new.1) != text(&old.1)) {
            match (value, file.get_mut(key).and_then(Item::as_value_mut)) {
                (None, _) => drop(file.remove(key)),
                (Some(value), None) => drop(file.insert(key, value.into())),
                (Some(mut value), Some(old)) => {
                    value.decor_mut().clone_from(old.decor());
                    *old = value;
                }
            }
        }
        writer::make_folder(path.parent().unwrap_or(&path))?;
        Ok(Target::own(&path, Access::default()).write(file.to_string().as_bytes())?)
    }
}

fn read(path: &Path) -> Result<DocumentMut> {
    if !path.exists() {
        return Ok(DocumentMut::new());
    }
    let fault = |problem: String| Error::Settings(path.into(), problem);
    let text =
        text::read(&files::read(path)?).ok_or_else(|| fault(" must be saved as UTF-8".into()))?;
    text.parse::<DocumentMut>().map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or_default().split('\n').count();
        fault(format!(", line {line}: {}", error.message()))
    })
}
