//! Looking inside a running program: its symbols, stepping both ways, a trace, a profile and a lint.
//!
//! They follow the machine a step at a time and only watch, so its timing is that of any other run.
//! They give text, and know no terminal or socket.
#![allow(
    missing_docs,
    reason = "only qleap's own crates call it, and a comment is for what a name cannot say"
)]

mod calls;
mod lint;
mod listing;
mod probe;
mod profile;
pub mod stepping;
mod symbols;
mod trace;
mod variables;

pub use lint::{Fault, Lint};
pub use listing::listing;
pub use probe::Probe;
pub use profile::{Profile, Report};
pub use symbols::{Symbols, SymbolsError};
pub use trace::Trace;
