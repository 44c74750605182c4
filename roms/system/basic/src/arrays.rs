//! Arrays and their descriptors.

use qdos_base::memory::{Rel, rel};
use qdos_base::{Error, Result, record};

use crate::area::{copy, fill};
use crate::names::Type;
use crate::value::FLOAT_SIZE;
use crate::{stack, store};

record! {
    pub struct Descriptor: Rel {
        elements: u32 = 0,
        dimensions: u16 = 4,
    }
}

record! {
    pub struct Dimension: Rel {
        highest: u16 = 0,
        /// In elements, or for strings in bytes.
        stride: u16 = 2,
    }
}

const HEADER_SIZE: u32 = 6;
pub const DIMENSION_SIZE: u32 = 4;

/// The unit of an array's strides.
#[inline(always)]
pub fn element_size(value_type: Type) -> u16 {
    match value_type {
        Type::Float => FLOAT_SIZE as u16,
        Type::Integer => 2,
        Type::String | Type::None => 1,
    }
}

impl Descriptor {
    #[inline(always)]
    pub fn of(value: u32) -> Self {
        Self(store::place(value))
    }

    #[inline(always)]
    pub fn dimension(self, index: u16) -> Dimension {
        Dimension(self.0 + HEADER_SIZE + u32::from(index) * DIMENSION_SIZE)
    }

    fn size(self) -> u32 {
        self.dimension(self.dimensions().get()).0 - self.0
    }

    /// The bytes of a whole array's elements.
    pub fn elements_size(self, value_type: Type) -> u32 {
        let first = self.dimension(0);
        let count = u32::from(first.highest().get()) + 1;
        if value_type == Type::String && self.dimensions().get() == 1 {
            return count + 1;
        }
        count * u32::from(first.stride().get()) * u32::from(element_size(value_type))
    }
}

pub fn push_dimension(highest: u16, stride: u16) -> Result {
    let dimension = Dimension(stack::push(DIMENSION_SIZE)?);
    dimension.highest().set(highest);
    dimension.stride().set(stride);
    Ok(())
}

/// Makes a descriptor from dimensions that have been pushed, and pops them.
pub fn describe(elements: u32, dimensions: u16) -> Result<u32> {
    let value = store::allocate(HEADER_SIZE + u32::from(dimensions) * DIMENSION_SIZE)?;
    let descriptor = Descriptor::of(value);
    descriptor.elements().set(elements);
    descriptor.dimensions().set(dimensions);
    for index in (0..dimensions).rev() {
        let pushed = rel::<u32>(stack::pop(DIMENSION_SIZE));
        Rel::new(descriptor.dimension(index).0, 0).set(pushed.get());
    }
    Ok(value)
}

pub fn copy_descriptor(value: u32) -> Result<u32> {
    let size = Descriptor::of(value).size();
    let duplicate = store::allocate(size)?;
    copy(store::place(value), store::place(duplicate), size);
    Ok(duplicate)
}

pub fn release_descriptor(value: u32) {
    store::release(value, Descriptor::of(value).size());
}

/// Makes an empty array from dimensions that have been pushed with any stride.
pub fn create(value_type: Type, dimensions: u16) -> Result<u32> {
    let mut stride: u32 = 1;
    for index in 0..u32::from(dimensions) {
        let dimension = Dimension(stack::top() + index * DIMENSION_SIZE);
        let narrow = u16::try_from(stride).map_err(|_| Error::OUT_OF_RANGE)?;
        dimension.stride().set(narrow);
        let mut count = dimension.highest().get() + 1;
        if value_type == Type::String && index == 0 {
            // Each string is padded to an even length, and has a word for its length.
            dimension.highest().set(count & !1);
            count = (count & !1) + 2;
        }
        stride = u32::from(narrow) * u32::from(count);
    }
    let size = stride.saturating_mul(element_size(value_type).into());
    let elements = store::allocate(size.min(i32::MAX as u32))?;
    fill(store::place(elements), size, 0);
    describe(elements, dimensions).inspect_err(|_| store::release(elements, size))
}

pub fn release(value_type: Type, value: u32) {
    let descriptor = Descriptor::of(value);
    store::release(
        descriptor.elements().get(),
        descriptor.elements_size(value_type),
    );
    release_descriptor(value);
}
