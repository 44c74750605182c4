//! Turns whatever the user names into cartridges, and remembers where each came from.

pub mod elf;
mod loose;
mod options;
pub mod source;
mod start;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use qleap_machine::{Drive, Key};
use qleap_media::{Cartridge, Damage, Volume};

use crate::report::notice;
use loose::Loose;
pub use options::{Dataspace, MediaOptions};
use source::Source;

/// In place of a path, this leaves a drive empty.
const EMPTY_DRIVE: &str = "-";

/// A cartridge and its provenance.
#[derive(Clone)]
pub struct Medium {
    pub cartridge: Cartridge,
    /// The image, zip file or folder that it came from, or the first of its loose files.
    pub path: PathBuf,
    /// Whether `path` is a QLAY image of just this cartridge, so that the guest's writes may
    /// replace it. Otherwise they belong in a new file.
    pub is_qlay_file: bool,
}

/// A cartridge made from a project or an ELF file.
#[derive(Clone)]
pub struct Built {
    pub medium: Medium,
    pub symbols: PathBuf,
    pub needs_expansion: bool,
}

/// What goes in the drives at power-on, and what it needs in order to start.
#[derive(Default)]
pub struct Media {
    /// From mdv1 up.
    pub places: Vec<Option<Medium>>,
    is_first_loose: bool,
    /// A line to type once SuperBASIC has found no BOOT.
    pub command: Option<String>,
    pub needs_expansion: bool,
    pub boot_key: Option<Key>,
    /// The ELF file of the program in the first drive.
    pub symbols: Option<PathBuf>,
}

impl Media {
    /// `has_prompt` says whether the ROM has a SuperBASIC that takes commands.
    pub fn load(paths: &[PathBuf], options: &MediaOptions, has_prompt: bool) -> Result<Self> {
        let mut media = Self::gather(paths, options, true)?;
        let beside = paths.first().map(|path| path.with_extension("elf"));
        media.symbols = media.symbols.or(beside.filter(|path| path.is_file()));
        if let Some(Some(first)) = media.places.first_mut() {
            if !media.is_first_loose {
                start::restore_jobs(first, options)?;
            }
            let chosen = options.start.as_deref();
            // A loose file that was chosen has its BOOT already.
            let chosen = chosen.filter(|&name| !media.is_first_loose || name == start::NOTHING);
            media.command = start::arrange(first, chosen, options, has_prompt)?;
        }
        Ok(media)
    }

    pub fn of(medium: Medium) -> Self {
        Self {
            places: vec![Some(medium)],
            ..Self::default()
        }
    }

    /// The drives that are filled.
    pub fn drives(&self) -> impl Iterator<Item = (Drive, &Medium)> {
        let drives = Drive::all().zip(&self.places);
        drives.filter_map(|(drive, medium)| Some((drive, medium.as_ref()?)))
    }

    /// Images take a drive each. Loose files share one, in the place of the first of them.
    fn gather(paths: &[PathBuf], options: &MediaOptions, may_boot: bool) -> Result<Self> {
        let mut media = Self::default();
        let mut loose: Option<Loose> = None;
        for path in paths {
            if path.ends_with(EMPTY_DRIVE) {
                media.places.push(None);
                continue;
            }
            // A folder such as `.` needs its name, for the medium and for files saved beside it.
            let named = path.file_name().is_none().then(|| path.canonicalize().ok());
            let path = &named.flatten().unwrap_or_else(|| path.clone());
            match Source::read(path, options)? {
                Source::Built(built) => {
                    media.symbols.get_or_insert(built.symbols);
                    media.needs_expansion |= built.needs_expansion;
                    media.places.push(Some(built.medium));
                }
                Source::Images(images) => {
                    images.iter().for_each(warn_of_damage);
                    media.places.extend(images.into_iter().map(Some));
                }
                Source::Files(files) => {
                    let loose = loose.get_or_insert_with(|| {
                        media.places.push(None);
                        Loose::new(path, media.places.len())
                    });
                    loose.add(path, files, options)?;
                }
            }
        }
        let (most, wanted) = (Drive::all().count(), media.places.len());
        ensure!(
            wanted <= most,
            "a QL has at most {most} drives, and these media need {wanted}"
        );
        if let Some(loose) = loose {
            let place = loose.drive - 1;
            media.is_first_loose = place == 0;
            media.needs_expansion |= loose.needs_expansion;
            media.boot_key = loose.boot_key;
            media.places[place] = Some(loose.into_medium(options, may_boot && place == 0)?);
        }
        Ok(media)
    }
}

impl Medium {
    /// The cartridge for a path that is put in a drive while the QL runs. Nothing is started.
    pub fn open(path: &Path) -> Result<Self> {
        let media = Media::gather(&[path.into()], &MediaOptions::default(), false)?;
        source::only(path, media.places.into_iter().flatten().collect())
    }

    /// The one cartridge that these paths make, to be kept. An image gains a BOOT only on request.
    pub fn convert(paths: &[PathBuf], options: &MediaOptions) -> Result<Self> {
        let media = Media::gather(paths, options, true)?;
        let mut medium = source::only(&paths[0], media.places.into_iter().flatten().collect())?;
        if !media.is_first_loose {
            start::restore_jobs(&mut medium, options)?;
            if let Some(chosen) = options.start.as_deref() {
                start::arrange(&mut medium, Some(chosen), options, false)?;
            }
        }
        Ok(medium)
    }
}

/// The guest still gets the cartridge as it is, and may never read the damaged part.
fn warn_of_damage(medium: &Medium) {
    let Ok(volume) = Volume::read(&medium.cartridge) else {
        return;
    };
    if let Some(damage) = describe_damage(&volume) {
        let (name, advice) = (medium.path.display(), repair_advice(&medium.path));
        notice(format_args!("{name} may not load: {damage}. {advice}"));
    }
}

/// All that is wrong with a volume, and the files that it affects.
pub fn describe_damage(volume: &Volume) -> Option<String> {
    const MOST_NAMED: usize = 8;
    let damaged = volume.entries.iter().filter(|it| !it.damage.is_empty());
    let own = (!volume.damage.is_empty()).then(|| "the file system".to_owned());
    let mut names: Vec<_> = own
        .into_iter()
        .chain(damaged.map(|it| it.file.name.clone()))
        .collect();
    if names.len() > MOST_NAMED + 1 {
        let rest = names.split_off(MOST_NAMED);
        names.push(format!("{} more files", rest.len()));
    }
    let summary = Damage::summary(volume.faults().map(|(_, damage)| damage));
    match names.split_last()? {
        (only, []) => Some(format!("{only} is damaged: {summary}")),
        (last, others) => Some(format!(
            "{} and {last} are damaged: {summary}",
            others.join(", ")
        )),
    }
}

pub fn repair_advice(image: &Path) -> String {
    let path = image.display().to_string();
    let is_plain = path
        .chars()
        .all(|it| it.is_alphanumeric() || "/._-".contains(it));
    let word = if is_plain {
        path
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    };
    format!("`qleap mdv repair {word} repaired.mdv` makes a copy that a QL can read")
}
