//! The memory map, and what each access costs.
//!
//! | Addresses | Holds |
//! |---|---|
//! | $00000-$0FFFF | system ROM and ROM slot |
//! | $10000-$1FFFF | I/O |
//! | $20000-$3FFFF | internal RAM, shared with the display |
//! | $40000-$BFFFF | expansion RAM, if fitted |
//!
//! The board ignores A18 and A19, so what no card claims repeats the first 256K.

mod bus;
mod state;

pub(crate) use state::BoardState;

use crate::debug_port::DebugPort;
use crate::peripherals::Peripherals;
use crate::time::{CLOCKS_PER_FRAME, Clock};
use crate::zx8301::{SCREEN_SIZE, Zx8301, contention};

pub(crate) const ROM_SPACE: usize = 0x1_0000;
const IO: usize = 0x1_0000;
const INTERNAL_RAM: usize = 0x2_0000;
const EXPANSION_RAM: usize = 0x4_0000;
const ADDRESS_SPACE: usize = 0x10_0000;
/// Lets the compiler see that a long at any address is in bounds.
const SLACK: usize = 3;
const PAGE: usize = SCREEN_SIZE;

/// Clocks in a byte cycle with no waits.
pub(crate) const CYCLE: u32 = 4;

/// How much memory is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ram {
    /// The stock machine.
    #[default]
    K128,
    /// With a 512K expansion, which has no contention.
    K640,
}

impl Ram {
    fn top(self) -> usize {
        match self {
            Self::K128 => EXPANSION_RAM,
            Self::K640 => EXPANSION_RAM + 512 * 1024,
        }
    }
}

/// How the accesses to a page are served.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    /// No waits. ROM is copied into its mirrors, so they are free too.
    Free,
    /// Internal RAM and its mirrors.
    Contended,
    /// Something more happens: registers, and writes to ROM or to the displayed screen.
    Decoded,
}

type Pages = [Page; ADDRESS_SPACE / PAGE];

#[derive(Clone)]
pub(crate) struct Board {
    /// The time between runs. It and the next two are in the table time of [`contention`].
    pub now: u32,
    /// When the processor's run must end.
    deadline: u32,
    /// When the processor last sampled its interrupt pins.
    sampled: i32,
    /// The clock at table time 0.
    origin: Clock,
    frame_start: Clock,
    /// A debugger has stopped the machine part of the way through a frame.
    mid_frame: bool,
    read_pages: Pages,
    write_pages: Pages,
    memory: Box<[u8; ADDRESS_SPACE + SLACK]>,
    ram_top: usize,
    pub zx8301: Zx8301,
    pub peripherals: Peripherals,
    pub debug_port: DebugPort,
}

impl Board {
    pub fn new(rom: &[u8], ram: Ram) -> Self {
        let mut memory = vec![0; ADDRESS_SPACE + SLACK];
        let ram_top = ram.top();
        for mirror in [0]
            .into_iter()
            .chain((ram_top..ADDRESS_SPACE).step_by(EXPANSION_RAM))
        {
            memory[mirror..][..rom.len()].copy_from_slice(rom);
        }
        let mut board = Self {
            now: 0,
            deadline: 0,
            sampled: 0,
            origin: 0,
            frame_start: 0,
            mid_frame: false,
            read_pages: [Page::Decoded; _],
            write_pages: [Page::Decoded; _],
            memory: memory.try_into().expect("the whole address space"),
            ram_top,
            zx8301: Zx8301::default(),
            peripherals: Peripherals::default(),
            debug_port: DebugPort::default(),
        };
        board.map_pages();
        board
    }

    fn map_pages(&mut self) {
        for (page, start) in (0..ADDRESS_SPACE as u32).step_by(PAGE).enumerate() {
            let start = self.unmirror(start);
            (self.read_pages[page], self.write_pages[page]) = match start {
                ..IO => (Page::Free, Page::Decoded),
                IO..INTERNAL_RAM => (Page::Decoded, Page::Decoded),
                _ if start == self.zx8301.screen_base() => (Page::Contended, Page::Decoded),
                INTERNAL_RAM..EXPANSION_RAM => (Page::Contended, Page::Contended),
                _ => (Page::Free, Page::Free),
            };
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock_at(self.now)
    }

    fn clock_at(&self, now: u32) -> Clock {
        self.origin + Clock::from(now)
    }

    fn clock_of_frame(&self, now: u32) -> u32 {
        (self.clock_at(now) - self.frame_start) as u32
    }

    fn sampled_clock(&self) -> Clock {
        self.origin.wrapping_add_signed(self.sampled.into())
    }

    /// Does nothing if a frame is under way.
    pub fn start_frame(&mut self) {
        if !std::mem::replace(&mut self.mid_frame, true) {
            self.zx8301.start_frame();
            self.peripherals.start_frame(self.clock());
        }
    }

    /// Sets the deadline of the processor's next run, or tells that the frame is over.
    pub fn schedule(&mut self) -> bool {
        let (clock, sampled) = (self.clock(), self.sampled_clock());
        let clock_of_frame = self.clock_of_frame(self.now);
        let strip = contention::locate(clock_of_frame);
        self.now = strip.start;
        self.origin = clock - Clock::from(strip.start);
        self.sampled = sampled.wrapping_sub(self.origin) as i32;

        self.peripherals.catch_up(clock);
        let event = self.peripherals.next_level_change(sampled);
        self.deadline = event.saturating_sub(self.origin).min(strip.end.into()) as u32;
        clock_of_frame < CLOCKS_PER_FRAME
    }

    pub fn end_frame(&mut self) {
        self.zx8301.catch_up(CLOCKS_PER_FRAME, &self.memory[..]);
        self.peripherals.end_frame(self.frame_start, self.clock());
        self.frame_start += Clock::from(CLOCKS_PER_FRAME);
        self.mid_frame = false;
    }

    pub fn screen_memory(&self) -> &[u8] {
        self.zx8301.screen(&self.memory[..])
    }

    /// The address that answers to `address`.
    fn unmirror(&self, address: u32) -> usize {
        let address = address as usize % ADDRESS_SPACE;
        if address < self.ram_top {
            address
        } else {
            address % EXPANSION_RAM
        }
    }

    pub fn peek(&self, address: u32) -> u8 {
        self.memory[self.unmirror(address)]
    }

    pub fn poke(&mut self, address: u32, value: u8) {
        let address = self.unmirror(address);
        if address >= INTERNAL_RAM {
            self.memory[address] = value;
        }
    }
}
