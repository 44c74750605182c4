//! Chooses the file to start when there is no BOOT, and says it in SuperBASIC.

use ql_hardware::screen::SIZE as SCREEN_SIZE;
use qleap_machine::Mode;
use qleap_media::{EditError, File, Volume, charset, listing};

use super::choices::{Choices, NOTHING};
use super::medium::Medium;
use super::notice::{Notice, PlanError};

type Result<T, E = PlanError> = std::result::Result<T, E>;

/// What a file is good for, the best thing to start first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Listing,
    Job,
    Screen,
    Data,
}

impl Kind {
    pub fn of(file: &File) -> Self {
        let name = file.name.to_lowercase();
        let is_named_basic = name == "boot" || name.ends_with("_bas") || name.ends_with(".bas");
        if file.file_type == File::EXECUTABLE || file.has_lost_header() {
            Self::Job
        } else if is_named_basic || listing::is_listing(&file.contents) {
            Self::Listing
        } else if file.contents.len() == SCREEN_SIZE {
            Self::Screen
        } else {
            Self::Data
        }
    }
}

pub fn find(files: &[File], name: &str) -> Result<usize> {
    let place = files.iter().position(|file| file.is_named(name));
    place.ok_or_else(|| PlanError::NoSuchFile(name.into(), names(files)))
}

fn programs(files: &[File]) -> impl Iterator<Item = (usize, &File)> {
    let files = files.iter().enumerate();
    files.filter(|(_, file)| Kind::of(file) <= Kind::Job)
}

pub fn only_program(files: &[File]) -> Option<usize> {
    let mut programs = programs(files);
    let (place, _) = programs.next()?;
    programs.next().is_none().then_some(place)
}

fn names<'a>(files: impl IntoIterator<Item = &'a File>) -> String {
    let names: Vec<_> = files.into_iter().map(|file| &file.name[..]).collect();
    names.join(", ")
}

fn files_on(medium: &Medium) -> Vec<File> {
    let entries = Volume::read(&medium.cartridge).unwrap_or_default().entries;
    entries.into_iter().map(|entry| entry.file).collect()
}

/// Changes the cartridge in memory. It then differs from its image, and must never replace it.
fn patch(medium: &mut Medium, files: &[File]) -> Result<(), EditError> {
    medium.cartridge = medium.cartridge.with_files(files)?;
    medium.is_qlay_file = false;
    Ok(())
}

/// Gives `--dataspace` to the jobs on an image that are marked as data.
pub fn restore_jobs(medium: &mut Medium, choices: &Choices) -> Result<()> {
    let files = files_on(medium);
    let jobs: Vec<_> = files
        .iter()
        .filter_map(|it| choices.dataspace.restore(it))
        .collect();
    if choices.dataspace.0.is_some() && !jobs.is_empty() {
        patch(medium, &jobs).map_err(PlanError::within(&medium.name))?;
    }
    Ok(())
}

/// How the cartridge in mdv1 comes to start something.
#[derive(Default)]
pub struct Start {
    /// A line to type once SuperBASIC has found no BOOT, which leaves the cartridge as it is.
    pub command: Option<String>,
    /// Files for a copy of it in memory: a mended header, or a BOOT.
    changes: Vec<File>,
    program: String,
    notice: Option<Notice>,
}

impl Start {
    /// `can_type` is false for a cartridge that is to be kept, and must start by itself.
    pub fn choose(
        medium: &Medium,
        chosen: Option<&str>,
        choices: &Choices,
        can_type: bool,
    ) -> Result<Self> {
        let files = files_on(medium);
        let has_boot = files.iter().any(|file| file.is_named("boot"));
        let place = match chosen {
            Some(NOTHING) => return Ok(Self::default()),
            Some(name) => Some(find(&files, name)?),
            None if has_boot || files.is_empty() => return Ok(Self::default()),
            None => only_program(&files),
        };
        let file = match place.map(|place| &files[place]) {
            None => return Ok(Self::listing(medium, &files, can_type)),
            Some(file) if file.is_named("boot") => return Ok(Self::default()),
            Some(file) => file,
        };
        let restored = choices.dataspace.restore(file);
        let line = match statements(restored.as_ref().unwrap_or(file), choices) {
            // The user may have wanted the cartridge for something else.
            Err(error) if chosen.is_none() && can_type => {
                return Ok(Self {
                    notice: Some(Notice::NotStarted(error)),
                    ..Self::default()
                });
            }
            line => line?,
        };
        let is_typed = can_type && !has_boot;
        Ok(Self {
            changes: restored
                .into_iter()
                .chain((!is_typed).then(|| boot(&line)))
                .collect(),
            command: is_typed.then_some(line),
            program: file.name.clone(),
            notice: None,
        })
    }

