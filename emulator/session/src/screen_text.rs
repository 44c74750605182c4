//! The text in a QL's picture. The screen keeps only pixels, so it is read by the shapes of the
//! fonts that the QL's windows use, and of our own, in which the games write.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

use ql_hardware::font;
use qleap_machine::{Machine, Picture};
use qleap_media::charset;

use crate::qdos;

const COLUMNS: usize = font::WIDTH - 1;
const ROWS: usize = font::HEIGHT - 1;
/// For each of CSIZE's widths, how wide a glyph's pixels are, and its cell.
const WIDTHS: [(usize, usize); 4] = [(1, 6), (1, 8), (2, 12), (2, 16)];

/// A glyph's rows from the top, with the rightmost pixel in bit 0.
type Shape = [u8; ROWS];

/// How big the characters of a line are, and where their cells begin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grid {
    pitch: usize,
    height: usize,
    /// The first cell's place on the screen.
    origin: (usize, usize),
}

#[derive(Clone, Copy)]
struct Glyph {
    x: usize,
    y: usize,
    code: u8,
    lit: u32,
}

/// A line for each row of text, with spaces for the gaps.
pub fn read(machine: &Machine) -> String {
    let found = find(&machine.picture(), &shapes(machine));
    lay_out(&choose(found))
}

fn shapes(machine: &Machine) -> HashMap<Shape, u8> {
    let own = (font::FIRST..).zip(font::GLYPHS);
    let own = own.map(|(code, rows)| (std::array::from_fn(|row| rows[row + 1] >> 3), code));
    let fonts = qdos::font_addresses(machine).into_iter();
    let mut shapes = HashMap::new();
    for (shape, code) in fonts.flat_map(|it| font_at(machine, it)).chain(own) {
        shapes.entry(shape).or_insert(code);
    }
    shapes
}

/// A font is its first code, the distance from that to its last, and nine rows for each, in bits 6
/// to 2. What has bits elsewhere in most of its glyphs is no font.
fn font_at(machine: &Machine, address: u32) -> Vec<(Shape, u8)> {
    let (first, more) = (machine.peek(address), machine.peek(address + 1));
    let glyphs = (first..=first.saturating_add(more)).zip((address + 2..).step_by(ROWS));
    let glyphs = glyphs.map(|(code, at)| {
        (
            std::array::from_fn(|row| machine.peek(at + row as u32)),
            code,
        )
    });
    let is_narrow = |(rows, _): &(Shape, u8)| rows.iter().all(|row| row & 0x83 == 0);
    let narrow = Vec::from_iter(glyphs.filter(is_narrow));
    let is_font = 2 * narrow.len() > usize::from(more);
    // The first glyph of each of the ROM's fonts stands for the codes that are missing.
    let is_text = |&(_, code): &(Shape, u8)| {
        is_font && (0x21..0xC0).contains(&code) && (code, first) != (0x7F, 0x7F)
    };
    let text = narrow.into_iter().filter(is_text);
    text.map(|(rows, code)| (rows.map(|row| row >> 2), code))
        .collect()
}

/// Every place that has a glyph, under each line that it may belong to.
fn find(picture: &Picture, shapes: &HashMap<Shape, u8>) -> BTreeMap<(usize, Grid), Vec<Glyph>> {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for (across, down) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
        let height = down * font::HEIGHT;
        for y in 0..=Picture::HEIGHT - height {
            for x in 0..=Picture::WIDTH - across * COLUMNS {
                let shape = shape_at(picture, (x, y), (across, down));
                let Some((shape, &code)) = shape.and_then(|it| shapes.get_key_value(&it)) else {
                    continue;
                };
                let lit = shape.iter().map(|row| row.count_ones()).sum();
                for (_, pitch) in WIDTHS.into_iter().filter(|it| it.0 == across) {
                    let origin = (x % pitch, y % height);
                    let line = lines.entry((
                        y,
                        Grid {
                            pitch,
                            height,
                            origin,
                        },
                    ));
                    line.or_default().push(Glyph { x, y, code, lit });
                }
            }
        }
    }
    lines
}

