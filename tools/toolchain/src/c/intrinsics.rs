//! LLVM's built-in functions. Those that need more than an expression are in `prelude.h`.

use super::integer::Width;
use super::{Emitted, Emitter, memory};
use crate::Construct;
use crate::ir::{Argument, Type};

impl Emitter {
    pub(super) fn intrinsic(
        &mut self,
        result: &Type,
        name: &str,
        arguments: &[Argument],
    ) -> Emitted {
        let unknown = || Construct::Intrinsic(name.to_owned());
        let values = self.arguments(arguments)?;
        let values: Vec<_> = values.iter().map(String::as_str).collect();
        let words: Vec<_> = name.split('.').collect();
        let Some(first) = arguments.first() else {
            return (name == "trap")
                .then(|| "TRAP()".to_owned())
                .ok_or_else(unknown);
        };
        let width = Width::of(&first.value.ty)?;
        let signed = name.starts_with('s');
        let read = |value| width.read(value, signed);
        let (bits, promoted) = (width.0, width.promoted());

        Ok(match (words.as_slice(), values.as_slice()) {
            (&[routine @ ("memcpy" | "memmove" | "memset"), ..], &[to, from, length, _]) => {
                memory::block(
                    routine,
                    [to, from, length],
                    [first, &arguments[1], &arguments[2]],
                )
            }
            (["expect", ..], [value, ..]) => (*value).to_owned(),
            (["is", "constant", ..], _) => "0".to_owned(),
            (["is", "fpclass", ..], [a, classes]) => {
                let exponent = if bits == 32 {
                    f32::INFINITY.to_bits().into()
                } else {
                    f64::INFINITY.to_bits()
                };
                format!(
                    "(FLOAT_CLASS(u{bits}, {a}, {}) & {classes}) != 0",
                    width.literal(exponent)
                )
            }
            (["ptrmask", ..], [pointer, mask]) => format!("(ptr)((u32){pointer} & {mask})"),
            (["umin" | "smin", ..], [a, b]) => format!("{} < {} ? {a} : {b}", read(a), read(b)),
            (["umax" | "smax", ..], [a, b]) => format!("{} > {} ? {a} : {b}", read(a), read(b)),
            (["ucmp" | "scmp", ..], [a, b]) => Width::of(result)?.truncate(&format!(
                "{0} < {1} ? -1 : {0} != {1}",
                read(a),
                read(b)
            )),
            (["abs", ..], [a, _]) => {
                width.truncate(&format!("{} < 0 ? -{a} : {a}", width.read(a, true)))
            }
            (["ctpop", ..], [a]) => format!("count_ones{}({a})", width.container()),
            (["ctlz", ..], [a, _]) => {
                format!("leading_zeros{0}({a}) - ({0} - {bits})", width.container())
            }
            (["cttz", ..], [a, _]) => {
                let stop = if width.fills_container() {
                    0
                } else {
                    1u64 << bits
                };
                format!("trailing_zeros{}({a} | {stop:#x})", width.container())
            }
            (["bswap", ..], [a]) => {
                format!("swap_bytes{0}({a}) >> ({0} - {bits})", width.container())
            }
            (["bitreverse", ..], [a]) => {
                format!("reverse_bits{promoted}({a}) >> ({promoted} - {bits})")
            }
            (&[direction @ ("fshl" | "fshr"), ..], &[high, low, count]) => {
                funnel_shift(width, direction == "fshl", high, low, count)
            }
            (
                &[
                    operation @ ("uadd" | "usub" | "umul" | "sadd" | "ssub" | "smul"),
                    outcome,
                    ..,
                ],
                [a, b],
            ) => {
                let (sign, verb) = operation.split_at(1);
                let wrapped = width.truncate("exact");
                // GCC's own test takes many instructions for a signed byte or word.
                let (ty, sum) = match verb {
                    "add" | "sub" if bits <= 16 && signed => (
                        "s32".into(),
                        format!(
                            "0; exact = {} {} {}",
                            read(a),
                            if verb == "add" { '+' } else { '-' },
                            read(b)
                        ),
                    ),
                    _ => (
                        format!("{sign}{}", width.container()),
                        format!(
                            "__builtin_{verb}_overflow({}, {}, &exact)",
                            read(a),
                            read(b)
                        ),
                    ),
                };
                let answer = match outcome {
                    "with" => format!("({}){{{wrapped}, over}}", self.type_name(result)),
                    "sat" => format!("over ? {} : {wrapped}", saturation(width, operation, a)),
                    _ => return Err(unknown()),
                };
                format!(
                    "({{ {ty} exact; _Bool over = {sum}; over |= exact != {}; {answer}; }})",
                    width.read(&wrapped, signed)
                )
            }
            _ => return Err(unknown()),
        })
    }
}

/// Where a saturating addition or subtraction stops.
fn saturation(width: Width, operation: &str, left: &str) -> String {
    let greatest = width.mask() >> 1;
    match operation {
        "uadd" => width.literal(u64::MAX),
        "usub" => width.literal(0),
        _ => format!(
            "({} < 0 ? {} : {})",
            width.read(left, true),
            width.literal(!greatest),
            width.literal(greatest)
        ),
    }
}

fn funnel_shift(width: Width, leftwards: bool, high: &str, low: &str, count: &str) -> String {
    let bits = width.0;
    let count = format!("({count} % {bits}u)");
    let rest = format!("({bits} - {count})");
    let (up, down, unshifted) = if leftwards {
        (&count, &rest, high)
    } else {
        (&rest, &count, low)
    };
    width.truncate(&if high == low {
        // In this form GCC recognises a rotation.
        format!("{high} << ({up} % {bits}u) | {low} >> ({down} % {bits}u)")
    } else {
        format!(
            "{count} ? {} << {up} | {low} >> {down} : {unshifted}",
            width.widen(high)
        )
    })
}
