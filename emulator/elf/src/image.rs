//! Turns an ELF file from qleap's toolchain into the bytes that the QL loads.

use object::elf::{R_68K_32, R_68K_NONE, R_68K_PC8, R_68K_PC16, R_68K_PC32};
use object::{
    Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, SectionKind,
    SymbolSection,
};

use crate::Error;
use crate::file::{Elf, Section};

/// In the relocation table, a step of [`LONGEST_STEP`] that changes nothing.
const SKIP: u16 = 1;
const LONGEST_STEP: usize = 65534;
/// In the built-in system's file, what goes on its card follows this much.
const SYSTEM_ROM_SIZE: usize = 0xC000;

impl<'a> Elf<'a> {
    pub(crate) fn address_of(&self, name: &str) -> Result<usize, Error> {
        let symbol = self
            .0
            .symbol_by_name(name)
            .ok_or_else(|| unreadable(format!("it lacks `{name}`")))?;
        Ok(symbol.address() as usize)
    }

    /// Whether any symbol has this in its name, mangled or not.
    pub(crate) fn mentions(&self, part: &str) -> bool {
        (self.0.symbols()).any(|symbol| symbol.name().is_ok_and(|name| name.contains(part)))
    }

    /// The sections that have bytes in the image, and where those bytes go.
    fn loaded_sections(&self) -> Result<Vec<(usize, Section<'a, '_>)>, Error> {
        let mut sections = Vec::new();
        for section in self.0.sections().filter(|section| section.size() > 0) {
            let offset = match (section.name().map_err(unreadable)?, section.kind()) {
                (".text" | ".rodata" | ".landmarks", _) => section.address() as usize,
                (".data", _) => self.address_of("__ql_data_image")?,
                (".card", _) => SYSTEM_ROM_SIZE,
                (".bss", _) => continue,
                (name, SectionKind::Text | SectionKind::Data | SectionKind::UninitializedData) => {
                    return Err(Error::StraySection(name.to_owned()));
                }
                _ => continue,
            };
            sections.push((offset, section));
        }
        Ok(sections)
    }

    /// The code and data, as they are at address 0.
    pub fn flat(&self) -> Result<Vec<u8>, Error> {
        let mut image = Vec::new();
        for (offset, section) in self.loaded_sections()? {
            image.resize(offset, 0);
            image.extend(section.data().map_err(unreadable)?);
        }
        Ok(image)
    }

    /// The flat image, followed by the table that `start.s` relocates it with.
    pub fn relocatable(&self) -> Result<Vec<u8>, Error> {
        let mut places = Vec::new();
        for (offset, section) in self.loaded_sections()? {
            for (address, relocation) in section.relocations() {
                let place = offset + (address - section.address()) as usize;
                if self.moves_with_program(place, &relocation)? {
                    places.push(place);
                }
            }
        }
        places.sort_unstable();

        let mut image = self.flat()?;
        image.resize(self.address_of("__ql_data")?, 0);
        image.extend(
            relocation_table(&places)
                .into_iter()
                .flat_map(u16::to_be_bytes),
        );
        Ok(image)
    }

    fn moves_with_program(
        &self,
        place: usize,
        relocation: &object::Relocation,
    ) -> Result<bool, Error> {
        let (RelocationTarget::Symbol(index), RelocationFlags::Elf { r_type }) =
            (relocation.target(), relocation.flags())
        else {
            return Ok(false);
        };
        let symbol = self.0.symbol_by_index(index).map_err(unreadable)?;
        let in_program = matches!(symbol.section(), SymbolSection::Section(_));
        let problem = match (r_type, in_program) {
            (R_68K_PC8 | R_68K_PC16 | R_68K_PC32, false) => {
                "relative to the program counter, though it is fixed"
            }
            (R_68K_NONE | R_68K_PC8 | R_68K_PC16 | R_68K_PC32, _) | (_, false) => return Ok(false),
            (R_68K_32, true) if place.is_multiple_of(2) => return Ok(true),
            (R_68K_32, true) => "at an odd address",
            (_, true) => "in less than a long",
        };
        let target = symbol.address().wrapping_add_signed(relocation.addend());
        let named = self
            .0
            .symbols()
            .filter(|other| other.address() == target)
            .filter_map(|other| other.name().ok());
        let name = named
            .chain(symbol.name())
            .find(|name| !name.is_empty())
            .unwrap_or("a local label");
        Err(Error::Relocation {
            symbol: format!("{:#}", rustc_demangle::demangle(name)),
            problem,
        })
    }
}

fn relocation_table(places: &[usize]) -> Vec<u16> {
    let mut table = Vec::new();
    let mut reached = 0;
    for &place in places {
        while place - reached > LONGEST_STEP {
            table.push(SKIP);
            reached += LONGEST_STEP;
        }
        table.push((place - reached) as u16);
        reached = place;
    }
    table.push(0);
    table
}

fn unreadable(problem: impl ToString) -> Error {
    Error::Unreadable(problem.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_gaps_are_crossed_in_steps() {
        assert_eq!(relocation_table(&[]), [0]);
        assert_eq!(
            relocation_table(&[10, 65544, 131_080]),
            [10, 65534, SKIP, 2, 0]
        );
    }
}
