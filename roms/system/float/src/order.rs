//! The order of strings. Characters are at offsets from A6.

use core::cmp::Ordering;
use core::ops::Range;

use qdos_base::memory::rel;

/// The bits of a kind of comparison.
pub const IGNORE_CASE: u8 = 1;
pub const NUMBERS_BY_VALUE: u8 = 2;

/// The capital, if the code is a small letter.
#[inline]
pub fn fold(code: u8) -> u8 {
    match code {
        b'a'..=b'z' => code - 0x20,
        0x80..=0x8B => code + 0x20,
        _ => code,
    }
}

/// Foreign letters come first, then the point, digits, `AaBb` to `Zz`, `_` and the rest.
fn rank(code: u8) -> u16 {
    let wide = u16::from(code);
    match code {
        0x80..=0xBF => wide,
        b'.' | b'0'..=b'9' => 0x100 + wide,
        b'A'..=b'Z' | b'a'..=b'z' => 0x200 + (wide & 0x1F) * 2 + (wide >> 5 & 1),
        b'_' => 0x300,
        _ => 0x400 + wide,
    }
}

/// Takes the next character if it is in the range.
#[inline(always)]
fn take(text: &mut Range<u32>, first: u8, last: u8) -> Option<u8> {
    let code = rel(text.start).get();
    (text.start != text.end && (first..=last).contains(&code)).then(|| {
        text.start += 1;
        code
    })
}

fn take_digit(text: &mut Range<u32>) -> Option<u8> {
    take(text, b'0', b'9')
}

fn starts_number(mut text: Range<u32>) -> bool {
    take(&mut text, b'.', b'.');
    take_digit(&mut text).is_some()
}

/// If the numbers are equal, both texts are left after them.
fn compare_numbers(left: &mut Range<u32>, right: &mut Range<u32>) -> Ordering {
    while take(left, b'0', b'0').is_some() {}
    while take(right, b'0', b'0').is_some() {}
    let mut order = Ordering::Equal;
    loop {
        match (take_digit(left), take_digit(right)) {
            (Some(one), Some(other)) => order = order.then(one.cmp(&other)),
            (None, None) => break,
            (one, other) => return one.cmp(&other),
        }
    }
    take(left, b'.', b'.');
    take(right, b'.', b'.');
    while order.is_eq() {
        match (take_digit(left), take_digit(right)) {
            (None, None) => break,
            (one, other) => order = one.unwrap_or(b'0').cmp(&other.unwrap_or(b'0')),
        }
    }
    order
}

pub fn compare(mut left: Range<u32>, mut right: Range<u32>, kind: u8) -> Ordering {
    while left.start != left.end && right.start != right.end {
        let (mut one, mut other): (u8, u8) = (rel(left.start).get(), rel(right.start).get());
        let may_be_numbers = one <= b'9' && other <= b'9' && kind & NUMBERS_BY_VALUE != 0;
        if may_be_numbers && starts_number(left.clone()) && starts_number(right.clone()) {
            match compare_numbers(&mut left, &mut right) {
                Ordering::Equal => continue,
                order => return order,
            }
        }
        if one != other && kind & IGNORE_CASE != 0 {
            (one, other) = (fold(one), fold(other));
        }
        if one != other {
            return rank(one).cmp(&rank(other));
        }
        left.start += 1;
        right.start += 1;
    }
    (left.start != left.end).cmp(&(right.start != right.end))
}
