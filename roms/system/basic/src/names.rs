//! The name table and the name list.
//!
//! Arguments and the hidden values of LOCal names are temporary entries at the end of the table.

use qdos_base::memory::{Rel, rel};
use qdos_base::{Error, Result, record};

use crate::area::{BV, NAME_LIST, NAME_TABLE, RETURNS, TRUE, copy};

record! {
    /// Good only until the buffer, the tokens or the program grows.
    pub struct Entry: Rel {
        /// The kind and the flags together.
        usage: u16 = 0,
        kind: u8 = 0,
        /// A `#` before an argument, the separator after it, and the type.
        flags: u8 = 1,
        /// An offset in the name list. In a temporary entry, the index of the original or `NO_NAME`.
        name: i16 = 2,
        value: u32 = 4,
        definition_line: u16 = 4,
        definition_statement: u16 = 6,
    }
}

pub const ENTRY_SIZE: u32 = 8;
pub const NO_NAME: i16 = -1;
pub const NO_VALUE: u32 = u32::MAX;
pub const HASH: u8 = 0x80;
const LONGEST: u32 = 255;

pub mod kind {
    pub const UNSET: u8 = 0;
    /// An argument whose value is on the arithmetic stack.
    pub const STACKED: u8 = 1;
    pub const VARIABLE: u8 = 2;
    pub const ARRAY: u8 = 3;
    pub const PROCEDURE: u8 = 4;
    pub const FUNCTION: u8 = 5;
    pub const REPEAT: u8 = 6;
    pub const FOR: u8 = 7;
    pub const MACHINE_PROCEDURE: u8 = 8;
    pub const MACHINE_FUNCTION: u8 = 9;
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Type {
    /// In an array entry, part of a string. Otherwise an omitted argument.
    None = 0,
    String = 1,
    Float = 2,
    Integer = 3,
}

impl Type {
    #[inline(always)]
    pub fn from_flags(flags: u8) -> Self {
        match flags & 3 {
            0 => Self::None,
            1 => Self::String,
            2 => Self::Float,
            _ => Self::Integer,
        }
    }
}

/// A name, as the index of its entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Name(pub u16);

/// Characters at an offset from A6.
#[derive(Clone, Copy)]
pub struct Text {
    pub start: u32,
    pub length: u32,
}

impl Text {
    #[inline(always)]
    pub fn at(self, index: u32) -> u8 {
        rel(self.start + index).get()
    }

    #[inline(always)]
    pub fn end(self) -> u32 {
        self.start + self.length
    }
}

impl Name {
    #[inline(always)]
    pub fn entry(self) -> Entry {
        Entry(NAME_TABLE.base() + u32::from(self.0) * ENTRY_SIZE)
    }

    pub fn text(self) -> Text {
        self.entry().text()
    }
}

impl Entry {
    #[inline(always)]
    pub fn value_type(self) -> Type {
        Type::from_flags(self.flags().get())
    }

    pub fn separator(self) -> u8 {
        self.flags().get() >> 4 & 7
    }

    #[inline(always)]
    pub fn set(self, kind: u8, value_type: Type, value: u32) {
        self.kind().set(kind);
        self.flags().set(value_type as u8);
        self.value().set(value);
    }

    /// Takes another entry's kind, type and value.
    #[inline(always)]
    pub fn take(self, other: Self) {
        const KIND_AND_TYPE: u16 = 0xFF0F;
        self.usage().set(other.usage().get() & KIND_AND_TYPE);
        self.value().set(other.value().get());
    }

    pub fn text(self) -> Text {
        let length = NAME_LIST.base() + u32::from(self.name().get() as u16);
        Text {
            start: length + 1,
            length: rel::<u8>(length).get().into(),
        }
    }

    /// The type that the name's last character gives it.
    pub fn natural_type(self) -> Type {
        match rel(self.text().end() - 1).get() {
            b'$' => Type::String,
            b'%' => Type::Integer,
            _ => Type::Float,
        }
    }

    pub fn unset(self) {
        self.set(kind::UNSET, self.natural_type(), NO_VALUE);
    }

