//! Drives Cargo as far as one optimised module of LLVM IR, `core` included.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use crate::rustup::{REMEDY, Release};
use crate::{Error, Package, host};

const TARGET: &str = "m68k-unknown-none-elf";

/// These are the same for every guest crate, or each would build `core` anew.
const RUSTC_FLAGS: [&str; 7] = [
    "-Ctarget-cpu=M68000",
    // Stop at bitcode: LLVM's own M68k code generator is not to be trusted.
    "-Clinker-plugin-lto",
    "-Csymbol-mangling-version=v0",
    // These four keep out aliases, vectors, and the 65-bit sums that replace some loops.
    "-Zmerge-functions=disabled",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    "-Cllvm-args=-replexitval=never",
];

const RELEASE_PROFILE: [&str; 10] = [
    "debug='line-tables-only'",
    "lto='fat'",
    "codegen-units=1",
    "panic='abort'",
    "incremental=false",
    "trim-paths='all'",
    // Only the IR of this crate is used, but rustc does make machine code of it, and can crash doing so.
    "package.compiler_builtins.opt-level=2",
    "package.compiler_builtins.codegen-units=1",
    "package.compiler_builtins.overflow-checks=false",
    "package.compiler_builtins.debug-assertions=false",
];

/// The `library` folder of rust-src.
pub fn find_source(rust: &Release) -> Result<PathBuf, Error> {
    let sysroot = host::run(rust.command("rustc").args(["--print", "sysroot"]), REMEDY)?;
    let sysroot = PathBuf::from(sysroot).join("lib/rustlib/src/rust/library");
    let version = rust.version.clone();
    let cache = dirs::cache_dir().unwrap_or_default();
    let cache = cache.join("qleap/rust-src").join(&version).join("library");
    let mut folders = [sysroot, cache.clone()].into_iter();
    (folders.find(|folder| folder.join("core").is_dir())).ok_or(Error::MissingRustSource {
        version,
        option: rust.rustup_option(),
        cache,
    })
}

fn find_or_add_source(rust: &Release) -> Result<PathBuf, Error> {
    find_source(rust).or_else(|_| {
        // If rustup is missing or fails, the second search says what to do.
        let mut rustup = rust.command("rustup");
        let _ = rustup.args(["component", "add", "rust-src"]).output();
        find_source(rust)
    })
}

/// With these, a program that has no allocator of its own asks for the prelude's.
const ALLOCATOR_FLAGS: [&str; 3] = [
    "-Zcrate-attr=feature(allocator_internals)",
    "-Zcrate-attr=default_lib_allocator",
    "-Ainternal_features",
];

/// The IR of the package and of `compiler_builtins`. Cargo's warnings and errors go to standard error.
pub fn compile(package: &Package, names_variables: bool) -> Result<(String, String), Error> {
    // Among Cargo's own products, so that they are cleaned away when those are.
    let folder = package.target_folder.join(TARGET).join("release");
    let [path, builtins] =
        [&package.cargo_name[..], "compiler_builtins"].map(|it| folder.join(format!("{it}.ll")));
    let mut settings = Vec::from(RELEASE_PROFILE.map(String::from));
    settings.push(format!(
        "package.compiler_builtins.rustflags=[{:?}]",
        format!("--emit=llvm-ir={}", builtins.display())
    ));
    settings.extend(
        package
            .own_packages()
            .filter(|_| names_variables)
            .map(|it| format!("package.{it}.debug=true")),
    );
    let mut emit = OsString::from("--emit=llvm-ir=");
    emit.push(&path);

    let mut cargo = package.rust.command("cargo");
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_ENCODED_RUSTFLAGS", RUSTC_FLAGS.join("\x1f"))
        .env(
            "__CARGO_TESTS_ONLY_SRC_ROOT",
            find_or_add_source(&package.rust)?,
        )
        .args(["rustc", "--release", "--lib", "--crate-type=staticlib"])
        .args([
            "-Zbuild-std=core,alloc",
            "-Ztrim-paths",
            "-Zprofile-rustflags",
            "--target",
            TARGET,
        ])
        .args(
            settings
                .iter()
                .map(|setting| format!("--config=profile.release.{setting}")),
        )
        .arg("--manifest-path")
        .arg(&package.manifest)
        .arg("--target-dir")
        .arg(&package.target_folder)
        .arg("--")
        .arg(emit)
        .args(ALLOCATOR_FLAGS)
        .stderr(Stdio::inherit());
    if !host::attempt(&mut cargo, REMEDY)?.status.success() {
        return Err(Error::Compilation {
            package: package.cargo_name.clone(),
        });
    }
    let read = |path| fs::read_to_string(path).map_err(Error::io(path));
    Ok((read(&path)?, read(&builtins)?))
}
