//! What the user can do to the QL from outside it, without losing what it has written.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use qleap_machine::Drive;

use super::history::History;
use crate::clock::Clock;
use crate::keys::Chord;
use crate::media::{Media, Medium};
use crate::report::notice;
use crate::rom::{self, HOW_TO_GET_ONE, store};
use crate::saves::{Policy, Saves};
use crate::session::{Moment, Session};
use crate::settings::Settings;
use crate::setup::{RamSize, Setup};
use crate::state;

/// A second. Keys pressed earlier than that in a busy spell are not kept for the guest.
const KEY_PATIENCE: u64 = 50;
/// How the built-in ROM says that another might have managed.
const SHORTCOMING: &str = "Use --rom";
/// More characters than it takes to get through a game's menus.
const TYPING_WORTH_KEEPING: usize = 40;

pub struct Computer {
    /// As the user gave it, apart from a ROM that has taken over.
    given: Setup,
    /// What the settings say about the machine.
    preferred: Setup,
    pub saves: Saves,
    policy: Policy,
    history: History<Moment>,
    has_written: bool,
    /// How many characters the user has given the QL since it started.
    pub typed: usize,
}

impl Computer {
    pub fn new(given: Setup, settings: &Settings, has_script: bool) -> Self {
        let preferred = Setup {
            rom: settings.rom.clone(),
            extension_rom: settings.extension_rom.clone(),
            ram: settings.ram.filter(|&ram| ram != RamSize::K128),
            ..Setup::default()
        };
        Self {
            given,
            // A script must meet the same machine wherever it runs.
            preferred: if has_script {
                Setup::default()
            } else {
                preferred
            },
            saves: Saves::default(),
            history: History::new(settings.rewind_seconds),
            policy: Policy::InPlace,
            has_written: false,
            typed: 0,
        }
    }

    /// The machine to switch on now.
    pub fn setup(&self) -> Setup {
        let mut setup = self.given.clone();
        setup.clock = setup.clock.or_else(Clock::local);
        setup.ram = setup.ram.or(self.preferred.ram);
        let system = setup.rom_file().and_then(|name| rom::open(name).ok());
        if setup.extension_rom.is_none() && system.is_some_and(|it| it.leaves_slot_free()) {
            (setup.extension_rom).clone_from(&self.preferred.extension_rom);
        }
        setup
    }

    /// Begins to save what is written to the cartridges that a session has started with.
    pub fn watch(&mut self, session: &Session, policy: Policy) {
        self.policy = policy;
        (self.saves).watch_all(session, self.given.state_file(), policy);
    }

    pub fn after_frame(&mut self, session: &Session) {
        self.has_written |= Drive::all().any(|drive| session.machine.is_written(drive));
    }

    /// Follows each picture that is shown, whether or not the QL has moved.
    pub fn tick(&mut self, session: &Session, stands_still: bool) {
        self.saves.poll(&session.machine, Instant::now());
        self.saves.take_notices().into_iter().for_each(notice);
        if !stands_still {
            self.history.advance(|| session.moment());
        }
    }

    pub fn switch_off(&mut self, session: &Session) -> Result<()> {
        let saved = self.saves.finish(&session.machine);
        self.saves.take_notices().into_iter().for_each(notice);
        Ok(saved.map(drop)?)
    }

    /// Tells of a failure that the guest reported, and tries the user's ROM if that might do better.
    pub fn recover(&mut self, session: &mut Session, report: &str, has_script: bool) -> Result<()> {
        let is_free_to_choose = self.given.rom.is_none()
            && self.given.state_file().is_none()
            && !(has_script || self.has_written);
        let lack = report.split_once(SHORTCOMING).map(|(lack, _)| lack.trim());
        let Some(lack) = lack.filter(|_| session.rom.is_builtin && is_free_to_choose) else {
            notice(report);
            return Ok(());
        };
        if self.typed > TYPING_WORTH_KEEPING {
            notice(format_args!("{report} Hold F7 to see what you typed"));
            return Ok(());
        }
        let Some(rom) = self.users_rom() else {
            notice(format_args!("{lack} {HOW_TO_GET_ONE}; then start again"));
            return Ok(());
        };
        let previous = self.given.rom.replace(rom);
        let fresh = Session::start(&self.setup())
            .inspect_err(|_| self.given.rom = previous)
            .with_context(|| format!("{lack} Your own ROM cannot take over"))?;
        let name = fresh.rom.system.description();
        notice(format_args!("{lack} Restarting on {name}"));
        self.restart(session, fresh, "the ROM changed")
    }

    fn users_rom(&self) -> Option<PathBuf> {
        self.preferred.rom.clone().or_else(store::favourite)
    }

