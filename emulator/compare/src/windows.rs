//! The rectangles in a grab of a desktop that may be the inside of an emulator's window.

use std::cmp::Reverse;
use std::ops::Range;

use crate::frame::{HEIGHT, Rect, WIDTH};
use crate::palette::{self, distance};
use crate::placement::HEIGHTS;
use crate::raster::Raster;

/// The least step in level from a picture to its frame.
const CONTRAST: u8 = 12;
/// The greatest step along a frame.
const SMOOTH: u8 = 32;
/// How much of a wall a rounded corner may take.
const CORNER: usize = 24;
/// The height of the tallest title bar.
const TITLE_BAR: usize = 64;
/// A wall ends when its score has fallen so far from its best.
const BREACH: i32 = 64;
/// Of the walls that face one way, the longest are kept.
const MOST_WALLS: usize = 80;
/// How many pixels of a line are looked at to judge its colours.
const PROBES: usize = 32;

/// A straight edge, with something smooth on its outer side.
struct Wall {
    at: usize,
    along: Range<usize>,
}

impl Wall {
    fn covers(&self, start: usize, end: usize) -> bool {
        self.along.start <= start + CORNER && end <= self.along.end + CORNER
    }
}

/// Rectangles of QL colours with other colours around them, from the largest down.
pub fn find(raster: &Raster) -> Vec<Rect> {
    let (width, height) = (raster.width, raster.height);
    let [lefts, rights] = walls(width, height, HEIGHT, |x, y| raster.at(x, y));
    let [tops, bottoms] = walls(height, width, WIDTH, |y, x| raster.at(x, y));
    let mut found = Vec::new();
    let sides = (lefts.iter()).flat_map(|left| rights.iter().map(move |right| (left, right)));
    for (left, right) in sides.filter(|(left, right)| left.at + WIDTH - 1 <= right.at) {
        let across = |walls: &[Wall]| {
            let spanning = walls.iter().filter(|it| it.covers(left.at, right.at));
            Vec::from_iter(spanning.map(|it| it.at))
        };
        let ends = ends(
            &across(&tops),
            &across(&bottoms),
            right.at - left.at,
            left.along.start.max(right.along.start),
        );
        let fits = |&(top, bottom): &(usize, usize)| {
            (top + HEIGHT - 1..=height).contains(&bottom)
                && left.covers(top, bottom)
                && right.covers(top, bottom)
        };
        let rects = ends.into_iter().filter(fits).map(|(top, bottom)| Rect {
            x: left.at,
            y: top,
            width: right.at - left.at,
            height: bottom - top,
        });
        found.extend(rects.filter(|&rect| is_likely(raster, rect)));
    }
    found.sort_by_key(|it| (Reverse(it.area()), it.x, it.y, it.width));
    found.dedup();
    found
}

/// Each top with each bottom. A white or black title bar may leave no wall, so each bottom also
/// goes with the tops that an emulator's shapes give, if they are near the `roof` of the window.
fn ends(tops: &[usize], bottoms: &[usize], width: usize, roof: usize) -> Vec<(usize, usize)> {
    let mut ends = Vec::new();
    for &top in tops {
        ends.extend(bottoms.iter().map(|&bottom| (top, bottom)));
    }
    for shape in HEIGHTS {
        let height = (shape * width as f64 / WIDTH as f64).round() as usize;
        let shaped = (bottoms.iter()).filter_map(|&end| Some((end.checked_sub(height)?, end)));
        ends.extend(shaped.filter(|&(top, _)| top <= roof + TITLE_BAR));
    }
    ends
}

