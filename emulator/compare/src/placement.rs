//! Where in a capture the QL's picture may lie.
//!
//! The edge of the black does not tell, since the picture's own edges are often black. So these
//! are the places where an emulator would put it, and the pixels decide between them.

use std::ops::Range;

use crate::frame::{HEIGHT, Rect, WIDTH};

/// The heights that sQLux and MAME give to a picture 512 wide.
pub const HEIGHTS: [f64; 4] = [256.0, 347.0, 384.0, 512.0];

/// The extent of the picture along one axis. A graphics card may end it within a pixel, which is
/// then cut off.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub start: f64,
    pub length: f64,
}

impl Span {
    fn new(start: usize, length: usize) -> Self {
        Self {
            start: start as f64,
            length: length as f64,
        }
    }

    pub fn pixels(self) -> Range<usize> {
        self.start.round() as usize..(self.start + self.length) as usize
    }

    /// The middle of one of `count` QL pixels.
    pub fn centre(self, index: usize, count: usize) -> f64 {
        self.start + (index as f64 + 0.5) * (self.length / count as f64)
    }

    /// Whether the centre of each of `count` QL pixels has a pixel of its own.
    fn shows_all(self, count: usize) -> bool {
        let scale = self.length / count as f64;
        scale >= 1.0 && self.length.fract() < scale / 2.0 - 0.01
    }

    fn covers(self, start: usize, length: usize) -> bool {
        self.pixels().start <= start && start + length <= self.pixels().end
    }
}

/// Across, then down.
pub type Placement = [Span; 2];

pub fn area(placement: Placement) -> Rect {
    let [x, y] = placement.map(Span::pixels);
    Rect {
        x: x.start,
        y: y.start,
        width: x.len(),
        height: y.len(),
    }
}

pub fn has_usual_shape(rect: Rect) -> bool {
    let height = |shape| rect.width as f64 * shape / WIDTH as f64;
    (HEIGHTS.into_iter()).any(|shape| (height(shape) - rect.height as f64).abs() < 2.0)
}

/// Roughly where a picture may be: all over a window, or as large as its shape allows.
pub fn rooms(width: usize, height: usize) -> Vec<Rect> {
    let mut sizes = vec![(width, height)];
    for shape in HEIGHTS {
        let scale = (width as f64 / WIDTH as f64).min(height as f64 / shape);
        let [across, down] = [WIDTH as f64, shape].map(|it| (it * scale).round() as usize);
        if across >= WIDTH && across + down + 3 < width + height {
            sizes.push((across, down));
        }
    }
    let centred = |(across, down)| {
        area([(width, across), (height, down)].map(|(room, it)| Span::new((room - it) / 2, it)))
    };
    sizes.into_iter().map(centred).collect()
}

/// The placements that hold all that is lit: the usual ones, and those of last resort.
pub fn candidates(width: usize, height: usize, lit: Rect) -> [Vec<Placement>; 2] {
    let mut usual = vec![[Span::new(0, width), Span::new(0, height)]];
    for shape in HEIGHTS {
        let largest = (width as f64 / WIDTH as f64).min(height as f64 / shape);
        let place = |scale: f64| {
            let down = centred(shape * scale, height);
            let across = centred(WIDTH as f64 * scale, width).into_iter();
            across.flat_map(move |x| down.clone().into_iter().map(move |y| [x, y]))
        };
        usual.extend(place(largest));
        for scale in (1..=largest as usize).rev() {
            usual.extend(place(scale as f64));
            usual.push([WIDTH, shape as usize].map(|length| Span::new(0, length * scale)));
        }
    }
    // Anywhere else, only a picture that is lit up to all four edges shows where it is.
    let outline = [Span::new(lit.x, lit.width), Span::new(lit.y, lit.height)];
    let outlined = Vec::from_iter(has_usual_shape(lit).then_some(outline));
    let mut seen = Vec::new();
    [usual, outlined].map(|mut group| {
        group.retain(|&[x, y]| {
            let is_new = !seen.contains(&[x, y]);
            seen.push([x, y]);
            is_new
                && (x.shows_all(WIDTH) && y.shows_all(HEIGHT))
                && (x.covers(lit.x, lit.width) && y.covers(lit.y, lit.height))
        });
        group
    })
}

/// Every way to round a length in the middle of `room`.
fn centred(length: f64, room: usize) -> Vec<Span> {
    let lengths = [length.floor(), length.ceil(), length];
    let margin = (room as f64 - length.floor()) / 2.0;
    let spans = [margin.floor(), margin.ceil()]
        .into_iter()
        .flat_map(|start| lengths.map(|length| Span { start, length }));
    spans.filter(|span| span.pixels().end <= room).collect()
}
