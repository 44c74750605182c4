//! What a recipe's commands draw.

use crate::{CELLS, Cell, Flag, HEIGHT, Setting, Settings, WIDTH};

type Point = (i16, i16);

const COLUMNS: i16 = WIDTH as i16;
const ROWS: i16 = HEIGHT as i16;

/// The C64's generator, which every platform keeps so that a seed means the same cave.
struct Generator {
    a: u8,
    b: u8,
}

impl Generator {
    fn next(&mut self) -> u8 {
        let with_low_bit_on_top = |byte: u8| u16::from(byte) + u16::from(byte << 7);
        let first = with_low_bit_on_top(self.b);
        let b = (first & 0xFF) + 0x13 + (first >> 8);
        let third = with_low_bit_on_top(self.a) + (b >> 8);
        let a = (third & 0xFF) + u16::from(self.b >> 1) + (third >> 8);
        (self.a, self.b) = (a as u8, b as u8);
        self.a
    }
}

pub(crate) struct Pen<'a> {
    pub cells: &'a mut [Cell; CELLS],
    pub settings: Settings,
    /// False while the commands are for other levels.
    pub is_down: bool,
}

impl Pen<'_> {
    /// `choices` are pairs of a cell and a number. The last whose number beats the generator wins.
    pub fn random_fill(&mut self, border: Cell, ground: Cell, choices: &[u8]) {
        let mut generator = Generator {
            a: 0,
            b: self.settings[Setting::Seed] as u8,
        };
        for cell in &mut self.cells[WIDTH..CELLS - WIDTH] {
            let roll = generator.next();
            let choice = choices
                .as_chunks()
                .0
                .iter()
                .rfind(|[_, number]| roll < *number);
            *cell = choice.map_or(ground, |&[cell, _]| Cell(cell));
        }
        self.rectangle((0, 0), (COLUMNS - 1, ROWS - 1), border, Cell::NOTHING);
    }

    pub fn runs(&mut self, mut next_run: impl FnMut() -> u8) {
        let (mut cell, mut left) = (Cell::SPACE, 0);
        for place in self.cells.iter_mut() {
            if left == 0 {
                let run = next_run();
                (cell, left) = (Cell(run & 0x1F), (run >> 5) + 1);
            }
            *place = cell;
            left -= 1;
        }
    }

    #[inline(never)]
    pub fn point(&mut self, (mut x, mut y): Point, cell: Cell) {
        if cell == Cell::NOTHING || !self.is_down {
            return;
        }
        if self.settings.has(Flag::DrawingWraps) {
            y = match self.settings.has(Flag::LineShift) {
                true => y + x.div_euclid(COLUMNS),
                false => y.rem_euclid(ROWS),
            };
            x = x.rem_euclid(COLUMNS);
        }
        if (0..COLUMNS).contains(&x) && (0..ROWS).contains(&y) {
            self.cells[(y * COLUMNS + x) as usize] = cell;
        }
    }

    /// Bresenham's, from the end with the lower coordinate along the longer side.
    pub fn line(&mut self, from: Point, to: Point, cell: Cell) {
        let is_steep = (to.1 - from.1).abs() > (to.0 - from.0).abs();
        let turned = |(x, y): Point| if is_steep { (y, x) } else { (x, y) };
        let (from, to) = (turned(from).min(turned(to)), turned(from).max(turned(to)));
        let (length, rise) = (to.0 - from.0, to.1 - from.1);
        let (mut across, mut error) = (from.1, 0);
        for along in from.0..to.0 + 1 {
            self.point(turned((along, across)), cell);
            error += rise.abs();
            if 2 * error >= length {
                across += rise.signum();
                error -= length;
            }
        }
    }

    pub fn rectangle(
        &mut self,
        (left, top): Point,
        (right, bottom): Point,
        edge: Cell,
        inside: Cell,
    ) {
        for y in top..bottom + 1 {
            for x in left..right + 1 {
                let is_edge = x == left || x == right || y == top || y == bottom;
                self.point((x, y), if is_edge { edge } else { inside });
            }
        }
    }

    pub fn raster(
        &mut self,
        (left, mut y): Point,
        (right, bottom): Point,
        step: Point,
        cell: Cell,
    ) {
        while y <= bottom {
            let mut x = left;
            while x <= right {
                self.point((x, y), cell);
                x += step.0.max(1);
            }
            y += step.1.max(1);
        }
    }

    /// What it adds further on is found in its turn.
    pub fn add(&mut self, (across, down): Point, sought: Cell, added: Cell, backwards: bool) {
        for step in 0..CELLS as i16 {
            let at = if backwards {
                CELLS as i16 - 1 - step
            } else {
                step
            };
            if self.cells[at as usize] == sought {
                self.point((at % COLUMNS + across, at / COLUMNS + down), added);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_the_c64s() {
        let mut generator = Generator { a: 0, b: 100 };
        let rolls = [(); 8].map(|()| generator.next());
        assert_eq!(rolls, [50, 110, 115, 1, 217, 187, 103, 92]);
    }
}
