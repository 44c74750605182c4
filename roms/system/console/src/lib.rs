//! The screen and keyboard driver, for the devices `con` and `scr`.
//!
//! All that it knows of a window is in the channel block, which programs read, change and even move.
//! `driver.s` has its entries, and serves the calls that text needs without coming here.
#![no_std]

mod area;
mod calls;
mod channel;
mod editor;
mod focus;
mod font;
mod graphics;
mod history;
mod keyboard;
mod keys;
mod mode;
mod pan;
mod queue;
mod recolour;
mod window;
