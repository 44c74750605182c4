//! Values and operations as C expressions. A value can be used anywhere without more brackets.

use super::integer::Width;
use super::{Emitted, Emitter, atomic, memory, parameter_list, wide};
use crate::Construct;
use crate::ir::{Argument, Operation, Type, Value, ValueKind};

impl Emitter {
    pub(super) fn value(&mut self, value: &Value) -> Emitted {
        let ty = self.type_name(&value.ty);
        Ok(match &value.kind {
            ValueKind::Local(id) => format!("v{id}"),
            ValueKind::Symbol(id) => format!("((ptr)&item{id})"),
            ValueKind::Integer(number) if value.ty.is_wide() => {
                wide::literal(Width::of(&value.ty)?, *number)
            }
            ValueKind::Integer(number) => Width::of(&value.ty)?.literal(*number as u64),
            ValueKind::Zero if value.ty.bits().is_some() && !value.ty.is_wide() => {
                format!("(({ty})0)")
            }
            ValueKind::Zero => format!("(({ty}){{}})"),
            ValueKind::Bytes(bytes) => {
                let bytes: Vec<_> = bytes.iter().map(u8::to_string).collect();
                format!("(({ty}){{{}}})", bytes.join(", "))
            }
            ValueKind::Aggregate(members) => {
                format!("(({ty}){{{}}})", self.values(members)?.join(", "))
            }
            ValueKind::Computed(operation) => {
                format!("({})", self.operation(&value.ty, operation)?)
            }
        })
    }

    fn values<'a>(&mut self, values: impl IntoIterator<Item = &'a Value>) -> Emitted<Vec<String>> {
        values.into_iter().map(|value| self.value(value)).collect()
    }

    pub(super) fn arguments(&mut self, arguments: &[Argument]) -> Emitted<Vec<String>> {
        self.values(arguments.iter().map(|argument| &argument.value))
    }

    /// An integer or a pointer as a C integer.
    pub(super) fn number(&mut self, value: &Value, signed: bool) -> Emitted {
        Ok(Width::of(&value.ty)?.read(&self.value(value)?, signed))
    }

    pub(super) fn operation(&mut self, ty: &Type, operation: &Operation) -> Emitted {
        if let Some(wide) = self.wide_operation(ty, operation)? {
            return Ok(wide);
        }
        Ok(match operation {
            Operation::Copy(value) => self.value(value)?,
            Operation::Binary {
                operator,
                signed,
                left,
                right,
            } => Width::of(ty)?.binary(*operator, *signed, &self.value(left)?, &self.value(right)?),
            Operation::Compare {
                relation,
                signed,
                left,
                right,
            } => {
                format!(
                    "{} {relation} {}",
                    self.number(left, *signed)?,
                    self.number(right, *signed)?
                )
            }
            Operation::Convert { signed, value } => {
                let number = Width::of(ty)?.truncate(&self.number(value, *signed)?);
                format!("({}){number}", self.type_name(ty))
            }
            Operation::Select {
                condition,
                then,
                otherwise,
            } => {
                format!(
                    "{} ? {} : {}",
                    self.value(condition)?,
                    self.value(then)?,
                    self.value(otherwise)?
                )
            }
            Operation::Address {
                base,
                offset,
                indices,
            } => {
                let mut address = self.value(base)?;
                for (index, stride) in indices {
                    address += &format!(" + (u32){} * {stride}u", self.number(index, true)?);
                }
                format!("{address} + {offset}")
            }
            Operation::Extract { aggregate, path } => self.value(aggregate)? + &fields(path),
            Operation::Insert {
                aggregate,
                member,
                path,
            } => format!(
                "({{ {} copy = {}; copy{} = {}; copy; }})",
                self.type_name(ty),
                self.value(aggregate)?,
                fields(path),
                self.value(member)?,
            ),
            Operation::Load(access) => {
                let number = memory::load(Width::of(ty)?, &self.value(&access.address)?, access);
                format!("({}){number}", self.type_name(ty))
            }
            Operation::Store(access, value) => {
                let (address, number) = (self.value(&access.address)?, self.number(value, false)?);
                memory::store(Width::of(&value.ty)?, &address, access, &number)
            }
            Operation::Update {
                method,
                address,
                operand,
            } => atomic::update(
                Width::of(ty)?,
                &self.type_name(ty),
                method,
                &self.value(address)?,
                &self.value(operand)?,
            )?,
            Operation::Exchange {
                address,
                expected,
                new,
            } => {
                let types = [self.type_name(ty), self.type_name(&new.ty)];
                atomic::exchange(
                    types,
                    &self.value(address)?,
                    &self.value(expected)?,
                    &self.value(new)?,
                )
            }
            Operation::Call { callee, arguments } => self.call(ty, callee, arguments)?,
            Operation::Intrinsic { name, arguments } => self.intrinsic(ty, name, arguments)?,
            Operation::Barrier(arguments) => {
                let inputs: Vec<_> = self
                    .arguments(arguments)?
                    .iter()
                    .map(|input| format!("\"g\"({input})"))
                    .collect();
                format!(
                    "__asm__ volatile(\"\" : : {} : \"memory\")",
                    inputs.join(", ")
                )
            }
            Operation::Allocate { .. } | Operation::Lifetime { .. } | Operation::Bind(..) => {
                return Err(Construct::Unknown("a stack slot in a constant".to_owned()));
            }
        })
    }

    fn call(&mut self, ty: &Type, callee: &Value, arguments: &[Argument]) -> Emitted {
        if let ValueKind::Symbol(id) = &callee.kind
            && self.macros.contains(id)
        {
            let arguments = self.arguments(arguments)?.join(", ");
            return Ok(format!("item{id}({arguments})"));
        }
        let parameters = arguments
            .iter()
            .map(|argument| self.type_name(&argument.value.ty))
            .collect();
        Ok(format!(
            "{}(({} (*)({})){})({})",
            if *ty == Type::Pointer { "(ptr)" } else { "" },
            self.result_type_name(ty),
            parameter_list(parameters),
            self.value(callee)?,
            self.arguments(arguments)?.join(", "),
        ))
    }
}

fn fields(path: &[u32]) -> String {
    path.iter().map(|index| format!(".f{index}")).collect()
}
