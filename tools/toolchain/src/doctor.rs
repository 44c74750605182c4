//! What a build needs, checked one tool at a time.

use std::path::Path;
use std::process::Command;

use crate::gcc::Gcc;
use crate::rustup::{self, Download, Release};
use crate::{Error, cargo, host};

const LINKER_REMEDY: &str = "Build scripts need a C compiler for this computer (on Debian or \
    Ubuntu: `sudo apt install gcc libc6-dev`; on macOS: `xcode-select --install`)";
const GDB_REMEDY: &str = "For --gdb, install a gdb for the m68k (on Debian or Ubuntu: \
    `sudo apt install gdb-multiarch`)";

/// One tool, and how it was found.
#[non_exhaustive]
pub struct Check {
    /// What it is for, in a word or two.
    pub name: &'static str,
    /// Whether a build fails without it.
    pub is_needed: bool,
    /// Its version or its place. The error says how to get it.
    pub outcome: Result<String, Error>,
}

/// Looks for every tool that a project in the working directory would use, and installs nothing.
pub fn check_tools() -> Vec<Check> {
    let version = |program, remedy| host::version(Command::new(program), remedy);
    let needed = |name, outcome| Check {
        name,
        is_needed: true,
        outcome,
    };
    let optional = |name, outcome| Check {
        is_needed: false,
        ..needed(name, outcome)
    };
    let gcc = Gcc::from_environment();
    let mut checks = Vec::new();
    match Release::for_folder(Path::new("."), Download::Forbidden) {
        Ok(rust) => checks.extend([
            needed(
                "cargo",
                host::version(rust.command("cargo"), rustup::REMEDY),
            ),
            optional("rustc", rust.check_tested().map(|()| rust.version.clone())),
            needed(
                "rust-src",
                cargo::find_source(&rust).map(|it| it.display().to_string()),
            ),
        ]),
        Err(error) => checks.push(needed("rustc", Err(error))),
    }
    checks.extend(cfg!(unix).then(|| needed("host linker", version("cc", LINKER_REMEDY))));
    checks.extend([
        needed("m68k GCC", gcc.version("gcc")),
        needed("m68k binutils", gcc.version("ld")),
        optional("gdb", version("gdb-multiarch", GDB_REMEDY)),
    ]);
    checks
}
