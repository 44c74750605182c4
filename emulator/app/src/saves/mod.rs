//! Decides when the guest's writes go to disk.

mod changed;
mod image;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use qleap_machine::{Drive, Machine};

use crate::flush::{Flush, flushed};
use crate::media::Medium;
use crate::session::Session;
use crate::writer::WriteError;
use image::ImageFile;
pub use image::Policy;

/// From the first write that is not saved.
const DELAY: Duration = Duration::from_secs(1);
const RETRY_DELAY: Duration = Duration::from_secs(5);

/// The guest's writes could go nowhere.
#[derive(Debug, thiserror::Error)]
#[error("what the QL wrote to {0} is not saved: {1}")]
pub struct SaveError(Drive, WriteError);

/// Keeps the disk holding what the drives hold.
#[derive(Default)]
pub struct Saves {
    watches: BTreeMap<Drive, Watch>,
    changed: Vec<Drive>,
    notices: Vec<String>,
}

struct Watch {
    file: ImageFile,
    /// The drive's count of writes when it was last looked at.
    writes: u64,
    /// When to save, if anything is unsaved.
    due: Option<Instant>,
    /// What was saved came from running ahead, and the drive may yet come to something else.
    is_ahead: bool,
    /// The drive has been rewound, and not written since.
    is_rewound: bool,
    has_failed: bool,
}

impl Watch {
    fn look(&mut self, drive: Drive, machine: &Machine, now: Instant) {
        let writes = machine.tape_writes(drive);
        let is_written = std::mem::replace(&mut self.writes, writes) != writes;
        self.is_rewound &= !is_written;
        if is_written || self.is_ahead && !machine.is_running(drive) {
            self.due.get_or_insert(now + DELAY);
        }
    }

    fn save(
        &mut self,
        drive: Drive,
        finished: &Machine,
        notices: &mut Vec<String>,
    ) -> Result<(), SaveError> {
        if let Some(cartridge) = finished.cartridge(drive) {
            (self.file.save(&cartridge, notices)).map_err(|error| SaveError(drive, error))?;
        }
        if std::mem::take(&mut self.has_failed) {
            notices.push(format!("{drive} is saved now"));
        }
        (self.due, self.is_ahead) = (None, finished.tape_writes(drive) != self.writes);
        Ok(())
    }

    fn finish(
        &mut self,
        drive: Drive,
        present: &Machine,
        finished: &Machine,
        notices: &mut Vec<String>,
    ) -> Result<(), SaveError> {
        self.look(drive, present, Instant::now());
        match self.due.is_some() || self.is_ahead || finished.tape_writes(drive) != self.writes {
            true => self.save(drive, finished, notices),
            false => Ok(()),
        }
    }
}

impl Saves {
    /// For the cartridges that a session has started with, which may be those of a state.
    pub fn watch_all(&mut self, session: &Session, state: Option<&Path>, policy: Policy) {
        for (drive, medium) in session.media.drives() {
            self.watch(drive, medium, policy);
        }
        if let Some(state) = state {
            self.watch_state(&session.machine, state, policy);
        }
    }

    /// For a cartridge that has just gone in.
    pub fn watch(&mut self, drive: Drive, medium: &Medium, policy: Policy) {
        let watch = Watch {
            file: ImageFile::of(medium, policy),
            writes: 0,
            due: None,
            is_ahead: false,
            is_rewound: false,
            has_failed: false,
        };
        self.watches.insert(drive, watch);
    }

    /// For the cartridges of a state. One that replaces another in its drive is saved at once, if
    /// they differ, and the rest when they are written.
    pub fn watch_state(&mut self, machine: &Machine, state: &Path, policy: Policy) {
        for drive in Drive::all() {
            match (machine.cartridge(drive), self.watches.get_mut(&drive)) {
                (None, _) => drop(self.watches.remove(&drive)),
                (Some(_), Some(watch)) => {
                    watch.file.divert("a state was loaded");
                    watch.due = Some(Instant::now());
                }
                (Some(cartridge), None) => {
                    let medium = Medium {
                        cartridge,
                        path: state.with_extension(format!("{drive}.mdv")),
                        is_qlay_file: false,
                    };
                    self.watch(drive, &medium, policy);
                    let file = &mut self.watches.get_mut(&drive).expect("it is watched").file;
                    file.comes_from(state);
                }
            }
        }
        self.count_from(machine);
    }

