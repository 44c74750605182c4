//! Arcs and ellipses.

use qdos_base::{Error, Result};
use qdos_float::Float;

use super::conic::{OCTANTS, Quadratic, Walk, octant};
use super::scale::Vector;
use super::segment;
use crate::window::Window;

/// In pixels. A larger curve would take many seconds to follow.
const LONGEST_RADIUS: i32 = 0x7FFF;
/// An arc that turns less than 2 to this power is straight, as far as pixels can show.
const FLATTEST: i32 = -10;
/// Below this radius in pixels, a walk may slip through the curve.
const THINNEST: i32 = 4;
/// The sides that are drawn in place of a curve that is too thin to follow.
const SIDES: i32 = 16;

/// More than the pixels round any curve that lies within this distance of a place.
fn most_steps(reach: Float) -> Result<i32> {
    match reach.round()? {
        pixels @ ..=LONGEST_RADIUS => Ok(10 * (pixels + 1)),
        _ => Err(Error::OVERFLOW),
    }
}

/// Draws anticlockwise, through an angle that is not negative.
#[inline(never)]
pub fn arc(window: Window, start: &Vector, end: &Vector, angle: Float) -> Result {
    if angle.compare(Float::ONE.scaled(FLATTEST)).is_lt() {
        return segment::draw(window, start, end);
    }
    let chord = end.minus(start)?;
    if chord.x.is_zero() && chord.y.is_zero() {
        return Ok(());
    }
    // Twice the way from the chord's middle to the centre, which is to its left for less than half a turn.
    let depth = angle.scaled(-1).cot()?;
    let inwards = chord.turned().times(depth)?;
    let is_long = depth.is_negative();
    let circle = Quadratic {
        xx: Float::ONE,
        xy: Float::ZERO,
        yy: Float::ONE,
        gradient: chord.plus(&inwards)?.turned().turned(),
    };
    let last_octant = octant(&chord.minus(&inwards)?)?;
    let turns = match last_octant.wrapping_sub(octant(&circle.gradient)?) % OCTANTS {
        0 if is_long => OCTANTS,
        turns => turns,
    };
    let span = if is_long { &circle.gradient } else { &chord };
    let most_steps = most_steps(span.x.abs().add(span.y.abs())?.scaled(-1))?;
    Walk::new(start.pixel()?, &circle)?.follow(window, turns, end.pixel()?, most_steps);
    Ok(())
}

/// The radii are those before it is turned anticlockwise by `rotation`.
#[inline(never)]
pub fn ellipse(
    window: Window,
    centre: &Vector,
    level: Float,
    upright: Float,
    rotation: Float,
) -> Result {
    if level.is_zero() || upright.is_zero() {
        return Ok(());
    }
    let (x, y) = match rotation.is_zero() {
        true => (Float::ONE, Float::ZERO),
        false => (rotation.cos()?, rotation.sin()?),
    };
    // It starts at an end of the shorter axis, which for a circle is at the bottom.
    let (outwards, short, long) = match level.compare(upright).is_lt() {
        true => (Vector { x, y }, level, upright),
        false => (Vector { x: y, y: x.neg() }, upright, level),
    };
    let most_steps = most_steps(long)?;
    let short_axis = outwards.times(short)?;
    let start = centre.plus(&short_axis)?.pixel()?;
    let mut walk = Walk::new(start, &quadratic(&outwards, short, long)?)?;

    let is_thin = short.compare(Float::from_int(THINNEST)).is_lt();
    if is_thin && !walk.closes(window, most_steps) {
        return polygon(window, centre, &short_axis, &outwards.turned().times(long)?);
    }
    walk.follow(window, OCTANTS, start, most_steps);
    Ok(())
}

/// An ellipse, from the end of its short axis. That has the direction `outwards`.
#[inline(never)]
fn quadratic(outwards: &Vector, short: Float, long: Float) -> Result<Quadratic> {
    let ratio = short.div(long)?;
    let round = ratio.mul(ratio)?;
    let flat = outwards.times(Float::ONE.sub(round)?)?;
    Ok(Quadratic {
        xx: flat.x.mul(outwards.x)?.add(round)?,
        xy: flat.x.mul(outwards.y)?.scaled(1),
        yy: flat.y.mul(outwards.y)?.add(round)?,
        gradient: outwards.times(short.scaled(1))?,
    })
}

#[inline(never)]
fn polygon(window: Window, centre: &Vector, short_axis: &Vector, long_axis: &Vector) -> Result {
    let step = Float::PI.div(Float::from_int(SIDES / 2))?;
    let mut corner = centre.plus(short_axis)?;
    for side in 1..=SIDES {
        let angle = step.mul(Float::from_int(side % SIDES))?;
        let next = (centre.plus(&short_axis.times(angle.cos()?)?)?)
            .plus(&long_axis.times(angle.sin()?)?)?;
        if next.pixel()? != corner.pixel()? {
            segment::draw(window, &corner, &next)?;
            corner = next;
        }
    }
    Ok(())
}
