//! Reads types and values.

use std::collections::HashMap;

use super::cursor::{self, Cursor, Parsed, unexpected};
use super::lexer::{self, Token};
use super::{LARGEST_ALIGNMENT, Metadata, Place, Type, Value, ValueKind, float, product};
use crate::Construct;

/// Numbers names in the order that they are first met.
#[derive(Default)]
pub struct Names {
    pub in_order: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    pub fn number(&mut self, name: &str) -> usize {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.in_order.push(name.to_owned());
            self.in_order.len() - 1
        })
    }
}

/// Reads one function or static.
pub struct Parser<'a, 'm> {
    pub cursor: Cursor<'a>,
    pub named_types: &'m HashMap<&'a str, &'a str>,
    pub metadata: &'m Metadata<'a>,
    pub symbols: &'m mut Names,
    /// Where each symbol that is new is first mentioned.
    pub mentions: Vec<Option<Place>>,
    pub locals: Names,
}

impl Parser<'_, '_> {
    /// Items with commas between them, up to and including `close`.
    pub fn list<T>(
        &mut self,
        close: char,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.cursor.accept_mark(close) {
            items.push(item(self)?);
            self.cursor.accept_mark(',');
        }
        Ok(items)
    }

    /// A type, after any attributes.
    pub fn ty(&mut self) -> Parsed<Type> {
        self.cursor.skip_attributes()?;
        match self.cursor.take() {
            Token::Word("void") => Ok(Type::Void),
            Token::Word("ptr") => Ok(Type::Pointer),
            Token::Word("...") => Err(Construct::Variadic),
            Token::Word("float") => Ok(Type::Float(32)),
            Token::Word("double") => Ok(Type::Float(64)),
            Token::Word(word) if cursor::FLOAT_TYPES.contains(&word) => {
                Err(Construct::FloatingPoint)
            }
            token @ Token::Word(word) => match cursor::integer_width(word) {
                Some(bits @ 1..=128) => Ok(Type::Integer(bits)),
                Some(256) => Ok(product::ty()),
                Some(bits) => Err(Construct::WideInteger(bits)),
                None => Err(unexpected(token)),
            },
            Token::Mark('[') => {
                let length = self.cursor.number()?;
                self.cursor.expect(Token::Word("x"))?;
                let element = Box::new(self.ty()?);
                self.cursor.expect_mark(']')?;
                Ok(Type::Array { length, element })
            }
            Token::Mark('{') => Ok(Type::Struct {
                packed: false,
                fields: self.list('}', Self::ty)?,
            }),
            Token::Mark('<') if self.cursor.accept_mark('{') => {
                let fields = self.list('}', Self::ty)?;
                self.cursor.expect_mark('>')?;
                Ok(Type::Struct {
                    packed: true,
                    fields,
                })
            }
            Token::Mark('<') => Err(Construct::Vector),
            token @ Token::Local(name) => {
                let definition = self
                    .named_types
                    .get(name)
                    .ok_or_else(|| unexpected(token))?;
                let resume = std::mem::replace(&mut self.cursor, Cursor::new(definition));
                let ty = self.ty();
                self.cursor = resume;
                ty
            }
            other => Err(unexpected(other)),
        }
    }

    /// The alignment of the static or the stack slot that the rest of the line describes.
    pub fn storage_alignment(&self, ty: &Type) -> Parsed<u32> {
        match self.cursor.alignment().unwrap_or(ty.alignment()) {
            alignment @ ..=LARGEST_ALIGNMENT => Ok(alignment),
            alignment => Err(Construct::Alignment(alignment, LARGEST_ALIGNMENT)),
        }
    }

    /// A type and a value of it.
    pub fn operand(&mut self) -> Parsed<Value> {
        let ty = self.ty()?;
        self.value(ty)
    }

    /// A comma and an operand.
    pub fn next_operand(&mut self) -> Parsed<Value> {
        self.cursor.expect_mark(',')?;
        self.operand()
    }

    pub fn symbol(&mut self, name: &str) -> ValueKind {
        let (known, id) = (self.symbols.in_order.len(), self.symbols.number(name));
        if id == known {
            self.mentions.push(self.place());
        }
        ValueKind::Symbol(id)
    }

    pub fn value(&mut self, ty: Type) -> Parsed<Value> {
        let kind = match self.cursor.take() {
            Token::Local(name) => ValueKind::Local(self.locals.number(name)),
            Token::Global(name) => self.symbol(name),
            Token::Word("true") => ValueKind::Integer(-1),
            Token::Word("c") => match self.cursor.take() {
                token @ Token::Text(text) => {
                    ValueKind::Bytes(lexer::unescape(text).ok_or_else(|| unexpected(token))?)
                }
                other => return Err(unexpected(other)),
            },
            Token::Word(word) if cursor::ZEROS.contains(&word) => ValueKind::Zero,
            Token::Word(word) if cursor::CONSTANT_OPERATIONS.contains(&word) => {
                while matches!(self.cursor.peek(), Token::Word(_)) {
                    self.cursor.take();
                }
                self.cursor.expect_mark('(')?;
                let (_, operation) = self.operation(word)?;
                self.cursor.expect_mark(')')?;
                ValueKind::Computed(Box::new(operation))
            }
            token @ Token::Word(word) => {
                let number = match ty {
                    Type::Float(bits) => float::constant(word, bits),
                    _ => word.parse().or(word.parse().map(u128::cast_signed)).ok(),
                };
                ValueKind::Integer(number.ok_or_else(|| unexpected(token))?)
            }
            Token::Mark('[') => ValueKind::Aggregate(self.list(']', Self::operand)?),
            Token::Mark('{') => ValueKind::Aggregate(self.list('}', Self::operand)?),
            Token::Mark('<') => {
                let unpacked = self.value(ty)?;
                self.cursor.expect_mark('>')?;
                return Ok(unpacked);
            }
            other => return Err(unexpected(other)),
        };
        Ok(Value { ty, kind })
    }
}
