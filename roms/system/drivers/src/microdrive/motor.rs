//! Starts and stops the drives. One runs at a time, for as long as it has work.

use qdos_base::memory::{At, at, register};
use qdos_base::sv;
use qdos_kernel::{cpu, transmitter};
use ql_hardware::zx8302::{MICRODRIVE_CONTROL, interrupt};

const DRIVES: u8 = 8;
/// Sectors that pass before a tape is steady enough to write on.
const RUN_UP: u8 = 6;
pub const READ: u8 = 0x02;

pub fn has_work(drive: u8) -> At<u8> {
    at(sv::MDSTA.0 + u32::from(drive) - 1)
}

/// Four times the id that the system has given a drive.
pub fn drive_id(drive: u8) -> At<u8> {
    at(sv::MDDID.0 + u32::from(drive) - 1)
}

/// Shifts a bit into the chain of drives, in which a 1 runs a motor.
fn shift_in(bit: u8) {
    const CLOCK: u8 = 0x02;
    for control in [CLOCK | bit, bit] {
        // The drives need 20 µs between edges.
        (0..6).for_each(|_| register(MICRODRIVE_CONTROL).set(control));
    }
}

#[unsafe(no_mangle)]
extern "C" fn stop_motors() {
    (0..DRIVES).for_each(|_| shift_in(0));
}

/// Runs a drive, when none is running.
pub fn select(drive: u8) {
    sv::MDRUN.set(drive);
    sv::MDCNT.set(RUN_UP);
    transmitter::set_mode(transmitter::MICRODRIVE);
    (0..drive).for_each(|position| shift_in((position == 0).into()));
    register(MICRODRIVE_CONTROL).set(READ);
}

pub fn deselect() {
    transmitter::change_interrupts(interrupt::ENABLE_TRANSMIT, interrupt::ENABLE_GAP);
    stop_motors();
    transmitter::set_mode(0);
    sv::MDRUN.set(0);
}

fn start(drive: u8) {
    select(drive);
    transmitter::change_interrupts(interrupt::ENABLE_GAP, interrupt::ENABLE_TRANSMIT);
}

/// Has the gap interrupt serve a drive, now or when the running one is finished.
pub fn wake(drive: u8) {
    has_work(drive).set(0xFF);
    if sv::MDRUN.get() == 0 {
        cpu::masked(|| start(drive));
    }
}

/// Stops the running drive, and starts another that has work.
pub fn finish() {
    has_work(sv::MDRUN.get()).set(0);
    deselect();
    if let Some(drive) = (1..=DRIVES).find(|&drive| has_work(drive).get() != 0) {
        start(drive);
    }
}