    pub fn reset(&mut self, session: &mut Session) -> Result<()> {
        // Saved first, so that the images are read as they now stand.
        let finished = self.saves.finish(&session.machine)?;
        let fresh = match self.given.state_file() {
            Some(_) => {
                let setup = Setup {
                    ram: Some(session.ram),
                    ..self.setup()
                };
                Session::power_on(&setup, session.rom.clone(), Media::default())?
            }
            None => Session::start(&self.setup())?,
        };
        session.machine = finished;
        self.restart(session, fresh, "the QL was reset")
    }

    /// A medium that has changed at its source goes in afresh. Other cartridges stay as they are.
    fn restart(
        &mut self,
        session: &mut Session,
        mut fresh: Session,
        why: &'static str,
    ) -> Result<()> {
        for drive in Drive::all() {
            let [old, new] = [&*session, &fresh].map(|session| {
                let mut drives = session.media.drives();
                drives.find_map(|(filled, medium)| (filled == drive).then_some(medium))
            });
            let is_new = |new: &&Medium| old.is_none_or(|old| old.cartridge != new.cartridge);
            match new.filter(is_new) {
                Some(new) if !self.saves.is_changed(drive) => {
                    self.saves.watch(drive, new, self.policy)
                }
                _ => match session.machine.cartridge(drive) {
                    Some(cartridge) => fresh.machine.insert(drive, &cartridge),
                    None => fresh.machine.eject(drive),
                },
            }
        }
        self.saves.count_from(&fresh.machine);
        self.take_over(session, fresh, why);
        Ok(())
    }

    pub fn load_state(&mut self, session: &mut Session, path: &Path) -> Result<()> {
        let mut roms = vec![session.rom.system.clone()];
        roms.extend(session.rom.extension.clone());
        let named = [&self.preferred.rom, &self.preferred.extension_rom];
        roms.extend(named.into_iter().flatten().flat_map(|name| rom::open(name)));
        let mut loaded = state::load(path, roms)?;

        self.saves.finish(&session.machine)?;
        self.saves
            .watch_state(&loaded.machine, path, Policy::InPlace);
        loaded.media = std::mem::take(&mut session.media);
        self.take_over(session, loaded, "a state was loaded");
        Ok(())
    }

    fn take_over(&mut self, session: &mut Session, next: Session, why: &'static str) {
        *session = next;
        session.interruption = Some(why);
        hand_keys_to_user(session);
        self.history.clear();
        self.typed = 0;
    }

    /// Goes back a little, if there is anything to go back to.
    pub fn rewind(&mut self, session: &mut Session) -> Result<()> {
        if let Some(moment) = self.history.retreat() {
            let mut past = session.machine.clone();
            past.restore(&moment.snapshot);
            self.saves.rewind(&session.machine, &past)?;
            session.go_to(moment);
            session.interruption = Some("the QL was rewound");
            hand_keys_to_user(session);
        }
        Ok(())
    }

    pub fn change_cartridge(
        &mut self,
        session: &mut Session,
        drive: Drive,
        path: Option<&Path>,
    ) -> Result<()> {
        let machine = &mut session.machine;
        ensure!(
            !(machine.is_running(drive) && machine.is_written(drive)),
            "{drive} may be writing; wait for its light to go out"
        );
        // Saved first, in case the same image is to go in again.
        self.saves.finish(machine)?;
        let medium = path.map(Medium::open).transpose()?;
        self.saves.eject(machine, drive)?;
        if let Some(medium) = medium {
            (self.saves).insert(machine, drive, &medium, Some(Policy::InPlace));
        }
        session.interruption = Some("a cartridge was changed");
        self.history.clear();
        Ok(())
    }
}

/// Lifts any keys that were down when the session was stored.
pub fn hand_keys_to_user(session: &mut Session) {
    session.keyboard.set_patience(KEY_PATIENCE);
    session.keyboard.release(Chord::ALL);
    session.keyboard.move_to(Chord::NONE);
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Whether the user's ROM takes over when the built-in one reports a lack.
    fn restarts(before: impl Fn(&mut Computer)) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let rom = folder.path().join("own.rom");
        fs::write(&rom, qleap_roms::BUILTIN_ROM).unwrap();
        let settings = Settings {
            rom: Some(rom),
            ..Settings::default()
        };
        let mut computer = Computer::new(Setup::default(), &settings, false);
        let mut session = Session::start(&computer.setup()).unwrap();
        before(&mut computer);
        (computer.recover(&mut session, "No FOR. Use --rom", false)).unwrap();
        !session.rom.is_builtin
    }

    #[test]
    fn the_users_rom_takes_over_unless_something_would_be_lost() {
        assert!(restarts(|computer| computer.typed = 3));
        assert!(!restarts(|computer| computer.typed = 200));
        assert!(!restarts(|computer| computer.has_written = true));
    }
}
