//! The whole computer, a frame at a time.

use crate::board::{Board, ROM_SPACE, Ram};
use crate::debug_port::Message;
use crate::ipc::{Key, SpeakerEdge};
use crate::microdrive::Drive;
use crate::step::Observer;
use crate::time::CLOCKS_PER_FRAME;
use crate::zx8301::Picture;
use crate::zx8302::SerialPort;
use qleap_cpu::{Cpu, Interpreter};
use qleap_media::Cartridge;
use std::sync::OnceLock;

/// A `LazyLock` would have every handler compiled for the unit tests too, which use none.
fn interpreter() -> &'static Interpreter<Board> {
    static SHARED: OnceLock<Interpreter<Board>> = OnceLock::new();
    SHARED.get_or_init(Interpreter::default)
}

/// Why some bytes cannot be a ROM.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    /// More than the system ROM and the ROM slot together.
    #[error("it has {0} bytes, and a QL has room for {ROM_SPACE} bytes of ROM")]
    TooLarge(usize),
    /// It belongs in the ROM slot, beside a system ROM.
    #[error("it is an extension ROM, which needs a system ROM to start it")]
    Extension,
    /// The second long is not the address of code in the image.
    #[error("it does not start with a reset vector that points into it")]
    NoResetVector,
}

/// A QL. It changes only in [`run_frame`](Self::run_frame) and by input between frames.
#[derive(Clone)]
pub struct Machine {
    pub(crate) cpu: Cpu,
    pub(crate) bus: Observer,
}

impl Machine {
    /// Switches on. A ROM longer than 48K runs on into the ROM slot.
    pub fn new(rom: &[u8], ram: Ram) -> Result<Self, RomError> {
        if rom.len() > ROM_SPACE {
            return Err(RomError::TooLarge(rom.len()));
        }
        let start = match *rom {
            [0x4A, 0xFB, 0x00, 0x01, ..] => return Err(RomError::Extension),
            [_, _, _, _, _, a, b, c, ..] => u32::from_be_bytes([0, a, b, c]) as usize,
            _ => 0,
        };
        if !(8..rom.len()).contains(&start) || start % 2 != 0 {
            return Err(RomError::NoResetVector);
        }
        let (mut cpu, mut board) = (Cpu::default(), Board::new(rom, ram));
        board.now = interpreter().reset(&mut cpu, &mut board, 0);
        Ok(Self {
            cpu,
            bus: Observer::new(board),
        })
    }

    /// Runs to the next frame interrupt, finishing the instruction that it falls in.
    pub fn run_frame(&mut self) {
        let board = &mut self.bus.board;
        board.start_frame();
        while board.schedule() {
            board.now = interpreter().run(&mut self.cpu, board, board.now);
        }
        board.end_frame();
    }

    /// Frames since power-on.
    pub fn frames(&self) -> u64 {
        self.clocks() / u64::from(CLOCKS_PER_FRAME)
    }

    /// Clocks since power-on.
    pub fn clocks(&self) -> u64 {
        self.bus.board.clock()
    }

    /// Instructions since power-on.
    pub fn instructions(&self) -> u64 {
        self.cpu.instructions()
    }

    /// The processor's registers.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    /// The registers, for a debugger to change.
    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.cpu
    }

    /// Sets the real-time clock, which starts at zero.
    pub fn set_clock(&mut self, seconds_since_1961: u32) {
        let now = self.clocks();
        self.bus
            .board
            .peripherals
            .zx8302
            .rtc
            .set(now, seconds_since_1961);
    }

    /// The last frame, as the beam drew it. If the guest gave a verdict in it, the screen at that moment.
    pub fn picture(&self) -> Picture {
        self.bus
            .board
            .zx8301
            .picture(self.frames().saturating_sub(1))
    }

    /// The 32,768 bytes of the screen that is on display.
    pub fn screen_memory(&self) -> &[u8] {
        self.bus.board.screen_memory()
    }

    /// The address of that screen.
    pub fn screen_base(&self) -> u32 {
        self.bus.board.zx8301.screen_base() as u32
    }

    /// A byte of ROM or RAM. Registers read as zero, and no time passes.
    pub fn peek(&self, address: u32) -> u8 {
        self.bus.board.peek(address)
    }

    /// Changes a byte of RAM. Other addresses are left alone.
    pub fn poke(&mut self, address: u32, value: u8) {
        self.bus.board.poke(address, value);
    }

    /// Presses or releases a key. One pressed together with modifiers lands just after them.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.bus.board.peripherals.ipc.keyboard.set(key, down);
    }

    /// Keys that the IPC holds and the guest has not fetched. There is room for seven.
    pub fn buffered_keys(&self) -> usize {
        self.bus.board.peripherals.ipc.keyboard.buffered()
    }

    /// How often the guest has asked the IPC for its status, its keys or a key row.
    pub fn key_polls(&self) -> u64 {
        self.bus.board.peripherals.ipc.key_polls
    }

    /// How many of those were for a key row, as a game asks.
    pub fn key_row_polls(&self) -> u64 {
        self.bus.board.peripherals.ipc.key_row_polls
    }

    /// When the speaker moved during the last frame, in order.
    pub fn speaker_edges(&self) -> &[SpeakerEdge] {
        &self.bus.board.peripherals.speaker_edges
    }

    /// The bytes that left the serial ports during the last frame, in order.
    pub fn serial_output(&self) -> &[(SerialPort, u8)] {
        &self.bus.board.peripherals.zx8302.serial_output
    }

    /// Puts a cartridge in a drive, in place of any other.
    pub fn insert(&mut self, drive: Drive, cartridge: &Cartridge) {
        self.bus
            .board
            .peripherals
            .microdrives
            .load(drive, Some(cartridge));
    }

    /// Empties a drive.
    pub fn eject(&mut self, drive: Drive) {
        self.bus.board.peripherals.microdrives.load(drive, None);
    }

    /// The cartridge in a drive, as it now is.
    pub fn cartridge(&self, drive: Drive) -> Option<Cartridge> {
        self.bus
            .board
            .peripherals
            .microdrives
            .tape(drive)
            .map(|tape| tape.cartridge())
    }

    /// Whether the guest has written to this drive's cartridge since it was inserted.
    pub fn is_written(&self, drive: Drive) -> bool {
        self.tape_writes(drive) > 0
    }

    /// How many byte times the guest has recorded on this drive's cartridge since it was inserted.
    pub fn tape_writes(&self, drive: Drive) -> u64 {
        self.bus
            .board
            .peripherals
            .microdrives
            .tape(drive)
            .map_or(0, |tape| tape.writes)
    }

    /// Whether a drive's motor runs and its light is on.
    pub fn is_running(&self, drive: Drive) -> bool {
        self.bus.board.peripherals.microdrives.is_selected(drive)
    }

    /// Whether the guest read or wrote tape in the last frame. A running motor does not count.
    pub fn tape_data_moved(&self) -> bool {
        self.bus.board.peripherals.microdrives.data_moved
    }

    /// What the guest has written to the debug port since the last call.
    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.bus.board.debug_port.messages)
    }
}
