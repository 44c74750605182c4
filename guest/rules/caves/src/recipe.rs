//! Caves as they lie on the cartridge.
//!
//! A book is [`MARK`], a name, and recipes that each follow their length as a word, up to a length
//! of 0. A name is its length in a byte, and its characters. A recipe is a name and then commands:
//!
//! | Byte | Followed by |
//! |---|---|
//! | A [`Setting`](crate::Setting)'s number | Its value: a byte, or [`WORD`] and a word |
//! | That plus [`EACH_LEVEL`] | Five such values |
//! | Any of the other constants | The bytes that it lists. Coordinates are signed |

use crate::drawing::Pen;
use crate::{CELLS, Cell, LEVELS, Settings};

/// What a book starts with, by which the host finds it in the program.
pub const MARK: &[u8] = b"[Caves book]";
/// The most that a book may take.
pub const BOOK_BYTES: usize = 10 * 1024;
/// The room for one in the program, on a 128K QL.
pub const ROOM: usize = 5 * 1024 + 512;
/// Follows the mark there in place of a name, if the book is elsewhere. Its address comes next.
pub const ELSEWHERE: [u8; 2] = [0xFF; 2];

/// Stands for a value that follows as a word.
pub const WORD: u8 = 0xFF;
/// See the table above.
pub const EACH_LEVEL: u8 = 0x40;
/// The border, the ground, a count, and that many pairs of a cell and its number.
pub const RANDOM_FILL: u8 = 0x80;
/// Runs that cover the map, each a cell in the low five bits and a length less 1 in the high three.
pub const MAP: u8 = 0x81;
/// A bit for each level at which the commands from here on draw.
pub const AT_LEVELS: u8 = 0x82;
/// x, y, cell.
pub const POINT: u8 = 0x83;
/// x, y, x, y, cell.
pub const LINE: u8 = 0x84;
/// Left, top, right, bottom, the edge's cell and the inside's.
pub const BOX: u8 = 0x85;
/// Left, top, right, bottom, the steps across and down, cell.
pub const RASTER: u8 = 0x86;
/// The distances across and down, the cell to look for, the cell to add, and 1 to work backwards.
pub const ADD: u8 = 0x87;

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count.min(self.0.len()));
        taken
    }

    #[inline(never)]
    fn byte(&mut self) -> u8 {
        self.take(1).first().copied().unwrap_or(0)
    }

    fn word(&mut self) -> u16 {
        u16::from_be_bytes([self.byte(), self.byte()])
    }

    fn name(&mut self) -> &'a [u8] {
        let length = self.byte();
        self.take(length.into())
    }

    fn value(&mut self) -> u16 {
        match self.byte() {
            WORD => self.word(),
            byte => byte.into(),
        }
    }

    fn cell(&mut self) -> Cell {
        Cell(self.byte())
    }

    #[inline(never)]
    fn pair(&mut self) -> (i16, i16) {
        (
            self.byte().cast_signed().into(),
            self.byte().cast_signed().into(),
        )
    }
}

/// A set of caves.
#[derive(Clone, Copy)]
pub struct Book<'a> {
    /// What its author calls it.
    pub name: &'a [u8],
    recipes: &'a [u8],
}

impl<'a> Book<'a> {
    /// The bytes start with [`MARK`].
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut reader = Reader(bytes);
        reader.take(MARK.len());
        Self {
            name: reader.name(),
            recipes: reader.0,
        }
    }

    /// Its caves in order.
    pub fn recipes(self) -> impl Iterator<Item = Recipe<'a>> {
        let mut reader = Reader(self.recipes);
        core::iter::from_fn(move || match reader.word() {
            0 => None,
            length => Some(Recipe(reader.take(length.into()))),
        })
    }
}

/// One cave at all its levels.
#[derive(Clone, Copy)]
pub struct Recipe<'a>(pub &'a [u8]);

impl<'a> Recipe<'a> {
    /// The cave's name.
    pub fn name(self) -> &'a [u8] {
        Reader(self.0).name()
    }

    /// Draws the cave of a level, counting from 0, and gives its settings.
    pub fn follow(self, level: u8, cells: &mut [Cell; CELLS]) -> Settings {
        let mut reader = Reader(self.0);
        reader.name();
        let mut pen = Pen {
            cells,
            settings: Settings::usual(level),
            is_down: true,
        };
        while !reader.0.is_empty() {
            match reader.byte() {
                RANDOM_FILL => {
                    let (border, ground, count) = (reader.cell(), reader.cell(), reader.byte());
                    pen.random_fill(border, ground, reader.take(2 * usize::from(count)));
                }
                MAP => pen.runs(|| reader.byte()),
                AT_LEVELS => pen.is_down = reader.byte() >> level & 1 == 1,
                POINT => pen.point(reader.pair(), reader.cell()),
                LINE => pen.line(reader.pair(), reader.pair(), reader.cell()),
                BOX => pen.rectangle(reader.pair(), reader.pair(), reader.cell(), reader.cell()),
                RASTER => pen.raster(reader.pair(), reader.pair(), reader.pair(), reader.cell()),
                ADD => pen.add(
                    reader.pair(),
                    reader.cell(),
                    reader.cell(),
                    reader.byte() == 1,
                ),
                command => {
                    let count = if command & EACH_LEVEL == 0 {
                        1
                    } else {
                        LEVELS as u8
                    };
                    let setting = usize::from(command & !EACH_LEVEL);
                    for index in 0..count {
                        let value = reader.value();
                        if let Some(slot) =
                            pen.settings.0.get_mut(setting).filter(|_| index <= level)
                        {
                            *slot = value;
                        }
                    }
                }
            }
        }
        pen.settings
    }
}
