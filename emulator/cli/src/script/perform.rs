//! What each command does.

use std::collections::VecDeque;

use anyhow::{Context, Error, Result, bail, ensure};
use qleap_machine::{Contents, Machine, Picture};

use super::files::Files;
use super::parse::{Command, Step};
use super::updates::Updates;
use super::words::Bytes;
use crate::project;
use crate::report::Failure;
use crate::watch::Watch;
use qleap_host::{Computer, Policy};
use qleap_session::flush::{Flush, flushed};
use qleap_session::{Event, Signal, qdos};

/// More lines than a guest can log in a frame.
const MOST_UNREAD: usize = 10_000;

/// A click is down for this many frames, and then up for as many.
const CLICK_FRAMES: usize = 5;

/// What a script acts on.
pub struct Stage<'a> {
    pub computer: &'a mut Computer,
    /// Where the writes to a cartridge that it inserts belong, unless they are dropped.
    pub policy: Option<Policy>,
    pub updates: Option<&'a Updates>,
}

/// How far the current step has got.
#[derive(Default)]
pub struct Progress {
    frames: u32,
    taps: usize,
    /// The picture on show, and the frame of the step in which it came.
    shown: Option<(Picture, u32)>,
    watch: Option<Watch>,
    /// The guest's lines that no `wait-log` has passed over. They outlast the step.
    log: VecDeque<String>,
}

