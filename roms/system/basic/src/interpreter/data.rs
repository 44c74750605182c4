//! DATA and RESTORE. The place to read from is a line, a statement and an item, each from 1.

use qdos_base::{Error, Result};

use super::expression::{expression, integer};
use crate::area::{BV, is_imitation};
use crate::cursor::{self, Bookmark, Position};
use crate::session;
use crate::tokens::{self, DATA};
use crate::value::Value;

pub fn restore() -> Result {
    let has_line = !tokens::ends_statement(cursor::peek());
    let line = if has_line { integer()?.max(0) } else { 0 };
    session::restore_data(line as u16);
    Ok(())
}

/// Puts the cursor at the next item, if there is one.
fn find_item() -> bool {
    let line = BV.data_line().get().max(1);
    let statement = BV.data_statement().get().saturating_sub(1);
    if !cursor::resume(Position { line, statement }) {
        return false;
    }
    let mut item = BV.data_item().get();
    while !(cursor::accept(DATA) && (1..item).all(|_| cursor::skip_item())) {
        if !cursor::next_statement() {
            return false;
        }
        item = 1;
    }
    BV.data_line().set(BV.line().get());
    BV.data_statement().set(BV.statement().get());
    BV.data_item().set(item);
    true
}

pub fn read() -> Result<Value> {
    let reader = Bookmark::here();
    let value = if find_item() {
        BV.data_item().update(|item| item.wrapping_add(1));
        expression()
    } else {
        Err(Error::END_OF_FILE)
    };
    reader.go_back().and(value)
}

/// For EOF with no channel.
#[unsafe(no_mangle)]
extern "C" fn data_is_exhausted() -> u32 {
    if is_imitation() {
        return 1;
    }
    let reader = Bookmark::here();
    let is_exhausted = !find_item();
    _ = reader.go_back();
    is_exhausted.into()
}
