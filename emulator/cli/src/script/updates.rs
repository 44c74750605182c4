//! `qleap test --update`: the new references that scripts ask for, which are written once all have run.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};
use qleap_machine::{Machine, Picture};
use sha2::{Digest, Sha256};

use super::screen::Reference;
use crate::report::{Failure, first_error, notice};
use qleap_compare::Hints;
use qleap_host::files;
use qleap_host::writer::{self, Access, Target};

#[derive(Default)]
pub struct Updates(Mutex<BTreeMap<PathBuf, Wishes>>);

/// What has been asked of one file.
#[derive(Default)]
struct Wishes {
    /// The screens that it must match, and the place that asks for each.
    screens: Vec<(Picture, qleap_compare::Options, String)>,
    /// The file's name, and what it is to hold instead.
    new: Option<(PathBuf, Vec<u8>)>,
    is_disputed: bool,
}

impl Updates {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Wishes>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A reference as it is going to be, if there is one.
    pub fn load(&self, reference: &Reference) -> Option<qleap_compare::Reference> {
        current(
            self.lock().get(&writer::resolve(&reference.path)),
            reference,
        )
    }

    /// Sees that the reference will match the screen, and all that it has matched before.
    pub fn wish(&self, reference: &Reference, machine: &Machine, place: String) -> Result<()> {
        let (path, name) = (&reference.path, reference.path.display());
        let (screen, options) = (machine.picture(), reference.leeway.options());
        let matches = |reference: &qleap_compare::Reference, screen: &Picture, options| {
            qleap_compare::compare(reference, &screen.into(), options).passes()
        };
        let mut all = self.lock();
        let wishes = all.entry(writer::resolve(path)).or_default();
        if !current(Some(wishes), reference).is_some_and(|it| matches(&it, &screen, &options)) {
            ensure!(
                !path.exists() || is_own(path),
                Failure(format!(
                    "the screen is not {name}, and --update replaces only what qleap made; \
                     if that picture is not wanted, remove it"
                ))
            );
            let bytes = match path
                .extension()
                .unwrap_or_default()
                .to_ascii_lowercase()
                .to_str()
            {
                Some("png") => qleap_compare::to_png(&screen),
                Some("scr") => machine.screen_memory().into(),
                _ => bail!("cannot update {name}, which is not named .png or .scr"),
            };
            let new = qleap_compare::Reference::read(&bytes, Hints::default())?;
            let mut earlier = wishes.screens.iter();
            if let Some((.., other)) =
                earlier.find(|(screen, options, _)| !matches(&new, screen, options))
            {
                wishes.is_disputed = true;
                bail!(Failure(format!(
                    "{other} wants another picture in {name}; give each a file of its own"
                )));
            }
            wishes.new = Some((path.clone(), bytes));
        }
        wishes.screens.push((screen, options, place));
        Ok(())
    }

    pub fn write(self) -> Result<()> {
        let agreed = std::mem::take(&mut *self.lock())
            .into_iter()
            .filter(|(_, it)| !it.is_disputed);
        let outcomes = agreed.filter_map(|(place, wishes)| {
            let (name, bytes) = wishes.new?;
            Some(write(&place, &bytes).map(|()| notice(format_args!("updated {}", name.display()))))
        });
        outcomes.fold(Ok(()), first_error)
    }
}

fn current(wishes: Option<&Wishes>, reference: &Reference) -> Option<qleap_compare::Reference> {
    match wishes.and_then(|wishes| wishes.new.as_ref()) {
        Some((_, bytes)) => qleap_compare::Reference::read(bytes, Hints::default()).ok(),
        None => reference.load().ok(),
    }
}

fn write(place: &Path, bytes: &[u8]) -> Result<()> {
    Target::own(place, Access::default()).write(bytes)?;
    if !qleap_compare::is_own(bytes) {
        Target::own(&receipt(place), Access::default()).write(&Sha256::digest(bytes))?;
    }
    Ok(())
}

/// Nothing in a screen dump tells who made it, so its hash is kept in a hidden file beside it.
fn receipt(dump: &Path) -> PathBuf {
    let name = dump.file_name().unwrap_or_default().display();
    dump.with_file_name(format!(".{name}.qleap"))
}

fn is_own(path: &Path) -> bool {
    let receipt = fs::read(receipt(&writer::resolve(path))).unwrap_or_default();
    files::read(path).is_ok_and(|bytes| {
        bytes.is_empty() || qleap_compare::is_own(&bytes) || receipt == Sha256::digest(&bytes)[..]
    })
}
