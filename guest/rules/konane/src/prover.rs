//! A search for a forced win, to the end of the game, that tries the most cramping jumps first.
//!
//! What it does below a position depends on that position alone. So the rest of a proof is part
//! of the work already done, and a win proved once is proved again on every later move.

use crate::position::{Grid, Hops, Position};

/// The rank of an entry that only parts one ply's jumps from the next's.
const FLOOR: u8 = 0;
const STACK: usize = 128;

#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    /// By the jump that leads here.
    Win(Position),
    /// The game is lost, or too large to tell.
    NoWin,
}

pub(crate) struct Prover {
    /// Of the player to move in the position on top.
    grid: Grid,
    /// How many more positions it may visit.
    pub budget: i16,
    ply: u8,
    top: usize,
    /// Lower ranks are tried sooner.
    ranks: [u8; STACK],
    /// The start. Then for each ply a floor, and where its jumps lead, with the one in hand on top.
    positions: [Position; STACK],
}

impl Prover {
    /// The player must have a jump.
    pub fn new(position: Position, grid: Grid, budget: i16) -> Self {
        Self {
            grid,
            budget,
            ply: 0,
            top: 0,
            ranks: [1; _],
            positions: [position; _],
        }
    }

    /// Looks at every jump from one more position.
    #[inline(never)]
    pub fn step(&mut self) -> Option<Verdict> {
        let (grid, mut top) = (self.grid, self.top + 1);
        let mut jumps = self.positions[self.top % STACK].jumps(grid);
        self.ranks[top % STACK] = FLOOR;
        while let Some(next) = jumps.next(grid, Hops::default()) {
            top += 1;
            self.budget -= 1;
            if self.budget < 0 || top >= STACK - 1 {
                return Some(Verdict::NoWin);
            }
            let replies = next.opposite().mobility(grid.opposite());
            if replies == 0 {
                return if self.ply == 0 {
                    Some(Verdict::Win(next))
                } else {
                    self.refute()
                };
            }
            self.ranks[top] = 64 + 3 * replies - next.mobility(grid);
            self.positions[top] = next.opposite();
        }
        (self.top, self.ply, self.grid) = (top, self.ply + 1, grid.opposite());
        self.raise_best();
        None
    }

    /// The player to move wins, so the jump that led here fails. Finds the next one to try.
    #[inline(never)]
    fn refute(&mut self) -> Option<Verdict> {
        loop {
            self.top -= 1;
            if self.ranks[self.top % STACK] != FLOOR {
                self.raise_best();
                return None;
            }
            // Every jump has failed, so the one before them wins.
            self.top -= 1;
            match self.ply {
                1 => return Some(Verdict::NoWin),
                2 => return Some(Verdict::Win(self.positions[self.top % STACK].opposite())),
                _ => self.ply -= 2,
            }
            while self.ranks[self.top % STACK] != FLOOR {
                self.top -= 1;
            }
            self.top -= 1;
        }
    }

    /// Brings this ply's most promising jump to the top.
    #[inline(always)]
    fn raise_best(&mut self) {
        let top = self.top % STACK;
        let (mut best, mut least) = (top, self.ranks[top]);
        for (index, &rank) in self.ranks[..top].iter().enumerate().rev() {
            if rank == FLOOR {
                break;
            } else if rank < least {
                (best, least) = (index, rank);
            }
        }
        self.ranks.swap(best % STACK, top);
        self.positions.swap(best % STACK, top);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Level, Search, Size};

    fn proves(game: &Game, budget: i16) -> bool {
        let mut prover = Prover::new(game.position, game.grid(), budget);
        let verdict = core::iter::repeat_with(|| prover.step()).flatten().next();
        matches!(verdict, Some(Verdict::Win(_)))
    }

    #[test]
    fn level_6_finishes_what_is_proved_on_either_board_and_with_either_colour() {
        let mut proofs = 0;
        for (seed, size) in (0..200).zip([Size::Six, Size::Eight].into_iter().cycle()) {
            let (mut game, mut prover) = (Game::new(size), None);
            while game.winner().is_none() {
                let late = game.position.stones() <= crate::search::Attempt::on(size).most_stones;
                if prover.is_none() && late && proves(&game, 2000) {
                    prover = Some(game.to_move());
                }
                let level = if prover == Some(game.to_move()) {
                    Level::Six
                } else {
                    Level::Three
                };
                game.play(Search::new(&game, level, seed).unwrap().finish())
                    .unwrap();
            }
            assert!(prover.is_none() || prover == game.winner(), "seed {seed}");
            proofs += usize::from(prover.is_some());
        }
        assert!(proofs > 100);
    }
}
