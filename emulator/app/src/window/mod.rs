//! The QL in a window, with sound, at its true speed.

mod audio;
mod canvas;
mod computer;
mod controls;
mod display;
mod history;
mod input;
mod joysticks;
mod menu;
mod pace;
mod paste;
mod playback;
mod scale;
mod view;

use std::path::Path;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Instant;

use anyhow::Result;
use qleap_machine::Machine;

use crate::cli::RunOptions;
use crate::project::watch;
use crate::report::{self, first_error, notice};
use crate::run::{Frontend, Run};
use crate::saves::{Policy, Saves};
use crate::session::{Session, Verdict};
use crate::settings::Settings;
use crate::signals;
use audio::Audio;
use computer::Computer;
use controls::Controls;
use display::Display;
pub use display::serve;
use pace::Pacer;
use view::View;

/// Completes a run in a window, saving what the guest writes to its cartridges.
pub fn show(mut run: Run, options: &RunOptions, display: &Display) -> Result<()> {
    let view = View::new(report::copy_notices());
    let settings = Settings::load()?;
    let has_script = options.script.is_some();
    if options.is_basic && run.setup.rom.is_none() {
        run.setup.rom = Some(crate::rom::store::for_basic(settings.rom.clone())?);
    }
    let mut computer = Computer::new(run.setup, &settings, has_script);
    run.setup = computer.setup();
    let mut session = Session::start(&run.setup)?;
    let rebuilds = options
        .watch
        .then(|| watch::start(&run.setup.media))
        .transpose()?;
    if !has_script {
        computer::hand_keys_to_user(&mut session);
    }
    // The images that a script names stay as they are, so that it can run again.
    let is_in_place = options.write || !options.setup.media.is_empty();
    computer.watch(
        &session,
        if is_in_place {
            Policy::InPlace
        } else {
            Policy::Aside
        },
    );

    let first_medium = run.setup.media.first().map(|path| path.as_path());
    let controls = Controls::new(computer, &settings, first_medium);
    let mut window = Window::open(display, first_medium, &settings, view, controls)?;
    window.rebuilds = rebuilds;
    let outputs = run.outputs(options, &session)?;
    let outcome = run.complete(&mut session, outputs, &mut window);
    first_error(outcome, window.controls.computer.switch_off(&session))
}

struct Window<'a> {
    display: &'a Display,
    controls: Controls,
    view: View,
    audio: Option<Audio>,
    pacer: Pacer,
    hurries_tape: bool,
    /// From `--watch`.
    rebuilds: Option<Receiver<()>>,
}

impl<'a> Window<'a> {
    fn open(
        display: &'a Display,
        medium: Option<&Path>,
        settings: &Settings,
        view: View,
        controls: Controls,
    ) -> Result<Self> {
        let title = match medium.and_then(Path::file_name) {
            Some(name) => format!("{} - qleap", name.display()),
            None => "qleap".into(),
        };
        display.open(report::printable(&title), settings.width)?;

        let audio = Audio::open()
            .inspect_err(|error| notice(format_args!("playing without sound: {error}")))
            .ok();
        Ok(Self {
            display,
            controls,
            view,
            audio,
            pacer: Pacer::new(Instant::now()),
            hurries_tape: settings.fast_tape,
            rebuilds: None,
        })
    }

    fn draw(&mut self, machine: &Machine) {
        let (status, menu) = (self.controls.status(), self.controls.menu_lines());
        (self.display).show(self.view.compose(machine, &status, &menu, Instant::now()));
    }

    /// Shows a picture until `due`, and returns whether the window is to stay open.
    fn present(&mut self, session: &mut Session, due: Instant) -> Result<bool> {
        let stands_still = self.controls.stands_still();
        self.controls.computer.tick(session, stands_still);
        self.draw(&session.machine);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let Some(events) = self.display.poll()? else {
            return Ok(false);
        };
        self.controls.update(events, session);
        if self
            .rebuilds
            .as_ref()
            .is_some_and(|it| it.try_iter().count() > 0)
            && let Err(error) = self.controls.computer.reset(session)
        {
            report::tell(&error);
        }
        Ok(signals::caught().is_none())
    }
}

impl Frontend for Window<'_> {
    fn after_frame(&mut self, session: &mut Session, has_script: bool) -> Result<bool> {
        let controls = &mut self.controls;
        controls.has_script = has_script;
        controls.computer.after_frame(session);
        if let Some(failure) = session.verdict().and_then(Verdict::err)
            && let Err(error) = controls.computer.recover(session, &failure.0, has_script)
        {
            notice(format_args!("{error:#}"));
        }

        let is_pasting = controls.paste.feed(session);
        // Hurrying would make a held key repeat, such as the ENTER that began the load.
        let is_loading =
            self.hurries_tape && session.machine.tape_data_moved() && !controls.is_key_held();
        let may_hurry = is_loading || is_pasting || controls.fast_forwards();
        let Some(due) = self.pacer.after_frame(may_hurry, Instant::now()) else {
            return Ok(true);
        };
        if let Some(audio) = self.audio.as_mut().filter(|_| !controls.is_muted) {
            audio.play(session.machine.speaker_edges());
        }
        let mut is_open = self.present(session, due)?;
        while is_open && self.controls.stands_still() {
            let due = self.pacer.next_picture(Instant::now());
            is_open = self.present(session, due)?;
        }
        Ok(is_open)
    }

    fn idle(&mut self, machine: &Machine) -> Result<bool> {
        self.draw(machine);
        Ok(self.display.poll()?.is_some() && signals::caught().is_none())
    }

    fn saves(&mut self) -> &mut Saves {
        &mut self.controls.computer.saves
    }

    fn outlasts_script(&self) -> bool {
        true
    }
}
