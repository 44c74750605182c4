//! What every part of the built-in system shares: memory, errors and calls.
#![no_std]

pub mod call;
mod error;
pub mod memory;
pub mod report;

pub use error::{Error, Result};
