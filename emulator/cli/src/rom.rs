//! `qleap rom`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};

use qleap_host::roms::{self, download, store};
use qleap_session::rom::{BUILTIN, Image};

use crate::report::{notice, say};

#[derive(Subcommand)]
pub enum RomCommand {
    /// Recognise system or extension ROMs, and keep copies under short names
    Add {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Show the kept ROMs
    List,
    /// Download a free ROM from its publisher, check it and keep it
    Get {
        #[arg(ignore_case = true)]
        rom: FreeRom,
        /// Another address for the same file
        #[arg(long, default_value = download::MINERVA_URL, hide_default_value = true)]
        url: String,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FreeRom {
    Minerva,
}

pub fn run(command: RomCommand) -> Result<()> {
    match command {
        RomCommand::Add { files } => files.iter().try_for_each(|file| keep(&roms::read(file)?)),
        RomCommand::List => list(),
        RomCommand::Get {
            rom: FreeRom::Minerva,
            url,
        } => {
            keep(&download::minerva(&url)?)?;
            [""].into_iter()
                .chain(download::MINERVA_LICENCE.lines())
                .for_each(say);
            Ok(())
        }
    }
}

fn keep(image: &Image) -> Result<()> {
    let (name, description) = (store::keep(image)?, image.description());
    let option = match image.is_extension() {
        true => "--extension-rom",
        false => "--rom",
    };
    say(&format!("Kept {description}. Use it with {option} {name}"));
    Ok(())
}

fn list() -> Result<()> {
    let row = |name: &str, image: &Image, description: &str| {
        let size = image.bytes.len();
        let hash = &image.sha256()[..8];
        say(&format!("{name:<14} {size:>5}  {hash}  {description}"))
    };
    row(
        BUILTIN,
        &Image::builtin(),
        "qleap's own, with SuperBASIC and a toolkit",
    );
    let kept = store::all();
    for (path, image) in &kept {
        row(&store::name_of(path), image, &image.description());
    }
    match kept.is_empty() {
        true => notice("no ROM is kept; `qleap rom get minerva` downloads one"),
        false => notice(format_args!("kept in {}", store::folder()?.display())),
    }
    Ok(())
}
