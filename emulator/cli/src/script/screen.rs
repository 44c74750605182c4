//! Holding the screen to a reference picture.

use std::fmt::{self, Display};
use std::path::PathBuf;

use anyhow::{Error, Result};
use qleap_machine::{Machine, Picture};

use super::files::Files;
use crate::capture::{self, Leeway};
use crate::report::{Failure, first_error};

#[derive(Debug, PartialEq)]
pub struct Reference {
    pub path: PathBuf,
    pub leeway: Leeway,
}

/// In the error of a failed comparison: where its marked picture is.
#[derive(Debug)]
pub struct Mismatch {
    pub marked: PathBuf,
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
        let save_actual = || {
            files.write(
                &self.path.with_extension("actual.png"),
                &qleap_compare::to_png(&screen),
            )
        };
        if !self.path.exists() {
            let failure = format!("there is no reference {name}; `qleap test --update` makes it");
            return first_error(Err(Failure(failure).into()), save_actual());
        }
        let (expected, actual) = (capture::load(&self.path, None)?, (&screen).into());
        let options = self.leeway.options();
        let difference = qleap_compare::compare(&expected, &actual, &options);
        if difference.passes() {
            return Ok(());
        }
        let failure = Failure(format!("the screen is not {name}: {difference}"));
        let marked = self.path.with_extension("diff.png");
        match save_actual().and_then(|()| files.write(&marked, &qleap_compare::marked(&difference)))
        {
            Ok(()) => Err(Error::msg(Mismatch { marked }).context(failure)),
            unsaved => first_error(Err(failure.into()), unsaved),
        }
    }

    pub fn watch(&self, expected: qleap_compare::Reference) -> Watch {
        Watch {
            expected,
            options: self.leeway.options(),
            rejected: None,
        }
    }
}

/// A reference that is compared with frame after frame.
pub struct Watch {
    expected: qleap_compare::Reference,
    options: qleap_compare::Options,
    rejected: Option<Picture>,
}

impl Watch {
    pub fn is_shown(&mut self, machine: &Machine) -> bool {
        let screen = machine.picture();
        if self.rejected.as_ref() == Some(&screen) {
            return false;
        }
        let is_shown =
            qleap_compare::compare(&self.expected, &(&screen).into(), &self.options).passes();
        self.rejected = (!is_shown).then_some(screen);
        is_shown
    }
}
