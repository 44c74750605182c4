//! What a debugger is made of, whoever drives it.

mod history;
pub mod places;
mod stops;
pub mod views;

pub use history::{History, Scene};
pub use stops::{Goal, Stop, Stops, Trigger};
