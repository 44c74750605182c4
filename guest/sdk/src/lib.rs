//! Games for the Sinclair QL in safe Rust.
//!
//! ```ignore
//! #![no_std]
//! use ql_sdk::{Font, Ink, Key, Ql};
//!
//! ql_sdk::entry!(main);
//!
//! fn main(mut ql: Ql) {
//!     ql.screen.text(&Font::SYSTEM, Ink::GREEN, 8, 8, "Press ESC");
//!     while ql.keyboard.next_tap() != Some(Key::Esc) {
//!         ql.wait_frame();
//!     }
//! }
//! ```
#![no_std]
#![warn(missing_docs)]

mod canvas;
mod clock;
mod codes;
mod entry;
mod files;
mod font;
mod global;
mod ink;
mod ipc;
mod keyboard;
mod log;
mod map;
mod memory;
#[cfg(target_os = "none")]
mod panic;
mod product;
mod ql;
mod qsound;
mod ragged;
mod random;
mod rect;
mod registers;
mod second_screen;
mod sound;
mod sprite;
mod stage;
mod stored;
mod takeover;
mod tile_map;
mod voice;

pub use canvas::Canvas;
#[doc(hidden)]
pub use entry::run;
pub use files::{FileError, Files};
pub use font::Font;
pub use ink::{Ink, Mode, mode_8};
pub use keyboard::{Joystick, Key, Keyboard, Stick};
#[doc(hidden)]
pub use log::log_line;
pub use log::{Text, verdict};
pub use map::{Map, Thing};
#[doc(hidden)]
pub use memory::{Reserve, as_bytes};
pub use ql::Ql;
pub use qsound::Tone;
pub use random::Random;
pub use rect::Rect;
pub use second_screen::NoRoom;
pub use sound::{Note, Song, Speaker, Tune};
pub use sprite::{Packed, Sheet, Sprite};
pub use stage::{Backdrop, Figure, Figures, Object, Stage};
#[doc(hidden)]
pub use stored::Stored;
pub use tile_map::TileMap;
