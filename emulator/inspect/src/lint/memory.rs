//! Reads of RAM that was never written, and use of RAM that a stock QL lacks.

use std::ops::Range;

use ql_hardware::qsound;
use qleap_machine::{AccessKind, Drive, Machine};

use super::Finding;
use crate::probe::Probe;
use qleap_session::qdos::{self, Areas, END_OF_128K, RAM};

const ADDRESS_SPACE: usize = qdos::ADDRESS_SPACE as usize;

/// A program may look for this card. On a stock QL it finds the ROM there.
const QSOUND: Range<usize> = qsound::PORT_A..qsound::PORT_A + 8;

#[derive(Default)]
pub struct Memory {
    /// Empty until a tape first moves, which leaves out the ROM's memory test.
    is_written: Vec<bool>,
    /// Where QDOS has put BASIC and the program. With less RAM it would put them lower.
    allotted: Range<u32>,
}

impl Memory {
    pub fn follow_loading(&mut self, machine: &Machine) {
        let step = machine.last_step();
        if !self.is_written.is_empty() {
            for access in step
                .accesses
                .iter()
                .filter(|it| it.kind == AccessKind::Write)
            {
                self.is_written[access.address as usize] = true;
            }
        } else if step.ends_frame && Drive::microdrives().any(|drive| machine.is_running(drive)) {
            self.is_written = vec![false; ADDRESS_SPACE];
        }
    }

    /// A program may count on what was loaded, on the screen and on QDOS's own areas.
    pub fn start(&mut self, machine: &Machine, probe: &Probe) -> Option<Finding> {
        // If the loading was not seen, as after a save state, anything may have been written.
        self.is_written.resize(ADDRESS_SPACE, true);
        let Areas { free, jobs, top } = qdos::areas(machine)?;
        for address in (RAM..free.start).chain(free.end..jobs) {
            self.is_written[address as usize] = true;
        }
        self.allotted = free.end..top;
        let taken = top - jobs;
        (taken > qdos::ROOM_IN_128K).then(|| {
            let room = qdos::ROOM_IN_128K;
            let detail = format!("programs take {taken} bytes, and a 128K QL has room for {room}");
            Finding::here("more than 128K", detail, machine, probe)
        })
    }

    pub fn follow(&mut self, machine: &Machine, probe: &Probe, findings: &mut Vec<Finding>) {
        let step = machine.last_step();
        for access in &step.accesses {
            let (address, is_write) = (access.address, access.kind == AccessKind::Write);
            self.is_written[address as usize] |= is_write;
            if probe.is_rom(step.pc)
                || probe.is_rom(address)
                || QSOUND.contains(&(address as usize))
                || access.kind == AccessKind::DummyRead
            {
                continue;
            }
            let verb = if is_write { "writes" } else { "reads" };
            if address >= END_OF_128K && !self.allotted.contains(&address) {
                let detail =
                    format!("it {verb} ${address:05x}, and a stock QL's RAM ends at $3ffff");
                findings.push(Finding::here("more than 128K", detail, machine, probe));
            } else if !self.is_written[address as usize] {
                let detail = format!("it reads ${address:05x}, which may hold anything");
                findings.push(Finding::here("unwritten RAM", detail, machine, probe));
            }
        }
    }
}
