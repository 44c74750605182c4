//! The QL in a window, with sound and gamepads, at its true speed.
#![allow(
    missing_docs,
    reason = "only qleap's own crates call it, and a comment is for what a name cannot say"
)]

mod action;
mod audio;
mod canvas;
mod controls;
mod desk;
mod display;
mod error;
mod gamepads;
mod keymap;
mod menu;
mod native;
mod quirks;
mod scale;
mod surface;
mod view;
mod window;

pub use display::{Display, serve};
pub use error::Error;
pub use window::{Driver, Window};
