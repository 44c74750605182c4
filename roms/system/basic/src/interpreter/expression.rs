//! Expressions. `expression.s` follows their operators and does the arithmetic, and comes here for
//! the other operands.

use qdos_base::memory::rel;
use qdos_base::{Error, Result};

use super::{calls, operators, places};
use crate::area::{BV, reserve_free_space, reserve_stack};
use crate::names::{Name, Type, kind};
use crate::tokens::{self, OPEN, class};
use crate::value::Value;
use crate::{cursor, stack, variables};

// Each gives an error if it gives a negative number.
unsafe extern "C" {
    safe fn evaluate_above(floor: u32) -> i32;
    safe fn evaluate_rest(first: u32) -> i32;
    safe fn evaluate_integer() -> i32;
    safe fn evaluate_truth() -> i32;
    /// Gives 0 if it has assigned the value too.
    safe fn evaluate_for(name: u32) -> i32;
}

#[inline(always)]
fn checked(outcome: i32) -> Result<i32> {
    if outcome < 0 {
        Error::check(outcome as u32)?;
    }
    Ok(outcome)
}

#[inline(always)]
fn decode(outcome: i32) -> Result<Value> {
    checked(outcome).map(|value_type| Value::of(Type::from_flags(value_type as u8)))
}

#[inline(always)]
fn encode(outcome: Result<Value>) -> i32 {
    outcome.map_or_else(|error| error.code() | i32::MIN, |value| value as i32)
}

#[inline(always)]
pub fn expression() -> Result<Value> {
    decode(evaluate_above(0))
}

/// Evaluates the rest of an expression whose first operand is known.
#[inline(always)]
pub fn continue_from(first: Value) -> Result<Value> {
    decode(evaluate_rest(first as u32))
}

#[inline(always)]
pub fn integer() -> Result<i16> {
    checked(evaluate_integer()).map(|word| word as i16)
}

#[inline(always)]
pub fn is_true() -> Result<bool> {
    checked(evaluate_truth()).map(|truth| truth != 0)
}

#[inline(always)]
pub fn assign_to(name: Name) -> Result {
    match evaluate_for(name.0.into()) {
        0 => Ok(()),
        outcome => variables::set(name.entry(), decode(outcome)?),
    }
}

/// Any name but that of a numeric variable.
#[unsafe(no_mangle)]
extern "C" fn named_operand() -> i32 {
    let name = cursor::take_name();
    encode(match name.entry().kind().get() {
        kind::MACHINE_FUNCTION => calls::machine_function(name).and_then(sliced),
        kind::FUNCTION => calls::function(name).and_then(sliced),
        _ if cursor::peek() == OPEN => places::indexed_value(name),
        _ => variables::get(name.entry()),
    })
}

#[unsafe(no_mangle)]
extern "C" fn other_operand() -> i32 {
    let place = cursor::advance(0);
    let token: tokens::Token = rel(place).get();
    cursor::skip_token();
    encode(match tokens::class_of(token) {
        class::STRING => {
            stack::push_text(stack::string_at(place + 2)).and_then(|()| sliced(Value::String))
        }
        class::UNARY => decode(evaluate_above(
            operators::unary_precedence(token as u8).into(),
        ))
        .and_then(|value| operators::unary(token as u8, value)),
        class::BYTE => Value::push_integer((token as i8).into()),
        class::WORD => Value::push_integer(rel(place + 2).get()),
        _ => {
            BV.cursor().set(place);
            Err(Error::BAD_EXPRESSION)
        }
    })
}

/// Applies any slices that follow a value.
#[inline(always)]
fn sliced(value: Value) -> Result<Value> {
    if cursor::peek() == OPEN {
        return places::slice_value(value);
    }
    Ok(value)
}

#[unsafe(no_mangle)]
extern "C" fn slice_operand(value: Value) -> i32 {
    encode(places::slice_value(value))
}

#[unsafe(no_mangle)]
extern "C" fn coerce_operand(value: Value, wanted: Type) -> i32 {
    encode(value.coerce(wanted))
}

#[unsafe(no_mangle)]
extern "C" fn apply_operator(operator: u8, left: Value, right: Value) -> i32 {
    encode(operators::binary(operator, left, right))
}

#[unsafe(no_mangle)]
extern "C" fn make_room_for_operand() -> i32 {
    encode(reserve_stack(stack::MARGIN).map(|()| Value::Float))
}

#[unsafe(no_mangle)]
extern "C" fn make_room_to_spill(bytes: u32) -> i32 {
    encode(reserve_free_space(bytes).map(|()| Value::Float))
}
