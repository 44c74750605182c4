//! A tick: every place has its turn, in reading order.

use core::ops::Range;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::cave::{Amoeba, MagicWall};
use crate::map::{BLOCK, beside, shifted};
use crate::{CELLS, Cave, Cell, Dice, Event, Fate, Flag, Input, Setting, WIDTH};

const LAST_BIRTH: Cell = Cell::BIRTH.plus(2);
const LAST_EXPLOSION: Cell = Cell::EXPLOSION.plus(4);
const LAST_SPARKLE: Cell = Cell::SPARKLE.plus(4);
/// From a boulder or a diamond at rest to one that falls.
const FALLING: u8 = Cell::FALLING_BOULDER.0 - Cell::BOULDER.0;

impl Cave {
    /// Moves everything once. `breathe` is called often, for a QL to watch its frames.
    pub fn scan(&mut self, input: Input, dice: &mut dyn Dice, breathe: &mut dyn FnMut()) {
        self.event = Event::Quiet;
        self.is_odd_tick = !self.is_odd_tick;
        self.ticks_unseen = self.ticks_unseen.saturating_add(1);
        let margin = if self.settings.has(Flag::ScansBorder) {
            0
        } else {
            WIDTH
        };
        let mut scan = Scan {
            is_entrance_shut: self.is_odd_tick,
            cave: self,
            dice,
            input,
            ahead: margin..CELLS - margin,
            sprouts: None,
            amoeba_size: 0,
            is_amoeba_enclosed: true,
            is_broken: false,
        };
        for block in margin / BLOCK..(CELLS - margin) / BLOCK {
            if scan.cave.map.is_awake[block] {
                scan.block(block);
                breathe();
            }
        }
        scan.finish();
    }
}

struct Scan<'a> {
    cave: &'a mut Cave,
    dice: &'a mut dyn Dice,
    input: Input,
    /// The places that have yet to have their turn.
    ahead: Range<usize>,
    /// The first and the last place behind the scan that the amoeba has grown into.
    sprouts: Option<(usize, usize)>,
    /// Entrances blink, each in turn with the next, and let the player in only when open.
    is_entrance_shut: bool,
    amoeba_size: u16,
    /// Whether none of the amoeba so far has room.
    is_amoeba_enclosed: bool,
    /// See [`Flag::MagicBreaksScan`].
    is_broken: bool,
}

