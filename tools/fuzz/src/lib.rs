//! Feeds each parser with mutations of good input, and checks what it makes of them.
//!
//! A case depends only on its target and its number, so any failure can be run again.

mod disks;
mod pictures;
pub mod samples;

use fastrand::Rng;
use qleap_bdcff::CaveSet;
use qleap_caves_rules::recipe::Book;
use qleap_caves_rules::{Cave, Direction, GameDice, Input};
use qleap_machine::{Config, Drive, Machine, Snapshot};
use qleap_media::{Archive, Cartridge, File, Sector, Volume, listing};

const LISTING: &str = "\u{FEFF}10 PRINT \"£ö\"\r\n\r\n20\tEXEC flp1_game\rREMark\nx=1";
/// Bytes that mean something to one parser or another.
const TELLING: &[u8] = b"\0\x01\n\r /.09@\x7F\x80\xF8\xFD\xFE\xFF";

/// A parser, with good input for it.
pub struct Target {
    sample: Vec<u8>,
    check: fn(&[u8]) -> bool,
}

impl Target {
    /// The name of every target.
    pub const NAMES: [&str; 16] = [
        "qlay",
        "mdump",
        "mdi",
        "volume",
        "zip",
        "host",
        "listing",
        "snapshot",
        "bdcff",
        "floppy",
        "qlwa",
        "disk-zip",
        "drive-card",
        "jpeg",
        "gif",
        "webp",
    ];

    /// The target of this name.
    pub fn named(name: &str) -> Option<Self> {
        let job = File::executable("pak/game", (0..=255).cycle().take(900).collect(), 512);
        let object = File {
            file_type: 2,
            ..File::data("object", b"XTcc1234".into())
        };
        let settings = File::data("a.QCF", b"Ram=640K\r\nPakDir1=pak\r\n".into());
        let files = [File::data("pak/boot", LISTING.into()), job, settings];
        let cartridge = Cartridge::from_files("fuzz", &files).ok()?;
        let (sample, check): (_, fn(&[u8]) -> bool) = match name {
            "qlay" => (cartridge.to_qlay(), image),
            "mdump" => (samples::mdump(&cartridge), image),
            "mdi" => (samples::mdi(&cartridge), image),
            "volume" => (used_sectors(&cartridge), volume),
            "zip" => (samples::zip(&files), |it| Archive::read(it).is_ok()),
            "floppy" => (disks::floppy(&files), disks::image),
            "qlwa" => (disks::hard_disk(&files), disks::image),
            "disk-zip" => (disks::zip(&files), |it| Archive::read(it).is_ok()),
            "drive-card" => (disks::calls(), disks::drive_card),
            "jpeg" => (pictures::jpeg()?, pictures::picture),
            "gif" => (pictures::gif()?, pictures::picture),
            "webp" => (pictures::webp()?, pictures::picture),
            "host" => (object.to_host(), host_file),
            "listing" => (LISTING.into(), text),
            "bdcff" => (qleap_bdcff::EVERY_COMMAND.into(), caves),
            "snapshot" => {
                let mut machine = machine();
                machine
                    .insert(
                        Drive::microdrives().next()?,
                        &Cartridge::from_sectors(cartridge.sectors()[..2].to_vec()),
                    )
                    .ok()?;
                machine.run_frame();
                (machine.snapshot().to_bytes(), snapshot)
            }
            _ => return None,
        };
        Some(Self { sample, check })
    }

    /// Runs one case, and returns whether the parser accepted it. A fault is a panic.
    pub fn run(&self, case: u64) -> bool {
        let mut rng = Rng::with_seed(case);
        let mut bytes = self.sample.clone();
        for _ in 0..1 << rng.u32(0..6) {
            mutate(&mut bytes, &mut rng);
        }
        (self.check)(&bytes)
    }
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let length = bytes.len();
    if length == 0 {
        return bytes.push(rng.u8(..));
    }
    // Most of a format's structure is at its two ends.
    let near = rng.usize(..length.min(64 << rng.clone().u32(0..6)));
    let at = [near, length - 1 - near, rng.usize(..length)][rng.usize(..3)];
    let end = length.min(at + rng.usize(1..9));
    match rng.u32(..40) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..end)),
        2 => bytes.insert(at, TELLING[rng.usize(..TELLING.len())]),
        3..8 => bytes.copy_within(at..end, rng.usize(..=length - (end - at))),
        8..14 => bytes[at..end].fill(TELLING[rng.usize(..TELLING.len())]),
        14..26 => bytes[at] ^= 1 << rng.u32(..8),
        _ => bytes[at] = rng.u8(..),
    }
}

