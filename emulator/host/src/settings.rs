//! The user's preferences for the window. Headless runs never read them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use qleap_machine::Ram;
use qleap_media::text;
use toml::{Table, Value};

use crate::error::{Error, Result};
use crate::{files, home, roms};

#[derive(Debug, PartialEq)]
pub struct Settings {
    /// The ROM that the window starts on.
    pub rom: Option<PathBuf>,
    pub extension_rom: Option<PathBuf>,
    pub ram: Option<Ram>,
    pub width: usize,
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
            width: 1024,
            mute: false,
            fast_tape: true,
            rewind_seconds: 60,
            swap_joysticks: false,
        }
    }
}

impl Settings {
    pub fn load(notices: &mut Vec<String>) -> Result<Self> {
        let mut settings = Self::default();
        let Some(path) = home::settings_file().ok().filter(|path| path.exists()) else {
            return Ok(settings);
        };
        let fault = |problem: String| Error::Settings(path.clone(), problem);
        let text = text::read(&files::read(&path)?)
            .ok_or_else(|| fault(" must be saved as UTF-8".into()))?;
        let table = text.parse::<Table>().map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.unwrap_or_default().split('\n').count();
            fault(format!(", line {line}: {}", error.message()))
        })?;
        for (key, value) in &table {
            let outcome = settings.set(key, value, path.parent().unwrap_or(Path::new("")));
            if !outcome.map_err(|wanted| fault(format!(": {key}: write {wanted}")))? {
                let name = path.display();
                notices.push(format!(
                    "{name}: `{key}` is not a setting; `qleap settings` lists them"
                ));
            }
        }
        Ok(settings)
    }

    /// Returns whether the key is known, or else what its value should be.
    fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Result<bool, String> {
        let switch = || value.as_bool().ok_or("true or false");
        let rom = || {
            let name = value.as_str().ok_or("a name or path in quotes");
            name.map(|name| Some(roms::locate(folder, Path::new(name))))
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
            "width" => self.width = number(512..=7680)?,
            "mute" => self.mute = switch()?,
            "fast-tape" => self.fast_tape = switch()?,
            "rewind-seconds" => self.rewind_seconds = number(0..=600)?,
            "swap-joysticks" => self.swap_joysticks = switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The values in force, as the lines of a settings file.
    pub fn lines(&self) -> Vec<String> {
        let rom = |key: &str, path: &Option<PathBuf>, example: &str| match path {
            Some(path) => format!("{key} = {path:?}"),
            None => format!("# {key} = {example:?}"),
        };
        vec![
            rom("rom", &self.rom, "minerva"),
            rom("extension-rom", &self.extension_rom, "tk2"),
            format!("ram = {}", self.ram.unwrap_or_default().kilobytes()),
            format!("width = {}", self.width),
            format!("mute = {}", self.mute),
            format!("fast-tape = {}", self.fast_tape),
            format!("rewind-seconds = {}", self.rewind_seconds),
            format!("swap-joysticks = {}", self.swap_joysticks),
        ]
    }
}
