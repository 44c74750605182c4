//! The command line.

#[cfg(feature = "manuals")]
pub mod manuals;

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use qleap_session::number::parse_number;

use crate::mdv::MdvCommand;
use crate::run::RunOptions;

/// A Sinclair QL. With no arguments, it plays Könane in a window.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exit status: 0 success; 1 an expectation or check failed; 2 bad usage or input."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: RunOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start the QL (the default)
    Run(Box<RunOptions>),
    /// Start the QL at the SuperBASIC prompt, with a cartridge to save on
    Basic(Box<RunOptions>),
    /// Play Caves, the second built-in game
    Caves(Box<RunOptions>),
    #[command(flatten)]
    Project(crate::project::ProjectCommand),
    /// Turn art, a map or a tune into bytes, C or assembly
    Convert(crate::convert::ConvertOptions),
    /// Print the debug port's header, for a program in C or assembly
    Header {
        #[arg(default_value = "c")]
        language: crate::convert::Header,
    },
    /// Make a web page that plays the media, or with none the whole emulator
    Web(Box<crate::web::WebOptions>),
    /// Keep, list and download ROMs
    #[command(subcommand)]
    Rom(crate::rom::RomCommand),
    /// Show where the settings file belongs, and the settings in force
    Settings,
    /// Run a folder of scripts as tests
    Test(crate::suite::TestOptions),
    /// List, unpack, make, change and repair the images of cartridges and disks
    #[command(subcommand, visible_alias = "disk")]
    Mdv(MdvCommand),
    /// Compare two pictures or screen dumps, or two folders of them
    Diff(crate::diff::DiffOptions),
    /// Disassemble a file of 68000 code, with names if it is an ELF file
    Disasm {
        file: PathBuf,
        /// The address of the first byte
        #[arg(long, default_value = "0", value_parser = parse_number)]
        address: u32,
    },
    /// Write the man pages and shell completions into a folder
    #[cfg(feature = "manuals")]
    #[command(hide = true)]
    Manuals { dir: PathBuf },
}
