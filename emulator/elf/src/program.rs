//! A built program, and the cartridge that starts it.

use qleap_media::{Cartridge, File};

use crate::Error;
use crate::file::Elf;

/// Room above the program's own stack for what QDOS puts on a new job's.
const JOB_ARGUMENTS: u32 = 256;

/// One self-relocating file that starts by EXEC, EXEC_W, or RESPR, LBYTES and CALL.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The name of the job and of its file.
    pub name: String,
    /// The bytes of the file.
    pub image: Vec<u8>,
    /// The bytes that it needs from its load address on: image, variables, stack, and room to align them.
    pub memory: u32,
    /// How much of that is variables.
    pub variables: u32,
    /// How much is stack.
    pub stack: u32,
    /// Whether it has the SDK's code for double buffering, which needs another 32K.
    pub uses_second_screen: bool,
    /// The same program as an ELF file with its symbols and lines, linked at 0.
    pub elf: Vec<u8>,
}

impl Program {
    /// The program in an ELF file that qleap's toolchain linked.
    pub fn from_elf(name: String, bytes: Vec<u8>) -> Result<Self, Error> {
        let elf = Elf::parse(&bytes)?;
        let image = elf.relocatable()?;
        let address = |symbol| elf.address_of(symbol).map(|address| address as u32);
        let (stack_bottom, stack_top) = (address("__ql_bss_end")?, address("__ql_stack_top")?);
        // Programs that earlier releases linked stay where they are loaded.
        let slack = address("__ql_slack").unwrap_or(0);
        Ok(Self {
            name,
            memory: stack_top.max(image.len() as u32).saturating_add(slack),
            image,
            variables: stack_bottom.saturating_sub(address("__ql_data")?),
            stack: stack_top.saturating_sub(stack_bottom),
            uses_second_screen: elf.mentions("borrow_second_screen"),
            elf: bytes,
        })
    }

    /// The SuperBASIC that loads the file from a drive, such as `mdv1`, and calls it.
    pub fn boot(&self, drive: &str) -> File {
        let text = format!(
            "100 base=RESPR({})\n110 LBYTES \"{drive}_{}\",base\n120 CALL base\n",
            self.memory, self.name
        );
        File::data("boot", text.into_bytes())
    }

    /// The executable file, with a data space that covers the variables and the stack.
    pub fn file(&self) -> File {
        let dataspace = self.memory.saturating_sub(self.image.len() as u32) + JOB_ARGUMENTS;
        File::executable(&self.name, self.image.clone(), dataspace)
    }

    /// A cartridge with the file and a BOOT that runs it.
    pub fn cartridge(&self) -> Result<Cartridge, Error> {
        let label: String = self.name.chars().take(Cartridge::MAX_NAME).collect();
        Cartridge::from_files(&label, &[self.boot("mdv1"), self.file()]).map_err(Error::Cartridge)
    }
}
