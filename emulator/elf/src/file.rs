//! What any linker's ELF file says about its memory.

use std::ops::Range;

use object::read::elf::{ElfFile32, ElfSection32, SectionHeader};
use object::{Architecture, BigEndian, Object, ObjectKind, ObjectSection};

use crate::Error;

pub(crate) type Section<'a, 'f> = ElfSection32<'a, 'f, BigEndian>;

/// A linked program of 68000 code.
pub struct Elf<'a>(pub ElfFile32<'a, BigEndian>);

impl<'a> Elf<'a> {
    /// Whether bytes begin as an ELF file does.
    pub fn is_elf(bytes: &[u8]) -> bool {
        bytes.starts_with(&object::elf::ELFMAG)
    }

    /// Whether they begin as that of a linked program for the 68000 does.
    pub fn is_for_68000(bytes: &[u8]) -> bool {
        /// The header's type and machine.
        const KIND: [u8; 4] = [0, 2, 0, 4];
        Self::is_elf(bytes) && bytes.get(16..20) == Some(&KIND)
    }

    /// Refuses any other ELF file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        match ElfFile32::parse(bytes) {
            Ok(file) if file.architecture() != Architecture::M68k => Err(Error::Foreign),
            Ok(file) if file.kind() != ObjectKind::Executable => Err(Error::NotLinked),
            parsed => parsed.map(Self).map_err(|_| Error::Foreign),
        }
    }

    /// The address of its first instruction.
    pub fn entry(&self) -> u32 {
        self.0.entry() as u32
    }

    /// Whether qleap's toolchain linked it.
    pub fn is_own(&self) -> bool {
        self.0.symbol_by_name("__ql_data_image").is_some()
    }

    /// The sections that take up memory.
    pub fn sections(&self) -> impl Iterator<Item = Section<'a, '_>> {
        let takes_memory = |section: &Section| {
            let flags = section.elf_section_header().sh_flags(BigEndian);
            flags.contains(object::elf::SHF_ALLOC) && section.size() > 0
        };
        self.0.sections().filter(takes_memory)
    }

    /// The addresses from the first of those to the last.
    pub fn extent(&self) -> Range<u32> {
        let starts = self.sections().map(|it| it.address() as u32);
        let ends =
            (self.sections()).map(|it| (it.address() as u32).saturating_add(it.size() as u32));
        starts.min().unwrap_or(0)..ends.max().unwrap_or(0)
    }

    /// The bytes of that extent, which the caller has found to be of a sensible size.
    pub fn memory(&self) -> Result<Vec<u8>, Error> {
        let Range { start, end } = self.extent();
        let mut image = vec![0; (end - start) as usize];
        for section in self.sections() {
            let data = section.data().map_err(|_| Error::Foreign)?;
            image[(section.address() as u32 - start) as usize..][..data.len()]
                .copy_from_slice(data);
        }
        Ok(image)
    }
}
