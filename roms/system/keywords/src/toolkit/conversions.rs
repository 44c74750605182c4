//! Numbers to and from text in other forms than PRINT's.

use qdos_base::memory::rel;
use qdos_base::{Error, Result};
use qdos_float::Float;
use qdos_float::text::{self, Digits};

use crate::call::Call;

/// HEX$ and BIN$, whose digits have `bits` bits.
pub fn to_radix(call: &mut Call, bits: u32) -> Result {
    let (value, [width @ 0..=32]) = (call.long()?, call.last_ints()?) else {
        return Err(Error::BAD_PARAMETER);
    };
    let count = (width as u32).div_ceil(bits);
    let start = call.give_string(count)?;
    (start..)
        .zip(text::radix_digits(value, bits, count))
        .for_each(|(offset, code)| rel(offset).set(code));
    Ok(())
}

pub fn hex(call: &mut Call) -> Result {
    let value = call.string()?.codes().try_fold(0u32, |value, code| {
        Some(value << 4 | char::from(code).to_digit(16)?)
    });
    call.finish()?;
    call.give_long(value.ok_or(Error::BAD_EXPRESSION)?)
}

/// Any character with an odd code is a one.
pub fn bin(call: &mut Call) -> Result {
    let value = call
        .string()?
        .codes()
        .fold(0u32, |value, code| value << 1 | u32::from(code & 1));
    call.finish()?;
    call.give_long(value)
}

/// A number without its sign.
pub struct Figure {
    pub is_negative: bool,
    pub digits: Digits,
}

/// The most decimal places that a long has.
const MOST_PLACES: u16 = 9;

impl Figure {
    /// `units` counts the last decimal place.
    pub fn of_units(units: i32, places: u16, has_commas: bool) -> Result<Self> {
        if places > MOST_PLACES {
            return Err(Error::BAD_PARAMETER);
        }
        let mut plain = Digits::default();
        plain.push_unsigned(units.unsigned_abs(), usize::from(places) + 1);
        let mut digits = Digits::default();
        let mut before_point = plain.as_bytes().len() as i16 - places as i16;
        for &digit in plain.as_bytes() {
            if before_point == 0 {
                digits.push(b'.');
            }
            digits.push(digit);
            before_point -= 1;
            if has_commas && matches!(before_point, 3 | 6 | 9) {
                digits.push(b',');
            }
        }
        Ok(Self {
            is_negative: units < 0,
            digits,
        })
    }

    pub fn fixed(value: Float, places: u16, has_commas: bool) -> Result<Self> {
        Self::of_units(shifted(value, places.into())?, places, has_commas)
    }

    pub fn scientific(value: Float, places: u16) -> Result<Self> {
        let mut power = if value.is_zero() {
            0
        } else {
            text::leading_digits(value.abs())?.1
        };
        let units = |power| shifted(value, i32::from(places) - power);
        if units(power)?.unsigned_abs() >= 10u32.saturating_pow(u32::from(places) + 1) {
            power += 1;
        }
        let mut figure = Self::of_units(units(power)?, places, false)?;
        figure.digits.extend(if power < 0 { b"E-" } else { b"E+" });
        figure.digits.push_unsigned(power.unsigned_abs(), 2);
        Ok(figure)
    }
}

/// Times 10^`places`, rounded.
fn shifted(value: Float, places: i32) -> Result<i32> {
    let scale = Float::TEN.whole_power(places.unsigned_abs())?;
    if places < 0 {
        value.div(scale)
    } else {
        value.mul(scale)
    }?
    .round()
}

/// Takes a value, a width and decimal places. A figure that does not fit is given as stars.
pub fn field(call: &mut Call, figure: fn(Float, u16) -> Result<Figure>) -> Result {
    let (value, [width @ (0..), places @ (0..)]) = (call.float()?, call.last_ints()?) else {
        return Err(Error::BAD_PARAMETER);
    };
    let start = call.give_string(width as u32)?;
    let figure = figure(value, places as u16).ok();
    let fitting = figure.as_ref().filter(|figure| {
        figure.digits.as_bytes().len() + usize::from(figure.is_negative) <= width as usize
    });
    let (digits, sign, padding): (&[u8], &[u8], _) = match fitting {
        Some(figure) => (
            figure.digits.as_bytes(),
            if figure.is_negative { b"-" } else { b"" },
            b' ',
        ),
        None => (b"", b"", b'*'),
    };
    let mut codes = digits.iter().rev().chain(sign);
    for offset in (start..start + width as u32).rev() {
        rel(offset).set(*codes.next().unwrap_or(&padding));
    }
    Ok(())
}
