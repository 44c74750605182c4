//! Games of the user's own: making one, building it, and checking the tools for that.

mod build;
mod files;
mod memory;
mod new;
#[cfg(feature = "window")]
pub mod watch;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;
use qleap_host::media::Named;

use crate::report::{Failure, say};

#[derive(Subcommand)]
pub enum ProjectCommand {
    /// Make a small game in Rust, to grow into your own
    New {
        dir: PathBuf,
        /// The game to start from
        #[arg(long, default_value = "stars")]
        template: new::Template,
    },
    /// Build a game into its target/ql folder, and show the memory that it takes
    Build {
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Check the tools that building a game needs
    Doctor,
}

pub fn run(command: ProjectCommand) -> Result<()> {
    match command {
        ProjectCommand::New { dir, template } => new::create(&dir, template),
        ProjectCommand::Build { dir } => build::with_report(&dir),
        ProjectCommand::Doctor => doctor(),
    }
}

/// A path as something for a drive. A project is built first.
pub fn named(path: &Path) -> Result<Named> {
    match is_project(path) {
        true => build::once(path),
        false => Ok(Named::Path(path.into())),
    }
}

/// The same, though it has been built before.
#[cfg(feature = "window")]
pub fn named_afresh(path: &Path) -> Result<Named> {
    match is_project(path) {
        true => build::afresh(path),
        false => Ok(Named::Path(path.into())),
    }
}

pub fn is_project(path: &Path) -> bool {
    path.join("Cargo.toml").is_file()
}

/// A hidden file, or an editor's own.
fn is_stray(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "Thumbs.db"
}

fn doctor() -> Result<()> {
    let checks = qleap_toolchain::check_tools();
    for check in &checks {
        let (state, text) = match &check.outcome {
            Ok(found) => ("ok", found.clone()),
            Err(error) if check.is_needed => ("MISSING", error.to_string()),
            Err(error) => ("note", error.to_string()),
        };
        let mut heading = format!("{state:8}{}", check.name);
        for line in text.lines() {
            say(&format!("{:23}{line}", std::mem::take(&mut heading)));
        }
    }
    ensure!(
        checks.iter().all(|it| it.outcome.is_ok() || !it.is_needed),
        Failure("games cannot be built until those are installed".into())
    );
    Ok(())
}
