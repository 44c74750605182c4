//! From a project's folder to the files in its `target/ql`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use qleap_media::disk::{Floppy, Form, Name, Record};
use qleap_media::{Archive, Cartridge, Disk, File};
use qleap_toolchain::{Package, Program, Toolchain};

use super::{files, memory};
use crate::report::{notice, say};
use qleap_host::media::Named;
use qleap_host::writer::{self, Access, Target};
use qleap_session::plan::{self, Built};

/// So that a folder of tests does not build a project over again.
static BUILDS: Mutex<BTreeMap<PathBuf, Named>> = Mutex::new(BTreeMap::new());

/// The project's cartridge, which is built the first time that it is asked for.
pub fn once(dir: &Path) -> Result<Named> {
    let dir = dir.canonicalize()?;
    let mut builds = BUILDS.lock().unwrap_or_else(PoisonError::into_inner);
    if !builds.contains_key(&dir) {
        builds.insert(dir.clone(), afresh(&dir)?);
    }
    Ok(builds[&dir].clone())
}

pub fn afresh(dir: &Path) -> Result<Named> {
    Ok(build(dir)?.0)
}

/// `qleap build`.
pub fn with_report(dir: &Path) -> Result<()> {
    let (built, program, ram) = build(dir)?;
    memory::report(&program, ram)
        .iter()
        .for_each(|line| say(line));
    say(&built.path().display().to_string());
    Ok(())
}

fn build(dir: &Path) -> Result<(Named, Program, u32)> {
    ensure!(
        super::is_project(dir),
        "{} has no Cargo.toml; name a game's folder, or make one with `qleap new`",
        dir.display()
    );
    let (toolchain, package) = (Toolchain::find()?, Package::open(dir)?);
    let extras = files::read(package.files())?;
    let program = toolchain.build_program(&package)?;
    memory::check(&program, package.ram())?;
    let all = |drive| [&[program.boot(drive), program.file()], &extras[..]].concat();
    let on_tape = all("mdv1");
    let label = String::from_iter(program.name.chars().take(Cartridge::MAX_NAME));
    let cartridge = Cartridge::from_files(&label, &on_tape)
        .context("cannot put the program and its `files` on a cartridge")?;
    plan::warning_if_long(&cartridge)
        .into_iter()
        .for_each(notice);

    let folder = dir.join("target").join("ql");
    let folder = folder.strip_prefix(".").unwrap_or(&folder);
    writer::make_folder(folder)?;
    let named = |ending: &str| folder.join(format!("{}{ending}", program.name));
    let (path, symbols) = (named(".mdv"), named(".elf"));
    let images = [
        (path.clone(), cartridge.to_qlay()),
        (named(".img"), floppy(&label, &all("flp1"))?),
        (named(".zip"), Archive::pack(&on_tape)),
        (symbols.clone(), program.elf.clone()),
    ];
    let loose = on_tape.into_iter().map(|it| {
        (
            folder.join(&it.name),
            if it.file_type == File::DATA {
                it.contents
            } else {
                it.to_prefixed()
            },
        )
    });
    for (path, bytes) in images.into_iter().chain(loose) {
        Target::own(&path, Access::default()).write(&bytes)?;
    }

    let built = Built {
        cartridge,
        needs_expansion: package.ram() > 128,
    };
    Ok((Named::Built(built, path, symbols), program, package.ram()))
}

fn floppy(label: &str, files: &[File]) -> Result<Vec<u8>> {
    let form = Form::Floppy(Floppy::of_size(720 << 10).expect("it is a size of floppy"));
    let records = files
        .iter()
        .map(|it| Record::from_file(Name::nearest(&it.name), it));
    let mut image = std::io::Cursor::new(Vec::new());
    Disk::with_records(Name::nearest(label), form, records.collect())?.write(&mut image)?;
    Ok(image.into_inner())
}
