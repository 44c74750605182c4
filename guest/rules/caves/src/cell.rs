//! What a place in a cave can hold.

/// One of the four ways to go, in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    /// All four, by their numbers.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub(crate) fn turned(self, quarters: u8) -> Self {
        Self::ALL[usize::from((self as u8 + quarters) % 4)]
    }
}

/// The contents of a place. Those that never act come first, so that a scan passes them quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(pub u8);

#[allow(missing_docs)]
impl Cell {
    pub const SPACE: Self = Self(0);
    pub const DIRT: Self = Self(1);
    pub const STEEL: Self = Self(2);
    pub const MAGIC_WALL: Self = Self(3);
    pub const OPEN_EXIT: Self = Self(4);
    pub const OPEN_HIDDEN_EXIT: Self = Self(5);
    pub const WALL: Self = Self(6);
    pub const BOULDER: Self = Self(7);
    pub const DIAMOND: Self = Self(8);
    pub const FALLING_BOULDER: Self = Self(9);
    pub const FALLING_DIAMOND: Self = Self(10);
    pub const EXIT: Self = Self(11);
    pub const HIDDEN_EXIT: Self = Self(12);
    pub const ENTRANCE: Self = Self(13);
    pub const AMOEBA: Self = Self(14);
    pub const PLAYER: Self = Self(15);
    /// The first of four, one for each [`Direction`].
    pub const FIREFLY: Self = Self(16);
    /// Likewise.
    pub const BUTTERFLY: Self = Self(20);
    /// The first of the three stages in which the player arrives.
    pub const BIRTH: Self = Self(24);
    /// The first of five stages that end in space.
    pub const EXPLOSION: Self = Self(27);
    /// The first of five that end in a diamond.
    pub const SPARKLE: Self = Self(32);
    /// How many kinds there are.
    pub const COUNT: usize = 37;
    /// In a recipe, leaves a place as it is.
    pub const NOTHING: Self = Self(0xFF);

    /// Marks what has had its turn in this scan.
    pub(crate) const MOVED: u8 = 0x80;

    /// A later stage, or a creature that faces another way.
    pub const fn plus(self, steps: u8) -> Self {
        Self(self.0 + steps)
    }

    /// Whether things roll off it.
    pub(crate) fn is_round(self) -> bool {
        (Self::WALL..=Self::DIAMOND).contains(&self)
    }

    pub(crate) fn is_creature(self) -> bool {
        (Self::FIREFLY..Self::BIRTH).contains(&self)
    }

    pub(crate) fn is_butterfly(self) -> bool {
        (Self::BUTTERFLY..Self::BIRTH).contains(&self)
    }
}
