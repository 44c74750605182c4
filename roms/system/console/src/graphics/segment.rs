//! Straight lines.

use qdos_base::Result;
use qdos_float::Float;

use super::pen::{self, Run};
use super::scale::{Pixel, Vector, aspect};
use crate::mode::is_mode_8;
use crate::window::Window;

/// The fractions that measure how far a line has drifted across its main direction.
const FRACTION_BITS: i32 = 30;
const WHOLE: i32 = 1 << FRACTION_BITS;

/// One direction of a line's travel.
struct Axis {
    place: i32,
    step: i32,
    pixels: i32,
    length: Float,
    /// The window's size this way.
    room: i32,
}

impl Axis {
    fn new(start: i32, end: i32, distance: Float, room: i16) -> Self {
        Self {
            place: start,
            step: if distance.is_negative() { -1 } else { 1 },
            pixels: (end - start).abs(),
            length: distance.abs(),
            room: room.into(),
        }
    }

    /// The steps before it comes into the window, and before it has left it.
    fn steps_in_window(&self) -> (i32, i32) {
        match self.step {
            1 => (-self.place, self.room - self.place),
            _ => (self.place + 1 - self.room, self.place + 1),
        }
    }

    fn advance(&mut self, steps: i32) {
        self.place += if self.step < 0 { -steps } else { steps };
    }
}

#[inline(never)]
pub fn draw(window: Window, start: &Vector, end: &Vector) -> Result {
    let (first, last, distance) = (start.pixel()?, end.pixel()?, end.minus(start)?);
    let width = window.xsize().get() >> u8::from(is_mode_8());
    let across = Axis::new(first.x, last.x, distance.x.mul(aspect())?, width);
    let up = Axis::new(first.y, last.y, distance.y, window.ysize().get());
    let is_steep = up.length.compare(across.length).is_gt();
    let (mut major, mut minor) = if is_steep { (up, across) } else { (across, up) };
    if major.pixels == 0 {
        pen::plot(window, first);
        return Ok(());
    }
    // It errs on the high side, so that a line that passes midway between two pixels moves on.
    let slope = minor.length.div(major.length)?.scaled(FRACTION_BITS);
    let slope = (slope.round()? + 1).min(WHOLE);

    let (mut skipped, mut steps) = major.steps_in_window();
    if window.fmod().get() != 0 && !is_steep {
        // What passes beside the window bounds the filling within it.
        let margin = i32::from(i16::MAX);
        (skipped, steps) = (skipped - margin, steps + margin);
    }
    let mut drift = WHOLE / 2;
    if skipped > 0 {
        let total = u64::from(drift as u32) + u64::from(slope as u32) * u64::from(skipped as u32);
        major.advance(skipped);
        minor.advance((total >> FRACTION_BITS) as i32);
        drift = total as i32 & (WHOLE - 1);
    }
    let pixel = |major, minor| match is_steep {
        true => Pixel { x: minor, y: major },
        false => Pixel { x: major, y: minor },
    };
    let mut run = Run {
        place: pixel(major.place, minor.place),
        decision: drift + slope - WHOLE,
        outer_change: slope,
        inner_change: slope - WHOLE,
        steps: steps.min(major.pixels) - skipped.max(0),
        outer: pixel(major.step, 0),
        inner: pixel(major.step, minor.step),
        ..Run::default()
    };
    run.draw(window);
    Ok(())
}
