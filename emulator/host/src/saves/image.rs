//! The file that receives a medium's writes. It never replaces bytes that it has not seen.

use std::path::{Path, PathBuf};
use std::{env, io};

use qleap_machine::Contents;
use qleap_media::Cartridge;

use super::changed;
use crate::media::{Medium, Place};
use crate::stamp::Stamp;
use crate::writer::{self, Access, Target, WriteError};
use crate::{files, home, kept};

/// Where a medium's writes belong.
#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// In its image or folder, or else in a new file.
    InPlace,
    /// In the data folder, so that the run can be made again.
    Aside,
}

pub struct ImageFile {
    /// New files are named after this.
    pub source: PathBuf,
    access: Access,
    home: Home,
    /// What the host has.
    saved: Contents,
    /// Whether that is a version that the drive has been taken back from, and that must outlast it.
    is_abandoned: bool,
}

enum Home {
    /// May be replaced for as long as it holds what was saved.
    Existing(PathBuf, Option<Stamp>),
    /// A new file beside the source, for this reason.
    Beside(String),
    /// A new file of this name, where it is found when the same zip file is next opened.
    Kept(PathBuf),
    Aside,
}

impl ImageFile {
    pub fn of(medium: &Medium, policy: Policy) -> Self {
        let (source, name) = (&medium.path, medium.path.display());
        let made = || Home::Beside(format!("the medium was made from {name}"));
        let home = match &medium.place {
            _ if policy == Policy::Aside => Home::Aside,
            _ if changed::holds(source) => Home::Beside(format!("{name} is kept only for a while")),
            Place::Image(path, stamp) => Home::Existing(path.clone(), *stamp),
            Place::Kept(key) => kept::path(source, key).map_or_else(|_| made(), Home::Kept),
            Place::Folder(_) | Place::New => made(),
        };
        Self {
            source: source.clone(),
            access: Access::of(source),
            home,
            saved: medium.contents.clone(),
            is_abandoned: false,
        }
    }

    /// For a medium that was in a state, and is as private as that.
    pub fn comes_from(&mut self, state: &Path) {
        self.access = Access::of(state);
        self.divert("a state was loaded");
    }

    /// Leaves the present file as it is, and makes another if the medium comes to differ from it.
    pub fn divert(&mut self, reason: &str) {
        self.is_abandoned = false;
        if !matches!(self.home, Home::Aside) {
            self.home = Home::Beside(reason.into());
        }
    }

    /// Has what is now saved go to a file of its own, before anything else replaces it.
    pub fn abandon(&mut self) {
        self.is_abandoned = matches!(self.home, Home::Existing(..));
    }

    pub fn saved(&self) -> &Contents {
        &self.saved
    }

    pub fn save(
        &mut self,
        contents: &Contents,
        notices: &mut Vec<String>,
    ) -> Result<(), WriteError> {
        if is_same(contents, &self.saved) {
            return Ok(());
        }
        if self.is_abandoned {
            let path = self.create(&self.saved)?;
            let path = path.display();
            notices.push(format!(
                "you rewound past a write; the medium as it was then is {path}"
            ));
            self.is_abandoned = false;
        }
        let beside = |reason: &str| {
            let path = self.create(contents)?;
            Ok((
                Some(format!(
                    "{reason}, so the QL's writes go to {}",
                    path.display()
                )),
                path,
            ))
        };
        let source = self.source.display();
        let (notice, path) = match &self.home {
            Home::Existing(path, stamp) => match self.replace(path, *stamp, contents) {
                Ok(()) => (None, path.clone()),
                Err(error) => beside(&error.to_string())?,
            },
            Home::Beside(reason) => beside(reason)?,
            Home::Kept(stem) => match self.create_as(stem, 0, contents) {
                Ok(path) => (
                    Some(format!(
                        "what the QL saves on {source} is kept in {}",
                        path.display()
                    )),
                    path,
                ),
                Err(error) => beside(&error.to_string())?,
            },
            Home::Aside => {
                let path = changed::keep(&self.source, self.access, contents)?;
                let (kept, most) = (path.display(), changed::MOST);
                let notice = format!(
                    "the QL's writes to {source} are kept in {kept} with the latest {most}; \
                     --write saves in place"
                );
                (Some(notice), path)
            }
        };
        notices.extend(notice);
        let stamp = Stamp::at(&path);
        (self.home, self.saved) = (Home::Existing(path, stamp), contents.clone());
        Ok(())
    }

