//! The images in `roms/images`: what each is built from, and the record that shows it is current.

mod kit;
mod wasm;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use qleap_toolchain::{Package, Toolchain};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

/// Every committed image.
pub const IMAGES: [Image; 7] = [
    Image {
        name: "builtin",
        kind: Kind::Rom,
        package: "roms/system",
        uses: &["guest/hardware"],
    },
    Image {
        name: "drives",
        kind: Kind::Card,
        package: "roms/drives",
        uses: &[],
    },
    Image {
        name: "konane",
        kind: Kind::Cartridge,
        package: "guest/konane",
        uses: &[
            "guest/hardware",
            "guest/rules/konane",
            "guest/sdk",
            "tools/assets",
        ],
    },
    Image {
        name: "caves",
        kind: Kind::Cartridge,
        package: "guest/caves",
        uses: &[
            "guest/hardware",
            "guest/rules/caves",
            "guest/sdk",
            "tools/assets",
            "tools/bdcff",
        ],
    },
    Image {
        name: "kit",
        kind: Kind::Kit,
        package: "guest/template",
        uses: &[
            "guest/examples",
            "guest/shooter",
            "guest/hardware",
            "guest/sdk",
            "tools/assets",
        ],
    },
    // Last, since they hold some of the others.
    Image {
        name: "game",
        kind: Kind::Wasm(Some("game-only")),
        package: "emulator/web/src",
        uses: &IN_BROWSER,
    },
    Image {
        name: "emulator",
        kind: Kind::Wasm(None),
        package: "emulator/web/src",
        uses: &IN_BROWSER,
    },
];

const IN_BROWSER: [&str; 11] = [
    "emulator/cpu/src",
    "emulator/machine/src",
    "emulator/media/src",
    "emulator/session/src",
    "guest/hardware/src",
    "guest/rules/caves/src",
    "roms/images/builtin.rom",
    "roms/images/caves.mdv",
    "roms/images/drives.rom",
    "roms/images/konane.mdv",
    "tools/bdcff/src",
];

/// What shapes every image. The WebAssembly has only the first two.
const COMMON_SOURCES: [&str; 5] = [
    "emulator/elf/src",
    "rust-toolchain.toml",
    "guest/Cargo.toml",
    "tools/toolchain/runtime",
    "tools/toolchain/src",
];
/// Folders that shape none.
const IGNORED: [&str; 4] = ["benches", "examples", "target", "tests"];

enum Kind {
    Rom,
    Card,
    Cartridge,
    /// Sources, for `qleap new`.
    Kit,
    /// The emulator itself, for `qleap web`, with any feature of its crate.
    Wasm(Option<&'static str>),
}

/// A guest crate whose built form is committed.
pub struct Image {
    /// Its name on the command line.
    pub name: &'static str,
    kind: Kind,
    package: &'static str,
    /// The other folders that its bytes depend on.
    uses: &'static [&'static str],
}

impl Image {
    /// The committed file.
    pub fn path(&self) -> PathBuf {
        let (folder, extension) = match self.kind {
            Kind::Rom | Kind::Card => ("roms/images", "rom"),
            Kind::Cartridge => ("roms/images", "mdv"),
            Kind::Kit => ("roms/images", "tar"),
            Kind::Wasm(_) => ("emulator/web/wasm", "wasm"),
        };
        repository()
            .join(folder)
            .join(self.name)
            .with_extension(extension)
    }

    /// The file that says what the committed one was built from, and with.
    pub fn record_path(&self) -> PathBuf {
        self.path().with_extension("txt")
    }

    /// Builds the image from its sources.
    pub fn build(&self) -> Result<Vec<u8>> {
        let toolchain = Toolchain::find;
        Ok(match self.kind {
            Kind::Rom => toolchain()?.build_system(&self.open()?)?,
            Kind::Card => toolchain()?.build_card(&self.open()?)?,
            Kind::Cartridge => toolchain()?
                .build_program(&self.open()?)?
                .cartridge()?
                .to_qlay(),
            Kind::Kit => kit::archive(&repository())?,
            Kind::Wasm(feature) => wasm::build(&repository(), feature)?,
        })
    }

    /// Whether it is for the QL. The WebAssembly takes minutes to build, so tests do not.
    pub fn is_guest(&self) -> bool {
        !matches!(self.kind, Kind::Wasm(_))
    }

    fn open(&self) -> Result<Package> {
        Ok(Package::open(&repository().join(self.package))?)
    }

    /// The record's line for the tools that would build it now.
    pub fn tools_line(&self) -> Result<String> {
        Ok(match self.kind {
            Kind::Wasm(_) => "tools: the pinned Rust".into(),
            _ => format!("tools: {}", Toolchain::find()?.versions(&self.open()?)),
        })
    }

    /// The record's line for the sources as they now are.
    pub fn sources_line(&self) -> Result<String> {
        let mut hash = Sha256::new();
        let common = if self.is_guest() {
            &COMMON_SOURCES[..]
        } else {
            &COMMON_SOURCES[..2]
        };
        for source in [common, self.uses, &[self.package]].concat() {
            let entries = WalkDir::new(repository().join(source))
                .sort_by_file_name()
                .into_iter();
            for entry in
                entries.filter_entry(|entry| is_source(&entry.file_name().to_string_lossy()))
            {
                let entry = entry?;
                if entry.file_type().is_file() {
                    let mut bytes = fs::read(entry.path())
                        .with_context(|| entry.path().display().to_string())?;
                    // Git may check text out with CRLF.
                    bytes.retain(|&byte| byte != b'\r');
                    hash.update(entry.file_name().as_encoded_bytes());
                    hash.update(Sha256::digest(bytes));
                }
            }
        }
        let digits: String = hash
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect();
        Ok(format!("sources: {digits}"))
    }
}

fn is_source(name: &str) -> bool {
    !IGNORED.contains(&name)
        && !name.starts_with('.')
        && !name.ends_with('~')
        && !name.ends_with(".md")
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}