    /// For a new machine, none of whose writes so far need saving.
    pub fn count_from(&mut self, machine: &Machine) {
        for (&drive, watch) in &mut self.watches {
            watch.writes = machine.tape_writes(drive);
        }
    }

    /// Saves what is due.
    pub fn poll(&mut self, machine: &Machine, now: Instant) {
        let mut ahead = None;
        for (&drive, watch) in &mut self.watches {
            watch.look(drive, machine, now);
            if watch.due.is_some_and(|due| now >= due)
                && let ahead = ahead.get_or_insert_with(|| flushed(machine, Flush::Soon))
                && let Err(error) = watch.save(drive, ahead, &mut self.notices)
            {
                watch.due = Some(now + RETRY_DELAY);
                if !std::mem::replace(&mut watch.has_failed, true) {
                    (self.notices).push(format!("{error}. Make room; qleap keeps trying"));
                }
            }
        }
    }

    /// Saves everything, from a copy of the machine that has finished with its tapes, and returns that.
    pub fn finish(&mut self, machine: &Machine) -> Result<Machine, SaveError> {
        let (finished, mut outcome) = (flushed(machine, Flush::Fully), Ok(()));
        for (&drive, watch) in &mut self.watches {
            if let Err(error) = watch.finish(drive, machine, &finished, &mut self.notices)
                && let Err(earlier) = std::mem::replace(&mut outcome, Err(error))
            {
                self.notices.push(earlier.to_string());
            }
        }
        outcome.map(|()| finished)
    }

    /// Empties a drive, once its cartridge is saved.
    pub fn eject(&mut self, machine: &mut Machine, drive: Drive) -> Result<(), SaveError> {
        if let Some(watch) = self.watches.get_mut(&drive) {
            watch.finish(
                drive,
                machine,
                &flushed(machine, Flush::Fully),
                &mut self.notices,
            )?;
        }
        self.watches.remove(&drive);
        self.changed.push(drive);
        machine.eject(drive);
        Ok(())
    }

    /// Fills an empty drive. With no policy, the guest's writes are dropped.
    pub fn insert(
        &mut self,
        machine: &mut Machine,
        drive: Drive,
        medium: &Medium,
        policy: Option<Policy>,
    ) {
        machine.insert(drive, &medium.cartridge);
        if let Some(policy) = policy {
            self.watch(drive, medium, policy);
        }
    }

    /// Whether a drive has been emptied, and so no longer holds what it was started with.
    #[cfg(feature = "window")]
    pub fn is_changed(&self, drive: Drive) -> bool {
        self.changed.contains(&drive)
    }

    /// Before going back from the `present` machine to a `past` one. The image follows the drive,
    /// and what is undone goes to a file of its own.
    pub fn rewind(&mut self, present: &Machine, past: &Machine) -> Result<(), SaveError> {
        let (mut finished, now) = (None, Instant::now());
        for (&drive, watch) in &mut self.watches {
            watch.look(drive, present, now);
            if !watch.is_rewound && (watch.is_ahead || past.tape_writes(drive) != watch.writes) {
                let finished = finished.get_or_insert_with(|| flushed(present, Flush::Fully));
                watch.save(drive, finished, &mut self.notices)?;
                watch.file.abandon();
                watch.is_rewound = true;
            }
            if watch.is_rewound {
                (watch.writes, watch.due) = (past.tape_writes(drive), Some(now + DELAY));
            }
        }
        Ok(())
    }

    /// What the user should be told, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use qleap_machine::Ram;
    use tempfile::TempDir;

