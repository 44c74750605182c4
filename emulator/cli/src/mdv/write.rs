//! The commands that make or change an image. Each writes it once, in one step.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use qleap_media::{BuildError, Cartridge, EditError, File, Volume, names, text};

use super::{Additions, read};
use crate::project;
use crate::report::{notice, with_notices};
use crate::setup::MediaOptions;
use qleap_host::media;
use qleap_host::writer::{Kind, Target, WriteError, Writer};
use qleap_session::plan::{self, Dataspace, PlanError};

pub fn create(
    additions: &Additions,
    is_blank: bool,
    name: Option<String>,
    force: bool,
) -> Result<()> {
    let image = &additions.image;
    // Each slip, of `create` for `add` or of leaving IMAGE out, would cost a file.
    let has_contents = image.metadata().is_ok_and(|old| old.len() > 0);
    let is_named_as_image = image
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("mdv"));
    let kind = if is_named_as_image {
        Kind::Forced
    } else {
        Kind::Cartridge
    };
    let files = additions.sources.iter().filter(|it| !it.is_dir());
    let target = claim(files, image, kind).map_err(|error| match error {
        WriteError::OtherKind(..) => anyhow!(
            "{} exists and is not a microdrive image; name the image to make first, then its files",
            image.display()
        ),
        _ => error.into(),
    })?;
    ensure!(
        force || !has_contents,
        "{} exists already; `qleap mdv add` puts files on it, and --force replaces it",
        image.display()
    );
    let name = name.map_or_else(
        || names::for_medium(&image.file_name().unwrap_or_default().to_string_lossy()),
        |it| text::composed(&it),
    );
    let cartridge = match is_blank {
        true => Cartridge::default(),
        false => Cartridge::from_files(&name, &additions.read()?)
            .map_err(|error| with_remedy(error.into(), image))?,
    };
    target.write(&cartridge.to_qlay())?;
    warn_if_long(&cartridge);
    Ok(())
}

pub fn add(additions: &Additions) -> Result<()> {
    let files = additions.read()?;
    let cartridge = edit(&additions.image, |cartridge| cartridge.with_files(&files))?;
    warn_if_long(&cartridge);
    Ok(())
}

pub fn remove(image: &Path, names: &[String]) -> Result<()> {
    let without =
        |cartridge: Cartridge, name: &String| cartridge.without_file(&text::composed(name));
    edit(image, |cartridge| names.iter().try_fold(cartridge, without)).map(drop)
}

pub fn repair(image: &Path, new: &Path, jobs: Dataspace) -> Result<()> {
    let target = claim_new(&[image.into()], new)?;
    let named = || image.display().to_string();
    let cartridge = read::image_at(image)?.cartridge;
    let volume = Volume::read(&cartridge).with_context(named)?;
    let mut repaired = cartridge.repaired().with_context(named)?;
    let entries = Volume::read(&repaired)?.entries;
    let restored: Vec<_> = entries
        .iter()
        .filter_map(|it| jobs.restore(&it.file))
        .collect();
    if !restored.is_empty() {
        repaired = repaired.with_files(&restored).with_context(named)?;
    }
    target.write(&repaired.to_qlay())?;

    read::report_damage(&volume);
    for job in &restored {
        notice(format_args!("{} is now an executable", job.name));
    }
    if volume.entries.iter().any(|entry| !entry.damage.is_empty()) {
        notice("the copy has those files' bytes as found, and zeros for any that are missing");
    }
    Ok(())
}

pub fn convert(paths: &[PathBuf], options: &MediaOptions) -> Result<()> {
    let (new, paths) = paths
        .split_last()
        .filter(|(_, media)| !media.is_empty())
        .context("name the media, and then the image to make")?;
    let target = claim_new(paths, new)?;
    let named: Vec<_> = paths
        .iter()
        .map(|it| project::named(it))
        .collect::<Result<_>>()?;
    let cartridge = with_notices(|it| media::convert(&named, &options.choices(), it))?;
    target.write(&cartridge.to_qlay())?;
    warn_if_long(&cartridge);
    Ok(())
}

fn claim<'a>(
    sources: impl IntoIterator<Item = &'a PathBuf>,
    image: &Path,
    kind: Kind,
) -> Result<Target, WriteError> {
    let mut writer = Writer::default();
    sources.into_iter().for_each(|path| writer.protect(path));
    writer.claim(image, kind)
}

fn claim_new(sources: &[PathBuf], image: &Path) -> Result<Target> {
    ensure!(
        image.symlink_metadata().is_err(),
        "{} exists already; name a new file last",
        image.display()
    );
    Ok(claim(sources, image, Kind::Cartridge)?)
}

fn edit(
    image: &Path,
    change: impl FnOnce(Cartridge) -> Result<Cartridge, EditError>,
) -> Result<Cartridge> {
    let medium = read::image_at(image)?;
    ensure!(
        medium.is_qlay_file,
        "{} is not a QLAY image, the only kind that is written; `qleap mdv convert` makes one of it",
        image.display()
    );
    let cartridge = change(medium.cartridge).map_err(|error| with_remedy(error, image))?;
    claim([], image, Kind::Cartridge)?.write(&cartridge.to_qlay())?;
    Ok(cartridge)
}

fn with_remedy(error: EditError, image: &Path) -> anyhow::Error {
    let remedy = match error {
        EditError::Build(BuildError::DoesNotFit { .. }) => {
            "; put some on a second cartridge".into()
        }
        EditError::Damaged(_) => format!(". {}", plan::repair_advice(&image.to_string_lossy())),
        _ => String::new(),
    };
    anyhow!("{}: {error}{remedy}", image.display())
}

fn warn_if_long(cartridge: &Cartridge) {
    plan::warning_if_long(cartridge)
        .into_iter()
        .for_each(notice);
}

impl Additions {
    fn read(&self) -> Result<Vec<File>> {
        let mut files = Vec::new();
        for path in &self.sources {
            if path.is_dir() {
                files.extend(with_notices(|it| {
                    media::read_folder(path, Some(&self.image), it)
                })?);
            } else {
                files.push(media::read_file(path)?);
            }
        }
        for file in &mut files {
            if let Some(job) = Dataspace(self.jobs.dataspace).restore(file) {
                *file = job;
            } else if file.has_lost_header() {
                notice(PlanError::LostHeader(file.name.clone()));
            } else if file.is_named("boot")
                && let Some(fault) = listing_fault(&file.contents)
            {
                notice(format_args!("{} may not run on a QL: {fault}", file.name));
            }
        }
        Ok(files)
    }
}

fn listing_fault(text: &[u8]) -> Option<&'static str> {
    match text {
        _ if text::has_byte_order_mark(text) => {
            Some("it begins with a byte order mark; save it without one")
        }
        _ if text.contains(&b'\r') => Some("its lines end in CR LF; save it with LF alone"),
        _ if !text.is_ascii() && text::read(text).is_some() => {
            Some("its characters are Unicode and not the QL's; `qleap mdv convert` translates them")
        }
        [.., b'\n'] | [] => None,
        _ => Some("its last line has no line feed; add one"),
    }
}
