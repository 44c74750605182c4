//! `--match`: the search of a run for a capture, or for several in order.

use std::path::{Path, PathBuf};
use std::vec;

use anyhow::{Context, Result};
use clap::Args;

use super::frames::{Frame, FrameRange, Viewer};
use crate::capture::Leeway;
use crate::report::{Failure, first_error, say};
use crate::sequence::{self, Shot};
use crate::watch::Watch;
use qleap_compare::{Hints, Options};
use qleap_host::writer::{self, Kind, Writer};

#[derive(Args, Default, PartialEq)]
pub struct SearchOptions {
    #[command(flatten)]
    leeway: Leeway,
    /// The captures of a folder or film that --match looks for, by number
    #[arg(long, value_name = "FIRST-[LAST]", requires = "capture")]
    match_range: Option<FrameRange>,
    /// Look only for pictures that last for this many captures in a row
    #[arg(long, value_name = "N", requires = "capture")]
    match_held: Option<u64>,
}

/// Each shot is looked for from the frame that matched the one before, however long that takes.
pub struct Search {
    name: String,
    watch: Watch,
    /// The shots after that one.
    rest: vec::IntoIter<Shot>,
    total: usize,
    is_sequence: bool,
    hints: Hints,
    options: Options,
    /// Where a failure is drawn.
    marked: PathBuf,
    writer: Writer,
}

impl Search {
    pub fn new(path: &Path, given: &SearchOptions, writer: &Writer) -> Result<Self> {
        let mut shots = sequence::load(path, |it| {
            given.match_range.is_none_or(|range| range.has(it))
        })?;
        shots.retain(|shot| shot.length >= given.match_held.unwrap_or(1));
        let (total, mut rest) = (shots.len(), shots.into_iter());
        let first = rest.next().with_context(|| {
            format!(
                "{} has no captures, or --match-range and --match-held leave none",
                path.display()
            )
        })?;
        let (hints, options) = (given.leeway.hints(), given.leeway.options());
        // A folder such as `.` has no name to add to.
        let named = path
            .file_name()
            .map_or_else(|| writer::resolve(path), |_| path.into());
        Ok(Self {
            watch: Watch::new(first.read(hints)?, options.clone()),
            name: first.name,
            rest,
            total,
            is_sequence: sequence::is_sequence(path),
            hints,
            options,
            marked: named.with_extension("diff.png"),
            writer: writer.clone(),
        })
    }

    fn tell_closest(&self) {
        if let Some((closest, difference)) = self.watch.closest() {
            let line = format!("frame {}: {difference}", closest.number);
            say(&match self.is_sequence {
                true => format!("{}: {line}", self.name),
                false => line,
            });
        }
    }
}

impl Viewer for Search {
    fn view(&mut self, frame: &Frame) -> Result<()> {
        // One frame may match several shots, which differ only under a mask.
        while frame.is_new
            && !self.watch.is_exact()
            && self.watch.is_shown(frame.number, frame.picture)
            && let Some(next) = self.rest.next()
        {
            let watch = Watch::new(next.read(self.hints)?, self.options.clone());
            self.tell_closest();
            (self.watch, self.name) = (watch, next.name);
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.tell_closest();
        let Some((_, difference)) = self.watch.closest().filter(|it| !it.1.passes()) else {
            return Ok(());
        };
        let failure = match self.is_sequence {
            true => format!(
                "no frame matches {}, after {} of {} pictures matched in order",
                self.name,
                self.total - self.rest.len() - 1,
                self.total
            ),
            false => "no frame matches the capture".into(),
        };
        let drawn = (self.writer.claim(&self.marked, Kind::Png))
            .and_then(|target| target.write(&qleap_compare::marked(&difference)));
        match drawn {
            Ok(()) => Err(Failure(format!("{failure}: see {}", self.marked.display())).into()),
            Err(error) => first_error(Err(Failure(failure).into()), Err(error.into())),
        }
    }
}
