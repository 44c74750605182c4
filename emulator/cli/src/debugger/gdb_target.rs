//! The QL, as gdb's remote protocol sees it.

use std::convert::Infallible;

use gdbstub::arch::{Arch, Registers};
use gdbstub::common::Signal;
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::reverse_exec::{
    ReverseCont, ReverseContOps, ReverseStep, ReverseStepOps,
};
use gdbstub::target::ext::base::singlethread::{
    SingleThreadBase, SingleThreadResume, SingleThreadResumeOps, SingleThreadSingleStep,
    SingleThreadSingleStepOps,
};
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, HwWatchpoint, HwWatchpointOps, SwBreakpoint, SwBreakpointOps,
    WatchKind,
};
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd, MonitorCmdOps};
use gdbstub::target::ext::section_offsets::{Offsets, SectionOffsets, SectionOffsetsOps};
use gdbstub::target::{TargetError, TargetResult};

use qleap_inspect::stepping::Register;
use qleap_inspect::stepping::{Goal, Trigger, views};

use super::{Order, Target};

pub enum M68008 {}

impl Arch for M68008 {
    type Usize = u32;
    type Registers = Values;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        Some(include_str!("m68008.xml"))
    }
}

/// The registers in gdb's order.
fn registers() -> impl Iterator<Item = Register> {
    let numbered = (0..8)
        .map(Register::Data)
        .chain((0..8).map(Register::Address));
    numbered.chain([Register::Sr, Register::Pc])
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values([u32; 18]);

impl Registers for Values {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0[17]
    }

    fn gdb_serialize(&self, write: impl FnMut(Option<u8>)) {
        self.0
            .iter()
            .flat_map(|value| value.to_be_bytes())
            .map(Some)
            .for_each(write);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let longs: [[u8; 4]; 18] = bytes.as_chunks().0.try_into().map_err(drop)?;
        self.0 = longs.map(u32::from_be_bytes);
        Ok(())
    }
}

type Done = Result<(), Infallible>;

impl Target {
    fn give(&mut self, order: Order) -> Done {
        self.order = Some(order);
        Ok(())
    }

    fn add(&mut self, trigger: Trigger) -> TargetResult<bool, Self> {
        self.stops.add(String::new(), trigger, None);
        Ok(true)
    }

    fn remove(&mut self, trigger: &Trigger) -> TargetResult<bool, Self> {
        let points = &mut self.stops.points;
        let index = points.iter().position(|point| point.trigger == *trigger);
        Ok(index.map(|index| points.remove(index)).is_some())
    }
}

fn watch(address: u32, length: u32, kind: WatchKind) -> Trigger {
    Trigger::Access {
        bytes: address..address.saturating_add(length),
        reads: kind != WatchKind::Write,
        writes: kind != WatchKind::Read,
    }
}

impl gdbstub::target::Target for Target {
    type Arch = M68008;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, M68008, Infallible> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_section_offsets(&mut self) -> Option<SectionOffsetsOps<'_, Self>> {
        Some(self)
    }

    fn support_monitor_cmd(&mut self) -> Option<MonitorCmdOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadBase for Target {
    fn read_registers(&mut self, values: &mut Values) -> TargetResult<(), Self> {
        for (register, value) in registers().zip(&mut values.0) {
            *value = register.get(&self.scene.machine);
        }
        Ok(())
    }

    /// Only those that differ are set, since setting SR can swap the stacks, and PC refetches.
    fn write_registers(&mut self, values: &Values) -> TargetResult<(), Self> {
        let machine = self.machine_to_edit().or(Err(TargetError::NonFatal))?;
        let differs = |&(register, value): &(Register, u32)| register.get(machine) != value;
        let changes: Vec<_> = registers().zip(values.0).filter(differs).collect();
        for (register, value) in changes {
            register.set(machine, value);
        }
        Ok(())
    }

    fn read_addrs(&mut self, start: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        for (offset, byte) in (0..).zip(&mut *bytes) {
            *byte = self.scene.machine.peek(start.wrapping_add(offset));
        }
        Ok(bytes.len())
    }

    fn write_addrs(&mut self, start: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        let machine = self.machine_to_edit().or(Err(TargetError::NonFatal))?;
        for (offset, &byte) in (0..).zip(bytes) {
            machine.poke(start.wrapping_add(offset), byte);
        }
        Ok(())
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadResume for Target {
    fn resume(&mut self, _: Option<Signal>) -> Done {
        self.give(Order::Run(Goal::Nowhere))
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }

    fn support_reverse_step(&mut self) -> Option<ReverseStepOps<'_, (), Self>> {
        Some(self)
    }

    fn support_reverse_cont(&mut self) -> Option<ReverseContOps<'_, (), Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Target {
    fn step(&mut self, _: Option<Signal>) -> Done {
        self.give(Order::Run(Goal::Steps(self.scene.probe.steps + 1)))
    }
}

impl ReverseStep<()> for Target {
    fn reverse_step(&mut self, (): ()) -> Done {
        self.give(Order::StepBack(1))
    }
}

impl ReverseCont<()> for Target {
    fn reverse_cont(&mut self) -> Done {
        self.give(Order::RunBack)
    }
}

impl Breakpoints for Target {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Target {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.add(Trigger::Addresses(vec![address]))
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.remove(&Trigger::Addresses(vec![address]))
    }
}

impl HwWatchpoint for Target {
    fn add_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        self.add(watch(address, length, kind))
    }

    fn remove_hw_watchpoint(
        &mut self,
        address: u32,
        length: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        self.remove(&watch(address, length, kind))
    }
}

impl SectionOffsets for Target {
    fn get_section_offsets(&mut self) -> Result<Offsets<u32>, Infallible> {
        let base = self.scene.probe.base;
        Ok(Offsets::Sections {
            text: base,
            data: base,
            bss: Some(base),
        })
    }
}

impl MonitorCmd for Target {
    fn handle_monitor_cmd(&mut self, command: &[u8], mut out: ConsoleOutput) -> Done {
        let answer = match command {
            b"beam" => views::beam(&self.scene.machine),
            b"backtrace" => views::backtrace(&self.scene).join("\n"),
            _ => "The commands are `monitor beam` and `monitor backtrace`.".into(),
        };
        gdbstub::outputln!(out, "{answer}");
        Ok(())
    }
}
