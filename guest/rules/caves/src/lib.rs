//! The rules of Caves, for the QL and the host alike: how a cave is built from its recipe, and
//! what happens in it from one tick to the next.
#![no_std]
#![warn(missing_docs)]

mod cave;
mod cell;
mod dice;
mod drawing;
mod map;
pub mod recipe;
mod scan;
mod settings;

pub use cave::{Cave, Event, Fate, Input};
pub use cell::{Cell, Direction};
pub use dice::{CERTAIN, Dice, GameDice};
pub use map::{CELLS, HEIGHT, WIDTH};
pub use settings::{Flag, LEVELS, Setting, Settings};
