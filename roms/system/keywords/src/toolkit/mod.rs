//! The keywords of Toolkit II that programs use.

pub mod altkey;
pub mod background;
pub mod conversions;
pub mod defaults;
pub mod file_functions;
pub mod jobs;
pub mod memory;
pub mod parameters;
pub mod records;
pub mod screen;
pub mod using;
pub mod wildcards;
