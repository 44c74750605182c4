//! Negamax with alpha-beta and iterative deepening, on a stack of its own so that it can pause
//! after any position.

use crate::level::{MOST_PLIES, Measure, Style};
use crate::position::{Grid, Hops, Jumps, Position};
use crate::{Game, Move, Moves};

/// The score of a win on the spot. A win that is n plies away scores n less.
const WIN: i16 = 10_000;

/// A lead is taken to change by less than this, and one more for each ply.
const LEAST_SWING: i16 = 2;

/// One ply of the line being searched.
#[derive(Clone, Copy, Default)]
struct Frame {
    alpha: i16,
    beta: i16,
    grid: Grid,
    jumps: Jumps,
    /// The hop that last cut off at this ply, which is tried first.
    killer: Hops,
}

pub(crate) struct Negamax {
    pub start: Position,
    pub grid: Grid,
    style: Style,
    /// How many of the candidates this iteration has begun.
    tried: usize,
    ply: usize,
    /// How many plies this iteration looks ahead.
    depth: usize,
    nodes: u16,
    decided: bool,
    /// The legal moves, the best so far in front.
    candidates: Moves,
    stack: [Frame; MOST_PLIES],
}

impl Negamax {
    /// The game must not be over. With no seed, the first of equal moves is chosen.
    pub fn new(game: &Game, style: Style, seed: Option<u32>) -> Self {
        let mut candidates = game.legal_moves();
        if let Some(seed) = seed {
            shuffle(&mut candidates, seed, game.history());
        }
        Self {
            start: game.position,
            grid: game.grid(),
            decided: game.is_opening() || candidates.len() == 1 || style.most_plies == 0,
            style,
            // As if an iteration had just ended, so that `deepen` sets up the first.
            tried: candidates.len(),
            candidates,
            stack: [Frame::default(); _],
            ply: 0,
            depth: 0,
            nodes: 0,
        }
    }

    /// Visits up to `nodes` more positions, and returns the move once it is chosen.
    #[inline(never)]
    pub fn run(&mut self, nodes: u16) -> Option<Move> {
        let pause = self.nodes.saturating_add(nodes).min(self.style.budget);
        while !self.decided && self.nodes < pause {
            self.step();
        }
        (self.decided || self.nodes == self.style.budget).then(|| self.candidates[0])
    }

    #[inline(always)]
    fn frame(&mut self) -> &mut Frame {
        &mut self.stack[self.ply % MOST_PLIES]
    }

    #[inline(always)]
    fn step(&mut self) {
        let score = if let Some(next) = self.next_position() {
            self.nodes += 1;
            let score = match self.style.measure {
                Measure::Lead => self.settle(next),
                Measure::Moves(own, opponent) => {
                    (self.ply + 1 == self.depth).then(|| self.weigh_moves(next, own, opponent))
                }
            };
            let Some(score) = score else {
                return self.descend(next);
            };
            score
        } else if self.ply == 0 {
            return self.deepen();
        } else {
            let best = self.frame().alpha;
            self.ply -= 1;
            -best
        };
        self.note(score);
    }

    /// Where the next jump worth trying at this ply leads.
    #[inline(always)]
    fn next_position(&mut self) -> Option<Position> {
        if self.ply == 0 {
            let candidate = *self.candidates.get(self.tried)?;
            self.tried += 1;
            return Some(self.start.toggled(candidate));
        }
        let frame = self.frame();
        if frame.alpha >= frame.beta {
            return None;
        }
        frame.jumps.next(frame.grid, frame.killer)
    }

    #[inline(always)]
    fn descend(&mut self, position: Position) {
        let Frame {
            alpha, beta, grid, ..
        } = *self.frame();
        self.ply += 1;
        // A player who turns out to have no jump is left with this score.
        let loss = self.ply as i16 - WIN;
        let frame = self.frame();
        frame.alpha = loss.max(-beta);
        frame.beta = -alpha;
        frame.grid = grid.opposite();
        frame.jumps = position.opposite().jumps(frame.grid);
    }

    /// The lead of the player who has just jumped, unless the plies that are left might make a
    /// difference to the choice of move.
    #[inline(never)]
    fn settle(&mut self, position: Position) -> Option<i16> {
        let Frame {
            alpha, beta, grid, ..
        } = *self.frame();
        let Some(lead) = position.lead(grid) else {
            return Some(WIN - 1 - self.ply as i16);
        };
        let plies_left = (self.depth - self.ply - 1) as i16;
        let swing = LEAST_SWING + plies_left;
        let is_lopsided = self.ply > 0 && (lead + swing <= alpha || lead - swing >= beta);
        (plies_left == 0 || is_lopsided).then_some(lead)
    }

