//! LLVM's types, with the sizes that its M68k data layout gives them.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Void,
    /// 1 to 128 bits.
    Integer(u32),
    /// 32 or 64 bits, which are passed around as an integer's are.
    Float(u32),
    Pointer,
    Array {
        length: u32,
        element: Box<Type>,
    },
    Struct {
        packed: bool,
        fields: Vec<Type>,
    },
}

impl Type {
    pub const BOOL: Self = Self::Integer(1);

    /// Whether it is an integer that C has no type for.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Integer(65..))
    }

    /// The width of a number or a pointer.
    pub fn bits(&self) -> Option<u32> {
        match self {
            Self::Integer(bits) | Self::Float(bits) => Some(*bits),
            Self::Pointer => Some(32),
            _ => None,
        }
    }

    pub fn alignment(&self) -> u32 {
        match self {
            Self::Void | Self::Integer(..=8) | Self::Struct { packed: true, .. } => 1,
            Self::Integer(..=32) | Self::Pointer => 2,
            Self::Integer(_) => 4,
            Self::Float(bits) => bits / 8,
            Self::Array { element, .. } => element.alignment(),
            Self::Struct { fields, .. } => fields.iter().map(Self::alignment).max().unwrap_or(1),
        }
    }

    /// The distance between neighbours in an array.
    pub fn size(&self) -> u32 {
        let unpadded = match self {
            Self::Void => 0,
            Self::Integer(bits) | Self::Float(bits) => bits.div_ceil(8),
            Self::Pointer => 4,
            Self::Array { length, element } => length.wrapping_mul(element.size()),
            Self::Struct { .. } => (self.members().last())
                .map_or(0, |(offset, field)| offset.wrapping_add(field.size())),
        };
        unpadded.next_multiple_of(self.alignment())
    }

    /// The offset and type of each field or element.
    pub fn members(&self) -> Box<dyn Iterator<Item = (u32, &Type)> + '_> {
        match self {
            Self::Array { length, element } => {
                let stride = element.size();
                Box::new((0..*length).map(move |index| (index.wrapping_mul(stride), &**element)))
            }
            Self::Struct { packed, fields } => Box::new(fields.iter().scan(0u32, |end, field| {
                let offset = end.next_multiple_of(if *packed { 1 } else { field.alignment() });
                *end = offset.wrapping_add(field.size());
                Some((offset, field))
            })),
            _ => Box::new(std::iter::empty()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longs_need_only_an_even_address() {
        let fields = vec![Type::Integer(8), Type::Integer(32), Type::Integer(8)];
        let layout = |packed| {
            let fields = fields.clone();
            let ty = Type::Struct { packed, fields };
            (
                ty.members().map(|(at, _)| at).collect::<Vec<_>>(),
                ty.size(),
            )
        };
        assert_eq!(layout(false), (vec![0, 2, 6], 8));
        assert_eq!(layout(true), (vec![0, 1, 5], 6));
    }
}
