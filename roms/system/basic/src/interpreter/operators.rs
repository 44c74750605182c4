//! The operators, which coerce their operands to the types that they need.

use core::cmp::Ordering;

use qdos_base::{Error, Result};
use qdos_float::order;

use crate::names::Text;
use crate::stack;
use crate::tokens::operator::*;
use crate::tokens::unary;
use crate::value::Value;

/// UT.CSTR's types of comparison.
const NUMBERS_BY_VALUE: u8 = 2;
const ALSO_IN_ANY_CASE: u8 = 3;

#[inline(always)]
pub fn precedence(operator: u8) -> u8 {
    match operator {
        JOIN => 9,
        INSTR => 8,
        POWER => 7,
        MULTIPLY | DIVIDE | MOD | DIV => 6,
        ADD | SUBTRACT => 5,
        AT_LEAST..=LESS => 4,
        AND | BIT_AND => 2,
        _ => 1,
    }
}

pub fn unary_precedence(operator: u8) -> u8 {
    match operator {
        unary::MINUS | unary::PLUS => 10,
        _ => 3,
    }
}

pub fn unary(operator: u8, value: Value) -> Result<Value> {
    Ok(match operator {
        unary::MINUS => Value::Float(value.float()?.neg()),
        unary::PLUS => Value::Float(value.float()?),
        unary::BIT_NOT => Value::Integer(!value.integer()?),
        _ => Value::truth(!value.is_true()?),
    })
}

/// Strings are on the stack, so the right operand is always taken first.
#[inline(always)]
pub fn binary(operator: u8, left: Value, right: Value) -> Result<Value> {
    if operator > DIVIDE {
        return other_binary(operator, left, right);
    }
    let (right, left) = (right.float()?, left.float()?);
    match operator {
        ADD => left.add(right),
        SUBTRACT => left.sub(right),
        MULTIPLY => left.mul(right),
        _ => left.div(right),
    }
    .map(Value::Float)
}

#[inline(never)]
fn other_binary(operator: u8, left: Value, right: Value) -> Result<Value> {
    match operator {
        NEARLY_EQUAL => are_nearly_equal(left, right).map(Value::truth),
        AT_LEAST..=LESS => {
            let ordering = compare(left, right)?;
            Ok(Value::truth(match operator {
                AT_LEAST => ordering.is_ge(),
                GREATER => ordering.is_gt(),
                EQUAL => ordering.is_eq(),
                UNEQUAL => ordering.is_ne(),
                AT_MOST => ordering.is_le(),
                _ => ordering.is_lt(),
            }))
        }
        POWER => {
            let exponent = right.float()?;
            left.float()?.power(exponent).map(Value::Float)
        }
        JOIN => stack::join(push_strings(left, right)?).map(|()| Value::String),
        INSTR => {
            let is_reversed = push_strings(left, right)?;
            let (upper, lower) = (stack::pop_string(), stack::pop_string());
            Ok(Value::Integer(if is_reversed {
                search(upper, lower)
            } else {
                search(lower, upper)
            }))
        }
        OR | AND | XOR => {
            let (right, left) = (right.is_true()?, left.is_true()?);
            Ok(Value::truth(match operator {
                OR => left | right,
                AND => left & right,
                _ => left ^ right,
            }))
        }
        _ => {
            let (right, left) = (right.integer()?, left.integer()?);
            on_integers(operator, left, right).map(Value::Integer)
        }
    }
}

fn on_integers(operator: u8, left: i16, right: i16) -> Result<i16> {
    match operator {
        BIT_OR => return Ok(left | right),
        BIT_AND => return Ok(left & right),
        BIT_XOR => return Ok(left ^ right),
        _ if right == 0 => return Err(Error::OVERFLOW),
        _ => {}
    }
    let (mut quotient, mut remainder) = (left.wrapping_div(right), left.wrapping_rem(right));
    // The quotient is rounded down, not towards zero.
    if remainder != 0 && (remainder < 0) != (right < 0) {
        (quotient, remainder) = (quotient - 1, remainder + right);
    }
    Ok(if operator == MOD { remainder } else { quotient })
}

/// Leaves both operands on the stack as strings. Tells whether the left one is on top.
fn push_strings(left: Value, right: Value) -> Result<bool> {
    let is_reversed = !matches!(left, Value::String);
    right.push_as_string()?;
    left.push_as_string().map(|()| is_reversed)
}

fn compare_strings(sort: u8) -> Ordering {
    let (right, left) = (stack::pop_string(), stack::pop_string());
    order::compare(left.start..left.end(), right.start..right.end(), sort)
}

pub fn compare(left: Value, right: Value) -> Result<Ordering> {
    match (left, right) {
        (Value::String, Value::String) => Ok(compare_strings(NUMBERS_BY_VALUE)),
        (Value::Integer(left), Value::Integer(right)) => Ok(left.cmp(&right)),
        _ => {
            let right = right.float()?;
            Ok(left.float()?.compare(right))
        }
    }
}

pub fn are_nearly_equal(left: Value, right: Value) -> Result<bool> {
    if let (Value::String, Value::String) = (left, right) {
        return Ok(compare_strings(ALSO_IN_ANY_CASE).is_eq());
    }
    let right = right.float()?;
    Ok(left.float()?.nearly_equals(right))
}

/// Where one string first occurs in another, in any case, counting from 1. Otherwise 0.
fn search(sought: Text, text: Text) -> i16 {
    let Some(last) = text.length.checked_sub(sought.length) else {
        return 0;
    };
    let is_at = |start: u32| {
        (0..sought.length).all(|at| order::fold(sought.at(at)) == order::fold(text.at(start + at)))
    };
    (0..last + 1)
        .find(|&start| is_at(start))
        .map_or(0, |start| start as i16 + 1)
}
