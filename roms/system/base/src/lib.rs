//! What every part of the built-in system shares: memory, variables, errors and calls.
#![no_std]

pub mod call;
mod error;
pub mod keys;
pub mod memory;
pub mod queue;
pub mod report;
pub mod sv;

pub use error::{Error, Result};
