//! Eight microdrives, and the ZX8302's receiver and transmitter for them.
//!
//! The two tracks are one stream of bytes. Not emulated: spin-up, flutter and write protection.

mod cells;
mod tape;

use crate::drive::{Drive, DriveKind, NotAMicrodrive};
use crate::time::Clock;
use qleap_media::Cartridge;
use serde::{Deserialize, Serialize};
use tape::Tape;

const DRIVES: usize = 8;
/// 40 µs.
const CLOCKS_PER_BYTE: u32 = 300;

// Bits of the control register.
const SELECT_DATA: u8 = 0x01;
const SELECT_CLOCK: u8 = 0x02;
const WRITE: u8 = 0x04;
const ERASE: u8 = 0x08;

/// The end of a preamble, on which the receiver locks.
const SYNC: [u8; 3] = [0x00, 0xFF, 0xFF];

/// A drive's place in the chain, if it is a microdrive.
fn index(drive: Drive) -> Option<usize> {
    (drive.kind() == DriveKind::Mdv).then(|| usize::from(drive.number() - 1))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Microdrives {
    tapes: [Option<Tape>; DRIVES],
    /// The shift register that runs the motors, drive 1 in bit 0.
    selected: u8,
    control: u8,
    next_byte_at: Clock,
    /// What last passed the head: nothing over erased tape.
    under_head: Option<u8>,
    receiver: Receiver,
    to_write: Option<u8>,
    pub data_moved: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Receiver {
    /// How much of [`SYNC`] has come since it was armed.
    synced: usize,
    byte: u8,
    ready: bool,
}

impl Receiver {
    fn receive(&mut self, byte: u8) {
        match SYNC.get(self.synced) {
            None => (self.byte, self.ready) = (byte, true),
            Some(&wanted) if byte == wanted => self.synced += 1,
            Some(_) => self.synced = usize::from(byte == SYNC[0]),
        }
    }
}

impl Microdrives {
    pub fn is_plausible(&self, now: Clock) -> bool {
        self.next_byte_at.is_near(now) && self.tapes.iter().flatten().all(Tape::is_plausible)
    }

    pub fn is_selected(&self, drive: Drive) -> bool {
        index(drive).is_some_and(|index| self.selected >> index & 1 != 0)
    }

    pub fn insert(&mut self, drive: Drive, cartridge: &Cartridge) -> Result<(), NotAMicrodrive> {
        self.tapes[index(drive).ok_or(NotAMicrodrive(drive))?] = Some(Tape::new(cartridge));
        Ok(())
    }

    pub fn eject(&mut self, drive: Drive) {
        if let Some(index) = index(drive) {
            self.tapes[index] = None;
        }
    }

    pub fn tape(&self, drive: Drive) -> Option<&Tape> {
        self.tapes[index(drive)?].as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.selected != 0
    }

    pub fn is_gap(&self) -> bool {
        self.under_head.is_none()
    }

    pub fn is_byte_ready(&self) -> bool {
        self.receiver.ready
    }

    pub fn is_full(&self) -> bool {
        self.to_write.is_some()
    }

    /// The first time at which the gap signal may change.
    pub fn next_change(&self) -> Clock {
        if self.is_running() {
            self.next_byte_at
        } else {
            Clock::NEVER
        }
    }

    #[inline]
    pub fn advance(&mut self, now: Clock) {
        while self.next_byte_at <= now {
            self.pass_byte();
            let from = if self.is_running() {
                self.next_byte_at
            } else {
                now
            };
            self.next_byte_at = (from + 1).next_tick(CLOCKS_PER_BYTE);
        }
    }

    /// The transmitter drains whether or not there is tape to write on.
    fn pass_byte(&mut self) {
        let sent = self.to_write.take().unwrap_or(0);
        self.under_head = None;
        let mut running = self.selected;
        while running != 0 {
            if let Some(tape) = &mut self.tapes[running.trailing_zeros() as usize] {
                if self.control & (WRITE | ERASE) != 0 {
                    tape.record((self.control & WRITE != 0).then_some(sent));
                }
                self.under_head = self.under_head.or(tape.play());
            }
            running &= running - 1;
        }
        if let Some(byte) = self.under_head {
            self.receiver.receive(byte);
        }
    }

    /// Any write arms the receiver.
    pub fn set_control(&mut self, control: u8) {
        if self.control & !control & SELECT_CLOCK != 0 {
            self.selected = self.selected << 1 | control & SELECT_DATA;
            self.under_head = None;
        }
        self.control = control;
        self.receiver = Receiver::default();
    }

    pub fn read_byte(&mut self) -> u8 {
        self.data_moved |= std::mem::take(&mut self.receiver.ready);
        self.receiver.byte
    }

    pub fn write_byte(&mut self, byte: u8) {
        self.data_moved |= !self.is_gap();
        self.to_write = Some(byte);
    }
}
