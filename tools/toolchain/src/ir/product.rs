//! Integers of 256 bits, which LLVM makes up only to take the top half of a product. Each becomes
//! a structure of two halves.

use super::cursor::Parsed;
use super::operand::Parser;
use super::{Argument, Operation, Operator, Type, Value, ValueKind};
use crate::Construct;

const HALF: Type = Type::Integer(128);

pub fn ty() -> Type {
    let (packed, fields) = (false, vec![HALF, HALF]);
    Type::Struct { packed, fields }
}

fn joined(high: Value, low: Value) -> Value {
    let kind = ValueKind::Aggregate(vec![high, low]);
    Value { ty: ty(), kind }
}

fn halves(value: Value) -> [Value; 2] {
    [0, 1].map(|index| match value.kind {
        ValueKind::Integer(low) => Value::integer(HALF, low * i128::from(index)),
        _ => Value::computed(
            HALF,
            Operation::Extract {
                aggregate: value.clone(),
                path: vec![index],
            },
        ),
    })
}

impl Parser<'_, '_> {
    /// What follows the opcode, on a line that has such an integer.
    pub fn product_operation(&mut self, opcode: &str) -> Parsed<Value> {
        let (zero, refusal) = (Value::integer(HALF, 0), Construct::WideInteger(256));
        Ok(match opcode {
            "zext" => joined(zero, self.conversion()?.0.converted(HALF, false)),
            "trunc" => {
                let (value, ty) = self.conversion()?;
                let [_, low] = halves(value);
                low.converted(ty, false)
            }
            // Both factors have been extended from halves.
            "mul" => {
                let (left, right) = self.pair()?;
                let ([_, left], [_, right]) = (halves(left), halves(right));
                let high = Operation::Intrinsic {
                    name: "umulh".into(),
                    arguments: Argument::list([left.clone(), right.clone()]),
                };
                joined(
                    Value::computed(HALF, high),
                    left.combined(Operator::Multiply, right),
                )
            }
            "lshr" => {
                let (value, count) = self.pair()?;
                let ([high, _], count) = (
                    halves(value),
                    count.as_integer().filter(|&it| it >= 128).ok_or(refusal)?,
                );
                joined(
                    zero,
                    high.combined(
                        Operator::ShiftRight,
                        Value::integer(HALF, (count - 128).into()),
                    ),
                )
            }
            _ => return Err(refusal),
        })
    }
}
