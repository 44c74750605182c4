//! RENUM [first [TO last];] [start] [,step]

use qdos_base::memory::rel;
use qdos_base::{Error, Result};
use qdos_float::Float;

use super::line_number;
use crate::area::{BV, TRUE};
use crate::arguments::Arguments;
use crate::program::{self, LAST_NUMBER, Line};
use crate::tokens::{self, END_OF_LINE, GO, RESTORE, SEMICOLON, SUB, TO, TO_SEPARATOR, class};

struct Plan {
    first: Line,
    last: u16,
    start: u16,
    step: u16,
}

impl Plan {
    fn read(arguments: &mut Arguments) -> Result<Self> {
        let (mut first, mut last) = (None, None);
        let separator = arguments.peek().map(|entry| entry.separator());
        if separator == Some(SEMICOLON as u8) || separator == Some(TO_SEPARATOR as u8) {
            first = line_number(arguments)?;
        }
        if separator == Some(TO_SEPARATOR as u8) {
            last = line_number(arguments)?;
        }
        let plan = Self {
            first: program::find(first.unwrap_or(0)),
            last: last.unwrap_or(LAST_NUMBER),
            start: line_number(arguments)?.unwrap_or(100),
            step: line_number(arguments)?.unwrap_or(10),
        };
        arguments.finish()?;
        (plan.start > 0 && plan.step > 0)
            .then_some(plan)
            .ok_or(Error::BAD_PARAMETER)
    }

    fn covers(&self, line: Line) -> bool {
        line.exists() && line.number().get() <= self.last
    }

    /// Lines must keep their order.
    fn check(&self) -> Result {
        let (mut line, mut next) = (self.first, u32::from(self.start));
        while self.covers(line) {
            (line, next) = (line.next(), next + u32::from(self.step));
        }
        let below = self.first.previous().map_or(0, |line| line.number().get());
        let above = if line.exists() {
            line.number().get()
        } else {
            LAST_NUMBER + 1
        };
        let fits = below < self.start && next < u32::from(above) + u32::from(self.step);
        (fits || !self.covers(self.first))
            .then_some(())
            .ok_or(Error::OUT_OF_RANGE)
    }

    /// The new number of the line that a jump to `old` reaches, if that line is renumbered.
    fn new_number(&self, old: u16) -> Option<u16> {
        if self
            .first
            .previous()
            .is_some_and(|line| line.number().get() >= old)
        {
            return None;
        }
        let (mut line, mut number) = (self.first, self.start);
        while self.covers(line) && line.number().get() < old {
            (line, number) = (line.next(), number.wrapping_add(self.step));
        }
        self.covers(line).then_some(number)
    }

    /// Changes the numbers that start the expressions after GO TO, GO SUB and RESTORE.
    fn change_references(&self, line: Line) {
        let (mut place, mut previous) = (line.start(), 0);
        let (mut is_in_list, mut is_target, mut depth) = (false, false, 0);
        while previous != END_OF_LINE {
            let token;
            (place, token) = program::skip_spaces(place);
            if is_target && tokens::class_of(token) >= class::FLOAT {
                let old = tokens::read_float(place).round_word();
                if let Some(new) = old.ok().and_then(|old| self.new_number(old as u16)) {
                    tokens::write_float(place, Float::from_int(new.into()));
                }
            }
            let starts_list = token == RESTORE || (previous == GO && matches!(token, TO | SUB));
            is_in_list = starts_list || (is_in_list && !tokens::ends_statement(token));
            depth += i16::from(token == tokens::OPEN) - i16::from(token == tokens::CLOSE);
            is_target = starts_list || (is_in_list && depth == 0 && tokens::is_comma(token));
            (place, previous) = (tokens::after(place), rel(place).get());
        }
    }
}

pub fn renumber(arguments: &mut Arguments) -> Result {
    let plan = Plan::read(arguments)?;
    plan.check()?;
    let mut line = Line::FIRST;
    while line.exists() {
        plan.change_references(line);
        line = line.next();
    }
    for number in [
        BV.line(),
        BV.continue_line(),
        BV.data_line(),
        BV.handler_line(),
    ] {
        if number.get() != 0 {
            number.update(|old| plan.new_number(old).unwrap_or(old));
        }
    }
    let (mut line, mut number) = (plan.first, plan.start);
    while plan.covers(line) {
        line.number().set(number);
        (line, number) = (line.next(), number.wrapping_add(plan.step));
    }
    BV.edited().set(TRUE);
    Ok(())
}
