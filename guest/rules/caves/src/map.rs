//! The grid, and which parts of it a scan need look at.
//!
//! A QL has no time to ask every boulder in every tick whether it can fall. One at rest can start
//! only when a place beside or below it changes, so the map is cut into blocks that sleep until
//! then. The outcome is that of a whole scan.

use crate::{Cell, Direction};

/// Places across.
pub const WIDTH: usize = 40;
/// Places down.
pub const HEIGHT: usize = 22;
/// Places in all, which are numbered in reading order.
pub const CELLS: usize = WIDTH * HEIGHT;

pub(crate) const BLOCK: usize = 8;

#[derive(Clone)]
pub(crate) struct Map {
    pub cells: [Cell; CELLS],
    pub is_awake: [bool; CELLS / BLOCK],
}

/// A row's end leads to the next row's start, and the bottom to the top.
#[inline(always)]
pub(crate) fn shifted(at: usize, by: isize) -> usize {
    match at.wrapping_add_signed(by) {
        within @ ..CELLS => within,
        beyond if by < 0 => beyond.wrapping_add(CELLS) % CELLS,
        beyond => (beyond - CELLS) % CELLS,
    }
}

#[inline(always)]
pub(crate) fn beside(at: usize, direction: Direction) -> usize {
    const ROW: isize = WIDTH as isize;
    shifted(at, [-1, -ROW, 1, ROW][direction as usize])
}

impl Map {
    #[inline(always)]
    pub fn wake(&mut self, at: usize) {
        self.is_awake[at / BLOCK] = true;
    }

    /// Whether there is no space below a place, nor below either side of it. In the last row
    /// this is not looked into.
    #[inline(always)]
    pub fn is_propped(&self, at: usize) -> bool {
        let below = self.cells.get(at + WIDTH - 1..at + WIDTH + 2);
        below.is_some_and(|below| {
            below[1] != Cell::SPACE && below[0] != Cell::SPACE && below[2] != Cell::SPACE
        })
    }

    /// Changes a place in a way that may set off the rocks beside and above it.
    #[inline(never)]
    pub fn set(&mut self, at: usize, cell: Cell) {
        const ROW: isize = WIDTH as isize;
        self.cells[at] = cell;
        let mut stir = |place: usize| {
            if self.cells[place] >= Cell::BOULDER {
                self.wake(place);
            }
        };
        if (WIDTH + 1..CELLS - 1).contains(&at) {
            // Written out, so that each is a fixed distance from one address.
            stir(at - WIDTH - 1);
            stir(at - WIDTH);
            stir(at - WIDTH + 1);
            stir(at - 1);
            stir(at);
            stir(at + 1);
        } else {
            for &by in &[-ROW - 1, -ROW, -ROW + 1, -1, 0, 1] {
                stir(shifted(at, by));
            }
        }
    }

    /// Changes a place in a way that can set off nothing else.
    #[inline(always)]
    pub fn put(&mut self, at: usize, cell: Cell) {
        self.cells[at] = cell;
        self.wake(at);
    }
}
