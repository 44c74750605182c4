//! `qleap new`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::report::say;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Template {
    /// Catch the falling stars: one file, on one screen
    Stars,
    /// A shooter with compiled sprites, levels in files and a saved score
    Shooter,
}

impl Template {
    /// What its game is called, which is also its folder in the kit.
    fn name(self) -> &'static str {
        match self {
            Self::Stars => "my-game",
            Self::Shooter => "my-shooter",
        }
    }
}

/// Leaves room for a prefix within the 36 characters of a QL file's name.
const LONGEST_NAME: usize = 30;
/// Names that QDOS, Cargo, Rust or the SDK have a use for.
const TAKEN: &str = "alloc best boot build core crate deps examples gif incremental png ql-hardware ql-sdk qleap-assets self std super test tiled zx0";

pub fn create(dir: &Path, template: Template) -> Result<()> {
    let is_visible = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    ensure!(
        !fs::read_dir(dir).is_ok_and(|entries| entries.flatten().any(is_visible)),
        "{} already has files in it; name a new or an empty folder",
        dir.display()
    );
    let unpack = || -> Result<String> {
        fs::create_dir_all(dir)?;
        let name = package_name(
            &dir.canonicalize()?
                .file_name()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        for entry in tar::Archive::new(qleap_roms::KIT).entries()? {
            let mut entry = entry?;
            let path = entry.path()?.into_owned();
            let place = ["common", template.name()]
                .iter()
                .find_map(|it| path.strip_prefix(it).ok());
            // The folder may have come with a .gitignore of its own.
            if let Some(place) = place.map(|it| dir.join(it)).filter(|it| !it.exists()) {
                fs::create_dir_all(place.with_file_name(""))?;
                std::io::copy(&mut entry, &mut fs::File::create_new(place)?)?;
            }
        }
        for file in ["Cargo.toml", "Cargo.lock", "README.md"].map(|file| dir.join(file)) {
            fs::write(
                &file,
                fs::read_to_string(&file)?.replace(template.name(), &name),
            )?;
        }
        Ok(name)
    };
    let name = unpack().with_context(|| format!("cannot write {}", dir.display()))?;
    say(&format!(
        "Made {name} in {}. In that folder, `qleap run .` builds it and plays it.",
        dir.display()
    ));
    Ok(())
}

/// A name that both Cargo and QDOS take.
fn package_name(folder: &str) -> String {
    let lower = folder.to_ascii_lowercase();
    let words = lower.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    let mut name = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    name.truncate(LONGEST_NAME);
    let is_taken = TAKEN.split(' ').any(|it| it == name.replace('_', "-"));
    match name.chars().next() {
        None => "game".into(),
        Some('a'..='z') if !is_taken => name,
        Some(_) => format!("game-{name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_usable_name() {
        let folders = ["my-game", "Space Race!", "2048", "boot", "ql_sdk", "碁"];
        let names = [
            "my-game",
            "space-race",
            "game-2048",
            "game-boot",
            "game-ql_sdk",
            "game",
        ];
        assert_eq!(folders.map(package_name), names);
    }
}
