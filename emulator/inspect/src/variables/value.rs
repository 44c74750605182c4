//! What a variable holds at this moment.

use super::types::{Field, Kind, Type};
use super::world::{Bytes, World};
use super::{DEEPEST, Variable};

#[derive(Clone)]
pub struct Value<'a> {
    pub(super) world: World<'a>,
    pub(super) ty: Type,
    pub(super) bytes: Bytes,
}

/// What can be compared.
#[derive(Clone, PartialEq, PartialOrd)]
pub enum Scalar {
    Integer(i128),
    Float(f64),
    /// A variant, `true` or `false`.
    Name(String),
}

impl<'a> Value<'a> {
    pub fn of(variable: &Variable, world: World<'a>) -> Self {
        let ty = world.ty(variable.ty);
        let bytes = world
            .locate(variable, world.size(&ty))
            .unwrap_or(Bytes::Gathered(Vec::new()));
        Self { world, ty, bytes }
    }

    pub fn type_name(&self) -> String {
        let inner = || self.part(0, self.world.ty(self.ty.inner)).ty.name;
        match self.ty.kind {
            Kind::Array => self
                .ty
                .lengths
                .iter()
                .rev()
                .fold(inner(), |name, length| format!("[{name}; {length}]")),
            Kind::Pointer if self.ty.name.is_empty() => format!("*{}", inner()),
            _ => self.ty.name.clone(),
        }
    }

    fn part(&self, offset: u32, ty: Type) -> Self {
        let bytes = match &self.bytes {
            Bytes::At(address) => Bytes::At(address.wrapping_add(offset)),
            Bytes::Gathered(bytes) => {
                Bytes::Gathered(bytes.get(offset as usize..).unwrap_or_default().into())
            }
        };
        Self { ty, bytes, ..*self }
    }

    pub(super) fn member(&self, field: &Field) -> Self {
        self.part(field.offset, self.world.ty(field.ty))
    }

    fn bits(&self) -> Option<u128> {
        let size = Some(self.world.size(&self.ty)).filter(|it| (1..=16).contains(it))?;
        let bytes = match &self.bytes {
            Bytes::At(address) => self.world.peek(*address, size).collect(),
            Bytes::Gathered(bytes) => bytes
                .get(..size as usize)?
                .iter()
                .copied()
                .collect::<Option<Vec<_>>>()?,
        };
        Some(
            bytes
                .into_iter()
                .fold(0, |all, it| all << 8 | u128::from(it)),
        )
    }

    fn is(&self, number: i128) -> Option<bool> {
        Some((self.bits()? ^ number.cast_unsigned()) << (128 - 8 * self.world.size(&self.ty)) == 0)
    }

    /// The name and the data of an enum's variant.
    pub(super) fn variant(&self) -> Option<(String, Self)> {
        let (variants, tag) = (
            &self.ty.variants,
            self.ty.discriminant.as_ref().map(|it| self.member(it)),
        );
        tag.as_ref().map_or(Some(0), Self::bits)?;
        let chosen = variants.iter().find(|(value, _)| {
            value
                .zip(tag.as_ref())
                .is_some_and(|(it, tag)| tag.is(it) == Some(true))
        });
        let (_, field) = chosen.or(variants.iter().find(|(value, _)| value.is_none()))?;
        Some((field.name.clone(), self.member(field)))
    }

    /// What is inside wrappers of one field, such as an atomic or a `Cell`.
    pub fn unwrapped(self) -> Self {
        (0..DEEPEST).fold(self, |value, _| match &value.ty.fields[..] {
            [only] => value.member(only),
            _ => value,
        })
    }

    pub fn scalar(&self) -> Option<Scalar> {
        let spare = 128_u32.saturating_sub(8 * self.world.size(&self.ty));
        Some(match self.ty.kind {
            Kind::Signed => Scalar::Integer((self.bits()? << spare).cast_signed() >> spare),
            Kind::Unsigned | Kind::Char | Kind::Pointer => {
                Scalar::Integer(self.bits()?.cast_signed())
            }
            Kind::Float if spare == 96 => Scalar::Float(f32::from_bits(self.bits()? as u32).into()),
            Kind::Float => Scalar::Float(f64::from_bits(self.bits()? as u64)),
            Kind::Bool => Scalar::Name((self.bits()? != 0).to_string()),
            Kind::Enum => match self
                .ty
                .names
                .iter()
                .find(|(value, _)| self.is(*value) == Some(true))
            {
                Some((_, name)) => Scalar::Name(name.clone()),
                None => Scalar::Integer(self.bits()?.cast_signed()),
            },
            _ => Scalar::Name(self.variant()?.0),
        })
    }

    /// What a pointer points to.
    pub fn target(&self) -> Option<Self> {
        let bytes = self
            .bits()
            .map_or(Bytes::Gathered(Vec::new()), |it| Bytes::At(it as u32));
        (self.ty.kind == Kind::Pointer).then(|| Self {
            ty: self.world.ty(self.ty.inner),
            bytes,
            ..*self
        })
    }

    /// Itself, or whatever it leads to by pointers.
    fn followed(&self) -> Self {
        (0..DEEPEST).fold(self.clone(), |value, _| value.target().unwrap_or(value))
    }

    pub fn field(&self, name: &str) -> Option<Self> {
        let value = self.followed();
        let value = value.variant().map_or(value, |(_, data)| data);
        Some(
            value.member(
                value
                    .ty
                    .fields
                    .iter()
                    .find(|it| it.name.trim_start_matches("__") == name)?,
            ),
        )
    }

    /// The first element of an array or a slice, and how many there are.
    pub(super) fn elements(&self) -> Option<(Self, u32)> {
        if let [length, rest @ ..] = &self.ty.lengths[..] {
            let rows = Type {
                lengths: rest.into(),
                ..self.ty.clone()
            };
            return Some((
                self.part(
                    0,
                    if rest.is_empty() {
                        self.world.ty(self.ty.inner)
                    } else {
                        rows
                    },
                ),
                *length,
            ));
        }
        let field =
            |name: &str| Some(self.member(self.ty.fields.iter().find(|it| it.name == name)?));
        Some((
            field("data_ptr")?.target()?,
            field("length")?.bits()? as u32,
        ))
    }

    pub(super) fn nth(&self, index: u32) -> Self {
        self.part(
            index.wrapping_mul(self.world.size(&self.ty)),
            self.ty.clone(),
        )
    }

    pub fn element(&self, index: u32) -> Option<Self> {
        match self.followed().elements() {
            Some((first, count)) => (index < count).then(|| first.nth(index)),
            None => Some(self.target()?.nth(index)),
        }
    }
}
