//! The stack on which calls are served in Rust: see `call_deeply` in `kernel.inc`.
//!
//! It is a block of the heap, above those that the system starts with. It holds nothing between calls,
//! so when RESPR needs its room it moves to the end of the slave table, which describes memory that
//! RESPR has already taken.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use qdos_base::Result;
use qdos_base::sv;

use crate::slave::{self, Slave};
use crate::{cpu, heap};

/// An ellipse needs the most, and an interrupt may come on top of that.
const LENGTH: u32 = 1120;

#[unsafe(export_name = "deep_stack")]
static TOP: AtomicU32 = AtomicU32::new(0);

fn allocate() -> Result {
    heap::allocate(LENGTH).map(|block| TOP.store(block + LENGTH, Relaxed))
}

pub fn set_up() -> Result {
    /// The links, a drive, the interpreter's stack, three consoles, and a file with its name.
    const FIRST_BLOCKS: u32 = 3136;
    let below = heap::allocate(FIRST_BLOCKS)?;
    allocate().map(|()| heap::release(below))
}

/// The free memory that [`move_to_table`] would make, with resident code from an address up.
pub fn room_to_gain(resident: u32) -> u32 {
    let has_place = Slave::at_address(resident).0 + LENGTH <= sv::JBBAS.get();
    let is_highest = TOP.load(Relaxed) == sv::FREE.get();
    if has_place && is_highest {
        LENGTH & !(slave::SIZE - 1)
    } else {
        0
    }
}

/// The caller must be on another stack, as it must for [`move_to_heap`].
pub fn move_to_table() {
    let block = TOP.load(Relaxed) - LENGTH;
    sv::BTTOP.set(sv::JBBAS.get() - LENGTH);
    TOP.store(sv::JBBAS.get(), Relaxed);
    heap::release(block);
}

pub fn move_to_heap() -> Result {
    if sv::BTTOP.get() != sv::JBBAS.get() {
        allocate()?;
        cpu::clear(sv::BTTOP.get(), LENGTH);
        sv::BTTOP.set(sv::JBBAS.get());
    }
    Ok(())
}
