//! Points, lines, curves and the turtle. Each channel has a graphics cursor, where the last figure ended.

use qdos_base::Result;
use qdos_base::keys::{SD_ARC, SD_ELIPS, SD_FLOOD, SD_LINE, SD_POINT, SD_SCALE};
use qdos_float::Float;

use crate::call::{Call, Separator};
use crate::maths::RADIANS_A_DEGREE;
use crate::slot::{self, Slot};

/// What coordinates are measured from.
#[derive(Clone, Copy, PartialEq)]
pub enum From {
    Origin,
    Cursor,
}

/// Takes a point, and moves the cursor there. It is given as the traps take it: y, then x.
fn step(call: &mut Call, slot: Slot, from: From) -> Result<[Float; 2]> {
    let (mut x, mut y) = (call.float()?, call.float()?);
    if from == From::Cursor {
        let [old_y, old_x] = slot.cursor();
        (x, y) = (x.add(old_x)?, y.add(old_y)?);
    }
    slot.set_cursor([y, x]);
    Ok([y, x])
}

pub fn point(call: &mut Call, from: From) -> Result {
    let slot = Slot::take(call, 1)?;
    loop {
        slot.channel().draw(SD_POINT, &step(call, slot, from)?)?;
        if call.is_empty() {
            return Ok(());
        }
    }
}

/// Draws to each point that comes after TO, and moves to the others.
fn path(call: &mut Call, from: From, key: u8) -> Result {
    let slot = Slot::take(call, 1)?;
    let mut is_drawn = true;
    loop {
        call.skip_omitted();
        // An arc's start is always followed by its end.
        is_drawn = call.separator == Separator::To || key == SD_ARC && !is_drawn;
        let [start_y, start_x] = slot.cursor();
        let [y, x] = step(call, slot, from)?;
        if is_drawn && key == SD_ARC {
            slot.channel()
                .draw(key, &[call.float()?, y, x, start_y, start_x])?;
        } else if is_drawn {
            slot.channel().draw(key, &[y, x, start_y, start_x])?;
        }
        if call.is_empty() {
            return Ok(());
        }
    }
}

pub fn line(call: &mut Call, from: From) -> Result {
    path(call, from, SD_LINE)
}

pub fn arc(call: &mut Call, from: From) -> Result {
    path(call, from, SD_ARC)
}

pub fn ellipse(call: &mut Call, from: From) -> Result {
    let slot = Slot::take(call, 1)?;
    loop {
        let ([y, x], radius) = (step(call, slot, from)?, call.float()?);
        let (mut eccentricity, mut rotation) = (Float::ONE, Float::ZERO);
        if call.separator == Separator::Comma && !call.is_empty() {
            (eccentricity, rotation) = (call.float()?, call.float()?);
        }
        slot.channel()
            .draw(SD_ELIPS, &[rotation, radius, eccentricity, y, x])?;
        if call.is_empty() {
            return Ok(());
        }
    }
}

pub fn scale(call: &mut Call) -> Result {
    let channel = slot::channel(call, 1)?;
    let (height, x, y) = (call.float()?, call.float()?, call.last_float()?);
    channel.draw(SD_SCALE, &[y, x, height])
}

pub fn fill(call: &mut Call) -> Result {
    let (channel, [switch]) = (slot::channel(call, 1)?, call.last_ints()?);
    channel.call(SD_FLOOD, (switch != 0).into(), 0, 0)
}

pub fn turn(call: &mut Call, from: From) -> Result {
    const CIRCLE: Float = Float::nearest(360.0);
    let slot = Slot::take(call, 1)?;
    let mut heading = call.last_float()?;
    if from == From::Cursor {
        heading = heading.add(slot.heading())?;
    }
    let turns = Float::from_int(heading.div(CIRCLE)?.floor()?);
    slot.set_heading(heading.sub(turns.mul(CIRCLE)?)?);
    Ok(())
}

pub fn pen(call: &mut Call, is_down: bool) -> Result {
    Slot::take(call, 1)?.pen().set(is_down.into());
    Ok(())
}

pub fn move_turtle(call: &mut Call) -> Result {
    let slot = Slot::take(call, 1)?;
    let (distance, angle) = (call.last_float()?, slot.heading().mul(RADIANS_A_DEGREE)?);
    let [start_y, start_x] = slot.cursor();
    let x = start_x.add(distance.mul(angle.cos()?)?)?;
    let y = start_y.add(distance.mul(angle.sin()?)?)?;
    slot.set_cursor([y, x]);
    if slot.pen().get() == 0 {
        return Ok(());
    }
    slot.channel().draw(SD_LINE, &[y, x, start_y, start_x])
}
