//! A game in progress: the position and the moves that led to it.

use core::ops::{Deref, DerefMut};

use crate::position::{Grid, Hops, Position};
use crate::{Move, MoveError, Player, Size, Square};

/// Four along each rank and file, as in `xo.o.ox.`.
const MOST_JUMPS: usize = 64;

/// A list of moves, used as a slice. It has room for all the moves of a position, and for all
/// those of a game, since each takes a stone off the board.
#[derive(Clone)]
pub struct Moves {
    moves: [Move; MOST_JUMPS],
    length: usize,
}

impl Moves {
    const EMPTY: Self = Self {
        moves: [Move::removal(Square { file: 0, rank: 0 }); _],
        length: 0,
    };

    fn push(&mut self, next: Move) {
        self.moves[self.length] = next;
        self.length += 1;
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.moves[..self.length]
    }
}

impl DerefMut for Moves {
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.moves[..self.length]
    }
}

/// A game of Könane.
#[derive(Clone)]
pub struct Game {
    size: Size,
    /// As the player to move sees it.
    pub(crate) position: Position,
    history: Moves,
}

impl Game {
    /// A full board, with Black to remove a stone.
    #[inline(never)]
    pub fn new(size: Size) -> Self {
        Self {
            size,
            position: Position::full(size),
            history: Moves::EMPTY,
        }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The moves so far, from Black's removal.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Player {
        if self.history.length.is_multiple_of(2) {
            Player::Black
        } else {
            Player::White
        }
    }

    /// Whether the next move is a removal.
    pub fn is_opening(&self) -> bool {
        self.history.length < 2
    }

    /// Whose stone is on a square, if any.
    pub fn stone(&self, square: Square) -> Option<Player> {
        let owner = square.owner();
        self.seen_by(owner).has(square).then_some(owner)
    }

    /// How many jumps a player would have, were it their turn.
    #[inline(never)]
    pub fn jump_count(&self, player: Player) -> u8 {
        let mut count = 0;
        self.for_each_jump(player, &mut |_| count += 1);
        count
    }

    pub(crate) fn grid(&self) -> Grid {
        Grid::new(self.size, self.to_move())
    }

    fn seen_by(&self, player: Player) -> Position {
        if player == self.to_move() {
            self.position
        } else {
            self.position.opposite()
        }
    }

    #[inline(never)]
    fn for_each_jump(&self, player: Player, visit: &mut dyn FnMut(Position)) {
        let grid = Grid::new(self.size, player);
        let mut jumps = self.seen_by(player).jumps(grid);
        while let Some(next) = jumps.next(grid, Hops::default()) {
            visit(next);
        }
    }

    /// The winner, once the player to move cannot.
    pub fn winner(&self) -> Option<Player> {
        let player = self.to_move();
        (!self.is_opening() && self.jump_count(player) == 0).then(|| player.opponent())
    }

    /// The moves open to the player whose turn it is.
    pub fn legal_moves(&self) -> Moves {
        let mut moves = Moves::EMPTY;
        if self.is_opening() {
            for square in self
                .size
                .squares()
                .filter(|&square| self.may_remove(square))
            {
                moves.push(Move::removal(square));
            }
        } else {
            let player = self.to_move();
            self.for_each_jump(player, &mut |next| {
                moves.push(self.position.jump_to(next, player))
            });
        }
        moves
    }

    fn may_remove(&self, square: Square) -> bool {
        let Square { file, rank } = square;
        let side = self.size.side();
        match self.history.first() {
            Some(Move { from: gap, .. }) => square.distance(*gap) == 1,
            // Black's corners and centre squares all lie on its long diagonal.
            None => file + rank == side - 1 && [0, side / 2 - 1].contains(&file.min(rank)),
        }
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, next: Move) -> Result<(), MoveError> {
        if !self.legal_moves().contains(&next) {
            return Err(MoveError::Illegal);
        }
        self.record(next);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let last = *self.history.last()?;
        self.position = self.position.opposite().toggled(last);
        self.history.length -= 1;
        Some(last)
    }

    /// The same game, seen from the other side of the board.
    pub(crate) fn turned(&self) -> Self {
        let mut game = Self::new(self.size);
        for played in self.history() {
            game.record(played.turned(self.size));
        }
        game
    }

    #[inline(never)]
    fn record(&mut self, next: Move) {
        self.position = self.position.toggled(next).opposite();
        self.history.push(next);
    }

    /// How many sequences of `depth` moves start here.
    pub fn perft(&mut self, depth: u8) -> u64 {
        let moves = self.legal_moves();
        if depth < 2 {
            return if depth == 0 { 1 } else { moves.length as u64 };
        }
        let count = |&next: &Move| {
            self.record(next);
            let count = self.perft(depth - 1);
            self.undo();
            count
        };
        moves.iter().map(count).sum()
    }
}