    use super::*;
    use image::tests::folder_with_image;

    /// Erases some sectors of mdv1 during the first ten frames, and stops the motor.
    #[rustfmt::skip]
    const ERASER: [u16; 25] = [
        0x0003, 0x0000, 0x0000, 0x0008, // the stack and the first instruction
        0x41F9, 0x0001, 0x8020,         // lea $18020,a0
        0x117C, 0x0010, 0xFFE2,         // move.b #$10,-$1e(a0)   microdrive mode
        0x10BC, 0x0003, 0x10BC, 0x0001, // select drive 1
        0x10BC, 0x0008,                 // erase
        0x303C, 0xC000, 0x51C8, 0xFFFE, // move.w #$c000,d0; dbra d0,*
        0x10BC, 0x0002, 0x10BC, 0x0000, // pass the selection on
        0x60FE,
    ];

    struct Bench {
        folder: TempDir,
        path: PathBuf,
        machine: Machine,
        saves: Saves,
    }

    impl Bench {
        fn new() -> Self {
            let (folder, path) = folder_with_image();
            let (drive, medium) = (Drive::new(1).unwrap(), Medium::open(&path).unwrap());
            let rom = ERASER.map(u16::to_be_bytes);
            let mut machine = Machine::new(rom.as_flattened(), Ram::K128).unwrap();
            machine.insert(drive, &medium.cartridge);
            let mut saves = Saves::default();
            saves.watch(drive, &medium, Policy::InPlace);
            Self {
                folder,
                path,
                machine,
                saves,
            }
        }

        fn run(&mut self, frames: u32, now: Instant) {
            for _ in 0..frames {
                self.machine.run_frame();
                self.saves.poll(&self.machine, now);
            }
        }

        fn image(&self) -> Vec<u8> {
            fs::read(&self.path).unwrap()
        }

        fn files(&self) -> usize {
            fs::read_dir(&self.folder).unwrap().count()
        }
    }

    /// The image before the program has run, and after.
    fn images() -> (Vec<u8>, Vec<u8>) {
        let mut bench = Bench::new();
        bench.run(20, Instant::now());
        let after = bench.machine.cartridge(Drive::new(1).unwrap()).unwrap();
        assert!(bench.image() != after.to_qlay());
        (bench.image(), after.to_qlay())
    }

    #[test]
    fn a_second_after_a_write_begins_the_image_has_all_of_it_though_the_ql_is_paused() {
        let ((before, after), mut bench, start) = (images(), Bench::new(), Instant::now());
        bench.run(2, start);
        bench.run(1, start + DELAY / 2);
        assert!(bench.image() == before);
        bench.saves.poll(&bench.machine, start + DELAY);
        assert!(bench.image() == after && bench.files() == 1);
    }

    #[test]
    fn a_write_is_finished_at_exit() {
        let mut bench = Bench::new();
        bench.run(2, Instant::now());
        bench.saves.finish(&bench.machine).unwrap();
        assert!(bench.image() == images().1);
    }

    #[test]
    fn a_rewind_that_undoes_no_write_makes_no_new_file() {
        for back_to in [15, 2] {
            let mut bench = Bench::new();
            bench.run(back_to, Instant::now());
            let past = bench.machine.clone();
            bench.run(20 - back_to, Instant::now());
            bench.saves.rewind(&bench.machine, &past).unwrap();
            bench.saves.finish(&past).unwrap();
            assert!(bench.image() == images().1 && bench.files() == 1);
        }
    }

    #[test]
    fn after_a_state_is_loaded_the_image_is_left_alone() {
        let ((before, after), mut bench) = (images(), Bench::new());
        let state = bench.folder.path().join("b.qlstate");
        (bench.saves).watch_state(&bench.machine, &state, Policy::InPlace);
        bench.run(20, Instant::now());
        bench.saves.finish(&bench.machine).unwrap();
        assert!(bench.image() == before);
        assert!(fs::read(bench.path.with_extension("1.mdv")).unwrap() == after);
    }
}
