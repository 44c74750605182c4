//! Scripts, which act on a session between its frames.

mod files;
mod parse;
mod perform;
mod screen;
mod updates;
mod words;

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use qleap_media::text;

use crate::report::notice;
use crate::setup::Setup;
use files::Files;
use parse::{Command, Step};
use perform::Progress;
pub use perform::Stage;
use qleap_host::writer::{self, Writer};
use qleap_session::Session;
pub use screen::Mismatch;
pub use updates::Updates;

pub struct Script {
    path: PathBuf,
    setup: Setup,
    /// The steps still to finish, with their line numbers.
    steps: VecDeque<(usize, Step)>,
    progress: Progress,
    files: Files,
}

impl Script {
    /// Reads a whole script, so that a mistake shows before the run begins.
    pub fn load(path: &Path) -> Result<Self> {
        let text = text::read(&qleap_host::files::read(path)?)
            .with_context(|| format!("{} is not a script in UTF-8", path.display()))?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let (mut setup, mut steps) = (None, VecDeque::new());
        for (number, line) in (1..).zip(text.lines()) {
            match parse::parse_line(line, folder).with_context(|| place(path, number))? {
                Some(Step {
                    command: Command::Setup(given),
                    ..
                }) => {
                    let is_first = setup.replace(given).is_none() && steps.is_empty();
                    ensure!(
                        is_first,
                        "{}: `setup` must be the first command",
                        place(path, number)
                    );
                }
                step => steps.extend(step.map(|step| (number, step))),
            }
        }
        if steps.is_empty() {
            notice(format_args!("{} has no commands", path.display()));
        }
        Ok(Self {
            path: path.into(),
            setup: setup.unwrap_or_default(),
            steps,
            progress: Progress::default(),
            files: Files::default(),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Keeps the script, and the files that it reads before writing them, from being overwritten.
    pub fn protect(&self, writer: &mut Writer) {
        writer.protect(&self.path);
        let mut written = BTreeSet::new();
        for (_, Step { command, .. }) in &self.steps {
            written.extend(command.output().map(|(path, _)| writer::resolve(path)));
            if let Some(path) = command
                .input()
                .filter(|it| !written.contains(&writer::resolve(it)))
            {
                writer.protect(path);
            }
        }
    }

    pub fn claim(&mut self, writer: &mut Writer) -> Result<()> {
        for (line, Step { command, .. }) in &self.steps {
            if let Some((path, kind)) = command.output() {
                (self.files.claim(writer, path, kind)).with_context(|| place(&self.path, *line))?;
            }
        }
        self.files.writer = writer.clone();
        Ok(())
    }

    /// Does all that can be done before the next frame, and returns whether the script has ended.
    pub fn advance(&mut self, stage: &mut Stage) -> Result<bool> {
        self.progress.hear(stage.computer.session.events());
        while let Some((line, step)) = self.steps.front() {
            let attempt =
                (self.progress).attempt(step, stage, &self.files, || place(&self.path, *line));
            if !attempt.with_context(|| self.place())? {
                return Ok(false);
            }
            self.steps.pop_front();
            self.progress.next_step();
        }
        Ok(true)
    }

    pub fn out_of_frames(&self, limit: u32, session: &Session) -> anyhow::Error {
        let reason = format!("still waiting at --frames {limit}");
        let command = self.steps.front().map(|(_, step)| &step.command);
        self.progress
            .give_up(command, reason, &session.machine, &self.files)
            .context(self.place())
    }

    /// The file, and the line that is being carried out.
    pub fn place(&self) -> String {
        place(&self.path, self.steps.front().map_or(0, |(line, _)| *line))
    }
}

fn place(path: &Path, line: usize) -> String {
    format!("{}, line {line}", path.display())
}
