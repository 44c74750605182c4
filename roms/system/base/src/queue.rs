//! Queues of bytes. The kernel's `lists.s` has the same for callers in assembly.

use crate::memory::at;
use crate::record;

record! {
    pub struct Queue: At {
        /// Bit 7 marks the end of the file.
        flags: u8 = 0x00,
        end: u32 = 0x04,
        next_in: u32 = 0x08,
        next_out: u32 = 0x0C,
    }
}

pub const HEADER: u32 = 0x10;
pub const END_OF_FILE: u8 = 0x80;

impl Queue {
    /// It holds one byte less than its size.
    pub fn set_up(self, size: u32) {
        self.end().set(self.0 + HEADER + size);
        self.next_in().set(self.0 + HEADER);
        self.next_out().set(self.0 + HEADER);
    }

    pub fn after(self, place: u32) -> u32 {
        if place + 1 < self.end().get() {
            place + 1
        } else {
            self.0 + HEADER
        }
    }

    pub fn is_empty(self) -> bool {
        self.next_in().get() == self.next_out().get()
    }

    pub fn room(self) -> u32 {
        let (next_in, next_out) = (self.next_in().get(), self.next_out().get());
        let size = self.end().get() - self.0 - HEADER;
        next_out + if next_out > next_in { 0 } else { size } - next_in - 1
    }

    /// Drops the byte if there is no room.
    pub fn put(self, byte: u8) {
        let place = self.next_in().get();
        at(place).set(byte);
        let next = self.after(place);
        if next != self.next_out().get() {
            self.next_in().set(next);
        }
    }

    pub fn take(self) -> Option<u8> {
        let place = self.next_out().get();
        (place != self.next_in().get()).then(|| {
            let byte = at(place).get();
            self.next_out().set(self.after(place));
            byte
        })
    }
}
