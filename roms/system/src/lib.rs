//! qleap's built-in system: a QDOS with SuperBASIC and a toolkit.
//!
//! Its parts meet as any QL software meets them: through traps, vectors and linked drivers.
#![no_std]

use {
    qdos_basic as _, qdos_console as _, qdos_drivers as _, qdos_float as _, qdos_kernel as _,
    qdos_keywords as _,
};

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    qdos_base::report::halt(&[b"The system found its tables damaged"])
}
