//! From a capture back to 512×256 colours.
//!
//! Each likely placement, filter and palette gives a frame. That frame is enlarged again, and
//! stands only if this reproduces the capture.

use crate::error::Refusal;
use crate::frame::{BLEMISH, HEIGHT, Rect, WIDTH};
use crate::palette::{self, NOISE, Palette, distance};
use crate::placement::{self, Placement, Span};
use crate::raster::Raster;
use crate::reading::{Fit, Origin, Reading};
use crate::scaling::{Filter, Scaling};

/// So many QL pixels of a capture may have been drawn on. They count as differences.
pub const MAX_BLEMISHES: usize = 64;
/// How many lines each way are tried before the whole picture is.
const PROBES: usize = 24;

/// Each reading that reproduces a capture, or else the one that has the fewest blemishes.
pub fn readings(raster: &Raster) -> Vec<Reading> {
    let (width, height) = (raster.width, raster.height);
    let lit = raster.lit().unwrap_or(raster.bounds());
    let reading = |(fit, pixels)| Reading::exact(pixels, Origin::Capture(fit));
    let mut blemished = Vec::new();
    for group in placement::candidates(width, height, lit) {
        let mut exact: Vec<(Fit, Vec<u8>)> = Vec::new();
        for (fit, pixels) in group.into_iter().filter_map(|at| read(raster, lit, at)) {
            if fit.blemishes > 0 {
                blemished.push((fit, pixels));
            } else if exact.iter().all(|(_, other)| *other != pixels) {
                exact.push((fit, pixels));
            }
        }
        if !exact.is_empty() {
            return exact.into_iter().map(reading).collect();
        }
    }
    // In a compressed picture, the blemishes are the compression's.
    blemished.retain(|_| !raster.is_lossy);
    let best = blemished.into_iter().min_by_key(|(fit, _)| fit.blemishes);
    best.into_iter().map(reading).collect()
}

/// Tells wrong colours from wrong geometry.
pub fn refusal(raster: &Raster) -> Refusal {
    let foreign = |&pixel: &[u8; 3]| !palette::ALL.iter().any(|palette| palette.has(pixel));
    let (width, height) = (raster.width, raster.height);
    let step = raster.pixels.len().div_ceil(WIDTH * HEIGHT);
    match raster.pixels.iter().step_by(step).position(foreign) {
        Some(index) => {
            let (x, y) = (index * step % width, index * step / width);
            let [r, g, b] = raster.at(x, y);
            let rgb = u32::from_be_bytes([0, r, g, b]);
            Refusal::Colour { rgb, x, y }
        }
        None => Refusal::Grid(width, height),
    }
}

/// The best account of a capture at one placement.
fn read(raster: &Raster, lit: Rect, placement: Placement) -> Option<(Fit, Vec<u8>)> {
    let mut best: Option<(Fit, Vec<u8>)> = None;
    for filter in [Filter::Nearest, Filter::Bilinear] {
        let [x, y]: [Span; 2] = placement;
        let (across, down) = (
            Scaling::new(WIDTH, x, filter),
            Scaling::new(HEIGHT, y, filter),
        );
        let unscaled = x.pixels().len() == WIDTH && y.pixels().len() == HEIGHT;
        if (unscaled && filter == Filter::Bilinear)
            || !is_plausible(&across, lit.y, lit.height, |x, y| raster.at(x, y))
            || !is_plausible(&down, lit.x, lit.width, |y, x| raster.at(x, y))
        {
            continue;
        }
        let samples = sample(raster, &across, &down);
        // Muted white is within the noise of grey green, so the closest palette goes first.
        let named = |palette| Some((palette, name_colours(&samples, palette)?));
        let mut named: Vec<_> = palette::ALL.iter().filter_map(named).collect();
        named.sort_by_key(|&(_, (error, _))| error);
        for (palette, (_, mut pixels)) in named {
            let mut fit = Fit {
                area: placement::area(placement),
                filter,
                palette,
                blemishes: 0,
                doubts: None,
            };
            if verify(raster, &across, &down, &mut fit, &mut pixels).is_none() {
                continue;
            }
            if fit.blemishes == 0 {
                return Some((fit, pixels));
            }
            if best
                .as_ref()
                .is_none_or(|(best, _)| fit.blemishes < best.blemishes)
            {
                best = Some((fit, pixels));
            }
        }
    }
    best
}