    /// Beside the source, or failing that in a folder that may be on another disk.
    fn create(&self, contents: &Contents) -> Result<PathBuf, WriteError> {
        let beside = |path: &Path| self.create_as(path, 1, contents);
        let within = |folder: PathBuf| beside(&folder.join(self.source.file_name()?)).ok();
        beside(&self.source).or_else(|error| {
            let folders = [home::folder("cartridges").ok(), Some(env::temp_dir())];
            folders.into_iter().flatten().find_map(within).ok_or(error)
        })
    }

    /// As `NAME.1.mdv` and so on, from a first number. Number 0 is `NAME.mdv`.
    fn create_as(
        &self,
        path: &Path,
        first: u32,
        contents: &Contents,
    ) -> Result<PathBuf, WriteError> {
        let name = |attempt| match first + attempt - 1 {
            0 => path.with_extension(contents.extension()),
            number => path.with_extension(format!("{number}.{}", contents.extension())),
        };
        writer::create_numbered_with(|draft| draft.add_image(contents), self.access, name)
    }

    fn replace(
        &self,
        path: &Path,
        stamp: Option<Stamp>,
        contents: &Contents,
    ) -> Result<(), WriteError> {
        let mut draft = Target::own(&writer::resolve(path), Access::default()).draft()?;
        draft.add_image(contents)?;
        // A disk is too large to be read again each time.
        let is_known = || match &self.saved {
            Contents::Disk(_) => Stamp::at(path) == stamp,
            tape => (files::read(path)
                .ok()
                .and_then(|it| Cartridge::from_qlay(&it).ok()))
            .is_some_and(|found| is_same(&Contents::Tape(found), tape)),
        };
        draft.commit_if(|| match is_known() {
            true => Ok(()),
            false => Err(io::Error::other("it has changed on disk")),
        })
    }
}

fn is_same(a: &Contents, b: &Contents) -> bool {
    match (a, b) {
        (Contents::Tape(a), Contents::Tape(b)) => a.to_qlay() == b.to_qlay(),
        _ => a == b,
    }
}

#[cfg(test)]
pub mod tests {
    use std::fs;
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use qleap_media::disk::{Floppy, Form, Qlwa};
    use qleap_media::{Disk, File};
    use tempfile::TempDir;

    use super::*;
    use crate::kept::Kept;
    use crate::media::Named;

    /// Makes a test that has started itself again act as the emulator, on this image.
    const CHILD_IMAGE: &str = "QLEAP_TEST_IMAGE";

    /// Cartridges with different numbers differ all along the tape.
    pub fn cartridge(number: u8) -> Cartridge {
        Cartridge::from_files("tape", &[File::data("data", vec![number; 100_000])]).unwrap()
    }

    /// A folder with cartridge 0 as `a.mdv`.
    pub fn folder_with_image() -> (TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.mdv");
        fs::write(&path, cartridge(0).to_qlay()).unwrap();
        (folder, path)
    }

    fn mount(path: &Path) -> ImageFile {
        ImageFile::of(
            &Named::Path(path.into())
                .open(true, &Kept::new(true), &mut Vec::new())
                .unwrap(),
            Policy::InPlace,
        )
    }

    #[track_caller]
    fn assert_holds(folder: &TempDir, expected: &[(&str, u8)]) {
        for &(name, number) in expected {
            let bytes = fs::read(folder.path().join(name)).unwrap();
            assert!(bytes == cartridge(number).to_qlay(), "{name}");
        }
        assert_eq!(fs::read_dir(folder).unwrap().count(), expected.len());
    }

    /// Mounts cartridge 0, lets something happen, and saves 1 and then 2.
    fn after_saving(meanwhile: impl Fn(&Path, &mut ImageFile)) -> TempDir {
        let (folder, path) = folder_with_image();
        let mut image = mount(&path);
        meanwhile(&path, &mut image);
        image
            .save(&Contents::Tape(cartridge(1)), &mut Vec::new())
            .unwrap();
        image
            .save(&Contents::Tape(cartridge(2)), &mut Vec::new())
            .unwrap();
        folder
    }

    #[test]
    fn writes_replace_the_image() {
        assert_holds(&after_saving(|_, _| {}), &[("a.mdv", 2)]);
    }

    #[test]
    fn an_image_rebuilt_while_mounted_is_not_locked_and_never_overwritten() {
        for saves_first in [false, true] {
            let folder = after_saving(|path, image| {
                if saves_first {
                    image
                        .save(&Contents::Tape(cartridge(7)), &mut Vec::new())
                        .unwrap();
                }
                fs::File::open(path).unwrap().try_lock().unwrap();
                fs::write(path, cartridge(9).to_qlay()).unwrap();
            });
            assert_holds(&folder, &[("a.mdv", 9), ("a.1.mdv", 2)]);
        }
    }

