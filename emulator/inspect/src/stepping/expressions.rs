//! What the user may type for a value, such as `self.stars[2].x`, and for a condition.

use std::cmp::Ordering;
use std::str::FromStr;

use qleap_machine::Machine;
use qleap_session::number::parse_number;

use super::register::Register;
use crate::probe::Probe;
use crate::variables::{Scalar, Value, World};

type Result<T> = std::result::Result<T, ExpressionError>;

#[derive(Debug, thiserror::Error)]
pub enum ExpressionError {
    #[error("no variable here is called {0}; `print` alone lists them")]
    NoVariable(String),
    #[error("{0} could be {1}")]
    Ambiguous(String, String),
    #[error("{0} has no {1}")]
    NoPart(String, String),
    #[error("{0} has been optimised away here, or is more than a number or a name")]
    NoScalar(String),
    #[error("{0} and {1} cannot be compared")]
    Unlike(String, String),
    #[error(
        "a condition compares two things, as in `self.score >= 10`, `d0 != $ff` or `key == Space`"
    )]
    NoCondition,
}

fn world<'a>(machine: &'a Machine, probe: &'a Probe) -> World<'a> {
    World {
        variables: &probe.symbols.variables,
        machine,
        base: probe.base,
        frame: probe.calls.stack.last().map(|it| it.stack.wrapping_add(4)),
    }
}

fn line(name: &str, value: &Value) -> String {
    format!("{name}: {} = {value}", value.type_name())
}

/// The function's arguments and locals, the outermost first.
pub fn locals(machine: &Machine, probe: &Probe) -> Vec<String> {
    let world = world(machine, probe);
    let functions = world
        .variables
        .locals(machine.cpu().pc().wrapping_sub(probe.base));
    let own = functions.first().into_iter().flatten().rev();
    own.map(|it| line(&it.name, &Value::of(it, world)))
        .collect()
}

pub fn print(text: &str, machine: &Machine, probe: &Probe) -> Result<String> {
    match (
        value(text, machine, probe),
        Register::named(text).map(|it| it.get(machine)),
    ) {
        (Err(_), Some(long)) => Ok(format!("{text} = ${long:08x} = {}", long.cast_signed())),
        (value, _) => Ok(line(text, &value?)),
    }
}

/// A local, or else a static by the end of its path.
fn variable<'a>(name: &str, machine: &'a Machine, probe: &'a Probe) -> Result<Value<'a>> {
    let (world, ending) = (world(machine, probe), format!("::{name}"));
    let locals = world
        .variables
        .locals(machine.cpu().pc().wrapping_sub(probe.base));
    let statics = Vec::from_iter(
        world
            .variables
            .statics
            .iter()
            .filter(|it| it.name == name || it.name.ends_with(&ending)),
    );
    match (
        locals.into_iter().flatten().find(|it| it.name == name),
        &statics[..],
    ) {
        (Some(found), _) | (None, &[found]) => Ok(Value::of(found, world)),
        (None, []) => Err(ExpressionError::NoVariable(name.into())),
        (None, all) => Err(ExpressionError::Ambiguous(
            name.into(),
            Vec::from_iter(all.iter().map(|it| &it.name[..])).join(" or "),
        )),
    }
}

fn value<'a>(text: &str, machine: &'a Machine, probe: &'a Probe) -> Result<Value<'a>> {
    let path = text.trim_start_matches('*').replace("->", ".");
    let mut steps = path.split(['.', '[']);
    let mut value = variable(steps.next().unwrap_or_default(), machine, probe)?;
    for step in steps {
        let (part, wanted) = match step
            .strip_suffix(']')
            .map(|it| scalar(it, machine, probe))
            .transpose()?
        {
            Some(Scalar::Integer(index)) => (
                index.try_into().ok().and_then(|it| value.element(it)),
                format!("element {index}"),
            ),
            _ => (value.field(step), format!("field {step}")),
        };
        value = part.ok_or_else(|| ExpressionError::NoPart(value.type_name(), wanted))?;
    }
    for _ in text.chars().take_while(|&it| it == '*') {
        value = value
            .target()
            .ok_or_else(|| ExpressionError::NoPart(value.type_name(), "target".into()))?;
    }
    Ok(value)
}

fn scalar(text: &str, machine: &Machine, probe: &Probe) -> Result<Scalar> {
    if let Ok(number) = text.parse().or(parse_number(text).map(i128::from)) {
        return Ok(Scalar::Integer(number));
    }
    if let (Ok(number), true) = (text.parse(), text.contains('.')) {
        return Ok(Scalar::Float(number));
    }
    match (value(text, machine, probe), Register::named(text)) {
        (Err(_), Some(register)) => Ok(Scalar::Integer(register.get(machine).into())),
        (value, _) => value?
            .unwrapped()
            .scalar()
            .ok_or_else(|| ExpressionError::NoScalar(text.into())),
    }
}

/// Comparisons that must all hold.
#[derive(Clone, PartialEq)]
pub struct Condition(Vec<(String, &'static [Ordering], String)>);

impl FromStr for Condition {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self> {
        use Ordering::{Equal, Greater, Less};
        const RELATIONS: [(&str, &[Ordering]); 6] = [
            ("==", &[Equal]),
            ("!=", &[Less, Greater]),
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<", &[Less]),
            (">", &[Greater]),
        ];
        let text = text.replace("->", ".").replace(char::is_whitespace, "");
        let comparison = |text: &str| {
            let (left, orders, right) = RELATIONS
                .iter()
                .find_map(|&(mark, orders)| text.split_once(mark).map(|(a, b)| (a, orders, b)))?;
            (!left.is_empty() && !right.is_empty()).then(|| (left.into(), orders, right.into()))
        };
        text.split("&&")
            .map(comparison)
            .collect::<Option<_>>()
            .map(Self)
            .ok_or(ExpressionError::NoCondition)
    }
}

impl Condition {
    pub fn holds(&self, machine: &Machine, probe: &Probe) -> Result<bool> {
        for (left, orders, right) in &self.0 {
            let order = match (scalar(left, machine, probe)?, scalar(right, machine, probe)) {
                (Scalar::Name(name), Err(ExpressionError::NoVariable(_))) => {
                    Some(name[..].cmp(right.rsplit("::").next().unwrap_or(right)))
                }
                (Scalar::Float(a), Ok(Scalar::Integer(b))) => a.partial_cmp(&(b as f64)),
                (Scalar::Integer(a), Ok(Scalar::Float(b))) => (a as f64).partial_cmp(&b),
                (a, b) => match b? {
                    b if std::mem::discriminant(&a) == std::mem::discriminant(&b) => {
                        a.partial_cmp(&b)
                    }
                    _ => return Err(ExpressionError::Unlike(left.clone(), right.clone())),
                },
            };
            // A NaN is only ever unequal.
            if !order.map_or(
                orders.len() == 2 && !orders.contains(&Ordering::Equal),
                |it| orders.contains(&it),
            ) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
