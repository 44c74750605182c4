//! Floating point, as calls of the routines in Rust's `compiler_builtins`.

use super::cursor::{Parsed, unexpected};
use super::lexer::Token;
use super::operand::Parser;
use super::{Argument, Operation, Operator, Type, Value};

const INT: Type = Type::Integer(32);

/// The bits of a constant, which LLVM writes as a `double`: in hexadecimal unless decimal is exact.
pub fn constant(word: &str, bits: u32) -> Option<i128> {
    let double = match word.strip_prefix("0x") {
        Some(digits) => f64::from_bits(u64::from_str_radix(digits, 16).ok()?),
        None => word.parse().ok()?,
    };
    let long = double.to_bits();
    Some(match bits {
        64 => long.into(),
        // A cast may change a NaN's bits.
        _ if double.is_nan() => (long >> 63 << 31 | 0xFF << 23 | long >> 29 & 0x7F_FFFF).into(),
        _ => (double as f32).to_bits().into(),
    })
}

/// As GCC's routines are named.
fn mode(ty: &Type) -> &'static str {
    match ty {
        Type::Float(32) => "sf",
        Type::Float(_) => "df",
        Type::Integer(..=32) => "si",
        Type::Integer(..=64) => "di",
        _ => "ti",
    }
}

fn width(ty: &Type) -> u32 {
    ty.bits().unwrap_or(32)
}

/// The narrowest integer that holds this one and has routines.
fn promoted(ty: &Type) -> Type {
    Type::Integer(width(ty).next_power_of_two().max(32))
}

fn sign_bit(ty: &Type) -> i128 {
    1 << (width(ty) - 1)
}

fn masked(value: Value, operator: Operator, mask: i128) -> Value {
    let mask = Value::integer(value.ty.clone(), mask);
    value.combined(operator, mask)
}

