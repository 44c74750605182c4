//! The user's preferences for the window. Headless runs never read them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use qleap_media::text;
use toml::{Table, Value};

use crate::report::{notice, say};
use crate::setup::RamSize;
use crate::{files, home, rom};

#[derive(Debug, PartialEq)]
pub struct Settings {
    /// The ROM for all that the built-in one cannot do.
    pub rom: Option<PathBuf>,
    pub extension_rom: Option<PathBuf>,
    pub ram: Option<RamSize>,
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
    pub fn load() -> Result<Self> {
        let mut settings = Self::default();
        let Some(path) = home::settings_file().ok().filter(|path| path.exists()) else {
            return Ok(settings);
        };
        let (name, folder) = (path.display(), path.parent().unwrap_or(Path::new("")));
        let text = text::read(&files::read(&path)?)
            .with_context(|| format!("{name} must be saved as UTF-8"))?;
        let table = text.parse::<Table>().map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.unwrap_or_default().split('\n').count();
            anyhow!("{name}, line {line}: {}", error.message())
        })?;
        for (key, value) in &table {
            let outcome = settings.set(key, value, folder);
            if !outcome.with_context(|| format!("{name}: {key}"))? {
                notice(format_args!(
                    "{name}: `{key}` is not a setting; `qleap settings` lists them"
                ));
            }
        }
        Ok(settings)
    }

    /// Returns whether the key is known.
    fn set(&mut self, key: &str, value: &Value, folder: &Path) -> Result<bool> {
        let switch = || value.as_bool().context("write true or false");
        let rom = || {
            let name = value.as_str().context("write a name or path in quotes");
            name.map(|name| Some(rom::locate(folder, Path::new(name))))
        };
        let number = |range: RangeInclusive<usize>| {
            let number = value.as_integer().and_then(|it| it.try_into().ok());
            (number.filter(|it| range.contains(it))).with_context(|| {
                format!("write a number from {} to {}", range.start(), range.end())
            })
        };
        match key {
            "rom" => self.rom = rom()?,
            "extension-rom" => self.extension_rom = rom()?,
            "ram" => match value.as_integer() {
                Some(128) => self.ram = Some(RamSize::K128),
                Some(640) => self.ram = Some(RamSize::K640),
                _ => bail!("write 128 or 640"),
            },
            "width" => self.width = number(512..=7680)?,
            "mute" => self.mute = switch()?,
            "fast-tape" => self.fast_tape = switch()?,
            "rewind-seconds" => self.rewind_seconds = number(0..=600)?,
            "swap-joysticks" => self.swap_joysticks = switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// `qleap settings`: the file's place, and the values in force in the form that it takes.
pub fn show() -> Result<()> {
    let settings = Settings::load()?;
    let rom = |key: &str, path: &Option<PathBuf>, example: &str| match path {
        Some(path) => format!("{key} = {path:?}"),
        None => format!("# {key} = {example:?}"),
    };
    let lines = [
        format!("# {}", home::settings_file()?.display()),
        rom("rom", &settings.rom, "minerva"),
        rom("extension-rom", &settings.extension_rom, "tk2"),
        format!("ram = {}", settings.ram.unwrap_or(RamSize::K128) as u32),
        format!("width = {}", settings.width),
        format!("mute = {}", settings.mute),
        format!("fast-tape = {}", settings.fast_tape),
        format!("rewind-seconds = {}", settings.rewind_seconds),
        format!("swap-joysticks = {}", settings.swap_joysticks),
    ];
    lines.iter().for_each(|line| say(line));
    Ok(())
}
