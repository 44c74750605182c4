//! The Sinclair QL's registers, the debug port, the character set and a font, for code that runs on the QL.
//!
//! Registers are bytes, given by address. Their bits are masks.
#![no_std]
#![warn(missing_docs)]

pub mod charset;
pub mod font;
pub mod qdos;

/// Screen memory: 256 lines of 64 words, top line first.
pub mod screen {
    /// The screen that QDOS shows.
    pub const FIRST: usize = 0x2_0000;
    /// The other screen, where QDOS keeps its variables.
    pub const SECOND: usize = 0x2_8000;
    /// Bytes in a line.
    pub const LINE_BYTES: usize = 128;
    /// Bytes in a screen.
    pub const SIZE: usize = LINES * LINE_BYTES;
    /// Lines in a screen.
    pub const LINES: usize = 256;
}

/// The display chip.
pub mod zx8301 {
    /// Display control, write only.
    pub const CONTROL: usize = 0x1_8063;
    /// Shows black.
    pub const BLANK: u8 = 0x02;
    /// Eight colours at 256×256, in place of four at 512×256.
    pub const MODE_8: u8 = 0x08;
    /// Shows the second screen.
    pub const SECOND_SCREEN: u8 = 0x80;
}

/// The peripheral chip.
pub mod zx8302 {
    /// Read: seconds since 1961, as a long.
    pub const CLOCK: usize = 0x1_8000;
    /// Write: baud rate, and what the transmitter serves.
    pub const TRANSMIT_CONTROL: usize = 0x1_8002;
    /// Write: one bit to the IPC.
    pub const IPC_LINK: usize = 0x1_8003;
    /// Read: microdrive, serial and IPC status.
    pub const STATUS: usize = 0x1_8020;
    /// Write: drive selection, erase and write.
    pub const MICRODRIVE_CONTROL: usize = 0x1_8020;
    /// Read: pending interrupts. Write: clears those given, and sets the enables.
    pub const INTERRUPTS: usize = 0x1_8021;
    /// Read: the byte from track 1. Write: the byte to transmit.
    pub const TRACK_1: usize = 0x1_8022;
    /// Read: the byte from track 2.
    pub const TRACK_2: usize = 0x1_8023;

    /// The bits of [`INTERRUPTS`].
    pub mod interrupt {
        /// A gap on the tape.
        pub const GAP: u8 = 0x01;
        /// Traffic with the IPC.
        pub const INTERFACE: u8 = 0x02;
        /// The transmitter took its byte.
        pub const TRANSMIT: u8 = 0x04;
        /// Vertical sync.
        pub const FRAME: u8 = 0x08;
        /// An expansion card.
        pub const EXTERNAL: u8 = 0x10;
        /// Written: enables [`GAP`].
        pub const ENABLE_GAP: u8 = 0x20;
        /// Written: enables [`INTERFACE`].
        pub const ENABLE_INTERFACE: u8 = 0x40;
        /// Written: enables [`TRANSMIT`].
        pub const ENABLE_TRANSMIT: u8 = 0x80;
    }
}

/// Commands of the IPC, the second processor, which serves the keyboard and the speaker.
pub mod ipc {
    /// Replies with a status byte.
    pub const STATUS: u8 = 1;
    /// Replies with a count, then modifiers and a key number for each buffered key.
    pub const READ_KEYS: u8 = 8;
    /// Takes a row of the key matrix and replies with its keys.
    pub const READ_ROW: u8 = 9;
    /// Takes the eight bytes of a BEEP.
    pub const START_SOUND: u8 = 10;
    /// Silences the speaker.
    pub const STOP_SOUND: u8 = 11;
}

/// The QSound card: an AY-3-8910 behind a 6821.
pub mod qsound {
    /// The AY's bus. Each port is followed by its control register.
    pub const PORT_A: usize = 0xC_2000;
    /// The lines that tell the AY what is on its bus.
    pub const PORT_B: usize = 0xC_2002;
    /// A tone's frequency is this divided by its period.
    pub const TONE_HERTZ: u32 = 46_875;
}

/// Write-only bytes in ROM space, which qleap listens to and a real QL ignores.
pub mod debug_port {
    /// Log text, in the QL's character set. A line feed ends a message.
    pub const LOG: usize = 0x0_BF00;
    /// Why the built-in ROM has stopped a program. A line feed ends it.
    pub const UNSUPPORTED: usize = 0x0_BF01;
    /// A test's verdict: 0 is a pass.
    pub const VERDICT: usize = 0x0_BF02;
    /// The frames that each picture is meant to take from now on, or 0 for no promise.
    pub const PACE: usize = 0x0_BF03;
    /// Any byte: a picture is ready, and the program waits to show it.
    pub const READY: usize = 0x0_BF04;
    /// Any byte: that picture is shown, and work on the next begins.
    pub const PICTURE: usize = 0x0_BF05;
    /// Any byte: a program has given up for want of memory.
    pub const OUT_OF_MEMORY: usize = 0x0_BF06;
}
