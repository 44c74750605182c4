//! `--trace`: a line for each instruction.

use qleap_machine::{Beam, CLOCKS_PER_FRAME, Machine};

use crate::listing;
use crate::probe::Probe;
use qleap_media::text::printable;

const HEADING: &str = " frame line       clock clocks waits address instruction\n";

pub struct Trace {
    text: String,
    function: Option<String>,
}

impl Default for Trace {
    fn default() -> Self {
        Self {
            text: HEADING.into(),
            function: None,
        }
    }
}

impl Trace {
    pub fn follow(&mut self, machine: &Machine, probe: &Probe) {
        let step = machine.last_step();
        let function = probe.function(step.pc);
        if function != self.function.as_deref() {
            self.function = function.map(String::from);
            self.text += &format!("# {}\n", printable(&probe.describe(step.pc)));
        }
        let what = match (step.opcode, step.exception) {
            (Some(_), _) => listing::instruction(machine, probe, step.pc).0,
            (None, Some(vector)) => format!("(exception {vector})"),
            (None, None) => "(stopped)".into(),
        };
        self.text += &format!(
            "{:6} {:4} {:11} {:6} {:5}  ${:05x} {}\n",
            step.start / u64::from(CLOCKS_PER_FRAME) + 1,
            Beam::at(step.start).line,
            step.start,
            step.clocks,
            step.waits,
            step.pc,
            printable(&what)
        );
    }

    /// The lines since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }
}