/// What is drawn in one ink on plain paper, with paper above it and on one side at least.
fn shape_at(
    picture: &Picture,
    (left, top): (usize, usize),
    (across, down): (usize, usize),
) -> Option<Shape> {
    let line = |y: usize| &picture.pixels()[(top + y) * Picture::WIDTH..][..Picture::WIDTH];
    let row = |y: usize| &line(y)[left..][..across * COLUMNS];
    let paper = row(0)[0];
    if row(0).iter().any(|&it| it != paper) {
        return None;
    }
    let (mut shape, mut ink) = ([0; ROWS], None);
    for (bits, y) in shape.iter_mut().zip((down..).step_by(down)) {
        for pixel in row(y).chunks(across) {
            let is_lit = pixel[0] != paper;
            if pixel[0] != pixel[across - 1] || is_lit && *ink.get_or_insert(pixel[0]) != pixel[0] {
                return None;
            }
            *bits = *bits << 1 | u8::from(is_lit);
        }
    }
    ink?;
    let mut rows = (0..down * font::HEIGHT).step_by(down);
    let is_clear = |x| rows.clone().all(|y| line(y).get(x) == Some(&paper));
    let is_apart = is_clear(left.wrapping_sub(1)) || is_clear(left + across * COLUMNS);
    (is_apart && rows.all(|y| row(y) == row(y + down - 1))).then_some(shape)
}

/// A dash or a dot fits in many places, and one part of a letter may look like another. So the
/// lines that explain most pixels go first, and one with no letter or digit needs another's grid.
fn choose(mut lines: BTreeMap<(usize, Grid), Vec<Glyph>>) -> Vec<(Grid, Glyph)> {
    let merit = |glyphs: &[Glyph]| {
        let has_letter = glyphs.iter().any(|it| it.code.is_ascii_alphanumeric());
        (has_letter, glyphs.iter().map(|it| it.lit).sum::<u32>())
    };
    let mut queue =
        BinaryHeap::from_iter(lines.iter().map(|(&line, it)| (merit(it), Reverse(line))));
    let mut is_taken = vec![false; Picture::WIDTH * Picture::HEIGHT];
    let (mut chosen, mut grids) = (Vec::new(), BTreeSet::new());
    while let Some((before, Reverse(line @ (_, grid)))) = queue.pop() {
        let pixels = |glyph: Glyph| {
            let columns = glyph.x..Picture::WIDTH.min(glyph.x + grid.pitch - 1);
            (glyph.y..glyph.y + grid.height)
                .flat_map(move |y| columns.clone().map(move |x| y * Picture::WIDTH + x))
        };
        let glyphs = lines.entry(line).or_default();
        glyphs.retain(|&glyph| !pixels(glyph).any(|at| is_taken[at]));
        match merit(glyphs) {
            // Better lines have taken some of its glyphs, so it waits for its turn again.
            now if now < before => queue.push((now, Reverse(line))),
            (has_letter, _) if has_letter || grids.contains(&grid) => {
                grids.insert(grid);
                for &mut glyph in glyphs {
                    pixels(glyph).for_each(|at| is_taken[at] = true);
                    chosen.push((grid, glyph));
                }
            }
            _ => {}
        }
    }
    chosen
}

fn lay_out(chosen: &[(Grid, Glyph)]) -> String {
    let mut lines = BTreeMap::<usize, BTreeMap<usize, (Grid, u8)>>::new();
    for &(grid, glyph) in chosen {
        let line = lines.entry(glyph.y).or_default();
        line.insert(glyph.x, (grid, glyph.code));
    }
    let margin = chosen.iter().map(|it| it.1.x).min().unwrap_or(0);
    let narrowest = chosen.iter().map(|it| it.0.pitch).min().unwrap_or(1);
    let (mut text, mut foot) = (String::new(), None);
    for (y, glyphs) in lines {
        let (mut codes, mut last, mut height) = (Vec::new(), None, 0);
        for (x, (grid, code)) in glyphs {
            let column = match last.replace((x, grid)) {
                Some((left, other)) if other == grid => codes.len() - 1 + (x - left) / grid.pitch,
                other => ((x - margin) / narrowest).max(codes.len() + usize::from(other.is_some())),
            };
            codes.resize(column, b' ');
            codes.push(code);
            height = grid.height;
        }
        let has_gap = foot.replace(y + height).is_some_and(|it| y >= it + height);
        text.extend([
            if has_gap { "\n" } else { "" },
            &charset::decode(&codes),
            "\n",
        ]);
    }
    text
}
