//! `qleap mdv`.

mod read;
mod write;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use qleap_session::plan::Dataspace;

use crate::setup::{DataspaceOption, MediaOptions};

#[derive(Subcommand)]
pub enum MdvCommand {
    /// Show the files on a cartridge or in a zip file
    List {
        /// Print JSON
        #[arg(long)]
        json: bool,
        image: PathBuf,
    },
    /// Copy the files on a cartridge or in a zip file into a folder
    Extract {
        image: PathBuf,
        dir: PathBuf,
        /// Replace files of the same names
        #[arg(long)]
        force: bool,
    },
    /// Make a formatted cartridge that holds these files
    Create {
        #[command(flatten)]
        files: Additions,
        /// Make an unformatted cartridge instead
        #[arg(long, conflicts_with_all = ["sources", "name"])]
        blank: bool,
        /// The medium's name, of up to 10 characters [default: from the image's file name]
        #[arg(long)]
        name: Option<String>,
        /// Replace an image of the same name
        #[arg(long)]
        force: bool,
    },
    /// Put files on a cartridge, in place of any of the same names
    #[command(mut_arg("sources", |sources| sources.required(true)))]
    Add(Additions),
    /// Delete files from a cartridge
    Remove {
        image: PathBuf,
        #[arg(value_name = "NAME", required = true)]
        names: Vec<String>,
    },
    /// Name the damaged sectors of a cartridge, and the files that they affect
    Check { image: PathBuf },
    /// Make a copy of a damaged cartridge that a QL can read
    Repair {
        image: PathBuf,
        new: PathBuf,
        #[command(flatten)]
        jobs: DataspaceOption,
    },
    /// Make a QLAY image of anything that qleap can run
    #[command(override_usage = "qleap mdv convert [OPTIONS] <MEDIA>... <NEW>")]
    Convert {
        /// An image, zip file, qlpak, folder or loose files, and last the image to make
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: MediaOptions,
    },
}

#[derive(Args)]
pub struct Additions {
    image: PathBuf,
    /// Files, or folders of them, best given in the order that they are loaded
    #[arg(value_name = "FILE_OR_DIR")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    jobs: DataspaceOption,
}

pub fn run(command: MdvCommand) -> Result<()> {
    match command {
        MdvCommand::List { image, json: true } => read::list_json(&read::volume(&image)?),
        MdvCommand::List { image, .. } => read::list(&read::volume(&image)?),
        MdvCommand::Extract { image, dir, force } => read::extract(&image, &dir, force),
        MdvCommand::Check { image } => read::check(&image),
        MdvCommand::Create {
            files,
            blank,
            name,
            force,
        } => write::create(&files, blank, name, force),
        MdvCommand::Add(files) => write::add(&files),
        MdvCommand::Remove { image, names } => write::remove(&image, &names),
        MdvCommand::Repair { image, new, jobs } => {
            write::repair(&image, &new, Dataspace(jobs.dataspace))
        }
        MdvCommand::Convert { paths, options } => write::convert(&paths, &options),
    }
}
