//! QDOS's floating point, and its conversions to and from text.
//!
//! Results are rounded as JS rounds them, since programs compare them and print them.
#![no_std]

pub mod date;
mod float;
mod functions;
pub mod order;
pub mod text;
mod vectors;

pub use float::Float;
