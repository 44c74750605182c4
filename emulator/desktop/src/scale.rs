//! Fits the picture to a window. Host pixels blend only where two QL pixels meet in them,
//! so edges stay sharp and strokes stay even at any size. A soft picture is more like a monitor's:
//! each pixel runs into the next, and the lines have a little darkness between them.

use std::f32::consts::TAU;

use qleap_machine::{Colour, Picture};

/// The picture takes 51.2 of the 52 µs and 256 of the 288 lines of a 4:3 PAL screen. SuperBASIC's
/// circles are round at this shape.
const ASPECT: (usize, usize) = (96, 65);

/// The height at that shape of `lines` lines, which may be more than the QL's own.
pub fn height_at(width: usize, lines: usize) -> usize {
    (width * ASPECT.1 * lines).div_ceil(ASPECT.0 * Picture::HEIGHT)
}

/// Where a host pixel takes its colour from, along one axis.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    second: usize,
    /// The second's share, in 256ths.
    weight: u32,
}

fn taps(source: usize, target: usize) -> Vec<Tap> {
    let tap = |index: usize| {
        // In units that divide both kinds of pixel: a QL pixel is `target` long and a host pixel `source`.
        let first = index * source / target;
        let overhang = ((index + 1) * source).saturating_sub((first + 1) * target);
        Tap {
            first,
            second: first + usize::from(overhang > 0),
            weight: (overhang * 256 / source) as u32,
        }
    };
    (0..target).map(tap).collect()
}

/// Each host pixel lies between the middles of two of the QL's.
fn soft_taps(source: usize, target: usize) -> Vec<Tap> {
    let tap = |index: usize| {
        let place = ((2 * index + 1) * source * 128 / target).saturating_sub(128);
        Tap {
            first: place / 256,
            second: (place / 256 + 1).min(source - 1),
            weight: (place % 256) as u32,
        }
    };
    (0..target).map(tap).collect()
}

/// How much of each host row's light is lost between the lines, in 256ths.
fn scan_lines(lines: usize, height: usize) -> Vec<u32> {
    /// With fewer rows for a line, the gaps would beat against the rows.
    const FEWEST_ROWS: f32 = 2.5;
    const DEEPEST: f32 = 72.0;
    let rows = height as f32 / lines as f32;
    let depth = if rows < FEWEST_ROWS { 0.0 } else { DEEPEST };
    let shade = |row: usize| depth * (1.0 + (TAU * (row as f32 + 0.5) / rows).cos()) / 2.0;
    (0..height).map(|row| shade(row) as u32).collect()
}

fn blend(first: u32, second: u32, weight: u32) -> u32 {
    let mix =
        |mask: u32| (((first & mask) * (256 - weight) + (second & mask) * weight) >> 8) & mask;
    mix(0xFF00FF) | mix(0x00FF00)
}

#[derive(Default)]
pub struct Scaler {
    size: (usize, usize),
    is_soft: bool,
    columns: Vec<Tap>,
    rows: Vec<Tap>,
    shades: Vec<u32>,
    /// The picture last scaled, so that only its changed lines are done again.
    source: Vec<Colour>,
    /// Its lines at their new width.
    widened: Vec<u32>,
    output: Vec<u32>,
}

impl Scaler {
    /// The window's pixels, as 0RGB.
    pub fn output(&self) -> &[u32] {
        &self.output
    }

    pub fn source_of(&self, (x, y): (f32, f32)) -> [i32; 2] {
        let along = |place: f32, window: usize, shown: usize, source: usize| {
            let start = (window - shown) / 2;
            ((place - start as f32) * source as f32 / shown.max(1) as f32).floor() as i32
        };
        [
            along(x, self.size.0, self.columns.len(), Picture::WIDTH),
            along(
                y,
                self.size.1,
                self.rows.len(),
                self.source.len() / Picture::WIDTH,
            ),
        ]
    }

    pub fn is_for(&self, size: (usize, usize), is_soft: bool) -> bool {
        (self.size, self.is_soft) == (size, is_soft)
    }

    /// Returns whether the output has changed.
    pub fn update(&mut self, picture: &[Colour]) -> bool {
        let is_new = self.source.is_empty();
        self.source.resize(picture.len(), Colour::Black);
        let changed: Vec<bool> = (0..picture.len() / Picture::WIDTH)
            .map(|y| {
                let line = y * Picture::WIDTH..(y + 1) * Picture::WIDTH;
                // Without an early exit the comparison is done many pixels at a time.
                let pairs = picture[line.clone()].iter().zip(&self.source[line.clone()]);
                let has_changed =
                    is_new || pairs.fold(false, |differs, (new, old)| differs | (new != old));
                if has_changed {
                    self.source[line.clone()].copy_from_slice(&picture[line.clone()]);
                    self.widen(y, &picture[line]);
                }
                has_changed
            })
            .collect();
        self.heighten(&changed);
        changed.contains(&true)
    }