impl Progress {
    pub fn hear(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Log(line) = event {
                self.log.push_back(line.clone());
            }
        }
        self.log.drain(..self.log.len().saturating_sub(MOST_UNREAD));
    }

    pub fn next_step(&mut self) {
        *self = Self {
            log: std::mem::take(&mut self.log),
            ..Self::default()
        };
    }

    /// Returns whether the step is done. If not, it is attempted again after a frame.
    pub fn attempt(
        &mut self,
        step: &Step,
        stage: &mut Stage,
        files: &Files,
        place: impl Fn() -> String,
    ) -> Result<bool> {
        let is_late = step.timeout.is_some_and(|timeout| self.frames >= timeout);
        match (&step.command, stage.updates) {
            (Command::ExpectScreen(reference), Some(updates)) => {
                updates.wish(reference, &stage.computer.session.machine, place())?
            }
            (Command::WaitScreen(reference), Some(updates)) => {
                if self.frames == 0 {
                    self.watch = updates.load(reference).map(|it| reference.watch(it));
                }
                ensure!(
                    self.watch.is_some() || step.timeout.is_some(),
                    "a new reference is taken at the `timeout`; give one"
                );
                let machine = &stage.computer.session.machine;
                if !is_late
                    && !self
                        .watch
                        .as_mut()
                        .is_some_and(|it| it.is_shown(machine.frames(), &machine.picture()))
                {
                    self.frames += 1;
                    return Ok(false);
                }
                updates.wish(reference, machine, place())?
            }
            (command, _) if self.perform(command, stage, files)? => {}
            (command, _) if is_late => {
                let reason = format!("timed out after {} frames", self.frames);
                return Err(self.give_up(
                    Some(command),
                    reason,
                    &stage.computer.session.machine,
                    files,
                ));
            }
            _ => {
                self.frames = self.frames.saturating_add(1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn perform(&mut self, command: &Command, stage: &mut Stage, files: &Files) -> Result<bool> {
        let session = &mut stage.computer.session;
        let machine = &mut session.machine;
        match command {
            Command::Setup(_) => {}
            Command::Wait { frames } => return Ok(self.frames >= *frames),
            Command::WaitMem(bytes) => return Ok(expect_memory(bytes, machine).is_ok()),
            Command::WaitScreen(reference) => {
                if self.watch.is_none() && !reference.path.exists() {
                    reference.expect(machine, files)?;
                }
                let watch = match &mut self.watch {
                    Some(watch) => watch,
                    none => none.insert(reference.watch(reference.load()?)),
                };
                return Ok(watch.is_shown(machine.frames(), &machine.picture()));
            }
            Command::WaitStill { frames } => return Ok(self.still_frames(machine) >= *frames),
            Command::WaitLog(text) => {
                let mut unread = std::iter::from_fn(|| self.log.pop_front());
                return Ok(unread.any(|line| line.contains(text)));
            }
            Command::WaitPass => return Ok(session.has_passed()),
            Command::ExpectMem(bytes) => expect_memory(bytes, machine)?,
            Command::ExpectScreen(reference) => reference.expect(machine, files)?,

            Command::Press(chord) => {
                if self.taps == 0 && session.keyboard.is_queue_empty() && !session.is_starting() {
                    session.keyboard.tap(*chord);
                    self.taps = 1;
                }
                return Ok(self.taps == 1 && session.keyboard.is_settled());
            }
            Command::Type(chords) => {
                let Some(&chord) = chords.get(self.taps) else {
                    return Ok(session.keyboard.is_settled());
                };
                // Programs that read the key rows never empty the queue, so only text waits for room in it.
                let has_room = !qdos::is_key_queue_full(machine);
                if has_room && session.keyboard.is_ready_for_key() && !session.is_starting() {
                    session.keyboard.type_key(chord);
                    self.taps += 1;
                }
                return Ok(false);
            }
            Command::Signal(signal) => session.signal(signal.clone()),
            Command::Click(buttons) => {
                let is_moving = machine
                    .mouse()
                    .is_some_and(|it| it.is_in_use() && !it.is_still());
                match self.taps {
                    0 if is_moving => return Ok(false),
                    0 => session.signal(Signal::Buttons(*buttons)),
                    CLICK_FRAMES => session.signal(Signal::Buttons([false; 2])),
                    _ => {}
                }
                self.taps += 1;
                return Ok(self.taps > 2 * CLICK_FRAMES);
            }
            Command::Hold(chord) => session.keyboard.hold(*chord),
            Command::Release(chord) => session.keyboard.release(*chord),
            Command::Insert { drive, path } => {
                let named = project::named(path)?;
                (stage.computer).change_medium(*drive, Some(&named), stage.policy)?;
            }
            Command::Eject(drive) => stage.computer.change_medium(*drive, None, None)?,
            Command::Poke(bytes) => {
                for (address, &value) in (bytes.address..).zip(&bytes.values) {
                    machine.poke(address, value);
                    ensure!(
                        machine.peek(address) == value,
                        "there is no RAM at ${address:x}"
                    );
                }
            }

            Command::Screenshot(path) => {
                files.write(path, &qleap_compare::to_png(&machine.picture()))?
            }
            Command::ScreenDump(path) => files.write(path, machine.screen_memory())?,
            Command::DumpMem {
                address,
                length,
                path,
            } => {
                let bytes: Vec<u8> = (*address..address + length)
                    .map(|at| machine.peek(at))
                    .collect();
                files.write(path, &bytes)?;
            }
            Command::SaveCartridge { drive, path } => {
                let cartridge =
                    match flushed(machine, Flush::AfterCommand).contents(machine.place(*drive)) {
                        Some(Contents::Tape(cartridge)) => cartridge,
                        Some(Contents::Disk(disk)) => {
                            disk.to_cartridge().with_context(|| drive.to_string())?
                        }
                        None => bail!("{drive} holds no cartridge"),
                    };
                files.write(path, &cartridge.to_qlay())?;
            }
        }
        Ok(true)
    }

    /// A picture is not still while a drive is moving data, since a program is then loading.
    fn still_frames(&mut self, machine: &Machine) -> u32 {
        let picture = machine.picture();
        match &self.shown {
            Some((shown, since)) if *shown == picture && !machine.data_moved() => {
                self.frames - since
            }
            _ => {
                self.shown = Some((picture, self.frames));
                0
            }
        }
    }

    /// The failure of a command that has waited in vain, with what came closest.
    pub fn give_up(
        &self,
        command: Option<&Command>,
        reason: String,
        machine: &Machine,
        files: &Files,
    ) -> Error {
        let found = match (command, &self.watch) {
            (Some(Command::WaitMem(bytes)), _) => {
                expect_memory(bytes, machine).map_err(Error::from)
            }
            (Some(Command::WaitScreen(reference)), Some(watch)) => {
                reference.expect_closest(watch, files)
            }
            (Some(Command::WaitScreen(reference)), None) => reference.expect(machine, files),
            _ => Ok(()),
        };
        match found {
            Err(error) => error.context(reason),
            Ok(()) => Failure(reason).into(),
        }
    }
}

fn expect_memory(bytes: &Bytes, machine: &Machine) -> Result<(), Failure> {
    let mut expected = (bytes.address..).zip(&bytes.values);
    match expected.find(|&(address, &value)| machine.peek(address) != value) {
        Some((address, value)) => {
            let found = machine.peek(address);
            Err(Failure(format!(
                "${address:x} holds ${found:02x}, not ${value:02x}"
            )))
        }
        None => Ok(()),
    }
}
