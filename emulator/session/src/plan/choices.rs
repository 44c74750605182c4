//! What the user says about the machine, and about media that cannot say it themselves.

use qleap_machine::{Key, Mode, Ram};
use qleap_media::File;

use crate::clock::Clock;

/// Whatever is left out is chosen from the media.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    pub ram: Option<Ram>,
    /// Whether the user has named the system ROM, so that media cannot ask for another.
    pub is_rom_chosen: bool,
    pub cards: Vec<CardName>,
    /// The key to press at the ROM's prompt, which may be none at all.
    pub boot_key: Option<Option<Key>>,
    pub clock: Option<Clock>,
    /// The file on the first medium to start, or [`NOTHING`].
    pub start: Option<String>,
    pub dataspace: Dataspace,
    /// Where to load and call a raw binary.
    pub load_at: Option<u32>,
    /// For a screen dump.
    pub screen_mode: Option<Mode>,
    /// What stands in for missing media. On the built-in ROM it is Könane otherwise.
    pub game: Option<Game>,
    /// Whether that has the files that it saved last time.
    pub keeps_games: bool,
}

/// As the name of the file to start, this starts none.
pub const NOTHING: &str = "none";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Game {
    Konane,
    Caves,
}

/// A card that the user asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardName {
    Drives,
    Mouse,
    QSound,
}

/// The data space of executables that have lost their headers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dataspace(pub Option<u32>);

impl Dataspace {
    /// Compilers' programs quit in silence with too little, and few mind too much.
    pub const GUESS: u32 = 65_536;

    pub fn or_guess(self) -> u32 {
        self.0.unwrap_or(Self::GUESS)
    }

    /// The executable that a job marked as data should be, if its data space can be known.
    pub fn restore(self, file: &File) -> Option<File> {
        if !file.has_lost_header() {
            return None;
        }
        // Some tools put a host file on a cartridge with its trailer still in place.
        let from_trailer = File::from_host(&file.name, &file.contents).ok();
        from_trailer
            .filter(|it| it.file_type == File::EXECUTABLE)
            .or_else(|| self.executable(file))
    }

    /// The same, with a guess if need be.
    pub fn restore_or_guess(self, file: &File) -> Option<File> {
        Self(Some(self.or_guess())).restore(file)
    }

    pub fn executable(self, file: &File) -> Option<File> {
        Some(File::executable(&file.name, file.contents.clone(), self.0?))
    }
}
