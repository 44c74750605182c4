//! Counting the pixels in which two frames differ.

use std::fmt::{self, Display};

use crate::frame::{Rect, WIDTH};
use crate::reference::{Origin, Reading, Reference};

/// What a comparison overlooks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub masks: Vec<Rect>,
    /// How many pixels may differ.
    pub tolerance: usize,
    /// Lets screen bytes stand for either phase of what flashes in them.
    pub either_flash: bool,
}

impl Options {
    pub(crate) fn hides(&self, x: usize, y: usize) -> bool {
        self.masks.iter().any(|mask| mask.contains(x, y))
    }
}

/// The result of a comparison.
pub struct Difference<'a> {
    /// Differing pixels outside the masks.
    pub count: usize,
    /// The smallest rectangle that holds them.
    pub bounds: Option<Rect>,
    pub(crate) readings: [&'a Reading; 2],
    pub(crate) options: &'a Options,
}

impl Difference<'_> {
    /// How each of the two files was read.
    pub fn origins(&self) -> [Origin; 2] {
        self.readings.map(|reading| reading.origin)
    }

    pub fn passes(&self) -> bool {
        self.count <= self.options.tolerance
    }
}

impl Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => write!(f, "1 pixel differs")?,
            count => write!(f, "{count} pixels differ")?,
        }
        self.bounds
            .map_or(Ok(()), |bounds| write!(f, ", within {bounds}"))
    }
}

/// Compares the readings of two frames that are closest to each other.
pub fn compare<'a>(a: &'a Reference, b: &'a Reference, options: &'a Options) -> Difference<'a> {
    let allowed = |reference: &'a Reference| {
        reference.readings.iter().filter(|reading| {
            options.either_flash || !matches!(reading.origin, Origin::Dump { flash_on: true, .. })
        })
    };
    // Of two dumps neither tells the mode, and mode 4, which comes first, shows every bit.
    let comparable = |pair: &[&Reading; 2]| match (pair[0].origin, pair[1].origin) {
        (Origin::Dump { .. }, Origin::Dump { .. }) if a.readings.len() == b.readings.len() => {
            std::ptr::eq(pair[0], &a.readings[0]) && std::ptr::eq(pair[1], &b.readings[0])
        }
        _ => true,
    };
    allowed(a)
        .flat_map(|a| allowed(b).map(move |b| [a, b]))
        .filter(comparable)
        .map(|readings| difference(readings, options))
        .min_by_key(|difference| difference.count)
        .expect("every reference has a steady reading")
}

fn difference<'a>(readings: [&'a Reading; 2], options: &'a Options) -> Difference<'a> {
    let (mut count, mut bounds) = (0, None);
    let [a, b] = readings.map(|reading| reading.pixels.chunks(WIDTH));
    for (y, (a, b)) in a.zip(b).enumerate().filter(|(_, (a, b))| a != b) {
        let mut ends = None;
        for x in (0..WIDTH).filter(|&x| a[x] != b[x] && !options.hides(x, y)) {
            count += 1;
            ends.get_or_insert((x, x)).1 = x;
        }
        if let Some((first, last)) = ends {
            Rect::grow(&mut bounds, first, last, y);
        }
    }
    Difference {
        count,
        bounds,
        readings,
        options,
    }
}
