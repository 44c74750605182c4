//! A guest crate, as Cargo describes it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, PackageId};
use serde::Deserialize;
use walkdir::WalkDir;

use crate::rustup::{self, Download, Release};
use crate::{Error, host};

/// `[package.metadata.ql]`
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    name: Option<String>,
    stack: u32,
    ram: u32,
    heap: u32,
    files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            stack: 4096,
            ram: 128,
            heap: 0,
            files: Vec::new(),
        }
    }
}

/// A `no_std` library crate to be built for the QL.
#[derive(Clone, Debug)]
pub struct Package {
    pub(crate) rust: Release,
    pub(crate) cargo_name: String,
    pub(crate) manifest: PathBuf,
    pub(crate) workspace: PathBuf,
    pub(crate) target_folder: PathBuf,
    /// The name of the job, its file and its cartridge.
    pub(crate) name: String,
    pub(crate) stack: u32,
    pub(crate) heap: u32,
    files: Vec<PathBuf>,
    ram: u32,
    /// The names and folders of this crate and of the path dependencies that run on the QL with it.
    crates: BTreeSet<(String, PathBuf)>,
}

impl Package {
    /// The crate whose `Cargo.toml` is in this folder.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let manifest = folder.join("Cargo.toml");
        let problem = |problem: String| Error::Manifest {
            path: manifest.clone(),
            problem,
        };
        manifest.metadata().map_err(Error::io(&manifest))?;

        let folder =
            std::path::absolute(manifest.with_file_name(".")).map_err(Error::io(folder))?;
        let rust = Release::for_folder(&folder, Download::Allowed)?;
        let mut query = rust.command("cargo");
        let answer = host::run(
            query.args(["metadata", "--format-version=1"]),
            rustup::REMEDY,
        )?;
        let metadata =
            MetadataCommand::parse(answer).map_err(|error| problem(error.to_string()))?;
        let package = (metadata.root_package()).ok_or_else(|| {
            problem("this is a workspace: name the folder of one of its crates".to_owned())
        })?;
        let settings = Option::<Settings>::deserialize(&package.metadata["ql"])
            .map_err(|error| problem(format!("in [package.metadata.ql]: {error}")))?
            .unwrap_or_default();

        if ![128, 640].contains(&settings.ram) {
            return Err(problem("`ram` must be 128 or 640".to_owned()));
        }

        if settings.heap > settings.ram << 10 {
            return Err(problem(format!(
                "`heap` is in bytes, and cannot be more than the {}K of RAM",
                settings.ram
            )));
        }

        let mut crates = BTreeSet::new();
        collect_folders(&metadata, &package.id, &mut crates);
        Ok(Self {
            rust,
            cargo_name: package.name.to_string(),
            manifest: package.manifest_path.clone().into(),
            workspace: metadata.workspace_root.clone().into(),
            target_folder: metadata.target_directory.clone().into(),
            name: settings.name.unwrap_or_else(|| package.name.to_string()),
            stack: settings.stack,
            heap: settings.heap,
            files: settings.files.iter().map(|it| folder.join(it)).collect(),
            ram: settings.ram,
            crates,
        })
    }

    /// Builds in this folder instead of Cargo's, so that several workspaces can share one `core`.
    pub fn with_target_folder(self, folder: &Path) -> Result<Self, Error> {
        let target_folder = std::path::absolute(folder).map_err(Error::io(folder))?;
        Ok(Self {
            target_folder,
            ..self
        })
    }

    /// The kilobytes of RAM that the program is written for: 128 unless it asks for 640.
    pub fn ram(&self) -> u32 {
        self.ram
    }

    /// The folders of the crate and its path dependencies, in the order of their names.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.crates.iter().map(|(_, folder)| folder.as_path())
    }

    /// The files and folders that go on the medium beside the program.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Cargo's names for those crates, apart from the SDK's.
    pub(crate) fn own_packages(&self) -> impl Iterator<Item = &str> {
        let names = self.crates.iter().map(|(name, _)| &name[..]);
        names.filter(|name| !["ql-sdk", "ql-hardware"].contains(name))
    }

    /// Their names in Rust.
    pub(crate) fn own_crates(&self) -> Vec<String> {
        self.own_packages().map(|it| it.replace('-', "_")).collect()
    }

    /// As `FILE:LINE`.
    pub(crate) fn first_line_with(&self, text: &str) -> Option<String> {
        let mut entries = self
            .source_folders()
            .flat_map(|it| WalkDir::new(it).sort_by_file_name())
            .flatten();
        entries.find_map(|entry| {
            let index = std::fs::read_to_string(entry.path())
                .ok()?
                .lines()
                .position(|it| it.contains(text))?;
            let path = entry
                .path()
                .strip_prefix(&self.workspace)
                .unwrap_or(entry.path());
            Some(format!("{}:{}", path.display(), index + 1))
        })
    }

    pub(crate) fn source_folders(&self) -> impl Iterator<Item = PathBuf> {
        self.folders()
            .map(|folder| folder.join("src"))
            .filter(|folder| folder.is_dir())
    }

    /// The files of assembly and of C.
    pub(crate) fn foreign_sources(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for folder in self.source_folders() {
            for entry in WalkDir::new(&folder).sort_by_file_name() {
                let path = entry
                    .map_err(|error| Error::io(&folder)(error.into()))?
                    .into_path();
                let extension = path.extension().unwrap_or_default();
                if (extension == "s" || extension == "c") && path.is_file() {
                    files.push(path);
                }
            }
        }
        Ok(files)
    }
}

fn collect_folders(metadata: &Metadata, id: &PackageId, folders: &mut BTreeSet<(String, PathBuf)>) {
    let package = &metadata[id];
    let runs_on_host = package.targets.iter().any(|target| target.is_proc_macro());
    let folder = package.manifest_path.with_file_name("").into();
    if package.source.is_some()
        || runs_on_host
        || !folders.insert((package.name.to_string(), folder))
    {
        return;
    }
    for dependency in metadata
        .resolve
        .iter()
        .flat_map(|resolve| &resolve[id].deps)
    {
        if dependency
            .dep_kinds
            .iter()
            .any(|usage| usage.kind == DependencyKind::Normal)
        {
            collect_folders(metadata, &dependency.pkg, folders);
        }
    }
}
