//! One script of a folder, and what became of it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, ensure};

use super::TestOptions;
use qleap_host::writer::Writer;
use qleap_host::{Computer, files};

use crate::inspector::Inspector;
use crate::outputs::Log;
use crate::report::{Failure, Interrupted, with_notices};
use crate::run::Run;
use crate::script::{Mismatch, Script, Updates};
use crate::{headless, signals};

/// How much of a guest's log is kept for the reports.
const LOG_BYTES: usize = 64 * 1024;

pub struct Case {
    pub name: String,
    pub time: Duration,
    pub log: String,
    pub fault: Option<Fault>,
}

pub struct Fault {
    pub message: String,
    /// The script or one of its files is wrong, and not the guest.
    pub is_bad_input: bool,
    /// A caption and a PNG.
    pub picture: Option<(&'static str, Vec<u8>)>,
}

impl Case {
    /// `writer` knows the inputs of every script, and the reports.
    pub fn run(
        path: &Path,
        script: Result<Script>,
        options: &TestOptions,
        writer: &Writer,
        updates: &Updates,
    ) -> Self {
        let (start, mut log) = (Instant::now(), String::new());
        let fault = match script.and_then(|script| prepare(script, options, writer, updates)) {
            Ok((mut run, mut computer)) => {
                run.outputs.add(Log(|line: &str| {
                    if log.len() < LOG_BYTES {
                        log.extend([line, "\n"]);
                    }
                }));
                let outcome = headless::complete(run, &mut computer);
                outcome
                    .err()
                    .map(|error| Fault::new(&error, Some(&computer)))
            }
            Err(error) => Some(Fault::new(&error, None)),
        };
        let name = path
            .strip_prefix(&options.dir)
            .ok()
            .filter(|_| path != options.dir);
        Self {
            name: name.unwrap_or(path).display().to_string(),
            time: start.elapsed(),
            log,
            fault,
        }
    }
}

fn prepare<'a>(
    mut script: Script,
    options: &TestOptions,
    writer: &Writer,
    updates: &'a Updates,
) -> Result<(Run<'a>, Computer)> {
    if let Some(signal) = signals::caught() {
        return Err(Interrupted(signal).into());
    }
    ensure!(
        !script.is_empty(),
        "a script with no commands tests nothing"
    );
    script.claim(&mut writer.clone())?;
    let mut run = Run::new(&options.setup, Some(script), Some(options.frames));
    run.updates = options.update.then_some(updates);
    run.inspector = options.lint.then(Inspector::for_test);
    let launch = run.setup.launch()?;
    Ok((run, with_notices(|it| Computer::start(launch, None, it))?))
}

impl Fault {
    fn new(error: &Error, computer: Option<&Computer>) -> Self {
        let picture = match error.downcast_ref::<Mismatch>() {
            Some(mismatch) => files::read(&mismatch.marked)
                .ok()
                .map(|png| ("Expected, actual and differences", png)),
            None => computer.map(|it| {
                (
                    "The last frame",
                    qleap_compare::to_png(&it.session.machine.picture()),
                )
            }),
        };
        Self {
            message: format!("{error:#}"),
            is_bad_input: !error.is::<Failure>(),
            picture,
        }
    }
}
