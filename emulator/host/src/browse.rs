//! What a folder has to offer in a file picker.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use qleap_session::{plan, state};

use crate::error::{Error, Result};
use crate::roms;

/// So much of a file's start, and of its end, tells what it is.
const HEAD: u64 = 4096;
const TAIL: i64 = 8;
/// Ours, with its card, is the largest.
const LARGEST_ROM: u64 = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Folder,
    /// A medium or a program.
    Medium,
    State,
    SystemRom,
    ExtensionRom,
}

/// The folders, and then the files of the wanted sorts, each in order of name. Hidden ones are left out.
pub fn entries(folder: &Path, wanted: &[Sort]) -> Result<Vec<(PathBuf, Sort)>> {
    let entries = fs::read_dir(folder).map_err(|error| Error::Read(folder.into(), error))?;
    let shown =
        (entries.flatten()).filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let sorted = |path: PathBuf| {
        let mut sorts = [Sort::Folder].iter().chain(wanted);
        let sort = *sorts.find(|&&sort| is(sort, &path).unwrap_or(false))?;
        Some((path, sort))
    };
    let mut found = Vec::from_iter(shown.map(|it| it.path()).filter_map(sorted));
    found.sort_by_cached_key(|(path, sort)| {
        (*sort != Sort::Folder, path.to_string_lossy().to_lowercase())
    });
    Ok(found)
}

fn is(sort: Sort, path: &Path) -> io::Result<bool> {
    let metadata = path.metadata()?;
    let length = metadata.len();
    Ok(match sort {
        Sort::Folder => metadata.is_dir(),
        // Looking into a pipe would wait for ever.
        _ if !metadata.is_file() => false,
        Sort::State => ends(path)?.starts_with(state::SIGNATURE),
        Sort::Medium => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            plan::may_run(&name, length, &ends(path)?)
        }
        Sort::SystemRom | Sort::ExtensionRom => {
            let image = (length <= LARGEST_ROM).then(|| roms::read(path).ok());
            let image = image.flatten().filter(|it| it.check().is_ok());
            image.is_some_and(|it| it.is_extension() == (sort == Sort::ExtensionRom))
        }
    })
}

fn ends(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > HEAD + TAIL as u64 {
        (&mut file).take(HEAD).read_to_end(&mut bytes)?;
        file.seek(SeekFrom::End(-TAIL))?;
    }
    file.take(HEAD + TAIL as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use qleap_media::{Cartridge, File};

    use super::*;

    #[test]
    fn folders_come_first_and_only_what_can_be_opened_follows() {
        let folder = tempfile::tempdir().unwrap();
        let job = File::executable("job", vec![0x4E; 9000], 512);
        let prose = "Load it with LRUN, and read the manual.\n".repeat(200);
        let files = [
            ("B.mdv", Cartridge::from_files("b", &[]).unwrap().to_qlay()),
            ("a listing", "10 PRINT 1\r\n".repeat(900).into()),
            ("job", job.to_host()),
            ("s.qlstate", state::SIGNATURE.to_vec()),
            ("system", qleap_roms::BUILTIN_ROM.into()),
            (".hidden.bas", "10 PRINT 1".into()),
            ("empty.bas", Vec::new()),
            ("notes.txt", prose.into()),
            ("photo.mdv", [0xFF, 0xD8, 0, 9].repeat(9000)),
            (
                "host program",
                fs::read(std::env::current_exe().unwrap()).unwrap()[..9000].into(),
            ),
        ];
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        fs::create_dir(folder.path().join("z")).unwrap();
        let names = |wanted: &[Sort]| {
            let found = entries(folder.path(), wanted).unwrap().into_iter();
            Vec::from_iter(found.map(|it| it.0.file_name().unwrap().to_owned()))
        };
        assert_eq!(
            names(&[Sort::Medium, Sort::State]),
            ["z", "a listing", "B.mdv", "job", "s.qlstate"]
        );
        assert_eq!(names(&[Sort::SystemRom]), ["z", "system"]);
        assert_eq!(names(&[Sort::ExtensionRom]), ["z"]);
    }
}
