//! Integers of 65 to 128 bits. Each lives, zero-extended, in the `u128` of `wide.h`.

use super::integer::Width;
use super::{Emitted, Emitter, memory};
use crate::Construct;
use crate::ir::{Access, Argument, Operation, Operator, Type, Value};

const HALF: Width = Width(64);

pub fn literal(Width(bits): Width, number: i128) -> String {
    let number = number.cast_unsigned() & u128::MAX >> (128 - bits);
    format!("((u128){{{:#x}, {:#x}}})", number >> 64, number as u64)
}

/// Cuts a `u128` down to a width.
fn truncate(bits: u32, wide: &str) -> String {
    match bits {
        128 => wide.into(),
        65.. => format!("wide_and({wide}, {})", literal(Width(bits), -1)),
        _ => Width(bits).truncate(&format!("{wide}.low")),
    }
}

/// The width and the address of each half in memory.
fn halves(bits: u32, address: &str) -> [(Width, String); 2] {
    let low = format!("({address} + {})", bits.div_ceil(8) - 8);
    [(Width(bits - 64), address.into()), (HALF, low)]
}

/// The low half follows an odd number of bytes in some widths.
fn access_for(bits: u32, access: &Access) -> Access {
    let alignment = if bits.div_ceil(8).is_multiple_of(2) {
        access.alignment
    } else {
        1
    };
    Access {
        alignment,
        ..access.clone()
    }
}

impl Emitter {
    /// Any integer as a `u128` of the same sign and magnitude.
    fn widened(&mut self, value: &Value, signed: bool) -> Emitted {
        Ok(match (Width::of(&value.ty)?.0, signed) {
            (128, _) | (65.., false) => self.value(value)?,
            (bits @ 65.., true) => format!(
                "wide_ashr(wide_shl({}, {1}), {1})",
                self.value(value)?,
                128 - bits
            ),
            (_, true) => format!("wide_signed({})", self.number(value, true)?),
            (_, false) => format!("((u128){{0, {}}})", self.number(value, false)?),
        })
    }

    pub(super) fn wide_comparison(&mut self, left: &Value, right: &Value, signed: bool) -> Emitted {
        let (left, right) = (self.widened(left, signed)?, self.widened(right, signed)?);
        Ok(format!(
            "wide_compare({left}, {right}, {})",
            u8::from(signed)
        ))
    }

    /// `None` for an operation that has no wide integer, or only moves one about.
    pub(super) fn wide_operation(
        &mut self,
        ty: &Type,
        operation: &Operation,
    ) -> Emitted<Option<String>> {
        let bits = ty.bits().unwrap_or(0);
        Ok(Some(match operation {
            &Operation::Binary {
                operator,
                signed,
                ref left,
                ref right,
            } if ty.is_wide() => {
                let (a, b, sign) = (
                    self.widened(left, signed)?,
                    self.widened(right, signed)?,
                    u8::from(signed),
                );
                truncate(
                    bits,
                    &match operator {
                        Operator::Add => format!("wide_add({a}, {b})"),
                        Operator::Subtract => format!("wide_sub({a}, {b})"),
                        Operator::Multiply => format!("wide_mul({a}, {b})"),
                        Operator::Divide => format!("wide_divide({a}, {b}, {sign}, 0)"),
                        Operator::Remainder => format!("wide_divide({a}, {b}, {sign}, 1)"),
                        Operator::ShiftLeft => format!("wide_shl({a}, {b}.low)"),
                        Operator::ShiftRight if signed => format!("wide_ashr({a}, {b}.low)"),
                        Operator::ShiftRight => format!("wide_shr({a}, {b}.low)"),
                        Operator::And => format!("wide_and({a}, {b})"),
                        Operator::Or => format!("wide_or({a}, {b})"),
                        Operator::Xor => format!("wide_xor({a}, {b})"),
                    },
                )
            }
            Operation::Compare {
                relation,
                signed,
                left,
                right,
            } if left.ty.is_wide() => {
                format!(
                    "{} {relation} 0",
                    self.wide_comparison(left, right, *signed)?
                )
            }
            Operation::Convert { signed, value } if ty.is_wide() => {
                truncate(bits, &self.widened(value, *signed)?)
            }
            Operation::Convert { value, .. } if value.ty.is_wide() => {
                format!(
                    "({}){}",
                    self.type_name(ty),
                    truncate(bits, &self.value(value)?)
                )
            }
            Operation::Load(access) if ty.is_wide() => {
                let halves = halves(bits, &self.value(&access.address)?);
                let [high, low] =
                    halves.map(|(width, at)| memory::load(width, &at, &access_for(bits, access)));
                format!("((u128){{{high}, {low}}})")
            }
            Operation::Store(access, value) if value.ty.is_wide() => {
                let (bits, value) = (Width::of(&value.ty)?.0, self.value(value)?);
                let halves = halves(bits, &self.value(&access.address)?)
                    .into_iter()
                    .zip(["high", "low"]);
                let store = |((width, at), half): ((_, String), _)| {
                    memory::store(
                        width,
                        &at,
                        &access_for(bits, access),
                        &format!("{value}.{half}"),
                    )
                };
                Vec::from_iter(halves.map(store)).join(", ")
            }
            Operation::Intrinsic { name, arguments }
                if arguments.first().is_some_and(|it| it.value.ty.is_wide()) =>
            {
                self.wide_intrinsic(ty, name, arguments)?
            }
            _ => return Ok(None),
        }))
    }

