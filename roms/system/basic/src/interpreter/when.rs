//! WHEN ERRor, and the WHENs that watch a variable.

use qdos_base::{Error, Result, record};

use super::expression::expression;
use super::{calls, end_unless, skip_block};
use crate::area::{BV, TRUE, copy};
use crate::cursor::{self, Bookmark, Position};
use crate::names::Name;
use crate::tokens::{self, ERROR, NAME, WHEN};
use crate::{frames, session, store};

record! {
    struct Watch: Rel {
        /// The variable, or 0 in a watch that has been cancelled.
        name: u16 = 0,
        line: u16 = 2,
        statement: u8 = 4,
        is_inline: u8 = 5,
        /// While its block runs, the size that the return stack had before, plus one.
        running_above: u16 = 6,
    }
}

const WATCH_SIZE: u32 = 8;

fn watch(index: u16) -> Watch {
    Watch(store::place(BV.watches().get()) + u32::from(index) * WATCH_SIZE)
}

fn watches() -> impl Iterator<Item = Watch> {
    (0..BV.watch_count().get()).map(watch)
}

pub fn start() -> Result {
    let here = cursor::position();
    if here.line == 0 && cursor::peek() == ERROR {
        BV.handler_line().set(0);
        skip_block(WHEN, true);
        return Ok(());
    }
    let name = if cursor::accept(ERROR) {
        None
    } else {
        (cursor::peek() == NAME)
            .then_some(())
            .ok_or(Error::BAD_NAME)?;
        Some(cursor::take_name())
    };
    if let Some(name) = name.filter(|_| tokens::ends_statement(cursor::peek())) {
        let cancelled = watches().filter(|watch| watch.name().get() == name.0);
        cancelled.for_each(|watch| watch.name().set(0));
        return Ok(());
    }
    super::skip_to_end_of_statement();
    let is_inline = cursor::has_more_on_line();
    match name {
        Some(_) if here.line == 0 => return Err(Error::NOT_IMPLEMENTED),
        Some(name) => add_watch(name, here, is_inline)?,
        None => {
            BV.handler_line().set(here.line);
            BV.handler_statement().set(here.statement);
            BV.handler_inline().set(if is_inline { TRUE } else { 0 });
        }
    }
    skip_block(WHEN, is_inline);
    Ok(())
}

fn add_watch(name: Name, here: Position, is_inline: bool) -> Result {
    let is_here = |watch: &Watch| {
        (watch.line().get(), watch.statement().get()) == (here.line, here.statement)
    };
    let count = BV.watch_count().get();
    let added = match watches().find(is_here) {
        Some(watch) => watch,
        None => {
            let (old, size) = (BV.watches().get(), u32::from(count) * WATCH_SIZE);
            let new = store::allocate(size + WATCH_SIZE)?;
            if count > 0 {
                copy(store::place(old), store::place(new), size);
                store::release(old, size);
            }
            BV.watches().set(new);
            BV.watch_count().set(count + 1);
            watch(count)
        }
    };
    added.name().set(name.0);
    added.line().set(here.line);
    added.statement().set(here.statement);
    added.is_inline().set(is_inline.into());
    added.running_above().set(0);
    Ok(())
}

/// After an assignment, calls the first block that watches the variable and whose condition holds.
pub fn check(name: Name) -> Result {
    for index in 0..BV.watch_count().get() {
        let candidate = watch(index);
        if candidate.name().get() != name.0 || candidate.running_above().get() != 0 {
            continue;
        }
        let (caller, above) = (Bookmark::here(), frames::depth());
        let (line, statement) = (candidate.line().get(), candidate.statement().get() - 1);
        calls::go_sub()?;
        let is_met = cursor::resume(Position { line, statement })
            && cursor::accept(WHEN)
            && expression()?.is_true()?;
        if is_met {
            watch(index).running_above().set(above + 1);
            BV.inline().set(watch(index).is_inline().get());
            return Ok(());
        }
        if let Some(unused) = frames::top() {
            unused.pop();
        }
        caller.go_back()?;
    }
    Ok(())
}

/// The watch whose block is the innermost thing running.
fn running_watch() -> Option<Watch> {
    let above = frames::depth_below_subroutine()?;
    watches().find(|watch| watch.running_above().get() == above + 1)
}

pub fn end() -> Result {
    if let Some(watch) = running_watch() {
        watch.running_above().set(0);
        end_unless(frames::top().is_some_and(frames::Frame::go_back));
    } else if BV.in_handler().get() != 0 {
        session::continue_program();
    }
    Ok(())
}

/// At the end of a line, ends the one-line WHEN that is running on it, if any.
pub fn end_inline_handler() -> bool {
    let line = BV.line().get();
    let is_ending = (BV.in_handler().get() != 0 && line == BV.handler_line().get())
        || (BV.watch_count().get() != 0
            && running_watch().is_some_and(|watch| watch.line().get() == line));
    is_ending && end().is_ok()
}
