//! Points, lines and curves, in a window's own scale. Each call's floats lie from an address upwards.
//!
//! The pixels are those that Sinclair's ROMs choose. A figure is moved by up to half a pixel, so that it
//! starts exactly on one, and its last pixel is left for the next figure to draw.

mod conic;
mod curve;
mod pen;
mod scale;
mod segment;

use qdos_base::Result;
use qdos_float::Float;

use crate::mode::whole_pixels;
use crate::window::{Window, attribute};
pub use pen::{start_filling, stop_filling};
use scale::{FLOAT_BYTES, Scale, Vector};
pub use scale::{open, set_scale};

fn argument(arguments: u32, index: u32) -> Float {
    Float::read(arguments + index * FLOAT_BYTES)
}

/// A place is given as y and then x.
fn place(scale: &Scale, arguments: u32, index: u32) -> Result<Vector> {
    scale.place(argument(arguments, index + 1), argument(arguments, index))
}

/// SD.POINT
#[inline(never)]
pub fn point(window: Window, arguments: u32) -> Result {
    let pixel = place(&Scale::of(window)?, arguments, 0)?.pixel()?;
    pen::plot(window, pixel);
    Ok(())
}

/// SD.LINE: the end, and the start.
#[inline(never)]
pub fn line(window: Window, arguments: u32) -> Result {
    let scale = Scale::of(window)?;
    let (end, start) = (place(&scale, arguments, 0)?, place(&scale, arguments, 2)?);
    segment::draw(window, &start, &end)
}

/// SD.ARC: the angle turned, the end, and the start.
#[inline(never)]
pub fn arc(window: Window, arguments: u32) -> Result {
    let scale = Scale::of(window)?;
    let (end, start) = (place(&scale, arguments, 1)?, place(&scale, arguments, 3)?);
    match argument(arguments, 0) {
        angle if angle.is_negative() => curve::arc(window, &end, &start, angle.abs()),
        angle => curve::arc(window, &start, &end, angle),
    }
}

/// SD.ELIPS: the rotation, the upright radius, the other's ratio to it, and the centre.
#[inline(never)]
pub fn ellipse(window: Window, arguments: u32) -> Result {
    let scale = Scale::of(window)?;
    let upright = scale.length(argument(arguments, 1).abs())?;
    let level = upright.mul(argument(arguments, 2).abs())?;
    let centre = place(&scale, arguments, 3)?;
    curve::ellipse(window, &centre, level, upright, argument(arguments, 0))
}

/// SD.GCUR: x and y, and then pixels to the right and down.
#[inline(never)]
pub fn place_text(window: Window, arguments: u32) -> Result {
    let place = Scale::of(window)?.place(argument(arguments, 0), argument(arguments, 1))?;
    let x = (place.units()?.add(argument(arguments, 2))?).round_word()?;
    let up = (place.y.sub(argument(arguments, 3))?).round_word()?;
    window.place(whole_pixels(x), window.ysize().get().saturating_sub(up));
    window.set_attribute(attribute::UNCONFINED, true);
    Ok(())
}
