//! `--trace`: a line for each instruction.

use std::fmt::Write;

use anyhow::Result;
use qleap_machine::{Beam, CLOCKS_PER_FRAME, Machine};

use super::listing;
use super::probe::Probe;
use crate::outputs::Stream;
use crate::report::printable;

const HEADING: &str = " frame line       clock clocks waits address instruction\n";

pub struct Trace {
    stream: Stream,
    /// This frame's lines.
    text: String,
    function: Option<String>,
}

impl Trace {
    pub fn new(stream: Stream) -> Self {
        Self {
            stream,
            text: HEADING.into(),
            function: None,
        }
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.stream.finish()
    }

    pub fn follow(&mut self, machine: &Machine, probe: &Probe) -> Result<()> {
        let step = machine.last_step();
        let function = probe.function(step.pc);
        if function != self.function.as_deref() {
            self.function = function.map(String::from);
            writeln!(self.text, "# {}", printable(&probe.describe(step.pc)))?;
        }
        let what = match (step.opcode, step.exception) {
            (Some(_), _) => listing::instruction(machine, probe, step.pc).0,
            (None, Some(vector)) => format!("(exception {vector})"),
            (None, None) => "(stopped)".into(),
        };
        Ok(writeln!(
            self.text,
            "{:6} {:4} {:11} {:6} {:5}  ${:05x} {}",
            step.start / u64::from(CLOCKS_PER_FRAME) + 1,
            Beam::at(step.start).line,
            step.start,
            step.clocks,
            step.waits,
            step.pc,
            printable(&what)
        )?)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.stream.write(std::mem::take(&mut self.text).as_bytes())
    }
}
