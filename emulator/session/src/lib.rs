//! A QL in use: what to start and on which machine, typing, sound, states, rewind and pacing.
//!
//! It knows no paths, options, terminal or host clock, so it also builds for a browser. A front end
//! makes a [`Plan`](plan::Plan) of the user's bytes, starts a [`Session`] with it, and calls
//! [`Session::run_frame`] from a loop of its own.
#![allow(
    missing_docs,
    reason = "only qleap's own crates call it, and a comment is for what a name cannot say"
)]

pub mod clock;
pub mod controls;
pub mod flush;
pub mod history;
pub mod input;
pub mod joysticks;
pub mod keyboard;
pub mod keys;
pub mod number;
pub mod pace;
pub mod paste;
pub mod plan;
pub mod playback;
pub mod pointer;
pub mod printer;
pub mod qdos;
pub mod rom;
pub mod screen_text;
mod session;
mod signature;
pub mod speaker;
pub mod state;
pub mod unsaved;

pub use session::{Event, Moment, Session, Signal};
