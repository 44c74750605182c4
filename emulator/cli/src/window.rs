//! A run in a window.

use std::sync::mpsc::Receiver;

use anyhow::{Error, Result};
use qleap_desktop::{Display, Driver, Window};
use qleap_host::{Computer, Policy, Settings};
use qleap_machine::Machine;

use crate::project::watch::{self, Rebuild};
use crate::report::{self, Failure, notice, with_notices};
use crate::run::{Run, RunOptions};
use crate::signals;

pub fn run(options: &RunOptions, display: &Display) -> Result<()> {
    let (settings, mut run, mut computer) = with_notices(|notices| {
        let settings = Settings::load(notices)?;
        let (run, mut launch) = options.prepare(settings.rom.clone())?;
        launch.has_local_time = true;
        // A script must meet the same machine wherever it runs.
        if run.script.is_none() {
            launch.prefer(&settings);
        }
        launch.choices.keeps_games = run.script.is_none() && !options.outputs.records();
        // The images that a script names stay as they are, so that it can run again. So does
        // whatever is watched, or a save would be taken for a new build.
        let policy =
            match options.watch || options.setup.media.is_empty() && !launch.choices.keeps_games {
                true => options.policy(&run),
                false => Policy::InPlace,
            };
        anyhow::Ok((
            settings,
            run,
            Computer::start(launch, Some(policy), notices)?,
        ))
    })?;
    let rebuilds = options
        .watch
        .then(|| watch::start(&run.setup.media))
        .transpose()?;
    let mut window = Window::open(display, &mut computer, &settings)?;
    run.open(options, &mut computer)?;

    let mut driver = InWindow { run, rebuilds };
    let outcome = window
        .run(&mut computer, &mut driver)
        .and_then(|()| match &driver.run.script {
            Some(script) => Err(Error::from(Failure(
                "the window was closed before the script had ended".into(),
            ))
            .context(script.place())),
            None => Ok(()),
        });
    driver.run.finish(outcome, &mut computer)
}

struct InWindow {
    run: Run<'static>,
    rebuilds: Option<Receiver<Rebuild>>,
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

    fn tell(&mut self, text: &str) {
        notice(text);
    }
}
