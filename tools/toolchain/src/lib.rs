//! Builds `no_std` Rust for the Sinclair QL.
//!
//! rustc goes as far as optimised LLVM IR, this crate rewrites that as C, and m68k GCC makes the
//! 68000 code, because LLVM's own M68k code generator miscompiles ordinary Rust.
//!
//! ```no_run
//! # use qleap_toolchain::{Package, Toolchain};
//! let package = Package::open("my-game".as_ref())?;
//! let cartridge = Toolchain::find()?.build_program(&package)?.cartridge()?;
//! # Ok::<(), qleap_toolchain::Error>(())
//! ```

mod c;
mod cargo;
mod debug_info;
mod doctor;
mod error;
mod gcc;
mod host;
mod ir;
mod names;
mod package;
mod rustup;

use std::fs;

pub use doctor::{Check, check_tools};
pub use error::{Construct, Error, Mention};
pub use package::Package;
pub use qleap_elf::Program;

use gcc::{Gcc, Layout};
use qleap_elf::Elf;

/// The cross tools on this host. Each [`Package`] has its own release of Rust.
pub struct Toolchain {
    gcc: Gcc,
    gcc_versions: String,
}

impl Toolchain {
    /// Finds GCC and binutils for the m68k.
    pub fn find() -> Result<Self, Error> {
        let gcc = Gcc::from_environment();
        let gcc_versions = format!("{}; {}", gcc.version("gcc")?, gcc.version("ld")?);
        Ok(Self { gcc, gcc_versions })
    }

    /// The versions of the tools that build a package, on one line. The same versions make the
    /// same bytes of the same source.
    pub fn versions(&self, package: &Package) -> String {
        format!("rustc {}; {}", package.rust.version, self.gcc_versions)
    }

    /// Builds a program that runs at any even address and starts at the symbol `__ql_start`.
    pub fn build_program(&self, package: &Package) -> Result<Program, Error> {
        let name = package.name.clone();
        if !is_valid_name(&name) {
            let problem = format!(
                "a QL program cannot be called {name:?}: set `name` in [package.metadata.ql] \
                 to at most 36 letters, digits, `_` and `-`, other than `boot`"
            );
            return Err(Error::Manifest {
                path: package.manifest.clone(),
                problem,
            });
        }
        Ok(Program::from_elf(
            name,
            self.link(package, &Layout::PROGRAM)?,
        )?)
    }

    /// Builds a system ROM of up to 48K, which starts with the section `.vectors`.
    pub fn build_rom(&self, package: &Package) -> Result<Vec<u8>, Error> {
        Ok(Elf::parse(&self.link(package, &Layout::ROM)?)?.flat()?)
    }

    /// Builds the built-in system: 48K for address 0, followed by what goes on its ROM card.
    pub fn build_system(&self, package: &Package) -> Result<Vec<u8>, Error> {
        Ok(Elf::parse(&self.link(package, &Layout::SYSTEM)?)?.flat()?)
    }

    /// Builds the drive card's ROM, for $10000.
    pub fn build_card(&self, package: &Package) -> Result<Vec<u8>, Error> {
        Ok(Elf::parse(&self.link(package, &Layout::CARD)?)?.memory()?)
    }

    /// Gives the ELF file.
    fn link(&self, package: &Package, layout: &Layout) -> Result<Vec<u8>, Error> {
        let folder = package.target_folder.join("m68k").join(&package.cargo_name);
        fs::create_dir_all(&folder).map_err(Error::io(&folder))?;
        // A watch and a test may build at the same time.
        let lock = fs::File::create(folder.join("lock"));
        let _lock =
            (lock.and_then(|file| file.lock().map(|()| file))).map_err(Error::io(&folder))?;

        if let Err(untested) = package.rust.check_tested() {
            eprintln!("warning: {untested}");
        }
        let ((text, builtins), own_crates) = (
            cargo::compile(package, layout.is_program())?,
            package.own_crates(),
        );
        let module = ir::parse(&text, &builtins, &own_crates).map_err(|error| match error {
            // The IR does not say where it is.
            Error::GlobalAssembly(_) => {
                Error::GlobalAssembly(package.first_line_with("global_asm!"))
            }
            other => other,
        })?;
        host::write(&folder.join("name.bin"), &package.name)?;
        self.gcc.build(package, &module, layout, &folder)
    }
}

/// Whether a program can be called this in a job header, a BOOT file and on any host.
fn is_valid_name(name: &str) -> bool {
    (1..=qleap_media::File::MAX_NAME).contains(&name.len())
        && name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
        && !name.eq_ignore_ascii_case("boot")
}
