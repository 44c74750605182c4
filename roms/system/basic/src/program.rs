//! The stored program. Each line follows a word that holds its length less the previous line's.

use qdos_base::Result;
use qdos_base::memory::{Rel, rel};

use crate::area::{BV, PROGRAM, TOKENS, TRUE, copy};
use crate::names::{self, Name, kind};
use crate::tokens::{self, COLON, DEFINE, END_OF_LINE, FUNCTION, LINE_NUMBER, NAME, class};
use crate::{extensions, variables};

pub const LAST_NUMBER: u16 = i16::MAX as u16;
/// The bytes of the token that starts a line.
pub const NUMBER_SIZE: u32 = 4;

/// A line, or the end of the program.
#[derive(Clone, Copy)]
pub struct Line {
    /// From the program's base.
    offset: u32,
    previous_length: u16,
}

impl Line {
    pub const FIRST: Self = Self {
        offset: 0,
        previous_length: 0,
    };

    /// The line whose first token is at an offset from A6.
    #[inline(always)]
    pub fn starting_at(start: u32, length: u16) -> Self {
        Self {
            offset: start - 2 - PROGRAM.base(),
            previous_length: length.wrapping_sub(Rel::new(start, -2).get()),
        }
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.offset < PROGRAM.size()
    }

    /// The offset from A6 of the first token.
    #[inline(always)]
    pub fn start(self) -> u32 {
        PROGRAM.base() + self.offset + 2
    }

    #[inline(always)]
    fn difference(self) -> Rel<u16> {
        rel(PROGRAM.base() + self.offset)
    }

    #[inline(always)]
    pub fn length(self) -> u16 {
        self.previous_length.wrapping_add(self.difference().get())
    }

    #[inline(always)]
    pub fn number(self) -> Rel<u16> {
        tokens::operand(self.start())
    }

    pub fn next(self) -> Self {
        let length = self.length();
        Self {
            offset: self.offset + 2 + u32::from(length),
            previous_length: length,
        }
    }

    pub fn previous(self) -> Option<Self> {
        let offset = self
            .offset
            .checked_sub(2 + u32::from(self.previous_length))?;
        let difference = rel(PROGRAM.base() + offset).get();
        Some(Self {
            offset,
            previous_length: self.previous_length.wrapping_sub(difference),
        })
    }

    /// Goes from this line to the first whose number is at least `number`.
    pub fn seek(self, number: u16) -> Self {
        let (base, end) = (PROGRAM.base(), PROGRAM.end().get());
        let (mut place, mut length) = (base + self.offset, self.previous_length);
        let number_at = |place| Rel::<u16>::new(place, 4).get();
        if place < end && number_at(place) < number {
            while place < end && number_at(place) < number {
                length = length.wrapping_add(rel(place).get());
                place += 2 + u32::from(length);
            }
        } else {
            while place > base && number_at(place - 2 - u32::from(length)) >= number {
                place -= 2 + u32::from(length);
                length = length.wrapping_sub(rel(place).get());
            }
        }
        Self {
            offset: place - base,
            previous_length: length,
        }
    }

    pub fn is_numbered(self, number: u16) -> bool {
        self.exists() && self.number().get() == number
    }

    /// Replaces the lines from this one up to `end` with `bytes` of space, which will end with a
    /// line of `last_length`.
    fn replace(self, end: Self, bytes: u32, last_length: u16) -> Result {
        let removed = end.offset - self.offset;
        PROGRAM.reserve(bytes.saturating_sub(removed))?;
        if end.exists() {
            end.difference().set(end.length().wrapping_sub(last_length));
        }
        let (rest, base) = (PROGRAM.size() - end.offset, PROGRAM.base());
        copy(base + end.offset, base + self.offset + bytes, rest);
        PROGRAM.end().set(base + self.offset + bytes + rest);
        BV.edited().set(TRUE);
        Ok(())
    }
}

pub fn find(number: u16) -> Line {
    Line::FIRST.seek(number)
}

pub fn delete(first: u16, last: u16) -> Result {
    let start = find(first);
    let end = start.seek(last.max(first - 1) + 1);
    start.replace(end, 0, start.previous_length)
}

/// The number of the line that has been tokenised, unless it is a direct command.
pub fn tokenised_number() -> Option<u16> {
    let start = TOKENS.base();
    (rel::<u16>(start).get() == LINE_NUMBER).then(|| tokens::operand(start).get())
}

/// Stores the tokenised line, looking for its place from `near`. A bare number deletes its line.
pub fn store(number: u16, near: Line) -> Result<Line> {
    let line = near.seek(number);
    let end = if line.is_numbered(number) {
        line.next()
    } else {
        line
    };
    let (_, first) = skip_spaces(TOKENS.base() + NUMBER_SIZE);
    if first == END_OF_LINE {
        line.replace(end, 0, line.previous_length)?;
    } else {
        let length = TOKENS.size();
        line.replace(end, length + 2, length as u16)?;
        line.difference()
            .set((length as u16).wrapping_sub(line.previous_length));
        copy(TOKENS.base(), line.start(), length);
    }
    Ok(line)
}

/// The place and the first word of the next token that is not spaces.
#[inline(always)]
pub fn skip_spaces(mut place: u32) -> (u32, tokens::Token) {
    while rel::<u8>(place).get() == class::SPACES {
        place += 2;
    }
    (place, rel(place).get())
}

/// After an edit, tells each procedure's and function's name where it is now defined, and marks arrays.
pub fn find_definitions() {
    BV.edited().set(0);
    names::for_each(|entry| match entry.kind().get() {
        kind::PROCEDURE | kind::FUNCTION => entry.unset(),
        kind::FOR | kind::REPEAT => variables::Loop::of(entry).end_line().set(0),
        kind::ARRAY if entry.value().get() == names::NO_VALUE => entry.unset(),
        _ => {}
    });
    let mut line = Line::FIRST;
    while line.exists() {
        let (mut place, mut statement, mut previous) = (line.start(), 1, 0);
        while previous != END_OF_LINE {
            let token = rel(place).get();
            place = tokens::after(place);
            match token {
                COLON | tokens::THEN | tokens::ELSE => statement += 1,
                tokens::DIM | tokens::LOCAL => mark_arrays(place),
                DEFINE => define(place, line.number().get(), statement),
                _ => {}
            }
            previous = token;
        }
        line = line.next();
    }
}

/// `place` follows a DIM or a LOCal.
fn mark_arrays(mut place: u32) {
    let mut depth = 0;
    while !tokens::ends_statement(rel(place).get()) {
        let next = tokens::after(place);
        match rel(place).get() {
            tokens::OPEN => depth += 1,
            tokens::CLOSE => depth -= 1,
            NAME if depth == 0 && skip_spaces(next).1 == tokens::OPEN => {
                let entry = Name(tokens::operand(place).get()).entry();
                if entry.kind().get() == kind::UNSET {
                    entry.kind().set(kind::ARRAY);
                }
            }
            _ => {}
        }
        place = next;
    }
}

/// `place` follows a DEFine, which may be the one in END DEFine.
fn define(place: u32, line: u16, statement: u16) {
    let (place, sort) = skip_spaces(place);
    let kind = match sort {
        FUNCTION => kind::FUNCTION,
        tokens::PROCEDURE => kind::PROCEDURE,
        _ => return,
    };
    if let (place, NAME) = skip_spaces(place + 2) {
        let entry = Name(tokens::operand(place).get()).entry();
        extensions::give_up(entry);
        entry.set(kind, entry.natural_type(), 0);
        entry.definition_line().set(line);
        entry.definition_statement().set(statement);
    }
}
