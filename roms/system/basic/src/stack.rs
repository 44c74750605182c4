//! The arithmetic stack, RI. It grows downwards, and may move whenever anything grows.

use qdos_base::memory::rel;
use qdos_base::{Error, Result};

use crate::area::{BV, copy, reserve_stack};
use crate::names::Text;

const LONGEST_STRING: u32 = 0x7FFE;
/// Keywords push a result or two without asking for room.
pub const MARGIN: u32 = 0x40;

/// The bytes that a string takes, with its length and padding.
#[inline(always)]
pub fn string_size(length: u32) -> u32 {
    (length + 3) & !1
}

/// The string whose length is at an offset from A6.
#[inline(always)]
pub fn string_at(offset: u32) -> Text {
    Text {
        start: offset + 2,
        length: rel::<u16>(offset).get().into(),
    }
}

#[inline(always)]
pub fn top() -> u32 {
    BV.stack().get()
}

/// How much the stack holds, which is the same wherever it moves.
#[inline(always)]
pub fn depth() -> u32 {
    BV.stack_base().get().wrapping_sub(top())
}

#[inline(always)]
pub fn set_depth(depth: u32) {
    BV.stack().set(BV.stack_base().get().wrapping_sub(depth));
}

#[inline(always)]
pub fn push(bytes: u32) -> Result<u32> {
    reserve_stack(bytes + MARGIN)?;
    let top = top().wrapping_sub(bytes);
    BV.stack().set(top);
    Ok(top)
}

/// Gives the place of what was popped, which is good until the next push.
#[inline(always)]
pub fn pop(bytes: u32) -> u32 {
    let top = top();
    BV.stack().set(top.wrapping_add(bytes));
    top
}

/// Pushes a string whose characters are yet to be written, and gives their place.
pub fn push_string(length: u32) -> Result<u32> {
    if length > LONGEST_STRING {
        return Err(Error::OVERFLOW);
    }
    let top = push(string_size(length))?;
    rel(top).set(length as u16);
    Ok(top + 2)
}

/// Pushes characters from one of the parts, which making room here does not move.
pub fn push_text(text: Text) -> Result {
    copy(text.start, push_string(text.length)?, text.length);
    Ok(())
}

pub fn push_bytes(bytes: &[u8]) -> Result {
    let start = push_string(bytes.len() as u32)?;
    for (place, &byte) in (start..).zip(bytes) {
        rel(place).set(byte);
    }
    Ok(())
}

#[inline(always)]
pub fn top_string() -> Text {
    string_at(top())
}

#[inline(always)]
pub fn pop_string() -> Text {
    let text = top_string();
    pop(string_size(text.length));
    text
}

/// Replaces the top string with part of itself.
pub fn keep_part(skipped: u32, length: u32) {
    let whole = pop_string();
    let top = top() - string_size(length);
    copy(whole.start + skipped, top + 2, length);
    rel(top).set(length as u16);
    BV.stack().set(top);
}

/// Joins the top string to the end of the one beneath it.
pub fn join() -> Result {
    reserve_stack(top_string().length + 2)?;
    let scratch = top() - (top_string().length & !1) - 2;
    let (second, first) = (pop_string(), pop_string());
    let length = first.length + second.length;
    if length > LONGEST_STRING {
        return Err(Error::OVERFLOW);
    }
    let top = top() - string_size(length);
    copy(second.start, scratch, second.length);
    copy(first.start, top + 2, first.length);
    copy(scratch, top + 2 + first.length, second.length);
    rel(top).set(length as u16);
    BV.stack().set(top);
    Ok(())
}

/// Moves the top `size` bytes to lie straight on what the stack held at `depth`.
#[inline(always)]
pub fn settle(size: u32, depth: u32) {
    let from = top();
    set_depth(depth.wrapping_add(size));
    if top() != from {
        copy(from, top(), size);
    }
}