impl Parser<'_, '_> {
    fn routine(
        &mut self,
        result: Type,
        name: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Value {
        let (ty, kind) = (Type::Pointer, self.symbol(name));
        let (callee, arguments) = (Value { ty, kind }, Argument::list(values));
        Value::computed(result, Operation::Call { callee, arguments })
    }

    /// One of C's mathematical functions.
    fn mathematics(&mut self, name: &str, values: Vec<Value>) -> Value {
        let ty = values[0].ty.clone();
        let suffix = if ty == Type::Float(32) { "f" } else { "" };
        self.routine(ty, &format!("{name}{suffix}"), values)
    }

    /// What follows the opcode, if it is one of floating point.
    pub fn float_operation(&mut self, opcode: &str) -> Parsed<Option<Value>> {
        Ok(Some(match opcode {
            "fadd" | "fsub" | "fmul" | "fdiv" => {
                let (left, right) = self.pair()?;
                let name = format!("__{}{}3", &opcode[1..], mode(&left.ty));
                self.routine(left.ty.clone(), &name, [left, right])
            }
            "frem" => {
                let (left, right) = self.pair()?;
                self.mathematics("fmod", vec![left, right])
            }
            "fneg" => {
                let value = self.operand()?;
                let sign = sign_bit(&value.ty);
                masked(value, Operator::Xor, sign)
            }
            "fcmp" => self.float_comparison()?,
            "fpext" | "fptrunc" | "fptosi" | "fptoui" | "sitofp" | "uitofp" => {
                let (value, ty) = self.conversion()?;
                match opcode {
                    "fpext" => self.routine(ty, "__extendsfdf2", [value]),
                    "fptrunc" => self.routine(ty, "__truncdfsf2", [value]),
                    "fptosi" | "fptoui" => self.saturated(value, ty, opcode == "fptosi"),
                    _ => {
                        let (signed, whole) = (opcode == "sitofp", promoted(&value.ty));
                        let name = format!(
                            "__float{}{}{}",
                            if signed { "" } else { "un" },
                            mode(&whole),
                            mode(&ty)
                        );
                        self.routine(ty, &name, [value.converted(whole, signed)])
                    }
                }
            }
            _ => return Ok(None),
        }))
    }

    /// The routines saturate as `as` does, but only at their own widths.
    fn saturated(&mut self, value: Value, ty: Type, signed: bool) -> Value {
        let whole = promoted(&ty);
        let name = format!(
            "__fix{}{}{}",
            if signed { "" } else { "uns" },
            mode(&value.ty),
            mode(&whole)
        );
        let mut number = self.routine(whole.clone(), &name, [value]);
        let bounds: &[_] = match signed {
            _ if ty == whole => &[],
            true => &[("smin", sign_bit(&ty) - 1), ("smax", -sign_bit(&ty))],
            false => &[("umin", (sign_bit(&ty) - 1) * 2 + 1)],
        };
        for &(name, bound) in bounds {
            let (name, arguments) = (
                name.into(),
                Argument::list([number, Value::integer(whole.clone(), bound)]),
            );
            number = Value::computed(whole.clone(), Operation::Intrinsic { name, arguments });
        }
        number.converted(ty, signed)
    }

    /// Both routines give -1, 0 or 1. With a NaN, `le` gives 1 and `ge` gives -1.
    fn float_comparison(&mut self) -> Parsed<Value> {
        let predicate = loop {
            match self.cursor.word()? {
                word if word.starts_with(['o', 'u']) => break word,
                _flag => {}
            }
        };
        let (routines, relation): (&[_], _) = match predicate {
            "oeq" => (&["le"], "=="),
            "une" => (&["le"], "!="),
            "olt" => (&["le"], "<"),
            "ole" => (&["le"], "<="),
            "ugt" => (&["le"], ">"),
            "uge" => (&["le"], ">="),
            "ogt" => (&["ge"], ">"),
            "oge" => (&["ge"], ">="),
            "ult" => (&["ge"], "<"),
            "ule" => (&["ge"], "<="),
            "one" => (&["le", "ge"], "!="),
            "ueq" => (&["le", "ge"], "=="),
            "uno" => (&["unord"], "!="),
            "ord" => (&["unord"], "=="),
            _ => return Err(unexpected(Token::Word(predicate))),
        };
        let (a, b) = self.pair()?;
        let right = Value::integer(INT, 0);
        let left = routines.iter().fold(right.clone(), |sum, routine| {
            let name = format!("__{routine}{}2", mode(&a.ty));
            sum.combined(
                Operator::Add,
                self.routine(INT, &name, [a.clone(), b.clone()]),
            )
        });
        let signed = true;
        Ok(Value::computed(
            Type::BOOL,
            Operation::Compare {
                relation,
                signed,
                left,
                right,
            },
        ))
    }

    /// The result of an intrinsic, if it is one of floating point that has a routine.
    pub fn float_intrinsic(
        &mut self,
        result: &Type,
        name: &str,
        arguments: &[Argument],
    ) -> Option<Value> {
        let values = Vec::from_iter(arguments.iter().map(|it| it.value.clone()));
        let first = values
            .first()
            .filter(|it| matches!(it.ty, Type::Float(_)))?
            .clone();
        let sign = sign_bit(&first.ty);
        Some(match name.split('.').next()? {
            "fabs" => masked(first, Operator::And, !sign),
            "copysign" => masked(first, Operator::And, !sign)
                .combined(Operator::Or, masked(values[1].clone(), Operator::And, sign)),
            name @ ("fptosi" | "fptoui") => self.saturated(first, result.clone(), name == "fptosi"),
            "minnum" | "minimumnum" => self.mathematics("fmin", values),
            "maxnum" | "maximumnum" => self.mathematics("fmax", values),
            name @ ("minimum" | "maximum") => self.mathematics(&format!("f{name}"), values),
            name @ ("sqrt" | "floor" | "ceil" | "trunc" | "round" | "roundeven" | "rint"
            | "fma") => self.mathematics(name, values),
            _ => return None,
        })
    }
}
