//! The window's loop.

use std::thread;
use std::time::{Duration, Instant};

use qleap_host::media::EMPTY_DRIVE;
use qleap_host::{Computer, Launch, Settings};
use qleap_machine::Machine;
use qleap_media::text::printable;
use qleap_session::Event;
use qleap_session::pace::{Pacer, TRUE_SPEED};

use crate::action::Action;
use crate::audio::Audio;
use crate::controls::Controls;
use crate::desk::Desk;
use crate::display::{Display, Look};
use crate::error::Error;
use crate::menu::Menu;
use crate::view::View;

const HALTED: &str = "The program crashed, and the processor has stopped";

/// Runs the frames, with whatever else goes with them: a script, outputs, a debugger.
pub trait Driver {
    type Error;

    /// Returns false to end the run. While it holds the machine still it calls `idle` often, which
    /// returns false once the window is closed.
    fn run_frame(
        &mut self,
        computer: &mut Computer,
        idle: &mut dyn FnMut(&Machine) -> bool,
    ) -> Result<bool, Self::Error>;

    fn has_script(&self) -> bool;

    /// Whether something outside the window wants it closed.
    fn is_told_to_quit(&self) -> bool;

    /// Gives the launch any new build of its project, and returns whether there was one.
    fn take_rebuild(&mut self, computer: &mut Computer) -> bool;

    /// Builds any projects among the media of a launch that the user has chosen.
    fn build(&mut self, launch: &mut Launch) -> Result<(), String>;

    /// The media that it started with have given way to others.
    fn stop_watching(&mut self);

    /// Gets a copy of each notice that the window shows.
    fn tell(&mut self, notice: &str);
}

pub struct Window<'a> {
    display: &'a Display,
    look: Look,
    controls: Controls,
    view: View,
    audio: Option<Audio>,
    pacer: Pacer,
    /// The pacer's time counts from here.
    opened_at: Instant,
    /// The last failure of this QL's, which is not told again.
    failure: Option<String>,
}

impl<'a> Window<'a> {
    pub fn open(
        display: &'a Display,
        computer: &mut Computer,
        settings: Settings,
    ) -> Result<Self, Error> {
        let look = look(computer, &settings);
        display.open(look.clone(), settings.width)?;
        Ok(Self {
            display,
            look,
            controls: Controls::new(Desk::new(settings, &computer.launch)),
            view: View::default(),
            audio: Audio::open()
                .inspect_err(|error| computer.tell(format_args!("playing without sound: {error}")))
                .ok(),
            pacer: Pacer::new(Duration::ZERO),
            opened_at: Instant::now(),
            failure: None,
        })
    }

    /// Shows why the QL is not the one that was asked for.
    pub fn explain(&mut self, reason: &str, wanted: Option<Launch>, computer: &Computer) {
        let (action, scene) = (wanted.map(Action::Start), self.controls.scene(computer));
        self.controls.menu = Some(Menu::refusal(reason, action, &scene));
    }

    /// Runs until the window is closed or the driver has finished.
    pub fn run<D: Driver>(
        &mut self,
        computer: &mut Computer,
        driver: &mut D,
    ) -> Result<(), D::Error> {
        if !driver.has_script() {
            computer.session.hand_keys_to_user();
        }
        while driver.run_frame(computer, &mut |machine| self.idle(machine))? {
            self.controls.desk.has_script = driver.has_script();
            self.follow_events(computer, driver);
            let mut due = self.pace(computer);
            while let Some(time) = due {
                if !self.present(computer, driver, time) {
                    return Ok(());
                }
                let now = self.opened_at.elapsed();
                due = self
                    .controls
                    .stands_still()
                    .then(|| self.pacer.next_picture(now));
            }
        }
        Ok(())
    }

    fn follow_events(&mut self, computer: &mut Computer, driver: &mut impl Driver) {
        for event in computer.session.events().to_vec() {
            match event {
                // These follow from the failure that is on show, as an error in BOOT does from a crash.
                Event::Stopped(_) | Event::Halted if self.controls.menu.is_some() => {}
                Event::Stopped(reason) => self.fail(reason, computer, driver),
                Event::Halted => self.fail(HALTED.into(), computer, driver),
                Event::Verdict(code @ 1..) => {
                    computer.tell(format_args!("the program reported failure {code}"))
                }
                Event::Enlarged => {
                    computer.tell(Event::ENLARGED);
                    self.controls.desk.history.clear();
                }
                Event::Verdict(0) | Event::Log(_) => {}
            }
        }
    }

