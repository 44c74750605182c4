//! `qleap test`: a folder of scripts, run in parallel.

mod case;
mod page;
mod reports;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, mpsc};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::Args;
use walkdir::WalkDir;

use crate::report::{Failure, Interrupted, first_error, say};
use crate::script::{Script, Updates};
use crate::setup::Setup;
use crate::signals;
use case::Case;
use qleap_host::writer::{Kind, Writer};
use qleap_session::number::parse_number;

#[derive(Args)]
pub struct TestOptions {
    /// A folder, whose .script files are run at any depth, or one script
    #[arg(default_value = "tests")]
    dir: PathBuf,
    #[command(flatten)]
    setup: Setup,
    /// Fail a script that has not ended after this many frames
    #[arg(long, value_name = "N", default_value = "30000", value_parser = parse_number)]
    frames: u32,
    /// Fail a script that has not ended after this many seconds of the host's time
    #[arg(long, value_name = "SECONDS", default_value = "600")]
    time_limit: NonZero<u64>,
    /// How many scripts to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
    /// Run only every Nth script, starting with the Ith
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Fail a script in which --lint finds a fault
    #[arg(long)]
    lint: bool,
    /// Make the reference pictures that are missing, and rewrite those of qleap's own that differ
    #[arg(long)]
    update: bool,
    /// Save the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,
    /// Save a page of the results, with their pictures
    #[arg(long, value_name = "FILE.html")]
    html: Option<PathBuf>,
}

#[derive(Clone, Copy)]
struct Shard {
    first: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Vec<_> = text.split('/').map(str::parse).collect();
        match numbers[..] {
            [Ok(first), Ok(count)] if (1..=count).contains(&first) => Ok(Self { first, count }),
            _ => Err("a shard is I/N with I from 1 to N, as in 2/4"),
        }
    }
}

pub fn run(options: &TestOptions) -> Result<()> {
    let Shard { first, count } = options.shard;
    let scripts = find_scripts(&options.dir)?;
    let mut writer = Writer::default();
    options.setup.protect(&mut writer);
    let scripts = scripts.into_iter().map(|path| {
        let script = Script::load(&path);
        writer.protect(&path);
        if let Ok(script) = &script {
            script.setup().protect(&mut writer);
            script.protect(&mut writer);
        }
        (path, script)
    });
    let scripts = Vec::from_iter(scripts)
        .into_iter()
        .skip(first - 1)
        .step_by(count);
    type Format = fn(&[Case]) -> String;
    let kinds: [(_, _, Format); 2] = [
        (&options.junit, Kind::JUnit, reports::junit),
        (&options.html, Kind::Report, page::html),
    ];
    let mut reports = Vec::new();
    for (path, kind, make) in kinds {
        if let Some(path) = path {
            reports.push((writer.claim(path, kind)?, make));
        }
    }

    signals::catch(false)?;
    let updates = Updates::default();
    let cases = run_all(scripts.collect(), options, &writer, &updates)?;
    say(&reports::summary(&cases));
    let written = (reports.iter()).map(|(target, make)| Ok(target.write(make(&cases).as_bytes())?));
    let written = written.fold(Ok(()), first_error);
    // Scripts that have not run might have disputed a reference.
    let updated =
        signals::caught().map_or_else(|| updates.write(), |it| Err(Interrupted(it).into()));
    first_error(updated, written)?;
    let mut faults = cases.iter().filter_map(|case| case.fault.as_ref());
    ensure!(
        !faults.clone().any(|fault| fault.is_bad_input),
        "not every script could be run"
    );
    ensure!(
        faults.next().is_none(),
        Failure("not every script passed".into())
    );
    Ok(())
}

/// In order of name, so that every runner agrees on the shards.
fn find_scripts(dir: &Path) -> Result<Vec<PathBuf>> {
    let mut scripts = Vec::new();
    let entries = WalkDir::new(dir)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let is_hidden = |name: &[u8]| name.starts_with(b".");
    for entry in entries.filter_entry(|entry| {
        entry.depth() == 0 || !is_hidden(entry.file_name().as_encoded_bytes())
    }) {
        let entry = match entry {
            Ok(entry) => entry,
            // Its scripts have been found already.
            Err(error) if error.loop_ancestor().is_some() => continue,
            Err(error) => match error.path().filter(|_| error.depth() > 0) {
                Some(path)
                    if is_hidden(path.file_name().unwrap_or_default().as_encoded_bytes()) =>
                {
                    continue;
                }
                // A link to nothing may have been one to scripts, so it counts as one that cannot be run.
                Some(path) => {
                    scripts.push(path.into());
                    continue;
                }
                None => return Err(error).context(format!("cannot read {}", dir.display())),
            },
        };
        let extension = entry.path().extension().unwrap_or_default();
        if (extension.eq_ignore_ascii_case("script") || entry.depth() == 0)
            && entry.path().is_file()
        {
            scripts.push(entry.into_path());
        }
    }
    ensure!(
        !scripts.is_empty(),
        "{} has no files named .script",
        dir.display()
    );
    Ok(scripts)
}

/// Tells of each script as it ends, and returns them in order.
fn run_all(
    scripts: Vec<(PathBuf, Result<Script>)>,
    options: &TestOptions,
    writer: &Writer,
    updates: &Updates,
) -> Result<Vec<Case>> {
    let jobs = options
        .jobs
        .map_or_else(thread::available_parallelism, Ok)?;
    let total = scripts.len();
    let waiting = &Mutex::new(scripts.into_iter());
    let next = || waiting.lock().ok()?.next();
    let (sender, finished) = mpsc::channel();
    let mut cases = Vec::new();
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.get().min(total)) {
            scope.spawn(move || {
                std::iter::from_fn(next).try_for_each(|(path, script)| {
                    sender
                        .send(Case::run(&path, script, options, writer, updates))
                        .ok()
                })
            });
        }
        for case in finished {
            let progress = format!("[{}/{total}]", cases.len() + 1);
            say(&match &case.fault {
                None => format!("{progress} ok    {}", case.name),
                Some(fault) => format!("{progress} FAIL  {}: {}", case.name, fault.message),
            });
            cases.push(case);
        }
    });
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}
