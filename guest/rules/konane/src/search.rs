//! The choice of a move: from the book, by a proof, or by negamax, whichever answers first.

use crate::book::{self, BOOK, Entry};
use crate::negamax::Negamax;
use crate::prover::{Prover, Verdict};
use crate::{Game, Level, Move, Player, Size};

/// When level 6 tries for a proof, and how it then shares out its time.
pub(crate) struct Attempt {
    /// With more stones than this, a proof is out of reach.
    pub most_stones: u8,
    /// The positions that the proof may visit.
    budget: i16,
    /// Those that are left for negamax.
    budget_after: u16,
}

impl Attempt {
    pub fn on(size: Size) -> Self {
        let (most_stones, budget, budget_after) = match size {
            Size::Six => (24, 5500, 3000),
            Size::Eight => (28, 3000, 2900),
        };
        Self {
            most_stones,
            budget,
            budget_after,
        }
    }
}

/// The choice of one move. It depends only on the moves so far, the level and the seed, however
/// the work is divided between calls of [`Search::run`].
pub struct Search {
    /// The move, if the book or a proof has given it.
    known: Option<Move>,
    /// The budget of a proof that has yet to begin.
    proof_due: Option<i16>,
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
        if game.winner().is_some() {
            return None;
        }
        // The book answers for one way of searching, so here the seed must play no part.
        let by_book =
            level == Level::Six && game.size() == Size::Six && game.to_move() == Player::White;
        let turned = by_book && game.history()[0].from.file >= 3;
        let game = if turned { &game.turned() } else { game };
        let seed = (!by_book && (level != Level::Two || game.is_opening())).then_some(seed);
        let known = by_book.then(|| book::look_up(book, game)).flatten();

        let (mut style, attempt) = (level.style(game.size()), Attempt::on(game.size()));
        let proves = level == Level::Six
            && known.is_none()
            && game.position.stones() <= attempt.most_stones
            && game.jump_count(game.to_move()) > 1;
        if proves {
            style.budget = attempt.budget_after;
        }
        Some(Self {
            known,
            proof_due: proves.then_some(attempt.budget),
            prover: None,
            negamax: Negamax::new(game, style, seed),
            player: game.to_move(),
            turned,
        })
    }

    /// Apart from `with_book`, so that the QL's stack need not hold copies of both searches.
    #[inline(never)]
    fn begin_proof(&mut self) {
        let begin = |budget| Prover::new(self.negamax.start, self.negamax.grid, budget);
        self.prover = self.proof_due.take().map(begin);
    }

    /// Visits about `nodes` more positions, and returns the move once it is chosen.
    pub fn run(&mut self, nodes: u16) -> Option<Move> {
        if self.proof_due.is_some() {
            self.begin_proof();
        }
        if let Some(prover) = &mut self.prover {
            let pause = i32::from(prover.budget) - i32::from(nodes);
            let mut verdict = None;
            while verdict.is_none() && i32::from(prover.budget) > pause {
                verdict = prover.step();
            }
            if let Verdict::Win(next) = verdict? {
                self.known = Some(self.negamax.start.jump_to(next, self.player));
            }
            self.prover = None;
        }
        let choice = self.known.or_else(|| self.negamax.run(nodes))?;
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
