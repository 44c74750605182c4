//! Statics that change.

use core::cell::Cell;
use core::ops::Deref;

pub(crate) struct Global<T>(Cell<T>);

// SAFETY: a program has one thread, and none of its code runs while interrupts do.
unsafe impl<T> Sync for Global<T> {}

impl<T> Global<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }
}

impl<T> Deref for Global<T> {
    type Target = Cell<T>;

    fn deref(&self) -> &Cell<T> {
        &self.0
    }
}