impl Scan<'_> {
    #[inline(always)]
    fn get(&self, at: usize) -> Cell {
        self.cave.map.cells[at]
    }

    /// Puts something in a place, where it has no second turn in this scan.
    #[inline(always)]
    fn put(&mut self, at: usize, cell: Cell) {
        let mark = if self.ahead.contains(&at) {
            Cell::MOVED
        } else {
            0
        };
        self.cave.map.put(at, Cell(cell.0 | mark));
    }

    #[inline(never)]
    fn move_to(&mut self, from: usize, to: usize, cell: Cell) {
        self.put(to, cell);
        self.cave.map.set(from, Cell::SPACE);
    }

    #[inline(never)]
    fn block(&mut self, block: usize) {
        self.cave.map.is_awake[block] = false;
        for at in block * BLOCK..(block + 1) * BLOCK {
            match self.get(at) {
                cell if cell < Cell::BOULDER => {}
                cell if cell <= Cell::DIAMOND && self.cave.map.is_propped(at) => {}
                _ => self.visit(at),
            }
        }
    }

    /// The commonest kinds have functions of their own, so that none pays for the others.
    #[inline(never)]
    fn visit(&mut self, at: usize) {
        let cell = self.get(at);
        self.ahead.start = at + 1;
        match cell {
            Cell::BOULDER | Cell::DIAMOND => self.rest(at, cell),
            Cell::FALLING_BOULDER | Cell::FALLING_DIAMOND => self.fall(at, cell),
            Cell::AMOEBA => self.amoeba(at),
            _ if cell.is_creature() => self.fly(at, cell),
            _ => self.act(at, cell),
        }
    }

    #[inline(never)]
    fn act(&mut self, at: usize, cell: Cell) {
        let cave = &mut *self.cave;
        cave.map.wake(at);
        match cell {
            _ if cell.0 & Cell::MOVED != 0 => cave.map.cells[at].0 &= !Cell::MOVED,
            Cell::PLAYER => self.walk(at),
            Cell::EXIT if cave.is_open => cave.map.cells[at] = Cell::OPEN_EXIT,
            Cell::HIDDEN_EXIT if cave.is_open => cave.map.cells[at] = Cell::OPEN_HIDDEN_EXIT,
            Cell::EXIT | Cell::HIDDEN_EXIT => {}
            Cell::ENTRANCE => {
                cave.ticks_unseen = 0;
                if cave.has_begun && !self.is_entrance_shut {
                    cave.map.cells[at] = Cell::BIRTH;
                }
                self.is_entrance_shut = !self.is_entrance_shut;
            }
            _ if cell <= LAST_BIRTH => {
                cave.ticks_unseen = 0;
                cave.map.cells[at] = if cell == LAST_BIRTH {
                    Cell::PLAYER
                } else {
                    cell.plus(1)
                };
            }
            LAST_EXPLOSION => cave.map.set(at, Cell::SPACE),
            LAST_SPARKLE => cave.map.set(at, Cell::DIAMOND),
            _ => cave.map.cells[at] = cell.plus(1),
        }
    }

    #[inline(never)]
    fn rest(&mut self, at: usize, rock: Cell) {
        if let Some(to) = self.way_down(at) {
            self.move_to(at, to, rock.plus(FALLING));
        }
    }

    /// Straight down, or else off something round: to the left for choice.
    #[inline(always)]
    fn way_down(&self, at: usize) -> Option<usize> {
        let below = beside(at, Down);
        let is_clear = |side| {
            self.get(beside(at, side)) == Cell::SPACE
                && self.get(beside(below, side)) == Cell::SPACE
        };
        match self.get(below) {
            Cell::SPACE => Some(below),
            support if !support.is_round() => None,
            _ if is_clear(Left) => Some(beside(at, Left)),
            _ if is_clear(Right) => Some(beside(at, Right)),
            _ => None,
        }
    }

    #[inline(never)]
    fn fall(&mut self, at: usize, rock: Cell) {
        let below = beside(at, Down);
        match (self.way_down(at), self.get(below)) {
            (Some(to), _) => self.move_to(at, to, rock),
            (None, Cell::MAGIC_WALL) => self.transmute(at, rock),
            (None, victim) if victim == Cell::PLAYER || victim.is_creature() => self.explode(below),
            (None, _) => {
                self.cave.map.set(at, Cell(rock.0 - FALLING));
                let is_boulder = rock == Cell::FALLING_BOULDER;
                self.cave.hear(if is_boulder {
                    Event::BoulderLands
                } else {
                    Event::DiamondLands
                });
            }
        }
    }

    /// What falls into the wall is gone, unless the wall is running and there is room below it.
    #[inline(never)]
    fn transmute(&mut self, at: usize, rock: Cell) {
        let (cave, beyond) = (&mut *self.cave, shifted(at, 2 * WIDTH as isize));
        if cave.magic_wall == MagicWall::Dormant {
            cave.magic_wall = MagicWall::Running;
        }
        cave.map.set(at, Cell::SPACE);
        self.is_broken |=
            cave.settings.has(Flag::MagicBreaksScan) && cave.amoeba == Amoeba::Growing;
        if cave.is_magic() && cave.map.cells[beyond] == Cell::SPACE {
            cave.hear(Event::Magic);
            let is_boulder = rock == Cell::FALLING_BOULDER;
            self.put(
                beyond,
                if is_boulder {
                    Cell::FALLING_DIAMOND
                } else {
                    Cell::FALLING_BOULDER
                },
            );
        }
    }

    #[inline(never)]
    fn explode(&mut self, at: usize) {
        const ROW: isize = WIDTH as isize;
        let blast = if self.get(at).is_butterfly() {
            Cell::SPARKLE
        } else {
            Cell::EXPLOSION
        };
        let blast = blast.plus(self.cave.settings.has(Flag::ShortExplosions).into());
        for &offset in &[-ROW - 1, -ROW, -ROW + 1, -1, 0, 1, ROW - 1, ROW, ROW + 1] {
            let place = shifted(at, offset);
            if self.get(place) != Cell::STEEL {
                self.put(place, blast);
            }
        }
        self.cave.hear(Event::Explosion);
    }

    #[inline(always)]
    fn is_next_to(&self, at: usize, test: impl Fn(Cell) -> bool) -> bool {
        let is = |side| test(self.get(beside(at, side)));
        is(Left) || is(Up) || is(Right) || is(Down)
    }

    /// A firefly keeps the wall on its left, and a butterfly on its right.
    #[inline(never)]
    fn fly(&mut self, at: usize, creature: Cell) {
        if self.is_next_to(at, |cell| {
            cell == Cell::AMOEBA || cell.0 & !Cell::MOVED == Cell::PLAYER.0
        }) {
            return self.explode(at);
        }
        let (kind, favoured) = if creature.is_butterfly() {
            (Cell::BUTTERFLY, 1)
        } else {
            (Cell::FIREFLY, 3)
        };
        let ahead = Direction::ALL[usize::from(creature.0 % 4)];
        for way in [ahead.turned(favoured), ahead] {
            let to = beside(at, way);
            if self.get(to) == Cell::SPACE {
                return self.move_to(at, to, kind.plus(way as u8));
            }
        }
        self.cave
            .map
            .put(at, kind.plus(ahead.turned(4 - favoured) as u8));
    }

    #[inline(never)]
    fn amoeba(&mut self, at: usize) {
        let is_food = |cell| cell <= Cell::DIRT;
        self.cave.map.wake(at);
        if self.is_broken && self.is_amoeba_enclosed {
            return self.cave.map.set(at, Cell::DIAMOND);
        }
        self.amoeba_size += 1;
        if let Amoeba::Becomes(rock) = self.cave.amoeba {
            return self.cave.map.set(at, rock);
        }
        if self.is_amoeba_enclosed && self.is_next_to(at, is_food) {
            (self.is_amoeba_enclosed, self.cave.amoeba) = (false, Amoeba::Growing);
        }
        let odds = match self.cave.is_amoeba_quick {
            true => self.cave.settings[Setting::FastGrowthOdds],
            false => self.cave.settings[Setting::SlowGrowthOdds],
        };
        if self.cave.amoeba == Amoeba::Growing && self.dice.wins(odds) {
            let to = beside(at, self.dice.direction());
            if is_food(self.get(to)) {
                // Even behind the scan, new growth harms no creature until the next tick.
                self.cave.map.put(to, Cell(Cell::AMOEBA.0 | Cell::MOVED));
                if !self.ahead.contains(&to) {
                    let (first, last) = self.sprouts.unwrap_or((to, to));
                    self.sprouts = Some((first.min(to), last.max(to)));
                }
            }
        }
    }

    #[inline(never)]
    fn walk(&mut self, at: usize) {
        let cave = &mut *self.cave;
        (cave.ticks_unseen, cave.player) = (0, at);
        let Some(way) = self.input.direction else {
            return;
        };
        let to = beside(at, way);
        match cave.map.cells[to] {
            Cell::SPACE => {}
            Cell::DIRT => cave.hear(Event::Dig),
            Cell::DIAMOND => cave.collect(),
            Cell::OPEN_EXIT | Cell::OPEN_HIDDEN_EXIT => cave.fate = Some(Fate::Escaped),
            Cell::BOULDER
                if matches!(way, Left | Right)
                    && cave.map.cells[beside(to, way)] == Cell::SPACE
                    && self.dice.wins(cave.settings[Setting::PushOdds]) =>
            {
                cave.hear(Event::BoulderLands);
                self.put(beside(to, way), Cell::BOULDER);
            }
            _ => return,
        }
        if self.input.stays {
            self.cave.map.set(to, Cell::SPACE);
        } else {
            self.move_to(at, to, Cell::PLAYER);
            self.cave.player = to;
        }
    }

    fn finish(self) {
        let cave = self.cave;
        if let Some((first, last)) = self.sprouts {
            for cell in &mut cave.map.cells[first..=last] {
                cell.0 &= !Cell::MOVED;
            }
        }
        let is_growing = cave.amoeba == Amoeba::Growing;
        if is_growing && self.is_amoeba_enclosed
            || cave.is_magic() && cave.settings.has(Flag::MagicStopsAmoeba)
        {
            cave.amoeba = Amoeba::Becomes(Cell::DIAMOND);
        } else if is_growing && self.amoeba_size >= cave.settings[Setting::AmoebaLimit] {
            cave.amoeba = Amoeba::Becomes(Cell::BOULDER);
        }
    }
}
