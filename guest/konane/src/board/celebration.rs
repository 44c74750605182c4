//! A human's win: a banner, and waves of fireworks that spread from it across the board.

use konane_rules::{Game, Player, Square};
use ql_sdk::{Ink, Key, Rect};

use super::{Board, Tile, Tiles};
use crate::console::{Border, Console};

/// A little longer than the victory tune.
const FRAMES: u32 = 135;
/// The least that the waves take to move on by a square.
const STEP_FRAMES: u32 = 6;

impl Board<'_> {
    /// Any key cuts this short. It leaves the board as the game has it.
    #[inline(never)]
    pub fn celebrate(&mut self, console: &mut Console, game: &Game, winner: Player, words: &[u8]) {
        let (last, position) = (self.size.side() - 1, Tiles::of(game));
        // Twice the steps from the middle of the board, across and up.
        let offset = |at: Square| ((2 * at.file).abs_diff(last), (2 * at.rank).abs_diff(last));
        let is_covered = |square| matches!(offset(square), (across, 1) if across < last);
        self.draw_banner(console, words);

        let first_frame = console.ql.frames();
        for step in 0..u8::MAX {
            let start = console.ql.frames();
            if start.wrapping_sub(first_frame) >= FRAMES {
                break;
            }
            let mut tiles = Tiles(self.shown.0);
            for square in self.size.squares().filter(|&square| !is_covered(square)) {
                let (across, up) = offset(square);
                let age = step.wrapping_sub((across + up) / 2) % 4;
                let tile = match (game.stone(square) == Some(winner), age) {
                    (true, 0 | 1) => Tile::Ringed,
                    (false, 0) => Tile::Shattering,
                    (false, 1) => Tile::Dust,
                    _ => position.get(square),
                };
                tiles.set(square, tile);
                console.poll();
            }
            self.show(console, &tiles);
            while console.ql.frames().wrapping_sub(start) < STEP_FRAMES {
                console.wait(1);
            }
            if let Some(&key) = console.ql.keyboard.taps().first() {
                // These would go on to start a new game before the result was seen.
                if matches!(key, Key::Space | Key::Enter | Key::F5) {
                    console.ql.keyboard.next_tap();
                }
                break;
            }
        }
        for square in self.size.squares() {
            self.set(console, square, position.get(square));
            console.poll();
        }
    }

    /// Covers the two middle ranks, but for their ends.
    fn draw_banner(&self, console: &mut Console, words: &[u8]) {
        let side = self.size.side();
        let corner = self.area(Square {
            file: 1,
            rank: side / 2,
        });
        let area = Rect {
            width: corner.width * i16::from(side - 2),
            height: corner.height * 2,
            ..corner
        };
        let (middle, y) = (area.x + area.width / 2, area.y + corner.height);
        console.erase(area);
        console.poll();
        console.border(
            Border::Teeth,
            Rect {
                y: y - 27,
                height: 54,
                ..area
            },
        );
        console.poll();
        console.heading(Ink::WHITE, middle, y - 12, words);
        console.centred(Ink::GREEN, middle, y + 3, b"Lanakila! Victory!");
    }
}
