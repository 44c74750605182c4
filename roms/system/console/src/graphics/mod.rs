//! Points, lines and curves.
use crate::window::Window;
use qdos_base::{Error, Result};
pub fn open(_: Window) {}
pub fn set_scale(_: Window, _: u32) {}
pub fn stop_filling(_: Window) {}
pub fn start_filling(_: Window) -> Result {
    Err(Error::NOT_IMPLEMENTED)
}
pub fn point(_: Window, _: u32) -> Result {
    Err(Error::NOT_IMPLEMENTED)
}
pub use {point as line, point as arc, point as ellipse, point as place_text};
