//! The command line.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::mdv::MdvCommand;
use crate::outputs::OutputOptions;
use crate::saves::Policy;
use crate::script::parse_number;
use crate::setup::Setup;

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
    /// Start the QL at the SuperBASIC prompt, on a ROM that you keep
    Basic(Box<RunOptions>),
    /// Play Caves, the second built-in game
    Caves(Box<RunOptions>),
    #[command(flatten)]
    Project(crate::project::ProjectCommand),
    /// Keep, list and download ROMs
    #[command(subcommand)]
    Rom(crate::rom::command::RomCommand),
    /// Show where the settings file belongs, and the settings in force
    Settings,
    /// Run a folder of scripts as tests
    Test(crate::suite::TestOptions),
    /// List, unpack, make, change and repair microdrive images
    #[command(subcommand)]
    Mdv(MdvCommand),
    /// Compare two pictures or screen dumps, or two folders of them
    Diff(crate::picture::diff::DiffOptions),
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

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub setup: Setup,
    /// Run with no window or sound, as fast as possible, until --frames or the end of --script
    #[arg(long)]
    pub headless: bool,
    /// End the run after this many frames (50.08 to the second)
    #[arg(long, value_name = "N", value_parser = parse_number)]
    pub frames: Option<u32>,
    /// Follow the commands in this file
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Save what the QL writes in the images themselves, as a window does with no script
    #[arg(long)]
    pub write: bool,
    /// Build a project again when its files change, and restart the QL with it
    #[arg(long, conflicts_with_all = ["headless", "script"])]
    pub watch: bool,
    #[command(flatten)]
    pub outputs: OutputOptions,
    #[command(flatten)]
    pub inspection: crate::inspect::InspectOptions,
    /// Whether the user's own ROM is the default.
    #[arg(skip)]
    pub is_basic: bool,
}

impl RunOptions {
    /// Where the writes of a headless run belong, and those to the media that a script names.
    pub fn policy(&self) -> Policy {
        match self.write {
            true => Policy::InPlace,
            false => Policy::Aside,
        }
    }
}
