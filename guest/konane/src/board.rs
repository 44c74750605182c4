//! The board on the screen.

mod celebration;

use konane_rules::{Game, Move, Player, Size, Square};
use ql_sdk::{Ink, Rect, Sheet, Sprite, reserve};

use crate::assets;
use crate::console::{Border, Console};
use crate::patches::Patches;

pub const FRAME: Rect = Rect::new(16, 2, 352, 228);

/// What one square shows. All but a hollow come in each player's colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Stone,
    /// A stone that can move.
    Ringed,
    Landing,
    /// Where the last move passed.
    Track(Player),
    Shattering,
    Dust,
    Hollow,
}

/// A tile for each square, by rank and file.
pub struct Tiles([[Tile; 8]; 8]);

impl Tiles {
    /// The stones, and the track of the last move.
    pub fn of(game: &Game) -> Self {
        let mut tiles = Self([[Tile::Hollow; _]; _]);
        if let Some(&last) = game.history().last() {
            for square in path(last) {
                tiles.set(square, Tile::Track(last.from.owner()));
            }
        }
        for square in game
            .size()
            .squares()
            .filter(|&square| game.stone(square).is_some())
        {
            tiles.set(square, Tile::Stone);
        }
        tiles
    }

    fn get(&self, square: Square) -> Tile {
        self.0[usize::from(square.rank % 8)][usize::from(square.file % 8)]
    }

    pub fn set(&mut self, square: Square, tile: Tile) {
        self.0[usize::from(square.rank % 8)][usize::from(square.file % 8)] = tile;
    }
}

/// Every square of a move, from first to last.
fn path(Move { from, to }: Move) -> impl Iterator<Item = Square> {
    core::iter::successors(Some(from), move |&square| {
        (square != to).then(|| square.towards(to))
    })
}

/// Memory that serves whichever size of board is in play.
pub struct Workspace {
    tiles: &'static mut [u16],
    overlays: &'static mut [u16],
    patches: Patches,
}

impl Workspace {
    pub fn new() -> Self {
        let (tiles, overlays) = (
            reserve!(assets::TILES_6.words()),
            reserve!(assets::OVERLAYS_6.words()),
        );
        Self {
            tiles,
            overlays,
            patches: Patches::new(),
        }
    }
}

pub struct Board<'a> {
    size: Size,
    tiles: Sheet<'a>,
    overlays: Sheet<'a>,
    /// Where square `a1` is.
    corner: Rect,
    shown: Tiles,
    cursor: Option<Square>,
    pub patches: &'a mut Patches,
}

impl<'a> Board<'a> {
    /// Draws an empty board with its labels.
    pub fn new(console: &mut Console, workspace: &'a mut Workspace, size: Size) -> Self {
        let (tiles, overlays) = match size {
            Size::Six => (&assets::TILES_6, &assets::OVERLAYS_6),
            Size::Eight => (&assets::TILES_8, &assets::OVERLAYS_8),
        };
        let (tiles, overlays) = (
            tiles.unpack(workspace.tiles),
            overlays.unpack(workspace.overlays),
        );
        let (width, height, side) = (
            tiles.frame(0).width(),
            tiles.frame(0).height(),
            i16::from(size.side()),
        );
        let left = FRAME.x + (FRAME.width - side * width) / 2;
        let corner = Rect::new(
            left,
            FRAME.y + (FRAME.height + side * height) / 2 - height,
            width,
            height,
        );
        let shown = Tiles([[Tile::Hollow; _]; _]);
        let board = Self {
            size,
            tiles,
            overlays,
            corner,
            shown,
            cursor: None,
            patches: &mut workspace.patches,
        };

        let frame = Rect {
            x: left - 16,
            width: side * width + 32,
            ..FRAME
        };
        console.border(Border::Teeth, frame);
        for index in 0..size.side() {
            let square = Square {
                file: index,
                rank: index,
            };
            let (Rect { x, y, .. }, [file, rank]) = (board.area(square), square.name());
            console.centred(
                Ink::WHITE,
                x + width / 2,
                FRAME.y + FRAME.height + 1,
                &[file],
            );
            console.centred(Ink::WHITE, frame.x - 8, y + height / 2 - 5, &[rank]);
        }
        size.squares()
            .for_each(|square| board.draw(console, square));
        board
    }

    pub fn area(&self, square: Square) -> Rect {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.corner;
        Rect::new(
            x + i16::from(square.file) * width,
            y - i16::from(square.rank) * height,
            width,
            height,
        )
    }

    pub fn flying_stone(&self, player: Player) -> Sprite<'a> {
        self.overlays.frame(player as u8)
    }

    /// Redraws the squares that differ.
    pub fn show(&mut self, console: &mut Console, tiles: &Tiles) {
        for square in self.size.squares() {
            if tiles.get(square) != self.shown.get(square) {
                self.set(console, square, tiles.get(square));
                console.poll();
            }
        }
    }

    pub fn set(&mut self, console: &mut Console, square: Square, tile: Tile) {
        self.shown.set(square, tile);
        self.draw(console, square);
    }

    pub fn move_cursor(&mut self, console: &mut Console, to: Option<Square>) {
        let from = core::mem::replace(&mut self.cursor, to);
        if from != to {
            from.into_iter()
                .chain(to)
                .for_each(|square| self.draw(console, square));
        }
    }

    #[inline(never)]
    fn draw(&self, console: &mut Console, square: Square) {
        const CURSOR: u8 = 2;
        let own = 6 * square.owner() as u8;
        let frame = match self.shown.get(square) {
            Tile::Stone => own,
            Tile::Ringed => own + 1,
            Tile::Landing => own + 2,
            Tile::Track(player) => 6 * player as u8 + 3,
            Tile::Shattering => own + 4,
            Tile::Dust => own + 5,
            Tile::Hollow => 12,
        };
        let Rect { x, y, .. } = self.area(square);
        console.ql.screen.draw(self.tiles.frame(frame), x, y);
        if self.cursor == Some(square) {
            console.ql.screen.draw(self.overlays.frame(CURSOR), x, y);
        }
    }
}
