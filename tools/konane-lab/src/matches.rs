//! Matches between computer players.

use std::hash::{DefaultHasher, Hash, Hasher};

use konane_rules::{Game, Level, Move, Player, Search, Size};

use crate::after;

#[derive(Clone, Copy)]
pub enum Entrant {
    Level(Level),
    /// Two plies, for its own moves minus twice the opponent's, with ties broken at random.
    Baseline,
}

impl Entrant {
    fn choose(self, game: &Game, seed: u32) -> Option<Move> {
        match self {
            Self::Level(level) => Search::new(game, level, seed).map(Search::finish),
            Self::Baseline => game.legal_moves().iter().copied().max_by_key(|&next| {
                let mut lot = DefaultHasher::new();
                (seed, game.history().len(), next.to_string()).hash(&mut lot);
                let worth = (!game.is_opening()).then(|| worst_reply(&after(game, next)));
                (worth, lot.finish())
            }),
        }
    }
}

/// The baseline's score for the player who has just moved.
fn worst_reply(game: &Game) -> i16 {
    let opponent = game.to_move();
    let score = |&reply: &Move| {
        let game = after(game, reply);
        match game.jump_count(opponent.opponent()) {
            0 => i16::MIN,
            own => i16::from(own) - 2 * i16::from(game.jump_count(opponent)),
        }
    };
    game.legal_moves()
        .iter()
        .map(score)
        .min()
        .unwrap_or(i16::MAX)
}

/// How many games `first` wins as Black and as White. It is Black when the seed is even.
pub fn play(size: Size, first: Entrant, second: Entrant, first_seed: u32, games: u32) -> [u32; 2] {
    let mut wins = [0; 2];
    for seed in (0..games).map(|game| first_seed.wrapping_add(game)) {
        let colour = [Player::Black, Player::White][seed as usize % 2];
        let entrant = |game: &Game| {
            if game.to_move() == colour {
                first
            } else {
                second
            }
        };
        let mut game = Game::new(size);
        while let Some(next) = entrant(&game).choose(&game, seed) {
            game = after(&game, next);
        }
        wins[colour as usize] += u32::from(game.winner() == Some(colour));
    }
    wins
}
