//! Decides when the guest's writes go to disk.

mod changed;
mod image;
mod watch;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use qleap_machine::{Drive, Machine};
use qleap_session::flush::{Flush, flushed};

use crate::error::Result;
use crate::media::{Medium, Place};
pub use image::Policy;
use watch::{DELAY, Watch};

const RETRY_DELAY: Duration = Duration::from_secs(5);

/// Keeps the host holding what the drives hold, and the drives holding what their folders do.
#[derive(Default)]
pub struct Saves {
    watches: BTreeMap<Drive, Watch>,
    /// Whether the files of folders have the host's dates.
    pub has_dates: bool,
    /// Files that do not come in from a folder.
    pub overlooked: BTreeSet<PathBuf>,
}

impl Saves {
    /// For a medium that has just gone in.
    pub fn watch(&mut self, drive: Drive, medium: Medium, policy: Policy, machine: &mut Machine) {
        let watch = Watch::new(drive, medium, policy, machine, self.has_dates);
        self.watches.insert(drive, watch);
    }

    /// For the media of a state. A disk with the same files as before carries on as before. Another
    /// medium that replaces one in its drive is saved at once, if they differ, and the rest when
    /// they are written.
    pub fn watch_state(&mut self, machine: &mut Machine, state: &Path, policy: Policy) {
        for drive in Drive::microdrives() {
            match (machine.contents(drive), self.watches.get_mut(&drive)) {
                (None, _) => drop(self.watches.remove(&drive)),
                (Some(contents), Some(watch)) if watch.holds(&contents) => {
                    watch.folder.iter_mut().for_each(|it| it.forget_history());
                }
                (Some(_), Some(watch)) => {
                    watch.file.divert("a state was loaded");
                    (watch.folder, watch.unsaved.due) = (None, Some(Instant::now()));
                }
                (Some(contents), None) => {
                    let medium = Medium {
                        path: state.with_extension(format!("{drive}.{}", contents.extension())),
                        place: Place::New,
                        contents,
                    };
                    self.watch(drive, medium, policy, machine);
                    let file = &mut self.watches.get_mut(&drive).expect("it is watched").file;
                    file.comes_from(state);
                }
            }
        }
        self.count_from(machine);
    }

    /// Brings in what has changed in folders, and returns whether anything has.
    pub fn take_in(&mut self, machine: &mut Machine, notices: &mut Vec<String>) -> bool {
        let (frame, mut has_changed) = (machine.frames(), false);
        for (&drive, watch) in &mut self.watches {
            if let Some((folder, disk)) = watch.folder.as_mut().zip(machine.disk_mut(drive)) {
                has_changed |= folder.take_in(disk, frame, &self.overlooked, notices);
            }
        }
        has_changed
    }

    /// For a machine that has just gone back. What has come in from folders since then stays.
    pub fn after_rewind(&mut self, machine: &mut Machine) {
        let frame = machine.frames();
        for (&drive, watch) in &mut self.watches {
            if let Some((folder, disk)) = watch.folder.as_mut().zip(machine.disk_mut(drive)) {
                folder.after_rewind(disk, frame);
            }
        }
    }

    /// For a new machine, none of whose writes so far need saving.
    pub fn count_from(&mut self, machine: &Machine) {
        for (&drive, watch) in &mut self.watches {
            watch.unsaved.writes = machine.writes(drive);
        }
    }

    /// Saves what is due.
    pub fn poll(&mut self, machine: &Machine, now: Instant, notices: &mut Vec<String>) {
        let mut ahead = None;
        for (&drive, watch) in &mut self.watches {
            watch.look(machine, now);
            if watch.unsaved.is_due(now)
                && let ahead = ahead.get_or_insert_with(|| flushed(machine, Flush::Soon))
                && let Err(error) = watch.save(drive, ahead, notices)
            {
                watch.unsaved.due = Some(now + RETRY_DELAY);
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

    /// Saves one drive's medium, before it comes out.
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

    pub fn source(&self, drive: Drive) -> Option<&Path> {
        Some(&self.watches.get(&drive)?.file.source)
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
            watch.look(present, now);
            let undoes = watch.unsaved.is_undone_in(past);
            if undoes {
                let finished = finished.get_or_insert_with(|| flushed(present, Flush::Fully));
                watch.save(drive, finished, notices)?;
                watch.file.abandon();
            }
            watch.unsaved.rewind(past, undoes, now + DELAY);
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
    use crate::kept::Kept;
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
            let medium = Named::Path(path.clone()).open(false, &Kept::new(true), &mut Vec::new());
            let (drive, medium) = (Drive::mdv(1).unwrap(), medium.unwrap());
            let erase_for_ten_frames = vec![programs::erase(); 10].concat();
            let code = [
                programs::start_drive_1(),
                erase_for_ten_frames,
                programs::stop_drive_1(),
                programs::STAY.into(),
            ];
            let mut machine = Machine::new(&Config::new(&programs::rom(&code.concat()))).unwrap();
            machine.fill(drive, &medium.contents).unwrap();
            let mut saves = Saves::default();
            saves.watch(drive, medium, Policy::InPlace, &mut machine);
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
        (bench.saves).watch_state(&mut bench.machine, &state, Policy::InPlace);
        bench.run(20, Instant::now());
        bench.saves.finish(&bench.machine, &mut Vec::new()).unwrap();
        assert!(bench.image() == before);
        assert!(fs::read(bench.path.with_extension("1.mdv")).unwrap() == after);
    }
}
