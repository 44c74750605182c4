//! The syntax of expressions and lists of arguments. Brackets are counted, so they take no stack.

use qdos_base::Result;

use super::scanner::{Scanner, require};
use crate::tokens::{CLOSE, HASH, OPEN, TO_SEPARATOR, class};

/// The open brackets, with a bit for each that is set if it only groups, and clear if it holds
/// indices or arguments.
#[derive(Default)]
struct Brackets {
    depth: u16,
    groups: u32,
}

impl Brackets {
    fn open(&mut self, is_group: bool) {
        self.depth += 1;
        self.groups = self.groups << 1 | u32::from(is_group);
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.groups >>= 1;
    }

    fn hold_list(&self) -> bool {
        self.depth > 0 && self.groups & 1 == 0
    }
}

/// What may come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    /// An item of a list, which may be left out.
    Item,
    Operand,
    Operator,
}

impl Scanner {
    pub fn expression(&mut self) -> Result {
        self.expression_from(Next::Operand, false)
    }

    /// Any lists in brackets that follow a name.
    pub fn indices(&mut self) -> Result {
        self.expression_from(Next::Operator, true)
    }

    fn expression_from(&mut self, mut next: Next, is_indices: bool) -> Result {
        let mut brackets = Brackets::default();
        loop {
            next = match next {
                Next::Item if self.accept_any(class::SEPARATOR)? => Next::Item,
                Next::Item if self.peek() == b')' => Next::Operator,
                Next::Item => self.accept(HASH).map(|_| Next::Operand)?,
                Next::Operand => self.operand(&mut brackets)?,
                Next::Operator => match self.peek() {
                    b'(' => {
                        self.expect(OPEN)?;
                        brackets.open(false);
                        Next::Item
                    }
                    b')' if brackets.depth > 0 => {
                        self.expect(CLOSE)?;
                        brackets.close();
                        Next::Operator
                    }
                    _ if is_indices && brackets.depth == 0 => return Ok(()),
                    _ if self.accept_any(class::OPERATOR)? => Next::Operand,
                    _ if brackets.hold_list() && self.accept_any(class::SEPARATOR)? => Next::Item,
                    _ => return require(brackets.depth == 0),
                },
            };
        }
    }

    fn operand(&mut self, brackets: &mut Brackets) -> Result<Next> {
        match self.peek() {
            b'0'..=b'9' | b'.' => {
                self.number()?;
                require(self.peek() != b'(')?;
            }
            b'"' | b'\'' => self.string()?,
            b'(' => {
                brackets.open(true);
                return self.expect(OPEN).map(|()| Next::Operand);
            }
            _ if self.accept_any(class::UNARY)? => return Ok(Next::Operand),
            _ => _ = self.name(false)?,
        }
        Ok(Next::Operator)
    }

    /// A procedure's arguments. READ and INPUT give theirs values, and so define them.
    pub fn arguments(&mut self, defines: bool) -> Result {
        while !self.is_at_end_of_statement() {
            if self.accept_any(class::SEPARATOR)? {
                continue;
            }
            if !self.accept(HASH)? && defines && self.sees_bare_name() {
                self.name(true)?;
            } else {
                self.expression()?;
            }
            require(self.is_at_end_of_statement() || self.accept_any(class::SEPARATOR)?)?;
        }
        Ok(())
    }

    fn sees_bare_name(&self) -> bool {
        self.next_name().is_some_and(|text| {
            let next = self.after_spaces(text.end());
            matches!(
                self.code_at(next),
                b',' | b';' | b'!' | b'\\' | b':' | b'\n'
            ) || self.token_end(TO_SEPARATOR, next).is_some()
        })
    }
}
