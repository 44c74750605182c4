//! The system variables, under their QDOS names less `SV_`.

use ql_hardware::qdos::sv;

use crate::memory::{At, at};

pub const BASE: u32 = sv::BASE;
/// The variables, the system stack and the ROM's statics end here.
pub const END: u32 = 0x2_8E00;

pub const IDENT: At<u16> = at(BASE);
// The boundaries of memory's areas, from the bottom up.
pub const CHEAP: At<u32> = at(BASE + sv::CHEAP);
pub const FREE: At<u32> = at(BASE + sv::FREE);
pub const BASIC: At<u32> = at(BASE + sv::BASIC);
pub const TRNSP: At<u32> = at(BASE + sv::TRNSP);
pub const RESPR: At<u32> = at(BASE + sv::RESPR);
pub const RAMT: At<u32> = at(BASE + sv::RAMT);

pub const RAND: At<u16> = at(BASE + 0x2E);
/// Frames since the scheduler last ran.
pub const POLLM: At<u16> = at(BASE + 0x30);
pub const TVMOD: At<u8> = at(BASE + 0x32);
/// Copies of the display control and of the interrupt enables.
pub const MCSTA: At<u8> = at(BASE + 0x34);
pub const PCINT: At<u8> = at(BASE + 0x35);
// The lists of external-interrupt, frame and scheduler tasks.
pub const I2LST: At<u32> = at(BASE + 0x38);
pub const PLIST: At<u32> = at(BASE + 0x3C);
pub const SHLST: At<u32> = at(BASE + 0x40);
/// The keyboard is left alone while this is 0.
pub const KEYQ: At<u32> = at(BASE + sv::KEYQ);
pub const TRAPV: At<u32> = at(BASE + 0x50);
// The current job's entry, and the job and channel tables.
pub const JBPNT: At<u32> = at(BASE + 0x64);
pub const JBBAS: At<u32> = at(BASE + sv::JBBAS);
pub const CHBAS: At<u32> = at(BASE + 0x78);
pub const CHTOP: At<u32> = at(BASE + 0x7C);
pub const CAPS: At<u16> = at(BASE + 0x88);
// Auto-repeat: the key, the delay, the period and the countdown.
pub const ARBUF: At<u16> = at(BASE + 0x8A);
pub const ARDEL: At<u16> = at(BASE + 0x8C);
pub const ARFRQ: At<u16> = at(BASE + 0x8E);
pub const ARCNT: At<u16> = at(BASE + 0x90);
pub const CQCH: At<u16> = at(BASE + 0x92);
pub const SOUND: At<u8> = at(BASE + 0x96);
/// A copy of the transmit control.
pub const TMODE: At<u8> = at(BASE + 0xA0);

pub fn set_up() {
    IDENT.set(sv::IDENTITY);
    ARDEL.set(30);
    ARFRQ.set(2);
    CQCH.set(3);
}
