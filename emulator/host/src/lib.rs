//! The user's files: finding media, settings, kept ROMs, and the one writer through which everything
//! is saved. Here paths become bytes, and a session's writes become files.
#![allow(
    missing_docs,
    reason = "only qleap's own crates call it, and a comment is for what a name cannot say"
)]

pub mod browse;
mod computer;
mod error;
pub mod files;
mod folder;
pub mod home;
mod kept;
mod launch;
pub mod media;
mod printout;
pub mod recent;
pub mod roms;
mod saves;
pub mod serial;
mod settings;
mod stamp;
pub mod writer;

pub use computer::Computer;
pub use error::{Error, Result};
pub use launch::{Launch, is_state};
pub use printout::Printout;
pub use saves::Policy;
pub use settings::Settings;
