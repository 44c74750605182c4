//! Times whole processes over the workloads, taking the emulators in turn.

mod emulators;
mod work;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use tempfile::TempDir;

use work::Work;

const CLOCKS_PER_SECOND: f64 = 7.5e6;

/// Races qleap over guest workloads, alone or against sQLux and MAME. Give absolute paths.
#[derive(Parser)]
struct Options {
    /// The qleap binary
    qleap: PathBuf,
    /// An image of Minerva. Without it the built-in ROM is used, and SuperBASIC is left out
    #[arg(long)]
    minerva: Option<PathBuf>,
    /// The sqlux binary
    #[arg(long, requires = "minerva")]
    sqlux: Option<PathBuf>,
    /// The mame binary
    #[arg(long, requires_all = ["minerva", "mame_roms"])]
    mame: Option<PathBuf>,
    /// MAME's ROM path, whose ql/minerva.rom is the same Minerva
    #[arg(long)]
    mame_roms: Option<PathBuf>,
    /// How many runs the median is taken of
    #[arg(long, default_value = "5")]
    runs: std::num::NonZeroUsize,
    /// Only the work whose name and RAM, as in `kernel.s 128K`, have this text in them
    #[arg(long, default_value = "")]
    only: String,
}

/// One emulator, set up in its own folder for one piece of work.
struct Runner {
    name: &'static str,
    command: Command,
    folder: TempDir,
    seconds: Vec<f64>,
    printed: String,
}

impl Runner {
    fn new(name: &'static str, prepare: impl FnOnce(&Path) -> Result<Command>) -> Result<Self> {
        let folder = TempDir::new()?;
        let mut command = prepare(folder.path())?;
        command.current_dir(&folder);
        Ok(Self {
            name,
            command,
            folder,
            seconds: Vec::new(),
            printed: String::new(),
        })
    }

    fn run(&mut self, work: &Work) -> Result<()> {
        let start = Instant::now();
        let outcome = qleap_bench::output(&mut self.command);
        self.seconds.push(start.elapsed().as_secs_f64());
        // MAME often crashes as it exits, so only a missing result is a failure.
        let path = self.folder.path().join("result");
        let result = fs::read(&path)
            .with_context(|| format!("{} left no result: {outcome:?}", self.name))?;
        ensure!(
            result == work.result,
            "{} got {result:02x?} from {}",
            self.name,
            work.name
        );
        self.printed = outcome.unwrap_or_default();
        Ok(fs::remove_file(path)?)
    }

    fn median(&mut self) -> f64 {
        self.seconds.sort_by(f64::total_cmp);
        self.seconds[self.seconds.len() / 2]
    }
}

fn race(options: &Options, work: &Work) -> Result<()> {
    let rom = options.minerva.as_deref();
    let mut qleap = Runner::new("qleap", |folder| {
        emulators::qleap(&options.qleap, rom, work, folder)
    })?;
    let mut peers = Vec::new();
    if work.runs_on_peers {
        if let (Some(sqlux), Some(rom)) = (&options.sqlux, rom) {
            peers.push(Runner::new("sQLux", |folder| {
                emulators::sqlux(sqlux, rom, work, folder)
            })?);
        }
        // MAME has no contention, so more RAM would tell nothing new.
        if let (Some(mame), Some(roms), 128) = (&options.mame, &options.mame_roms, work.ram) {
            peers.push(Runner::new("MAME", |folder| {
                emulators::mame(mame, roms, work, folder)
            })?);
        }
    }
    for _ in 0..options.runs.get() {
        [&mut qleap]
            .into_iter()
            .chain(&mut peers)
            .try_for_each(|runner| runner.run(work))?;
    }

    let stats: serde_json::Value = serde_json::from_str(&qleap.printed)?;
    let count = |name: &str| {
        stats[name]
            .as_f64()
            .with_context(|| format!("--stats gave no {name}"))
    };
    let seconds = qleap.median();
    print!(
        "{:<16}{:>4}K {seconds:6.2} s {:5.0} million instructions a second {:5.0}× real time",
        work.name,
        work.ram,
        count("instructions")? / seconds / 1e6,
        count("clocks")? / CLOCKS_PER_SECOND / seconds,
    );
    for peer in &mut peers {
        let theirs = peer.median();
        print!("   {:.2}× {} ({theirs:.2} s)", seconds / theirs, peer.name);
    }
    println!();
    Ok(())
}

/// This is in the QL's own time, so one run is enough.
fn count_sprites(options: &Options) -> Result<()> {
    let mut qleap = Command::new(&options.qleap);
    qleap
        .args(["--headless", "--frames", "50000"])
        .arg(qleap_bench::source("sprites"));
    qleap.args(
        options
            .minerva
            .iter()
            .flat_map(|it| ["--rom".as_ref(), it.as_os_str()]),
    );
    for line in qleap_bench::output(&mut qleap)?.lines().skip(1) {
        let (screens, count) = line
            .split_once(' ')
            .context("the count of sprites is missing")?;
        println!(
            "{:<16} 128K {count:>3} at 25 pictures a second, on {screens} of the screens",
            "sprites"
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let is_wanted = |work: &Work| format!("{} {}K", work.name, work.ram).contains(&options.only);
    for work in Work::all()?.into_iter().filter(is_wanted) {
        if work.needs_superbasic && options.minerva.is_none() {
            println!("{:<16}needs SuperBASIC: make bench MINERVA=FILE", work.name);
        } else {
            race(&options, &work)?;
        }
    }
    if "sprites 128K".contains(&options.only) {
        count_sprites(&options)?;
    }
    Ok(())
}
