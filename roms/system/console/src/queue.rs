//! A console's queue of keys, which follows its window. The queues of all consoles form a ring.

use qdos_base::queue::{self, Queue};
use qdos_base::record;

use crate::window::Window;

/// Where it lies in the channel block.
const SD_KBD: u32 = 0x68;

record! {
    pub struct KeyQueue: At {
        /// The next in the ring, or 0 in a window that has no keyboard.
        link: u32 = 0,
    }
}

impl KeyQueue {
    /// The size of a channel block without the keys themselves.
    pub const BLOCK_SIZE: u32 = SD_KBD + queue::HEADER;

    pub fn of(window: Window) -> Self {
        Self(window.0 + SD_KBD)
    }

    pub fn window(self) -> Window {
        Window(self.0 - SD_KBD)
    }

    pub fn next(self) -> Self {
        Self(self.link().get())
    }

    pub fn codes(self) -> Queue {
        Queue(self.0)
    }
}