    fn fail(&mut self, reason: String, computer: &Computer, driver: &mut impl Driver) {
        if self.failure.replace(reason.clone()).as_ref() != Some(&reason) {
            driver.tell(&reason);
            let menu = Menu::failure(&reason, &self.controls.scene(computer));
            self.controls.menu = Some(menu).filter(|_| !driver.has_script());
        }
    }

    /// Plays the frame's sound and says until when to show it, unless it is to be hurried past.
    fn pace(&mut self, computer: &mut Computer) -> Option<Duration> {
        let (fast_forwards, session) = (self.controls.fast_forwards(), &mut computer.session);
        let (of_ql, settings) = (&mut self.controls.desk.of_ql, &self.controls.desk.settings);
        let is_loading = settings.fast_tape && session.is_loading();
        let may_hurry = of_ql.after_frame(session, is_loading) || fast_forwards;
        self.pacer.speed = settings.speed;
        let due = self
            .pacer
            .after_frame(may_hurry, self.opened_at.elapsed())?;
        let is_heard = !settings.mute && settings.speed >= TRUE_SPEED;
        if let Some(audio) = self.audio.as_mut().filter(|_| is_heard) {
            audio.play(session.machine.sound());
        }
        Some(due)
    }

    /// Shows a picture until `due`, and returns whether the window is to stay open.
    fn present(
        &mut self,
        computer: &mut Computer,
        driver: &mut impl Driver,
        due: Duration,
    ) -> bool {
        computer.keep_in_step();
        if !self.controls.stands_still() {
            (self.controls.desk.history).advance(|| computer.session.moment());
        }
        for notice in computer.notices.drain(..) {
            driver.tell(&notice);
            self.view.show_notice(&notice, Instant::now());
        }
        self.draw(&computer.session.machine, &self.controls.status());
        thread::sleep(due.saturating_sub(self.opened_at.elapsed()));
        let Some(events) = self.display.poll() else {
            return false;
        };
        if let Some(action) = self.controls.update(events, computer) {
            self.act(action, computer, driver);
        }
        if driver.take_rebuild(computer) {
            self.controls.menu.take_if(|menu| menu.is_alert());
            self.act(Action::Reset, computer, driver);
        }
        !self.controls.desk.is_closing && !driver.is_told_to_quit()
    }

    fn act(&mut self, action: Action, computer: &mut Computer, driver: &mut impl Driver) {
        if action.may_take_long() {
            self.draw(&computer.session.machine, "One moment...");
        }
        let (desk, clocks) = (&mut self.controls.desk, computer.session.machine.clocks());
        match desk.act(action.clone(), computer, &mut |it| driver.build(it)) {
            Ok(()) if matches!(action, Action::Start(_) | Action::Basic) => driver.stop_watching(),
            Ok(()) => {}
            Err(error @ (Error::Host(_) | Error::Build(_))) => {
                let (reason, scene) = (error.to_string(), self.controls.scene(computer));
                reason.lines().for_each(|line| driver.tell(line));
                // A project that does not build is no folder to be tried in other ways.
                let action = Some(action).filter(|_| matches!(error, Error::Host(_)));
                self.controls.menu = Some(Menu::refusal(&reason, action, &scene));
            }
            Err(error) => computer.tell(error),
        }
        if computer.session.machine.clocks() != clocks {
            self.failure = None;
            self.view.clear_notices();
        }
        let look = look(computer, &self.controls.desk.settings);
        if std::mem::replace(&mut self.look, look.clone()) != look {
            self.display.dress(look);
        }
    }

    fn idle(&mut self, machine: &Machine) -> bool {
        self.draw(machine, &self.controls.status());
        self.display.poll().is_some()
    }

    fn draw(&mut self, machine: &Machine, status: &str) {
        let menu = self.controls.menu.as_ref();
        (self.display).show(self.view.compose(machine, status, menu, Instant::now()));
    }
}

fn look(computer: &Computer, settings: &Settings) -> Look {
    let medium = computer.launch.media.first().map(|named| named.path());
    let name = medium.as_ref().and_then(|path| path.file_name());
    Look {
        title: match name.filter(|&it| it != EMPTY_DRIVE) {
            Some(name) => printable(&format!("{} - qleap", name.display())),
            None => "qleap".into(),
        },
        is_full_screen: settings.full_screen,
        is_soft: settings.soft_picture,
    }
}
