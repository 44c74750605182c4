//! Chooses the release of Rust that builds a project.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Error, host};

pub const REMEDY: &str = "Install Rust from https://rustup.rs";
/// The text of LLVM's IR changes between releases. New projects pin this one.
pub const TESTED: &str = "1.95.0";

/// One release of Rust, as it is reached from a project's folder.
#[derive(Clone, Debug)]
pub struct Release {
    pub version: String,
    tools: Tools,
}

/// Whether rustup may download a release that is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Download {
    Allowed,
    Forbidden,
}

impl Release {
    /// The release that the folder is pinned to. With no pin it is the tested one, or rustup's
    /// default if that cannot be had.
    pub fn for_folder(folder: &Path, download: Download) -> Result<Self, Error> {
        let tools = Tools {
            folder: folder.to_owned(),
            download,
            forces_tested: false,
        };
        let usual = tools.clone().release();
        if usual.as_ref().is_ok_and(|it| it.check_tested().is_ok()) || !tools.uses_default() {
            return usual;
        }
        let tested = Tools {
            forces_tested: true,
            ..tools
        };
        tested.release().or(usual)
    }

    /// `cargo`, `rustc` or `rustup`.
    pub fn command(&self, program: &str) -> Command {
        self.tools.command(program)
    }

    /// What a person must add to a command of rustup's for it to act on this release.
    pub fn rustup_option(&self) -> String {
        match self.tools.forces_tested {
            true => format!(" --toolchain {TESTED}"),
            false => String::new(),
        }
    }

    /// Point releases keep the same LLVM, so they count as tested.
    pub fn check_tested(&self) -> Result<(), Error> {
        let series = |version: &str| version.rsplit_once('.').map(|(it, _)| it.to_owned());
        if series(&self.version) == series(TESTED) {
            return Ok(());
        }
        Err(Error::UntestedRust {
            tested: TESTED,
            version: self.version.clone(),
        })
    }
}

#[derive(Clone, Debug)]
struct Tools {
    folder: PathBuf,
    download: Download,
    forces_tested: bool,
}

impl Tools {
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // rustup goes by the working directory, not by `--manifest-path`.
        command.current_dir(&self.folder);
        // A relative one was meant from where qleap runs.
        if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute) {
            command.env("CARGO_TARGET_DIR", target);
        }
        if self.forces_tested {
            command.env("RUSTUP_TOOLCHAIN", TESTED);
        }
        if self.download == Download::Forbidden {
            command.env("RUSTUP_AUTO_INSTALL", "0");
        }
        command
    }

    fn release(self) -> Result<Release, Error> {
        let mut rustc = self.command("rustc");
        if self.download == Download::Allowed {
            // A download shows its progress there.
            rustc.stderr(Stdio::inherit());
        }
        let line = host::version(rustc, REMEDY)?;
        Ok(Release {
            version: line.split(' ').nth(1).unwrap_or_default().to_owned(),
            tools: self,
        })
    }

    /// Whether rustup is in use, and no file, override or variable tells it which release to run.
    fn uses_default(&self) -> bool {
        let mut rustup = self.command("rustup");
        host::run(rustup.args(["show", "active-toolchain"]), REMEDY)
            .is_ok_and(|answer| answer.ends_with("(default)"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_repository_and_its_workflow_name_the_tested_release() {
        let pin = include_str!("../../../rust-toolchain.toml");
        assert!(pin.contains(&format!("channel = \"{TESTED}\"")));
        let workflow = include_str!("../../../.github/workflows/ci.yml");
        let count = |text: &str| workflow.matches(text).count();
        assert_eq!(
            count(&format!("toolchain install {TESTED} ")),
            count("runs-on:")
        );
    }
}
