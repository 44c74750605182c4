//! What lies behind the objects, and is painted again where they have been.

use ql_hardware::screen;

use crate::canvas::clip;
use crate::product::product;
use crate::{Canvas, Rect, Sheet, Sprite, clock};

pub(super) const TILE_WIDTH: i16 = 32;
const TILE_HEIGHT: i16 = 16;
const TILE_BYTES: u16 = 128;
/// Across and down.
const MOST_TILES: usize = screen::LINES / TILE_HEIGHT as usize;

unsafe extern "C" {
    fn ql_restore(
        count: usize,
        stride: usize,
        patches: *const Patch,
        tiles: *const u16,
        cells: *const u16,
        origin: *mut u16,
    );
}

/// A part of a backdrop, in words and lines from its top left corner.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Patch {
    column: u16,
    line: u16,
    columns: u16,
    lines: u16,
}

/// A tile map or a picture.
pub struct Backdrop<'a> {
    pub(super) area: Rect,
    /// The picture, or all the tiles.
    art: Sprite<'a>,
    /// How many tiles there are, or 0.
    frames: u8,
    /// For each place, the distance in bytes to its tile. `stage.s` reads one beyond the last.
    cells: [u16; MOST_TILES * MOST_TILES + 1],
}

impl<'a> Backdrop<'a> {
    /// A grid of tiles that fills `area`, with these frames in reading order. Each tile is opaque and
    /// 32 across by 16 down, which in mode 8 is 16 pixels square.
    ///
    /// Panics unless `area` is whole tiles on the screen with `x` at a multiple of 8, and each of
    /// its places has a frame that the sheet has.
    #[track_caller]
    pub fn tiles(sheet: Sheet<'a>, area: Rect, frames: &[u8]) -> Self {
        let art = sheet.0;
        assert!(
            (art.width(), art.height()) == (TILE_WIDTH, TILE_HEIGHT),
            "a tile is 32 by 16"
        );
        assert!(
            (area.width & (TILE_WIDTH - 1) | area.height & (TILE_HEIGHT - 1)) == 0,
            "the area is not whole tiles"
        );
        let mut backdrop = Self::new(
            art,
            area,
            (size_of_val(art.words) / usize::from(TILE_BYTES)) as u8,
        );
        let (columns, rows) = backdrop.size();
        assert!(
            frames.len() == product(columns.into(), rows.into()),
            "the frames do not fill the area"
        );
        let mut frames = frames.iter();
        for row in 0..rows {
            (0..columns)
                .zip(&mut frames)
                .for_each(|(column, &frame)| _ = backdrop.set(column, row, frame));
        }
        backdrop
    }

    /// An opaque picture, with its top left corner here. Panics unless it is on the screen, with `x`
    /// at a multiple of 8.
    #[track_caller]
    pub fn picture(picture: Sprite<'a>, x: i16, y: i16) -> Self {
        Self::new(picture, picture.at(x, y), 0)
    }

    #[track_caller]
    fn new(art: Sprite<'a>, area: Rect, frames: u8) -> Self {
        assert!(!art.masked, "a backdrop is opaque");
        assert!(
            area.touches(Rect::SCREEN) && area.in_words().intersection(Rect::SCREEN) == area,
            "the area is not whole words of the screen"
        );
        Self {
            area,
            art,
            frames,
            cells: [0; _],
        }
    }

    /// In tiles.
    fn size(&self) -> (u8, u8) {
        match self.frames {
            0 => (0, 0),
            _ => (
                (self.area.width as u16 / TILE_WIDTH as u16) as u8,
                (self.area.height as u16 / TILE_HEIGHT as u16) as u8,
            ),
        }
    }

    fn cell(&self, column: u8, row: u8) -> Option<usize> {
        let (columns, rows) = self.size();
        (column < columns && row < rows)
            .then_some(usize::from(row) * MOST_TILES + usize::from(column))
    }

    /// The frame of the tile under a place on the screen, if there is one.
    pub fn tile_at(&self, x: i16, y: i16) -> Option<u8> {
        let (x, y) = (
            x.wrapping_sub(self.area.x) as u16,
            y.wrapping_sub(self.area.y) as u16,
        );
        let cell = self.cell(
            (x / TILE_WIDTH as u16).try_into().ok()?,
            (y / TILE_HEIGHT as u16).try_into().ok()?,
        )?;
        Some((self.cells[cell] / TILE_BYTES) as u8)
    }

    /// Gives the tile's part of the screen.
    #[track_caller]
    #[inline(never)]
    pub(super) fn set(&mut self, column: u8, row: u8, frame: u8) -> Rect {
        let Some(cell) = self.cell(column, row).filter(|_| frame < self.frames) else {
            panic!("there is no such place or no such tile");
        };
        self.cells[cell] = u16::from(frame) * TILE_BYTES;
        Rect::new(
            self.area.x + i16::from(column) * TILE_WIDTH,
            self.area.y + i16::from(row) * TILE_HEIGHT,
            TILE_WIDTH,
            TILE_HEIGHT,
        )
    }

    /// The words of it that a rectangle of the screen reaches into.
    #[inline(never)]
    pub(super) fn patch(&self, area: Rect) -> Option<Patch> {
        let (left, width, _) = clip(area.x, area.width, self.area.x, self.area.width)?;
        let (line, lines, _) = clip(area.y, area.height, self.area.y, self.area.height)?;
        Some(Patch {
            column: left / 8,
            line,
            columns: (left % 8 + width).div_ceil(8),
            lines,
        })
    }

    /// So many of a patch's lines, and the rest if there are more.
    #[inline(always)]
    pub(super) fn split(patch: Patch, most: u16) -> (Patch, Option<Patch>) {
        let lines = patch.lines.min(most);
        let rest = Patch {
            line: patch.line + lines,
            lines: patch.lines - lines,
            ..patch
        };
        (
            Patch { lines, ..patch },
            Some(rest).filter(|it| it.lines > 0),
        )
    }

    #[inline(always)]
    pub(super) fn area_of(&self, patch: Patch) -> Rect {
        Rect::new(
            self.area.x + 8 * patch.column as i16,
            self.area.y + patch.line as i16,
            8 * patch.columns as i16,
            patch.lines as i16,
        )
    }

    /// Paints each patch, and perhaps more of its lines, as far as the edges of its tiles.
    ///
    /// # Safety
    /// The patches are this backdrop's, and the canvas has all of that.
    pub(super) unsafe fn paint(&self, canvas: &mut Canvas, patches: &[Patch]) {
        if self.frames == 0 {
            for &patch in patches {
                let first = product(patch.line, self.art.columns) + usize::from(patch.column);
                unsafe {
                    canvas.copy_words(
                        self.art.words.as_ptr().add(first),
                        self.art.columns,
                        self.area_of(patch),
                    )
                };
            }
        } else if !patches.is_empty() {
            let (stride, left, top) = (
                canvas.stride,
                self.area.x - canvas.area.x,
                self.area.y - canvas.area.y,
            );
            let lines = product(top.unsigned_abs(), stride).cast_signed();
            let origin = canvas
                .words
                .as_mut_ptr()
                .wrapping_offset(if top < 0 { -lines } else { lines } + isize::from(left >> 3));
            unsafe {
                ql_restore(
                    patches.len(),
                    2 * usize::from(stride),
                    patches.as_ptr(),
                    self.art.words.as_ptr(),
                    self.cells.as_ptr(),
                    origin,
                )
            };
            clock::glance();
        }
    }
}
