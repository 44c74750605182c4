//! The heap, and loading extensions.

use qdos_base::call::Registers;
use qdos_base::keys::FS_LOAD;
use qdos_base::memory::{Rel, at, rel};
use qdos_base::sv;
use qdos_base::{Error, Result};

use crate::call::Call;
use crate::machine;
use crate::name::{Access, Directory, Name};
use crate::system::{self, THIS_JOB};

/// The latest of ALCHP's blocks, or 0. Each starts with the address of the one before.
const BLOCKS: Rel<u32> = rel(0xE0);
const LINK_SIZE: u32 = 4;

/// Gives 0 if there is no room.
pub fn alchp(call: &mut Call) -> Result {
    let size = call.last_long()?;
    if (size as i32) < 0 {
        return Err(Error::BAD_PARAMETER);
    }
    let Ok(block) = system::allocate(size + LINK_SIZE, THIS_JOB) else {
        return call.give_long(0);
    };
    at(block).set(BLOCKS.get());
    BLOCKS.set(block);
    call.give_long(block + LINK_SIZE)
}

pub fn rechp(call: &mut Call) -> Result {
    let block = call.last_long()?.wrapping_sub(LINK_SIZE);
    let (mut later, mut current) = (None, BLOCKS.get());
    while current != 0 {
        let earlier = at(current).get();
        if current == block {
            match later {
                Some(later) => at(later).set(earlier),
                None => BLOCKS.set(earlier),
            }
            return system::release(block);
        }
        (later, current) = (Some(current), earlier);
    }
    Err(Error::BAD_PARAMETER)
}

pub fn clchp(call: &mut Call) -> Result {
    while let block @ 1.. = BLOCKS.get() {
        BLOCKS.set(at(block).get());
        system::release(block)?;
    }
    call.finish()
}

pub fn free_mem(call: &mut Call) -> Result {
    /// The system keeps this much for files.
    const LEAST_CACHE: u32 = 1024;
    call.finish()?;
    call.give_long((sv::BASIC.get() - sv::FREE.get()).saturating_sub(LEAST_CACHE))
}

#[inline(never)]
fn load_resident(name: &Name) -> Result<u32> {
    let file = name.open(Access::Shared).or_else(|error| match error {
        Error::NOT_FOUND if !name.has_drive() => {
            name.within(Directory::Program)?.open(Access::Shared)
        }
        _ => Err(error),
    })?;
    let length = file.length()?;
    let address = machine::reserve(length)?;
    file.call(FS_LOAD, 0, length, address).map(|()| address)
}

pub fn lrespr(call: &mut Call) -> Result {
    let address = load_resident(&call.last_name()?)?;
    qdos_basic::foreign::call(address, &mut Registers::default())
}
