//! The display's two modes, and their colours.

use crate::global::Global;

/// How the display reads screen memory. Coordinates are 512×256 in both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Black, red, green and white.
    Four,
    /// Eight colours, in pixels that are two coordinates wide.
    Eight,
}

/// The mode that is set, for which every canvas is drawn.
pub(crate) static MODE: Global<Mode> = Global::new(Mode::Four);

impl Mode {
    /// The left edge of the pixel that `x` falls in.
    pub(crate) fn align(self, x: i16) -> i16 {
        x & !(self as i16)
    }
}

/// A colour, in whichever mode is set. Mode 4 leaves out its blue, as QDOS does, so there blue is
/// black, magenta red, cyan green and yellow white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(u8);

#[allow(missing_docs)]
impl Ink {
    pub const BLACK: Self = Self(0);
    pub const BLUE: Self = Self(1);
    pub const RED: Self = Self(2);
    pub const MAGENTA: Self = Self(3);
    pub const GREEN: Self = Self(4);
    pub const CYAN: Self = Self(5);
    pub const YELLOW: Self = Self(6);
    pub const WHITE: Self = Self(7);

    /// A colour by QDOS's numbers: 1 blue, 2 red and 4 green, added together.
    pub const fn mode_8(colour: u8) -> Self {
        Self(colour & 7)
    }

    /// The screen word that is all of this colour.
    pub(crate) fn word(self, mode: Mode) -> u16 {
        const WORDS: [[u16; 8]; 2] = [
            [
                0x0000, 0x0000, 0x00FF, 0x00FF, 0xFF00, 0xFF00, 0xFFFF, 0xFFFF,
            ],
            [
                0x0000, 0x0055, 0x00AA, 0x00FF, 0xAA00, 0xAA55, 0xAAAA, 0xAAFF,
            ],
        ];
        WORDS[mode as usize][usize::from(self.0 & 7)]
    }

    /// Two words of it, in the mode that is set.
    pub(crate) fn long(self) -> usize {
        let word = usize::from(self.word(MODE.get()));
        word << 16 | word
    }
}

/// A screen word with the first ink of each pair changed to the second.
#[inline(never)]
pub(crate) fn recoloured(word: u16, mode: Mode, changes: &[(Ink, Ink)]) -> u16 {
    changes.iter().fold(word, |result, (from, to)| {
        let [green, red] = (word ^ from.word(mode)).to_be_bytes();
        let mut others = green | red;
        if mode == Mode::Eight {
            others |= (others & 0xAA) >> 1 | (others & 0x55) << 1;
        }
        let others = u16::from_be_bytes([others; 2]);
        result & others | to.word(mode) & !others
    })
}

/// The colours of mode 8, which are [`Ink`]'s.
#[allow(missing_docs)]
pub mod mode_8 {
    use super::Ink;

    pub const BLACK: Ink = Ink::BLACK;
    pub const BLUE: Ink = Ink::BLUE;
    pub const RED: Ink = Ink::RED;
    pub const MAGENTA: Ink = Ink::MAGENTA;
    pub const GREEN: Ink = Ink::GREEN;
    pub const CYAN: Ink = Ink::CYAN;
    pub const YELLOW: Ink = Ink::YELLOW;
    pub const WHITE: Ink = Ink::WHITE;
}
