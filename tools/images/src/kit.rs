//! What `qleap new` unpacks: a folder for each template, and `common`, which has the SDK.

use std::fs;
use std::path::Path;

use anyhow::Result;
use tar::{Builder, Header};
use walkdir::WalkDir;

/// Each folder of the repository, and its place in the kit.
const FOLDERS: [(&str, &str); 6] = [
    ("guest/template", "my-game"),
    ("guest/shooter", "my-shooter"),
    ("guest/examples", "common/qleap/examples"),
    ("guest/hardware", "common/qleap/hardware"),
    ("guest/sdk", "common/qleap/sdk"),
    ("tools/assets", "common/qleap/assets"),
];

/// Single files, likewise.
const FILES: [(&str, &str); 3] = [
    ("guest/Cargo.lock", "common/Cargo.lock"),
    ("rust-toolchain.toml", "common/rust-toolchain.toml"),
    ("LICENSE", "common/qleap/LICENSE"),
];

const WORKSPACE: &str = "
[profile.release]
# Level 3 unrolls loops, which a 128K machine has little room for. 2 is quick, and \"s\" is smaller.
opt-level = LEVEL

# The SDK's inner loops are assembly, so its Rust is built for size.
[profile.release.package.ql-sdk]
opt-level = \"s\"

# build.rs compresses art with this.
[profile.release.package.zx0]
opt-level = 3

[workspace]
members = [\"qleap/examples\"]
";

pub fn archive(repository: &Path) -> Result<Vec<u8>> {
    let mut archive = Builder::new(Vec::new());
    let mut add = |path: &Path, bytes: &[u8]| {
        let mut header = Header::new_ustar();
        header.set_mode(0o644);
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, path, bytes)
    };
    add(
        "common/.gitignore".as_ref(),
        b"target/\n*.actual.png\n*.diff.png\nprofile.svg\n",
    )?;
    for (source, place) in FILES {
        add(place.as_ref(), text(&repository.join(source))?.as_bytes())?;
    }
    for (source, place) in FOLDERS {
        let source = repository.join(source);
        let is_wanted = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().to_string_lossy();
            name != "target" && (name != "tests" || is_template(place)) && !name.starts_with('.')
        };
        for entry in WalkDir::new(&source)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
        {
            let path = entry?.into_path();
            let bytes = match path.extension().and_then(|extension| extension.to_str()) {
                None => continue,
                Some("png") => fs::read(&path)?,
                Some("toml") => manifest(&text(&path)?, place).into(),
                Some(_) => text(&path)?.into(),
            };
            add(&Path::new(place).join(path.strip_prefix(&source)?), &bytes)?;
        }
    }
    Ok(archive.into_inner()?)
}

/// Git may check text out with CRLF.
fn text(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path)?.replace('\r', ""))
}

/// A manifest that needs nothing else of the repository.
fn manifest(text: &str, place: &str) -> String {
    let text = text.replace("../../tools/assets", "../assets");
    if is_template(place) {
        // Two screens leave the shooter little room.
        let level = if place == "my-shooter" { "\"s\"" } else { "2" };
        return text.replace("path = \"../", "path = \"qleap/")
            + &WORKSPACE.replace("LEVEL", level);
    }
    let (without_tests, _) = text
        .split_once("\n[dev-dependencies]")
        .unwrap_or((&text, ""));
    without_tests
        .replace("rust-version.workspace = true\n", "")
        .replace(
            "version.workspace = true",
            concat!("version = \"", env!("CARGO_PKG_VERSION"), "\""),
        )
        .replace("edition.workspace = true", "edition = \"2024\"")
        .replace("license.workspace = true", "license = \"MIT\"")
}

fn is_template(place: &str) -> bool {
    !place.starts_with("common")
}
