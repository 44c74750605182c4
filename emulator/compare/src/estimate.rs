//! The best reading of a capture that cannot be reproduced: one that was resized, compressed or
//! cut a line short.
//!
//! Each QL pixel is read at its centre. One that is between colours is in doubt, and may be any
//! of those.

use crate::frame::{BLEMISH, HEIGHT, Rect, WIDTH};
use crate::grid::Profile;
use crate::palette::{self, CLOSE, Palette, distance};
use crate::placement::{self, Placement};
use crate::raster::Raster;
use crate::reading::{Fit, Origin, Reading};
use crate::recover::{MAX_BLEMISHES, sample};
use crate::scaling::{Filter, Scaling};

/// With more pixels in doubt, too little is left to compare.
const MOST_DOUBTS: usize = WIDTH * HEIGHT / 4;
/// A gun is in doubt between these shares of its full level.
const UNSURE: std::ops::Range<f32> = 0.35..0.65;
/// How far lossy compression may move a pixel's brightness.
const LUMA_NOISE: f32 = 32.0;
/// How close to its colour such a pixel must be for its hue to be trusted.
const TRUE_HUE: u8 = 16;
const ANY_COLOUR: u8 = 0xFF;

/// The readings of a picture that fills the raster, or lies between black bars.
pub fn readings(raster: &Raster) -> Vec<Reading> {
    let rooms = placement::rooms(raster.width, raster.height).into_iter();
    let rooms = rooms.filter(|&room| is_dark_around(raster, room));
    rooms.flat_map(|room| in_room(raster, room)).collect()
}

/// Blur and compression spill a little light into the bars.
fn is_dark_around(raster: &Raster, room: Rect) -> bool {
    let room = room.widened(2);
    let is_dark = |x, y| room.contains(x, y) || distance(raster.at(x, y), [0; 3]) < 0x58;
    (0..raster.height).all(|y| (0..raster.width).all(|x| is_dark(x, y)))
}

fn in_room(raster: &Raster, room: Rect) -> Vec<Reading> {
    let palette = palette::likeliest(&raster.pixels);
    let half = f64::from(palette.white()) / 2.0;
    let (xs, ys) = (room.x..room.x + room.width, room.y..room.y + room.height);
    let across = Profile::new(WIDTH, xs.clone(), ys.clone(), half, |x, y| raster.at(x, y));
    let down = Profile::new(HEIGHT, ys, xs, half, |y, x| raster.at(x, y)).spans();
    let placements = (across.spans().into_iter()).flat_map(|x| down.iter().map(move |&y| [x, y]));
    placements
        .filter_map(|it| read(raster, it, palette))
        .collect()
}

fn read(raster: &Raster, placement: Placement, palette: &'static Palette) -> Option<Reading> {
    let [x, y] = placement;
    // Undoing a filter would magnify the noise of compression.
    let (filters, sure): (&[_], _) = match raster.is_lossy {
        true => (&[Filter::Nearest], TRUE_HUE),
        false => (&[Filter::Nearest, Filter::Bilinear], CLOSE),
    };
    let sampled = filters.iter().map(|&filter| {
        let across = Scaling::new(WIDTH, x, filter);
        let samples = sample(raster, &across, &Scaling::new(HEIGHT, y, filter));
        (filter, samples)
    });
    let error = |samples: &[[u8; 3]]| -> u64 {
        let misses = samples.iter().map(|&it| u64::from(palette.nearest(it).1));
        misses.map(|miss| miss * miss).sum()
    };
    let (filter, samples) = sampled.min_by_key(|it| error(&it.1))?;

    let is_resized = raster.width > WIDTH + 1 || raster.height > HEIGHT + 1;
    let (mut pixels, mut choices, mut blemishes, mut doubts) = (Vec::new(), Vec::new(), 0, 0);
    for (at, &sample) in samples.iter().enumerate() {
        let (colour, miss) = palette.nearest(sample);
        let is_cut_off = !(0.0..raster.width as f64).contains(&x.centre(at % WIDTH, WIDTH))
            || !(0.0..raster.height as f64).contains(&y.centre(at / WIDTH, HEIGHT));
        let (colour, choice) = match () {
            _ if is_cut_off => (colour, ANY_COLOUR),
            _ if miss <= sure => (colour, 1 << colour),
            _ if !is_resized && !raster.is_lossy => (colour | BLEMISH, 0),
            // Neither blur nor compression makes a patch of another colour.
            _ if miss > 2 * CLOSE && is_in_patch(&samples, at) => (colour | BLEMISH, 0),
            _ => (
                colour,
                1 << colour | possible(sample, palette, raster.is_lossy),
            ),
        };
        blemishes += usize::from(choice == 0);
        doubts += usize::from(choice.count_ones() > 1);
        pixels.push(colour);
        choices.push(choice);
    }
    let fit = Fit {
        area: placement::area(placement),
        filter,
        palette,
        blemishes,
        doubts: Some(doubts),
    };
    (blemishes <= MAX_BLEMISHES && doubts <= MOST_DOUBTS).then_some(Reading {
        pixels,
        choices: Some(choices),
        origin: Origin::Capture(fit),
    })
}

fn is_in_patch(samples: &[[u8; 3]], at: usize) -> bool {
    [1, 2, WIDTH, 2 * WIDTH].into_iter().all(|step| {
        let pair = [at.wrapping_sub(step), at + step].map(|at| samples.get(at));
        (pair.into_iter().flatten()).all(|&other| distance(samples[at], other) <= CLOSE / 2)
    })
}

/// The colours that a sample may have been, a bit for each.
fn possible(sample: [u8; 3], palette: &Palette, is_lossy: bool) -> u8 {
    let shares = sample.map(|level| f32::from(level) / f32::from(palette.white()));
    let luma = |[r, g, b]: [u8; 3]| 0.299 * r as f32 + 0.587 * g as f32 + 0.114 * b as f32;
    // JPEG and WebP share hue between neighbours, and keep only brightness for each pixel.
    let fits = |colour: [u8; 3]| {
        let gun_fits = |gun: usize| match colour[gun] {
            0 => shares[gun] < UNSURE.end,
            _ => shares[gun] >= UNSURE.start,
        };
        (0..3).all(gun_fits) || is_lossy && (luma(colour) - luma(sample)).abs() < LUMA_NOISE
    };
    let bits = (0..).zip(palette.colours);
    bits.map(|(number, it)| u8::from(fits(it)) << number).sum()
}
