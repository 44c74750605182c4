//! Evaluates expressions, straight from their tokens.

use qdos_base::memory::rel;
use qdos_base::{Error, Result};

use super::{calls, operators, places, spill};
use crate::names::{Name, kind};
use crate::tokens::{self, CLOSE, NAME, OPEN, class};
use crate::value::Value;
use crate::{cursor, stack, variables};

#[inline(always)]
pub fn expression() -> Result<Value> {
    above(0)
}

pub fn integer() -> Result<i16> {
    expression()?.integer()
}

/// Evaluates as far as the operators bind tighter than `floor`.
pub fn above(floor: u8) -> Result<Value> {
    if spill::is_needed() {
        return spill::evaluate(floor);
    }
    let value = operand()?;
    if tokens::class_of(cursor::peek()) != class::OPERATOR {
        return Ok(value);
    }
    continue_from(value, floor)
}

/// Evaluates the rest of an expression whose first operand is known.
pub fn continue_from(mut left: Value, floor: u8) -> Result<Value> {
    loop {
        let token = cursor::peek();
        if tokens::class_of(token) != class::OPERATOR {
            return Ok(left);
        }
        let precedence = operators::precedence(token as u8);
        if precedence <= floor {
            return Ok(left);
        }
        cursor::skip_word();
        let right = above(precedence)?;
        left = operators::binary(token as u8, left, right)?;
    }
}

#[inline(always)]
fn operand() -> Result<Value> {
    let token = cursor::peek();
    if token == NAME {
        let name = cursor::take_name();
        let entry = name.entry();
        if variables::is_scalar(entry.kind().get()) && cursor::peek() != OPEN {
            return variables::get(entry);
        }
        return named(name);
    }
    if tokens::class_of(token) >= class::FLOAT {
        return Ok(Value::Float(tokens::read_float(cursor::advance(6))));
    }
    other_operand(token)
}

#[inline(never)]
fn named(name: Name) -> Result<Value> {
    match name.entry().kind().get() {
        kind::MACHINE_FUNCTION => sliced(calls::machine_function(name)?),
        kind::FUNCTION => sliced(calls::function(name)?),
        _ if cursor::peek() == OPEN => places::indexed(name)?.get(),
        _ => variables::get(name.entry()),
    }
}

#[inline(never)]
fn other_operand(token: tokens::Token) -> Result<Value> {
    let place = cursor::advance(0);
    match tokens::class_of(token) {
        class::STRING => {
            cursor::skip_token();
            stack::push_text(stack::string_at(place + 2))?;
            sliced(Value::String)
        }
        class::UNARY => {
            cursor::skip_word();
            let value = above(operators::unary_precedence(token as u8))?;
            operators::unary(token as u8, value)
        }
        class::BYTE => {
            cursor::skip_word();
            Ok(Value::Integer((token as i8).into()))
        }
        class::WORD => Ok(Value::Integer(rel(cursor::advance(4) + 2).get())),
        _ if cursor::accept(OPEN) => {
            let value = expression()?;
            cursor::expect(CLOSE)?;
            sliced(value)
        }
        _ => Err(Error::BAD_EXPRESSION),
    }
}

/// Applies any slices that follow a value.
#[inline(always)]
fn sliced(value: Value) -> Result<Value> {
    if cursor::peek() == OPEN {
        return places::slice_value(value);
    }
    Ok(value)
}
