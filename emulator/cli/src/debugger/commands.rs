//! The terminal debugger's commands.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use super::{Order, Target};
use qleap_inspect::stepping::expressions::{self, Condition};
use qleap_inspect::stepping::{Goal, Register, Trigger, places, views};

use crate::report::{say, say_all};
use qleap_host::writer::{Kind, Writer};
use qleap_session::number::parse_number;

/// Enough for a whole screen.
const MOST_SHOWN: u32 = 0x8000;

#[derive(Parser)]
#[command(multicall = true, help_template = "{subcommands}\n\n{about}")]
#[command(
    about = "A PLACE is a number ($ for hexadecimal), a register, a function or a static, \
    or FILE:LINE, with +N if you like.\nAn empty line repeats the last command. Ctrl+C stops a run."
)]
pub enum Command {
    /// Stop on reaching PLACE [if CONDITION]; with none, list the breakpoints and watchpoints
    #[command(visible_alias = "b")]
    Break {
        place: Option<String>,
        #[arg(value_parser = ["if"], requires = "condition")]
        r#if: Option<String>,
        #[arg(allow_hyphen_values = true)]
        condition: Vec<String>,
    },
    /// Stop after a write to PLACE [BYTES], or with --reads after a read too
    #[command(visible_alias = "w")]
    Watch {
        place: String,
        #[arg(value_parser = parse_number)]
        bytes: Option<u32>,
        #[arg(long)]
        reads: bool,
    },
    /// Remove the breakpoint or watchpoint with this NUMBER, or all of them
    Delete { number: Option<usize> },
    /// Run on
    #[command(visible_alias = "c")]
    Continue,
    /// Run COUNT instructions
    #[command(visible_alias = "s")]
    Step {
        #[arg(default_value = "1")]
        count: u32,
    },
    /// Run one instruction, and the whole of any call that it makes
    #[command(visible_alias = "n")]
    Next,
    /// Run to another line of source, over calls
    #[command(visible_alias = "l")]
    Line,
    /// Run until this function returns
    Finish,
    /// Run to the start of the next frame, or COUNT frames
    #[command(visible_alias = "f")]
    Frame {
        #[arg(default_value = "1")]
        count: u32,
    },
    /// Go back COUNT instructions
    Back {
        #[arg(default_value = "1")]
        count: u32,
    },
    /// Run backwards to a breakpoint or a watchpoint
    Reverse,
    /// Show a variable or part of one, such as self.stars[2].x; with none, the arguments and locals
    #[command(visible_alias = "p")]
    Print { expression: Vec<String> },
    /// Show the registers
    #[command(visible_alias = "r")]
    Registers,
    /// Show memory: PLACE [BYTES]
    #[command(visible_alias = "m")]
    Memory {
        place: String,
        #[arg(value_parser = parse_number)]
        bytes: Option<u32>,
    },
    /// Show instructions: [PLACE] [COUNT]
    #[command(visible_alias = "d")]
    Disassemble {
        #[arg(default_value = "pc")]
        place: String,
        #[arg(default_value = "12")]
        count: u32,
    },
    /// Show the calls that led here
    #[command(visible_alias = "bt")]
    Backtrace,
    /// Show the frame, the beam's position and the clock
    Beam,
    /// Change a register: REGISTER VALUE
    Set { register: String, value: String },
    /// Change memory: PLACE BYTE...
    Poke {
        place: String,
        #[arg(required = true, value_parser = parse_number)]
        bytes: Vec<u32>,
    },
    /// Save the picture as far as the beam has drawn it, as FILE
    Screenshot { file: PathBuf },
    /// End the run
    #[command(visible_alias = "q")]
    Quit,
}

