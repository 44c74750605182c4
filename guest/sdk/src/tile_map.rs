//! A grid of tiles that redraws only those that change. `tile_map.s` compares and copies.

use ql_hardware::screen;

use crate::product::product;
use crate::{Canvas, Rect, Sheet, clock};

unsafe extern "C" {
    fn ql_tiles(
        count: usize,
        tile_bytes: usize,
        frames: usize,
        lines: usize,
        line_bytes: usize,
        wanted: *const u8,
        shown: *mut u8,
        target: *mut u16,
        tiles: *const u16,
    );
}

/// No sheet has a frame of this number.
const UNKNOWN: u8 = u8::MAX;

/// Tiles on the screen, each a frame of one sheet. It remembers what both screens show, so a
/// double-buffered view scrolls a tile at a time for the cost of the tiles that differ.
pub struct TileMap<'a, const COLUMNS: usize, const ROWS: usize> {
    sheet: Sheet<'a>,
    frames: usize,
    /// The word at the top left corner.
    first: usize,
    row_words: u16,
    shown: [[[u8; COLUMNS]; ROWS]; 2],
    age: u8,
}

impl<'a, const COLUMNS: usize, const ROWS: usize> TileMap<'a, COLUMNS, ROWS> {
    /// A map with its top left corner here, `x` rounded down to a multiple of 8. Panics unless it
    /// fits the screen, and the tiles are opaque, 16 or 32 wide and at most 32 high.
    pub fn new(sheet: Sheet<'a>, x: u16, y: u16) -> Self {
        let tile = sheet.frame(0);
        assert!(!tile.masked && matches!((tile.columns, tile.rows), (2 | 4, 1..=32)));
        let (column, line) = (usize::from(x / 8), usize::from(y));
        assert!(COLUMNS > 0 && column + COLUMNS * usize::from(tile.columns) <= 64);
        assert!(line + ROWS * usize::from(tile.rows) <= screen::LINES);
        Self {
            sheet,
            frames: sheet.0.words.len() / tile.words.len(),
            first: line * 64 + column,
            row_words: 64 * tile.rows,
            shown: [[[UNKNOWN; _]; _]; _],
            age: 0,
        }
    }

    /// Makes one row show these frames. A frame that the sheet lacks leaves its place as it is.
    /// Panics unless `screen` is [`Ql::screen`](crate::Ql::screen).
    pub fn draw_row(&mut self, screen: &mut Canvas, row: usize, frames: &[u8; COLUMNS]) {
        assert!(screen.area == Rect::SCREEN);
        if core::mem::replace(&mut self.age, screen.page.age) != self.age {
            self.forget();
        }
        clock::glance();
        let shown = &mut self.shown[usize::from(screen.page.is_second)][row];
        let tiles = self.sheet.0;
        let first = self.first + product(row as u16, self.row_words);
        // SAFETY: `new` saw that the map fits, and the routine checks each frame's number.
        unsafe {
            ql_tiles(
                COLUMNS,
                product(2 * tiles.columns, tiles.rows),
                self.frames,
                tiles.rows.into(),
                (2 * tiles.columns).into(),
                frames.as_ptr(),
                shown.as_mut_ptr(),
                screen.words.as_mut_ptr().add(first),
                tiles.words.as_ptr(),
            );
        }
    }

    /// Has every tile drawn again, after something else has been drawn over them.
    #[inline(never)]
    pub fn forget(&mut self) {
        self.shown = [[[UNKNOWN; _]; _]; _];
    }
}
