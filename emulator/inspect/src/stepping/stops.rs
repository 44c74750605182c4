//! What makes a run stop.

use std::ops::Range;

use ql_hardware::debug_port::VERDICT;
use qleap_machine::{Access, AccessKind, Machine};

use super::expressions::Condition;
use crate::probe::Probe;

const RTE: u16 = 0x4E73;
const RTS: u16 = 0x4E75;

/// Where a run is to stop if nothing else stops it first.
pub enum Goal {
    Nowhere,
    Entry,
    /// This count of steps since the start.
    Steps(u64),
    /// The first instruction with no more calls than this under way.
    Depth(usize),
    /// The same, outside this code.
    Beyond(Vec<Range<u32>>, usize),
    /// The end of this frame.
    Frame(u64),
}

#[derive(Clone, Copy)]
pub enum Stop {
    Start,
    Arrived,
    Interrupt,
    StartOfHistory,
    /// With whether its condition could not be judged.
    Breakpoint(usize, bool),
    /// With the address of the instruction.
    Watchpoint(usize, Access, u32),
    /// With the vector.
    Crash(u8),
    /// A failing verdict, as from a panic.
    Verdict(u8),
}

#[derive(PartialEq)]
pub enum Trigger {
    /// Reaching any of these instructions.
    Addresses(Vec<u32>),
    /// Coming into this code from elsewhere, except by a return.
    Line(Vec<Range<u32>>),
    Access {
        bytes: Range<u32>,
        reads: bool,
        writes: bool,
    },
}

pub struct Point {
    pub number: usize,
    pub description: String,
    pub trigger: Trigger,
    pub condition: Option<Condition>,
}

pub struct Stops {
    pub goal: Goal,
    pub points: Vec<Point>,
    numbered: usize,
}

impl Stops {
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            points: Vec::new(),
            numbered: 0,
        }
    }

    pub fn add(
        &mut self,
        description: String,
        trigger: Trigger,
        condition: Option<Condition>,
    ) -> usize {
        self.numbered += 1;
        self.points.push(Point {
            number: self.numbered,
            description,
            trigger,
            condition,
        });
        self.numbered
    }

    /// Why the machine should stop after the step that it has just made, if it should.
    pub fn check(&self, machine: &Machine, probe: &Probe) -> Option<Stop> {
        let (pc, depth) = (machine.cpu().pc(), probe.calls.stack.len());
        let has_arrived = match &self.goal {
            Goal::Nowhere => false,
            Goal::Entry => return probe.has_started.then_some(Stop::Start),
            Goal::Steps(steps) => probe.steps >= *steps,
            Goal::Depth(most) => depth <= *most,
            Goal::Beyond(code, most) => depth < *most || depth == *most && !covers(code, pc),
            Goal::Frame(frame) => machine.frames() >= *frame,
        };
        (self.watched(machine))
            .or_else(|| failure(machine).filter(|_| probe.has_started))
            .or_else(|| self.reached(machine, probe))
            .or(has_arrived.then_some(Stop::Arrived))
    }

    pub fn reached(&self, machine: &Machine, probe: &Probe) -> Option<Stop> {
        let (step, pc) = (machine.last_step(), machine.cpu().pc());
        let mut points = self.points.iter().filter(|point| match &point.trigger {
            Trigger::Addresses(addresses) => addresses.contains(&pc),
            Trigger::Line(code) => {
                covers(code, pc)
                    && !covers(code, step.pc)
                    && !matches!(step.opcode, Some(RTS | RTE))
            }
            Trigger::Access { .. } => false,
        });
        points.find_map(
            |point| match point.condition.as_ref().map(|it| it.holds(machine, probe)) {
                Some(Ok(false)) => None,
                verdict => Some(Stop::Breakpoint(
                    point.number,
                    matches!(verdict, Some(Err(_))),
                )),
            },
        )
    }

    pub fn watched(&self, machine: &Machine) -> Option<Stop> {
        let step = machine.last_step();
        self.points.iter().find_map(|point| {
            let Trigger::Access {
                bytes,
                reads,
                writes,
            } = &point.trigger
            else {
                return None;
            };
            let access = step.accesses.iter().find(|access| match access.kind {
                _ if !bytes.contains(&access.address) => false,
                AccessKind::Read => *reads,
                AccessKind::Write => *writes,
                AccessKind::DummyRead => false,
            })?;
            Some(Stop::Watchpoint(point.number, *access, step.pc))
        })
    }
}

fn covers(code: &[Range<u32>], address: u32) -> bool {
    code.iter().any(|range| range.contains(&address))
}

fn failure(machine: &Machine) -> Option<Stop> {
    let step = machine.last_step();
    if let Some(vector @ (3 | 4 | 10 | 11)) = step.exception {
        return Some(Stop::Crash(vector));
    }
    let fails = |it: &&Access| {
        (it.address as usize, it.kind) == (VERDICT, AccessKind::Write) && it.value != 0
    };
    Some(Stop::Verdict(step.accesses.iter().find(fails)?.value))
}
