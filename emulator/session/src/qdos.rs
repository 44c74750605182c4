//! What the system variables of any QDOS-compatible ROM tell about its memory and its keyboard.
//! They are only read.

use std::collections::BTreeSet;
use std::ops::Range;

use ql_hardware::qdos::{jb, queue, sv};
use ql_hardware::screen;
use qleap_machine::Machine;

/// Where RAM starts, with the first screen.
pub const RAM: u32 = screen::FIRST as u32;
pub const END_OF_128K: u32 = 0x4_0000;
pub const END_OF_640K: u32 = 0xC_0000;
pub const ADDRESS_SPACE: u32 = 0x10_0000;
/// The most that RESPR gives a short BOOT on a stock QL, under Minerva and JS alike.
pub const ROOM_IN_128K: u32 = 87_552;

/// Room for the keys on their way, which take two bytes each with ALT.
const QUEUE_MARGIN: u32 = 8;

pub fn is_present(machine: &Machine) -> bool {
    has_variables_at(machine, sv::BASE)
}

pub fn has_variables_at(machine: &Machine, address: u32) -> bool {
    peek_long(machine, address) >> 16 == u32::from(sv::IDENTITY)
}

/// RAM, from the bottom up. QDOS's own tables lie below `free`, and BASIC above it.
pub struct Areas {
    pub free: Range<u32>,
    /// Jobs and resident code lie from here to the top.
    pub jobs: u32,
    pub top: u32,
}

pub fn areas(machine: &Machine) -> Option<Areas> {
    let [free, basic, jobs, top] =
        [sv::FREE, sv::BASIC, sv::TRNSP, sv::RAMT].map(|at| variable(machine, at));
    let areas = Areas {
        free: free..basic,
        jobs,
        top,
    };
    (is_present(machine) && [RAM, free, basic, jobs, top, ADDRESS_SPACE].is_sorted())
        .then_some(areas)
}

/// Where the ROM now puts keys, if it has begun to fetch them.
fn key_queue(machine: &Machine) -> Option<u32> {
    let queue = variable(machine, sv::KEYQ);
    (is_present(machine) && queue != 0 && machine.key_polls() > 0).then_some(queue)
}

/// Whether the ROM takes keys and its first job, if it has jobs, is waiting. That first happens at
/// the F1/F2 prompt. A queue alone is not enough: JS has another while it starts extension ROMs.
pub fn awaits_key(machine: &Machine) -> bool {
    let jobs = variable(machine, sv::JBBAS);
    let status = peek_long(machine, peek_long(machine, jobs).wrapping_add(jb::STAT)) >> 16;
    key_queue(machine).is_some() && (jobs == 0 || status != 0)
}

/// Whether so much has been typed ahead of a busy program that the ROM might drop a key.
pub fn is_key_queue_full(machine: &Machine) -> bool {
    let Some(queue) = key_queue(machine) else {
        return false;
    };
    let field = |offset| peek_long(machine, queue.wrapping_add(offset));
    let (start, end) = (queue.wrapping_add(queue::BYTES), field(queue::END));
    let (next_in, next_out) = (field(queue::NEXT_IN), field(queue::NEXT_OUT));
    let is_queue = [next_in, next_out]
        .iter()
        .all(|next| (start..end).contains(next));
    if !is_queue || next_in == next_out {
        return false;
    }
    let room = if next_in < next_out {
        next_out - next_in
    } else {
        (end - start) - (next_in - next_out)
    };
    room <= QUEUE_MARGIN
}

/// Where the pointer environment has its pointer, if it is loaded and listens to the mouse.
pub fn pointer(machine: &Machine) -> Option<[i32; 2]> {
    /// The variable for its linkage block, which begins with a link in the list of external interrupts.
    const LINKAGE: u32 = 0xC4;
    const INTERRUPTS: u32 = 0x38;
    const POSITION: u32 = 0x38;
    const MOST_LINKS: usize = 16;
    let linkage =
        Some(variable(machine, LINKAGE)).filter(|&it| it >= RAM && is_present(machine))?;
    let next = |&link: &u32| Some(peek_long(machine, link)).filter(|&it| it != 0);
    let links = std::iter::successors(Some(sv::BASE + INTERRUPTS), next);
    let position = peek_long(machine, linkage.wrapping_add(POSITION));
    (links.take(MOST_LINKS).any(|it| it == linkage))
        .then_some([position >> 16, position & 0xFFFF].map(u32::cast_signed))
}

/// The places that each channel's block gives for its fonts, if it is a window's.
pub fn font_addresses(machine: &Machine) -> BTreeSet<u32> {
    /// The variable for the table of channels.
    const CHANNELS: u32 = 0x78;
    const MOST_CHANNELS: u32 = 32;
    /// The pointer environment puts $30 bytes of its own in front.
    const FIELDS: [u32; 4] = [0x2A, 0x2E, 0x5A, 0x5E];
    let table = Some(variable(machine, CHANNELS)).filter(|_| is_present(machine));
    let entries = (0..MOST_CHANNELS).filter_map(|number| table?.checked_add(4 * number));
    let blocks = entries.map(|entry| peek_long(machine, entry));
    (blocks.filter(|block| (RAM..ADDRESS_SPACE).contains(block)))
        .flat_map(|block| FIELDS.map(|field| peek_long(machine, block + field)))
        .filter(|font| (1..ADDRESS_SPACE).contains(font))
        .collect()
}

fn variable(machine: &Machine, offset: u32) -> u32 {
    peek_long(machine, sv::BASE + offset)
}

fn peek_long(machine: &Machine, address: u32) -> u32 {
    u32::from_be_bytes([0, 1, 2, 3].map(|offset| machine.peek(address.wrapping_add(offset))))
}
