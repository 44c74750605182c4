//! Chance, which decides when a push succeeds and where the amoeba grows.

use crate::Direction;

/// The odds of what always happens.
pub const CERTAIN: u16 = 40_000;

/// A source of chance.
pub trait Dice {
    /// True `odds` times in [`CERTAIN`].
    fn wins(&mut self, odds: u16) -> bool;

    /// Any of the four.
    fn direction(&mut self) -> Direction;
}

/// The game's own. They start alike in every cave, so the same moves have the same outcome.
#[derive(Clone, Default)]
pub struct GameDice(u16);

impl GameDice {
    /// In words, which the 68008 multiplies in one instruction.
    fn roll(&mut self) -> u16 {
        self.0 = self.0.wrapping_mul(25_173).wrapping_add(13_849);
        self.0
    }
}

impl Dice for GameDice {
    fn wins(&mut self, odds: u16) -> bool {
        (((u32::from(self.roll()) * u32::from(CERTAIN)) >> 16) as u16) < odds
    }

    fn direction(&mut self) -> Direction {
        Direction::ALL[usize::from(self.roll() >> 14)]
    }
}
