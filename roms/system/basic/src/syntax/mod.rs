//! Between text in the buffer and tokens, both ways.

mod expression;
pub mod lister;
mod scanner;
mod statement;

use qdos_base::call::Registers;
use qdos_base::memory::{address_of, rel};
use qdos_base::{Error, Result};

use crate::area::BUFFER;
use crate::program::{self, Line};
use crate::tokens::{END_OF_LINE, MISTAKE};
use scanner::Scanner;

unsafe extern "C" {
    safe static pa_expr: u16;
}

/// Tokenises the line in the buffer.
pub fn tokenise() -> Result {
    let mut scanner = Scanner::new();
    scanner.line_number()?;
    scanner.statements()?;
    scanner.finish()
}

/// Tokenises the line in the buffer as a MISTake.
pub fn tokenise_mistake() -> Result {
    let mut scanner = Scanner::new();
    let has_number = scanner.line_number().unwrap_or(false);
    scanner.restore_implied_space(has_number);
    scanner.emit(MISTAKE)?;
    scanner.rest_as_text()?;
    scanner.emit(END_OF_LINE)
}

/// PA.GRAPH.
#[unsafe(no_mangle)]
extern "C" fn parse_buffer(registers: &mut Registers) -> u32 {
    if registers.a[2] != address_of(&raw const pa_expr) {
        return Error::d0(tokenise());
    }
    let mut scanner = Scanner::new();
    Error::d0(scanner.expression().and_then(|()| scanner.finish()))
}

/// PA.MIST.
#[unsafe(no_mangle)]
extern "C" fn make_mistake(_: &mut Registers) -> u32 {
    Error::d0(tokenise_mistake())
}

/// ED.NWLIN. Gives 1 for a line with no number.
#[unsafe(no_mangle)]
extern "C" fn store_tokens(_: &mut Registers) -> u32 {
    program::tokenised_number().map_or(1, |number| {
        Error::d0(program::store(number, Line::FIRST).map(drop))
    })
}

/// Adds to the text in the buffer.
pub fn append(bytes: &[u8]) -> Result {
    let start = BUFFER.extend(bytes.len() as u32)?;
    for (place, &byte) in (start..).zip(bytes) {
        rel(place).set(byte);
    }
    Ok(())
}