    #[test]
    fn a_read_only_image_and_earlier_copies_are_kept() {
        let folder = after_saving(|path, _| {
            fs::write(path.with_extension("1.mdv"), cartridge(8).to_qlay()).unwrap();
            let mut permissions = fs::metadata(path).unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(path, permissions).unwrap();
        });
        assert_holds(&folder, &[("a.mdv", 0), ("a.1.mdv", 8), ("a.2.mdv", 2)]);
    }

    #[test]
    fn a_source_that_is_no_qlay_image_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.bas");
        fs::write(&path, "10 PRINT 1\n").unwrap();
        mount(&path)
            .save(&Contents::Tape(cartridge(1)), &mut Vec::new())
            .unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"10 PRINT 1\n");
        fs::remove_file(path).unwrap();
        assert_holds(&folder, &[("a.1.mdv", 1)]);
    }

    /// Has `command` run the present test again, on an image.
    fn as_child<'a>(command: &'a mut Command, image: &Path) -> &'a mut Command {
        let test = std::thread::current().name().unwrap().to_owned();
        (command.args(["--exact", &test, "--nocapture"]))
            .env(CHILD_IMAGE, image)
            .stdout(Stdio::piped())
    }

    #[test]
    fn each_of_100_kills_in_the_midst_of_a_save_leaves_a_whole_cartridge() {
        survives_kills([0, 1, 2].map(cartridge).map(Contents::Tape));
    }

    #[test]
    fn each_of_100_kills_leaves_a_whole_floppy() {
        survives_kills(disks(Form::Floppy(
            Floppy::of_size(Floppy::DOUBLE_DENSITY).unwrap(),
        )));
    }

    #[test]
    fn each_of_100_kills_leaves_a_whole_hard_disk() {
        survives_kills(disks(Form::Qlwa(Qlwa::of_size(1).unwrap())));
    }

    fn disks(form: Form) -> [Contents; 3] {
        [0, 1, 2].map(|number| {
            let disk = Disk::from_cartridge(&cartridge(number)).unwrap();
            Contents::Disk(disk.to_form(form.clone()).unwrap())
        })
    }

    /// A draft that is left behind proves that the kill came between its making and its renaming.
    fn survives_kills(versions: [Contents; 3]) {
        if let Some(path) = env::var_os(CHILD_IMAGE) {
            let mut image = mount(Path::new(&path));
            // Ends by itself once nobody reads.
            for version in versions.iter().cycle() {
                image.save(version, &mut Vec::new()).unwrap();
                println!("saved");
            }
        }
        let (folder, path) = folder_with_image();
        let whole = versions.each_ref().map(|version| {
            let mut draft = Target::own(&path, Access::default()).draft().unwrap();
            draft.add_image(version).unwrap();
            draft.commit().unwrap();
            fs::read(&path).unwrap()
        });
        let drafts = || {
            let paths = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path());
            paths
                .filter(|it| it.extension().unwrap() == "partial")
                .count()
        };
        for _ in (0..1000).take_while(|_| drafts() < 100) {
            let (mut command, before) = (Command::new(env::current_exe().unwrap()), drafts());
            let mut child = as_child(&mut command, &path).spawn().unwrap();
            let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
            assert!(lines.any(|line| line.unwrap().ends_with("saved")));
            (0..10_000).find(|_| drafts() > before);
            child.kill().unwrap();
            assert!(!child.wait().unwrap().success());
            assert!(whole.contains(&fs::read(&path).unwrap()));
        }
        assert_eq!(drafts(), 100);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 101);
    }

    /// A limit on the size of files fails each write part of the way, as a full disk does.
    #[cfg(unix)]
    #[test]
    fn a_full_disk_leaves_the_old_image_and_no_litter() {
        if let Some(path) = env::var_os(CHILD_IMAGE) {
            let error = mount(Path::new(&path))
                .save(&Contents::Tape(cartridge(1)), &mut Vec::new())
                .unwrap_err();
            return println!("{error:#}");
        }
        let (folder, path) = folder_with_image();
        let elsewhere = tempfile::tempdir().unwrap();
        let mut shell = Command::new("sh");
        (shell.args(["-c", r#"trap '' XFSZ; ulimit -f 100; exec "$0" "$@""#]))
            .arg(env::current_exe().unwrap())
            .envs(["QLEAP_HOME", "TMPDIR"].map(|name| (name, elsewhere.path())));
        let output = as_child(&mut shell, &path).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("cannot write"));
        assert_holds(&folder, &[("a.mdv", 0)]);
    }
}
