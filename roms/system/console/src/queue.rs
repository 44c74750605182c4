//! A console's queue of keys, which follows its window. The queues of all consoles form a ring.

use qdos_base::memory::at;
use qdos_base::record;
use ql_hardware::qdos::queue;

use crate::window::Window;

/// Where it lies in the channel block.
const SD_KBD: u32 = 0x68;

record! {
    pub struct Queue: At {
        /// The next in the ring, or 0 in a window that has no keyboard.
        link: u32 = 0,
        end: u32 = queue::END,
        next_in: u32 = queue::NEXT_IN,
        next_out: u32 = queue::NEXT_OUT,
    }
}

impl Queue {
    /// The size of a channel block without the keys themselves.
    pub const BLOCK_SIZE: u32 = SD_KBD + queue::BYTES;

    pub fn of(window: Window) -> Self {
        Self(window.0 + SD_KBD)
    }

    pub fn window(self) -> Window {
        Window(self.0 - SD_KBD)
    }

    pub fn next(self) -> Self {
        Self(self.link().get())
    }

    /// One byte is always left unused, which tells a full queue from an empty one.
    pub fn set_up(self, end: u32) {
        self.end().set(end);
        self.next_in().set(self.0 + queue::BYTES);
        self.next_out().set(self.0 + queue::BYTES);
    }

    fn after(self, place: u32) -> u32 {
        match place + 1 {
            next if next < self.end().get() => next,
            _ => self.0 + queue::BYTES,
        }
    }

    pub fn is_empty(self) -> bool {
        self.next_in().get() == self.next_out().get()
    }

    /// Adds all of these codes, or none if they do not fit.
    pub fn put(self, codes: &[u8]) {
        let mut place = self.next_in().get();
        for &code in codes {
            at(place).set(code);
            place = self.after(place);
            if place == self.next_out().get() {
                return;
            }
        }
        self.next_in().set(place);
    }

    pub fn take(self) -> Option<u8> {
        if self.is_empty() {
            return None;
        }
        let place = self.next_out().get();
        let code = at(place).get();
        self.next_out().set(self.after(place));
        Some(code)
    }
}
