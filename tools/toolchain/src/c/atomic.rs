//! Atomic updates, as a read and a write. A program has one thread, and the SDK masks interrupts.

use super::Emitted;
use super::integer::Width;
use crate::Construct;

pub fn update(width: Width, ty: &str, method: &str, address: &str, operand: &str) -> Emitted {
    let choice = |relation, signed| {
        format!(
            "{} {relation} {} ? old : {operand}",
            width.read("old", signed),
            width.read(operand, signed)
        )
    };
    let new = match method {
        "xchg" => operand.into(),
        "add" => format!("old + {operand}"),
        "sub" => format!("old - {operand}"),
        "and" => format!("old & {operand}"),
        "nand" => format!("~(old & {operand})"),
        "or" => format!("old | {operand}"),
        "xor" => format!("old ^ {operand}"),
        "max" | "umax" => choice(">", method == "max"),
        "min" | "umin" => choice("<", method == "min"),
        _ => return Err(Construct::Unknown(format!("atomicrmw {method}"))),
    };
    Ok(format!(
        "({{ {ty} volatile *at = (void *){address}; {ty} old = *at; *at = {new}; old; }})"
    ))
}

pub fn exchange([result, ty]: [String; 2], address: &str, expected: &str, new: &str) -> String {
    format!(
        "({{ {ty} volatile *at = (void *){address}; {ty} old = *at; \
         if (old == {expected}) *at = {new}; ({result}){{old, old == {expected}}}; }})"
    )
}
