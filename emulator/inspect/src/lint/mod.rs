//! `--lint`: what would go wrong on a real QL.

mod memory;
mod pictures;
mod processor;

use std::collections::HashSet;

use qleap_machine::{CLOCKS_PER_FRAME, CLOCKS_PER_SECOND, Machine};

use crate::probe::Probe;
use memory::Memory;
use pictures::Pictures;
use processor::Processor;

/// How much of the way to a fault is told.
const TRAIL: usize = 6;
/// A program that has crashed can go wrong at every address.
const MOST_FINDINGS: usize = 100;

struct Finding {
    kind: &'static str,
    detail: String,
    /// Findings of one kind with the same address here are the same fault.
    identity: u32,
    /// Where the processor was, and the calls that led there.
    trail: Vec<u32>,
}

impl Finding {
    /// A fault of the last instruction, told once for its routine.
    fn here(kind: &'static str, detail: String, machine: &Machine, probe: &Probe) -> Self {
        Self {
            kind,
            detail,
            identity: probe.calls.stack.last().map_or(0, |call| call.target),
            trail: trail(machine, probe),
        }
    }

    fn in_words(&self, machine: &Machine, probe: &Probe) -> Fault {
        let first = format!(
            "{} in frame {}: {}",
            self.kind,
            machine.frames() + 1,
            self.detail
        );
        let calls = self.trail.iter().enumerate().map(|(depth, &address)| {
            let verb = if depth == 0 { "at" } else { "from" };
            format!("  {verb:>4} {}", probe.describe(address))
        });
        Fault {
            headline: format!("{} at {}", self.kind, probe.describe(self.trail[0])),
            lines: [first].into_iter().chain(calls).collect(),
        }
    }
}

fn trail(machine: &Machine, probe: &Probe) -> Vec<u32> {
    probe
        .calls
        .trail(machine.last_step().pc)
        .take(TRAIL)
        .collect()
}

/// A finding, in words.
pub struct Fault {
    /// Its kind and place.
    pub headline: String,
    /// Its frame and detail, and then the calls that led to it.
    pub lines: Vec<String>,
}

#[derive(Default)]
pub struct Lint {
    memory: Memory,
    /// These begin with the program.
    checks: Option<(Processor, Pictures)>,
    told: HashSet<(&'static str, u32)>,
    faults: Vec<Fault>,
}

impl Lint {
    pub fn start_over(&mut self) {
        (self.memory, self.checks) = Default::default();
        self.told.clear();
    }

    pub fn follow(&mut self, machine: &Machine, probe: &Probe) {
        if !probe.has_started {
            return self.memory.follow_loading(machine);
        }
        let mut findings = Vec::new();
        let (processor, pictures) = self.checks.get_or_insert_with(|| {
            findings.extend(self.memory.start(machine, probe));
            (Processor::new(machine, probe), Pictures::new(machine))
        });
        self.memory.follow(machine, probe, &mut findings);
        processor.follow(machine, probe, &mut findings);
        pictures.follow(machine, probe, &mut findings);
        for finding in findings {
            if self.told.len() < MOST_FINDINGS && self.told.insert((finding.kind, finding.identity))
            {
                self.faults.push(finding.in_words(machine, probe));
            }
        }
    }

    /// Every fault so far, in the order found.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// How busy the program's pictures kept it, and how quickly they came.
    pub fn load(&self) -> Vec<String> {
        let Some((
            _,
            Pictures {
                judged: judged @ 1..,
                frames,
                missed,
                busiest: (share, frame),
                ..
            },
        )) = &self.checks
        else {
            return vec![
                "No pace was declared, so tearing and missed frames were not judged.".into(),
            ];
        };
        let seconds = *frames as f64 * f64::from(CLOCKS_PER_FRAME) / f64::from(CLOCKS_PER_SECOND);
        vec![
            format!(
                "Of {judged} pictures, the busiest took {share}% of its time, in frame {frame}."
            ),
            format!(
                "They came at a mean of {:.1} a second. Frames missed: {missed}.",
                *judged as f64 / seconds
            ),
        ]
    }
}
