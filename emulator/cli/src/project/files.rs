//! The files that a project puts on its medium beside the program.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use qleap_host::files;
use qleap_media::File;
use walkdir::WalkDir;

/// A file keeps its own name, and those in a folder have its name before theirs.
pub fn read(listed: &[PathBuf]) -> Result<Vec<File>> {
    let mut found = Vec::new();
    for path in listed {
        let context = || {
            format!(
                "cannot use {}, which is among the `files` in Cargo.toml",
                path.display()
            )
        };
        let is_shown = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !super::is_stray(&entry.file_name().to_string_lossy())
        };
        for entry in WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
        {
            let entry = entry.with_context(context)?;
            if !entry.file_type().is_dir() {
                let name = entry.path().strip_prefix(path.parent().unwrap_or(path))?;
                found.push(file(entry.path(), &name.to_string_lossy()).with_context(context)?);
            }
        }
    }
    Ok(found)
}

fn file(path: &Path, name: &str) -> Result<File> {
    let name = name.replace(['.', '/', '\\'], "_");
    ensure!(
        name.is_ascii() && name.len() <= File::MAX_NAME,
        "{name} is not a name that the SDK can load: use at most {} characters of ASCII",
        File::MAX_NAME
    );
    let contents = match path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("tmx"))
    {
        true => qleap_assets::compile_map(path, |it| std::fs::read(it))?,
        false => files::read(path)?,
    };
    Ok(File::data(name, contents))
}
