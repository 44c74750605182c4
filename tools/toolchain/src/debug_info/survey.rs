//! Reads what GCC has said of the translated Rust.

use std::collections::BTreeMap;

use gimli::{
    AttributeValue, BigEndian, DebuggingInformationEntry, Dwarf, EndianSlice, SectionId, UnitRef,
};

use super::{Addresses, Result};
use crate::ir::{Part, SymbolId};

pub const UNIT: &str = "rust.c";

type Reader<'a> = EndianSlice<'a, BigEndian>;
type Entry<'a> = DebuggingInformationEntry<Reader<'a>>;
/// A DWARF expression for each stretch of code.
pub type Locations = Vec<(Addresses, Vec<u8>)>;

pub struct Function {
    /// The prelude's have none.
    pub symbol: Option<SymbolId>,
    pub name: String,
    pub addresses: Addresses,
    pub parts: Vec<(Part, Locations)>,
}

/// Code that comes from one line.
pub struct Row {
    pub addresses: Addresses,
    pub file: u64,
    pub line: u64,
    pub is_statement: bool,
}

#[derive(Default)]
pub struct Survey {
    /// Where the unit starts.
    pub offset: usize,
    pub folder: String,
    pub files: BTreeMap<u64, String>,
    /// In order of address.
    pub rows: Vec<Row>,
    pub functions: Vec<Function>,
    pub statics: Vec<(SymbolId, Vec<u8>)>,
}

impl Survey {
    /// `None` if the linker has kept no Rust.
    pub fn of<'a>(section: impl Fn(SectionId) -> object::Result<&'a [u8]>) -> Result<Option<Self>> {
        let dwarf = Dwarf::load(|id| section(id).map(|it| EndianSlice::new(it, BigEndian)))?;
        let Some(header) = dwarf.units().last().transpose()? else {
            return Ok(None);
        };
        let unit = dwarf.unit(header)?;
        if unit.name.is_none_or(|it| it.slice() != UNIT.as_bytes()) {
            return Ok(None);
        }
        let mut survey = Self {
            offset: header.offset().0,
            folder: unit
                .comp_dir
                .map(|it| it.to_string_lossy().into())
                .unwrap_or_default(),
            ..Self::default()
        };
        survey.read_lines(unit.unit_ref(&dwarf))?;
        survey.read_entries(unit.unit_ref(&dwarf))?;
        // The linker gives the address 0 to what it has dropped.
        survey
            .functions
            .retain(|it| it.addresses.start > 0 && !it.addresses.is_empty());
        Ok(Some(survey))
    }

    fn read_lines(&mut self, unit: UnitRef<Reader>) -> Result<()> {
        let Some(mut rows) = unit.line_program.clone().map(|it| it.rows()) else {
            return Ok(());
        };
        let (mut open, mut start) = (None::<Row>, None);
        while let Some((header, row)) = rows.next_row()? {
            let (address, is_kept) = (row.address(), *start.get_or_insert(row.address()) > 0);
            let ended = open.take().map(|it| Row {
                addresses: it.addresses.start..address,
                ..it
            });
            self.rows.extend(ended.filter(|_| is_kept));
            if row.end_sequence() {
                start = None;
            } else if let Some(file) = row.file(header) {
                let folder = file
                    .directory(header)
                    .filter(|_| file.directory_index() > 0);
                let names = folder
                    .into_iter()
                    .chain([file.path_name()])
                    .map(|it| Ok(unit.attr_string(it)?.to_string_lossy().into_owned()));
                self.files.insert(
                    row.file_index(),
                    names.collect::<Result<Vec<_>>>()?.join("/"),
                );
                open = Some(Row {
                    addresses: address..address,
                    file: row.file_index(),
                    line: row.line().map_or(0, u64::from),
                    is_statement: row.is_stmt(),
                });
            }
        }
        self.rows.sort_by_key(|it| it.addresses.start);
        Ok(())
    }

    fn read_entries(&mut self, unit: UnitRef<Reader>) -> Result<()> {
        let mut entries = unit.entries();
        while let Some(entry) = entries.next_dfs()? {
            let name = name(unit, entry)?;
            let symbol = name.strip_prefix("item").and_then(|it| it.parse().ok());
            if entry.tag() == gimli::DW_TAG_subprogram {
                let addresses = unit
                    .die_ranges(entry)?
                    .next()?
                    .map_or(0..0, |it| it.begin..it.end);
                self.functions.push(Function {
                    symbol,
                    name,
                    addresses,
                    parts: Vec::new(),
                });
            } else if let Some(symbol) = symbol {
                self.statics.extend(
                    locations(unit, entry, 0..0)?
                        .pop()
                        .map(|(_, it)| (symbol, it)),
                );
            } else if let (Some(part), Some(function)) =
                (Part::named(&name), self.functions.last_mut())
            {
                function
                    .parts
                    .push((part, locations(unit, entry, function.addresses.clone())?));
            }
        }
        Ok(())
    }
}

/// A copy of a function or of its variable has its name in the original.
fn name<'a>(unit: UnitRef<Reader<'a>>, entry: &Entry<'a>) -> Result<String> {
    let origin = entry
        .attr_value(gimli::DW_AT_abstract_origin)
        .or(entry.attr_value(gimli::DW_AT_specification));
    Ok(match (entry.attr_value(gimli::DW_AT_name), origin) {
        (Some(name), _) => unit.attr_string(name)?.to_string_lossy().into(),
        (_, Some(AttributeValue::UnitRef(origin))) => name(unit, &unit.entry(origin)?)?,
        _ => String::new(),
    })
}

fn locations<'a>(
    unit: UnitRef<Reader<'a>>,
    entry: &Entry<'a>,
    everywhere: Addresses,
) -> Result<Locations> {
    let constant = entry.attr_value(gimli::DW_AT_const_value);
    if let Some(number) = constant.and_then(|it| {
        it.udata_value()
            .or(it.sdata_value().map(i64::cast_unsigned))
    }) {
        let Ok(number) =
            u32::try_from(number).or(i32::try_from(number.cast_signed()).map(i32::cast_unsigned))
        else {
            return Ok(Vec::new());
        };
        let expression = [
            &[gimli::DW_OP_const4u.0][..],
            &number.to_be_bytes(),
            &[gimli::DW_OP_stack_value.0],
        ];
        return Ok(vec![(everywhere, expression.concat())]);
    }
    Ok(match entry.attr_value(gimli::DW_AT_location) {
        Some(AttributeValue::Exprloc(expression)) => vec![(everywhere, expression.0.to_vec())],
        Some(list) => (unit.attr_locations(list)?.into_iter().flatten())
            .map(|it| it.map(|it| (it.range.begin..it.range.end, it.data.0.to_vec())))
            .collect::<gimli::Result<_>>()?,
        None => Vec::new(),
    })
}
