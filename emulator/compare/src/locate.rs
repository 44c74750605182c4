//! Choosing the part of a capture that is the QL's picture, and the way to read it.

use crate::error::Refusal;
use crate::frame::{HEIGHT, Rect, WIDTH};
use crate::placement;
use crate::raster::Raster;
use crate::reading::Reading;
use crate::{estimate, recover, windows};

/// How many rectangles of a desktop are read before the search is given up.
const MOST_ATTEMPTS: usize = 24;

/// A part of a capture that reads as a QL frame.
struct Found {
    rect: Rect,
    readings: Vec<Reading>,
}

impl Found {
    fn at(raster: &Raster, rect: Rect) -> Option<Self> {
        let readings = read(&raster.part(rect)).into_iter();
        let readings = Vec::from_iter(readings.map(|it| it.within(rect)));
        (!readings.is_empty()).then_some(Self { rect, readings })
    }

    /// None if it was read exactly.
    fn doubts(&self) -> Option<usize> {
        let fits = self.readings.iter().filter_map(|it| it.origin.fit());
        fits.map(|fit| fit.doubts).min().flatten()
    }

    /// What speaks for its being the emulator's window, with the weightiest first.
    fn merits(&self) -> [bool; 3] {
        let has_detail = !self.readings[0].is_blank();
        [
            has_detail,
            placement::has_usual_shape(self.rect),
            self.doubts().is_none(),
        ]
    }

    /// Any empty window reads as a frame, so it counts only if it has an emulator's shape.
    fn is_credible(&self) -> bool {
        self.merits()[..2].contains(&true)
    }
}

/// Each way to read a capture. There is at least one.
pub fn readings(raster: &Raster) -> Result<Vec<Reading>, Refusal> {
    if raster.width < WIDTH - 1 || raster.height < HEIGHT - 1 {
        return Err(Refusal::TooSmall(raster.width, raster.height));
    }
    let whole = Found::at(raster, raster.bounds());
    let mut found = match whole {
        Some(whole) if whole.doubts().is_none() => return Ok(whole.readings),
        whole => Vec::from_iter(whole),
    };
    let mut attempts = 0..MOST_ATTEMPTS;
    for rect in windows::find(raster) {
        let rival = found.iter().position(|it| it.rect.overlaps(rect));
        // An approximate reading may have taken in some of the frame, so one just inside it is tried.
        let may_yield = |it: &Found| it.doubts().is_some() && rect.area() * 8 > it.rect.area() * 7;
        if rival.is_some_and(|at| !may_yield(&found[at])) || attempts.next().is_none() {
            continue;
        }
        match (Found::at(raster, rect).filter(Found::is_credible), rival) {
            (Some(new), None) => found.push(new),
            (Some(new), Some(at)) if new.doubts().is_none() => found[at] = new,
            (Some(new), Some(at)) => found[at].readings.extend(new.readings),
            (None, _) => {}
        }
    }
    found.sort_by_key(Found::merits);
    match (found.pop(), found.pop()) {
        (Some(one), Some(other)) if one.merits() == other.merits() => {
            Err(Refusal::Several(one.rect, other.rect))
        }
        (Some(best), _) => Ok(best.readings),
        (None, _) => Err(recover::refusal(raster)),
    }
}

/// Reads a picture that has nothing around it but black.
fn read(raster: &Raster) -> Vec<Reading> {
    let mut readings = recover::readings(raster);
    // With a line too many or too few, a plain picture can pass for a slightly stretched one.
    let is_a_line_off = |length: usize| matches!(length % 128, 1 | 127);
    if readings.is_empty() || is_a_line_off(raster.width) || is_a_line_off(raster.height) {
        readings.extend(estimate::readings(raster));
    }
    readings
}
