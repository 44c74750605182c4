//! PRINT_USING: text with fields, each of which shows the next argument.

use core::ops::Range;

use qdos_base::Result;
use qdos_base::memory::rel;

use super::conversions::Figure;
use crate::call::Call;
use crate::channel::Channel;
use crate::slot;

/// The QL's copyright sign, which makes the next character plain.
const ESCAPE: u8 = 0x7F;

/// What is left of the format, as offsets in SuperBASIC's buffer.
#[derive(Clone)]
struct Format(Range<u32>);

impl Format {
    fn take(&mut self) -> Option<u8> {
        self.0.next().map(|offset| rel(offset).get())
    }

    fn take_any(&mut self, codes: &[u8]) -> Option<u8> {
        self.clone().take().filter(|code| codes.contains(code))?;
        self.take()
    }

    fn is_at_place(&self) -> bool {
        self.clone().take_any(b"#*").is_some()
    }

    /// Takes a character that counts only if a digit's place follows it.
    fn take_before_place(&mut self, code: u8) -> bool {
        let mut ahead = self.clone();
        let is_there = ahead.take() == Some(code) && ahead.is_at_place();
        if is_there {
            *self = ahead;
        }
        is_there
    }

    fn take_all(&mut self, codes: &[u8]) -> u16 {
        core::iter::from_fn(|| self.take_any(codes)).count() as u16
    }
}

struct Field {
    width: u16,
    padding: u8,
    currency: Range<u32>,
    prefix: Option<u8>,
    suffix: Option<u8>,
    places: u16,
    has_commas: bool,
    is_scientific: bool,
}

impl Field {
    /// Takes a field, if one starts here.
    fn take(format: &mut Format) -> Option<Self> {
        let mut rest = format.clone();
        let mut prefix = rest.take_any(b"+-(");
        let has_currency = rest.take_any(b"$").is_some();
        let mut currency = rest.0.start..rest.0.start;
        while has_currency && rest.clone().take_any(b"#*+-(").is_none() {
            rest.take()?;
            currency.end += 1;
        }
        prefix = prefix.or_else(|| rest.take_any(b"+-("));
        let padding = if rest.take_any(b"#*")? == b'*' {
            b'*'
        } else {
            b' '
        };
        rest.take_all(b"#*");
        let mut has_commas = false;
        while rest.take_before_place(b',') {
            has_commas = true;
            rest.take_all(b"#*");
        }
        let places = if rest.take_before_place(b'.') {
            rest.take_all(b"#*")
        } else {
            0
        };
        let is_scientific = places != 0 && rest.take_all(b"!") != 0;
        let suffix = rest.take_any(match prefix {
            Some(b'(') => b")",
            Some(_) => b"",
            None => b"+-",
        });
        // A scientific field always has room for a sign.
        let width = (rest.0.start - format.0.start) as u16 - u16::from(has_currency)
            + u16::from(is_scientific && prefix.is_none());
        *format = rest;
        Some(Self {
            width,
            padding,
            currency,
            prefix,
            suffix,
            places,
            has_commas,
            is_scientific,
        })
    }

    fn show(&self, call: &mut Call, output: Channel) -> Result {
        if call.peek().is_some_and(|item| item.is_string()) && self.places == 0 {
            let mut codes = call.string()?.codes();
            return (0..self.width)
                .try_for_each(|_| output.send_byte(codes.next().unwrap_or(b' ')));
        }
        let value = call.float()?;
        let figure = if self.is_scientific {
            Figure::scientific(value, self.places)
        } else {
            Figure::fixed(value, self.places, self.has_commas)
        };
        let repeat = |code, count| (0..count).try_for_each(|_| output.send_byte(code));
        let Ok(Figure {
            is_negative,
            digits,
        }) = figure
        else {
            return repeat(b'*', self.width);
        };
        let sign = |mark| match (mark, is_negative) {
            (b'+', false) => Some(b'+'),
            (b'+', true) => Some(b'-'),
            _ => is_negative.then_some(mark),
        };
        let before = self
            .prefix
            .or(self.suffix.is_none().then_some(b'-'))
            .and_then(sign);
        let after = self.suffix.map(|mark| sign(mark).unwrap_or(b' '));
        let length = digits.as_bytes().len()
            + self.currency.len()
            + before.as_slice().len()
            + after.as_slice().len();
        let Some(spare) = self.width.checked_sub(length as u16) else {
            return repeat(b'*', self.width);
        };
        repeat(self.padding, spare)?;
        self.currency
            .clone()
            .try_for_each(|offset| output.send_byte(rel(offset).get()))?;
        output.send(before.as_slice())?;
        output.send(digits.as_bytes())?;
        output.send(after.as_slice())
    }
}

pub fn print_using(call: &mut Call) -> Result {
    let output = slot::channel(call, 1)?;
    let text = call.buffered_string()?;
    let mut format = Format(text.start..text.start + text.length);
    loop {
        if let Some(field) = Field::take(&mut format) {
            if call.is_empty() {
                return Ok(());
            }
            field.show(call, output)?;
            continue;
        }
        match format.take() {
            None => return Ok(()),
            Some(b'\\') => output.send_byte(b'\n')?,
            Some(ESCAPE) => output.send(format.take().as_slice())?,
            Some(quote @ (b'"' | b'\'')) => {
                while let Some(code) = format.take().filter(|&code| code != quote) {
                    output.send_byte(code)?;
                }
            }
            Some(code) => output.send_byte(code)?,
        }
    }
}
