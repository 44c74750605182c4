//! A run in a window.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::Receiver;

use anyhow::{Error, Result};
use qleap_desktop::{Display, Driver, Window};
use qleap_host::media::{EMPTY_DRIVE, Named};
use qleap_host::{Computer, Launch, Policy, Settings, recent};
use qleap_machine::Machine;

use crate::project::watch::{self, Rebuild};
use crate::report::{self, BAD_INPUT, Failure, exit_code, notice, with_notices};
use crate::run::{Run, RunOptions};
use crate::{project, signals};

pub fn run(options: &RunOptions, display: &Display) -> ExitCode {
    match with_notices(|notices| start(options, notices)) {
        Ok((settings, run, computer)) => exit_code(play(options, display, settings, run, computer)),
        // A compiler's messages need a terminal, and whoever asks for outputs has one.
        Err(error) if error.is::<qleap_toolchain::Error>() || !options.is_plain() => {
            exit_code(Err(error))
        }
        Err(error) => {
            let reason = format!("{error:#}");
            notice(&reason);
            explain(&reason, options, display).unwrap_or(BAD_INPUT.into())
        }
    }
}

fn prepare(options: &RunOptions, settings: &Settings) -> Result<(Run<'static>, Launch)> {
    let (run, mut launch) = options.prepare(settings.rom.clone())?;
    launch.has_local_time = true;
    // A script must meet the same machine wherever it runs.
    if run.script.is_none() {
        launch.prefer(settings);
    }
    launch.choices.keeps_games = run.script.is_none() && !options.outputs.records();
    Ok((run, launch))
}

fn start(
    options: &RunOptions,
    notices: &mut Vec<String>,
) -> Result<(Settings, Run<'static>, Computer)> {
    let settings = Settings::load(notices)?;
    let (run, launch) = prepare(options, &settings)?;
    // The images that a script names stay as they are, so that it can run again. So does
    // whatever is watched, or a save would be taken for a new build.
    let policy =
        match options.watch || options.setup.media.is_empty() && !launch.choices.keeps_games {
            true => options.policy(&run),
            false => Policy::InPlace,
        };
    let computer = Computer::start(launch, Some(policy), notices)?;
    Ok((settings, run, computer))
}

fn play(
    options: &RunOptions,
    display: &Display,
    settings: Settings,
    mut run: Run<'static>,
    mut computer: Computer,
) -> Result<()> {
    let rebuilds = options
        .watch
        .then(|| watch::start(&run.setup.media))
        .transpose()?;
    let window = Window::open(display, &mut computer, settings)?;
    run.open(options, &mut computer)?;
    if run.script.is_none() {
        recent::note(&options.setup.media);
    }
    InWindow { run, rebuilds }.drive(window, &mut computer)
}

/// Shows the reason over a QL with empty drives. The input counts as bad unless the user goes on to
/// something else. With no window there is nothing to add.
fn explain(reason: &str, options: &RunOptions, display: &Display) -> Option<ExitCode> {
    let settings = Settings::load(&mut Vec::new()).unwrap_or_default();
    let wanted = prepare(options, &settings).ok().map(|(_, launch)| launch);
    let plain = Launch {
        has_local_time: true,
        ..Launch::default()
    };
    let mut computer = wanted.iter().chain([&plain]).find_map(|launch| {
        let empty = launch.with_media(&[EMPTY_DRIVE.into()]);
        Computer::start(empty, Some(Policy::InPlace), &mut Vec::new()).ok()
    })?;
    let mut window = Window::open(display, &mut computer, settings).ok()?;
    window.explain(reason, wanted, &computer);
    let (mut run, rebuilds) = (Run::default(), None);
    let outcome = (run.open(options, &mut computer))
        .and_then(|()| InWindow { run, rebuilds }.drive(window, &mut computer));
    (outcome.is_err() || computer.interruption.is_some()).then(|| exit_code(outcome))
}

struct InWindow {
    run: Run<'static>,
    rebuilds: Option<Receiver<Rebuild>>,
}

impl InWindow {
    fn drive(mut self, mut window: Window, computer: &mut Computer) -> Result<()> {
        let outcome = window
            .run(computer, &mut self)
            .and_then(|()| match &self.run.script {
                Some(script) => Err(Error::from(Failure(
                    "the window was closed before the script had ended".into(),
                ))
                .context(script.place())),
                None => Ok(()),
            });
        self.run.finish(outcome, computer)
    }
}

impl Driver for InWindow {
    type Error = Error;

    fn run_frame(
        &mut self,
        computer: &mut Computer,
        idle: &mut dyn FnMut(&Machine) -> bool,
    ) -> Result<bool> {
        (self.run).frame(computer, &mut |machine| {
            idle(machine) && signals::caught().is_none()
        })
    }

    fn has_script(&self) -> bool {
        self.run.script.is_some()
    }

    fn is_told_to_quit(&self) -> bool {
        signals::caught().is_some()
    }

    fn take_rebuild(&mut self, computer: &mut Computer) -> bool {
        let mut has_changed = false;
        for Rebuild {
            place,
            outcome,
            time,
        } in self.rebuilds.iter().flat_map(Receiver::try_iter)
        {
            match outcome {
                Ok(named) => {
                    let reloaded = format!("{} has changed", named.path().display());
                    computer.tell(
                        time.map_or(reloaded, |it| format!("built in {:.1} s", it.as_secs_f64())),
                    );
                    (computer.launch.media[place], has_changed) = (named, true);
                }
                Err(error) => computer.notices.extend(report::lines(&error)),
            }
        }
        has_changed
    }

    fn build(&mut self, launch: &mut Launch) -> Result<(), String> {
        let paths: Vec<PathBuf> = launch.media.iter().map(Named::path).collect();
        let built = paths.iter().map(|it| project::named_afresh(it));
        launch.media =
            (built.collect::<Result<_>>()).map_err(|it| report::lines(&it).join("\n"))?;
        Ok(())
    }

    fn stop_watching(&mut self) {
        self.rebuilds = None;
    }

    fn tell(&mut self, text: &str) {
        notice(text);
    }
}
