//! Drawings of a comparison.

use crate::compare::Difference;
use crate::frame::{BLEMISH, HEIGHT, Rect, WIDTH};
use crate::palette;
use crate::raster::Raster;

const GAP: usize = 8;
// None of these is a QL colour.
const BACKGROUND: [u8; 3] = [96; 3];
const DIFFERS: [u8; 3] = [255, 144, 0];
const OUTLINE: [u8; 3] = [128, 192, 255];
const MASKED: [u8; 3] = [64, 64, 112];
const DOUBTED: [u8; 3] = [144, 96, 176];

/// The most that a zoom shows. Each of its pixels is drawn as a square.
const ZOOM: (usize, usize) = (64, 32);

/// A PNG of the two frames side by side, and beside them a dim copy with the differences lit.
pub fn marked(difference: &Difference) -> Vec<u8> {
    draw(difference, (0, 0), 1)
}

/// The same around the first difference, and the part of the frame that this shows.
pub fn zoomed(difference: &Difference) -> Option<(Rect, Vec<u8>)> {
    let (bounds, (width, height)) = (difference.bounds?, ZOOM);
    let middle = match bounds.width <= width {
        true => bounds.x + bounds.width / 2,
        false => (0..WIDTH).find(|&x| difference.has(x, bounds.y))?,
    };
    let x = middle.saturating_sub(width / 2).min(WIDTH - width);
    let above = height.saturating_sub(bounds.height) / 2;
    let y = bounds.y.saturating_sub(above).min(HEIGHT - height);
    let part = Rect {
        x,
        y,
        width,
        height,
    };
    Some((part, draw(difference, (x, y), WIDTH / width)))
}

fn draw(difference: &Difference, (left, top): (usize, usize), scale: usize) -> Vec<u8> {
    let pixel = |x: usize, y: usize| {
        let (panel, x) = (x / (WIDTH + GAP), x % (WIDTH + GAP));
        if x >= WIDTH {
            return BACKGROUND;
        }
        let (x, y) = (left + x / scale, top + y / scale);
        match difference.readings.get(panel) {
            Some(reading) => rgb(reading.pixels[y * WIDTH + x]),
            None => mark(difference, x, y),
        }
    };
    Raster::new(3 * WIDTH + 2 * GAP, HEIGHT, pixel).to_png()
}

fn mark(difference: &Difference, x: usize, y: usize) -> [u8; 3] {
    let (readings, at) = (difference.readings, y * WIDTH + x);
    let is_outline = |it: Rect| it.widened(3).contains(x, y) && !it.widened(2).contains(x, y);
    match difference.options.hides(x, y) {
        _ if difference.has(x, y) => DIFFERS,
        _ if difference.bounds.is_some_and(is_outline) => OUTLINE,
        true if (x + y).is_multiple_of(4) => MASKED,
        false if readings.iter().any(|it| it.choice(at).count_ones() > 1) => DOUBTED,
        _ => rgb(readings[0].pixels[at]).map(|level| level / 4),
    }
}

fn rgb(colour: u8) -> [u8; 3] {
    palette::FULL.colours[usize::from(colour % BLEMISH)]
}
