//! The tokens in which a program is kept. Each starts with a word whose high byte is its class.

use qdos_base::memory::{Rel, rel};
use qdos_float::Float;

pub type Token = u16;

pub mod class {
    pub const SPACES: u8 = 0x80;
    pub const KEYWORD: u8 = 0x81;
    pub const SYMBOL: u8 = 0x84;
    pub const OPERATOR: u8 = 0x85;
    pub const UNARY: u8 = 0x86;
    pub const NAME: u8 = 0x88;
    /// Minerva's two forms of integer, which are met in `_sav` files.
    pub const BYTE: u8 = 0x89;
    pub const WORD: u8 = 0x8A;
    pub const STRING: u8 = 0x8B;
    pub const TEXT: u8 = 0x8C;
    pub const LINE_NUMBER: u8 = 0x8D;
    pub const SEPARATOR: u8 = 0x8E;
    /// This and all above.
    pub const FLOAT: u8 = 0xF0;
}

pub const END: Token = 0x8101;
pub const FOR: Token = 0x8102;
pub const IF: Token = 0x8103;
pub const REPEAT: Token = 0x8104;
pub const SELECT: Token = 0x8105;
pub const WHEN: Token = 0x8106;
pub const DEFINE: Token = 0x8107;
pub const PROCEDURE: Token = 0x8108;
pub const FUNCTION: Token = 0x8109;
pub const GO: Token = 0x810A;
pub const TO: Token = 0x810B;
pub const SUB: Token = 0x810C;
pub const ERROR: Token = 0x810E;
pub const RESTORE: Token = 0x8111;
pub const NEXT: Token = 0x8112;
pub const EXIT: Token = 0x8113;
pub const ELSE: Token = 0x8114;
pub const ON: Token = 0x8115;
pub const RETURN: Token = 0x8116;
pub const REMAINDER: Token = 0x8117;
pub const DATA: Token = 0x8118;
pub const DIM: Token = 0x8119;
pub const LOCAL: Token = 0x811A;
pub const LET: Token = 0x811B;
pub const THEN: Token = 0x811C;
pub const STEP: Token = 0x811D;
pub const REMARK: Token = 0x811E;
pub const MISTAKE: Token = 0x811F;

pub const EQUALS: Token = 0x8401;
pub const COLON: Token = 0x8402;
pub const HASH: Token = 0x8403;
pub const COMMA: Token = 0x8404;
pub const OPEN: Token = 0x8405;
pub const CLOSE: Token = 0x8406;
pub const END_OF_LINE: Token = 0x840A;

pub const NAME: Token = 0x8800;
pub const TEXT: Token = 0x8C00;
pub const LINE_NUMBER: Token = 0x8D00;
pub const COMMA_SEPARATOR: Token = 0x8E01;
pub const SEMICOLON: Token = 0x8E02;
pub const TO_SEPARATOR: Token = 0x8E05;

/// The low bytes of `class::OPERATOR`.
pub mod operator {
    pub const ADD: u8 = 1;
    pub const SUBTRACT: u8 = 2;
    pub const MULTIPLY: u8 = 3;
    pub const DIVIDE: u8 = 4;
    pub const AT_LEAST: u8 = 5;
    pub const GREATER: u8 = 6;
    pub const NEARLY_EQUAL: u8 = 7;
    pub const EQUAL: u8 = 8;
    pub const UNEQUAL: u8 = 9;
    pub const AT_MOST: u8 = 10;
    pub const LESS: u8 = 11;
    pub const BIT_OR: u8 = 12;
    pub const BIT_AND: u8 = 13;
    pub const BIT_XOR: u8 = 14;
    pub const POWER: u8 = 15;
    pub const JOIN: u8 = 16;
    pub const OR: u8 = 17;
    pub const AND: u8 = 18;
    pub const XOR: u8 = 19;
    pub const MOD: u8 = 20;
    pub const DIV: u8 = 21;
    pub const INSTR: u8 = 22;
}

/// The low bytes of `class::UNARY`.
pub mod unary {
    pub const MINUS: u8 = 1;
    pub const PLUS: u8 = 2;
    pub const BIT_NOT: u8 = 3;
}

/// The spellings of a class's tokens, from 1. A keyword's small letters may be left out.
pub fn spellings(class: u8) -> &'static [&'static str] {
    #[rustfmt::skip]
    const KEYWORDS: &[&str] = &[
        "END", "FOR", "IF", "REPeat", "SELect", "WHEN", "DEFine", "PROCedure", "FuNction", "GO", "TO",
        "SUB", "WHEN", "ERRor", "END", "INPUT", "RESTORE", "NEXT", "EXIT", "ELSE", "ON", "RETurn",
        "REMAINDER", "DATA", "DIM", "LOCal", "LET", "THEN", "STEP", "REMark", "MISTake",
    ];
    #[rustfmt::skip]
    const OPERATORS: &[&str] = &[
        "+", "-", "*", "/", ">=", ">", "==", "=", "<>", "<=", "<", "||", "&&", "^^", "^", "&", "OR",
        "AND", "XOR", "MOD", "DIV", "INSTR",
    ];
    match class {
        class::KEYWORD => KEYWORDS,
        class::SYMBOL => &["=", ":", "#", ",", "(", ")", "{", "}", " "],
        class::OPERATOR => OPERATORS,
        class::UNARY => &["-", "+", "~~", "NOT"],
        class::SEPARATOR => &[",", ";", "\\", "!", "TO"],
        _ => &[],
    }
}

pub fn spelling(token: Token) -> &'static [u8] {
    let index = usize::from(token as u8).wrapping_sub(1);
    spellings(class_of(token))
        .get(index)
        .map_or(&[], |text| text.as_bytes())
}

#[inline(always)]
pub fn class_of(token: Token) -> u8 {
    (token >> 8) as u8
}

#[inline(always)]
pub const fn token(class: u8, low: u8) -> Token {
    (class as u16) << 8 | low as u16
}

#[inline(always)]
pub fn is_comma(token: Token) -> bool {
    token == COMMA || token == COMMA_SEPARATOR
}

#[inline(always)]
pub fn is_to(token: Token) -> bool {
    token == TO || token == TO_SEPARATOR
}

#[inline(always)]
pub fn ends_statement(token: Token) -> bool {
    token == COLON || token == END_OF_LINE
}

/// The word that follows a token's first: a name's index, a string's length or a line's number.
#[inline(always)]
pub fn operand(place: u32) -> Rel<u16> {
    Rel::new(place, 2)
}

/// The place of the token after the one at `place`.
#[inline(always)]
pub fn after(place: u32) -> u32 {
    let class = rel::<u8>(place).get();
    if class < class::NAME {
        place + 2
    } else if class >= class::FLOAT {
        place + 6
    } else if matches!(class, class::STRING | class::TEXT) {
        place + ((u32::from(operand(place).get()) + 5) & !1)
    } else if matches!(class, class::BYTE | class::SEPARATOR) {
        place + 2
    } else {
        place + 4
    }
}

const FLOAT_MARK: u16 = token(class::FLOAT, 0);

#[inline(always)]
pub fn read_float(place: u32) -> Float {
    Float {
        exponent: rel::<u16>(place).get() & !FLOAT_MARK,
        mantissa: Rel::new(place, 2).get(),
    }
}

pub fn write_float(place: u32, number: Float) {
    number.write_relative(place);
    rel(place).set(number.exponent | FLOAT_MARK);
}
