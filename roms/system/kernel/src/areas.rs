//! The areas that grow down from the top of RAM: resident code, then jobs, then SuperBASIC, which
//! moves to make way for the other two. Their boundaries are multiples of a slave block's size.
//!
//! `a6` is always the caller's, which must follow SuperBASIC if the caller is job 0.

use qdos_base::sv;
use qdos_base::{Error, Result};

use crate::heap::{self, FreeList};
use crate::slave::{self, SIZE};
use crate::table::JOBS;
use crate::{cpu, deep_stack, job};

const TRANSIENT: FreeList = FreeList(sv::TRNFR);

/// Moves the first `length` bytes of SuperBASIC's area to a new base.
fn move_basic(new: u32, length: u32, a6: &mut u32) {
    let old = sv::BASIC.get();
    slave::reclaim(new..old);
    cpu::copy(old, new, length);
    slave::lend(old..new);
    sv::BASIC.set(new);
    JOBS.entry(0).set(new);

    // The interpreter has a stack elsewhere, and machine code may have its own.
    let follow = |address: u32| match address.wrapping_sub(old) {
        offset if offset <= length => new + offset,
        _ => address,
    };
    if job::current_id() == 0 {
        *a6 = follow(*a6);
        cpu::set_user_stack(follow(cpu::user_stack()));
    }
    job::first().a(6).update(follow);
    job::first().a(7).update(follow);
}

fn basic_length() -> u32 {
    sv::TRNSP.get() - sv::BASIC.get()
}

/// Adds room at the top of SuperBASIC's area. Returns how much.
pub fn grow_basic(bytes: u32, a6: &mut u32) -> Result<u32> {
    if bytes > heap::spare() {
        return Err(Error::OUT_OF_MEMORY);
    }
    let bytes = bytes.next_multiple_of(SIZE);
    if bytes > 0 {
        move_basic(sv::BASIC.get() - bytes, basic_length(), a6);
    }
    Ok(bytes)
}

/// Drops the top of SuperBASIC's area. Returns how much.
pub fn shrink_basic(bytes: u32, a6: &mut u32) -> u32 {
    let bytes = bytes.min(basic_length() - SIZE) & !(SIZE - 1);
    if bytes > 0 {
        move_basic(sv::BASIC.get() + bytes, basic_length() - bytes, a6);
    }
    bytes
}

fn grow_transient(bytes: u32, a6: &mut u32) -> Result<u32> {
    let bytes = grow_basic(bytes, a6)?;
    sv::TRNSP.update(|base| base - bytes);
    Ok(bytes)
}

fn shrink_transient(bytes: u32, a6: &mut u32) {
    sv::TRNSP.update(|base| base + bytes);
    shrink_basic(bytes, a6);
}

/// Finds room for a job, whose length is a multiple of [`SIZE`].
pub fn allocate_transient(length: u32, a6: &mut u32) -> Result<u32> {
    TRANSIENT
        .take(length)
        .or_else(|_| grow_transient(length, a6).map(|_| sv::TRNSP.get()))
}

pub fn release_transient(address: u32, length: u32, a6: &mut u32) {
    TRANSIENT.give(address, length);
    if let Some(lowest) = TRANSIENT
        .blocks()
        .next()
        .filter(|block| block.0 == sv::TRNSP.get())
    {
        TRANSIENT.remove(lowest);
        shrink_transient(lowest.length().get(), a6);
    }
}

/// The most that a new job could have.
pub fn largest_space() -> u32 {
    TRANSIENT
        .blocks()
        .map(|block| block.length().get())
        .fold(heap::spare(), u32::max)
}

fn has_jobs() -> bool {
    sv::TRNSP.get() != sv::RESPR.get()
}

/// Takes memory for resident code. Jobs cannot move, so while there are any SuperBASIC's comes
/// from the heap, as on Minerva.
pub fn allocate_resident(bytes: u32, a6: &mut u32) -> Result<u32> {
    let top = sv::RESPR.get();
    if bytes > 0 && has_jobs() {
        if job::current_id() != 0 {
            return Err(Error::NOT_COMPLETE);
        }
        return Ok(heap::allocate(bytes.saturating_add(heap::HEADER))? + heap::HEADER);
    }
    let spare = heap::spare();
    let mut rest = bytes;
    if bytes > spare && bytes - spare <= deep_stack::room_to_gain(top - spare) {
        rest -= grow_transient(spare, a6)?;
        sv::RESPR.set(sv::TRNSP.get());
        deep_stack::move_to_table();
    }
    sv::RESPR.set(sv::RESPR.get() - grow_transient(rest, a6)?);
    Ok(top - bytes.next_multiple_of(16))
}

pub fn release_resident(a6: &mut u32) -> Result {
    if has_jobs() {
        return Err(Error::NOT_COMPLETE);
    }
    // The deep stack needs room in the heap before the rest of the slave table can be used.
    let first = (sv::RAMT.get() - sv::RESPR.get()).min(3 * SIZE);
    shrink_transient(first, a6);
    sv::RESPR.set(sv::TRNSP.get());
    deep_stack::move_to_heap()?;
    shrink_transient(sv::RAMT.get() - sv::RESPR.get(), a6);
    sv::RESPR.set(sv::RAMT.get());
    Ok(())
}
