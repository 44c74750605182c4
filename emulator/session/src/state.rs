//! Save states: a session as bytes.
//!
//! After the signature comes the version as a big-endian long, and then a gzip stream. That holds
//! three parts, each after its length as a big-endian long: a header in JSON, the system ROM if it
//! is the built-in one, and the machine's snapshot.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use qleap_machine::{Picture, Ram, RestoreError, Snapshot};
use serde::{Deserialize, Serialize};

use crate::rom::{BUILTIN, Image, Rom, RomError};
use crate::session::{Moment, Progress, Session};
pub use crate::signature::STATE as SIGNATURE;

const VERSION: u32 = Snapshot::VERSION;
/// Unpacked, for each part. The largest machine, with eight cartridges, takes under 5.
const MAX_MEGABYTES: u64 = 8;
/// For a machine with disks, whose files are all in it.
const MAX_GIGABYTES: u64 = 3;

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("it is not a state")]
    Foreign,
    #[error("it is damaged or cut short")]
    Damaged,
    #[error(
        "it is a state of version {0}, and this qleap reads up to version {VERSION}; use a newer qleap"
    )]
    Newer(u32),
    #[error("it unpacks to over the limit of {MAX_MEGABYTES} MB, or {MAX_GIGABYTES} GB with disks")]
    TooLarge,
    #[error(
        "it needs {description}, with SHA-256 {sha256}; give that with {option}, or keep it with `qleap rom add`"
    )]
    NeedsRom {
        description: String,
        sha256: String,
        option: &'static str,
    },
    #[error(transparent)]
    Rom(#[from] RomError),
    #[error(transparent)]
    Restore(#[from] RestoreError),
}

#[derive(Serialize, Deserialize)]
struct Header {
    rom: Identity,
    extension_rom: Option<Identity>,
    progress: Progress,
    #[serde(default)]
    has_disks: bool,
}

#[derive(Serialize, Deserialize)]
struct Identity {
    description: String,
    sha256: String,
}

impl Identity {
    fn of(image: &Image) -> Self {
        Self {
            description: image.description(),
            sha256: image.sha256(),
        }
    }

    fn find(self, images: &[Image], option: &'static str) -> Result<Image, StateError> {
        let image = images.iter().find(|image| image.sha256() == self.sha256);
        image.cloned().ok_or(StateError::NeedsRom {
            description: self.description,
            sha256: self.sha256,
            option,
        })
    }
}

pub fn to_bytes(session: &Session) -> Vec<u8> {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let (rom, moment) = (&session.rom, session.moment());
    let header = serde_json::to_vec(&Header {
        rom: Identity::of(&rom.system),
        extension_rom: rom.extension.as_ref().map(Identity::of),
        progress: moment.progress,
        has_disks: session.machine.has_disk_drives(),
    });
    // The built-in ROM changes with qleap. Others are not ours to hand on.
    let own_rom: &[u8] = if rom.is_builtin {
        &rom.system.bytes
    } else {
        &[]
    };

    let start = [&SIGNATURE[..], &VERSION.to_be_bytes()].concat();
    let mut file = GzEncoder::new(start, Compression::default());
    for part in [
        &header.expect(IN_MEMORY),
        own_rom,
        &moment.snapshot.to_bytes(),
    ] {
        let length = (part.len() as u32).to_be_bytes();
        file.write_all(&length)
            .and_then(|()| file.write_all(part))
            .expect(IN_MEMORY);
    }
    file.finish().expect(IN_MEMORY)
}

/// Looks for the state's ROMs among `images`, and on its own disks, where a qlpak may have one.
pub fn from_bytes(file: &[u8], images: &[Image]) -> Result<Session, StateError> {
    let (header, own_rom, snapshot) = unpack(file)?;
    let records = snapshot.disks().flat_map(|disk| disk.records());
    let packed = records.filter(|it| !it.data.is_empty() && it.data.len() <= Image::MAX_SIZE);
    let packed = packed.map(|it| Image::new(it.name.to_string(), it.data.to_vec()));
    let images = &Vec::from_iter(
        images
            .iter()
            .cloned()
            .chain(packed.filter(|it| it.check().is_ok())),
    );
    let extension = header
        .extension_rom
        .map(|it| it.find(images, "--extension-rom"));
    let rom = Rom {
        system: match own_rom[..] {
            [] => header.rom.find(images, "--rom")?,
            _ => Image::new(BUILTIN, own_rom.clone()),
        },
        extension: extension.transpose()?,
        is_builtin: !own_rom.is_empty(),
    };
    let (mut session, progress) = (Session::new(rom, Ram::K128, &[])?, header.progress);
    session.go_to(&Moment { snapshot, progress })?;
    Ok(session)
}

/// What was on the screen. This needs no ROM.
pub fn picture(file: &[u8]) -> Result<Picture, StateError> {
    Ok(unpack(file)?.2.picture())
}

fn unpack(file: &[u8]) -> Result<(Header, Vec<u8>, Snapshot), StateError> {
    let rest = file.strip_prefix(SIGNATURE).ok_or(StateError::Foreign)?;
    let (version, packed) = rest.split_first_chunk().ok_or(StateError::Damaged)?;
    let version = u32::from_be_bytes(*version);
    if version > VERSION {
        return Err(StateError::Newer(version));
    }
    let (stream, limit) = (&mut GzDecoder::new(packed), MAX_MEGABYTES << 20);
    let header: Header =
        serde_json::from_slice(&part(stream, limit)?).or(Err(StateError::Damaged))?;
    let own_rom = part(stream, limit)?;
    let snapshot = part(
        stream,
        if header.has_disks {
            MAX_GIGABYTES << 30
        } else {
            limit
        },
    )?;
    // The checksum comes at the end.
    let snapshot = match (version, stream.read(&mut [0])) {
        (1, Ok(0)) => Snapshot::from_version_1(&snapshot).ok(),
        (VERSION, Ok(0)) => Snapshot::from_bytes(&snapshot).ok(),
        _ => None,
    };
    Ok((header, own_rom, snapshot.ok_or(StateError::Damaged)?))
}

fn part(stream: &mut impl Read, limit: u64) -> Result<Vec<u8>, StateError> {
    let (mut length, mut bytes) = ([0; 4], Vec::new());
    stream
        .read_exact(&mut length)
        .or(Err(StateError::Damaged))?;
    let length = u64::from(u32::from_be_bytes(length));
    // Damage can give any length, so it is believed only as far as the bytes bear it out.
    match stream.take(length.min(limit + 1)).read_to_end(&mut bytes) {
        Ok(count) if count as u64 > limit => Err(StateError::TooLarge),
        Ok(count) if count as u64 == length => Ok(bytes),
        _ => Err(StateError::Damaged),
    }
}
