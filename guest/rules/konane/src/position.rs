//! A position as two longs. A stone never leaves its colour of square, so each player needs only
//! 32 bits: four to a rank, at `4 × rank + file ÷ 2`.
//!
//! A hop joins two of a player's squares, and is named by the bit of the lower. It is open when
//! a rival lies between them and just one is occupied, which a few shifts find for the whole board.

use crate::{Move, Player, Size, Square};

/// The hops that fit on the board, for one player.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// Hops across, on ranks where the rival between has the same bit as the hop.
    level: u32,
    /// Hops across, on ranks where it has the next.
    staggered: u32,
    up: u32,
}

impl Grid {
    pub fn new(size: Size, player: Player) -> Self {
        let (across, up) = match size {
            Size::Six => (0x0033_3333, 0x0000_7777),
            Size::Eight => (0x7777_7777, 0x00FF_FFFF),
        };
        let white = Self {
            level: across & 0x0F0F_0F0F,
            staggered: across & 0xF0F0_F0F0,
            up,
        };
        match player {
            Player::Black => white.opposite(),
            Player::White => white,
        }
    }

    /// The other player's.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self {
            level: self.staggered,
            staggered: self.level,
            up: self.up,
        }
    }
}

/// A set of hops along ranks and along files, in either sense.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hops {
    across: u32,
    up: u32,
}

/// The stones, as one of the players sees them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub own: u32,
    pub rival: u32,
}

fn bit(Square { file, rank }: Square) -> u32 {
    1 << (4 * rank + file / 2)
}

/// Quicker than `count_ones` on a 68008, for the few bits that there are.
#[inline(always)]
fn count(mut bits: u32, mut total: u8) -> u8 {
    while bits != 0 {
        (total, bits) = (total + 1, bits & (bits - 1));
    }
    total
}

impl Position {
    pub fn full(size: Size) -> Self {
        let stones = if size == Size::Six {
            0x0077_7777
        } else {
            u32::MAX
        };
        Self {
            own: stones,
            rival: stones,
        }
    }

    /// As the other player sees it.
    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self {
            own: self.rival,
            rival: self.own,
        }
    }

    pub fn stones(self) -> u8 {
        count(self.own, count(self.rival, 0))
    }

    /// Whether this player has a stone on one of its squares.
    pub fn has(self, square: Square) -> bool {
        (square.file | square.rank) < 8 && self.own & bit(square) != 0
    }

    /// Plays one of this player's moves, or takes it back.
    #[inline(never)]
    pub fn toggled(mut self, Move { mut from, to }: Move) -> Self {
        self.own ^= bit(from) | bit(to);
        while from != to {
            let captured = from.towards(to);
            self.rival ^= bit(captured);
            from = captured.towards(to);
        }
        self
    }

    /// The jump of `player`'s that leads from here to `next`.
    #[inline(never)]
    pub fn jump_to(self, next: Self, player: Player) -> Move {
        let square = |bit: u32| {
            let index = bit.trailing_zeros() as u8;
            let rank = index / 4;
            Square {
                file: index % 4 * 2 + (!(rank ^ player as u8) & 1),
                rank,
            }
        };
        Move {
            from: square(self.own & !next.own),
            to: square(next.own & !self.own),
        }
    }

    #[inline(always)]
    fn hops(self, grid: Grid) -> Hops {
        let Self { own, rival } = self;
        Hops {
            across: (rival & grid.level | rival >> 1 & grid.staggered) & (own ^ own >> 1),
            up: rival >> 4 & grid.up & (own ^ own >> 8),
        }
    }

    /// How many jumps this player can begin.
    #[inline(always)]
    pub fn mobility(self, grid: Grid) -> u8 {
        let Hops { across, up } = self.hops(grid);
        count(across, count(up, 0))
    }

    #[inline(always)]
    pub fn jumps(self, grid: Grid) -> Jumps {
        Jumps {
            start: self,
            untried: self.hops(grid),
            reached: self,
            ..Jumps::default()
        }
    }
}

/// A player's jumps, one at a time, so that a search which cuts off need not list them all.
#[derive(Clone, Copy, Default)]
pub(crate) struct Jumps {
    start: Position,
    untried: Hops,
    /// The first hop of the latest jump.
    pub first: Hops,
    reached: Position,
    /// The hop that would carry that jump on, if there is one.
    onward: Hops,
}

impl Jumps {
    /// The position after the next jump. Those that begin with the `favourite` hop come first.
    #[inline(always)]
    pub fn next(&mut self, grid: Grid, favourite: Hops) -> Option<Position> {
        let (mut hop, mut position) = (self.onward, self.reached);
        if hop.across | hop.up == 0 {
            let Hops { across, up } = self.untried;
            hop = Hops {
                across: across & favourite.across,
                up: up & favourite.up,
            };
            if hop.across | hop.up == 0 {
                match (across, up) {
                    (0, 0) => return None,
                    (0, _) => hop.up = up & up.wrapping_neg(),
                    _ => hop.across = across & across.wrapping_neg(),
                }
            }
            self.untried = Hops {
                across: across ^ hop.across,
                up: up ^ hop.up,
            };
            (self.first, position) = (hop, self.start);
        }
        let Hops { across, up } = hop;
        if across != 0 {
            let beyond = if position.own & across != 0 {
                across << 1
            } else {
                across >> 1
            };
            position.own ^= across | across << 1;
            position.rival ^= if across & grid.level != 0 {
                across
            } else {
                across << 1
            };
            self.onward.across = beyond & position.hops(grid).across;
        } else {
            let beyond = if position.own & up != 0 {
                up << 8
            } else {
                up >> 8
            };
            position.own ^= up | up << 8;
            position.rival ^= up << 4;
            self.onward.up = beyond & position.hops(grid).up;
        }
        self.reached = position;
        Some(position)
    }
}
