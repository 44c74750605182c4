//! Names, lines and variables from an ELF file.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use addr2line::gimli::{BigEndian, Dwarf, EndianSlice};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};
use qleap_elf::Elf;

use super::{Line, SourceFile, Symbol, Symbols, SymbolsError};
use crate::variables::Variables;

impl Symbols {
    pub(super) fn from_elf(bytes: &[u8]) -> Result<Self, SymbolsError> {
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
            variables: dwarf(&elf)
                .ok()
                .and_then(|it| Variables::read(&it).ok())
                .unwrap_or_default(),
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
}

fn section<'a>(Elf(file): &Elf<'a>, name: &str) -> object::Result<&'a [u8]> {
    file.section_by_name(name)
        .map_or(Ok(&[][..]), |it| it.data())
}

fn dwarf<'a>(elf: &Elf<'a>) -> object::Result<Dwarf<EndianSlice<'a, BigEndian>>> {
    Dwarf::load(|id| section(elf, id.name()).map(|data| EndianSlice::new(data, BigEndian)))
}

fn read_lines(elf: &Elf) -> Result<Vec<Line>, Box<dyn std::error::Error>> {
    // The toolchain's table: a function, a line and a file on each row.
    let table = String::from_utf8_lossy(section(elf, ".debug_ql_functions")?);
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

    let context = addr2line::Context::from_dwarf(dwarf(elf)?)?;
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
