//! A session with the user's files behind it: whatever is done to it, its writes are not lost.

use std::fmt::Display;
use std::path::Path;
use std::time::Instant;

use qleap_machine::Drive;
use qleap_session::plan::Plan;
use qleap_session::rom::Image;
use qleap_session::{Moment, Session};

use crate::error::{Error, Result};
use crate::launch::Launch;
use crate::media::{Medium, Named};
use crate::saves::{Policy, Saves};

pub struct Computer {
    pub session: Session,
    /// A reset reads it again.
    pub launch: Launch,
    /// What it was last switched on with, unless that was a state.
    pub plan: Option<Plan>,
    /// What has happened that keys pressed since power-on could not bring about.
    pub interruption: Option<&'static str>,
    /// What the user should be told. A front end takes them.
    pub notices: Vec<String>,
    /// For the media of the launch. With none, their writes are dropped.
    policy: Option<Policy>,
    saves: Saves,
    /// Drives that no longer hold what the launch put in them.
    changed: Vec<Drive>,
}

impl Computer {
    /// The `notices` are its own from then on, unless it fails.
    pub fn start(
        launch: Launch,
        policy: Option<Policy>,
        notices: &mut Vec<String>,
    ) -> Result<Self> {
        let mut saves = Saves::default();
        let (session, plan) = match launch.state_file() {
            Some(_) if launch.media.len() > 1 => return Err(Error::StateWithMedia),
            Some(path) => {
                let session = launch.resume(&path, Vec::new())?;
                policy.inspect(|&policy| saves.watch_state(&session.machine, &path, policy));
                (session, None)
            }
            None => {
                let plan = launch.plan(notices)?;
                for ((drive, medium), policy) in plan.drives().zip(policy.iter().cycle()) {
                    saves.watch(drive, &Medium::of(medium, &launch.media), *policy);
                }
                (Session::start(&plan)?, Some(plan))
            }
        };
        Ok(Self {
            session,
            launch,
            plan,
            interruption: None,
            notices: std::mem::take(notices),
            policy,
            saves,
            changed: Vec::new(),
        })
    }

    pub fn tell(&mut self, notice: impl Display) {
        self.notices.push(notice.to_string());
    }

    /// Call this often, whether or not the QL is moving.
    pub fn save_what_is_due(&mut self) {
        (self.saves).poll(&self.session.machine, Instant::now(), &mut self.notices);
    }

    pub fn save_all(&mut self) -> Result<()> {
        self.saves
            .finish(&self.session.machine, &mut self.notices)
            .map(drop)
    }

    /// Empties a drive, or puts another cartridge in it. With no policy, that one's writes are dropped.
    pub fn change_cartridge(
        &mut self,
        drive: Drive,
        new: Option<&Named>,
        policy: Option<Policy>,
    ) -> Result<()> {
        // Saved first, in case the same image is to go in again.
        self.saves
            .finish_drive(drive, &self.session.machine, &mut self.notices)?;
        let medium = new.map(|named| named.open(&mut self.notices)).transpose()?;
        self.saves.forget(drive);
        self.session.machine.eject(drive);
        if let Some(medium) = medium {
            self.session.machine.insert(drive, &medium.cartridge)?;
            policy.inspect(|&policy| self.saves.watch(drive, &medium, policy));
        }
        self.changed.push(drive);
        self.interruption = Some("a cartridge was changed");
        Ok(())
    }

    /// Switches off and on. A medium that has changed at its source goes in afresh, and other
    /// cartridges stay as they are.
    pub fn restart(&mut self, why: &'static str) -> Result<()> {
        // Saved first, so that the images are read as they now stand.
        let finished = self
            .saves
            .finish(&self.session.machine, &mut self.notices)?;
        let plan = match self.launch.state_file() {
            None => self.launch.plan(&mut self.notices)?,
            Some(_) => Plan::bare(
                self.session.rom.clone(),
                self.session.machine.ram(),
                self.launch.clock(),
            ),
        };
        let mut fresh = Session::start(&plan)?;
        for drive in Drive::microdrives() {
            let old = self.plan.as_ref().and_then(|old| old.medium(drive));
            let new = plan
                .medium(drive)
                .filter(|_| !self.changed.contains(&drive));
            match new.filter(|new| old.is_none_or(|old| old.cartridge != new.cartridge)) {
                Some(new) => {
                    let medium = Medium::of(new, &self.launch.media);
                    self.policy
                        .inspect(|&policy| self.saves.watch(drive, &medium, policy));
                }
                None => match finished.cartridge(drive) {
                    Some(cartridge) => fresh.machine.insert(drive, &cartridge)?,
                    None => fresh.machine.eject(drive),
                },
            }
        }
        self.saves.count_from(&fresh.machine);
        (self.session, self.plan, self.interruption) = (fresh, Some(plan), Some(why));
        Ok(())
    }

    /// The state may need the ROMs that are running, or those `at_hand`.
    pub fn load_state(&mut self, path: &Path, mut at_hand: Vec<Image>) -> Result<()> {
        let rom = self.session.rom.clone();
        at_hand.extend([rom.system].into_iter().chain(rom.extension));
        let loaded = self.launch.resume(path, at_hand)?;
        self.save_all()?;
        self.saves
            .watch_state(&loaded.machine, path, Policy::InPlace);
        (self.session, self.interruption) = (loaded, Some("a state was loaded"));
        Ok(())
    }

    pub fn rewind_to(&mut self, moment: &Moment) -> Result<()> {
        let mut past = self.session.machine.clone();
        past.restore(&moment.snapshot)?;
        self.saves
            .rewind(&self.session.machine, &past, &mut self.notices)?;
        self.session.go_to(moment)?;
        self.interruption = Some("the QL was rewound");
        Ok(())
    }
}
