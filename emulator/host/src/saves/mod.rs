//! Decides when the guest's writes go to disk.

mod changed;
mod image;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{Duration, Instant};

use qleap_machine::{Drive, Machine};

use qleap_session::flush::{Flush, flushed};

use crate::error::{Error, Result};
use crate::media::Medium;
use image::ImageFile;
pub use image::Policy;

/// From the first write that is not saved.
const DELAY: Duration = Duration::from_secs(1);
const RETRY_DELAY: Duration = Duration::from_secs(5);

/// Keeps the disk holding what the drives hold.
#[derive(Default)]
pub struct Saves {
    watches: BTreeMap<Drive, Watch>,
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

    fn save(&mut self, drive: Drive, finished: &Machine, notices: &mut Vec<String>) -> Result<()> {
        if let Some(cartridge) = finished.cartridge(drive) {
            (self.file.save(&cartridge, notices)).map_err(|error| Error::Unsaved(drive, error))?;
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
    ) -> Result<()> {
        self.look(drive, present, Instant::now());
        match self.due.is_some() || self.is_ahead || finished.tape_writes(drive) != self.writes {
            true => self.save(drive, finished, notices),
            false => Ok(()),
        }
    }
}

impl Saves {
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
        for drive in Drive::microdrives() {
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
    pub fn poll(&mut self, machine: &Machine, now: Instant, notices: &mut Vec<String>) {
        let mut ahead = None;
        for (&drive, watch) in &mut self.watches {
            watch.look(drive, machine, now);
            if watch.due.is_some_and(|due| now >= due)
                && let ahead = ahead.get_or_insert_with(|| flushed(machine, Flush::Soon))
                && let Err(error) = watch.save(drive, ahead, notices)
            {
                watch.due = Some(now + RETRY_DELAY);
                if !std::mem::replace(&mut watch.has_failed, true) {
                    notices.push(format!("{error}. Make room; qleap keeps trying"));
                }
            }
        }
    }

    /// Saves everything, from a copy of the machine that has finished with its tapes, and returns that.
    pub fn finish(&mut self, machine: &Machine, notices: &mut Vec<String>) -> Result<Machine> {
        let (finished, mut outcome) = (flushed(machine, Flush::Fully), Ok(()));
        for (&drive, watch) in &mut self.watches {
            if let Err(error) = watch.finish(drive, machine, &finished, notices)
                && let Err(earlier) = std::mem::replace(&mut outcome, Err(error))
            {
                notices.push(earlier.to_string());
            }
        }
        outcome.map(|()| finished)
    }

    /// Saves one drive's cartridge, before it comes out.
    pub fn finish_drive(
        &mut self,
        drive: Drive,
        machine: &Machine,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let watch = self.watches.get_mut(&drive);
        watch.map_or(Ok(()), |it| {
            it.finish(drive, machine, &flushed(machine, Flush::Fully), notices)
        })
    }

    pub fn forget(&mut self, drive: Drive) {
        self.watches.remove(&drive);
    }

    /// Before going back from the `present` machine to a `past` one. The image follows the drive,
    /// and what is undone goes to a file of its own.
    pub fn rewind(
        &mut self,
        present: &Machine,
        past: &Machine,
        notices: &mut Vec<String>,
    ) -> Result<()> {
        let (mut finished, now) = (None, Instant::now());
        for (&drive, watch) in &mut self.watches {
            watch.look(drive, present, now);
            if !watch.is_rewound && (watch.is_ahead || past.tape_writes(drive) != watch.writes) {
                let finished = finished.get_or_insert_with(|| flushed(present, Flush::Fully));
                watch.save(drive, finished, notices)?;
                watch.file.abandon();
                watch.is_rewound = true;
            }
            if watch.is_rewound {
                (watch.writes, watch.due) = (past.tape_writes(drive), Some(now + DELAY));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use qleap_machine::Config;
    use qleap_test_programs as programs;
    use tempfile::TempDir;

    use super::*;
    use crate::media::Named;
    use image::tests::folder_with_image;

    struct Bench {
        folder: TempDir,
        path: PathBuf,
        machine: Machine,
        saves: Saves,
    }

    impl Bench {
        fn new() -> Self {
            let (folder, path) = folder_with_image();
            let (drive, medium) = (
                Drive::mdv(1).unwrap(),
                Named::Path(path.clone()).open(&mut Vec::new()).unwrap(),
            );
            let erase_for_ten_frames = vec![programs::erase(); 10].concat();
            let code = [
                programs::start_drive_1(),
                erase_for_ten_frames,
                programs::stop_drive_1(),
                programs::STAY.into(),
            ];
            let mut machine = Machine::new(&Config::new(&programs::rom(&code.concat()))).unwrap();
            machine.insert(drive, &medium.cartridge).unwrap();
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
                self.saves.poll(&self.machine, now, &mut Vec::new());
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
        let after = bench.machine.cartridge(Drive::mdv(1).unwrap()).unwrap();
        assert!(bench.image() != after.to_qlay());
        (bench.image(), after.to_qlay())
    }

    #[test]
    fn a_second_after_a_write_begins_the_image_has_all_of_it_though_the_ql_is_paused() {
        let ((before, after), mut bench, start) = (images(), Bench::new(), Instant::now());
        bench.run(2, start);
        bench.run(1, start + DELAY / 2);
        assert!(bench.image() == before);
        bench
            .saves
            .poll(&bench.machine, start + DELAY, &mut Vec::new());
        assert!(bench.image() == after && bench.files() == 1);
    }

    #[test]
    fn a_write_is_finished_at_exit() {
        let mut bench = Bench::new();
        bench.run(2, Instant::now());
        bench.saves.finish(&bench.machine, &mut Vec::new()).unwrap();
        assert!(bench.image() == images().1);
    }

    #[test]
    fn a_rewind_that_undoes_no_write_makes_no_new_file() {
        for back_to in [15, 2] {
            let mut bench = Bench::new();
            bench.run(back_to, Instant::now());
            let past = bench.machine.clone();
            bench.run(20 - back_to, Instant::now());
            bench
                .saves
                .rewind(&bench.machine, &past, &mut Vec::new())
                .unwrap();
            bench.saves.finish(&past, &mut Vec::new()).unwrap();
            assert!(bench.image() == images().1 && bench.files() == 1);
        }
    }

    #[test]
    fn after_a_state_is_loaded_the_image_is_left_alone() {
        let ((before, after), mut bench) = (images(), Bench::new());
        let state = bench.folder.path().join("b.qlstate");
        (bench.saves).watch_state(&bench.machine, &state, Policy::InPlace);
        bench.run(20, Instant::now());
        bench.saves.finish(&bench.machine, &mut Vec::new()).unwrap();
        assert!(bench.image() == before);
        assert!(fs::read(bench.path.with_extension("1.mdv")).unwrap() == after);
    }
}
