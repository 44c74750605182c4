//! Drives m68k GCC and binutils from C and assembly to an ELF file.

use std::collections::BTreeMap;
use std::env;
use std::path::Path;
use std::process::Command;

use crate::ir::{Module, Scope};
use crate::{Error, Package, c, debug_info, host, names};

const REMEDY: &str = "Install GCC and binutils for the m68k (on Debian or Ubuntu: \
    `sudo apt install gcc-m68k-linux-gnu`), or set QLEAP_CROSS to the prefix of yours, such as `m68k-elf-`";

const C_FLAGS: [&str; 8] = [
    "-m68000",
    "-O2",
    "-ffreestanding",
    "-fno-pic",
    "-fdata-sections",
    // GCC for Linux ignores the first of these, and the two passes then put words at odd addresses.
    "-mstrict-align",
    "-fdisable-tree-bswap",
    "-fdisable-rtl-combine",
];

/// Plain DWARF, in which no location refers to another entry, so that it can be moved.
const DEBUG_FLAGS: [&str; 4] = [
    "-gdwarf-4",
    "-gstrict-dwarf",
    "-gno-statement-frontiers",
    "-gno-variable-location-views",
];

const FIXED_A6: [&str; 2] = ["-ffixed-a6", "-DA6_IS_FIXED"];

/// The `-f` flags that a function's own level of optimisation must not undo.
const OPTIMISER_FLAGS: [&str; 12] = [
    "omit-frame-pointer",
    // With all the code in one section, the assembler can shorten calls.
    "no-reorder-functions",
    // LLVM has already inlined what the crate's profile asks for.
    "no-inline-functions",
    // These would make copies of lines, and gdb stops in only one.
    "no-thread-jumps",
    "reorder-blocks-algorithm=simple",
    // C's rules that LLVM IR does not have.
    "no-strict-aliasing",
    "no-strict-overflow",
    "no-delete-null-pointer-checks",
    "no-isolate-erroneous-paths-dereference",
    // More ways to a word at an odd address.
    "no-store-merging",
    "no-tree-vectorize",
    "no-tree-loop-distribute-patterns",
];

macro_rules! runtime_file {
    ($name:literal) => {
        ($name, include_str!(concat!("../runtime/", $name)))
    };
}

type RuntimeFile = (&'static str, &'static str);

/// These stand in for libgcc, which distributions build for the 68020.
const LIBRARY: [RuntimeFile; 5] = [
    runtime_file!("routine.inc"),
    runtime_file!("bits.s"),
    runtime_file!("divide.s"),
    runtime_file!("memory.s"),
    runtime_file!("multiply.s"),
];

/// Where the code goes, and how it starts.
pub struct Layout {
    script: RuntimeFile,
    start: Option<RuntimeFile>,
    is_a6_fixed: bool,
}

impl Layout {
    /// A ROM is built without the names of its variables, which take time to track.
    pub fn is_program(&self) -> bool {
        self.start.is_some()
    }

    pub const PROGRAM: Self = Self {
        script: runtime_file!("program.ld"),
        start: Some(runtime_file!("start.s")),
        is_a6_fixed: false,
    };
    pub const ROM: Self = Self {
        script: runtime_file!("rom.ld"),
        start: None,
        is_a6_fixed: false,
    };
    pub const CARD: Self = Self {
        script: runtime_file!("card.ld"),
        ..Self::ROM
    };
    /// QDOS changes A6 when it moves SuperBASIC's memory, so GCC must leave that register alone.
    pub const SYSTEM: Self = Self {
        script: runtime_file!("system.ld"),
        start: None,
        is_a6_fixed: true,
    };
}

pub struct Gcc {
    prefix: String,
}

impl Gcc {
    pub fn from_environment() -> Self {
        Self {
            prefix: env::var("QLEAP_CROSS").unwrap_or_else(|_| "m68k-linux-gnu-".to_owned()),
        }
    }

    fn command(&self, tool: &str) -> Command {
        Command::new(format!("{}{tool}", self.prefix))
    }

    pub fn version(&self, tool: &str) -> Result<String, Error> {
        host::version(self.command(tool), REMEDY)
    }