    fn wide_intrinsic(&mut self, result: &Type, name: &str, arguments: &[Argument]) -> Emitted {
        let (first, last) = (&arguments[0].value, &arguments[arguments.len() - 1].value);
        let (bits, signed) = (Width::of(&first.ty)?.0, name.starts_with('s'));
        let (values, spare) = (self.arguments(arguments)?, 128 - bits);
        let small = |number: String| format!("((u128){{0, {number}}})");
        Ok(match (&Vec::from_iter(name.split('.'))[..], &values[..]) {
            (["expect", ..], [a, ..]) => a.clone(),
            (["is", "constant", ..], _) => "0".into(),
            (["umin" | "smin", ..], [a, b]) => format!(
                "{} < 0 ? {a} : {b}",
                self.wide_comparison(first, last, signed)?
            ),
            (["umax" | "smax", ..], [a, b]) => format!(
                "{} > 0 ? {a} : {b}",
                self.wide_comparison(first, last, signed)?
            ),
            (["ucmp" | "scmp", ..], _) => {
                Width::of(result)?.truncate(&self.wide_comparison(first, last, signed)?)
            }
            (["umulh"], [a, b]) => format!("wide_mul_high({a}, {b})"),
            (["abs", ..], _) => {
                truncate(bits, &format!("wide_abs({})", self.widened(first, true)?))
            }
            (["ctpop", ..], [a]) => {
                small(format!("count_ones64({a}.high) + count_ones64({a}.low)"))
            }
            (["ctlz", ..], [a, _]) => small(format!("wide_leading_zeros({a}) - {spare}")),
            (["cttz", ..], [a, _]) => small(format!(
                "{a}.low ? trailing_zeros64({a}.low) : {a}.high ? 64 + trailing_zeros64({a}.high) : {bits}"
            )),
            (&[kind @ ("bswap" | "bitreverse"), ..], [a]) => {
                let turn = if kind == "bswap" {
                    "swap_bytes64"
                } else {
                    "reverse_bits64"
                };
                format!("wide_shr((u128){{{turn}({a}.low), {turn}({a}.high)}}, {spare})")
            }
            (&[direction @ ("fshl" | "fshr"), ..], [high, low, count]) => {
                let count = format!(
                    "wide_divide({count}, {}, 0, 1).low",
                    small(bits.to_string())
                );
                let up = if direction == "fshl" {
                    count
                } else {
                    format!("{bits} - {count}")
                };
                truncate(
                    bits,
                    &format!(
                        "({{ u8 up = {up}; wide_or(wide_shl({high}, up), wide_shr({low}, {bits} - up)); }})"
                    ),
                )
            }
            (
                &[
                    operation @ ("uadd" | "usub" | "umul" | "sadd" | "ssub" | "smul"),
                    outcome @ ("with" | "sat"),
                    ..,
                ],
                [a, b],
            ) => {
                // At the top of a `u128`, a narrower number overflows as that does.
                let (verb, top) = (&operation[1..], format!("wide_shl({a}, {spare})"));
                let other = if verb == "mul" {
                    self.widened(last, signed)?
                } else {
                    format!("wide_shl({b}, {spare})")
                };
                let over = format!(
                    "wide_{verb}_overflows({top}, {other}, {})",
                    u8::from(signed)
                );
                let wrapped = truncate(bits, &format!("wide_{verb}({a}, {b})"));
                let (bound, most) = (|number| literal(Width(bits), number), i128::MAX >> spare);
                match (outcome, operation) {
                    ("with", _) => format!("({}){{{wrapped}, {over}}}", self.type_name(result)),
                    (_, "uadd") => format!("{over} ? {} : {wrapped}", bound(-1)),
                    (_, "usub") => format!("{over} ? {} : {wrapped}", bound(0)),
                    _ => format!(
                        "{over} ? wide_is_negative({top}) ? {} : {} : {wrapped}",
                        bound(!most),
                        bound(most)
                    ),
                }
            }
            _ => return Err(Construct::Intrinsic(name.into())),
        })
    }
}
