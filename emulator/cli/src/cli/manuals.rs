//! Man pages and shell completions, made from the command line's own definition.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Command, CommandFactory, ValueEnum};
use clap_complete::Shell;

use super::Cli;

pub fn write(dir: &Path) -> Result<()> {
    let [pages, completions] = ["man", "completions"].map(|name| dir.join(name));
    for folder in [&pages, &completions] {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    clap_mangen::generate_to(Cli::command(), &pages)?;
    for &shell in Shell::value_variants() {
        clap_complete::generate_to(shell, &mut shown(), "qleap", &completions)?;
    }
    Ok(())
}

/// The command line without its hidden commands, which completions would otherwise offer.
fn shown() -> Command {
    let all = Cli::command();
    let commands = all.get_subcommands().filter(|each| !each.is_hide_set());
    Command::new("qleap")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .groups(all.get_groups())
        .subcommands(commands)
}
