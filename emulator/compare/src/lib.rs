//! Pictures of a QL's screen: making ours, reading those of any emulator, and comparing them.
#![allow(
    missing_docs,
    reason = "only qleap's own crates call it, and a comment is for what a name cannot say"
)]

mod compare;
mod error;
mod frame;
mod marked;
mod palette;
mod placement;
mod raster;
mod recover;
mod reference;
mod scaling;

pub use compare::{Difference, Options, compare};
pub use error::Refusal;
pub use frame::Rect;
pub use marked::marked;
pub use reference::{Origin, Reference, is_own, to_png};
pub use scaling::Filter;
