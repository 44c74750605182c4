//! The commands that only read a cartridge.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use qleap_media::{Damage, Entry, File, Volume, VolumeError, names};
use serde_json::json;

use crate::project;
use crate::report::{Failure, notice, say, with_notices};
use qleap_host::media::Medium;
use qleap_host::writer::{self, Access, Target};
use qleap_session::plan::{self, Contents, Files};

pub fn image_at(path: &Path) -> Result<Medium> {
    let named = project::named(path)?;
    Ok(with_notices(|it| named.image(it))?)
}

/// A blank cartridge gives a volume with no sectors, and so do the files of a zip file or folder.
pub fn volume(path: &Path) -> Result<Volume> {
    let named = project::named(path)?;
    let cartridge = match with_notices(|it| named.contents(it))? {
        Contents::Built(built) => built.cartridge,
        Contents::Images(images) => plan::only(&path.to_string_lossy(), images)?.cartridge,
        Contents::Files(Files::One(_)) => bail!(qleap_host::Error::NotImage(path.into())),
        Contents::Files(Files::Many(archive)) => {
            let mut volume = Volume::default();
            volume.entries = archive.files.into_iter().map(Entry::from).collect();
            return Ok(volume);
        }
    };
    match Volume::read(&cartridge) {
        Err(VolumeError::Unformatted) => Ok(Volume::default()),
        result => result.with_context(|| path.display().to_string()),
    }
}

pub fn list(volume: &Volume) -> Result<()> {
    match volume.good_sectors {
        0 if !volume.entries.is_empty() => {}
        0 => say("not formatted"),
        good => say(&format!(
            "{}: {} of {good} sectors free",
            volume.name, volume.free_sectors
        )),
    }
    let width = volume
        .entries
        .iter()
        .map(|entry| entry.file.name.chars().count())
        .max()
        .unwrap_or(0);
    for Entry { file, .. } in &volume.entries {
        let kind = match file.file_type {
            File::DATA if file.has_lost_header() => "  executable marked as data".into(),
            File::DATA => String::new(),
            File::EXECUTABLE => format!("  executable, data space {}", file.dataspace),
            other => format!("  type {other}"),
        };
        say(&format!(
            "{:width$}  {:6}{kind}",
            file.name,
            file.contents.len()
        ));
    }
    report_damage(volume);
    Ok(())
}

pub fn list_json(volume: &Volume) -> Result<()> {
    let entry = |Entry { file, damage, .. }: &Entry| {
        json!({
            "name": file.name,
            "size": file.contents.len(),
            "type": file.file_type,
            "dataspace": file.dataspace,
            "damage": describe(damage),
        })
    };
    let listing = json!({
        "name": volume.name,
        "good_sectors": volume.good_sectors,
        "free_sectors": volume.free_sectors,
        "damage": describe(&volume.damage),
        "files": volume.entries.iter().map(entry).collect::<Vec<_>>(),
    });
    format!("{listing:#}").lines().for_each(say);
    Ok(())
}

pub fn extract(image: &Path, dir: &Path, force: bool) -> Result<()> {
    let (volume, mut taken) = (&volume(image)?, HashSet::new());
    let mut wanted = Vec::new();
    for Entry { file, .. } in &volume.entries {
        let mut name = names::to_host(&file.name);
        // A damaged directory can repeat a name.
        while !taken.insert(name.to_lowercase()) {
            name.push('~');
        }
        let (path, bytes) = (dir.join(name), file.to_host());
        if !path.is_file() || fs::read(&path).ok().as_ref() != Some(&bytes) {
            let name = path.display();
            ensure!(
                writer::resolve(&path) != writer::resolve(image),
                "{name} is the image itself; name another folder"
            );
            ensure!(
                force || path.is_dir() || path.symlink_metadata().is_err(),
                "{name} exists and differs, so nothing was saved; name another folder, or give --force"
            );
            wanted.push((Target::own(&path, Access::of(image)), bytes));
        }
    }
    writer::make_folder(dir)?;
    let failures = wanted
        .iter()
        .filter_map(|(target, bytes)| target.write(bytes).err());
    let unsaved = failures.map(notice).count();
    let damaged = volume
        .entries
        .iter()
        .filter(|it| !it.damage.is_empty())
        .count();
    report_damage(volume);
    let total = volume.entries.len();
    ensure!(
        unsaved == 0,
        "saved only {} of {total} files",
        total - unsaved
    );
    ensure!(
        damaged == 0,
        Failure(format!(
            "saved all {total} files, but {damaged} may have wrong bytes"
        ))
    );
    let is_missing = |it: &Damage| matches!(it, Damage::MissingBlock(_) | Damage::MissingSector(_));
    ensure!(
        !volume.damage.iter().any(is_missing),
        Failure(format!(
            "saved {total} files, but any in the lost part of the directory are missing"
        ))
    );
    Ok(())
}

pub fn check(image: &Path) -> Result<()> {
    let cartridge = image_at(image)?.cartridge;
    let volume = match Volume::read(&cartridge) {
        Err(error) => bail!(Failure(format!("{}: {error}", image.display()))),
        Ok(volume) => volume,
    };
    for &damage in &volume.damage {
        match damage {
            Damage::MissingMap => say(&damage.to_string()),
            Damage::BadChecksum(0) => say(&format!("{damage}, in the map: no file will load")),
            _ => say(&format!("{damage}, in the directory")),
        }
    }
    for Entry { file, damage, .. } in volume.entries.iter().filter(|it| !it.damage.is_empty()) {
        say(&format!(
            "{}, in the file {}",
            Damage::summary(damage.clone()),
            file.name
        ));
    }
    let is_reported = |number| {
        volume
            .faults()
            .any(|(_, it)| it == Damage::BadChecksum(number))
    };
    let unsound = cartridge.sectors().iter().filter(|it| !it.is_sound());
    let unused: Vec<_> = unsound
        .map(|it| it.number())
        .filter(|&it| !is_reported(it))
        .collect();
    if !unused.is_empty() {
        let them = if unused.len() == 1 { "it" } else { "them" };
        let summary = Damage::summary(unused.into_iter().map(Damage::BadChecksum));
        say(&format!("{summary}, but no file needs {them}"));
    }
    for Entry { file, .. } in volume.entries.iter().filter(|it| it.file.has_lost_header()) {
        let remedy = "`repair --dataspace BYTES` lets EXEC start it";
        say(&format!(
            "{} looks like an executable but is marked as data; {remedy}",
            file.name
        ));
    }
    ensure!(
        volume.faults().next().is_none(),
        Failure(format!(
            "{} is damaged. {}",
            image.display(),
            plan::repair_advice(&image.to_string_lossy())
        ))
    );
    say("every file is sound");
    Ok(())
}

pub fn report_damage(volume: &Volume) {
    plan::describe_damage(volume).into_iter().for_each(notice);
}

fn describe(damage: &[Damage]) -> Vec<String> {
    damage.iter().map(Damage::to_string).collect()
}
