//! Counting the pixels in which two frames differ.

use std::fmt::{self, Display};

use crate::flash;
use crate::frame::{Rect, WIDTH};
use crate::reading::{Origin, Reading};
use crate::reference::Reference;

/// What a comparison overlooks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub masks: Vec<Rect>,
    /// How many pixels may differ.
    pub tolerance: usize,
    pub flash: Flash,
}

/// Which frames may be in either phase of what flashes in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flash {
    #[default]
    Neither,
    /// Screen bytes, which say what flashes.
    Dumps,
    /// Two pictures as well, in which whatever could be flash is taken for it.
    All,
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
    /// Pixels that differ only as flash would make them, and are not counted.
    pub flashing: usize,
    /// The pixels that flash could account for.
    flash: Option<Vec<bool>>,
    pub(crate) readings: [&'a Reading; 2],
    pub(crate) options: &'a Options,
}

impl Difference<'_> {
    /// How each of the two files was read.
    pub fn origins(&self) -> [Origin; 2] {
        self.readings.map(|reading| reading.origin)
    }

    /// How many pixels of the two frames are in doubt, if either was read approximately.
    pub fn doubts(&self) -> Option<usize> {
        let doubts = self.origins().into_iter().filter_map(|it| it.fit()?.doubts);
        doubts.reduce(|a, b| a + b)
    }

    /// Whether a pixel is one of those counted.
    pub(crate) fn has(&self, x: usize, y: usize) -> bool {
        self.disagrees(x, y) && !self.flash.as_ref().is_some_and(|it| it[y * WIDTH + x])
    }

    fn disagrees(&self, x: usize, y: usize) -> bool {
        let ([a, b], at) = (self.readings, y * WIDTH + x);
        a.pixels[at] != b.pixels[at]
            && a.choice(at) & b.choice(at) == 0
            && !self.options.hides(x, y)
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
        if let Some(bounds) = self.bounds {
            write!(f, ", within {bounds}")?;
        }
        if self.flashing > 0 {
            write!(f, " ({} taken for flash)", self.flashing)?;
        }
        (self.doubts()).map_or(Ok(()), |doubts| {
            write!(f, " (approximate: {doubts} in doubt)")
        })
    }
}

/// Compares the readings of two frames that are closest to each other.
pub fn compare<'a>(a: &'a Reference, b: &'a Reference, options: &'a Options) -> Difference<'a> {
    let allowed = |reference: &'a Reference| {
        reference.readings.iter().filter(|reading| {
            options.flash != Flash::Neither
                || !matches!(reading.origin, Origin::Dump { flash_on: true, .. })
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
        .flat_map(|readings| {
            phases(readings, options).map(move |flash| difference(readings, flash, options))
        })
        .min_by_key(|it| (it.count, it.flashing, it.doubts()))
        .expect("every reference has a steady reading")
}

/// What flash accounts for if two pictures are in the same phase, and if either is the held one.
fn phases([a, b]: [&Reading; 2], options: &Options) -> impl Iterator<Item = Option<Vec<bool>>> {
    let is_picture = |it: &Reading| !matches!(it.origin, Origin::Dump { .. });
    let may_differ = options.flash == Flash::All && is_picture(a) && is_picture(b);
    let orders = [(a, b), (b, a)].into_iter().filter(move |_| may_differ);
    let explained = orders.filter_map(|(steady, held)| flash::explained(steady, held));
    std::iter::once(None).chain(explained.map(Some))
}

fn difference<'a>(
    readings: [&'a Reading; 2],
    flash: Option<Vec<bool>>,
    options: &'a Options,
) -> Difference<'a> {
    let mut found = Difference {
        count: 0,
        bounds: None,
        flashing: 0,
        flash,
        readings,
        options,
    };
    let [a, b] = readings.map(|reading| reading.pixels.chunks(WIDTH));
    for (y, (a, b)) in a.zip(b).enumerate().filter(|(_, (a, b))| a != b) {
        let mut ends = None;
        for x in (0..WIDTH).filter(|&x| a[x] != b[x]) {
            if found.has(x, y) {
                found.count += 1;
                ends.get_or_insert((x, x)).1 = x;
            } else if found.disagrees(x, y) {
                found.flashing += 1;
            }
        }
        if let Some((first, last)) = ends {
            Rect::grow(&mut found.bounds, first, last, y);
        }
    }
    found
}
