//! Makes the first medium start its program, with as little added to the QL as will do.

use qleap_machine::Contents;
use qleap_media::disk::{Form, Name, Record};
use qleap_media::{Disk, File};

use super::basic;
use super::choices::Choices;
use super::drives::Drives;
use super::loose::on_cartridge;
use super::medium::{Medium, Origin};
use super::notice::{Notice, PlanError};
use super::program::{Kind, Program, Statements};
use super::start::Start;
use crate::qdos::ROOM_IN_128K;

/// A job has a little more room than RESPR, which waits for BOOT to be loaded.
const ROOM_FOR_JOB: u64 = ROOM_IN_128K as u64 + 1024;

/// How the QL comes to start something.
#[derive(Default)]
pub struct Launch {
    /// A line to type once SuperBASIC has found no BOOT, which leaves a cartridge as it is.
    pub command: Option<String>,
    /// A listing for the drive card to boot.
    pub boot: Option<Vec<u8>>,
    pub needs_expansion: bool,
    pub needs_drives: bool,
    /// The number of the drive that its listings expect it to be in, if that is not 1.
    pub expected_in: Option<usize>,
    /// What was chosen for the user.
    pub told: Vec<String>,
}

/// The first medium, with what is to start on it.
pub struct First {
    start: Start,
    programs: Vec<Program>,
    statements: Statements,
}

impl First {
    pub fn of(
        drives: &mut Drives,
        choices: &Choices,
        notices: &mut Vec<Notice>,
    ) -> Result<Option<Self>, PlanError> {
        let Some(Some(medium)) = drives.places.first() else {
            return Ok(None);
        };
        let programs = Program::all_on(medium, choices.dataspace);
        let named = (drives.named_on_first(), drives.are_named_alone);
        let mut start = Start::choose(medium, &programs, named, choices, notices)?;
        if let (Start::Program(file), Some(Some(medium))) = (&mut start, drives.places.first_mut())
        {
            prepare_loose(file, medium, choices);
        }
        let medium = drives.places[0].as_ref().expect("it was there");
        let statements = match &start {
            Start::Boot(file) | Start::Program(file) => Statements::from(medium, file, &programs),
            Start::Menu => Statements::of_any(medium, &programs),
            Start::Directory | Start::Nothing => Statements::default(),
        };
        Ok(Some(Self {
            statements,
            start,
            programs,
        }))
    }

    /// Whether its listings name the drive of this number as a disk's.
    pub fn names_disk(&self, number: usize) -> bool {
        ["flp", "win"]
            .iter()
            .any(|it| self.statements.name_drive(&format!("{it}{number}")))
    }

    /// A BOOT for a cartridge that is to start by itself.
    pub fn boot(&self, choices: &Choices) -> Result<Option<File>, PlanError> {
        Ok(match &self.start {
            Start::Program(file) => Some(basic::boot(&basic::statements(file, choices)?)),
            _ => None,
        })
    }

    /// The jobs that may come to run.
    fn jobs(&self) -> impl Iterator<Item = &Program> {
        let may_run = |it: &&Program| match &self.start {
            Start::Menu => true,
            start => {
                start.file().is_some_and(|file| file.name == it.name)
                    || self.statements.execute(&it.name)
            }
        };
        self.programs
            .iter()
            .filter(|it| it.kind == Kind::Job)
            .filter(may_run)
    }

    /// Mends the headers on a cartridge, and gives it any BOOT. It then differs from its image, and
    /// must never replace it.
    pub fn patch(
        &self,
        medium: &mut Medium,
        boot: Option<File>,
        choices: &Choices,
        notices: &mut Vec<Notice>,
    ) {
        let jobs = match choices.dataspace.0 {
            Some(_) => Vec::from_iter(&self.programs),
            None => self.jobs().filter(|_| choices.load_at.is_none()).collect(),
        };
        let jobs = jobs
            .into_iter()
            .filter(|it| it.is_marked_as_data)
            .filter_map(|it| medium.file(&it.name));
        let mut files =
            Vec::from_iter(jobs.filter_map(|it| choices.dataspace.restore_or_guess(&it)));
        let keeps_origin = boot.is_none() && matches!(medium.origin, Origin::Kept(_));
        files.extend(boot);
        let (Contents::Tape(cartridge), Some(file)) = (&mut medium.contents, files.first()) else {
            return;
        };
        match cartridge.with_files(&files) {
            Ok(patched) => *cartridge = patched,
            Err(error) => {
                return notices.push(Notice::NoRoomToStart(
                    file.name.clone(),
                    medium.name.clone(),
                    error,
                ));
            }
        }
        if !keeps_origin {
            medium.origin = Origin::Made;
        }
    }

    /// `is_named` is for a medium of nothing but files that were named one by one.
    pub fn launch(
        &self,
        medium: &mut Medium,
        is_named: bool,
        choices: &Choices,
        notices: &mut Vec<Notice>,
    ) -> Result<Launch, PlanError> {
        let mut launch = Launch {
            needs_expansion: self.jobs().any(|it| it.room > ROOM_FOR_JOB)
                && choices.load_at.is_none(),
            needs_drives: self.statements.name_drive("ram1"),
            expected_in: (1..=8)
                .find(|&number| {
                    self.names_disk(number) || self.statements.name_drive(&format!("mdv{number}"))
                })
                .filter(|&number| number > 1),
            ..Launch::default()
        };
        if let Start::Program(file) = &self.start {
            launch.told.extend(
                (choices.start.is_none() && !is_named).then(|| format!("starting {}", file.name)),
            );
        }
        for job in self
            .jobs()
            .filter(|it| it.is_guessed && choices.load_at.is_none())
            .take(1)
        {
            let (name, guess) = (&job.name, choices.dataspace.or_guess());
            launch.told.push(format!("guessed {guess} bytes for the data space that {name} has lost; --dataspace gives another"));
        }

        let mut boot = self.boot(choices)?;
        if let Contents::Disk(disk) = &medium.contents
            && is_named
            && !self.names_disk(1)
            && let Ok(cartridge) = on_cartridge(disk, 1, boot.clone(), choices)
        {
            medium.contents = Contents::Tape(cartridge);
            return Ok(launch);
        }
        match (&self.start, &medium.contents) {
            (Start::Menu, _) => launch.boot = Some(basic::menu(&self.programs)),
            (Start::Directory, _) => launch.command = Some("DIR mdv1_".into()),
            (_, Contents::Disk(_)) => launch.boot = boot.take().map(|it| it.contents),
            (Start::Program(file), _) if medium.file("boot").is_none() => {
                (launch.command, boot) = (Some(basic::statements(file, choices)?), None);
            }
            _ => {}
        }
        self.patch(medium, boot, choices, notices);
        Ok(launch)
    }
}

/// A loose file that is to start is a program, whatever it is named: code if it has a data space,
/// and a listing with line numbers.
fn prepare_loose(file: &mut File, medium: &mut Medium, choices: &Choices) {
    let Contents::Disk(disk) = &mut medium.contents else {
        return;
    };
    let prepared = match Kind::of(file) {
        _ if *disk.form() != Form::Loose || choices.load_at.is_some() => None,
        Kind::Data => choices.dataspace.executable(file),
        Kind::Listing => Some(super::loose::adapted(file.clone(), true, &mut Vec::new())),
        Kind::Job | Kind::Screen => None,
    };
    let put = |disk: &mut Disk, it: &File| disk.put(Record::from_file(Name::nearest(&it.name), it));
    if let Some(prepared) = prepared.filter(|it| it != file && put(disk, it).is_ok()) {
        *file = prepared;
    }
}
