//! A cave in play: its clocks, its score, and how it ends.

use crate::map::Map;
use crate::recipe::Recipe;
use crate::{CELLS, Cell, Direction, Flag, Setting, Settings};

/// What the player does in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Which way, if any.
    pub direction: Option<Direction>,
    /// Dig, take or push that way without moving.
    pub stays: bool,
}

/// How an attempt has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Fate {
    Escaped,
    Killed,
    OutOfTime,
}

/// Something to be heard, the least important first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Event {
    Quiet,
    Dig,
    BoulderLands,
    DiamondLands,
    Magic,
    Collect,
    Arrival,
    Explosion,
    ExitOpens,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Amoeba {
    /// It has never had room to grow.
    Asleep,
    Growing,
    Becomes(Cell),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MagicWall {
    Dormant,
    Running,
    Spent,
}

/// One attempt at a cave.
#[derive(Clone)]
pub struct Cave {
    /// Its numbers at this level.
    pub settings: Settings,
    /// Where the player last was, or is to arrive.
    pub player: usize,
    /// The diamonds that open the exit.
    pub quota: u16,
    /// The diamonds taken.
    pub collected: u16,
    /// The points for them.
    pub score: u32,
    /// The most important thing that happened in the last tick.
    pub event: Event,
    /// How it ended, once it has.
    pub fate: Option<Fate>,
    pub(crate) map: Map,
    pub(crate) is_open: bool,
    pub(crate) has_begun: bool,
    pub(crate) is_odd_tick: bool,
    pub(crate) ticks_unseen: u8,
    pub(crate) amoeba: Amoeba,
    pub(crate) is_amoeba_quick: bool,
    pub(crate) magic_wall: MagicWall,
    // The milliseconds left on each clock.
    time: u32,
    arrival_time: u32,
    magic_wall_time: u32,
    amoeba_time: u32,
}

/// Long enough to watch the explosion.
const TICKS_OF_MOURNING: u8 = 15;

impl Cave {
    /// Builds a level, counting from 0.
    #[cold]
    #[inline(never)]
    pub fn new(recipe: Recipe, level: u8) -> Self {
        let mut cells = [Cell::STEEL; CELLS];
        let settings = recipe.follow(level, &mut cells);
        Self {
            settings,
            player: cells
                .iter()
                .position(|&cell| cell == Cell::ENTRANCE)
                .unwrap_or(0),
            quota: settings[Setting::Quota]
                .cast_signed()
                .max(0)
                .cast_unsigned(),
            collected: 0,
            score: 0,
            event: Event::Quiet,
            fate: None,
            map: Map {
                cells,
                is_awake: [true; _],
            },
            is_open: false,
            has_begun: false,
            is_odd_tick: false,
            ticks_unseen: 0,
            amoeba: Amoeba::Asleep,
            is_amoeba_quick: false,
            magic_wall: MagicWall::Dormant,
            time: settings.milliseconds(Setting::Time),
            arrival_time: settings[Setting::ArrivalMilliseconds].into(),
            magic_wall_time: settings.milliseconds(Setting::MagicWallTime),
            amoeba_time: settings.milliseconds(Setting::AmoebaTime),
        }
    }

    /// Every place, in reading order.
    pub fn cells(&self) -> &[Cell; CELLS] {
        &self.map.cells
    }

    /// The seconds that are left, the one under way included.
    pub fn seconds(&self) -> u16 {
        self.time
            .div_ceil(self.settings[Setting::SecondMilliseconds].max(1).into()) as u16
    }

    /// Whether the magic wall is at work.
    pub fn is_magic(&self) -> bool {
        self.magic_wall == MagicWall::Running
    }

    /// Runs the clocks, after a [`scan`](Self::scan). The game gives [`Setting::TickMilliseconds`].
    pub fn pass(&mut self, milliseconds: u16) {
        let run = |clock: &mut u32| {
            *clock = clock.saturating_sub(milliseconds.into());
            *clock == 0
        };
        let (settings, has_begun) = (&self.settings, self.has_begun);
        let is_past = |wait| has_begun || !settings.has(wait);
        if self.is_magic() && is_past(Flag::MagicWaits) && run(&mut self.magic_wall_time) {
            self.magic_wall = MagicWall::Spent;
        }
        if settings.has(Flag::AmoebaTimedAtOnce)
            || self.amoeba == Amoeba::Growing && is_past(Flag::AmoebaWaits)
        {
            self.is_amoeba_quick = run(&mut self.amoeba_time);
        }
        if has_begun && run(&mut self.time) {
            self.fate = Some(Fate::OutOfTime);
        } else if self.ticks_unseen > TICKS_OF_MOURNING {
            self.fate.get_or_insert(Fate::Killed);
        } else if !has_begun && run(&mut self.arrival_time) {
            self.begin();
        }
    }

    fn begin(&mut self) {
        self.has_begun = true;
        self.hear(Event::Arrival);
        if let spared @ ..=0 = self.settings[Setting::Quota].cast_signed() {
            let is_diamond = |cell: &&Cell| matches!(**cell, Cell::DIAMOND | Cell::FALLING_DIAMOND);
            let diamonds = self.map.cells.iter().filter(is_diamond).count() as u16;
            self.quota = diamonds.saturating_add_signed(spared);
            self.is_open = self.quota == 0;
        }
    }

    pub(crate) fn hear(&mut self, event: Event) {
        self.event = self.event.max(event);
    }

    pub(crate) fn collect(&mut self) {
        let value = if self.is_open {
            Setting::ExtraDiamondValue
        } else {
            Setting::DiamondValue
        };
        self.score += u32::from(self.settings[value]);
        self.collected = self.collected.saturating_add(1);
        self.hear(Event::Collect);
        if self.collected == self.quota {
            self.is_open = true;
            self.hear(Event::ExitOpens);
        }
    }
}
