//! A position in the tokens of one function or static.

use std::str::FromStr;

use super::lexer::{self, Token};
use crate::Construct;

pub type Parsed<T> = Result<T, Construct>;

pub struct Cursor<'a> {
    tokens: Vec<Token<'a>>,
    position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            tokens: lexer::tokens(text),
            position: 0,
        }
    }

    pub fn peek_at(&self, distance: usize) -> Token<'a> {
        *self
            .tokens
            .get(self.position + distance)
            .unwrap_or(&Token::EndOfLine)
    }

    pub fn peek(&self) -> Token<'a> {
        self.peek_at(0)
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position += 1;
        token
    }

    pub fn accept(&mut self, token: Token<'_>) -> bool {
        let found = self.peek() == token;
        self.position += usize::from(found);
        found
    }

    pub fn accept_word(&mut self, word: &str) -> bool {
        self.accept(Token::Word(word))
    }

    pub fn accept_mark(&mut self, mark: char) -> bool {
        self.accept(Token::Mark(mark))
    }

    pub fn expect(&mut self, token: Token<'_>) -> Parsed<()> {
        match self.take() {
            found if found == token => Ok(()),
            found => Err(unexpected(found)),
        }
    }

    pub fn expect_mark(&mut self, mark: char) -> Parsed<()> {
        self.expect(Token::Mark(mark))
    }

    pub fn word(&mut self) -> Parsed<&'a str> {
        match self.take() {
            Token::Word(word) => Ok(word),
            other => Err(unexpected(other)),
        }
    }

    pub fn number<T: FromStr>(&mut self) -> Parsed<T> {
        let word = self.word()?;
        word.parse().map_err(|_| unexpected(Token::Word(word)))
    }

    /// Takes a comma that leads to another operand, but not one that leads to a remark.
    pub fn accept_operand_comma(&mut self) -> bool {
        !matches!(self.peek_at(1), Token::Metadata(_) | Token::Word("align"))
            && self.accept_mark(',')
    }

    pub fn rest_of_line(&self) -> impl Iterator<Item = Token<'a>> {
        let rest = self.tokens.iter().skip(self.position).copied();
        rest.take_while(|&token| token != Token::EndOfLine)
    }

    pub fn line_has(&self, word: &str) -> bool {
        self.rest_of_line().any(|token| token == Token::Word(word))
    }

    /// What follows `word` in the rest of the line.
    pub fn after(&self, word: &str) -> Option<Token<'a>> {
        self.rest_of_line()
            .skip_while(|&token| token != Token::Word(word))
            .nth(1)
    }

    /// The `align N` in the rest of the line.
    pub fn alignment(&self) -> Option<u32> {
        match self.after("align")? {
            Token::Word(number) => number.parse().ok(),
            _ => None,
        }
    }

    /// The `!dbg !N` that ends this instruction or heading.
    pub fn debug_node(&self) -> Option<u32> {
        let mut rest = self.rest_of_line();
        rest.find(|&token| token == Token::Metadata("dbg"))?;
        match rest.next()? {
            Token::Metadata(node) => node.parse().ok(),
            _ => None,
        }
    }

    /// Goes back to the start of the line that the last token was on.
    pub fn rewind_line(&mut self) {
        let before = &self.tokens[..self.position.saturating_sub(1).min(self.tokens.len())];
        self.position = before
            .iter()
            .rposition(|&it| it == Token::EndOfLine)
            .map_or(0, |end| end + 1);
    }

    pub fn next_line(&mut self) {
        while self.take() != Token::EndOfLine {}
    }

    /// Skips flags and attributes as far as a type or a value. Returns the alignment among them.
    pub fn skip_attributes(&mut self) -> Parsed<u32> {
        let mut alignment = 1;
        while let Token::Word(word) = self.peek()
            && !starts_operand(word)
        {
            self.take();
            match word {
                "align" => alignment = self.number()?,
                "byval" => return Err(Construct::StructByValue),
                _ => self.skip_brackets()?,
            }
        }
        Ok(alignment)
    }

    fn skip_brackets(&mut self) -> Parsed<()> {
        if self.accept_mark('(') {
            while !self.accept_mark(')') {
                match self.peek() {
                    Token::Mark('(') => self.skip_brackets()?,
                    Token::EndOfLine => return Err(unexpected(Token::EndOfLine)),
                    _ => self.position += 1,
                }
            }
        }
        Ok(())
    }
}

pub const FLOAT_TYPES: [&str; 5] = ["half", "bfloat", "float", "double", "fp128"];
pub const ZEROS: [&str; 5] = ["false", "null", "undef", "poison", "zeroinitializer"];
pub const CONSTANT_OPERATIONS: [&str; 8] = [
    "getelementptr",
    "inttoptr",
    "ptrtoint",
    "ptrtoaddr",
    "trunc",
    "add",
    "sub",
    "xor",
];

pub fn integer_width(word: &str) -> Option<u32> {
    word.strip_prefix('i')?.parse().ok()
}

fn starts_operand(word: &str) -> bool {
    let others = ["void", "ptr", "metadata", "true", "c", "..."];
    [&FLOAT_TYPES[..], &ZEROS, &CONSTANT_OPERATIONS, &others]
        .iter()
        .any(|words| words.contains(&word))
        || integer_width(word).is_some()
        || word.starts_with(|first: char| first == '-' || first.is_ascii_digit())
}

pub fn unexpected(token: Token<'_>) -> Construct {
    Construct::Unknown(match token {
        Token::Word(text) | Token::Text(text) => text.to_owned(),
        Token::Local(name) => format!("%{name}"),
        Token::Global(name) => format!("@{name}"),
        Token::Label(name) => format!("{name}:"),
        Token::AttributeGroup(name) => format!("#{name}"),
        Token::Metadata(name) => format!("!{name}"),
        Token::Mark(mark) => mark.to_string(),
        Token::EndOfLine => "end of line".to_owned(),
    })
}
