//! The ROMs in a QL.

mod image;

use qleap_machine::{Card, Config, ConfigError, Machine, Ram};

pub(crate) use image::sha256;
pub use image::{Image, Title};

/// The built-in ROM's name.
pub const BUILTIN: &str = "builtin";
/// The address of the ROM slot.
const SLOT: usize = 0xC000;
const SLOT_SIZE: usize = 0x4000;

/// Why ROMs cannot go in a QL. Each is named.
#[derive(Debug, thiserror::Error)]
pub enum RomError {
    #[error("{0} is not a QL ROM: {1}")]
    NotRom(String, ConfigError),
    #[error("{0} belongs after --extension-rom: {1}")]
    IsExtension(String, ConfigError),
    #[error("{0} is not an extension ROM, which starts with $4AFB0001")]
    NotExtension(String),
    #[error("{0} has {1} bytes, and the ROM slot has room for {SLOT_SIZE}")]
    ExtensionSize(String, usize),
    #[error("{0} fills the ROM slot, which leaves no room for {1}")]
    SlotFilled(String, String),
    #[error(
        "{0} keeps part of itself in the slots that 896K would fill; use --ram 640, or another ROM"
    )]
    NeedsSlots(String),
}

#[derive(Clone)]
pub struct Rom {
    pub system: Image,
    pub extension: Option<Image>,
    /// Whether it is the built-in ROM, of this version of qleap or another.
    pub is_builtin: bool,
}

impl Rom {
    pub fn description(&self) -> String {
        match self.is_builtin {
            true => "the built-in ROM".into(),
            false => self.system.description(),
        }
    }

    /// With no system ROM, it is the built-in one.
    pub fn new(system: Option<Image>, extension: Option<Image>) -> Self {
        Self {
            is_builtin: system.is_none(),
            system: system.unwrap_or_else(Image::builtin),
            extension,
        }
    }

    pub(crate) fn has_toolkit(&self) -> bool {
        let mut images = [&self.system].into_iter().chain(&self.extension);
        let is_toolkit = |it: &Image| it.title().is_some_and(|it| it.name.ends_with("tk2"));
        Image::is_ours(&self.system.bytes) || images.any(is_toolkit)
    }

    pub(crate) fn power_on(&self, ram: Ram, cards: &[Card]) -> Result<Machine, RomError> {
        let (system, extension) = (&self.system, self.extension.as_ref());
        extension.map(Image::check_extension).transpose()?;
        let mut config = Config {
            extension_rom: extension.map(|image| image.bytes.clone()),
            ram,
            ..system.config()
        };
        config.cards.extend_from_slice(cards);
        let name = system.name.clone();
        Machine::new(&config).map_err(|cause| match (&cause, extension) {
            (ConfigError::NoRoomForExtension, Some(extension)) => {
                RomError::SlotFilled(name, extension.name.clone())
            }
            (ConfigError::CardOverRam(_), _) => RomError::NeedsSlots(name),
            _ if system.is_extension() => RomError::IsExtension(name, cause),
            _ => RomError::NotRom(name, cause),
        })
    }
}
