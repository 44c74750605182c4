//! The qleap command: a Sinclair QL in a window or under a script, and tools for its files.

mod capture;
mod cli;
mod convert;
mod debugger;
mod diff;
mod disasm;
mod headless;
mod inspector;
mod leads;
mod mdv;
mod outputs;
mod project;
mod report;
mod rom;
mod run;
mod script;
mod sequence;
mod setup;
mod signals;
mod suite;
mod watch;
mod web;
#[cfg(feature = "window")]
mod window;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use qleap_host::{Settings, home};
use qleap_session::plan::{Game, NOTHING};

use cli::{Cli, Command};
use report::{exit_code, say, with_notices};
use run::RunOptions;
use setup::BootKey;

fn main() -> ExitCode {
    let cli = Cli::parse();
    exit_code(match cli.command.unwrap_or(Command::Run(cli.run.into())) {
        Command::Run(options) => return start(&options),
        Command::Basic(mut options) => {
            options.is_basic = true;
            options.setup.boot_key.get_or_insert(BootKey::F1);
            (options.setup.media_options.start).get_or_insert(NOTHING.into());
            return start(&options);
        }
        Command::Caves(mut options) => {
            options.game = Some(Game::Caves);
            return start(&options);
        }
        Command::Project(command) => project::run(command),
        Command::Convert(options) => convert::run(&options),
        Command::Header { language } => {
            convert::header(language);
            Ok(())
        }
        Command::Rom(command) => rom::run(command),
        Command::Settings => show_settings(),
        Command::Test(options) => suite::run(&options),
        Command::Web(options) => web::run(&options),
        Command::Mdv(command) => mdv::run(command),
        Command::Diff(options) => diff::run(&options),
        Command::Disasm { file, address } => disasm::run(&file, address),
        #[cfg(feature = "manuals")]
        Command::Manuals { dir } => cli::manuals::write(&dir),
    })
}

fn start(options: &RunOptions) -> ExitCode {
    if options.headless {
        return exit_code(headless::run(options));
    }
    #[cfg(feature = "window")]
    return qleap_desktop::serve(|display| window::run(options, display));
    #[cfg(not(feature = "window"))]
    exit_code(Err(anyhow::anyhow!(
        "this qleap was built without a window; use --headless"
    )))
}

fn show_settings() -> Result<()> {
    let settings = with_notices(Settings::load)?;
    say(&format!("# {}", home::settings_file()?.display()));
    settings.lines().iter().for_each(|line| say(line));
    Ok(())
}
