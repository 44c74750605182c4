//! Microdrive cartridges and disks, their file systems and image formats. Bytes in, bytes out.
//!
//! ```
//! use qleap_media::{Cartridge, File, Volume};
//!
//! let files = [
//!     File::data("BOOT", b"10 EXEC_W mdv1_game\n".to_vec()),
//!     File::executable("game", vec![0x4E, 0x75], 1024),
//! ];
//! let image = Cartridge::from_files("demo", &files)?.to_qlay();
//!
//! let volume = Volume::read(&Cartridge::from_qlay(&image)?)?;
//! assert_eq!(volume.entries[1].file, files[1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod cartridge;
pub mod charset;
mod container;
mod damage;
pub mod disk;
mod edit;
mod file;
mod image;
mod layout;
pub mod listing;
mod map;
mod mdump;
pub mod names;
mod pack;
mod qlay;
mod qlay_folder;
mod qlpak;
pub mod text;
mod volume;

pub use archive::{Archive, ArchiveError};
pub use cartridge::{Cartridge, Sector};
pub use container::ContainerError;
pub use damage::Damage;
pub use disk::Disk;
pub use edit::EditError;
pub use file::File;
pub use image::{ImageError, ImageFormat};
pub use layout::BuildError;
pub use qlay_folder::QlayHeaders;
pub use qlpak::Qlpak;
pub use volume::{Entry, Volume, VolumeError};
