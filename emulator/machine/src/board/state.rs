//! The part of the board that changes.

use super::Board;
use super::memory::Memory;
use crate::config::Config;
use crate::map::Ram;
use crate::peripherals::Peripherals;
use crate::time::Clock;
use crate::zx8301::Zx8301;
use serde::{Deserialize, Serialize};

/// Over four years, which leaves room for every sum of clocks.
const LATEST_CLOCK: Clock = Clock(1 << 50);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BoardState {
    pub clock: Clock,
    sampled: Clock,
    mid_frame: bool,
    pub ram_size: Ram,
    #[serde(with = "serde_bytes")]
    ram: Vec<u8>,
    pub zx8301: Zx8301,
    pub peripherals: Peripherals,
}

impl BoardState {
    /// Whether a board can run on from it. Each chip checks what its own code relies on.
    pub fn is_plausible(&self) -> bool {
        self.clock < LATEST_CLOCK
            && self.sampled <= self.clock
            && self.ram.len() == self.ram_size.addresses().len()
            && self.zx8301.is_plausible()
            && self.peripherals.is_plausible(self.clock)
    }
}

impl Board {
    pub fn state(&self) -> BoardState {
        BoardState {
            clock: self.clock(),
            sampled: self.sampled_clock(),
            mid_frame: self.mid_frame,
            ram_size: self.memory.ram_size,
            ram: self.memory.ram(),
            zx8301: self.zx8301.clone(),
            peripherals: self.peripherals.clone(),
        }
    }

    /// A board in that state, unless it has other cards. `config` must have the state's size of RAM.
    pub fn from_state(config: &Config, state: &BoardState) -> Option<Self> {
        let mut peripherals = state.peripherals.clone();
        peripherals.cards = peripherals.cards.with_roms(&config.cards)?;
        let mut memory = Memory::new(config);
        memory.bytes[config.ram.addresses()].copy_from_slice(&state.ram);

        let mut board = Self::with(memory, state.zx8301.clone(), peripherals);
        (board.origin, board.frame_start) = (state.clock, state.clock.frame_start());
        board.sampled = board.table_time(state.sampled);
        board.mid_frame = state.mid_frame;
        Some(board)
    }
}
