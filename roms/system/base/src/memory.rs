//! All the system's dealings with raw memory.
//!
//! Programs and interrupts read and change the system's structures, so nothing here lends a
//! reference. A place is a value that says where to look, and each access is one instruction.
//! A QL has no protection: the system believes the addresses that it is given.

use core::marker::PhantomData;

/// What one instruction can move.
pub trait Value: Copy {
    fn read_relative(index: u32, displacement: i32) -> Self;
    fn write_relative(self, index: u32, displacement: i32);
}

macro_rules! values {
    ($($unsigned:ty, $signed:ty, $read:ident, $write:ident;)*) => {$(
        // The toolchain puts one instruction in place of each call.
        unsafe extern "C" {
            safe fn $read(index: u32, displacement: i32) -> $unsigned;
            safe fn $write(index: u32, displacement: i32, value: $unsigned);
        }
        values!(@one $unsigned, $unsigned, $read, $write);
        values!(@one $signed, $unsigned, $read, $write);
    )*};
    (@one $type:ty, $unsigned:ty, $read:ident, $write:ident) => {
        impl Value for $type {
            #[inline(always)]
            fn read_relative(index: u32, displacement: i32) -> Self {
                $read(index, displacement) as Self
            }

            #[inline(always)]
            fn write_relative(self, index: u32, displacement: i32) {
                $write(index, displacement, self as $unsigned)
            }
        }
    };
}

values! {
    u8, i8, __ql_a6_read_u8, __ql_a6_write_u8;
    u16, i16, __ql_a6_read_u16, __ql_a6_write_u16;
    u32, i32, __ql_a6_read_u32, __ql_a6_write_u32;
}

/// A variable, a field or a register at an absolute address.
#[derive(Clone, Copy)]
pub struct At<T>(pub u32, PhantomData<T>);

impl<T: Value> At<T> {
    #[inline(always)]
    pub const fn new(address: u32, displacement: i32) -> Self {
        Self(address.wrapping_add_signed(displacement), PhantomData)
    }

    #[inline(always)]
    pub fn get(self) -> T {
        // SAFETY: every address of a QL can be read, and no reference leads there.
        unsafe { (self.0 as *const T).read_volatile() }
    }

    #[inline(always)]
    pub fn set(self, value: T) {
        // SAFETY: likewise.
        unsafe { (self.0 as *mut T).write_volatile(value) }
    }

    #[inline(always)]
    pub fn update(self, change: impl FnOnce(T) -> T) {
        self.set(change(self.get()));
    }
}

/// A place at an offset from A6. SuperBASIC's memory may move, with A6, between any two
/// instructions in user mode, so this is the only way to it.
#[derive(Clone, Copy)]
pub struct Rel<T>(u32, i32, PhantomData<T>);

impl<T: Value> Rel<T> {
    /// A constant displacement of a byte's range costs nothing.
    #[inline(always)]
    pub const fn new(offset: u32, displacement: i32) -> Self {
        Self(offset, displacement, PhantomData)
    }

    #[inline(always)]
    pub fn get(self) -> T {
        T::read_relative(self.0, self.1)
    }

    #[inline(always)]
    pub fn set(self, value: T) {
        value.write_relative(self.0, self.1);
    }

    #[inline(always)]
    pub fn update(self, change: impl FnOnce(T) -> T) {
        self.set(change(self.get()));
    }
}

#[inline(always)]
pub const fn at<T: Value>(address: u32) -> At<T> {
    At::new(address, 0)
}

#[inline(always)]
pub const fn rel<T: Value>(offset: u32) -> Rel<T> {
    Rel::new(offset, 0)
}

/// One of the addresses in `ql_hardware`.
#[inline(always)]
pub const fn register(address: usize) -> At<u8> {
    at(address as u32)
}

/// The address of something in ROM or on the stack, for a call to read.
#[inline(always)]
pub fn address_of<T: ?Sized>(pointer: *const T) -> u32 {
    pointer.cast::<u8>().expose_provenance() as u32
}

/// Declares a structure of QDOS's, as its address (`At`) or its offset from A6 (`Rel`), with a method
/// for the place of each field.
#[macro_export]
macro_rules! record {
    (
        $(#[$doc:meta])* $visibility:vis struct $name:ident: $place:ident {
            $($(#[$field_doc:meta])* $field:ident: $type:ty = $offset:expr,)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        $visibility struct $name(pub u32);

        impl $name {$(
            $(#[$field_doc])*
            #[inline(always)]
            pub fn $field(self) -> $crate::memory::$place<$type> {
                $crate::memory::$place::new(self.0, $offset as i32)
            }
        )*}
    };
}
