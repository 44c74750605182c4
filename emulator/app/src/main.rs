//! The qleap command: a Sinclair QL in a window or under a script, and tools for its files.

mod caves;
mod cli;
mod clock;
mod disasm;
mod files;
mod flush;
mod home;
mod inspect;
mod keyboard;
mod keys;
#[cfg(feature = "manuals")]
mod manuals;
mod mdv;
mod media;
mod outputs;
mod picture;
mod printer;
mod project;
mod qdos;
mod report;
mod rom;
mod run;
mod saves;
mod script;
mod session;
mod settings;
mod setup;
mod signals;
mod sound;
mod state;
mod suite;
#[cfg(feature = "window")]
mod window;
mod writer;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};

fn main() -> ExitCode {
    let cli = Cli::parse();
    report::exit_code(match cli.command.unwrap_or(Command::Run(cli.run.into())) {
        Command::Run(options) => run::run(&options),
        Command::Basic(options) => run::basic(*options),
        Command::Caves(options) => run::caves(*options),
        Command::Project(command) => project::run(command),
        Command::Rom(command) => rom::command::run(command),
        Command::Settings => settings::show(),
        Command::Test(options) => suite::run(&options),
        Command::Mdv(command) => mdv::run(command),
        Command::Diff(options) => picture::diff::run(&options),
        Command::Disasm { file, address } => disasm::run(&file, address),
        #[cfg(feature = "manuals")]
        Command::Manuals { dir } => manuals::write(&dir),
    })
}
