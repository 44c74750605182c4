//! Reads the records that say where Rust's variables are.

use std::fmt;

use super::cursor::{Parsed, unexpected};
use super::lexer::Token;
use super::operand::Parser;
use super::{Access, Operation, Operator, Type, Value};

/// Some bytes of a variable. Each part is a variable of its own in C, which GCC keeps track of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub variable: u32,
    /// The call that its function was inlined at, or 0.
    pub call: u32,
    pub offset: u32,
    pub size: u32,
    /// Whether C's variable has the address of those bytes, and not the bytes.
    pub is_address: bool,
}

/// Its name in C.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            variable,
            call,
            offset,
            size,
            is_address,
        } = *self;
        write!(
            f,
            "part_{variable}_{call}_{offset}_{size}_{}",
            u8::from(is_address)
        )
    }
}

impl Part {
    pub fn named(name: &str) -> Option<Self> {
        let mut numbers = name
            .strip_prefix("part_")?
            .split('_')
            .map(|it| it.parse().ok());
        let mut next = || numbers.next()?;
        Some(Self {
            variable: next()?,
            call: next()?,
            offset: next()?,
            size: next()?,
            is_address: next()? == 1,
        })
    }

    /// The type of its variable in C, if there can be one.
    pub fn ty(self) -> Option<Type> {
        match self.size {
            _ if self.is_address => Some(Type::Pointer),
            1 | 2 | 4 | 8 => Some(Type::Integer(8 * self.size)),
            _ => None,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.variable, self.call) == (other.variable, other.call)
            && self.offset < other.offset + other.size
            && other.offset < self.offset + self.size
    }
}

impl Parser<'_, '_> {
    /// A `#dbg_` record, if it is about a variable in the author's own code.
    pub fn binding(&mut self, record: &str) -> Option<Operation> {
        let tokens = Vec::from_iter(self.cursor.rest_of_line());
        let node = |token: &Token| match token {
            Token::Metadata(name) => name.parse::<u32>().ok(),
            _ => None,
        };
        let (variable, location) = (
            tokens.iter().find_map(node)?,
            tokens.iter().rev().find_map(node)?,
        );
        let metadata = self.metadata;
        let size = metadata.number(metadata.node(variable, "type")?, "size")? as u32 / 8;
        let expression = tokens
            .split(|&it| it == Token::Metadata("DIExpression"))
            .nth(1)?;
        let words = Vec::from_iter(expression.iter().filter_map(|token| match token {
            Token::Word(word) => Some(word.trim_start_matches("DW_OP_")),
            _ => None,
        }));
        let (steps, offset, size) = match words[..] {
            [ref steps @ .., "LLVM_fragment", offset, size] => (
                steps,
                offset.parse::<u32>().ok()? / 8,
                size.parse::<u32>().ok()? / 8,
            ),
            _ => (&words[..], 0, size),
        };
        let (steps, is_address) = match steps {
            _ if record == "dbg_declare" => (steps, true),
            [steps @ .., "stack_value"] => (steps, false),
            [steps @ .., "deref"] => (steps, true),
            _ => (steps, !steps.is_empty()),
        };
        let call = metadata.node(location, "inlinedAt").unwrap_or(0);
        let part = Part {
            variable,
            call,
            offset,
            size,
            is_address,
        };
        let is_lost = tokens
            .iter()
            .any(|it| matches!(it, Token::Word("poison" | "undef")));
        (metadata.is_own(variable) && size > 0).then(|| {
            let value = self
                .operands()
                .ok()
                .filter(|_| !is_lost)
                .and_then(|it| evaluate(&it, steps));
            Operation::Bind(
                part,
                value
                    .zip(part.ty())
                    .map(|(value, ty)| value.converted(ty, false)),
            )
        })
    }

    fn operands(&mut self) -> Parsed<Vec<Value>> {
        let _record = self.cursor.take();
        self.cursor.expect_mark('(')?;
        match self.cursor.peek() {
            Token::Metadata("DIArgList") => {
                self.cursor.take();
                self.cursor.expect_mark('(')?;
                self.list(')', Self::operand)
            }
            other @ Token::Metadata(_) => Err(unexpected(other)),
            _ => Ok(vec![self.operand()?]),
        }
    }
}

/// Follows a DWARF expression, as far as it has only the commonest steps.
fn evaluate(operands: &[Value], mut steps: &[&str]) -> Option<Value> {
    let operand = |index: usize| {
        let value = operands.get(index)?;
        Some(value.clone().converted(
            Type::Integer(value.ty.bits().filter(|&it| it <= 64)?),
            false,
        ))
    };
    let constant = |text: &str| Some(Value::integer(Type::Integer(64), text.parse().ok()?));
    let apply = |left: Value, operator, right: Value| {
        let right = right.converted(left.ty.clone(), true);
        left.combined(operator, right)
    };
    let mut stack = vec![operand(0)?];
    loop {
        let value;
        (value, steps) = match steps {
            [] => return stack.pop(),
            ["LLVM_arg", index, rest @ ..] => (operand(index.parse().ok()?)?, rest),
            ["constu" | "consts", number, rest @ ..] => (constant(number)?, rest),
            ["plus_uconst", number, rest @ ..] => {
                (apply(stack.pop()?, Operator::Add, constant(number)?), rest)
            }
            ["LLVM_convert", _, sign, "LLVM_convert", bits, _, rest @ ..] => {
                let ty = Type::Integer(bits.parse().ok().filter(|&it| it <= 64)?);
                (stack.pop()?.converted(ty, *sign == "DW_ATE_signed"), rest)
            }
            ["deref", rest @ ..] => {
                let (address, alignment, volatile) =
                    (stack.pop()?.converted(Type::Pointer, false), 2, false);
                (
                    Value::computed(
                        Type::Integer(32),
                        Operation::Load(Access {
                            address,
                            alignment,
                            volatile,
                        }),
                    ),
                    rest,
                )
            }
            [step, rest @ ..] => {
                let operator = match *step {
                    "plus" => Operator::Add,
                    "minus" => Operator::Subtract,
                    "mul" => Operator::Multiply,
                    "shl" => Operator::ShiftLeft,
                    "shr" => Operator::ShiftRight,
                    "and" => Operator::And,
                    "or" => Operator::Or,
                    "xor" => Operator::Xor,
                    _ => return None,
                };
                let right = stack.pop()?;
                (apply(stack.pop()?, operator, right), rest)
            }
        };
        stack.push(value);
    }
}
