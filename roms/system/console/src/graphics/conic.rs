//! Follows an ellipse anticlockwise from pixel to pixel, by Pitteway's method.
//!
//! The curve is where a quadratic is zero, and the quadratic is negative inside. In each eighth of a turn
//! there are two moves to choose from, one square and one diagonal. The sign midway between them decides.

use qdos_base::Result;
use qdos_float::Float;

use super::pen::Pen;
use super::scale::{Pixel, Vector, aspect};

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

/// The quadratic along one of the screen's axes, in one direction.
#[derive(Clone, Copy)]
struct Axis {
    step: Pixel,
    gradient: i32,
    square: i32,
}

#[derive(Clone)]
pub struct Walk {
    place: Pixel,
    /// The square move is along `major`, and the diagonal one along both.
    major: Axis,
    minor: Axis,
    product: i32,
    value: i32,
    /// In odd octants the curve turns towards the square move, and in even ones away from it.
    is_odd: bool,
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
        for (whole, term) in whole.iter_mut().zip(terms) {
            // Halves and quarters of these are exact, so the walk never strays.
            *whole = 4 * term.scaled(LARGEST - i32::from(largest)).round()?;
        }
        let [xx, xy, yy, x_gradient, y_gradient] = whole;
        let axis = |x, y, gradient, square| Axis {
            step: Pixel { x, y },
            gradient,
            square,
        };
        let mut walk = Self {
            place: start,
            major: axis(1, 0, x_gradient, xx),
            minor: axis(0, 1, y_gradient, yy),
            product: xy,
            value: 0,
            is_odd: false,
        };
        (0..octant(&curve.gradient)?).for_each(|_| walk.turn());
        Ok(walk)
    }

    #[inline(never)]
    fn turn(&mut self) {
        if self.is_odd {
            let Pixel { x, y } = self.minor.step;
            self.minor.step = Pixel { x: -x, y: -y };
            self.minor.gradient = -self.minor.gradient;
            self.product = -self.product;
        } else {
            core::mem::swap(&mut self.major, &mut self.minor);
        }
        self.is_odd = !self.is_odd;
    }

    /// Whether `end` is level with this place along the square move, or behind it.
    fn has_reached(&self, end: Pixel) -> bool {
        match self.major.step {
            Pixel { x: 1, .. } => self.place.x >= end.x,
            Pixel { x: -1, .. } => self.place.x <= end.x,
            Pixel { y: 1, .. } => self.place.y >= end.y,
            _ => self.place.y <= end.y,
        }
    }

    /// Goes through this many changes of octant, and on up to `end`. Tells whether it got there within
    /// `most_steps`, which it may not if the curve is thinner than the pixels.
    pub fn follow(mut self, pen: Option<&Pen>, mut turns: u8, end: Pixel, most_steps: u32) -> bool {
        let mut steps = 0;
        while steps < most_steps {
            let ahead = self.major.gradient + self.major.square + (self.product >> 1);
            if ahead + if self.is_odd { 0 } else { self.minor.gradient } > 0 {
                if turns == 0 {
                    return true;
                }
                turns -= 1;
                self.turn();
                continue;
            }
            if turns == 0 && self.has_reached(end) {
                return true;
            }
            if let Some(pen) = pen {
                pen.plot(self.place);
            }
            let midway = self.value + ahead + (self.minor.gradient >> 1) + (self.minor.square >> 2);
            self.step_major();
            if (midway < 0) == self.is_odd {
                self.step_minor();
            }
            steps += 1;
        }
        false
    }

    #[inline(always)]
    fn step_major(&mut self) {
        self.value += self.major.advance(&mut self.place);
        self.minor.gradient += self.product;
    }

    #[inline(always)]
    fn step_minor(&mut self) {
        self.value += self.minor.advance(&mut self.place);
        self.major.gradient += self.product;
    }
}

impl Axis {
    /// Moves a place by one pixel, and gives the change in the quadratic.
    #[inline(always)]
    fn advance(&mut self, place: &mut Pixel) -> i32 {
        place.x += self.step.x;
        place.y += self.step.y;
        let change = self.gradient + self.square;
        self.gradient = change + self.square;
        change
    }
}
