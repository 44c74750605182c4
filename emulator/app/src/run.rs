//! `qleap run`: the loop that joins a session to its script, its outputs and its frontend.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use qleap_machine::Machine;

use crate::cli::RunOptions;
use crate::inspect::Inspector;
use crate::outputs::{Log, Outputs};
use crate::report::{Failure, Interrupted, first_error, notice, say};
use crate::rom::store;
use crate::saves::{Policy, Saves};
use crate::script::{Script, Stage, Updates};
use crate::session::Session;
use crate::setup::{BootKey, Setup};
use crate::signals;
use crate::writer::Writer;

/// What a run is shown on, which also decides when it is over.
pub trait Frontend {
    /// Follows every frame, and returns false to end the run.
    fn after_frame(&mut self, session: &mut Session, has_script: bool) -> Result<bool>;

    /// Is called often while a debugger holds the machine still, and returns false to end the run.
    fn idle(&mut self, machine: &Machine) -> Result<bool>;

    fn saves(&mut self) -> &mut Saves;

    /// Whether the run carries on when its script has ended.
    fn outlasts_script(&self) -> bool;
}

/// Shows nothing, and stops as soon as the result is known.
#[derive(Default)]
pub struct Headless(Saves);

impl Frontend for Headless {
    fn after_frame(&mut self, session: &mut Session, has_script: bool) -> Result<bool> {
        if session.machine.tape_data_moved() || session.machine.frames().is_multiple_of(50) {
            self.0.poll(&session.machine, Instant::now());
        }
        self.0.take_notices().into_iter().for_each(notice);
        self.idle(&session.machine)?;
        match session.verdict() {
            Some(verdict) => Ok(verdict.map(|()| has_script)?),
            None => Ok(true),
        }
    }

    fn idle(&mut self, _: &Machine) -> Result<bool> {
        signals::caught().map_or(Ok(true), |signal| Err(Interrupted(signal).into()))
    }

    fn saves(&mut self) -> &mut Saves {
        &mut self.0
    }

    fn outlasts_script(&self) -> bool {
        false
    }
}

/// `qleap basic`.
pub fn basic(mut options: RunOptions) -> Result<()> {
    options.is_basic = true;
    let setup = &mut options.setup;
    setup.boot_key.get_or_insert(BootKey::F1);
    setup.media_options.start.get_or_insert("none".into());
    run(&options)
}

/// `qleap caves`.
pub fn caves(mut options: RunOptions) -> Result<()> {
    options.setup.plays_caves = true;
    run(&options)
}

pub fn run(options: &RunOptions) -> Result<()> {
    if !options.headless {
        #[cfg(feature = "window")]
        return crate::window::serve(|display| {
            crate::window::show(Run::of(options)?, options, display)
        });
        #[cfg(not(feature = "window"))]
        bail!("this qleap was built without a window; use --headless");
    }
    let mut run = Run::of(options)?;
    ensure!(
        options.frames.is_some() || options.script.is_some() || options.inspection.has_debugger(),
        "--headless needs --frames or --script to end the run"
    );
    if options.is_basic && run.setup.rom.is_none() {
        run.setup.rom = Some(store::for_basic(None)?);
    }
    let mut session = Session::start(&run.setup)?;
    let outputs = run.outputs(options, &session)?;
    let mut headless = Headless::default();
    headless
        .0
        .watch_all(&session, run.setup.state_file(), options.policy());
    let outcome = run.complete(&mut session, outputs, &mut headless);
    let saved = headless.0.finish(&session.machine);
    headless.0.take_notices().into_iter().for_each(notice);
    first_error(outcome, saved.map(drop).map_err(Into::into))
}

pub struct Run<'a> {
    pub setup: Setup,
    /// Where the writes to the media that a script names belong, unless they are dropped.
    pub policy: Option<Policy>,
    pub updates: Option<&'a Updates>,
    pub inspector: Option<Inspector>,
    /// What is left of the script.
    script: Option<Script>,
    last_frame: Option<u32>,
}

