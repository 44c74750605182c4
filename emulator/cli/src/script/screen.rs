//! Holding the screen to a reference picture.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Error, Result};
use qleap_machine::{Machine, Picture};

use super::files::Files;
use crate::capture::{self, Leeway};
use crate::report::{Failure, first_error};
use crate::watch::Watch;
use qleap_compare::{Difference, Rect};

#[derive(Debug, PartialEq)]
pub struct Reference {
    pub path: PathBuf,
    pub leeway: Leeway,
}

/// In the error of a failed comparison: its pictures.
#[derive(Debug)]
pub struct Mismatch {
    pub marked: PathBuf,
    /// A part of the frame, and a PNG of it.
    pub zoom: Option<(Rect, Vec<u8>)>,
}

impl Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "see {}", self.marked.display())
    }
}

impl Reference {
    /// Fails unless the screen matches, and then leaves pictures beside the reference.
    pub fn expect(&self, machine: &Machine, files: &Files) -> Result<()> {
        let (name, screen) = (self.path.display(), machine.picture());
        if !self.path.exists() {
            let failure = format!("there is no reference {name}; `qleap test --update` makes it");
            return first_error(
                Err(Failure(failure).into()),
                self.save_actual(&screen, files),
            );
        }
        let (expected, actual, options) = (self.load()?, (&screen).into(), self.leeway.options());
        let difference = qleap_compare::compare(&expected, &actual, &options);
        self.judge("the screen", &screen, &difference, files)
    }

    /// The same for the closest frame of a wait.
    pub fn expect_closest(&self, watch: &Watch, files: &Files) -> Result<()> {
        watch.closest().map_or(Ok(()), |(closest, difference)| {
            let subject = format!("the closest frame, {},", closest.number);
            self.judge(&subject, &closest.picture, &difference, files)
        })
    }

    pub fn load(&self) -> Result<qleap_compare::Reference> {
        capture::load(&self.path, self.leeway.hints())
    }

    pub fn watch(&self, expected: qleap_compare::Reference) -> Watch {
        Watch::new(expected, self.leeway.options())
    }

    fn judge(
        &self,
        subject: &str,
        screen: &Picture,
        difference: &Difference,
        files: &Files,
    ) -> Result<()> {
        if difference.passes() {
            return Ok(());
        }
        let failure = Failure(format!(
            "{subject} is not {}: {difference}",
            self.path.display()
        ));
        let marked = self.path.with_extension("diff.png");
        let saved = (self.save_actual(screen, files))
            .and_then(|()| files.write(&marked, &qleap_compare::marked(difference)));
        let zoom = qleap_compare::zoomed(difference);
        match saved {
            Ok(()) => Err(Error::msg(Mismatch { marked, zoom }).context(failure)),
            unsaved => first_error(Err(failure.into()), unsaved),
        }
    }

    fn save_actual(&self, screen: &Picture, files: &Files) -> Result<()> {
        files.write(
            &self.path.with_extension("actual.png"),
            &qleap_compare::to_png(screen),
        )
    }
}
