//! Why an ELF file gives no program.

/// Why an ELF file gives no program.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Error {
    #[error("this is not a whole ELF file of 68000 code")]
    Foreign,
    #[error("this ELF file is not a linked program")]
    NotLinked,
    #[error("the address of `{symbol}` is stored {problem}, so the program cannot be relocated")]
    Relocation {
        symbol: String,
        problem: &'static str,
    },
    #[error("the section `{0}` is writable, so its name must start with `.data.` or `.bss.`")]
    StraySection(String),
    #[error("cannot read the ELF file: {0}")]
    Unreadable(String),
    #[error("cannot make the cartridge: {0}")]
    Cartridge(qleap_media::BuildError),
}
