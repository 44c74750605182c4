//! Lets expressions and functions nest as deep as memory allows.
//!
//! The interpreter's own stack is small, since it cannot move with the rest. When it fills, all that
//! it holds is put aside in SuperBASIC's area, and later put back at the same addresses.

use qdos_base::memory::address_of;
use qdos_base::{Error, Result};

use crate::area::{BV, reserve_free_space};
use crate::names::Type;
use crate::value::Value;

unsafe extern "C" {
    /// Nothing on the stack is in its place during the call, so `argument` must not be an address.
    safe fn call_on_empty_stack(function: extern "C" fn(u32) -> i32, argument: u32) -> i32;
}

#[inline(always)]
pub fn is_needed() -> bool {
    let here = core::mem::MaybeUninit::<u8>::uninit();
    address_of(&raw const here) < BV.own_stack_limit().get()
}

/// Evaluates an expression whose operators bind tighter than `floor`.
#[inline(never)]
pub fn evaluate(floor: u8) -> Result<Value> {
    /// For the registers and addresses that are yet to be pushed.
    const MARGIN: u32 = 0x100;
    reserve_free_space(BV.own_stack_top().get() - BV.own_stack_limit().get() + 2 * MARGIN)?;
    match call_on_empty_stack(evaluate_onto_stack, floor.into()) {
        value_type @ 0.. => Ok(Value::pop(Type::from_flags(value_type as u8))),
        error => Error::check(error as u32).map(|()| Value::String),
    }
}

/// Gives the type of the result, or an error.
extern "C" fn evaluate_onto_stack(floor: u32) -> i32 {
    super::expression::above(floor as u8)
        .and_then(|value| value.push().map(|()| value.value_type()))
        .map_or_else(
            |error| error.code() | i32::MIN,
            |value_type| value_type as i32,
        )
}
