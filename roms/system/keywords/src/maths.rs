//! Functions of numbers, and random numbers.

use qdos_base::memory::{Rel, rel};
use qdos_base::sv;
use qdos_base::{Error, Result};
use qdos_float::Float;

use crate::call::Call;
use crate::system;

pub const RADIANS_A_DEGREE: Float = Float::nearest(core::f64::consts::PI / 180.0);

const BV_RAND: Rel<u32> = rel(0x80);

#[inline(never)]
pub fn apply(call: &mut Call, function: fn(Float) -> Result<Float>) -> Result {
    let result = function(call.last_float()?)?;
    call.give_float(result)
}

/// A float that is too large for a long has no fraction.
pub fn int(value: Float) -> Result<Float> {
    Ok(value.floor().map_or(value, Float::from_int))
}

pub fn pi(call: &mut Call) -> Result {
    call.finish()?;
    call.give_float(Float::PI)
}

/// With two arguments it is the direction of a point, as on Minerva.
pub fn atan(call: &mut Call) -> Result {
    if call.remaining() < 2 {
        return apply(call, Float::atan);
    }
    let (x, y) = (call.float()?, call.last_float()?);
    let half_turn = if y.is_negative() {
        Float::PI.neg()
    } else {
        Float::PI
    };
    call.give_float(match x.mantissa {
        0 if y.is_zero() => y,
        0 => half_turn.scaled(-1),
        1.. => y.div(x)?.atan()?,
        _ => y.div(x)?.atan()?.add(half_turn)?,
    })
}

pub fn randomise(call: &mut Call) -> Result {
    let seed = if call.is_empty() {
        system::now() ^ u32::from(sv::RAND.get()) << 8
    } else {
        call.long()?
    };
    BV_RAND.set(seed.wrapping_add(seed.rotate_left(16)));
    call.finish()
}

/// The sequence is JS's, so a program that sets the seed plays the same game.
pub fn rnd(call: &mut Call) -> Result {
    const MULTIPLIER: u32 = 355;
    let seed = (BV_RAND.get() | 1).wrapping_mul(MULTIPLIER);
    BV_RAND.set(seed);
    let [least, most] = match call.remaining() {
        0 => return call.give_float(Float::from_int((seed >> 1) as i32).scaled(-31)),
        1 => [0, call.int()?],
        _ => call.ints()?,
    };
    if most < least {
        return Err(Error::BAD_PARAMETER);
    }
    let share = seed >> 16;
    let step = (share * u32::from(most.abs_diff(least)) + share) >> 16;
    call.give_int(least.wrapping_add(step as i16))
}

/// With more arguments it is the length of a vector, as on Minerva.
pub fn abs(call: &mut Call) -> Result {
    let first = call.float()?;
    if call.is_empty() {
        return call.give_float(first.abs());
    }
    let mut sum = first.mul(first)?;
    while !call.is_empty() {
        let next = call.float()?;
        sum = sum.add(next.mul(next)?)?;
    }
    call.give_float(sum.sqrt()?)
}
