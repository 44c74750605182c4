//! The choice of a move: from the book, by a proof, or by negamax, whichever answers first.

use crate::book::{self, BOOK, Entry};
use crate::negamax::Negamax;
use crate::prover::{Prover, Verdict};
use crate::{Game, Level, Move, Player, Size};

/// The positions that level 6 may spend on a proof, and what that leaves for negamax.
const PROOF_BUDGET: i16 = 5500;
const BUDGET_AFTER_PROOF: u16 = 3000;

/// With more stones than this, a proof is out of reach.
pub(crate) fn most_stones_for_proof(size: Size) -> u8 {
    match size {
        Size::Six => 24,
        Size::Eight => 30,
    }
}

/// The choice of one move. It depends only on the moves so far, the level and the seed, however
/// the work is divided between calls of [`Search::run`].
pub struct Search {
    prover: Option<Prover>,
    negamax: Negamax,
    player: Player,
    /// Whether the board is seen upside down, so that one book serves opposite openings.
    turned: bool,
}

impl Search {
    /// Starts to choose a move for the player whose turn it is, unless the game is over.
    pub fn new(game: &Game, level: Level, seed: u32) -> Option<Self> {
        Self::with_book(game, level, seed, BOOK)
    }

    /// For the lab, which makes the book.
    #[doc(hidden)]
    #[inline(never)]
    pub fn with_book(game: &Game, level: Level, seed: u32, book: &[Entry]) -> Option<Self> {
        // The book answers for one way of searching, so here the seed must play no part.
        let by_book =
            level == Level::Six && game.size() == Size::Six && game.to_move() == Player::White;
        let turned = by_book && game.history()[0].from.file >= 3;
        let game = if turned { &game.turned() } else { game };
        let seed = (!by_book && (level != Level::Two || game.is_opening())).then_some(seed);
        let mut negamax = Negamax::new(game, level.style(), seed)?;
        if by_book && let Some(choice) = book::look_up(book, game) {
            negamax.decide(choice);
        }

        let proves = level == Level::Six
            && negamax.run(0).is_none()
            && game.position.stones() <= most_stones_for_proof(game.size());
        if proves {
            negamax.style.budget = BUDGET_AFTER_PROOF;
        }
        Some(Self {
            prover: proves.then(|| Prover::new(game.position, game.grid(), PROOF_BUDGET)),
            negamax,
            player: game.to_move(),
            turned,
        })
    }

    /// Visits about `nodes` more positions, and returns the move once it is chosen.
    pub fn run(&mut self, nodes: u16) -> Option<Move> {
        if let Some(prover) = &mut self.prover {
            let pause = i32::from(prover.budget) - i32::from(nodes);
            let mut verdict = None;
            while verdict.is_none() && i32::from(prover.budget) > pause {
                verdict = prover.step();
            }
            if let Verdict::Win(next) = verdict? {
                self.negamax
                    .decide(self.negamax.start.jump_to(next, self.player));
            }
            self.prover = None;
        }
        let choice = self.negamax.run(nodes)?;
        Some(if self.turned {
            choice.turned(Size::Six)
        } else {
            choice
        })
    }

    /// Chooses the move without pausing.
    pub fn finish(mut self) -> Move {
        loop {
            if let Some(choice) = self.run(u16::MAX) {
                return choice;
            }
        }
    }
}
