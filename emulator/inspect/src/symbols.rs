//! What an ELF file says about a program. Addresses are the linker's.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use addr2line::gimli::{BigEndian, Dwarf, EndianSlice};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use qleap_elf::Elf;

#[derive(Debug, thiserror::Error)]
pub enum SymbolsError {
    #[error(transparent)]
    Elf(#[from] qleap_elf::Error),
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
    /// The code from the entry on, by which the program is known in memory.
    pub code: Vec<u8>,
    pub extent: Range<u32>,
    pub all: Vec<Symbol>,
    /// The symbols that start a function, without the labels inside them.
    routines: Vec<Symbol>,
    pub lines: Vec<Line>,
}

impl Symbols {
    pub fn parse(bytes: &[u8]) -> Result<Self, SymbolsError> {
        let elf = Elf::parse(bytes)?;
        let (file, entry, extent) = (&elf.0, elf.entry(), elf.extent());
        let code = elf.sections().find_map(|section| {
            let offset = entry.checked_sub(section.address() as u32)?;
            let code = section.data().ok()?.get(offset as usize..)?;
            (!code.is_empty()).then(|| code.to_vec())
        });
        let mut symbols = Self {
            entry,
            code: code.ok_or(SymbolsError::NoCode)?,
            extent,
            lines: read_lines(&elf).or(Err(SymbolsError::Lines))?,
            ..Self::default()
        };
        let has_functions = file.symbols().any(|it| it.kind() == SymbolKind::Text);
        for symbol in file.symbols().filter(|it| it.section_index().is_some()) {
            let (address, is_label) = (symbol.address() as u32, symbol.size() == 0);
            // GCC names its copies of a function with a suffix.
            let name = match symbol.kind() {
                SymbolKind::Text => symbol
                    .name()
                    .unwrap_or_default()
                    .split('.')
                    .next()
                    .unwrap_or_default(),
                _ => symbol.name().unwrap_or_default(),
            };
            let line = symbols.line(address).filter(|_| !is_label);
            let name = (line.and_then(|line| line.function.clone()))
                .filter(|_| rustc_demangle::try_demangle(name).is_ok())
                .unwrap_or_else(|| format!("{:#}", rustc_demangle::demangle(name)));
            if !name.is_empty() {
                let size = symbol.size() as u32;
                let named = Symbol {
                    name,
                    address,
                    size,
                };
                if !is_label || symbol.is_global() || !has_functions {
                    symbols.routines.push(named.clone());
                }
                symbols.all.push(named);
            }
        }
        for list in [&mut symbols.all, &mut symbols.routines] {
            list.sort_by_key(|symbol| (symbol.address, symbol.size));
        }
        Ok(symbols)
    }

    pub fn is_empty(&self) -> bool {
        self.code.is_empty()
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

fn read_lines(Elf(file): &Elf) -> Result<Vec<Line>, Box<dyn std::error::Error>> {
    let section = |name: &str| {
        file.section_by_name(name)
            .map_or(Ok(&[][..]), |it| it.data())
    };
    // The toolchain's table: a function, a line and a file on each row.
    let table = String::from_utf8_lossy(section(".debug_ql_functions")?);
    let mut functions: HashMap<&str, HashMap<u32, &str>> = HashMap::new();
    for row in table.lines() {
        if let [function, line, file] = row.splitn(3, '\t').collect::<Vec<_>>()[..] {
            functions
                .entry(file)
                .or_default()
                .entry(line.parse()?)
                .or_insert(function);
        }
    }

    let dwarf = Dwarf::load(|id| section(id.name()).map(|data| EndianSlice::new(data, BigEndian)))?;
    let context = addr2line::Context::from_dwarf(dwarf)?;
    let mut files = HashMap::new();
    let mut lines = Vec::new();
    for (start, length, location) in context.find_location_range(0, u32::MAX.into())? {
        let (Some(path), Some(number), 1..) = (location.file, location.line, length) else {
            continue;
        };
        let (file, functions) = files.entry(path).or_insert_with(|| {
            let path = PathBuf::from(path);
            let known = functions.iter().filter(|(name, _)| path.ends_with(name));
            let known = known.max_by_key(|(name, _)| name.len());
            let name = match known {
                // Rust's own libraries lie under a long and meaningless folder.
                Some((name, _)) if name.starts_with("/rustc/") => {
                    name.splitn(4, '/').skip(3).collect()
                }
                Some((name, _)) => name.to_string(),
                None => path.file_name().unwrap_or_default().display().to_string(),
            };
            (
                Rc::new(SourceFile { path, name }),
                known.map(|(_, functions)| functions),
            )
        });
        let function = functions.and_then(|it| it.get(&number));
        lines.push(Line {
            addresses: start as u32..start.saturating_add(length) as u32,
            file: Rc::clone(file),
            number,
            function: function.map(|name| name.to_string()),
        });
    }
    lines.sort_by_key(|line| line.addresses.start);
    Ok(lines)
}
