//! Calls to machine code, which expects A7 to be in SuperBASIC's area.

use qdos_base::call::Registers;
use qdos_base::memory::address_of;
use qdos_base::{Error, Result};

use crate::area::{BV, is_imitation, prepare_machine_stack};

unsafe extern "C" {
    safe static call_foreign_routine: u16;
    safe fn call_keyword(address: u32, first: u32, end: u32, result_type: &mut u8) -> u32;
}

/// Calls a program's own machine code, as CALL does.
pub fn call(address: u32, registers: &mut Registers) -> Result {
    if is_imitation() {
        return registers.call(address);
    }
    prepare_machine_stack();
    BV.foreign_routine().set(address);
    registers.call(address_of(&raw const call_foreign_routine))
}

/// Calls a keyword with the entries from `first` up to `end`. For a function, gives its result's type.
#[inline(always)]
pub(crate) fn keyword(address: u32, first: u32, end: u32) -> Result<u8> {
    const END_OF_ROM: u32 = 0xC000;
    if address >= END_OF_ROM {
        prepare_machine_stack();
    }
    let mut result_type = 0;
    Error::check(call_keyword(address, first, end, &mut result_type)).map(|()| result_type)
}
