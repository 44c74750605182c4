//! Fitting the QL's pixels to one axis of a capture whose edges are not known exactly.

use std::ops::{Range, RangeInclusive};

use crate::palette::distance;
use crate::placement::Span;

/// Positions are tried, and edges are placed, to this fraction of a pixel.
const STEPS: usize = 4;
/// By how many steps the picture may overhang each end of its room.
const OVERHANG: RangeInclusive<i32> = -6..=8;
/// No more lines than this are looked at.
const LINES: usize = 400;
/// Enlarging 256 lines to 347 with no filter moves an edge by this much of a QL pixel.
const JITTER: f64 = 0.38;
/// A grid that has nothing to do with a picture misses about 24% of its edges.
const MOST_STRAYS: f64 = 0.15;
/// At a small scale every edge is near the grid, and what tells is the detail that is passed over.
const MOST_LOST: f64 = 0.02;
/// Fewer edges than this say little.
const FEW_EDGES: f64 = 32.0;

/// What the lines along one axis have in common.
pub struct Profile {
    /// How many QL pixels there are.
    count: usize,
    room: Range<usize>,
    /// For each pixel, its contrast with the pixels that are about a QL pixel further on.
    contrasts: Vec<[f64; 4]>,
    /// Where a gun passes half its level, and in how many lines.
    edges: Vec<(f64, f64)>,
    /// For each pixel, the number of lines in which a gun is well above or below both its neighbours.
    specks: Vec<f64>,
}

impl Profile {
    /// `pixel` takes a position in `room`, and a line.
    pub fn new(
        count: usize,
        room: Range<usize>,
        lines: Range<usize>,
        half: f64,
        pixel: impl Fn(usize, usize) -> [u8; 3],
    ) -> Self {
        let mut contrasts = vec![[0.0; 4]; room.len()];
        let mut edges = vec![0.0; room.len() * STEPS];
        let mut specks = vec![0.0; room.len()];
        let shortest = shortest_step(room.len(), count);
        for line in lines.clone().step_by(lines.len().div_ceil(LINES)) {
            let line = Vec::from_iter(room.clone().map(|at| pixel(at, line)));
            for (at, sums) in contrasts.iter_mut().enumerate() {
                for (sum, &other) in sums.iter_mut().zip(line.iter().skip(at + shortest)) {
                    *sum += f64::from(distance(line[at], other)).powi(2);
                }
            }
            for (count, three) in specks[1..].iter_mut().zip(line.windows(3)) {
                let stands_out = |gun: usize| {
                    let [left, own, right] = [0, 1, 2].map(|it| f64::from(three[it][gun]));
                    (own - left.max(right)).max(left.min(right) - own) > 1.7 * half
                };
                *count += f64::from((0..3).any(stands_out));
            }
            for (at, pair) in line.windows(2).enumerate() {
                for (a, b) in pair[0]
                    .map(f64::from)
                    .into_iter()
                    .zip(pair[1].map(f64::from))
                {
                    if (a < half) != (b < half) {
                        let place = at as f64 + 0.5 + (half - a) / (b - a);
                        edges[(place * STEPS as f64).round() as usize] += 1.0;
                    }
                }
            }
        }
        let place = |step| room.start as f64 + step as f64 / STEPS as f64;
        let edges = (edges.into_iter().enumerate()).filter(|&(_, lines)| lines > 0.0);
        Self {
            count,
            contrasts,
            specks,
            edges: edges.map(|(step, lines)| (place(step), lines)).collect(),
            room,
        }
    }

    /// The span that fits best, if any fits. Where a line too few or too many could be at either
    /// end, there is one for each.
    pub fn spans(&self) -> Vec<Span> {
        let tried = OVERHANG.flat_map(|before| OVERHANG.map(move |after| [before, after]));
        let tried = tried.map(|steps| {
            let [before, after] = steps.map(|it| f64::from(it) / STEPS as f64);
            Span {
                start: self.room.start as f64 - before,
                length: self.room.len() as f64 + before + after,
            }
        });
        let tried = tried.filter(|span| span.length >= self.count as f64);
        let tried = Vec::from_iter(tried.map(|span| (span, self.contrast(span))));
        let sharpest = tried.iter().fold(1.0, |most, it| it.1.max(most));
        let scored = tried.into_iter().map(|(span, contrast)| {
            let misfit = self.mean(span, |miss| miss * miss);
            let score = contrast / sharpest - misfit - 0.004 * self.moved(span);
            (span, score)
        });
        let Some((best, _)) = scored.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Vec::new();
        };
        let scale = best.length / self.count as f64;
        if self.strays(best) > MOST_STRAYS || self.lost(best) > MOST_LOST {
            return Vec::new();
        }
        let shifted = [0.0, -scale, scale].map(|shift| Span {
            start: best.start + shift,
            ..best
        });
        let is_as_close = |span: &Span| self.moved(*span) <= self.moved(best) + 0.5;
        shifted.into_iter().filter(is_as_close).collect()
    }

    /// How far a span's ends are from those of the room.
    fn moved(&self, span: Span) -> f64 {
        (span.start - self.room.start as f64).abs()
            + (span.start + span.length - self.room.end as f64).abs()
    }

    /// The pixel of the room that holds a QL pixel's centre.
    fn centre(&self, span: Span, index: usize) -> usize {
        let at = span.centre(index, self.count) - self.room.start as f64;
        (at as usize).min(self.room.len() - 1)
    }

    /// The share of the edges that are off the grid. Rounding may have moved them all one way.
    fn strays(&self, span: Span) -> f64 {
        let scale = span.length / self.count as f64;
        let allowed = JITTER.max(0.51 / scale);
        let shares = [-0.16, -0.08, 0.0, 0.08, 0.16].map(|bias| {
            let start = span.start + bias * scale;
            self.mean(Span { start, ..span }, |miss| f64::from(miss > allowed))
        });
        shares.into_iter().fold(1.0, f64::min)
    }

    /// The share of the specks that are at no centre.
    fn lost(&self, span: Span) -> f64 {
        let seen = (0..self.count).map(|index| self.specks[self.centre(span, index)]);
        let all: f64 = self.specks.iter().sum();
        (all - seen.sum::<f64>()) / (all + FEW_EDGES)
    }

    /// The contrast between neighbouring centres, which is greatest when none is on an edge.
    fn contrast(&self, span: Span) -> f64 {
        let shortest = shortest_step(self.room.len(), self.count);
        let steps = (1..self.count).filter_map(|index| {
            let (from, to) = (self.centre(span, index - 1), self.centre(span, index));
            self.contrasts[from].get((to - from).checked_sub(shortest)?)
        });
        steps.sum()
    }

    /// The mean of a cost of how far each edge is from the grid, in QL pixels.
    fn mean(&self, span: Span, cost: impl Fn(f64) -> f64) -> f64 {
        let (mut sum, mut all) = (0.0, FEW_EDGES);
        for &(place, lines) in &self.edges {
            let place = (place - span.start) * self.count as f64 / span.length;
            sum += lines * cost((place - place.round()).abs());
            all += lines;
        }
        sum / all
    }
}

/// No two centres are closer than this.
fn shortest_step(length: usize, count: usize) -> usize {
    (length / count).saturating_sub(1).max(1)
}
