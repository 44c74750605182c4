//! The kinds of file that qleap writes, and how each is known again.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use ql_hardware::screen::SIZE as SCREEN_SIZE;
use qleap_machine::Config;
use qleap_media::{Archive, Cartridge, Disk, ImageError, ImageFormat, listing, text};
use qleap_session::rom::Image;

/// More than any cartridge image has, and so enough to tell every kind by.
const SAMPLE: u64 = 1 << 18;

/// The first line of source code that `qleap convert` has made.
pub const CONVERTED: &str = "Made by qleap convert.";

/// What an output is. It may replace only a file of its own kind, or an empty one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Png,
    Gif,
    Wav,
    State,
    Cartridge,
    Disk,
    Recording,
    BuiltinRom,
    Hashes,
    Trace,
    FlameGraph,
    JUnit,
    Report,
    Site,
    Converted,
    /// What `qleap convert` makes when it makes no source code.
    Binary,
    Screen,
    /// So many bytes of memory.
    Memory(usize),
    Serial,
    /// The user has said that whatever is there may go.
    Forced,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG picture",
            Self::Gif => "a GIF picture",
            Self::Wav => "a WAV file",
            Self::State => "a save state",
            Self::Cartridge => "a microdrive image in the QLAY format",
            Self::Disk => "the image of a disk",
            Self::Recording => "a recording",
            Self::BuiltinRom => "a copy of the built-in ROM",
            Self::Hashes => "a list of hashes",
            Self::Trace => "a trace",
            Self::FlameGraph => "a flame graph",
            Self::JUnit => "a JUnit report",
            Self::Report => "a report of qleap's",
            Self::Site => "a site that qleap made",
            Self::Converted => "source code that qleap made",
            Self::Binary => "plain data",
            Self::Screen => "a screen dump",
            Self::Memory(_) => "a dump of memory",
            Self::Serial => "serial output",
            Self::Forced => "a file",
        }
    }

    /// Whether a QL could have been given such a file, in a folder.
    pub(super) fn is_for_ql(self) -> bool {
        matches!(
            self,
            Self::Cartridge | Self::Disk | Self::Screen | Self::Memory(_) | Self::Serial
        )
    }

    pub(super) fn holds_guest_files(self) -> bool {
        matches!(
            self,
            Self::State | Self::Cartridge | Self::Disk | Self::Forced
        )
    }

    pub(super) fn may_replace(self, place: &Path) -> io::Result<bool> {
        let length = match place.metadata() {
            Ok(old) if old.is_file() && old.len() > 0 && self != Self::Forced => old.len() as usize,
            _ => return Ok(true),
        };
        let mut old = Vec::new();
        File::open(place)?.take(SAMPLE).read_to_end(&mut old)?;
        // Plain bytes may be anything, so they are known only by what they are not.
        let is_plain = Self::signed(&old).is_none() && !is_medium(&old);
        Ok(match self {
            Self::Screen => is_plain && length == SCREEN_SIZE && !is_code(&old) && !is_text(&old),
            Self::Memory(same) => is_plain && (length == same || !is_code(&old) && !is_text(&old)),
            Self::Binary => is_plain && !is_text(&old) && !is_code(&old),
            Self::Serial => is_plain && !is_code(&old),
            _ => Self::signed(&old) == Some(self),
        })
    }

    /// The kind that a file's own first bytes declare.
    fn signed(bytes: &[u8]) -> Option<Self> {
        let has = |mark: &[u8]| (bytes.windows(mark.len()).take(200)).any(|it| it == mark);
        let hash = bytes.split(|byte| b" \r\n".contains(byte)).nth(1);
        Some(match bytes {
            _ if matches!(Cartridge::from_image(bytes), Ok((_, ImageFormat::Qlay))) => {
                Self::Cartridge
            }
            _ if Disk::is_image(bytes) => Self::Disk,
            _ if Image::is_ours(bytes) => Self::BuiltinRom,
            _ if bytes.starts_with(b"\x89PNG") => Self::Png,
            _ if bytes.starts_with(b"GIF8") => Self::Gif,
            _ if bytes.starts_with(b"RIFF") && has(b"WAVE") => Self::Wav,
            _ if bytes.starts_with(qleap_session::state::SIGNATURE) => Self::State,
            _ if bytes.starts_with(b"setup --boot-key none --start none") => Self::Recording,
            _ if bytes.starts_with(b" frame line ") => Self::Trace,
            _ if bytes.starts_with(b"<svg") && has(b"monospace") => Self::FlameGraph,
            [b'/' | b'|' | b';', ..] if has(CONVERTED.as_bytes()) => Self::Converted,
            [b'<', ..] if has(b"\"generator\" content=\"qleap\"") => Self::Site,
            [b'P', b'K', ..] if has(b"qleap.wasm") => Self::Site,
            [b'<', ..] if has(b"<testsuite") => Self::JUnit,
            [b'<', ..] if has(b"<title>qleap") => Self::Report,
            [b'0'..=b'9', ..]
                if hash
                    .is_some_and(|it| it.len() == 64 && it.iter().all(u8::is_ascii_hexdigit)) =>
            {
                Self::Hashes
            }
            _ => return None,
        })
    }
}

fn is_medium(bytes: &[u8]) -> bool {
    let is_image = Cartridge::from_image(bytes) != Err(ImageError::Foreign);
    is_image || Archive::is_zip(bytes) || bytes.starts_with(b"\x7FELF")
}

/// A ROM or an executable.
fn is_code(bytes: &[u8]) -> bool {
    let job = qleap_media::File::from_host("", bytes);
    let is_job =
        job.is_ok_and(|it| it.file_type != qleap_media::File::DATA || it.has_lost_header());
    // One in many screens begins as a ROM might.
    let is_system_rom = bytes.len() != SCREEN_SIZE;
    is_job
        || bytes.starts_with(b"\x4A\xFB\x00\x01")
        || is_system_rom && Config::new(bytes).check().is_ok()
}

fn is_text(bytes: &[u8]) -> bool {
    let is_shown = |it: char| !it.is_control() || it.is_ascii_whitespace();
    let is_prose = |text: String| text.chars().all(is_shown) && text.contains([' ', '\n']);
    text::read(bytes).is_some_and(is_prose) || listing::is_listing(bytes)
}
