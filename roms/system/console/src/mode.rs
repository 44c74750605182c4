//! The display's mode.

use qdos_base::sv;
use ql_hardware::zx8301;

pub fn is_mode_8() -> bool {
    sv::MCSTA.get() & zx8301::MODE_8 != 0
}

/// Rounds a distance across down to whole pixels.
pub fn whole_pixels(units: i16) -> i16 {
    if is_mode_8() { units & !1 } else { units }
}
