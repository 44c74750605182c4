//! Shares sources out among the drives.

use qleap_machine::{Drive, Key};
use qleap_media::Volume;

use super::choices::Choices;
use super::loose::Loose;
use super::medium::{Body, Medium, Source};
use super::notice::{Notice, PlanError, describe_damage};
use super::source::Contents;

#[derive(Default)]
pub struct Drives {
    /// From mdv1 up.
    pub places: Vec<Option<Medium>>,
    pub is_first_loose: bool,
    pub needs_expansion: bool,
    pub boot_key: Option<Key>,
}

impl Drives {
    /// Images take a drive each. Loose files share one, in the place of the first of them, and get
    /// a BOOT if they `may_boot` and that is mdv1.
    pub fn fill(
        sources: Vec<Source>,
        choices: &Choices,
        may_boot: bool,
        notices: &mut Vec<Notice>,
    ) -> Result<Self, PlanError> {
        let mut drives = Self::default();
        let mut loose: Option<(Loose, usize)> = None;
        for (index, source) in sources.into_iter().enumerate() {
            if let Body::Nothing = source.body {
                drives.places.push(None);
            }
            let (name, file_name) = (source.name.clone(), source.file_name.clone());
            match Contents::of(source, choices.dataspace, notices)? {
                Contents::Built(built) => {
                    drives.needs_expansion |= built.needs_expansion;
                    drives
                        .places
                        .push(from(index, Medium::made(built.cartridge, &name)));
                }
                Contents::Images(images) => {
                    notices.extend(images.iter().filter_map(damage));
                    drives
                        .places
                        .extend(images.into_iter().map(|it| from(index, it)));
                }
                Contents::Files(files) => {
                    let (loose, _) = loose.get_or_insert_with(|| {
                        drives.places.push(None);
                        (Loose::new(&name, &file_name, drives.places.len()), index)
                    });
                    loose.add(&name, files, choices)?;
                }
            }
        }
        if drives.places.len() > Drive::microdrives().count() {
            return Err(PlanError::TooMany(drives.places.len()));
        }
        if let Some((mut loose, index)) = loose {
            let place = loose.drive - 1;
            let medium = loose.medium(choices, may_boot && place == 0);
            notices.append(&mut loose.notices);
            drives.places[place] = from(index, medium?);
            drives.is_first_loose = place == 0;
            drives.needs_expansion |= loose.needs_expansion;
            drives.boot_key = loose.boot_key;
        }
        Ok(drives)
    }
}

fn from(source: usize, medium: Medium) -> Option<Medium> {
    let source = Some(source);
    Some(Medium { source, ..medium })
}

/// The guest still gets the cartridge as it is, and may never read the damaged part.
fn damage(medium: &Medium) -> Option<Notice> {
    let damage = describe_damage(&Volume::read(&medium.cartridge).ok()?)?;
    Some(Notice::Damaged(medium.name.clone(), damage))
}