    /// A name that some line DIMs is marked as an array with no value, which compilers rely on.
    /// Any other use of it before that finds it unset.
    #[inline(always)]
    pub fn kind_in_use(self) -> u8 {
        if self.kind().get() == kind::ARRAY && self.value().get() == NO_VALUE {
            self.kind().set(kind::UNSET);
        }
        self.kind().get()
    }

    /// A name's offset in the list is never below its index, and an original's index always is.
    #[inline(always)]
    pub fn is_temporary(self) -> bool {
        i32::from(self.name().get()) * (ENTRY_SIZE as i32) < (self.0 - NAME_TABLE.base()) as i32
    }

    /// The entry that a temporary one stands for.
    #[inline(always)]
    pub fn original(self) -> Option<Self> {
        let index = self.name().get();
        (index >= 0).then(|| Name(index as u16).entry())
    }

    pub fn is_keyword(self) -> bool {
        self.kind().get() >= kind::MACHINE_PROCEDURE
    }
}

/// Adds a temporary entry.
#[inline(always)]
pub fn push(original: i16, kind: u8, value_type: Type, value: u32) -> Result<Entry> {
    let entry = Entry(NAME_TABLE.extend(ENTRY_SIZE)?);
    entry.name().set(original);
    entry.set(kind, value_type, value);
    Ok(entry)
}

/// Visits each entry that is not temporary.
pub fn for_each(mut visit: impl FnMut(Entry)) {
    let mut entry = Entry(NAME_TABLE.base());
    while entry.0 < NAME_TABLE.end().get() {
        if !entry.is_temporary() {
            visit(entry);
        }
        entry.0 += ENTRY_SIZE;
    }
}

/// Compares the characters of names, whatever their case.
#[inline(always)]
pub fn is_same_letter(one: u8, other: u8) -> bool {
    one == other || (one ^ other == 0x20 && one.is_ascii_alphabetic())
}

pub fn find(text: Text) -> Option<Name> {
    let (base, list) = (NAME_TABLE.base(), NAME_LIST.base());
    let first = text.at(0) | 0x20;
    let mut entry = Entry(NAME_TABLE.end().get());
    while entry.0 > base {
        entry.0 -= ENTRY_SIZE;
        let place = list.wrapping_add_signed(entry.name().get().into());
        if rel::<u8>(place).get() == text.length as u8
            && Rel::<u8>::new(place, 1).get() | 0x20 == first
            && !entry.is_temporary()
            && (0..text.length).all(|at| is_same_letter(text.at(at), rel(place + 1 + at).get()))
        {
            return Some(Name(((entry.0 - base) / ENTRY_SIZE) as u16));
        }
    }
    None
}

/// Makes room for a name, so that adding it moves nothing.
pub fn reserve(length: u32) -> Result {
    NAME_TABLE.reserve(ENTRY_SIZE)?;
    NAME_LIST.reserve(length + 1)
}

/// Adds an unset name. Its text must lie below the name table, unless room has been reserved.
pub fn add(text: Text) -> Result<Name> {
    let (index, offset) = (NAME_TABLE.size() / ENTRY_SIZE, NAME_LIST.size());
    if !(1..=LONGEST).contains(&text.length) {
        return Err(Error::BAD_NAME);
    }
    if offset < index || offset > i16::MAX as u32 {
        return Err(Error::OUT_OF_MEMORY);
    }
    reserve(text.length)?;
    if RETURNS.size() > 0 {
        BV.buried().set(TRUE);
    }
    let place = NAME_LIST.extend(text.length + 1)?;
    rel(place).set(text.length as u8);
    copy(text.start, place + 1, text.length);
    push(offset as i16, kind::UNSET, Type::None, NO_VALUE)?.unset();
    Ok(Name(index as u16))
}

/// Removes all but the keywords.
pub fn forget_programs_names() {
    let (mut kept, mut place) = (Entry(NAME_TABLE.base()), NAME_LIST.base());
    for_each(|entry| {
        if !entry.is_keyword() {
            return;
        }
        let text = entry.text();
        if kept != entry {
            copy(text.start - 1, place, text.length + 1);
            kept.take(entry);
            kept.name().set((place - NAME_LIST.base()) as i16);
        }
        kept.0 += ENTRY_SIZE;
        place += text.length + 1;
    });
    NAME_TABLE.end().set(kept.0);
    NAME_LIST.end().set(place);
}