    pub fn new(lines: usize, size: (usize, usize), is_soft: bool) -> Self {
        let width = size
            .0
            .min(size.1 * ASPECT.0 * Picture::HEIGHT / (ASPECT.1 * lines));
        let height = size.1.min(height_at(size.0, lines));
        Self {
            size,
            is_soft,
            columns: if is_soft { soft_taps } else { taps }(Picture::WIDTH, width),
            rows: taps(lines, height),
            shades: if is_soft {
                scan_lines(lines, height)
            } else {
                vec![0; height]
            },
            source: Vec::new(),
            widened: vec![0; width * lines],
            output: vec![0; size.0 * size.1],
        }
    }

    fn widen(&mut self, y: usize, line: &[Colour]) {
        let colours: [u32; Picture::WIDTH] = std::array::from_fn(|x| {
            let [red, green, blue] = line[x].rgb();
            u32::from_be_bytes([0, red, green, blue])
        });
        for (pixel, tap) in self.widened[y * self.columns.len()..]
            .iter_mut()
            .zip(&self.columns)
        {
            *pixel = match tap.weight {
                0 => colours[tap.first],
                weight => blend(colours[tap.first], colours[tap.second], weight),
            };
        }
    }

    fn heighten(&mut self, changed: &[bool]) {
        let width = self.columns.len();
        let (left, top) = (
            (self.size.0 - width) / 2,
            (self.size.1 - self.rows.len()) / 2,
        );
        let rows = (top..).zip(&self.rows).zip(&self.shades);
        for ((y, tap), &shade) in
            rows.filter(|((_, it), _)| changed[it.first] || changed[it.second])
        {
            let [first, second] =
                [tap.first, tap.second].map(|line| &self.widened[line * width..][..width]);
            let row = &mut self.output[y * self.size.0 + left..][..width];
            row.copy_from_slice(first);
            if tap.weight > 0 {
                let pairs = row.iter_mut().zip(second);
                pairs.for_each(|(pixel, &second)| *pixel = blend(*pixel, second, tap.weight));
            }
            if shade > 0 {
                row.iter_mut()
                    .for_each(|pixel| *pixel = blend(*pixel, 0, shade));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIXELS: usize = Picture::WIDTH * Picture::HEIGHT;

    fn dot_at(x: usize, y: usize) -> Vec<Colour> {
        let mut picture = vec![Colour::Black; PIXELS];
        picture[y * Picture::WIDTH + x] = Colour::Blue;
        picture
    }

    fn scaled(picture: &[Colour], size: (usize, usize)) -> Vec<u32> {
        let mut scaler = Scaler::new(Picture::HEIGHT, size, false);
        assert!(scaler.update(picture));
        scaler.output
    }

    fn lit(output: &[u32], width: usize) -> Vec<(usize, usize)> {
        (0..output.len())
            .filter(|&index| output[index] != 0)
            .map(|index| (index % width, index / width))
            .collect()
    }

    #[test]
    fn whole_multiples_are_exact() {
        let output = scaled(&dot_at(1, 0), (1024, 694));
        assert_eq!(output[..5], [0, 0, 0xFF, 0xFF, 0]);
    }

    #[test]
    fn any_window_gets_a_centred_picture_of_the_qls_shape() {
        for (size, corners) in [
            ((1000, 325), [(260, 0), (739, 324)]),
            ((480, 525), [(0, 100), (479, 424)]),
        ] {
            let lit = lit(&scaled(&vec![Colour::White; PIXELS], size), size.0);
            assert_eq!([lit[0], lit[lit.len() - 1]], corners);
        }
        for size in [(0, 0), (1, 1), (5, 0), (2, 900)] {
            assert_eq!(scaled(&dot_at(0, 0), size).len(), size.0 * size.1);
        }
    }

    #[test]
    fn every_dot_gives_the_same_light_at_an_odd_size() {
        let area = 864.0 * 585.0 / PIXELS as f64;
        for place in [0, 1, 2, 100, 255] {
            let light: u32 = scaled(&dot_at(2 * place + 1, place), (864, 585))
                .iter()
                .sum();
            assert!(
                (f64::from(light) / 255.0 - area).abs() < 0.05,
                "{place}: {light}"
            );
        }
    }

    #[test]
    fn updating_changed_lines_equals_starting_afresh() {
        let size = (801, 613);
        let mut scaler = Scaler::new(Picture::HEIGHT, size, false);
        for picture in [dot_at(7, 7), dot_at(9, 200)] {
            assert!(scaler.update(&picture));
            assert!(!scaler.update(&picture));
            assert!(scaler.output == scaled(&picture, size));
        }
    }

    #[test]
    fn a_soft_dot_spreads_along_its_line_and_is_brightest_in_the_middle() {
        let mut scaler = Scaler::new(Picture::HEIGHT, (1536, 1040), true);
        scaler.update(&dot_at(1, 0));
        let rows = Vec::from_iter(scaler.output.chunks(1536).map(|row| &row[1..8]));
        // Thirds of the way up and down again.
        let thirds = rows[1]
            .iter()
            .map(|it| (3.0 * *it as f32 / rows[1][3] as f32).round() as u32);
        assert_eq!(Vec::from_iter(thirds), [0, 1, 2, 3, 2, 1, 0]);
        assert!(rows[0][3] < rows[1][3] && rows[3][3] < rows[2][3]);
    }
}
