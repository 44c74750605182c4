//! What the user gives, and the cartridges that come of it.

use qleap_media::{Cartridge, File};

/// One thing that the user has named, read into memory.
#[derive(Clone)]
pub struct Source {
    /// What to call it in a message.
    pub name: String,
    /// The last part of that, which names it on the QL.
    pub file_name: String,
    pub body: Body,
}

#[derive(Clone)]
pub enum Body {
    /// It leaves a drive empty.
    Nothing,
    File(Vec<u8>),
    Folder(Vec<File>),
    Built(Built),
}

/// A program's cartridge, from a compiler.
#[derive(Clone, Debug, PartialEq)]
pub struct Built {
    pub cartridge: Cartridge,
    pub needs_expansion: bool,
}

/// A cartridge and its provenance.
#[derive(Clone)]
pub struct Medium {
    pub cartridge: Cartridge,
    /// The name of the source that it came from, or of the first of its loose files.
    pub name: String,
    /// That source's place in the list. A built-in game has none.
    pub source: Option<usize>,
    /// Whether the source is a QLAY image of just this cartridge, so that the guest's writes may
    /// replace it. Otherwise they belong in a new file.
    pub is_qlay_file: bool,
}

impl Medium {
    pub(super) fn made(cartridge: Cartridge, name: &str) -> Self {
        Self {
            cartridge,
            name: name.into(),
            source: None,
            is_qlay_file: false,
        }
    }
}
