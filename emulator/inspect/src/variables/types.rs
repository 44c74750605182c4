//! Types, of Rust and of C.

/// The offset of its entry.
pub type TypeId = usize;

#[derive(Clone, Default)]
pub struct Type {
    pub name: String,
    pub size: Option<u32>,
    /// What it points to, is an array of, or is another name for.
    pub inner: Option<TypeId>,
    pub kind: Kind,
    pub fields: Vec<Field>,
    /// Of an array, the outermost first.
    pub lengths: Vec<u32>,
    /// Of an enum that has no data.
    pub names: Vec<(i128, String)>,
    /// Of one that has: the field that tells them apart, and each with its value. One may have none.
    pub discriminant: Option<Field>,
    pub variants: Vec<(Option<i128>, Field)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Signed,
    Unsigned,
    Float,
    Bool,
    Char,
    Pointer,
    Array,
    Enum,
    Struct,
    #[default]
    Alias,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub offset: u32,
    pub ty: Option<TypeId>,
}
