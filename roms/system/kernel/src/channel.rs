//! Channels' headers, their drivers, and their closing.

use qdos_base::call::Trap;
use qdos_base::{Error, Result, record};

use crate::table::CHANNELS;
use crate::{cpu, job};

record! {
    pub struct Channel: At {
        driver: u32 = 0x04,
        owner: u32 = 0x08,
        /// The address of its entry in the table.
        entry: u32 = 0x0C,
        /// Not zero while a job waits on it.
        status: u8 = 0x12,
        waiter: u32 = 0x14,
    }
}

record! {
    /// A driver's link. A directory driver's begins in the same way.
    pub struct Driver: At {
        transfer: u32 = 0x04,
        open: u32 = 0x08,
        close: u32 = 0x0C,
    }
}

/// A driver's routines are given an address this far below its link.
pub const LINKAGE: u32 = 0x18;

/// A scheduler task is given one this far below its own.
pub const SCHEDULER_LINKAGE: u32 = 0x10;

pub fn find(id: u32) -> Result<Channel> {
    CHANNELS.find(id).map(Channel).ok_or(Error::NOT_OPEN)
}

impl Driver {
    /// Has the driver give up a block of the heap.
    pub fn close_block(self, address: u32) -> Result {
        let a = [address, 0, 0, self.0 - LINKAGE];
        cpu::call(self.close().get(), &mut Trap { d: [0; 4], a })
    }
}

pub(crate) fn close(id: u32) -> Result {
    let channel = find(id)?;
    if channel.status().get() != 0
        && let Ok((_, waiter)) = job::find(channel.waiter().get())
    {
        waiter.d0().set(Error::d0(Err(Error::NOT_OPEN)));
        waiter.release();
    }
    // The driver may keep the block for a while, which must not go with the job.
    channel.owner().set(0);
    // Many drivers leave anything in D0.
    let _ = Driver(channel.driver().get()).close_block(channel.0);
    CHANNELS.remove(id);
    Ok(())
}

pub(crate) fn close_owned_by(job: u32) {
    for id in CHANNELS.ids_from(0) {
        if find(id).is_ok_and(|channel| channel.owner().get() == job) {
            let _ = close(id);
        }
    }
}
