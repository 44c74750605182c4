//! The system variables that the console uses, under their QDOS names less `SV_`.

use qdos_base::memory::{At, Value, at};
use ql_hardware::qdos::sv;
use ql_hardware::zx8301;

const fn variable<T: Value>(offset: u32) -> At<T> {
    at(sv::BASE + offset)
}

pub const BASIC: At<u32> = variable(sv::BASIC);
/// Not zero while output is frozen.
pub const SCRST: At<u8> = variable(0x33);
const MCSTA: At<u8> = variable(0x34);
pub const PLIST: At<u32> = variable(0x3C);
pub const SHLST: At<u32> = variable(0x40);
pub const DRLST: At<u32> = variable(0x44);
pub const KEYQ: At<u32> = variable(sv::KEYQ);
pub const CHBAS: At<u32> = variable(0x78);
pub const CHTOP: At<u32> = variable(0x7C);
pub const CAPS: At<u8> = variable(0x88);
/// The last key's code. With ALT it is in the high byte, and the low one is $FF.
pub const ARBUF: At<u16> = variable(0x8A);
pub const ARDEL: At<u16> = variable(0x8C);
pub const ARFRQ: At<u16> = variable(0x8E);
pub const ARCNT: At<u16> = variable(0x90);
/// The key that passes the keyboard to the next console.
pub const CQCH: At<u16> = variable(0x92);
/// A routine to call when CAPS LOCK is pressed, or 0.
pub const CSUB: At<u32> = variable(0xA2);

pub fn is_mode_8() -> bool {
    MCSTA.get() & zx8301::MODE_8 != 0
}

/// Rounds a distance across down to whole pixels.
pub fn whole_pixels(units: i16) -> i16 {
    if is_mode_8() { units & !1 } else { units }
}
