//! The memory map.
//!
//! | Addresses | Holds |
//! |---|---|
//! | $00000-$0BFFF | system ROM |
//! | $0C000-$0FFFF | extension ROM |
//! | $10000-$1FFFF | I/O |
//! | $20000-$3FFFF | internal RAM, shared with the display |
//! | $40000-$BFFFF | expansion RAM, if fitted |
//! | $C0000-$FFFFF | sixteen slots for cards, or more RAM |
//!
//! The board ignores A18 and A19, so what neither RAM nor a card claims repeats the first 256K.

use serde::{Deserialize, Serialize};
use std::ops::{BitAnd, BitOr, Range};

pub(crate) const EXTENSION_ROM: usize = 0xC000;
pub(crate) const IO: usize = 0x1_0000;
pub(crate) const INTERNAL_RAM: usize = 0x2_0000;
pub(crate) const EXPANSION_RAM: usize = 0x4_0000;
pub(crate) const SLOTS: usize = 0xC_0000;
pub(crate) const ADDRESS_SPACE: usize = 0x10_0000;
/// The unit in which addresses are shared out, and the size of a slot.
pub(crate) const PAGE: usize = 0x4000;

/// How much memory is fitted. Only the first 128K has contention.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ram {
    /// The stock machine.
    #[default]
    K128,
    /// With a 512K expansion.
    K640,
    /// With a 768K expansion, which takes up all the slots.
    K896,
}

impl Ram {
    /// Every size, from the smallest.
    pub const ALL: [Self; 3] = [Self::K128, Self::K640, Self::K896];

    /// Its size.
    pub fn kilobytes(self) -> usize {
        self.addresses().len() / 1024
    }

    pub(crate) fn addresses(self) -> Range<usize> {
        INTERNAL_RAM..match self {
            Self::K128 => EXPANSION_RAM,
            Self::K640 => SLOTS,
            Self::K896 => ADDRESS_SPACE,
        }
    }
}

/// A set of the 64 pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pages(u64);

impl Pages {
    /// The pages of some addresses, the first of which starts a page.
    pub fn of(addresses: Range<usize>) -> Self {
        Self((addresses.step_by(PAGE)).fold(0, |pages, start| pages | 1 << (start / PAGE)))
    }

    pub fn contains(self, address: usize) -> bool {
        self.0 >> (address / PAGE) & 1 != 0
    }

    /// The first address of each.
    pub fn starts(self) -> impl Iterator<Item = usize> {
        (0..ADDRESS_SPACE)
            .step_by(PAGE)
            .filter(move |&start| self.contains(start))
    }
}

impl BitAnd for Pages {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Pages {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
