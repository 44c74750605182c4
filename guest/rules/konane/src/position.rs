//! A position as two longs. A stone never leaves its colour of square, so each player needs only
//! 32 bits: four to a rank, at `4 × rank + file ÷ 2`.
//!
//! A hop joins two of a player's squares, and is named by the bit of the lower. It is open when
//! a rival lies between them and just one is occupied, which a few shifts find for the whole board.

use crate::{Move, Player, Size, Square};

/// The hops that fit on the board, for one player.
#[derive(Clone, Copy, Default)]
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

    /// The player's squares round the edge of the 8×8 board.
    #[inline(always)]
    fn edge(self) -> u32 {
        let has_a1 = self.level & 1 != 0;
        if has_a1 { 0xF181_818F } else { 0xF818_181F }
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

/// The bits in three sets, all counted at once. Quicker than [`count`] when there are many.
#[inline(always)]
fn count_all([a, b, c]: [u32; 3]) -> u8 {
    let by_nibble = |bits: u32| {
        let pairs = bits - (bits >> 1 & 0x5555_5555);
        (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333)
    };
    let (ones, twos) = (a ^ b ^ c, a & b | (a ^ b) & c);
    let nibbles = by_nibble(ones) + 2 * by_nibble(twos);
    let bytes = (nibbles & 0x0F0F_0F0F) + (nibbles >> 4 & 0x0F0F_0F0F);
    let halves = bytes as u16 + (bytes >> 16) as u16;
    halves as u8 + (halves >> 8) as u8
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

    /// This player's stones that can jump, and the rivals that they would take first.
    #[inline(always)]
    fn threats(self, grid: Grid) -> (u32, u32) {
        let Hops { across, up } = self.hops(grid);
        (
            self.own & (across | across << 1 | up | up << 8),
            across & grid.level | (across & grid.staggered) << 1 | up << 4,
        )
    }

    /// How far ahead this player stands on the 8×8 board, or `None` if the other cannot jump.
    ///
    /// The points are for jumps that are likely to keep: one for each rival that can be taken,
    /// another if it cannot jump away, and one for each jumper on the edge, where it is harder to
    /// take. A stone off the edge costs a point, since it gives the other side something to jump.
    #[inline(always)]
    pub fn lead(self, grid: Grid) -> Option<i16> {
        let (jumpers, prey) = self.threats(grid);
        let (rival_jumpers, rival_prey) = self.opposite().threats(grid.opposite());
        let points = |stones: u32, jumpers: u32, prey: u32, fleeing: u32, edge: u32| {
            i16::from(count_all([
                prey,
                prey & !fleeing,
                jumpers & edge | !(stones | edge),
            ]))
        };
        (rival_jumpers != 0).then(|| {
            points(self.own, jumpers, prey, rival_jumpers, grid.edge())
                - points(
                    self.rival,
                    rival_jumpers,
                    rival_prey,
                    jumpers,
                    grid.opposite().edge(),
                )
        })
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

#[cfg(test)]
mod tests {
    use crate::{Game, Level, Move, Search, Size, Square};

    /// The points of the player to move and of the other, square by square.
    fn points(game: &Game) -> [i16; 2] {
        let hops = |from: Square| {
            let is_hop = move |&Move { from, to }: &Move| {
                (from.file == to.file || from.rank == to.rank)
                    && from.distance(to) == 2
                    && [from, from.towards(to), to].map(|at| game.stone(at).is_some())
                        == [true, true, false]
            };
            Size::Eight
                .squares()
                .map(move |to| Move { from, to })
                .filter(is_hop)
        };
        let mut points = [0; 2];
        for square in Size::Eight.squares().filter(|&at| game.stone(at).is_some()) {
            let side = usize::from(square.owner() != game.to_move());
            let can_jump = hops(square).next().is_some();
            let mut all = Size::Eight.squares().flat_map(hops);
            if all.any(|hop| hop.from.towards(hop.to) == square) {
                points[1 - side] += if can_jump { 1 } else { 2 };
            }
            let is_edge = square.file % 7 == 0 || square.rank % 7 == 0;
            points[side] += if is_edge { can_jump.into() } else { -1 };
        }
        points
    }

    #[test]
    fn the_lead_is_the_difference_in_points() {
        for seed in 0..10 {
            let mut game = Game::new(Size::Eight);
            while let Some(search) = Search::new(&game, Level::One, seed) {
                game.play(search.finish()).unwrap();
                let [next, last] = points(&game);
                let expected = (game.jump_count(game.to_move()) > 0).then_some(last - next);
                let lead = game.position.opposite().lead(game.grid().opposite());
                assert_eq!(lead, expected, "seed {seed}");
            }
        }
    }
}
