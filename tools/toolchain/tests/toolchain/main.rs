//! Builds small guest crates with the real tools.

mod alignment;
#[path = "../suite/src/cases.rs"]
mod cases;
mod errors;
mod generator;
mod ql;
mod random;
mod same_results;
mod speed;

use std::fs;
use std::path::{Path, PathBuf};

use qleap_toolchain::{Error, Package, Program, Toolchain};

fn crate_folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
        .join("guests with spaces")
        .join(name)
}

fn build_crate(name: &str, settings: &str, sources: &[(&str, &str)]) -> Result<Program, Error> {
    Toolchain::find()?.build_program(&write_crate(name, settings, sources)?)
}

/// A crate of these files under `src`, with `settings` after `[package.metadata.ql]`.
fn write_crate(name: &str, settings: &str, sources: &[(&str, &str)]) -> Result<Package, Error> {
    let folder = crate_folder(name);
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[package.metadata.ql]\n{settings}\n\
         [profile.release]\nopt-level = 2\n[workspace]"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    for (file, text) in sources {
        fs::write(folder.join("src").join(file), text).unwrap();
    }
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../guest/target");
    Package::open(&folder)?.with_target_folder(&shared)
}
