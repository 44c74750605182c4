//! Calls that pass their arguments in registers, in both directions. `call.s` and `system.inc` have
//! the other halves.

use crate::error::{Error, Result};

/// The registers of a call that Rust serves or makes. A6 is left out, since it may change at any time.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Registers {
    pub d: [u32; 8],
    pub a: [u32; 6],
}

/// The registers that traps take and give.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Trap {
    pub d: [u32; 4],
    pub a: [u32; 4],
}

unsafe extern "C" {
    safe fn make_trap1(trap: &mut Trap) -> u32;
    safe fn make_trap2(trap: &mut Trap) -> u32;
    safe fn make_trap3(trap: &mut Trap) -> u32;
    safe fn make_relative_trap2(trap: &mut Trap) -> u32;
    safe fn make_relative_trap3(trap: &mut Trap) -> u32;
    safe fn call_routine(address: u32, registers: &mut Registers) -> u32;
}

impl Trap {
    #[inline(always)]
    pub fn new(key: u8, [d1, d2, d3]: [u32; 3], [a0, a1]: [u32; 2]) -> Self {
        Self {
            d: [key.into(), d1, d2, d3],
            a: [a0, a1, 0, 0],
        }
    }

    /// TRAP #1.
    pub fn manage(&mut self) -> Result {
        Error::check(make_trap1(self))
    }

    /// TRAP #2.
    pub fn open_or_close(&mut self) -> Result {
        Error::check(make_trap2(self))
    }

    /// TRAP #2, with A0 relative to A6.
    pub fn open_relative(&mut self) -> Result {
        Error::check(make_relative_trap2(self))
    }

    /// TRAP #3.
    pub fn transfer(&mut self) -> Result {
        Error::check(make_trap3(self))
    }

    /// TRAP #3, with A1 relative to A6.
    pub fn transfer_relative(&mut self) -> Result {
        Error::check(make_relative_trap3(self))
    }
}

impl Registers {
    /// Calls machine code, which may spoil any register but A6 and A7.
    pub fn call(&mut self, address: u32) -> Result {
        Error::check(call_routine(address, self))
    }

    /// Calls the routine whose address is the word at `vector`, which is below $124.
    pub fn call_vector(&mut self, vector: u32) -> Result {
        self.call(crate::memory::at::<u16>(vector).get().into())
    }
}
