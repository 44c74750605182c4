//! Rectangles. Across, units are those of mode 4: a pixel of mode 8 is two of them.

use qdos_base::memory::at;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Area {
    pub x: i16,
    pub y: i16,
    pub width: i16,
    pub height: i16,
}

impl Area {
    pub const SCREEN: Self = Self {
        x: 0,
        y: 0,
        width: 512,
        height: 256,
    };

    /// From four words as traps give them: the size, and then the position.
    pub fn read(address: u32) -> Self {
        Self {
            width: at(address).get(),
            height: at(address + 2).get(),
            x: at(address + 4).get(),
            y: at(address + 6).get(),
        }
    }

    pub fn is_on_screen(self) -> bool {
        let fits = |start, length, room| start >= 0 && length > 0 && length <= room - start;
        fits(self.x, self.width, Self::SCREEN.width)
            && fits(self.y, self.height, Self::SCREEN.height)
    }

    /// What a border of this width leaves. Its sides are twice as many units thick as its top.
    pub fn inside(self, border: i16) -> Self {
        Self {
            x: self.x + 2 * border,
            y: self.y + border,
            width: self.width - 4 * border,
            height: self.height - 2 * border,
        }
    }

    /// Those of these lines that it has, counted from its top.
    pub fn lines(self, start: i16, end: i16) -> Self {
        let (start, height) = overlap(start, end, self.height);
        Self {
            y: self.y + start,
            height,
            ..self
        }
    }

    /// Those of these columns that it has, counted from its left.
    pub fn columns(self, start: i16, end: i16) -> Self {
        let (start, width) = overlap(start, end, self.width);
        Self {
            x: self.x + start,
            width,
            ..self
        }
    }
}

/// The start and length of the part of a range that lies within `0..room`.
fn overlap(start: i16, end: i16, room: i16) -> (i16, i16) {
    let end = end.min(room).max(0);
    let start = start.min(end).max(0);
    (start, end - start)
}
