//! Straight lines.

use qdos_base::Result;
use qdos_float::Float;

use super::pen::Pen;
use super::scale::{Pixel, Vector, aspect};

/// One pixel, in the fractions that measure how far a line has drifted across its main direction.
const WHOLE: u32 = 1 << 31;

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
    fn new(start: i32, end: i32, distance: Float, room: i32) -> Self {
        Self {
            place: start,
            step: if distance.is_negative() { -1 } else { 1 },
            pixels: (end - start).abs(),
            length: distance.abs(),
            room,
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
pub fn draw(pen: &Pen, start: &Vector, end: &Vector) -> Result {
    let (first, last, distance) = (start.pixel()?, end.pixel()?, end.minus(start)?);
    let across = Axis::new(first.x, last.x, distance.x.mul(aspect())?, pen.size.x);
    let up = Axis::new(first.y, last.y, distance.y, pen.size.y);
    let is_steep = up.length.compare(across.length).is_gt();
    let (mut major, mut minor) = if is_steep { (up, across) } else { (across, up) };
    if major.pixels == 0 {
        pen.plot(first);
        return Ok(());
    }
    // It errs on the high side, so that a line that passes midway between two pixels moves on.
    let slope = minor.length.div(major.length)?.scaled(30).round()? as u32;
    let slope = (2 * slope + 2).min(WHOLE);

    let (mut skipped, mut steps) = major.steps_in_window();
    if pen.is_filling() && !is_steep {
        // What passes beside the window bounds the filling within it.
        let margin = i32::from(i16::MAX);
        (skipped, steps) = (skipped - margin, steps + margin);
    }
    let mut drift = WHOLE / 2;
    if skipped > 0 {
        let total = u64::from(drift) + u64::from(slope) * u64::from(skipped as u32);
        major.advance(skipped);
        minor.advance((total / u64::from(WHOLE)) as i32);
        drift = total as u32 % WHOLE;
    }
    for _ in skipped.max(0)..steps.min(major.pixels) {
        let (x, y) = if is_steep {
            (minor.place, major.place)
        } else {
            (major.place, minor.place)
        };
        pen.plot(Pixel { x, y });
        major.place += major.step;
        drift += slope;
        if drift >= WHOLE {
            drift -= WHOLE;
            minor.place += minor.step;
        }
    }
    Ok(())
}
