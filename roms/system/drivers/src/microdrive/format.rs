//! FORMAT, which needs every byte time of the tape and so masks interrupts.

use qdos_base::call::Trap;
use qdos_base::memory::{at, register};
use qdos_base::sv;
use qdos_base::{Error, Result};
use qdos_kernel::channel::LINKAGE;
use qdos_kernel::drive::{DirectoryDriver, Physical};
use qdos_kernel::file::{self, HEADER};
use qdos_kernel::name::Name;
use qdos_kernel::slave::state;
use qdos_kernel::{clock, cpu};
use ql_hardware::zx8302::MICRODRIVE_CONTROL;

use super::cache::{self, DIRECTORY};
use super::medium::{BAD, FREE, MAP, Medium, NAME_LENGTH};
use super::tape::{self, BLOCK, HEADER_FLAG, Header, Label, Record, SECTORS};
use super::{directory, motor};

const FEWEST_SECTORS: u32 = 200;
/// What the map says of a sector that has passed one of its two checks.
const DOUBTFUL: u16 = 0xFE00;

#[unsafe(no_mangle)]
extern "C" fn format_microdrive(call: &mut Trap) -> u32 {
    let driver = DirectoryDriver(call.a[3] + LINKAGE);
    Error::d0(format(driver, Name::at(call.a[1])).map(|sectors| (call.d[1], call.d[2]) = sectors))
}

fn format(driver: DirectoryDriver, name: Name) -> Result<(u32, u32)> {
    let (drive, name) = driver.split(name).ok_or(Error::BAD_NAME)?;
    let id = file::drive_id(driver, drive)?;
    let medium = Medium::with_id(id);
    if Physical(medium.0).open_files().get() != 0 {
        return Err(Error::IN_USE);
    }
    medium.introduce(id);
    while sv::MDRUN.get() != 0 {
        cpu::await_interrupt();
    }
    medium.forget();
    medium.error().set(0);
    let label = make_label(name);
    cpu::masked(|| {
        motor::select(drive);
        write_sectors(medium, label);
        check_sectors(medium, label);
        motor::deselect();
    });

    let is_good = |&sector: &u8| medium.owner_of(sector).get() == FREE;
    let good = (0..SECTORS).filter(is_good).count() as u32;
    let highest = (0..SECTORS).rfind(is_good).unwrap_or(0);
    if good < FEWEST_SECTORS || !is_good(&0) {
        return Err(Error::FORMAT_FAILED);
    }
    write_directory(medium, label, highest).map_err(|_| Error::FORMAT_FAILED)?;
    Ok((good, u32::from(highest) + 1))
}

fn make_label(name: Name) -> Label {
    let mut bytes = [b' '; 12];
    for (byte, place) in bytes
        .iter_mut()
        .zip(name.next..name.end)
        .take(NAME_LENGTH as usize)
    {
        *byte = at(place).get();
    }
    [bytes[10], bytes[11]] = (sv::RAND.get() ^ (clock::read() as u16).rotate_left(8)).to_be_bytes();
    [0, 4, 8].map(|index| u32::from_be_bytes([0, 1, 2, 3].map(|byte| bytes[index + byte])))
}

/// Writes more sectors than fit, so that the last overwrite the first.
fn write_sectors(medium: Medium, label: Label) {
    const PATTERN: u16 = 0xAA55;
    /// Writes that take half a second, and 3 ms.
    const RUN_UP: u32 = 100_000;
    const GAP: u32 = 600;
    const ERASE: u8 = 0x0A;
    let erase = |writes| (0..writes).for_each(|_| register(MICRODRIVE_CONTROL).set(ERASE));
    let block = medium.map().0;
    (0..BLOCK / 2).for_each(|index| at(block + 2 * index).set(PATTERN));
    erase(RUN_UP);
    for sector in (0..SECTORS).rev() {
        tape::format_sector(
            &Header {
                flag: HEADER_FLAG,
                sector,
                label,
            },
            block,
            FREE,
        );
    }
    erase(GAP);
    register(MICRODRIVE_CONTROL).set(motor::READ);
}

/// Makes the map, in which a sector is free if it is sound on two laps.
fn check_sectors(medium: Medium, label: Label) {
    (0..SECTORS).for_each(|sector| medium.owner_of(sector).set(BAD));
    let (mut header, mut laps) = (Header::default(), 0);
    for _ in 0..3 * u32::from(SECTORS) {
        match tape::read_header(&mut header) {
            Record::Absent => break,
            Record::Sound if { header.label } == label => {}
            _ => continue,
        }
        if tape::read_sector_block(0, BLOCK, 0, 0) == Record::Sound {
            medium
                .owner_of(header.sector)
                .update(|owner| if owner == BAD { DOUBTFUL } else { FREE });
        }
        laps += u8::from(header.sector == 0);
        if laps == 2 {
            break;
        }
    }
}

fn write_directory(medium: Medium, label: Label, highest: u8) -> Result {
    medium.set_label(label);
    medium.owner_of(0).set(MAP);
    medium.last_sector().set(2 * u16::from(highest));
    medium.map_state().set(state::TRUE);
    let slave = cache::insist(|| cache::extend(medium, DIRECTORY, 0))?;
    directory::Header(slave.address()).length().set(HEADER);
    cache::save(medium, slave);
    medium.save_map();
    medium.wait_while(|| medium.is_busy())
}
