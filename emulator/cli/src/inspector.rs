//! Runs frames a step at a time, for the debuggers, the trace, the profile and the lint.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use qleap_host::writer::{Kind, Target, Writer};
use qleap_host::{Computer, files};
use qleap_inspect::{Lint, Probe, Profile, Symbols, Trace};
use qleap_machine::Machine;

use crate::debugger::{Debugger, Idle};
use crate::outputs::{FrameRange, Outlet, Stream};
use crate::report::{Failure, first_error, notice, say, say_all};

#[derive(Args, Default, PartialEq)]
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
    /// The program's ELF file, its listing by vasm or its linker's map [default: the project's, or NAME.elf beside NAME.mdv]
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
}

impl InspectOptions {
    pub fn has_debugger(&self) -> bool {
        self.debug || self.gdb.is_some()
    }

    pub fn reads_terminal(&self) -> bool {
        self.debug
    }

    pub fn input(&self) -> Option<&PathBuf> {
        self.symbols.as_ref()
    }

    pub fn claim(&self, writer: &mut Writer) -> Result<(Option<Outlet>, Option<Target>)> {
        // A wrong name should not cost the user a whole run, nor pass for a right one.
        self.symbols.as_deref().map(read_symbols).transpose()?;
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
            trace: trace
                .map(|it| it.open().map(|stream| (Trace::default(), stream)))
                .transpose()?,
            profile: profile.map(|target| (Profile::default(), target)),
            lint: self.lint.then(Lint::default),
            faults_printed: Some(0),
            symbols: self.symbols.clone(),
            range,
            ..Inspector::default()
        };
        let is_wanted = self.has_debugger() || self.lint;
        Ok((is_wanted || self.trace.is_some() || self.profile.is_some()).then_some(inspector))
    }
}

fn read_symbols(path: &Path) -> Result<Symbols> {
    Symbols::parse(&files::read(path)?, path.parent().unwrap_or(path))
        .with_context(|| path.display().to_string())
}

#[derive(Default)]
pub struct Inspector {
    debugger: Option<Debugger>,
    trace: Option<(Trace, Stream)>,
    profile: Option<(Profile, Target)>,
    lint: Option<Lint>,
    /// How many of the lint's faults have been printed. With none, they go in its error.
    faults_printed: Option<usize>,
    symbols: Option<PathBuf>,
    range: Option<FrameRange>,
    probe: Probe,
    /// Where the last frame left the machine. Any other time means a reset, a state or a rewind.
    clock: Option<u64>,
}

impl Inspector {
    pub fn for_test() -> Self {
        Self {
            lint: Some(Lint::default()),
            ..Self::default()
        }
    }

    /// Runs a frame, unless the user of a debugger quits.
    pub fn run_frame(&mut self, computer: &mut Computer, idle: Idle) -> Result<ControlFlow<()>> {
        if self.clock != Some(computer.session.machine.clocks()) {
            self.start_over(computer)?;
        }
        computer.session.begin_frame();
        let machine = &mut computer.session.machine;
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
            self.step(machine, is_in_range.unwrap_or(self.probe.has_started));
            if machine.last_step().ends_frame {
                break;
            }
        }
        self.clock = Some(machine.clocks());
        if let Some((trace, stream)) = &mut self.trace {
            stream.write(trace.take().as_bytes())?;
        }
        let messages = match &mut self.debugger {
            Some(debugger) => debugger.take_messages(machine),
            None => machine.take_messages(),
        };
        computer.session.end_frame(messages);
        Ok(ControlFlow::Continue(()))
    }

    fn step(&mut self, machine: &mut Machine, is_wanted: bool) {
        machine.step();
        // These three see the calls as they were when the instruction began.
        if let Some((trace, _)) = self.trace.as_mut().filter(|_| is_wanted) {
            trace.follow(machine, &self.probe);
        }
        if let Some((profile, _)) = self.profile.as_mut().filter(|_| is_wanted) {
            profile.follow(machine.last_step(), &self.probe.calls);
        }
        if let Some(lint) = &mut self.lint {
            lint.follow(machine, &self.probe);
            if let Some(printed) = &mut self.faults_printed {
                let new = &lint.faults()[std::mem::replace(printed, lint.faults().len())..];
                new.iter()
                    .flat_map(|it| &it.lines)
                    .for_each(|line| say(line));
            }
        }
        self.probe.follow(machine);
        if std::mem::take(&mut self.probe.is_other_build) {
            notice("the symbols are from another build of this program, so names may be wrong");
        }
        if let Some(debugger) = &mut self.debugger {
            debugger.follow(machine, &self.probe);
        }
    }

    fn start_over(&mut self, computer: &Computer) -> Result<()> {
        let path = self.symbols.clone().or_else(|| computer.launch.symbols());
        let symbols = path.as_deref().map(read_symbols).transpose()?;
        self.probe = Probe::new(symbols.unwrap_or_default(), &computer.session.machine);
        self.debugger.iter_mut().for_each(Debugger::start_over);
        self.lint.iter_mut().for_each(Lint::start_over);
        if let Some((profile, _)) = &mut self.profile {
            *profile = Profile::default();
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        if !self.probe.has_started && self.range.is_none() && self.debugger.is_none() {
            notice(match self.probe.symbols.is_empty() {
                true => "no machine code was started, so there was nothing to inspect",
                false => {
                    "the program that has those symbols never started: the run is too short, or they are another program's"
                }
            });
        }
        self.debugger.into_iter().for_each(Debugger::finish);
        let traced = self.trace.map(|(mut trace, mut stream)| {
            stream.write(trace.take().as_bytes())?;
            stream.finish()
        });
        let profiled = self.profile.map(|(profile, target)| {
            let report = profile.finish(&self.probe);
            say_all(report.table);
            target.write(report.flame_graph.as_bytes())?;
            say(&format!("The flame graph is {}", target.name().display()));
            Ok(())
        });
        let linted =
            (self.lint).map(|lint| judge(&lint, &self.probe, self.faults_printed.is_some()));
        [traced, profiled, linted]
            .into_iter()
            .flatten()
            .fold(Ok(()), first_error)
    }
}

fn judge(lint: &Lint, probe: &Probe, is_printed: bool) -> Result<()> {
    ensure!(
        probe.has_started,
        Failure("--lint saw no program to judge".into())
    );
    let headlines: Vec<_> = lint.faults().iter().map(|it| &it.headline[..]).collect();
    if !is_printed {
        ensure!(headlines.is_empty(), Failure(headlines.join("; ")));
        return Ok(());
    }
    say_all(lint.load());
    let (count, plural) = (headlines.len(), if headlines.len() == 1 { "" } else { "s" });
    ensure!(
        count == 0,
        Failure(format!("--lint found {count} fault{plural}"))
    );
    say("No faults.");
    Ok(())
}
