//! One script of a folder, and what became of it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Error, Result, ensure};

use super::TestOptions;
use qleap_compare::Format;
use qleap_host::writer::Writer;
use qleap_host::{Computer, files};

use crate::capture::Refused;
use crate::inspector::Inspector;
use crate::outputs::{Log, Output};
use crate::report::{Failure, Interrupted, with_notices};
use crate::run::Run;
use crate::script::{Mismatch, Script, Updates};
use crate::{headless, signals};

/// How much of a guest's log is kept for the reports.
const LOG_BYTES: usize = 64 * 1024;
/// A refused file that is larger is only named.
const SHOWN_MEGABYTES: u64 = 8;

pub struct Case {
    pub name: String,
    pub time: Duration,
    pub log: String,
    pub fault: Option<Fault>,
    /// None if the QL was never switched on.
    pub ending: Option<Ending>,
    pub figures: Vec<Figure>,
}

pub struct Ending {
    pub rom: String,
    pub frame: u64,
}

pub struct Figure {
    pub caption: String,
    pub format: Format,
    pub bytes: Vec<u8>,
}

pub struct Fault {
    pub message: String,
    /// The script or one of its files is wrong, and not the guest.
    pub is_bad_input: bool,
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
        let (outcome, computer) = match script.and_then(|it| prepare(it, options, writer, updates))
        {
            Ok((mut run, mut computer)) => {
                run.outputs.add(Log(|line: &str| {
                    if log.len() < LOG_BYTES {
                        log.extend([line, "\n"]);
                    }
                }));
                let seconds = options.time_limit.get();
                run.outputs.add(TimeLimit { start, seconds });
                (headless::complete(run, &mut computer), Some(computer))
            }
            Err(error) => (Err(error), None),
        };
        let (error, session) = (outcome.err(), computer.map(|it| it.session));
        let mut figures = error.as_ref().map(evidence).unwrap_or_default();
        if let Some(session) = session
            .as_ref()
            .filter(|_| figures.is_empty() && options.html.is_some())
        {
            let png = qleap_compare::to_png(&session.machine.picture());
            figures.extend(Figure::new("The last frame".into(), png));
        }
        let name = path
            .strip_prefix(&options.dir)
            .ok()
            .filter(|_| path != options.dir);
        Self {
            name: name.unwrap_or(path).display().to_string(),
            time: start.elapsed(),
            log,
            fault: error.map(|error| Fault {
                message: format!("{error:#}"),
                is_bad_input: !error.is::<Failure>(),
            }),
            ending: session.map(|it| Ending {
                rom: it.rom.description(),
                frame: it.machine.frames(),
            }),
            figures,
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

/// The pictures that explain an error.
fn evidence(error: &Error) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add =
        |caption, bytes: Option<_>| figures.extend(bytes.and_then(|it| Figure::new(caption, it)));
    if let Some(Mismatch { marked, zoom }) = error.downcast_ref() {
        add(
            "Expected, actual and differences".into(),
            files::read(marked).ok(),
        );
        if let Some((part, png)) = zoom {
            add(format!("The same at {part}, enlarged"), Some(png.clone()));
        }
    }
    if let Some(Refused(path)) = error.downcast_ref() {
        let caption = format!("The file that was refused: {}", path.display());
        add(caption, files::read_up_to(path, SHOWN_MEGABYTES).ok());
    }
    figures
}

impl Figure {
    fn new(caption: String, bytes: Vec<u8>) -> Option<Self> {
        Some(Self {
            caption,
            format: Format::of(&bytes)?,
            bytes,
        })
    }
}

struct TimeLimit {
    start: Instant,
    seconds: u64,
}

impl Output for TimeLimit {
    fn after_frame(&mut self, computer: &mut Computer) -> Result<()> {
        let (seconds, frame) = (self.seconds, computer.session.machine.frames());
        ensure!(
            self.start.elapsed().as_secs() < seconds,
            Failure(format!(
                "still running at --time-limit {seconds}, in frame {frame}"
            ))
        );
        Ok(())
    }
}
