//! The ZX8302's count of seconds since 1961.

use ql_hardware::zx8302::CLOCK;

use qdos_base::memory::{at, register};

/// The count can change between the bytes of one reading.
pub fn read() -> u32 {
    let count = at::<u32>(CLOCK as u32);
    loop {
        let seconds = count.get();
        if count.get() == seconds {
            return seconds;
        }
    }
}

/// The clock can only be zeroed, and have one added to a byte at a time.
pub fn set(seconds: u32) {
    register(CLOCK).set(0);
    for (byte, step) in seconds
        .to_be_bytes()
        .into_iter()
        .zip([0xEF, 0xF7, 0xFB, 0xFD])
    {
        (0..byte).for_each(|_| register(CLOCK + 1).set(step));
    }
}
