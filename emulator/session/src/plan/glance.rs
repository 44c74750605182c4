//! Whether a file is worth offering to the user, from as little of it as will tell.

use ql_hardware::screen::SIZE as SCREEN_SIZE;
use qleap_elf::Elf;
use qleap_media::{Archive, Cartridge, Disk, File, names};

use super::caves;
use super::program::Kind;

/// Whether a file of this length is a medium or a program. `ends` is all of it, or else its first
/// few thousand bytes and then its last few.
pub fn may_run(file_name: &str, length: u64, ends: &[u8]) -> bool {
    let file = File::from_host(&names::from_host(file_name), ends);
    Archive::is_zip(ends)
        || Disk::is_image(ends)
        || Cartridge::is_image(length, ends)
        || Elf::is_for_68000(ends)
        || caves::is_cave_file(file_name, ends)
        || length == SCREEN_SIZE as u64
        || length > 0 && file.is_ok_and(|it| Kind::of(&it) <= Kind::Job)
}