    /// What a position at the horizon is worth to the player who has just jumped.
    #[inline(always)]
    fn weigh_moves(&mut self, position: Position, own_weight: i16, opponent_weight: i16) -> i16 {
        let grid = self.frame().grid;
        let replies = i16::from(position.opposite().mobility(grid.opposite()));
        if replies == 0 {
            return WIN - self.depth as i16;
        }
        let jumps = i16::from(position.mobility(grid));
        if self.ply & 1 == 0 {
            jumps * own_weight - replies * opponent_weight
        } else {
            jumps * opponent_weight - replies * own_weight
        }
    }

    /// Notes that this ply's latest jump was worth `score`.
    #[inline(always)]
    fn note(&mut self, score: i16) {
        let frame = self.frame();
        if score > frame.alpha {
            frame.alpha = score;
            if score >= frame.beta {
                frame.killer = frame.jumps.first;
            }
            // The last iteration's best went first, so a move that beats it can be trusted
            // even if the budget ends this iteration early.
            if self.ply == 0 {
                for index in (1..self.tried).rev() {
                    self.candidates.swap(index, index - 1);
                }
            }
        }
    }

    fn deepen(&mut self) {
        let proven = self.stack[0].alpha.abs() >= WIN - MOST_PLIES as i16;
        self.decided = proven || self.depth == self.style.most_plies;
        self.depth += 1;
        self.tried = 0;
        let root = &mut self.stack[0];
        (root.alpha, root.beta, root.grid) = (-WIN, WIN, self.grid);
    }
}

/// Puts moves in an order that follows from the seed and the game so far.
fn shuffle(moves: &mut [Move], seed: u32, history: &[Move]) {
    // Additions and shifts only, which a 68008 does quickly.
    let stir = |state: u32, input: u8| {
        let mut state = state.wrapping_add(0x9E37_79B9).wrapping_add(input.into());
        state ^= state << 13;
        state ^= state >> 17;
        state ^ state << 5
    };
    let mut state = history
        .iter()
        .fold(stir(seed, 0), |state, Move { from, to }| {
            stir(
                state,
                (from.file << 3 | from.rank) ^ (to.file << 5 | to.rank << 2),
            )
        });
    for last in (1..moves.len()).rev() {
        state = stir(state, 0);
        let fraction = (state >> 22) as u16;
        moves.swap(last, usize::from((fraction * (last as u16 + 1)) >> 10));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Level, Size};

    /// Plain minimax: the worth of `game` to the player to move, `ply` moves into a search.
    fn minimax(game: &mut Game, style: &Style, ply: usize) -> i16 {
        if game.winner().is_some() {
            return ply as i16 - WIN;
        }
        if ply == style.most_plies {
            let (position, grid) = (game.position, game.grid());
            let jumps = i16::from(position.mobility(grid));
            let replies = i16::from(position.opposite().mobility(grid.opposite()));
            let Measure::Moves(own, opponent) = style.measure else {
                unreachable!()
            };
            return match ply % 2 {
                0 => jumps * own - replies * opponent,
                _ => jumps * opponent - replies * own,
            };
        }
        game.legal_moves()
            .iter()
            .map(|&next| worth(game, next, style, ply))
            .max()
            .unwrap()
    }

    fn worth(game: &mut Game, next: Move, style: &Style, ply: usize) -> i16 {
        game.play(next).unwrap();
        let score = -minimax(game, style, ply + 1);
        game.undo();
        score
    }

    #[test]
    fn pruning_and_ordering_keep_the_minimax_choice() {
        for (seed, &level) in (0..15).zip(Level::ALL[1..].iter().cycle()) {
            let mut game = Game::new(Size::Six);
            while game.winner().is_none() {
                let style = || Style {
                    most_plies: 2 + seed as usize % 3,
                    budget: u16::MAX,
                    ..level.style(Size::Six)
                };
                let mut search = Negamax::new(&game, style(), Some(seed));
                let choice = search.run(u16::MAX).unwrap();
                if !game.is_opening() {
                    let best = minimax(&mut game, &style(), 0);
                    assert_eq!(
                        worth(&mut game, choice, &style(), 0),
                        best,
                        "seed {seed}, {choice}"
                    );
                }
                game.play(choice).unwrap();
            }
        }
    }
}
