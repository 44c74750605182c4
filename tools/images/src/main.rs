//! `guest-images [NAME]` rebuilds the committed images, or the one named.

use std::{env, fs};

use anyhow::{Result, ensure};
use guest_images::IMAGES;
use qleap_toolchain::Toolchain;

fn main() -> Result<()> {
    let wanted = env::args().nth(1);
    let images: Vec<_> = IMAGES
        .iter()
        .filter(|image| wanted.as_ref().is_none_or(|name| name == image.name))
        .collect();
    ensure!(
        !images.is_empty(),
        "usage: guest-images [{}]",
        IMAGES.map(|image| image.name).join("|")
    );

    let toolchain = Toolchain::find()?;
    for image in images {
        let bytes = image.build(&toolchain)?;
        fs::write(image.path(), &bytes)?;
        fs::write(
            image.record_path(),
            format!(
                "{}\n{}\n",
                image.sources_line()?,
                image.tools_line(&toolchain)?
            ),
        )?;
        println!("{}: {} bytes", image.name, bytes.len());
    }
    Ok(())
}