impl Run<'_> {
    fn of(options: &RunOptions) -> Result<Self> {
        let script = options.script.as_deref().map(Script::load).transpose()?;
        Ok(Self {
            policy: Some(options.policy()),
            ..Self::new(&options.setup, script, options.frames)
        })
    }

    /// The script's own setup fills in what `setup` leaves unsaid.
    pub fn new(setup: &Setup, script: Option<Script>, last_frame: Option<u32>) -> Self {
        Self {
            setup: script
                .iter()
                .map(Script::setup)
                .fold(setup.clone(), Setup::or),
            policy: None,
            updates: None,
            inspector: None,
            script,
            last_frame,
        }
    }

    pub fn protect(&self, writer: &mut Writer) {
        self.setup.protect(writer);
        self.script.iter().for_each(|script| script.protect(writer));
    }

    pub fn claim(&mut self, writer: &mut Writer) -> Result<()> {
        (self.script.iter_mut()).try_for_each(|script| script.claim(writer))
    }

    /// Opens all that the command line asks for, once all of it is known to be safe, and the
    /// guest's log on standard output.
    pub fn outputs(&mut self, options: &RunOptions, session: &Session) -> Result<Outputs<'static>> {
        let (inspection, mut writer) = (&options.inspection, Writer::default());
        self.protect(&mut writer);
        let others = [options.outputs.input(), inspection.input()];
        others
            .into_iter()
            .flatten()
            .for_each(|it| writer.protect(it));
        self.claim(&mut writer)?;
        let for_inspector = inspection.claim(&mut writer)?;
        let claims = options.outputs.claim(&mut writer, &self.setup, session)?;

        signals::catch(inspection.has_debugger())?;
        self.inspector = inspection.open(for_inspector, &writer, options.outputs.range)?;
        let mut outputs = options.outputs.open(claims, session, !options.headless)?;
        // A debugger prints it for itself.
        if !inspection.has_debugger() {
            outputs.add(Log(say));
        }
        Ok(outputs)
    }

    /// Runs to the end. The outputs are finished after a failure too, since they show what went wrong.
    pub fn complete(
        &mut self,
        session: &mut Session,
        mut outputs: Outputs,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        let outcome = self.run_frames(session, &mut outputs, frontend);
        let outcome = first_error(outcome, outputs.finish(session));
        first_error(
            outcome,
            self.inspector.take().map_or(Ok(()), Inspector::finish),
        )
    }

    fn run_frames(
        &mut self,
        session: &mut Session,
        outputs: &mut Outputs,
        frontend: &mut dyn Frontend,
    ) -> Result<()> {
        // A state begins at a later frame, and a window can turn the machine's count back.
        let mut frames_run = 0;
        loop {
            if let Some(script) = &mut self.script
                && script.advance(&mut Stage {
                    session,
                    saves: frontend.saves(),
                    policy: self.policy,
                    updates: self.updates,
                })?
            {
                self.script = None;
                if !frontend.outlasts_script() {
                    return Ok(());
                }
            }
            if let Some(limit) = self.last_frame
                && frames_run >= u64::from(limit)
            {
                return (self.script.as_ref())
                    .map_or(Ok(()), |script| Err(script.out_of_frames(limit, session)));
            }

            let idle = &mut |machine: &Machine| frontend.idle(machine);
            if session.run_frame(self.inspector.as_mut(), idle)?.is_break() {
                return Ok(());
            }
            frames_run += 1;
            outputs.after_frame(session)?;
            let goes_on = frontend.after_frame(session, self.script.is_some());
            match (goes_on, &self.script) {
                (Ok(true), _) => {}
                (Ok(false), Some(script)) => bail!(Failure(format!(
                    "{}: the window was closed before the script had ended",
                    script.place()
                ))),
                (Err(error), Some(script)) => return Err(error.context(script.place())),
                (outcome, _) => return outcome.map(drop),
            }
        }
    }
}
