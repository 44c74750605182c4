//! Fetches Minerva from its publisher. The system's curl does the work, with the user's proxy and
//! certificates; Linux distributions, macOS and Windows all have one.

use std::process::{Command, Stdio};

use qleap_session::rom::Image;

use crate::error::{Error, Result};

pub const MINERVA_URL: &str = "https://raw.githubusercontent.com/MarcelKilgus/Minerva/29e5365f6c0333d47410160a75f66fda3532ff1c/ROM/1.98a1.bin";
const MINERVA_SHA256: &str = "a5eb232d276f71545ec1cb4933dc0a03430493c289ce8798d5589f8a48372049";
pub const MINERVA_LICENCE: &str = "\
Minerva is by Laurence Reeves, and is no part of qleap. It is free software under the
GNU General Public License, and comes with no warranty. The licence and the source are at
https://github.com/MarcelKilgus/Minerva";

pub fn minerva(url: &str) -> Result<Image> {
    let image = Image::new("minerva", fetch(url)?);
    match image.sha256() {
        found if found == MINERVA_SHA256 => Ok(image),
        found => Err(Error::NotMinerva {
            url: url.into(),
            found,
            wanted: MINERVA_SHA256,
        }),
    }
}

fn fetch(url: &str) -> Result<Vec<u8>> {
    let failure = |cause| Error::Download {
        cause,
        url: url.into(),
    };
    let output = Command::new("curl")
        .args([
            "--fail",
            "--silent",
            "--show-error",
            "--location",
            "--globoff",
        ])
        .args(["--proto", "=https,http", "--max-time", "60"])
        .args(["--max-filesize", "65536", "--url", url])
        .stdin(Stdio::null())
        .output()
        .map_err(|error| failure(format!("cannot run curl ({error}); install it")))?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(failure(format!(
            "the download failed ({}); try again",
            said.trim()
        )));
    }
    Ok(output.stdout)
}