impl Command {
    /// Gives an order if the machine is to move.
    pub fn carry_out(self, target: &mut Target, writer: &Writer) -> Result<Option<Order>> {
        let scene = &target.scene;
        let (machine, probe) = (&scene.machine, &scene.probe);
        let depth = probe.calls.stack.len();
        let run = |goal| Ok(Some(Order::Run(goal)));
        match self {
            Self::Continue => return run(Goal::Nowhere),
            Self::Step { count } => return run(Goal::Steps(probe.steps + u64::from(count))),
            Self::Next => return run(Goal::Depth(depth)),
            Self::Line => {
                let line = probe.line(machine.cpu().pc());
                let line = line.context("this code has no lines; use `next`")?;
                return run(Goal::Beyond(places::code_of(line, probe), depth));
            }
            Self::Finish => {
                return run(Goal::Depth(
                    depth.checked_sub(1).context("no call is under way")?,
                ));
            }
            Self::Frame { count } => return run(Goal::Frame(machine.frames() + u64::from(count))),
            Self::Back { count } => return Ok(Some(Order::StepBack(count.into()))),
            Self::Reverse => return Ok(Some(Order::RunBack)),
            Self::Quit => return Ok(Some(Order::Quit)),

            Self::Break { place: None, .. } => {
                for point in &target.stops.points {
                    say(&format!("{}: {}", point.number, point.description));
                }
            }
            Self::Break {
                place: Some(place),
                r#if,
                condition,
            } => {
                let ((trigger, address), text) =
                    (places::breakpoint(&place, scene)?, condition.join(" "));
                let (condition, clause) =
                    r#if.map(|_| (text.parse(), format!(" if {text}"))).unzip();
                let description = format!(
                    "break at {}{}",
                    probe.describe(address),
                    clause.unwrap_or_default()
                );
                add(target, description, trigger, condition.transpose()?);
            }
            Self::Print { expression } if expression.is_empty() => {
                let locals = expressions::locals(machine, probe);
                ensure!(!locals.is_empty(), "no arguments or locals are known here");
                say_all(locals);
            }
            Self::Print { expression } => {
                say(&expressions::print(&expression.concat(), machine, probe)?)
            }
            Self::Watch {
                place,
                bytes,
                reads,
            } => {
                let (start, size) = places::address(&place, scene)?;
                let length = bytes.unwrap_or(size).max(1);
                let trigger = Trigger::Access {
                    bytes: start..start.saturating_add(length),
                    reads,
                    writes: true,
                };
                add(
                    target,
                    format!("watch {place}, {length} bytes at ${start:05x}"),
                    trigger,
                    None,
                );
            }
            Self::Delete { number } => {
                let points = &mut target.stops.points;
                let removed = points.extract_if(.., |it| number.is_none_or(|n| n == it.number));
                ensure!(
                    removed.count() > 0,
                    "there is no such point; `break` lists them"
                );
            }
            Self::Registers => say_all(views::registers(machine)),
            Self::Memory { place, bytes } => {
                let (start, size) = places::address(&place, scene)?;
                let length = bytes.unwrap_or(if size == 0 { 64 } else { size.min(256) });
                say_all(views::memory(machine, start, length.min(MOST_SHOWN)));
            }
            Self::Disassemble { place, count } => say_all(views::instructions(
                scene,
                places::address(&place, scene)?.0,
                count.min(MOST_SHOWN),
            )),
            Self::Backtrace => say_all(views::backtrace(scene)),
            Self::Beam => say(&views::beam(machine)),
            Self::Set { register, value } => {
                let register = Register::named(&register)
                    .context("the registers are d0-d7, a0-a7, sp, pc and sr")?;
                let value = places::address(&value, scene)?.0;
                register.set(target.machine_to_edit()?, value);
            }
            Self::Poke { place, bytes } => {
                ensure!(
                    bytes.iter().all(|&byte| byte <= 0xFF),
                    "a byte is at most $ff"
                );
                let start = places::address(&place, scene)?.0;
                let machine = target.machine_to_edit()?;
                for (offset, byte) in (0..).zip(bytes) {
                    machine.poke(start.wrapping_add(offset), byte as u8);
                }
            }
            Self::Screenshot { file } => {
                let png = qleap_compare::to_png(&machine.picture());
                writer.clone().claim(&file, Kind::Png)?.write(&png)?
            }
        }
        Ok(None)
    }
}

fn add(target: &mut Target, description: String, trigger: Trigger, condition: Option<Condition>) {
    let number = target.stops.add(description.clone(), trigger, condition);
    say(&format!("{number}: {description}"));
}
