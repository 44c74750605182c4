//! The records on a running tape. A sector is a gap, a header, a gap and a block.

use qdos_base::memory::register;
use ql_hardware::zx8302::STATUS;

pub const BLOCK: u32 = 512;
pub const SECTORS: u8 = 255;

/// A cartridge's name, padded to ten characters, and its random id.
pub type Label = [u32; 3];

#[derive(Default)]
#[repr(C, packed(2))]
pub struct Header {
    pub flag: u8,
    pub sector: u8,
    pub label: Label,
}

pub const HEADER_FLAG: u8 = 0xFF;

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
#[expect(dead_code, reason = "the assembly makes them")]
pub enum Record {
    Sound,
    Damaged,
    /// No signal came, or no gap.
    Absent,
}

// A block's `owner` is its file in the high byte and its number in the low, as in the map.
unsafe extern "C" {
    safe fn read_sector_header(header: &mut Header) -> Record;
    /// Stores the middle one of three parts, which together make a block.
    pub safe fn read_sector_block(address: u32, before: u32, length: u32, after: u32) -> Record;
    pub safe fn verify_sector_block(address: u32) -> Record;
    pub safe fn write_sector_block(address: u32, owner: u16);
    pub safe fn format_sector(header: &Header, address: u32, owner: u16);
}

/// Reads the next record, which is damaged unless it is a header.
pub fn read_header(header: &mut Header) -> Record {
    match read_sector_header(header) {
        Record::Sound if header.flag != HEADER_FLAG || header.sector == SECTORS => Record::Damaged,
        record => record,
    }
}

pub fn read_block(address: u32) -> bool {
    read_sector_block(address, 0, BLOCK, 0) == Record::Sound
}

pub fn is_gap() -> bool {
    const GAP: u8 = 0x08;
    register(STATUS).get() & GAP != 0
}
