//! Looking inside a running program: the debuggers, the trace, the profile and the lint.
//!
//! They run the machine a step at a time and only watch, so its timing is that of any other run.

mod calls;
mod debugger;
mod flame_graph;
mod lint;
mod listing;
mod probe;
mod profile;
mod symbols;
mod trace;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use qleap_machine::{Machine, Message};

use crate::outputs::{FrameRange, Outlet};
use crate::report::{first_error, notice};
use crate::writer::{Kind, Target, Writer};
use debugger::Debugger;
use lint::Lint;
pub use listing::listing;
use probe::Probe;
use profile::Profile;
pub use symbols::Symbols;
use trace::Trace;

#[derive(Args, Default)]
#[command(next_help_heading = "Inspection")]
pub struct InspectOptions {
    /// Stop where the program starts, in a debugger on this terminal
    #[arg(long, conflicts_with = "watch")]
    debug: bool,
    /// Stop there, and wait for gdb on this port of 127.0.0.1. Port 0 is any that is free
    #[arg(long, value_name = "PORT", conflicts_with_all = ["debug", "watch"])]
    gdb: Option<u16>,
    /// Print the program's instructions with their clocks, or save them
    #[arg(long, value_name = "FILE", group = "views")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "-")]
    trace: Option<PathBuf>,
    /// Print the clocks of each function, and save a flame graph [default: profile.svg]
    #[arg(long, value_name = "FILE.svg", group = "views")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "profile.svg")]
    profile: Option<PathBuf>,
    /// Print what would go wrong on a real QL, and fail if anything would
    #[arg(long)]
    lint: bool,
    /// The program's ELF file [default: the project's, or NAME.elf beside NAME.mdv]
    #[arg(long, value_name = "FILE.elf")]
    symbols: Option<PathBuf>,
}

impl InspectOptions {
    pub fn has_debugger(&self) -> bool {
        self.debug || self.gdb.is_some()
    }

    pub fn input(&self) -> Option<&PathBuf> {
        self.symbols.as_ref()
    }

    pub fn claim(&self, writer: &mut Writer) -> Result<(Option<Outlet>, Option<Target>)> {
        // A wrong name should not cost the user a whole run, nor pass for a right one.
        self.symbols.as_deref().map(Symbols::read).transpose()?;
        let trace = (self.trace.as_ref()).map(|path| Outlet::claim(writer, path, Kind::Trace));
        let profile = (self.profile.as_ref()).map(|path| writer.claim(path, Kind::FlameGraph));
        Ok((trace.transpose()?, profile.transpose()?))
    }

    /// Without a `range`, the trace and the profile begin when the program does.
    pub fn open(
        &self,
        (trace, profile): (Option<Outlet>, Option<Target>),
        writer: &Writer,
        range: Option<FrameRange>,
    ) -> Result<Option<Inspector>> {
        let inspector = Inspector {
            debugger: match self.gdb {
                Some(port) => Some(Debugger::for_gdb(port)?),
                None => self
                    .debug
                    .then(|| Debugger::on_terminal(writer.clone()))
                    .transpose()?,
            },
            trace: trace.map(|it| it.open().map(Trace::new)).transpose()?,
            profile: profile.map(Profile::new),
            lint: self.lint.then(Lint::printing),
            symbols: self.symbols.clone(),
            range,
            ..Inspector::default()
        };
        let is_wanted = self.has_debugger() || self.lint;
        Ok((is_wanted || self.trace.is_some() || self.profile.is_some()).then_some(inspector))
    }
}

/// Keeps a window alive while a debugger holds the machine still. Returns false once it is closed.
pub type Idle<'a> = &'a mut dyn FnMut(&Machine) -> Result<bool>;

#[derive(Default)]
pub struct Inspector {
    debugger: Option<Debugger>,
    trace: Option<Trace>,
    profile: Option<Profile>,
    lint: Option<Lint>,
    symbols: Option<PathBuf>,
    range: Option<FrameRange>,
    probe: Probe,
    /// Where the last frame left the machine. Any other time means a reset, a state or a rewind.
    clock: Option<u64>,
}

impl Inspector {
    /// A lint whose findings are in its error, and are not printed.
    pub fn for_test() -> Self {
        Self {
            lint: Some(Lint::default()),
            ..Self::default()
        }
    }

    /// Runs a frame and gives its messages, unless the user of a debugger quits.
    pub fn run_frame(
        &mut self,
        machine: &mut Machine,
        symbols: Option<&Path>,
        idle: Idle,
    ) -> Result<ControlFlow<(), Vec<Message>>> {
        if self.clock != Some(machine.clocks()) {
            self.start_over(machine, symbols)?;
        }
        let is_in_range = self.range.map(|range| range.has(machine.frames() + 1));
        if let Some(debugger) = &mut self.debugger {
            debugger.start_frame(machine, &self.probe);
        }
        loop {
            if let Some(debugger) = &mut self.debugger
                && debugger.attend(machine, &self.probe, idle)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
            let is_wanted = is_in_range.unwrap_or(self.probe.has_started);
            machine.step();
            // These three see the calls as they were when the instruction began.
            if let Some(trace) = self.trace.as_mut().filter(|_| is_wanted) {
                trace.follow(machine, &self.probe)?;
            }
            if let Some(profile) = self.profile.as_mut().filter(|_| is_wanted) {
                profile.follow(machine.last_step(), &self.probe.calls);
            }
            if let Some(lint) = &mut self.lint {
                lint.follow(machine, &self.probe);
            }
            self.probe.follow(machine);
            if let Some(debugger) = &mut self.debugger {
                debugger.follow(machine, &self.probe);
            }
            if machine.last_step().ends_frame {
                break;
            }
        }
        self.clock = Some(machine.clocks());
        self.trace.as_mut().map(Trace::flush).transpose()?;
        Ok(ControlFlow::Continue(match &mut self.debugger {
            Some(debugger) => debugger.take_messages(machine),
            None => machine.take_messages(),
        }))
    }

    fn start_over(&mut self, machine: &Machine, symbols: Option<&Path>) -> Result<()> {
        let path = self.symbols.as_deref().or(symbols);
        let symbols = path.map(Symbols::read).transpose()?.unwrap_or_default();
        self.probe = Probe::new(symbols, machine);
        self.debugger.iter_mut().for_each(Debugger::start_over);
        self.profile.iter_mut().for_each(Profile::start_over);
        self.lint.iter_mut().for_each(Lint::start_over);
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        if !self.probe.has_started && self.range.is_none() && self.debugger.is_none() {
            notice(match self.probe.symbols.is_empty() {
                true => "no machine code was started, so there was nothing to inspect",
                false => {
                    "the program in the ELF file never started: the run is too short, or the file is another program's"
                }
            });
        }
        self.debugger.into_iter().for_each(Debugger::finish);
        let outcomes = [
            self.trace.map(Trace::finish),
            self.profile.map(|profile| profile.finish(&self.probe)),
            self.lint.map(|lint| lint.finish(&self.probe)),
        ];
        outcomes.into_iter().flatten().fold(Ok(()), first_error)
    }
}
