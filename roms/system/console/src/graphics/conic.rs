//! Follows an ellipse anticlockwise from pixel to pixel, by Pitteway's method.
//!
//! The curve is where a quadratic is zero, and the quadratic is negative inside. In each eighth of a turn
//! there are two moves to choose from, one square and one diagonal. The sign midway between them decides.

use qdos_base::Result;
use qdos_float::Float;

use super::pen::Run;
use super::scale::{Pixel, Vector, aspect};
use crate::window::Window;

pub const OCTANTS: u8 = 8;
/// The exponent of the largest coefficient, once it is a whole number. Sums need the bits above.
const LARGEST: i32 = 0x800 + 23;

/// `xx`·x² + `xy`·xy + `yy`·y² + `gradient`·(x, y), measured from a place on the curve.
pub struct Quadratic {
    pub xx: Float,
    pub xy: Float,
    pub yy: Float,
    pub gradient: Vector,
}

/// The octant, from 0 for just above rightwards, in which a curve with this gradient is heading.
pub fn octant(gradient: &Vector) -> Result<u8> {
    let heading = gradient.turned();
    let (mut x, mut y) = (heading.x.mul(aspect())?, heading.y);
    let mut octant = 0;
    while octant < OCTANTS - 2 && (x.is_negative() || x.is_zero() || y.is_negative()) {
        (x, y, octant) = (y, x.neg(), octant + 2);
    }
    Ok(octant + u8::from(y.compare(x).is_ge()))
}

/// The decision is the quadratic midway between the two moves' pixels, and the bends are its second
/// differences along them.
#[derive(Clone)]
pub struct Walk {
    run: Run,
    /// In odd octants the square move is the inner one, and in even ones the outer.
    is_odd: bool,
}

/// The quadratic at a walk's place, and its gradient along each move.
struct Local {
    value: i32,
    outer: i32,
    inner: i32,
}

impl Walk {
    #[inline(never)]
    pub fn new(start: Pixel, curve: &Quadratic) -> Result<Self> {
        let aspect = aspect();
        let terms = [
            curve.xx.div(aspect)?.div(aspect)?,
            curve.xy.div(aspect)?,
            curve.yy,
            curve.gradient.x.div(aspect)?,
            curve.gradient.y,
        ];
        let largest = terms.iter().fold(0, |most, term| term.exponent.max(most));
        let mut whole = [0; 5];
        for (whole, term) in whole.iter_mut().zip(&terms) {
            // Halves and quarters of these are exact, so the walk never strays.
            *whole = 4 * term.scaled(LARGEST - i32::from(largest)).round()?;
        }
        let [xx, xy, yy, x_gradient, y_gradient] = whole;
        let run = Run {
            place: start,
            outer_bend: 2 * xx,
            cross_bend: 2 * xx + xy,
            inner_bend: 2 * (xx + xy + yy),
            outer: Pixel { x: 1, y: 0 },
            inner: Pixel { x: 1, y: 1 },
            ..Run::default()
        };
        let mut walk = Self { run, is_odd: false };
        walk.set_local(Local {
            value: 0,
            outer: x_gradient,
            inner: x_gradient + y_gradient,
        });
        (0..octant(&curve.gradient)?).for_each(|_| walk.turn());
        Ok(walk)
    }

    /// How much the quadratic rises from the place to midway between the moves.
    fn rise(&self, outer: i32, inner: i32) -> i32 {
        let run = &self.run;
        ((outer + inner) >> 1) + ((run.outer_bend + 2 * run.cross_bend + run.inner_bend) >> 3)
    }

    fn local(&self) -> Local {
        let outer = self.run.outer_change - (self.run.cross_bend >> 1);
        let inner = self.run.inner_change - (self.run.cross_bend >> 1);
        Local {
            value: self.run.decision - self.rise(outer, inner),
            outer,
            inner,
        }
    }

    fn set_local(&mut self, local: Local) {
        self.run.decision = local.value + self.rise(local.outer, local.inner);
        self.run.outer_change = local.outer + (self.run.cross_bend >> 1);
        self.run.inner_change = local.inner + (self.run.cross_bend >> 1);
    }

    /// Goes on to the next octant, whose outer move is this one's inner.
    #[inline(never)]
    fn turn(&mut self) {
        let is_odd = self.is_odd;
        let next = |outer: i32, inner: i32| inner - outer + if is_odd { inner } else { 0 };
        let (local, run) = (self.local(), &mut self.run);
        let turned = Pixel {
            x: next(run.outer.x, run.inner.x),
            y: next(run.outer.y, run.inner.y),
        };
        (run.outer, run.inner) = (run.inner, turned);
        let cross_bend = next(run.cross_bend, run.inner_bend);
        let inner_bend = next(next(run.outer_bend, run.cross_bend), cross_bend);
        (run.outer_bend, run.cross_bend, run.inner_bend) = (run.inner_bend, cross_bend, inner_bend);
        self.set_local(Local {
            value: local.value,
            outer: local.inner,
            inner: next(local.outer, local.inner),
        });
        self.is_odd = !is_odd;
    }

    /// The steps in this octant that would bring it level with a pixel.
    fn steps_to(&self, end: Pixel) -> i32 {
        let Run {
            place,
            outer,
            inner,
            ..
        } = self.run;
        match if self.is_odd { inner } else { outer } {
            Pixel { x: 1, .. } => end.x - place.x,
            Pixel { x: -1, .. } => place.x - end.x,
            Pixel { y: 1, .. } => end.y - place.y,
            _ => place.y - end.y,
        }
    }

    /// Draws through this many changes of octant, and on up to `end`. Tells whether it got there within
    /// `most_steps`, which it may not if the curve is thinner than the pixels.
    pub fn follow(&mut self, window: Window, turns: u8, end: Pixel, most_steps: i32) -> bool {
        self.run.steps = most_steps;
        for _ in 0..turns {
            self.run.draw(window);
            self.turn();
        }
        let (spare, needed) = (self.run.steps, self.steps_to(end));
        self.run.steps = needed.min(spare);
        self.run.draw(window);
        needed < spare && spare > 0
    }

    /// Whether it would come round to where it is.
    #[inline(never)]
    pub fn closes(&self, window: Window, most_steps: i32) -> bool {
        // A copy that starts far below the window draws nothing.
        let mut trial = self.clone();
        trial.run.place.y = i32::MIN / 2;
        trial.follow(window, OCTANTS, trial.run.place, most_steps)
    }
}