    /// Builds the module, the runtime and the package's own assembly and C in `folder`. Gives the ELF file.
    pub fn build(
        &self,
        package: &Package,
        module: &Module,
        layout: &Layout,
        folder: &Path,
    ) -> Result<Vec<u8>, Error> {
        let mut sources = package.foreign_sources()?;
        for (name, text) in LIBRARY.iter().chain(&layout.start).chain([&layout.script]) {
            host::write(&folder.join(name), text)?;
            sources.extend(name.ends_with(".s").then(|| folder.join(name)));
        }
        let scopes = self.compile_rust(package, module, layout, folder)?;

        let elf = folder.join(format!("{}.elf", package.cargo_name));
        let mut link = self.command("ld");
        link.current_dir(folder)
            .args([
                "--emit-relocs",
                "--gc-sections",
                "--nmagic",
                "-z",
                "noexecstack",
            ])
            .args(["--script", layout.script.0])
            .arg(format!("--defsym=__ql_stack_size={}", package.stack))
            .arg("-o")
            .arg(&elf);
        for (index, source) in sources.iter().enumerate() {
            let object = format!(
                "{index}-{}.o",
                source.file_stem().unwrap_or_default().display()
            );
            self.compile_foreign(package, source, &folder.join(&object))?;
            link.arg(object);
        }
        host::run(link.arg("rust.o"), REMEDY).map_err(|it| in_rusts_names(it, module))?;

        let mut copy = self.command("objcopy");
        copy.current_dir(folder).arg("--remove-relocations=.debug*");
        for (name, bytes) in
            debug_info::rewrite(&host::read(&elf)?, module, &scopes).map_err(Error::DebugInfo)?
        {
            host::write(&folder.join(&name[1..]), bytes)?;
            copy.args([
                "--remove-section",
                name,
                "--add-section",
                &format!("{name}={}", &name[1..]),
            ]);
        }
        host::run(copy.arg(&elf), REMEDY)?;
        host::read(&elf)
    }

    fn compiler(&self) -> Command {
        let mut compiler = self.command("gcc");
        compiler.args(C_FLAGS);
        compiler.args(OPTIMISER_FLAGS.map(|flag| format!("-f{flag}")));
        compiler
    }

    fn compile_rust(
        &self,
        package: &Package,
        module: &Module,
        layout: &Layout,
        folder: &Path,
    ) -> Result<BTreeMap<u64, Scope>, Error> {
        let translation = c::emit(module, package.heap)?;
        host::write(&folder.join("rust.c"), &translation.c)?;
        let mut compiler = self.compiler();
        compiler
            .current_dir(folder)
            .env("PWD", folder)
            .args(FIXED_A6.iter().filter(|_| layout.is_a6_fixed))
            .arg(format!(
                "-Doptsize=optimize(\"Os,{}\")",
                OPTIMISER_FLAGS.join(",")
            ))
            // rustc names its files from the workspace's folder.
            .arg(format!(
                "-fdebug-prefix-map={}={}",
                folder.display(),
                package.workspace.display()
            ))
            .args(DEBUG_FLAGS)
            .arg(if layout.is_program() { "-g2" } else { "-g1" })
            .args(["-w", "-S", "-o", "-", "rust.c"]);
        let (assembly, scopes) =
            debug_info::annotate(&host::run(&mut compiler, REMEDY)?, &translation);
        let uses_a6 = assembly.contains("link.w %fp");
        host::write(&folder.join("rust.s"), assembly)?;
        if layout.is_a6_fixed && uses_a6 {
            return Err(Error::FramePointer(folder.join("rust.s")));
        }
        let mut assembler = self.compiler();
        host::run(assembler.current_dir(folder).args(["-c", "rust.s"]), REMEDY).map(|_| scopes)
    }

    /// `.include` and `#include` look beside the file first, and then in each crate's `src`.
    fn compile_foreign(
        &self,
        package: &Package,
        source: &Path,
        object: &Path,
    ) -> Result<(), Error> {
        let mut tool;
        if source.extension().is_some_and(|extension| extension == "c") {
            tool = self.compiler();
            tool.args(["-g", "-Wall", "-c"]);
        } else {
            tool = self.command("as");
            tool.arg("-m68000");
        }
        for folder in package.source_folders() {
            tool.arg("-I").arg(folder);
        }
        tool.current_dir(source.with_file_name(""));
        let (_, warnings) =
            host::run_with_warnings(tool.arg(source).arg("-o").arg(object), REMEDY)?;
        let is_ours = |line: &&str| line.starts_with("cc1: note: disable pass");
        warnings
            .lines()
            .filter(|line| !is_ours(line))
            .for_each(|line| eprintln!("{line}"));
        Ok(())
    }
}

/// The linker knows functions by their names in C.
fn in_rusts_names(mut error: Error, module: &Module) -> Error {
    if let Error::ToolFailed { output, .. } = &mut error {
        for (id, symbol) in module.symbols.iter().enumerate() {
            *output = output.replace(
                &format!("`item{id}'"),
                &format!("`{}'", names::path_of(&symbol.name)),
            );
        }
    }
    error
}
