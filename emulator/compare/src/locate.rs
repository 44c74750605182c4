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
        let areas = self
            .readings
            .iter()
            .filter_map(|it| Some(it.origin.fit()?.area));
        let has_usual_shape = areas.chain([self.rect]).any(placement::has_usual_shape);
        [has_detail, has_usual_shape, self.doubts().is_none()]
    }

    /// Any empty window reads as a frame, so it counts only if it has an emulator's shape. And a
    /// strip of a picture may roughly fit a grid of its own.
    fn is_credible(&self) -> bool {
        let [has_detail, has_usual_shape, is_exact] = self.merits();
        let is_strip = 2 * self.rect.height < self.rect.width;
        has_usual_shape || has_detail && (is_exact || !is_strip)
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
        // An approximate reading may have taken in some of the frame or its shadow, so the larger
        // rectangles inside it are tried too.
        let fills = |at: usize, eighths| rect.area() * 8 > found[at].rect.area() * eighths;
        let may_yield = |at: usize| found[at].doubts().is_some() && fills(at, 5);
        if rival.is_some_and(|at| !may_yield(at)) || attempts.next().is_none() {
            continue;
        }
        match (Found::at(raster, rect).filter(Found::is_credible), rival) {
            (Some(new), None) => found.push(new),
            (Some(new), Some(at)) if !fills(at, 7) && new.merits().contains(&false) => {}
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
