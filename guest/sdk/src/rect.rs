//! Rectangles.

/// A rectangle, from the top left of the 512×256 screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Rect {
    pub x: i16,
    pub y: i16,
    pub width: i16,
    pub height: i16,
}

impl Rect {
    /// The whole screen.
    pub const SCREEN: Self = Self::new(0, 0, 512, 256);

    /// A rectangle by its top left corner and size.
    pub const fn new(x: i16, y: i16, width: i16, height: i16) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The first column beyond it.
    pub const fn right(self) -> i16 {
        self.x.saturating_add(self.width)
    }

    /// The first line below it.
    pub const fn bottom(self) -> i16 {
        self.y.saturating_add(self.height)
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right - x, bottom - y)
    }

    /// What the two have in common. Its width or its height is 0 if that is nothing.
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()).saturating_sub(x);
        let height = self.bottom().min(other.bottom()).saturating_sub(y);
        Self::new(x, y, width.max(0), height.max(0))
    }

    /// With `x` and `width` rounded down to whole screen words.
    pub(crate) const fn in_words(self) -> Self {
        Self::new(self.x & !7, self.y, self.width & !7, self.height)
    }

    /// Whether the two have a pixel in common.
    pub fn touches(self, other: Self) -> bool {
        self.x.max(other.x) < self.right().min(other.right())
            && self.y.max(other.y) < self.bottom().min(other.bottom())
    }
}
