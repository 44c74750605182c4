//! Enlarging a line of pixels as emulators do, and undoing that.

use crate::placement::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    Nearest,
    Bilinear,
}

/// Scalers step in fixed point, so a pixel this close to a boundary may fall on either side.
const DRIFT: f32 = 0.04;

/// What one pixel of a capture is made from: its own QL pixel, and a share of the one beside it.
#[derive(Clone, Copy)]
pub struct Tap {
    pub own: usize,
    /// The same as `own` where no other pixel can show.
    pub beside: usize,
    pub share: f32,
}

impl Tap {
    pub fn blend(self, own: [u8; 3], beside: [u8; 3]) -> [u8; 3] {
        let mix = |a: u8, b: u8| (a as f32 + (b as f32 - a as f32) * self.share + 0.5) as u8;
        [
            mix(own[0], beside[0]),
            mix(own[1], beside[1]),
            mix(own[2], beside[2]),
        ]
    }
}

/// The scaling of one axis.
pub struct Scaling {
    start: usize,
    taps: Vec<Tap>,
    /// For each QL pixel, the pixel of the capture that holds its centre.
    pub centres: Vec<usize>,
}

impl Scaling {
    pub fn new(count: usize, span: Span, filter: Filter) -> Self {
        let scale = span.length / count as f64;
        let pixels = span.pixels();
        let tap = |index: usize| {
            let at = (index as f64 + 0.5 - span.start) / scale;
            let own = (at as usize).min(count - 1);
            let offset = (at - own as f64 - 0.5) as f32;
            let beside = own
                .saturating_add_signed(offset.signum() as isize)
                .min(count - 1);
            let (beside, share) = match filter {
                Filter::Bilinear if beside != own && offset != 0.0 => (beside, offset.abs()),
                Filter::Nearest if offset.abs() > 0.5 - DRIFT => (beside, 0.0),
                _ => (own, 0.0),
            };
            Tap { own, beside, share }
        };
        let centre =
            |index| (span.centre(index, count) as usize).clamp(pixels.start, pixels.end - 1);
        Self {
            start: pixels.start,
            taps: pixels.clone().map(tap).collect(),
            centres: (0..count).map(centre).collect(),
        }
    }

    /// Each position in the capture, with what it is made from.
    pub fn taps(&self) -> impl Iterator<Item = (usize, Tap)> {
        (self.start..).zip(self.taps.iter().copied())
    }

    /// Takes the neighbours' shares out of the levels read at `centres`. `levels` has the same
    /// number of values for each centre, so that whole lines can be treated at once.
    ///
    /// A centre leans on one neighbour only. So the equations form chains, each of which ends in
    /// a pure pixel or in two that lean on each other, and are solved outwards from there.
    pub fn unblend(&self, levels: &mut [f32]) {
        let run = levels.len() / self.centres.len();
        let taps: Vec<Tap> = self
            .centres
            .iter()
            .map(|at| self.taps[at - self.start])
            .collect();
        let leaning = || taps.iter().enumerate().filter(|(_, tap)| tap.share > 0.0);
        let rightwards = leaning().rev().filter(|(index, tap)| tap.beside > *index);
        let leftwards = leaning().filter(|(index, tap)| tap.beside < *index);
        for (index, tap) in rightwards.chain(leftwards) {
            let partner = taps[tap.beside];
            let mutual = tap.beside > index && partner.beside == index;
            let back = if mutual { partner.share } else { 0.0 };
            let (keep, divisor) = (1.0 - back, 1.0 - tap.share - back);
            for offset in 0..run {
                let beside = levels[tap.beside * run + offset];
                let own = &mut levels[index * run + offset];
                *own = (*own * keep - beside * tap.share) / divisor;
            }
        }
    }
}
