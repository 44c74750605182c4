//! The numbers that make one cave differ from another.

use core::ops::{Index, IndexMut};

use crate::{CERTAIN, HEIGHT, WIDTH};

/// How many levels of difficulty each cave has.
pub const LEVELS: usize = 5;

/// One of the numbers. Times are in the cave's own seconds unless they say otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Setting {
    Seed,
    Time,
    /// As an `i16`. Below 1 it is added to the diamonds that are there when the player arrives.
    Quota,
    DiamondValue,
    ExtraDiamondValue,
    /// Points for each second that is left.
    TimeValue,
    TickMilliseconds,
    SecondMilliseconds,
    ArrivalMilliseconds,
    MagicWallTime,
    /// Until the amoeba grows quickly.
    AmoebaTime,
    /// The size at which it turns to boulders.
    AmoebaLimit,
    SlowGrowthOdds,
    FastGrowthOdds,
    PushOdds,
    /// Mode 8's numbers for dirt, rock and brick, in four bits each from the top.
    Colours,
    /// A bit for each [`Flag`].
    Flags,
    ViewLeft,
    ViewTop,
    ViewRight,
    ViewBottom,
}

/// A way in which the versions of the game differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// Failing costs no life, and the next cave follows.
    Intermission,
    /// Explosions start at their second stage.
    ShortExplosions,
    /// The top and bottom rows are scanned too.
    ScansBorder,
    /// The amoeba turns to diamonds while the magic wall runs.
    MagicStopsAmoeba,
    /// It does so, as far as it is enclosed, in a scan in which something falls into the wall.
    MagicBreaksScan,
    /// The wall's time stands still until the player arrives.
    MagicWaits,
    /// The amoeba's time runs before it has room to grow.
    AmoebaTimedAtOnce,
    /// Otherwise it stands still until the player arrives.
    AmoebaWaits,
    /// Drawing that leaves one side comes back at the other.
    DrawingWraps,
    /// It does so a row further on.
    LineShift,
}

impl Flag {
    /// Its bit in [`Setting::Flags`].
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// Every [`Setting`] of a cave at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings(pub [u16; Setting::ViewBottom as usize + 1]);

impl Settings {
    /// What a recipe need not say. Levels count from 0.
    pub fn usual(level: u8) -> Self {
        const FLAGS: u16 = Flag::ShortExplosions.bit()
            | Flag::ScansBorder.bit()
            | Flag::MagicStopsAmoeba.bit()
            | Flag::AmoebaTimedAtOnce.bit();
        const USUAL: [(Setting, u16); 15] = [
            (Setting::Time, 999),
            (Setting::Quota, 10),
            (Setting::TickMilliseconds, 120),
            (Setting::SecondMilliseconds, 1000),
            (Setting::ArrivalMilliseconds, 21 * 120),
            (Setting::MagicWallTime, 999),
            (Setting::AmoebaTime, 999),
            (Setting::AmoebaLimit, 200),
            (Setting::SlowGrowthOdds, CERTAIN / 32),
            (Setting::FastGrowthOdds, CERTAIN / 4),
            (Setting::PushOdds, CERTAIN / 4),
            (Setting::Colours, 0x217),
            (Setting::Flags, FLAGS),
            (Setting::ViewRight, WIDTH as u16 - 1),
            (Setting::ViewBottom, HEIGHT as u16 - 1),
        ];
        let mut settings = Self([0; _]);
        for &(setting, value) in &USUAL {
            settings[setting] = value;
        }
        settings[Setting::Seed] = level.into();
        settings[Setting::TimeValue] = u16::from(level) + 1;
        settings
    }

    /// Whether a flag is set.
    pub fn has(&self, flag: Flag) -> bool {
        self[Setting::Flags] & flag.bit() != 0
    }

    pub(crate) fn milliseconds(&self, seconds: Setting) -> u32 {
        u32::from(self[seconds]) * u32::from(self[Setting::SecondMilliseconds])
    }
}

impl Index<Setting> for Settings {
    type Output = u16;

    fn index(&self, setting: Setting) -> &u16 {
        &self.0[setting as usize]
    }
}

impl IndexMut<Setting> for Settings {
    fn index_mut(&mut self, setting: Setting) -> &mut u16 {
        &mut self.0[setting as usize]
    }
}