fn image(bytes: &[u8]) -> bool {
    let Ok((cartridge, _)) = Cartridge::from_image(bytes) else {
        return false;
    };
    file_system(&cartridge);
    true
}

/// The number and block of each sector in use, from the map up.
fn used_sectors(cartridge: &Cartridge) -> Vec<u8> {
    let used = cartridge
        .sectors()
        .iter()
        .rev()
        .filter(|it| it.block_header[0] != 0xFD);
    used.flat_map(|it| [&it.data[..512], &[it.number()]].concat())
        .collect()
}

/// Makes a tape with right checksums, which lets nonsense into the editor.
fn volume(bytes: &[u8]) -> bool {
    let sectors = bytes.chunks_exact(513).map(|slot| {
        let mut sector = Sector {
            header: [0xFF; 16],
            block_header: [1; 4],
            data: [0; 514],
        };
        sector.header[1] = slot[512];
        sector.data[..512].copy_from_slice(&slot[..512]);
        sector
    });
    let dump = samples::mdump(&Cartridge::from_sectors(sectors));
    Cartridge::from_image(&dump).is_ok_and(|(cartridge, _)| file_system(&cartridge))
}

fn file_system(cartridge: &Cartridge) -> bool {
    let Ok(volume) = Volume::read(cartridge) else {
        return false;
    };
    if let Ok(repaired) = cartridge.repaired() {
        let repaired = Volume::read(&repaired).expect("a repaired cartridge has files");
        assert_eq!(repaired.faults().count(), 0);
        assert_eq!(repaired.entries.len(), volume.entries.len());
    }
    let new = File::data("new", vec![7; 700]);
    if let Ok(added) = cartridge.with_files(std::slice::from_ref(&new)) {
        let entries = Volume::read(&added)
            .expect("an edited cartridge has files")
            .entries;
        assert!(entries.contains(&new.into()));
        assert!(added.without_file("NEW").is_ok());
    }
    true
}

fn host_file(bytes: &[u8]) -> bool {
    let Ok(file) = File::from_host("f", bytes) else {
        return false;
    };
    assert_eq!(File::from_host("f", &file.to_host()), Ok(file));
    true
}

fn text(bytes: &[u8]) -> bool {
    let is_listing = listing::is_listing(bytes);
    let Ok(tidy) = listing::tidy(bytes).and_then(|(it, _)| listing::numbered(&it)) else {
        return false;
    };
    assert!(!tidy.contains(&b'\r') && tidy.last().is_none_or(|&last| last == b'\n'));
    is_listing
}

/// Accepts a file if all its caves are playable, and plays a little of each.
fn caves(bytes: &[u8]) -> bool {
    let Ok(mut set) = CaveSet::read(bytes) else {
        return false;
    };
    let book = set.pack();
    for (recipe, level) in Book::new(&book).recipes().zip([4, 0]) {
        let (mut cave, mut dice) = (Cave::new(recipe, level), GameDice::default());
        for way in Direction::ALL.repeat(10) {
            let input = Input {
                direction: Some(way),
                stays: false,
            };
            cave.scan(input, &mut dice, &mut || ());
            cave.pass(1000);
        }
    }
    set.entries.iter().all(|entry| entry.cave.is_ok())
}

/// With a ROM that branches to itself.
fn machine() -> Machine {
    let mut rom = vec![0, 4, 0, 0, 0, 0, 0, 8, 0x60, 0xFE];
    rom.resize(48 << 10, 0);
    Machine::new(&Config::new(&rom)).expect("48K is a ROM's size")
}

fn snapshot(bytes: &[u8]) -> bool {
    let Ok(snapshot) = Snapshot::from_bytes(bytes) else {
        return false;
    };
    let mut machine = machine();
    if machine.restore(&snapshot).is_err() {
        return false;
    }
    machine.run_frame();
    machine.picture();
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parser_takes_its_sample_and_survives_mutations_of_it() {
        for name in Target::NAMES {
            let target = Target::named(name).unwrap();
            assert!((target.check)(&target.sample), "{name}");
            let accepted = (0..200).filter(|&case| target.run(case)).count();
            assert!((1..200).contains(&accepted), "{name}: {accepted}");
        }
    }
}