    /// With no one program to start, the user is shown what there is.
    fn listing(medium: &Medium, files: &[File], can_type: bool) -> Self {
        let name = medium.name.clone();
        Self {
            command: can_type.then(|| "DIR mdv1_".into()),
            notice: Some(match names(programs(files).map(|(_, file)| file)) {
                none if none.is_empty() => Notice::NoProgram(name, names(files)),
                programs => Notice::ManyPrograms(name, programs),
            }),
            ..Self::default()
        }
    }

    /// Makes the changes, and returns the command.
    pub fn apply(self, medium: &mut Medium, notices: &mut Vec<Notice>) -> Option<String> {
        notices.extend(self.notice);
        if !self.changes.is_empty()
            && let Err(error) = patch(medium, &self.changes)
        {
            notices.push(Notice::NoRoomToStart(
                self.program,
                medium.name.clone(),
                error,
            ));
        }
        self.command
    }
}

pub fn boot(statements: &str) -> File {
    let text =
        charset::encode(&format!("1 {statements}")).expect("names are in the QL's characters");
    File::data("BOOT", [&text[..], b"\n"].concat())
}

/// The line that starts a file in mdv1.
pub fn statements(file: &File, choices: &Choices) -> Result<String> {
    let name = quoted(&format!("mdv1_{}", file.name));
    if let Some(address) = choices.load_at {
        return Ok(format!("LBYTES {name},{address}:CALL {address}"));
    }
    Ok(match Kind::of(file) {
        Kind::Job if file.has_lost_header() => {
            return Err(PlanError::LostHeader(file.name.clone()));
        }
        Kind::Job => format!("EXEC_W {name}"),
        Kind::Listing => format!("LRUN {name}"),
        Kind::Screen => {
            let mode = choices
                .screen_mode
                .unwrap_or_else(|| likely_mode(&file.contents));
            let colours = if mode == Mode::Four { 4 } else { 8 };
            format!("MODE {colours}:LBYTES {name},131072:PAUSE -1")
        }
        Kind::Data => return Err(PlanError::NotProgram(file.name.clone())),
    })
}

/// A string expression, so that no name can end the statement or the line.
fn quoted(name: &str) -> String {
    let mut text = String::from('"');
    for code in charset::encode(name).unwrap_or_default() {
        match code {
            b' '..=b'_' | b'a'..=b'~' if code != b'"' => text.push(code.into()),
            _ => text += &format!("\"&CHR$({code})&\""),
        }
    }
    text + "\""
}

/// A dump does not say its mode. In mode 8, every other bit of the green bytes turns flashing on or
/// off, and few are set; in mode 4 they are green pixels like their neighbours.
fn likely_mode(screen: &[u8]) -> Mode {
    let (words, _) = screen.as_chunks::<2>();
    let count = |of: fn(&[u8; 2]) -> u32| words.iter().map(of).sum::<u32>();
    let green = count(|word| (word[0] & 0xAA).count_ones());
    let flash = count(|word| (word[0] & 0x55).count_ones());
    let is_mode_4 = match green + flash {
        // Then plain red and blue, which would be stripes in mode 4, are the only sign.
        0 => {
            count(|word| (word[1] == 0xFF).into())
                >= count(|word| matches!(word[1], 0xAA | 0x55).into())
        }
        _ => 4 * flash > green,
    };
    if is_mode_4 { Mode::Four } else { Mode::Eight }
}
