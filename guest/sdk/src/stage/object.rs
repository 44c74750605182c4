//! What moves on a stage.

use super::Figure;
use crate::Rect;

/// A figure and its place. `stage.s` reads the first three fields.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct Object<'a> {
    /// With none, it is not on the stage.
    pub figure: Option<Figure<'a>>,
    /// Its left edge. In mode 8 an odd one is rounded down.
    pub x: i16,
    /// Its top edge.
    pub y: i16,
    /// A deeper object is behind a shallower one. Of two as deep, the later on the stage is in front.
    pub depth: i16,
}

impl<'a> Object<'a> {
    /// One that is not on the stage.
    pub const NONE: Self = Self {
        figure: None,
        x: 0,
        y: 0,
        depth: 0,
    };

    /// One at depth 0.
    pub const fn new(figure: Figure<'a>, x: i16, y: i16) -> Self {
        Self {
            figure: Some(figure),
            x,
            y,
            depth: 0,
        }
    }

    /// What it covers, which is nothing if it has no figure.
    #[inline(always)]
    pub fn area(&self) -> Rect {
        let (width, height) = self.figure.map_or((0, 0), |it| (it.width(), it.height()));
        Rect::new(self.x, self.y, width, height)
    }

    /// Whether the two rectangles overlap.
    #[inline(always)]
    pub fn touches(&self, other: &Object) -> bool {
        other.figure.is_some() && self.reaches(other.area())
    }

    /// Whether it overlaps a rectangle that is not empty.
    #[inline(always)]
    pub(super) fn reaches(&self, area: Rect) -> bool {
        // One unsigned comparison tells whether a distance lies between two bounds.
        let overlaps = |distance: i16, own: i16, theirs: i16| {
            (distance.wrapping_add(theirs - 1) as u16) < (own + theirs - 1) as u16
        };
        self.figure.is_some_and(|it| {
            overlaps(area.y.wrapping_sub(self.y), it.height(), area.height)
                && overlaps(area.x.wrapping_sub(self.x), it.width(), area.width)
        })
    }

    /// Whether the two have a pixel in the same place. That takes long only if they touch.
    pub fn hits(&self, other: &Object) -> bool {
        match (self.figure, other.figure) {
            (Some(own), Some(theirs)) if self.touches(other) => {
                own.sprite()
                    .hits((self.x, self.y), theirs.sprite(), (other.x, other.y))
            }
            _ => false,
        }
    }
}
