//! The syntax of statements.

use qdos_base::{Error, Result};

use super::scanner::{END as END_OF_TEXT, Scanner, require};
use crate::extensions;
use crate::names::{self, Text, kind};
use crate::tokens::{self, *};

#[rustfmt::skip]
const OPENING_WORDS: [Token; 20] = [
    IF, END, FOR, REMARK, REPEAT, NEXT, EXIT, ELSE, GO, DATA, RETURN, DEFINE, SELECT, ON, LET, DIM,
    LOCAL, RESTORE, WHEN, MISTAKE,
];

/// The words that may follow a word, with or without a space between.
fn second_words(first: Token) -> &'static [Token] {
    match first {
        END => &[IF, FOR, REPEAT, SELECT, DEFINE, WHEN],
        GO => &[TO, SUB],
        DEFINE => &[PROCEDURE, FUNCTION],
        _ => &[],
    }
}

impl Scanner {
    pub fn statements(&mut self) -> Result {
        loop {
            let leads_on = !self.is_at_end_of_statement() && self.statement()?;
            if !self.accept(COLON)? && (!leads_on || self.peek() == END_OF_TEXT) {
                return Ok(());
            }
        }
    }

    /// Tells whether another statement may follow with no colon.
    fn statement(&mut self) -> Result<bool> {
        match self.opening_words(&OPENING_WORDS)? {
            Some((IF, _)) => return self.expression().and_then(|()| self.accept(THEN)),
            Some((ELSE, _)) => return Ok(true),
            Some((first, second)) => self.after_keyword(first, second)?,
            None if self.accept(EQUALS)? => self.cases()?,
            None => self.assignment_or_call()?,
        }
        Ok(false)
    }

    /// Takes one of `words`, and the second word that it needs.
    fn opening_words(&mut self, words: &[Token]) -> Result<Option<(Token, Token)>> {
        let place = self.after_spaces(self.at);
        let initial = self.code_at(place).to_ascii_uppercase();
        for &first in words {
            if tokens::spelling(first).first() != Some(&initial) {
                continue;
            }
            let Some(end) = self.spelling_end(first, place) else {
                continue;
            };
            for &second in second_words(first) {
                if self.token_end(second, self.after_spaces(end)).is_some() {
                    self.take(first, end)?;
                    return self.expect(second).map(|()| Some((first, second)));
                }
            }
            if self.accept(first)? {
                return require(second_words(first).is_empty()).map(|()| Some((first, 0)));
            }
        }
        Ok(None)
    }

    fn after_keyword(&mut self, first: Token, second: Token) -> Result {
        match (first, second) {
            (END, FOR | REPEAT) | (REPEAT | NEXT | EXIT, _) => self.name(true).map(drop),
            (END, DEFINE) if !self.is_at_end_of_statement() => self.name(false).map(drop),
            (END, _) => Ok(()),
            (RETURN | RESTORE, _) if self.is_at_end_of_statement() => Ok(()),
            (RETURN | RESTORE | GO, _) => self.expression(),
            (WHEN, _) if self.accept(ERROR)? => Ok(()),
            (WHEN, _) => self.expression(),
            (REMARK | MISTAKE, _) => self.rest_as_text(),
            (DATA, _) => self.list(Self::expression),
            (LET, _) => self.assignment(),
            (DIM, _) => self.list(|scanner| scanner.declaration(true)),
            (LOCAL, _) => self.list(|scanner| scanner.declaration(false)),
            (FOR, _) => {
                self.name(true)?;
                self.expect(EQUALS)?;
                self.list(|scanner| {
                    if scanner.range()? && scanner.accept(STEP)? {
                        scanner.expression()?;
                    }
                    Ok(())
                })
            }
            (DEFINE, _) => {
                self.name(true)?;
                if self.accept(OPEN)? {
                    self.list(|scanner| scanner.name(false).map(drop))?;
                    self.expect(CLOSE)?;
                }
                Ok(())
            }
            (SELECT, _) => {
                self.accept(ON)?;
                self.name(false)?;
                self.indices()?;
                if self.accept(EQUALS)? {
                    self.cases()?;
                }
                Ok(())
            }
            _ => self.after_on(),
        }
    }

    fn list(&mut self, item: fn(&mut Self) -> Result) -> Result {
        item(self)?;
        while self.accept(COMMA)? {
            item(self)?;
        }
        Ok(())
    }

    fn declaration(&mut self, is_array: bool) -> Result {
        self.name(is_array)?;
        if !self.accept(OPEN)? {
            return require(!is_array);
        }
        self.list(Self::expression)?;
        self.expect(CLOSE)
    }

    /// Tells whether it had a TO.
    fn range(&mut self) -> Result<bool> {
        self.expression()?;
        let has_end = self.accept(TO)?;
        if has_end {
            self.expression()?;
        }
        Ok(has_end)
    }

    fn cases(&mut self) -> Result {
        if self.accept(REMAINDER)? {
            return Ok(());
        }
        self.list(|scanner| scanner.range().map(drop))
    }

    /// A clause of a SELect, or ON ... GO.
    fn after_on(&mut self) -> Result {
        let mark = self.mark();
        let clause = (self.name(false).and_then(|_| self.indices()))
            .and_then(|()| self.expect(EQUALS))
            .and_then(|()| self.cases());
        if clause.is_ok() && self.is_at_end_of_statement() {
            return Ok(());
        }
        self.go_back(mark);
        self.expression()?;
        require(self.opening_words(&[GO])?.is_some())?;
        self.list(Self::expression)
    }

    fn assignment(&mut self) -> Result {
        self.name(true)?;
        self.indices()?;
        self.expect(EQUALS)?;
        self.expression()
    }

    fn assignment_or_call(&mut self) -> Result {
        let text = self.next_name().ok_or(Error::BAD_LINE)?;
        if self.is_assignment(text) {
            return self.assignment();
        }
        self.name(false)?;
        let is = |word: &[u8]| {
            text.length == word.len() as u32
                && (0..)
                    .zip(word)
                    .all(|(at, &letter)| names::is_same_letter(text.at(at), letter))
        };
        self.arguments(is(b"READ") || is(b"INPUT"))
    }

    /// Whether `=` follows a name and any brackets. `PRINT (a)=b` is a call all the same.
    fn is_assignment(&self, name: Text) -> bool {
        let (mut place, mut depth) = (self.after_spaces(name.end()), 0);
        let has_brackets = self.code_at(place) == b'(';
        loop {
            match self.code_at(place) {
                b'(' => depth += 1,
                b')' if depth > 0 => depth -= 1,
                b'"' | b'\'' if depth > 0 => place = self.closing_quote(place).unwrap_or(place),
                b'=' if depth == 0 => break,
                code if depth == 0 || code == END_OF_TEXT => return false,
                _ => {}
            }
            place = self.after_spaces(place + 1);
        }
        !has_brackets
            || names::find(name)
                .map(|name| name.entry())
                .is_none_or(|entry| {
                    entry.kind().get() != kind::MACHINE_PROCEDURE || extensions::is_toolkits(entry)
                })
    }
}
