//! A drawing of a comparison.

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

/// A PNG of the two frames side by side, and beside them a dim copy with the differences lit.
pub fn marked(difference: &Difference) -> Vec<u8> {
    let width = 3 * WIDTH + 2 * GAP;
    let mut pixels = vec![BACKGROUND; width * HEIGHT];
    let outlined = |x, y| {
        let inside = |bounds, margin| around(bounds, margin).contains(x, y);
        (difference.bounds).is_some_and(|bounds| inside(bounds, 3) && !inside(bounds, 2))
    };
    for (y, line) in pixels.chunks_mut(width).enumerate() {
        for x in 0..WIDTH {
            let [a, b] = (difference.readings).map(|reading| reading.pixels[y * WIDTH + x]);
            let mark = match difference.options.hides(x, y) {
                false if a != b => DIFFERS,
                _ if outlined(x, y) => OUTLINE,
                true if (x + y) % 4 == 0 => MASKED,
                _ => rgb(a).map(|level| level / 4),
            };
            for (panel, pixel) in [rgb(a), rgb(b), mark].into_iter().enumerate() {
                line[panel * (WIDTH + GAP) + x] = pixel;
            }
        }
    }
    Raster {
        width,
        height: HEIGHT,
        pixels,
    }
    .to_png()
}

fn rgb(colour: u8) -> [u8; 3] {
    palette::FULL.colours[usize::from(colour % BLEMISH)]
}

fn around(rect: Rect, margin: usize) -> Rect {
    let (left, top) = (margin.min(rect.x), margin.min(rect.y));
    Rect {
        x: rect.x - left,
        y: rect.y - top,
        width: left + rect.width + margin,
        height: top + rect.height + margin,
    }
}
