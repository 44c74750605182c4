//! Writes a site as a folder or a zip file, in place of nothing but another site.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qleap_host::writer::{self, Access, Kind, Target, Writer};
use qleap_media::{Archive, File};
use qleap_web::site;

use super::Site;

const INDEX: &str = "index.html";

pub enum Output {
    Zip(Target),
    Folder(PathBuf),
}

/// Every name that a site may have.
fn names() -> impl Iterator<Item = &'static str> {
    let fixed = [site::COMMON, site::FOR_GAME, site::FOR_EMULATOR]
        .into_iter()
        .flatten();
    fixed
        .map(|it| it.0)
        .chain(site::ROMS)
        .chain([site::WASM, site::GAME, INDEX])
}

impl Output {
    pub fn claim(writer: &mut Writer, path: &Path) -> Result<Self> {
        if path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
            && !path.is_dir()
        {
            return Ok(Self::Zip(writer.claim(path, Kind::Site)?));
        }
        writer.check_unclaimed(path)?;
        let is_site = path.join(INDEX).metadata().is_ok_and(|it| it.len() > 0);
        for file in names()
            .map(|it| path.join(it))
            .filter(|it| it.symlink_metadata().is_ok())
        {
            ensure!(
                is_site,
                "{} exists and is no part of a site that qleap made; name another folder",
                file.display()
            );
            writer.claim(
                &file,
                if file.ends_with(INDEX) {
                    Kind::Site
                } else {
                    Kind::Forced
                },
            )?;
        }
        Ok(Self::Folder(path.into()))
    }

    pub fn write(self, site: &Site) -> Result<()> {
        match self {
            Self::Zip(target) => {
                let files = site
                    .iter()
                    .map(|(name, bytes)| File::data(*name, bytes.clone()));
                Ok(target.write(&Archive::pack(&Vec::from_iter(files)))?)
            }
            Self::Folder(folder) => {
                writer::make_folder(&folder)?;
                // The page comes first, since it is what tells that the rest may be replaced.
                let (page, rest): (Vec<_>, Vec<_>) = site.iter().partition(|it| it.0 == INDEX);
                for (name, bytes) in page.into_iter().chain(rest) {
                    Target::own(&folder.join(name), Access::default()).write(bytes)?;
                }
                // An earlier site's ROM must not be published with this one.
                let stale = names().filter(|name| site.iter().all(|it| it.0 != *name));
                for path in stale.map(|it| folder.join(it)).filter(|it| it.is_file()) {
                    fs::remove_file(&path)
                        .with_context(|| format!("cannot remove {}", path.display()))?;
                }
                Ok(())
            }
        }
    }
}
