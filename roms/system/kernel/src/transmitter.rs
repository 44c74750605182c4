//! The ZX8302's one transmitter, which the serial ports and the microdrives share.

use qdos_base::memory::register;
use qdos_base::sv;
use qdos_base::{Error, Result};
use ql_hardware::zx8302::{INTERRUPTS, TRANSMIT_CONTROL};

use crate::{cpu, ipc};

/// The bits of the transmit control that say what it serves.
pub const MODE: u8 = 0x18;
pub const SER2: u8 = 0x08;
pub const MICRODRIVE: u8 = 0x10;
const BAUD: u8 = 0x07;

/// Changes some bits of the control, once any serial bytes in the transmitter have left.
fn control(mask: u8, bits: u8) {
    if sv::TMODE.get() & mask == bits {
        return;
    }
    while sv::TIMO.get() != 0 {
        let frame = sv::POLLM.get();
        cpu::await_interrupt();
        if sv::POLLM.get() != frame {
            sv::TIMO.update(|frames| frames - 1);
        }
    }
    sv::TMODE.update(|control| control & !mask | bits);
    register(TRANSMIT_CONTROL).set(sv::TMODE.get());
}

pub fn set_mode(mode: u8) {
    control(MODE, mode);
}

pub fn set_baud(rate: u16) -> Result {
    const RATES: [u16; 8] = [19200, 9600, 4800, 2400, 1200, 600, 300, 75];
    const IPC_SET_BAUD: u8 = 13;
    let code = RATES.iter().position(|&known| known == rate);
    let code = code.ok_or(Error::BAD_PARAMETER)? as u8;
    control(BAUD, code);
    // Two bytes of 11 bits, and the part of a frame that has already gone.
    sv::TIMOV.set(2 * 11 * 50 / rate + 2);
    cpu::masked(|| {
        ipc::send_nibble(IPC_SET_BAUD);
        ipc::send_nibble(code);
    });
    Ok(())
}

/// Enables some interrupts and disables others.
pub fn change_interrupts(enable: u8, disable: u8) {
    sv::PCINT.update(|enables| enables & !disable | enable);
    register(INTERRUPTS).set(sv::PCINT.get());
}