/// The walls at which a picture may start on one axis, and those at which it may end. The
/// raster's own edges are among them.
fn walls(
    lines: usize,
    length: usize,
    shortest: usize,
    pixel: impl Fn(usize, usize) -> [u8; 3],
) -> [Vec<Wall>; 2] {
    let mut walls = [0, lines].map(|at| {
        let along = 0..length;
        vec![Wall { at, along }]
    });
    let line = |at| Vec::from_iter((0..length).map(|along| pixel(at, along)));
    // The line next to a picture that was resized has some of the picture in it.
    let mut near = [0, 0, 0, 1].map(line);
    for at in 1..lines {
        near.rotate_left(1);
        near[3] = line((at + 1).min(lines - 1));
        let [first, before, after, last] = &near;
        if before == after {
            continue;
        }
        for (walls, outer) in walls.iter_mut().zip([[before, first], [after, last]]) {
            let hits = (0..length).map(|along| {
                let is_smooth =
                    |it: &&Vec<_>| distance(it[along], it[along.saturating_sub(1)]) <= SMOOTH;
                distance(before[along], after[along]) > CONTRAST && outer.iter().any(is_smooth)
            });
            let long = stretches(hits).filter(|it| it.len() + 2 * CORNER >= shortest);
            walls.extend(long.map(|along| Wall { at, along }));
        }
    }
    walls.map(|mut walls| {
        walls.sort_by_key(|wall| Reverse(wall.along.len()));
        walls.truncate(MOST_WALLS);
        walls
    })
}

/// The stretches in which more than two in three are hits.
fn stretches(hits: impl Iterator<Item = bool>) -> impl Iterator<Item = Range<usize>> {
    let (mut found, mut stretch, mut score, mut best) = (Vec::new(), 0..0, 0, 0);
    for (at, is_hit) in hits.enumerate() {
        score += if is_hit { 1 } else { -2 };
        if score > best {
            (best, stretch.end) = (score, at + 1);
        } else if score <= 0 || score < best - BREACH {
            found.extend((best > BREACH).then_some(stretch));
            (stretch, score, best) = (at + 1..at + 1, 0, 0);
        }
    }
    found.into_iter().chain([stretch])
}

/// Whether QL colours fill a rectangle up to its four edges, and stop there. If they went on, it
/// would only be a part of a picture.
fn is_likely(raster: &Raster, rect: Rect) -> bool {
    let spread = |start: usize, length: usize| {
        (0..PROBES).map(move |probe| start + (2 * probe + 1) * length / (2 * PROBES))
    };
    let row = |y| {
        Vec::from_iter(
            spread(rect.x, rect.width).map(|x| [x, x + 1, x + 2].map(|x| raster.at(x, y))),
        )
    };
    let column = |x| {
        Vec::from_iter(
            spread(rect.y, rect.height).map(|y| [y, y + 1, y + 2].map(|y| raster.at(x, y))),
        )
    };
    let count = |probes: Vec<[[u8; 3]; 3]>, test: &dyn Fn([[u8; 3]; 3]) -> bool| {
        probes.into_iter().filter(|&it| test(it)).count()
    };
    let is_foreign = |[pixel, ..]: [[u8; 3]; 3]| !palette::is_like_ql(pixel);
    // Resizing turns a stipple into other colours, but leaves it uneven.
    let is_trim = |[a, b, c]: [[u8; 3]; 3]| {
        !palette::is_like_ql(a) && distance(a, b).max(distance(a, c)) <= CONTRAST
    };
    // A light theme's title bar is very nearly white.
    let is_frame = |probe @ [pixel, ..]: [[u8; 3]; 3]| {
        is_foreign(probe) || !raster.is_lossy && !palette::ALL.iter().any(|it| it.has(pixel))
    };
    let (right, bottom) = (rect.x + rect.width, rect.y + rect.height);
    let is_framed = || {
        let rows = [rect.y.wrapping_sub(1), bottom].into_iter();
        let columns = [rect.x.wrapping_sub(1), right].into_iter();
        (rows.filter(|&y| y < raster.height).map(row))
            .chain(columns.filter(|&x| x < raster.width).map(column))
            .any(|line| count(line, &is_frame) > PROBES * 3 / 4)
    };
    let mut edges = [rect.y, bottom - 1]
        .into_iter()
        .map(row)
        .chain([rect.x, right - 1].into_iter().map(column));
    let inside = spread(rect.y, rect.height).map(|y| count(row(y), &is_foreign));
    edges.all(|line| count(line, &is_trim) <= PROBES / 2)
        && is_framed()
        && inside.sum::<usize>() <= PROBES * PROBES / 2
}
