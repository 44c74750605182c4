//! Pictures of a QL's screen: making ours, reading those of any emulator, and comparing them.
#![allow(
    missing_docs,
    reason = "only qleap's own crates call it, and a comment is for what a name cannot say"
)]

mod compare;
mod decode;
mod error;
mod estimate;
mod flash;
mod frame;
mod grid;
mod locate;
mod marked;
mod mng;
mod palette;
mod placement;
mod raster;
mod reading;
mod recover;
mod reference;
mod scaling;
mod windows;

pub use compare::{Difference, Flash, Options, compare};
pub use decode::Format;
pub use error::Refusal;
pub use frame::Rect;
pub use marked::{marked, zoomed};
pub use mng::mng_frames;
pub use reading::Origin;
pub use reference::{Hints, Reference, is_own, to_png};
pub use scaling::Filter;
