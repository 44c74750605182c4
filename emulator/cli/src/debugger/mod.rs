//! The debugger, with a terminal or gdb in front of it.
//!
//! The user is shown a copy of the machine, which can go back in time. The run's own machine only
//! ever goes forwards, so its script, sound and other outputs know nothing of that.

mod commands;
mod gdb;
mod gdb_target;
mod terminal;

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, ensure};
use qleap_machine::{Machine, Message};
use qleap_media::charset;

use crate::report::say;
use qleap_host::writer::Writer;
use qleap_inspect::Probe;
use qleap_inspect::stepping::{Goal, History, Scene, Stop, Stops};

/// Keeps a window alive while a debugger holds the machine still. Returns false to end the run.
pub type Idle<'a> = &'a mut dyn FnMut(&Machine) -> bool;

/// How long a console waits for its user before the window is seen to.
const IDLE_PERIOD: Duration = Duration::from_millis(20);

/// What the user wants next.
enum Order {
    Run(Goal),
    StepBack(u64),
    RunBack,
    /// Carry on with no debugger.
    Detach,
    Quit,
}

trait Console {
    /// Tells of a stop, and lets the user look around until they give an order.
    fn ask(&mut self, target: &mut Target, stop: Stop, idle: Idle) -> Result<Order>;

    /// Whether the user has asked to break in.
    fn is_interrupted(&mut self) -> bool;

    fn end(self: Box<Self>, target: &mut Target);
}

/// What a console works on.
struct Target {
    scene: Scene,
    stops: Stops,
    /// The run's count of steps. The scene's may be lower.
    present: u64,
    is_edited: bool,
    /// What gdb has asked for.
    order: Option<Order>,
}

impl Target {
    fn machine_to_edit(&mut self) -> Result<&mut Machine> {
        ensure!(
            self.scene.probe.steps == self.present,
            "the past cannot be changed; step forwards to the present first"
        );
        self.is_edited = true;
        Ok(&mut self.scene.machine)
    }
}

pub struct Debugger {
    console: Option<Box<dyn Console>>,
    /// There is one from the first frame on.
    target: Option<Target>,
    history: History,
    pending: Option<Stop>,
    /// What the guest has said, which the run hears at the end of the frame.
    messages: Vec<Message>,
}

impl Debugger {
    pub fn on_terminal(writer: Writer) -> Result<Self> {
        Ok(Self::new(terminal::Terminal::open(writer)?))
    }

    pub fn for_gdb(port: u16) -> Result<Self> {
        Ok(Self::new(gdb::Server::listen(port)?))
    }

    fn new(console: impl Console + 'static) -> Self {
        Self {
            console: Some(Box::new(console)),
            target: None,
            history: History::default(),
            pending: None,
            messages: Vec::new(),
        }
    }

    pub fn start_over(&mut self) {
        self.history = History::default();
    }

    pub fn start_frame(&mut self, machine: &Machine, probe: &Probe) {
        let Some(console) = &mut self.console else {
            return;
        };
        self.history.keep(Scene::of(machine, probe));
        self.target.get_or_insert_with(|| {
            // With no symbols there may be no program to wait for.
            let waits = !probe.has_started && !probe.symbols.is_empty();
            self.pending = (!waits).then_some(Stop::Start);
            Target {
                scene: Scene::of(machine, probe),
                stops: Stops::new(if waits { Goal::Entry } else { Goal::Nowhere }),
                present: 0,
                is_edited: false,
                order: None,
            }
        });
        if console.is_interrupted() {
            self.pending.get_or_insert(Stop::Interrupt);
        }
    }

    pub fn follow(&mut self, machine: &Machine, probe: &Probe) {
        if let (Some(target), Some(_)) = (&self.target, &self.console) {
            self.pending = target.stops.check(machine, probe);
        }
    }

    /// If the run has stopped, stays with the user until it is to go on.
    pub fn attend(
        &mut self,
        machine: &mut Machine,
        probe: &Probe,
        idle: Idle,
    ) -> Result<ControlFlow<()>> {
        let (Some(mut stop), Some(target), Some(console)) =
            (self.pending.take(), &mut self.target, &mut self.console)
        else {
            return Ok(ControlFlow::Continue(()));
        };
        hear(machine, &mut self.messages);
        (target.scene, target.present) = (Scene::of(machine, probe), probe.steps);
        loop {
            let order = console.ask(target, stop, idle)?;
            if std::mem::take(&mut target.is_edited) {
                machine.clone_from(&target.scene.machine);
                self.history.keep(target.scene.clone());
            }
            let Target {
                scene,
                stops,
                present,
                ..
            } = target;
            stop = match order {
                Order::StepBack(count) => self.history.step_back(scene, count),
                Order::RunBack => self.history.run_back(scene, stops),
                Order::Run(goal) => {
                    stops.goal = goal;
                    match self.history.replay(scene, stops, *present) {
                        Some(stop) => stop,
                        None => return Ok(ControlFlow::Continue(())),
                    }
                }
                Order::Detach => {
                    self.console = None;
                    return Ok(ControlFlow::Continue(()));
                }
                Order::Quit => {
                    self.console = None;
                    return Ok(ControlFlow::Break(()));
                }
            };
        }
    }

    pub fn take_messages(&mut self, machine: &mut Machine) -> Vec<Message> {
        hear(machine, &mut self.messages);
        std::mem::take(&mut self.messages)
    }

    pub fn finish(self) {
        if let (Some(console), Some(mut target)) = (self.console, self.target) {
            console.end(&mut target);
        }
    }
}

/// The log is printed here, so that at a stop it is up to date.
fn hear(machine: &mut Machine, messages: &mut Vec<Message>) {
    for message in machine.take_messages() {
        if let Message::Log(text) = &message {
            say(&charset::decode(text));
        }
        messages.push(message);
    }
}
