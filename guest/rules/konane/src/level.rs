//! How each computer player searches.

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
    /// As level 5, with a book and a search for forced wins. It never loses 6×6 as White.
    Six,
}

pub(crate) struct Style {
    /// What each of its own moves is worth at the search's horizon.
    pub own_weight: i16,
    /// What each of the opponent's moves costs.
    pub opponent_weight: i16,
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

    pub(crate) fn style(self) -> Style {
        let (own_weight, opponent_weight, most_plies, budget) = match self {
            Self::One => (0, 0, 0, 0),
            Self::Two => (0, 0, 2, u16::MAX),
            Self::Three => (1, 0, MOST_PLIES, 200),
            Self::Four => (1, 1, MOST_PLIES, 600),
            Self::Five => (1, 2, MOST_PLIES, 7000),
            Self::Six => (1, 2, MOST_PLIES, 7800),
        };
        Style {
            own_weight,
            opponent_weight,
            most_plies,
            budget,
        }
    }
}
