//! A running QL with its keyboard, whether or not a window shows it.

use qleap_machine::{Drive, Machine, Message, Ram, RestoreError, Snapshot};
use qleap_media::charset;
use serde::{Deserialize, Serialize};

use crate::keyboard::Keyboard;
use crate::keys::Chord;
use crate::plan::Plan;
use crate::qdos;
use crate::rom::{Rom, RomError};

/// The slowest ROM, JS with 640K, takes 12 seconds to reach its prompt.
const LATEST_PROMPT: u64 = 1000;
/// JS leaves the keyboard with the prompt's console until it has loaded BOOT or given up, and keys
/// typed there are lost. Booting is over when the tape has been still for this long.
const QUIET_FRAMES: u64 = 75;
/// Two minutes, for a program that never leaves its tape alone.
const LATEST_BOOT: u64 = 6000;
/// A minute, which outlasts a FORMAT.
const KEY_PATIENCE: u64 = 3000;

/// A second. A user's keys that were pressed earlier than that in a busy spell are not kept.
const USER_PATIENCE: u64 = 50;

/// Something that happened in a frame, which a front end may want to act on or to tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A line that the guest wrote to the debug port.
    Log(String),
    /// A test's result: 0 is a pass.
    Verdict(u8),
    /// The built-in ROM reports that a program cannot go on, for this reason.
    Stopped(String),
    /// The processor has halted on a double fault.
    Halted,
    /// The guest has written to the medium in a drive.
    MediumChanged(Drive),
}

#[derive(Clone, Serialize, Deserialize)]
enum Start {
    BeforePrompt,
    AtPrompt,
    Booting { until: u64 },
    Done,
}

/// What a session adds to its machine's state. Save states hold these fields by name.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Progress {
    keyboard: Keyboard,
    boot_key: Option<Chord>,
    command: Option<String>,
    start: Start,
    has_passed: bool,
}

/// All that a session needs, beside its ROM, to go on from between two frames.
pub struct Moment {
    pub snapshot: Snapshot,
    pub(crate) progress: Progress,
}

pub struct Session {
    pub machine: Machine,
    pub keyboard: Keyboard,
    pub rom: Rom,
    boot_key: Option<Chord>,
    /// A line to type once the ROM has started.
    command: Option<String>,
    start: Start,
    events: Vec<Event>,
    has_passed: bool,
    /// Whether the processor was halted, and each drive's count of writes, as the frame began.
    before: (bool, Vec<u64>),
}

impl Session {
    pub fn start(plan: &Plan) -> Result<Self, RomError> {
        let mut session = Self::new(plan.rom.clone(), plan.ram)?;
        session.machine.set_clock(plan.clock.seconds_since_1961());
        for (drive, medium) in plan.drives() {
            (session.machine.insert(drive, &medium.cartridge)).expect("a plan fills microdrives");
        }
        session.boot_key = plan.boot_key.map(Chord::from);
        session.command.clone_from(&plan.command);
        Ok(session)
    }

    pub(crate) fn new(rom: Rom, ram: Ram) -> Result<Self, RomError> {
        Ok(Self {
            machine: rom.power_on(ram)?,
            keyboard: Keyboard::new(KEY_PATIENCE),
            rom,
            boot_key: None,
            command: None,
            start: Start::BeforePrompt,
            events: Vec::new(),
            has_passed: false,
            before: Default::default(),
        })
    }

    /// Lifts any keys that a script or an earlier moment left down.
    pub fn hand_keys_to_user(&mut self) {
        self.keyboard.set_patience(USER_PATIENCE);
        self.keyboard.release(Chord::ALL);
        self.keyboard.move_to(Chord::NONE);
    }

    pub fn moment(&self) -> Moment {
        Moment {
            snapshot: self.machine.snapshot(),
            progress: Progress {
                keyboard: self.keyboard.clone(),
                boot_key: self.boot_key,
                command: self.command.clone(),
                start: self.start.clone(),
                has_passed: self.has_passed,
            },
        }
    }

