//! Squares, players and moves, and how they are written.

use core::{fmt, str::FromStr};

/// The size of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// 6×6.
    Six = 6,
    /// 8×8.
    Eight = 8,
}

impl Size {
    /// The number of squares along a side.
    pub const fn side(self) -> u8 {
        self as u8
    }

    /// Every square, rank by rank from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let squares = (0..8 * self.side()).map(|index| Square {
            file: index % 8,
            rank: index / 8,
        });
        squares.filter(move |square| square.file < self.side())
    }
}

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Has the top left square, and moves first.
    Black,
    /// Moves second.
    White,
}

impl Player {
    /// The other side.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// A square, counted from zero at the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    /// 0 is file `a`.
    pub file: u8,
    /// 0 is rank 1.
    pub rank: u8,
}

impl Square {
    /// Whose stones stand here: a jump never changes a stone's colour of square.
    pub const fn owner(self) -> Player {
        if (self.file ^ self.rank) & 1 == 1 {
            Player::Black
        } else {
            Player::White
        }
    }

    /// The square next to this one on the way to `to`.
    pub fn towards(self, to: Self) -> Self {
        let step = |from: u8, to: u8| from.wrapping_add_signed(to.cmp(&from) as i8);
        Self {
            file: step(self.file, to.file),
            rank: step(self.rank, to.rank),
        }
    }

    /// How many steps along ranks and files lead to `other`.
    pub const fn distance(self, other: Self) -> u8 {
        self.file.abs_diff(other.file) + self.rank.abs_diff(other.rank)
    }

    /// The square's name in ASCII, such as `c4`.
    pub const fn name(self) -> [u8; 2] {
        [b'a'.wrapping_add(self.file), b'1'.wrapping_add(self.rank)]
    }
}

/// A jump, by its first and last squares. In a removal the two are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move {
    /// Where the stone starts.
    pub from: Square,
    /// Where it stops.
    pub to: Square,
}

impl Move {
    /// The opening move that takes a stone off the board.
    pub const fn removal(square: Square) -> Self {
        Self {
            from: square,
            to: square,
        }
    }

    /// The same move, seen from the other side of the board.
    pub(crate) fn turned(self, size: Size) -> Self {
        let turn = |Square { file, rank }| Square {
            file: size.side() - 1 - file,
            rank: size.side() - 1 - rank,
        };
        Self {
            from: turn(self.from),
            to: turn(self.to),
        }
    }

    /// Whether this is one of the two opening moves.
    pub fn is_removal(self) -> bool {
        self.from == self.to
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveError {
    /// The text is not a move.
    Notation,
    /// The rules forbid the move here.
    Illegal,
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Notation => "not a move: write a removal as c4 and a jump as c6-c4",
            Self::Illegal => "not a legal move in this position",
        })
    }
}

impl core::error::Error for MoveError {}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name()
            .into_iter()
            .try_for_each(|byte| fmt::Write::write_char(f, byte.into()))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_removal() {
            self.from.fmt(f)
        } else {
            write!(f, "{}-{}", self.from, self.to)
        }
    }
}

impl FromStr for Square {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        match *text.as_bytes() {
            [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8'] => Ok(Self {
                file: file.to_ascii_lowercase() - b'a',
                rank: rank - b'1',
            }),
            _ => Err(MoveError::Notation),
        }
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let (from, to) = text.split_once('-').unwrap_or((text, text));
        Ok(Self {
            from: from.parse()?,
            to: to.parse()?,
        })
    }
}
