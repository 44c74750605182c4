//! Tearing and missed frames, by the pace and the pictures that a program declares.

use qleap_machine::{AccessKind, Beam, CLOCKS_PER_FRAME, Machine};

use super::{Finding, trail};
use crate::probe::Probe;
use ql_hardware::debug_port::{PACE, PICTURE, READY};
use ql_hardware::screen::{self, SIZE as SCREEN_SIZE};
use qleap_session::qdos::RAM;

const LINE_BYTES: u32 = screen::LINE_BYTES as u32;

/// What is drawn between one mark and the next.
struct Picture {
    /// The frame in which it began.
    start: u64,
    /// The function that called for it to be shown. Each is told of once.
    owner: u32,
    /// The frame that shows the first of its changes.
    first_seen: Option<u64>,
    /// What the program was doing when it fell due.
    when_due: Option<Vec<u32>>,
    tear: Option<Finding>,
}

pub struct Pictures {
    pub judged: u64,
    /// The frames that those pictures took, and how many of them were beyond their pace.
    pub frames: u64,
    pub missed: u64,
    /// The greatest percentage of its time that a picture has taken, and the frame in which it did.
    pub busiest: (u64, u64),
    pace: u8,
    picture: Option<Picture>,
    /// Both screens before the last step, since a write that changes nothing cannot tear.
    bytes: Vec<u8>,
    on_display: u32,
}

impl Pictures {
    pub fn new(machine: &Machine) -> Self {
        let addresses = RAM..RAM + 2 * SCREEN_SIZE as u32;
        Self {
            judged: 0,
            frames: 0,
            missed: 0,
            busiest: (0, 0),
            pace: 0,
            picture: None,
            bytes: addresses.map(|address| machine.peek(address)).collect(),
            on_display: machine.screen_base(),
        }
    }

    pub fn follow(&mut self, machine: &Machine, probe: &Probe, findings: &mut Vec<Finding>) {
        let step = machine.last_step();
        for access in &step.accesses {
            match access.address as usize {
                _ if access.kind != AccessKind::Write => {}
                PACE => {
                    findings.extend(self.picture.take().and_then(|picture| picture.tear));
                    self.pace = access.value;
                }
                READY => self.note_load(machine),
                PICTURE if self.pace > 0 => self.end_picture(machine, probe, findings),
                _ => self.write(access.address, access.value, machine, probe),
            }
        }
        let has_swapped = self.on_display != machine.screen_base();
        self.on_display = machine.screen_base();
        let Some(picture) = &mut self.picture else {
            return;
        };
        if has_swapped && let line @ 0..256 = Beam::at(machine.clocks()).line {
            let detail = format!("the screens were swapped with the beam at line {line}");
            findings.push(Finding::here("tearing", detail, machine, probe));
        }
        if step.ends_frame && machine.frames() == picture.start + u64::from(self.pace) {
            picture.when_due = Some(trail(machine, probe));
        }
    }

    fn note_load(&mut self, machine: &Machine) {
        if let Some(picture) = &self.picture {
            let frame = u64::from(CLOCKS_PER_FRAME);
            let (taken, allowed) = (
                machine.clocks() - picture.start * frame,
                u64::from(self.pace) * frame,
            );
            self.busiest = self
                .busiest
                .max(((100 * taken).div_ceil(allowed), machine.frames() + 1));
        }
    }

    fn write(&mut self, address: u32, value: u8, machine: &Machine, probe: &Probe) {
        let byte = self.bytes.get_mut(address.wrapping_sub(RAM) as usize);
        let is_change = byte.is_some_and(|byte| std::mem::replace(byte, value) != value);
        let offset = address.wrapping_sub(self.on_display);
        let is_visible = is_change && offset < SCREEN_SIZE as u32;
        let Some(picture) = self.picture.as_mut().filter(|_| is_visible) else {
            return;
        };
        let (line, x) = ((offset / LINE_BYTES) as i32, offset % LINE_BYTES * 4);
        let beam = Beam::at(machine.clocks());
        let is_behind_beam = (line, x) < (beam.line, beam.x);
        let seen = machine.clocks() / u64::from(CLOCKS_PER_FRAME) + u64::from(is_behind_beam);
        if *picture.first_seen.get_or_insert(seen) != seen && picture.tear.is_none() {
            let detail = format!(
                "a picture is seen half drawn: line {line} changed with the beam at line {}",
                beam.line
            );
            picture.tear = Some(Finding {
                identity: picture.owner,
                ..Finding::here("tearing", detail, machine, probe)
            });
        }
    }

    fn end_picture(&mut self, machine: &Machine, probe: &Probe, findings: &mut Vec<Finding>) {
        let next = Picture {
            start: machine.frames(),
            owner: probe
                .calls
                .stack
                .iter()
                .nth_back(1)
                .map_or(0, |call| call.target),
            first_seen: None,
            when_due: None,
            tear: None,
        };
        let Some(picture) = self.picture.replace(next) else {
            return;
        };
        self.judged += 1;
        findings.extend(picture.tear);
        let (taken, pace) = (machine.frames() - picture.start, self.pace);
        self.frames += taken;
        self.missed += taken.saturating_sub(pace.into());
        if let Some(trail) = picture.when_due.filter(|_| taken > pace.into()) {
            findings.push(Finding {
                kind: "missed frame",
                detail: format!("a picture took {taken} frames at a pace of {pace}"),
                identity: picture.owner,
                trail,
            });
        }
    }
}