/// A quick test of one axis on a few of the lit lines, of which two may be blemished.
fn is_plausible(
    scaling: &Scaling,
    first: usize,
    lines: usize,
    pixel: impl Fn(usize, usize) -> [u8; 3],
) -> bool {
    let fails = |&line: &usize| {
        let centres = scaling.centres.iter();
        let mut levels: Vec<_> = centres.map(|&at| levels(pixel(at, line))).collect();
        scaling.unblend(levels.as_flattened_mut());
        scaling.taps().any(|(at, tap)| {
            let (own, beside) = (rounded(levels[tap.own]), rounded(levels[tap.beside]));
            let near = |expected| distance(pixel(at, line), expected) <= 2 * NOISE;
            !(near(tap.blend(own, beside)) || tap.share == 0.0 && near(beside))
        })
    };
    let probes = (first..first + lines).step_by(lines.div_ceil(PROBES));
    probes.filter(fails).nth(2).is_none()
}

fn levels([r, g, b]: [u8; 3]) -> [f32; 3] {
    [r as f32, g as f32, b as f32]
}

fn rounded([r, g, b]: [f32; 3]) -> [u8; 3] {
    [(r + 0.5) as u8, (g + 0.5) as u8, (b + 0.5) as u8]
}

/// The colour of each QL pixel before it was filtered.
pub fn sample(raster: &Raster, across: &Scaling, down: &Scaling) -> Vec<[u8; 3]> {
    let mut samples = Vec::with_capacity(WIDTH * HEIGHT);
    for &y in &down.centres {
        let start = samples.len();
        let pixel = |&x: &usize| raster.at(x.min(raster.width - 1), y.min(raster.height - 1));
        samples.extend(across.centres.iter().map(pixel).map(levels));
        across.unblend(samples[start..].as_flattened_mut());
    }
    down.unblend(samples.as_flattened_mut());
    samples.into_iter().map(rounded).collect()
}

/// The total error, and the colours. Undoing a filter magnifies its noise, so only a palette that
/// is far out is given up here.
fn name_colours(samples: &[[u8; 3]], palette: &Palette) -> Option<(usize, Vec<u8>)> {
    let (mut colours, mut strays, mut error) = (Vec::with_capacity(samples.len()), 0, 0);
    for run in samples.chunk_by(|&a, &b| a == b) {
        let (colour, distance) = palette.nearest(run[0]);
        error += run.len() * usize::from(distance);
        if distance > 8 * NOISE {
            strays += run.len();
        }
        if strays > MAX_BLEMISHES {
            return None;
        }
        colours.resize(colours.len() + run.len(), colour);
    }
    Some((error, colours))
}

/// Enlarges a frame again, and marks and counts the pixels at which the capture is otherwise.
fn verify(
    raster: &Raster,
    across: &Scaling,
    down: &Scaling,
    fit: &mut Fit,
    pixels: &mut [u8],
) -> Option<()> {
    let frame: Vec<_> = pixels
        .iter()
        .map(|&colour| fit.palette.colours[usize::from(colour)])
        .collect();
    let columns: Vec<_> = across.taps().collect();
    for (y, row) in down.taps() {
        let [own, beside] = [row.own, row.beside].map(|y| &frame[y * WIDTH..][..WIDTH]);
        let line: Vec<_> = own
            .iter()
            .zip(beside)
            .map(|(&a, &b)| row.blend(a, b))
            .collect();
        for &(x, column) in &columns {
            let actual = raster.at(x, y);
            let near = |expected| distance(actual, expected) <= NOISE;
            if near(column.blend(line[column.own], line[column.beside])) {
                continue;
            }
            if fit.filter == Filter::Nearest {
                let others = [
                    own[column.beside],
                    beside[column.own],
                    beside[column.beside],
                ];
                if others.into_iter().any(near) {
                    continue;
                }
                // With no filter, nothing excuses a foreign colour.
                fit.palette.has(actual).then_some(())?;
            }
            let pixel = &mut pixels[row.own * WIDTH + column.own];
            fit.blemishes += usize::from(*pixel < BLEMISH);
            *pixel |= BLEMISH;
            (fit.blemishes <= MAX_BLEMISHES).then_some(())?;
        }
    }
    Some(())
}
