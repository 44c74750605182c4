//! Telling flash from two pictures, which have no flash bits.

use crate::frame::WIDTH;
use crate::reading::Reading;

/// The pixels of `held` that flash could have made of `steady`. Flash repeats one pixel's colour
/// along its line, and only in mode 8.
pub fn explained(steady: &Reading, held: &Reading) -> Option<Vec<bool>> {
    if !is_mode_8(steady) || !is_mode_8(held) {
        return None;
    }
    let mut colours = 0;
    let pixels = (0..held.pixels.len()).map(|at| {
        let before = if at % WIDTH == 0 { 0 } else { colours };
        colours = (before | steady.choice(at)) & held.choice(at);
        colours != 0
    });
    Some(pixels.collect())
}

fn is_mode_8(reading: &Reading) -> bool {
    let mut pairs = (0..reading.pixels.len()).step_by(2);
    pairs.all(|at| reading.choice(at) & reading.choice(at + 1) != 0)
}
