//! The search for the frame that is most like a capture.

use std::path::Path;

use anyhow::{Result, ensure};

use super::frames::{Frame, Viewer};
use crate::capture;
use crate::report::{Failure, say};
use qleap_compare::{Options, Reference};

pub struct Search {
    capture: Reference,
    options: Options,
    /// The fewest differing pixels so far, and a line on the first frame that had so few.
    best: (usize, String),
}

impl Search {
    pub fn new(capture: &Path, options: Options) -> Result<Self> {
        Ok(Self {
            capture: capture::load(capture, None)?,
            options,
            best: (usize::MAX, String::new()),
        })
    }
}

impl Viewer for Search {
    fn view(&mut self, frame: &Frame) -> Result<()> {
        if frame.is_new && self.best.0 > 0 {
            let screen = frame.picture.into();
            let difference = qleap_compare::compare(&self.capture, &screen, &self.options);
            if difference.count < self.best.0 {
                self.best = (
                    difference.count,
                    format!("frame {}: {difference}", frame.number),
                );
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> Result<()> {
        let (count, line) = self.best;
        say(&line);
        ensure!(
            count <= self.options.tolerance,
            Failure("no frame matches the capture".into())
        );
        Ok(())
    }
}
