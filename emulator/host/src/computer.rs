//! A session with the user's files behind it: whatever is done to it, its writes are not lost.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Instant;

use qleap_machine::{Drive, DriveKind, Machine};
use qleap_session::plan::{CardName, Plan};
use qleap_session::rom::Image;
use qleap_session::{Moment, Session};

use crate::error::{Error, Result};
use crate::kept::Kept;
use crate::launch::Launch;
use crate::media::{EMPTY_DRIVE, Medium, Named};
use crate::saves::{Policy, Saves};
use crate::writer::Writer;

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
    /// For the media of the launch. With none, their writes are dropped, and nothing that is kept
    /// for the user has a say in them.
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
        saves.has_dates = launch.has_local_time;
        let (session, plan) = match launch.state_file() {
            Some(_) if launch.media.len() > 1 => return Err(Error::StateWithMedia),
            Some(path) => {
                let mut session = launch.resume(&path, Vec::new())?;
                policy.inspect(|&policy| saves.watch_state(&mut session.machine, &path, policy));
                (session, None)
            }
            None => {
                let (plan, media) = launch.plan(&Kept::new(policy.is_none()), notices)?;
                let mut session = Session::start(&plan)?;
                for ((drive, medium), &policy) in media.into_iter().zip(policy.iter().cycle()) {
                    saves.watch(drive, medium, policy, &mut session.machine);
                }
                (session, Some(plan))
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

    /// Puts another QL in its place, which saves in place. After an error this one carries on.
    pub fn replace(&mut self, launch: Launch) -> Result<()> {
        // Saved first, in case the same images are to be read again.
        self.save_all()?;
        let mut new = Self::start(launch, Some(Policy::InPlace), &mut self.notices)?;
        new.saves.overlooked = std::mem::take(&mut self.saves.overlooked);
        new.interruption = Some("something else was started");
        *self = new;
        Ok(())
    }

    /// Starts again with the same media, in a QL with the ROMs, RAM and cards of another launch.
    /// After an error this one carries on.
    pub fn refit(&mut self, mut launch: Launch) -> Result<()> {
        // A state would bring its own machine.
        if launch.state_file().is_some() {
            launch = launch.with_media(&[EMPTY_DRIVE.into()]);
        }
        let old = std::mem::replace(&mut self.launch, launch);
        let restarted = self.restart("the QL was changed");
        restarted.inspect_err(|_| self.launch = old)
    }

    /// What it is named after: its first medium, or the built-in game.
    pub fn subject(&self) -> PathBuf {
        let mut media = self.launch.media.iter().map(Named::path);
        let game = || Some(self.plan.as_ref()?.drives().next()?.1.name.clone().into());
        let first = media.find(|it| !it.ends_with(EMPTY_DRIVE)).or_else(game);
        first.unwrap_or_else(|| "qleap".into())
    }

    /// The file or folder that a drive's medium came from, if its writes are kept.
    pub fn source(&self, drive: Drive) -> Option<&Path> {
        self.saves.source(drive)
    }

    pub fn tell(&mut self, notice: impl Display) {
        self.notices.push(notice.to_string());
    }

    /// Keeps the run's own outputs out of any live folder that they are written to.
    pub fn overlook(&mut self, writer: &Writer) {
        self.saves.overlooked.clone_from(writer.outputs());
    }

    /// Saves what is due, and takes in what has changed in folders. Call this often, whether or not
    /// the QL is moving.
    pub fn keep_in_step(&mut self) {
        let machine = &mut self.session.machine;
        if self.saves.take_in(machine, &mut self.notices) {
            self.interruption = Some("a file changed in a folder");
        }
        self.saves.poll(machine, Instant::now(), &mut self.notices);
    }

    pub fn save_all(&mut self) -> Result<()> {
        self.saves
            .finish(&self.session.machine, &mut self.notices)
            .map(drop)
    }

    /// Empties a drive, or puts another medium in it. With no policy, that one's writes are dropped.
    pub fn change_medium(
        &mut self,
        drive: Drive,
        new: Option<&Named>,
        policy: Option<Policy>,
    ) -> Result<()> {
        let machine = &mut self.session.machine;
        let place = Some(machine.place(drive)).filter(|it| it.kind() == DriveKind::Mdv);
        let drive = place.ok_or(Error::NoSuchDrive(drive))?;
        // Saved first, in case the same image is to go in again.
        self.saves.finish_drive(drive, machine, &mut self.notices)?;
        let kept = Kept::new(policy.is_none());
        let medium = new.map(|it| it.open(machine.has_disk_drives(), &kept, &mut self.notices));
        match medium.transpose()? {
            Some(medium) => {
                machine.fill(drive, &medium.contents)?;
                self.saves.forget(drive);
                policy.inspect(|&policy| self.saves.watch(drive, medium, policy, machine));
            }
            None => {
                machine.eject(drive);
                self.saves.forget(drive);
            }
        }
        self.changed.push(drive);
        self.interruption = Some("a medium was changed");
        Ok(())
    }

    /// Switches off and on. A medium that has changed at its source goes in afresh, and others stay
    /// as they are.
    pub fn restart(&mut self, why: &'static str) -> Result<()> {
        // Saved first, so that the images are read as they now stand.
        let finished = (self.saves).finish(&self.session.machine, &mut self.notices)?;
        if self.launch.state_file().is_some() {
            self.session = self.session.restarted(&finished, self.launch.clock());
        } else {
            self.start_anew(&finished)?;
        }
        self.saves.count_from(&self.session.machine);
        self.interruption = Some(why);
        Ok(())
    }

    fn start_anew(&mut self, finished: &Machine) -> Result<()> {
        let mut launch = self.launch.clone();
        let has_disk = Drive::microdrives().any(|it| finished.disk(it).is_some());
        (launch.choices.cards).extend(has_disk.then_some(CardName::Drives));
        let (plan, mut media) =
            launch.plan(&Kept::new(self.policy.is_none()), &mut self.notices)?;
        let mut fresh = Session::start(&plan)?;
        let old = |drive| self.plan.as_ref().and_then(|it| it.medium(drive));
        let is_new = |(drive, new): &(Drive, Medium)| {
            old(*drive).is_none_or(|old| old.contents != new.contents)
        };
        media.retain(|it| !self.changed.contains(&it.0) && is_new(it));
        for drive in Drive::microdrives().filter(|&drive| media.iter().all(|it| it.0 != drive)) {
            match finished.contents(drive) {
                Some(contents) => fresh.machine.fill(drive, &contents)?,
                None => fresh.machine.eject(drive),
            }
        }
        for ((drive, medium), &policy) in media.into_iter().zip(self.policy.iter().cycle()) {
            self.saves.watch(drive, medium, policy, &mut fresh.machine);
        }
        (self.session, self.plan) = (fresh, Some(plan));
        Ok(())
    }

    /// The state may need the ROMs that are running, or those `at_hand`.
    pub fn load_state(&mut self, path: &Path, mut at_hand: Vec<Image>) -> Result<()> {
        let rom = self.session.rom.clone();
        at_hand.extend([rom.system].into_iter().chain(rom.extension));
        let mut loaded = self.launch.resume(path, at_hand)?;
        self.save_all()?;
        self.saves
            .watch_state(&mut loaded.machine, path, Policy::InPlace);
        (self.session, self.interruption) = (loaded, Some("a state was loaded"));
        Ok(())
    }

    pub fn rewind_to(&mut self, moment: &Moment) -> Result<()> {
        let mut past = self.session.machine.clone();
        past.restore(&moment.snapshot)?;
        self.saves
            .rewind(&self.session.machine, &past, &mut self.notices)?;
        self.session.go_to(moment)?;
        self.saves.after_rewind(&mut self.session.machine);
        self.interruption = Some("the QL was rewound");
        Ok(())
    }
}
