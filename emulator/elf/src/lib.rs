//! ELF files of 68000 code, as the files that a QL loads. Bytes in, bytes out.

mod error;
mod file;
mod image;
mod program;

pub use error::Error;
pub use file::Elf;
pub use program::Program;
