//! How each computer player searches.

use crate::Size;

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Plays a random legal move.
    One = 1,
    /// Plays the first legal move, but takes an immediate win and avoids an immediate loss.
    Two,
    /// Seeks the most moves for itself.
    Three,
    /// Seeks its own moves minus the opponent's.
    Four,
    /// Seeks mostly the fewest moves for the opponent.
    Five,
    /// Searches for forced wins. On 6×6 it has a book, and never loses as White. On 8×8 it also
    /// judges which jumps will keep.
    Six,
}

/// How a position is scored.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// What each of its own moves is worth, and what each of the opponent's costs.
    Moves(i16, i16),
    /// By `Position::lead`, which is steady enough to drop lopsided lines early.
    Lead,
}

pub(crate) struct Style {
    pub measure: Measure,
    pub most_plies: usize,
    /// Positions that it may visit. This sets the time that a move takes on the QL.
    pub budget: u16,
}

/// The deepest that any level looks.
pub(crate) const MOST_PLIES: usize = 16;

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Self] = &[
        Self::One,
        Self::Two,
        Self::Three,
        Self::Four,
        Self::Five,
        Self::Six,
    ];

    /// The level with this number, counting from 1.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// The level's number, counting from 1.
    pub const fn number(self) -> u8 {
        self as u8
    }

    pub(crate) fn style(self, size: Size) -> Style {
        use Measure::*;
        let (measure, most_plies, budget) = match self {
            Self::One => (Moves(0, 0), 0, 0),
            Self::Two => (Moves(0, 0), 2, u16::MAX),
            Self::Three => (Moves(1, 0), MOST_PLIES, 200),
            Self::Four => (Moves(1, 1), MOST_PLIES, 600),
            Self::Five => (Moves(1, 2), MOST_PLIES, 7000),
            Self::Six if size == Size::Six => (Moves(1, 2), MOST_PLIES, 7800),
            Self::Six => (Lead, MOST_PLIES, 5000),
        };
        Style {
            measure,
            most_plies,
            budget,
        }
    }
}
