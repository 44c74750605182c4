//! From a project's folder to the files in its `target/ql`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use qleap_toolchain::{Package, Program, Toolchain};

use super::memory;
use crate::mdv;
use crate::media::{Built, Medium};
use crate::report::{notice, say};
use crate::writer::{self, Access, Target};

/// So that a reset, or a folder of tests, does not build a project over again.
static BUILDS: Mutex<BTreeMap<PathBuf, Built>> = Mutex::new(BTreeMap::new());

/// The project's cartridge, which is built the first time that it is asked for.
pub fn built(dir: &Path) -> Result<Built> {
    let dir = dir.canonicalize()?;
    let mut builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    if !builds.contains_key(&dir) {
        builds.insert(dir.clone(), build(&dir)?.0);
    }
    Ok(builds[&dir].clone())
}

#[cfg(feature = "window")]
pub fn again(dir: &Path) -> Result<()> {
    let (dir, (built, ..)) = (dir.canonicalize()?, build(dir)?);
    let mut builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    builds.insert(dir, built);
    Ok(())
}

/// `qleap build`.
pub fn with_report(dir: &Path) -> Result<()> {
    let (built, program, ram) = build(dir)?;
    memory::report(&program, ram)
        .iter()
        .for_each(|line| say(line));
    say(&built.medium.path.display().to_string());
    Ok(())
}

fn build(dir: &Path) -> Result<(Built, Program, u32)> {
    ensure!(
        super::is_project(dir),
        "{} has no Cargo.toml; name a game's folder, or make one with `qleap new`",
        dir.display()
    );
    let (toolchain, package) = (Toolchain::find()?, Package::open(dir)?);
    if let Some(warning) = toolchain.warning() {
        warning.to_string().lines().for_each(notice);
    }
    let program = toolchain.build_program(&package)?;
    memory::check(&program, package.ram())?;
    let cartridge = program.cartridge()?;
    mdv::warn_if_long(&cartridge);

    let folder = dir.join("target").join("ql");
    let folder = folder.strip_prefix(".").unwrap_or(&folder);
    writer::make_folder(folder)?;
    let named = |ending: &str| folder.join(format!("{}{ending}", program.name));
    let (path, symbols) = (named(".mdv"), named(".elf"));
    for (path, bytes) in [
        (&path, &cartridge.to_qlay()),
        (&symbols, &program.elf),
        (&named(""), &program.file().to_prefixed()),
        (&folder.join("boot"), &program.boot().contents),
    ] {
        Target::own(path, Access::default()).write(bytes)?;
    }

    let built = Built {
        medium: Medium {
            cartridge,
            path,
            // The next build would overwrite what a guest saved there.
            is_qlay_file: false,
        },
        symbols,
        needs_expansion: package.ram() > 128,
    };
    Ok((built, program, package.ram()))
}
