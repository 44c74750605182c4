//! Makes a program's debug information speak of Rust.
//!
//! GCC has seen only C, in which LLVM has already inlined the calls and taken the variables apart.
//! So its unit of DWARF is read back from the linked program, and one that has Rust's functions,
//! blocks, variables and types is written in its place.

mod assembly;
mod lines;
mod locations;
mod scopes;
mod survey;
mod types;

use std::collections::BTreeMap;

use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, Range, RangeList, Sections, Unit, UnitEntryId,
    Writer,
};
use gimli::{BigEndian, DwAt, DwTag, Encoding, Format, SectionId};
use object::{Object, ObjectSection};

use crate::ir::{Module, Scope};
pub use assembly::annotate;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
type Addresses = std::ops::Range<u64>;

const ENCODING: Encoding = Encoding {
    address_size: 4,
    format: Format::Dwarf32,
    version: 4,
};

/// The new contents of sections. `scopes` has the scope of each of GCC's files, by its number.
pub fn rewrite(
    elf: &[u8],
    module: &Module,
    scopes: &BTreeMap<u64, Scope>,
) -> Result<Vec<(&'static str, Vec<u8>)>> {
    let file = object::File::parse(elf)?;
    let section = |id: SectionId| {
        file.section_by_name(id.name())
            .map_or(Ok(&[][..]), |it| it.data())
    };
    let Some(survey) = survey::Survey::of(section)? else {
        return Ok(Vec::new());
    };
    let mut dwarf = DwarfUnit::new(ENCODING);
    let (unit, text) = (&mut dwarf.unit, |it: &str| {
        AttributeValue::String(it.into())
    });
    lines::write(unit, &survey);
    let code = ranges(unit, survey.functions.iter().map(|it| it.addresses.clone()));
    let root = unit.get_mut(unit.root());
    // gdb then has namespaces, and still takes casts as C writes them.
    root.set(
        gimli::DW_AT_language,
        AttributeValue::Language(gimli::DW_LANG_C_plus_plus),
    );
    root.set(gimli::DW_AT_name, text(survey::UNIT));
    root.set(gimli::DW_AT_comp_dir, text(&survey.folder));
    root.set(
        gimli::DW_AT_low_pc,
        AttributeValue::Address(Address::Constant(0)),
    );
    root.set(gimli::DW_AT_ranges, code);
    scopes::write(unit, &survey, module, scopes);

    // The units of C and assembly come first, and keep their places.
    let mut sections = Sections::new(EndianVec::new(BigEndian));
    sections.for_each_mut(|id, new| {
        let old = section(id).unwrap_or_default();
        new.write(if id == SectionId::DebugInfo {
            &old[..survey.offset]
        } else {
            old
        })
    })?;
    dwarf.write(&mut sections)?;
    let mut changed = Vec::new();
    sections.for_each_mut(|id, new| {
        if new.slice() != section(id)? {
            changed.push((id.name(), new.take()));
        }
        object::Result::Ok(())
    })?;
    Ok(changed)
}

fn add(
    unit: &mut Unit,
    parent: UnitEntryId,
    tag: DwTag,
    attributes: impl IntoIterator<Item = (DwAt, AttributeValue)>,
) -> UnitEntryId {
    let id = unit.add(parent, tag);
    for (name, value) in attributes {
        unit.get_mut(id).set(name, value);
    }
    id
}

fn named(name: &str) -> (DwAt, AttributeValue) {
    (gimli::DW_AT_name, AttributeValue::String(name.into()))
}

fn ranges(unit: &mut Unit, ranges: impl Iterator<Item = Addresses>) -> AttributeValue {
    let range = |it: Addresses| Range::StartEnd {
        begin: Address::Constant(it.start),
        end: Address::Constant(it.end),
    };
    AttributeValue::RangeListRef(unit.ranges.add(RangeList(ranges.map(range).collect())))
}
