//! What a program's build says about it. Addresses are the linker's.

mod elf;
mod text;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use qleap_elf::Elf;

use crate::variables::Variables;

#[derive(Debug, thiserror::Error)]
pub enum SymbolsError {
    #[error(transparent)]
    Elf(#[from] qleap_elf::Error),
    #[error("it is not an ELF file, nor a listing of vasm's or a linker's map that has any labels")]
    Foreign,
    #[error("it has no code at its entry point")]
    NoCode,
    #[error("its table of lines is damaged")]
    Lines,
}

#[derive(Clone)]
pub struct Symbol {
    pub name: String,
    pub address: u32,
    /// 0 for a label in assembly.
    pub size: u32,
}

/// A run of code that came from one line of source.
pub struct Line {
    pub addresses: Range<u32>,
    pub file: Rc<SourceFile>,
    pub number: u32,
    /// The Rust function that the line is written in, which may have been inlined in another.
    pub function: Option<String>,
}

pub struct SourceFile {
    pub path: PathBuf,
    /// The end of that path.
    pub name: String,
}

/// Each list is in order of address.
#[derive(Default)]
pub struct Symbols {
    pub entry: u32,
    /// The code from the entry on, by which the program is known in memory. A map has none.
    pub code: Vec<u8>,
    pub extent: Range<u32>,
    pub all: Vec<Symbol>,
    /// The symbols that start a function, without the labels inside them.
    routines: Vec<Symbol>,
    pub lines: Vec<Line>,
    pub(crate) variables: Variables,
}

impl Symbols {
    /// From an ELF file, a listing of vasm's, or a linker's map. A listing's sources are in `folder`.
    pub fn parse(bytes: &[u8], folder: &Path) -> Result<Self, SymbolsError> {
        match Elf::is_elf(bytes) {
            true => Self::from_elf(bytes),
            false => Self::from_text(bytes, folder).ok_or(SymbolsError::Foreign),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.code.is_empty() && self.all.is_empty()
    }

    /// The function or static that an address lies in.
    pub fn routine(&self, address: u32) -> Option<&Symbol> {
        let after = self.routines.partition_point(|it| it.address <= address);
        let symbol = self.routines[..after].last()?;
        let is_within = symbol.size == 0 || address - symbol.address < symbol.size;
        (is_within && self.extent.contains(&address)).then_some(symbol)
    }

    pub fn line(&self, address: u32) -> Option<&Line> {
        let after = self.lines.partition_point(|it| it.addresses.end <= address);
        self.lines
            .get(after)
            .filter(|line| line.addresses.contains(&address))
    }

    pub fn address_of(&self, name: &str) -> Option<u32> {
        Some(self.all.iter().find(|it| it.name == name)?.address)
    }
}
