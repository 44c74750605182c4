//! UT.MINT. The other utilities are in `utilities.s`.

use qdos_base::Error;
use qdos_base::call::Registers;
use qdos_base::memory::address_of;

crate::addresses!(ut_mtext);

/// A QDOS string of up to six characters.
#[repr(C)]
struct Digits {
    length: u16,
    codes: [u8; 6],
}

#[unsafe(no_mangle)]
extern "C" fn serve_ut_mint(registers: &mut Registers) -> u32 {
    let number = registers.d[1] as i16;
    let mut digits = Digits {
        length: (number < 0).into(),
        codes: [b'-'; 6],
    };
    let magnitude = number.unsigned_abs();
    for unit in [10_000, 1000, 100, 10, 1] {
        if magnitude >= unit || unit == 1 {
            digits.codes[usize::from(digits.length)] = b'0' + (magnitude / unit % 10) as u8;
            digits.length += 1;
        }
    }
    registers.a[1] = address_of(&raw const digits);
    Error::d0(registers.call(ut_mtext()))
}
