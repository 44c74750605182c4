//! A running QL with its keyboard, whether or not a window shows it.

use std::ops::ControlFlow;

use anyhow::Result;
use qleap_machine::{Machine, Message, Snapshot};
use qleap_media::charset;
use serde::{Deserialize, Serialize};

use crate::inspect::{Idle, Inspector};
use crate::keyboard::Keyboard;
use crate::keys::Chord;
use crate::media::Media;
use crate::qdos;
use crate::report::{Failure, notice};
use crate::rom::Rom;
use crate::setup::{RamSize, Setup};
use crate::state;

/// The slowest ROM, JS with 640K, takes 12 seconds to reach its prompt.
const LATEST_PROMPT: u64 = 1000;
/// JS leaves the keyboard with the prompt's console until it has loaded BOOT or given up, and keys
/// typed there are lost. Booting is over when the tape has been still for this long.
const QUIET_FRAMES: u64 = 75;
/// Two minutes, for a program that never leaves its tape alone.
const LATEST_BOOT: u64 = 6000;
/// A minute, which outlasts a FORMAT.
const KEY_PATIENCE: u64 = 3000;

/// The guest's word that its run is over.
pub type Verdict = Result<(), Failure>;

#[derive(Clone, Serialize, Deserialize)]
enum Start {
    BeforePrompt,
    AtPrompt,
    Booting { until: u64 },
    Done,
}

/// What a session adds to its machine's state. Save states hold these fields by name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Progress {
    keyboard: Keyboard,
    boot_key: Option<Chord>,
    command: Option<String>,
    start: Start,
    has_passed: bool,
}

/// All that a session needs, beside its ROM, to go on from between two frames.
pub struct Moment {
    pub snapshot: Snapshot,
    pub progress: Progress,
}

pub struct Session {
    pub machine: Machine,
    pub keyboard: Keyboard,
    /// What was in the drives at power-on.
    pub media: Media,
    pub rom: Rom,
    pub ram: RamSize,
    /// What has happened that keys pressed since power-on could not bring about.
    pub interruption: Option<&'static str>,
    boot_key: Option<Chord>,
    /// A line to type once the ROM has started.
    command: Option<String>,
    start: Start,
    /// What the guest said in the last frame.
    messages: Vec<Message>,
    has_passed: bool,
}

impl Session {
    pub fn start(setup: &Setup) -> Result<Self> {
        if let Some(path) = setup.state_file() {
            return state::load(path, setup.roms_for_state()?);
        }
        Self::power_on(setup, setup.load_rom()?, setup.load_media()?)
    }

    pub fn power_on(setup: &Setup, rom: Rom, media: Media) -> Result<Self> {
        let machine = setup.power_on(&rom, &media)?;
        let session = Self::new(machine, rom, setup.ram_size(&media));
        Ok(Self {
            boot_key: setup.key_for_prompt(&media).map(Chord::from),
            command: media.command.clone(),
            media,
            ..session
        })
    }

    pub fn resume(rom: Rom, ram: RamSize, moment: &Moment) -> Result<Self> {
        let mut session = Self::new(rom.power_on(ram.into())?, rom, ram);
        session.go_to(moment);
        Ok(session)
    }

    fn new(machine: Machine, rom: Rom, ram: RamSize) -> Self {
        Self {
            machine,
            keyboard: Keyboard::new(KEY_PATIENCE),
            media: Media::default(),
            rom,
            ram,
            interruption: None,
            boot_key: None,
            command: None,
            start: Start::BeforePrompt,
            messages: Vec::new(),
            has_passed: false,
        }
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

    pub fn go_to(&mut self, moment: &Moment) {
        self.machine.restore(&moment.snapshot);
        self.messages.clear();
        Progress {
            keyboard: self.keyboard,
            boot_key: self.boot_key,
            command: self.command,
            start: self.start,
            has_passed: self.has_passed,
        } = moment.progress.clone();
    }

    /// Breaks off if the user of a debugger quits.
    pub fn run_frame(
        &mut self,
        inspector: Option<&mut Inspector>,
        idle: Idle,
    ) -> Result<ControlFlow<()>> {
        let was_halted = self.machine.cpu().is_halted();
        self.keyboard.before_frame(&mut self.machine);
        self.messages = match inspector {
            None => {
                self.machine.run_frame();
                self.machine.take_messages()
            }
            Some(inspector) => {
                match inspector.run_frame(&mut self.machine, self.media.symbols.as_deref(), idle)? {
                    ControlFlow::Continue(messages) => messages,
                    ControlFlow::Break(()) => return Ok(ControlFlow::Break(())),
                }
            }
        };
        self.keyboard.after_frame(&self.machine);

        self.follow_start();
        if self.machine.cpu().is_halted() && !was_halted {
            notice(format_args!(
                "the 68008 halted on a double fault in frame {}",
                self.machine.frames()
            ));
        }
        self.has_passed |= matches!(self.verdict(), Some(Ok(())));
        Ok(ControlFlow::Continue(()))
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    /// The verdict that the guest gave in the last frame.
    pub fn verdict(&self) -> Option<Verdict> {
        self.messages.iter().filter_map(verdict).reduce(Result::and)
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

fn verdict(message: &Message) -> Option<Verdict> {
    match message {
        Message::Log(_) => None,
        Message::Unsupported(text) => Some(Err(Failure(charset::decode(text)))),
        Message::Verdict(0) => Some(Ok(())),
        Message::Verdict(code) => Some(Err(Failure(format!("the guest reported failure {code}")))),
    }
}
