//! What a debugger is made of, whoever drives it.

pub mod expressions;
mod history;
pub mod places;
mod register;
mod stops;
pub mod views;

pub use history::{History, Scene};
pub use register::Register;
pub use stops::{Goal, Stop, Stops, Trigger};
