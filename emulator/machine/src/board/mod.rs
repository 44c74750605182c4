//! The main board: it joins memory, chips and cards, and keeps the time.

mod bus;
mod decoding;
mod memory;
mod state;

pub(crate) use state::BoardState;

use crate::card::{Cards, Wiring};
use crate::config::Config;
use crate::debug_port::DebugPort;
use crate::map::{ADDRESS_SPACE, PAGE};
use crate::peripherals::Peripherals;
use crate::time::{CLOCKS_PER_FRAME, Clock, FrameClock, TableTime};
use crate::zx8301::{SCREEN_SIZE, Zx8301, contention};
use memory::{Memory, Place};

/// Clocks in a byte cycle with no waits.
pub(crate) const CYCLE: u32 = 4;

/// How the accesses to a page are served.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    /// No waits.
    Free,
    /// Internal RAM and its mirrors.
    Contended,
    /// Something more happens: registers, and writes to ROM or to the displayed screen.
    Decoded,
}

type PageTable = [Page; ADDRESS_SPACE / PAGE];

#[derive(Clone)]
pub(crate) struct Board {
    /// The time between runs.
    pub now: TableTime,
    /// When the processor's run must end.
    deadline: TableTime,
    /// When the processor last sampled its interrupt pins. It wraps if that was before `origin`.
    sampled: TableTime,
    /// The clock at table time 0.
    origin: Clock,
    frame_start: Clock,
    /// A debugger has stopped the machine part of the way through a frame.
    mid_frame: bool,
    read_pages: PageTable,
    write_pages: PageTable,
    memory: Memory,
    /// The cards' wiring, as `memory` and the page tables have it.
    wiring: Wiring,
    pub zx8301: Zx8301,
    pub peripherals: Peripherals,
    pub debug_port: DebugPort,
}

/// The 20 bits that the 68008 has pins for.
#[inline(always)]
pub(crate) fn on_pins(address: u32) -> usize {
    address as usize % ADDRESS_SPACE
}

impl Board {
    pub fn new(config: &Config) -> Self {
        let mut peripherals = Peripherals::default();
        peripherals.cards = Cards(config.cards.clone());
        Self::with(Memory::new(config), Zx8301::default(), peripherals)
    }

    fn with(memory: Memory, zx8301: Zx8301, peripherals: Peripherals) -> Self {
        let mut board = Self {
            now: TableTime(0),
            deadline: TableTime(0),
            sampled: TableTime(0),
            origin: Clock(0),
            frame_start: Clock(0),
            mid_frame: false,
            read_pages: [Page::Decoded; _],
            write_pages: [Page::Decoded; _],
            memory,
            wiring: Wiring::default(),
            zx8301,
            peripherals,
            debug_port: DebugPort::default(),
        };
        board.rewire();
        board
    }

    fn rewire(&mut self) {
        self.wiring = self.peripherals.cards.wiring();
        self.memory.show_roms(&self.peripherals.cards);
        self.map_pages();
    }

    fn map_pages(&mut self) {
        let screen = self.zx8301.screen_base()..self.zx8301.screen_base() + SCREEN_SIZE;
        for (page, start) in (0..ADDRESS_SPACE).step_by(PAGE).enumerate() {
            (self.read_pages[page], self.write_pages[page]) = match self.memory.place(start) {
                _ if self.wiring.listens.contains(start) => (Page::Decoded, Page::Decoded),
                Place::Rom(_) | Place::CardRom(_) => (Page::Free, Page::Decoded),
                Place::Io(_) => (Page::Decoded, Page::Decoded),
                Place::InternalRam(at) if screen.contains(&at) => (Page::Contended, Page::Decoded),
                Place::InternalRam(_) => (Page::Contended, Page::Contended),
                Place::ExpansionRam(_) => (Page::Free, Page::Free),
            };
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock_at(self.now)
    }

    fn clock_at(&self, now: TableTime) -> Clock {
        self.origin + now.0
    }

    fn table_time(&self, clock: Clock) -> TableTime {
        TableTime(clock.0.wrapping_sub(self.origin.0) as u32)
    }

    fn frame_clock(&self, now: TableTime) -> FrameClock {
        FrameClock(self.clock_at(now).since(self.frame_start))
    }

    fn sampled_clock(&self) -> Clock {
        Clock((self.origin.0).wrapping_add_signed(self.sampled.0.cast_signed().into()))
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
        let frame_clock = self.frame_clock(self.now);
        let strip = contention::locate(frame_clock);
        self.now = strip.start;
        self.origin = Clock(clock.0 - u64::from(strip.start.0));
        self.sampled = self.table_time(sampled);

        self.peripherals.catch_up(clock);
        let event = self.peripherals.next_level_change(sampled);
        self.deadline = TableTime(event.min(self.clock_at(strip.end)).since(self.origin));
        frame_clock < FrameClock::END
    }

    pub fn is_frame_over(&self) -> bool {
        self.frame_clock(self.now) >= FrameClock::END
    }

    pub fn end_frame(&mut self) {
        self.zx8301
            .catch_up(FrameClock::END, &self.memory.bytes[..]);
        self.peripherals.end_frame(self.frame_start, self.clock());
        self.frame_start = self.frame_start + CLOCKS_PER_FRAME;
        self.mid_frame = false;
    }

    pub fn screen_memory(&self) -> &[u8] {
        self.zx8301.screen(&self.memory.bytes[..])
    }

    pub fn peek(&self, address: u32) -> u8 {
        self.memory.peek(on_pins(address))
    }

    pub fn poke(&mut self, address: u32, value: u8) {
        self.memory.poke(on_pins(address), value);
    }
}