    pub fn go_to(&mut self, moment: &Moment) -> Result<(), RestoreError> {
        self.machine.restore(&moment.snapshot)?;
        self.events.clear();
        Progress {
            keyboard: self.keyboard,
            boot_key: self.boot_key,
            command: self.command,
            start: self.start,
            has_passed: self.has_passed,
        } = moment.progress.clone();
        Ok(())
    }

    pub fn run_frame(&mut self) -> &[Event] {
        self.begin_frame();
        self.machine.run_frame();
        let messages = self.machine.take_messages();
        self.end_frame(messages)
    }

    /// For a debugger, which runs the machine itself between this and [`end_frame`](Self::end_frame).
    pub fn begin_frame(&mut self) {
        self.before.0 = self.machine.cpu().is_halted();
        self.before.1.clear();
        (self.before.1).extend(Drive::microdrives().map(|drive| self.machine.tape_writes(drive)));
        self.keyboard.before_frame(&mut self.machine);
    }

    pub fn end_frame(&mut self, messages: Vec<Message>) -> &[Event] {
        self.keyboard.after_frame(&self.machine);
        self.follow_start();
        let (machine, (was_halted, writes)) = (&self.machine, &self.before);
        let written = Drive::microdrives()
            .zip(writes)
            .filter(|&(drive, &old)| machine.tape_writes(drive) != old);
        self.events = messages.into_iter().map(Event::from).collect();
        self.events
            .extend(written.map(|(drive, _)| Event::MediumChanged(drive)));
        self.events
            .extend((machine.cpu().is_halted() && !was_halted).then_some(Event::Halted));
        self.has_passed |= self.verdict() == Some(&Event::Verdict(0));
        &self.events
    }

    /// Those of the last frame.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The guest's word in the last frame that its run is over: the first failure, or else a pass.
    pub fn verdict(&self) -> Option<&Event> {
        let ends =
            (self.events.iter()).filter(|it| matches!(it, Event::Verdict(_) | Event::Stopped(_)));
        ends.min_by_key(|it| **it == Event::Verdict(0))
    }

    /// Whether the guest has ever given the verdict 0.
    pub fn has_passed(&self) -> bool {
        self.has_passed
    }

    /// Whether the ROM is still starting up, and might lose a key pressed now.
    pub fn is_starting(&self) -> bool {
        let frames = self.machine.frames();
        match self.start {
            Start::BeforePrompt => {
                frames < LATEST_PROMPT
                    && (self.machine.key_polls() == 0 || qdos::is_present(&self.machine))
            }
            Start::Booting { .. } => true,
            Start::AtPrompt | Start::Done => false,
        }
    }

    fn follow_start(&mut self) {
        let frames = self.machine.frames();
        let booting = Start::Booting {
            until: frames + QUIET_FRAMES,
        };
        match self.start {
            Start::BeforePrompt if qdos::awaits_key(&self.machine) => {
                self.start = Start::AtPrompt;
                if let Some(key) = self.boot_key {
                    self.keyboard.tap(key);
                }
            }
            Start::AtPrompt if !self.keyboard.is_queue_empty() => self.start = booting,
            Start::Booting { until } if frames >= until => {
                self.start = Start::Done;
                let line = self
                    .command
                    .iter()
                    .flat_map(|line| line.chars().chain(['\n']));
                line.filter_map(Chord::typing)
                    .for_each(|chord| self.keyboard.type_key(chord));
            }
            Start::Booting { .. } if self.machine.tape_data_moved() && frames < LATEST_BOOT => {
                self.start = booting
            }
            _ => {}
        }
    }
}

impl From<Message> for Event {
    fn from(message: Message) -> Self {
        match message {
            Message::Log(text) => Self::Log(charset::decode(&text)),
            Message::Verdict(code) => Self::Verdict(code),
            Message::Unsupported(text) => Self::Stopped(charset::decode(&text)),
        }
    }
}
