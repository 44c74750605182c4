//! Values, and coercion from one type to another.

use qdos_base::memory::rel;
use qdos_base::{Error, Result};
use qdos_float::{Float, text};

use crate::names::Type;
use crate::stack;

pub const FLOAT_SIZE: u32 = 6;

#[derive(Clone, Copy)]
pub enum Value {
    Integer(i16),
    Float(Float),
    /// The string at the top of the arithmetic stack.
    String,
}

impl Value {
    #[inline(always)]
    pub fn truth(is_true: bool) -> Self {
        Self::Float(if is_true { Float::ONE } else { Float::ZERO })
    }

    pub fn value_type(self) -> Type {
        match self {
            Self::Integer(_) => Type::Integer,
            Self::Float(_) => Type::Float,
            Self::String => Type::String,
        }
    }

    #[inline(always)]
    pub fn float(self) -> Result<Float> {
        match self {
            Self::Float(number) => Ok(number),
            Self::Integer(number) => Ok(Float::from_int(number.into())),
            Self::String => pop_as_float(),
        }
    }

    pub fn integer(self) -> Result<i16> {
        match self {
            Self::Integer(number) => Ok(number),
            Self::Float(number) => number.round_word(),
            Self::String => pop_as_integer(),
        }
    }

    pub fn is_true(self) -> Result<bool> {
        match self {
            Self::Integer(number) => Ok(number != 0),
            _ => Ok(!self.float()?.is_zero()),
        }
    }

    /// Leaves the value on the stack as a string.
    pub fn push_as_string(self) -> Result {
        let digits = match self {
            Self::String => return Ok(()),
            Self::Integer(number) => text::format_int(number.into()),
            Self::Float(number) => text::format(number),
        };
        stack::push_bytes(digits.as_bytes())
    }

    pub fn coerce(self, wanted: Type) -> Result<Self> {
        match wanted {
            Type::Float => self.float().map(Self::Float),
            Type::Integer => self.integer().map(Self::Integer),
            Type::String | Type::None => self.push_as_string().map(|()| Self::String),
        }
    }

    /// Leaves the value on the stack as it is.
    pub fn push(self) -> Result {
        match self {
            Self::Integer(number) => stack::push_word(number as u16),
            Self::Float(number) => stack::push(FLOAT_SIZE).map(|top| number.write_relative(top)),
            Self::String => Ok(()),
        }
    }

    /// Takes a value from the stack. A string stays there.
    pub fn pop(value_type: Type) -> Self {
        match value_type {
            Type::Integer => Self::Integer(rel(stack::pop(2)).get()),
            Type::Float => Self::Float(Float::read_relative(stack::pop(FLOAT_SIZE))),
            Type::String | Type::None => Self::String,
        }
    }
}

/// Only the digits before any point count.
#[inline(never)]
fn pop_as_integer() -> Result<i16> {
    let string = stack::top_string();
    match text::parse_int(string.start, string.end()) {
        Ok((number, _)) => {
            stack::pop_string();
            Ok(number)
        }
        Err(_) => pop_as_float()?.round_word(),
    }
}

/// Text that does not start with a number counts as 0, as on Minerva.
#[inline(never)]
fn pop_as_float() -> Result<Float> {
    let string = stack::pop_string();
    match text::parse(string.start, string.end()) {
        Ok((number, _)) => Ok(number),
        Err(Error::BAD_EXPRESSION) => Ok(Float::ZERO),
        Err(error) => Err(error),
    }
}
