//! The machine, as lines of text.

use std::path::Path;

use qleap_machine::{AccessKind, Beam, CLOCKS_PER_FRAME, Machine};
use qleap_media::charset;

use super::history::Scene;
use super::stops::Stop;
use crate::listing;

/// `source` gives the text of a file of source code, if it can be had.
pub fn stop(
    stop: Stop,
    scene: &Scene,
    present: u64,
    source: impl Fn(&Path) -> Option<String>,
) -> Vec<String> {
    let mut lines = Vec::new();
    let Scene { machine, probe } = scene;
    let mut pc = machine.cpu().pc();
    match stop {
        Stop::Arrived => {}
        Stop::Start => lines.push("Stopped at the start. `help` lists the commands.".into()),
        Stop::Interrupt => lines.push("Interrupted.".into()),
        Stop::StartOfHistory => lines.push("The history goes back no further.".into()),
        Stop::Breakpoint(number, false) => lines.push(format!("Breakpoint {number}.")),
        Stop::Breakpoint(number, true) => lines.push(format!("Breakpoint {number}, whose condition cannot be judged here. `print` its parts to see why.")),
        Stop::Watchpoint(number, access, by) => {
            let verb = if access.kind == AccessKind::Write {
                "written to"
            } else {
                "read from"
            };
            let (value, address, by) = (access.value, access.address, probe.describe(by));
            lines.push(format!(
                "Watchpoint {number}: ${value:02x} is {verb} ${address:05x} by {by}"
            ));
        }
        Stop::Crash(vector) => {
            let what = if vector == 3 {
                "An address error"
            } else {
                "An illegal instruction"
            };
            lines.push(format!("{what}. `back` goes to just before it."));
            pc = machine.last_step().pc;
        }
        Stop::Verdict(code) => lines.push(format!(
            "The program reports failure {code}. Try `backtrace`."
        )),
    }
    lines.push(match present - probe.steps {
        0 => probe.describe(pc),
        back => format!("{}, {back} back from the present", probe.describe(pc)),
    });
    if let Some(line) = probe.line(pc)
        && let Some(source) = source(&line.file.path)
        && let Some(text) = source.lines().nth(line.number as usize - 1)
    {
        lines.push(format!("{:>8}  {}", line.number, text.trim()));
    }
    lines.extend(instructions(scene, pc, 1));
    lines
}

pub fn instructions(Scene { machine, probe }: &Scene, mut address: u32, count: u32) -> Vec<String> {
    let mut lines = Vec::new();
    for index in 0..count {
        let routine = probe
            .routine(address)
            .filter(|it| probe.loaded(it.address) == address);
        if let Some(routine) = routine.filter(|_| index > 0 || count > 1) {
            lines.push(format!("{}:", routine.name));
        }
        let (text, length) = listing::instruction(machine, probe, address);
        let mark = if address == machine.cpu().pc() {
            '>'
        } else {
            ' '
        };
        lines.push(format!("{mark} ${address:05x}  {text}"));
        address = address.wrapping_add(length);
    }
    lines
}

pub fn registers(machine: &Machine) -> Vec<String> {
    let mut lines = Vec::new();
    let cpu = machine.cpu();
    let data = (0..8).map(|number| format!("d{number} {:08x}", cpu.d(number)));
    let addresses = (0..8).map(|number| format!("a{number} {:08x}", cpu.a(number)));
    for row in data.chain(addresses).collect::<Vec<_>>().chunks(4) {
        lines.push(row.join("  "));
    }
    let (pc, sr, usp, ssp) = (cpu.pc(), cpu.sr(), cpu.usp(), cpu.ssp());
    let flags = [15, 13, 4, 3, 2, 1, 0].into_iter().zip("TSXNZVC".chars());
    let flags: String = flags
        .map(|(bit, name)| if sr >> bit & 1 == 1 { name } else { '-' })
        .collect();
    let mask = sr >> 8 & 7;
    lines.push(format!(
        "pc {pc:08x}  sr {sr:04x} {flags}  mask {mask}  usp {usp:08x}  ssp {ssp:08x}"
    ));
    lines
}

pub fn memory(machine: &Machine, start: u32, length: u32) -> Vec<String> {
    let mut lines = Vec::new();
    for offset in (0..length).step_by(16) {
        let address = start.wrapping_add(offset);
        let row = 0..(length - offset).min(16);
        let bytes: Vec<_> = row
            .map(|at| machine.peek(address.wrapping_add(at)))
            .collect();
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x} ")).collect();
        let plain = bytes
            .iter()
            .map(|&it| if (32..128).contains(&it) { it } else { b'.' });
        let text = charset::decode(&plain.collect::<Vec<_>>());
        lines.push(format!("${address:05x}  {hex:48} {text}"));
    }
    lines
}

pub fn backtrace(Scene { machine, probe }: &Scene) -> Vec<String> {
    let describe = |(depth, address)| {
        let host = probe.routine(address).map(|routine| &routine.name[..]);
        let note = match host.filter(|_| host != probe.function(address)) {
            Some(host) => format!(", inlined in {host}"),
            None => String::new(),
        };
        format!("#{depth} {}{note}", probe.describe(address))
    };
    probe
        .calls
        .trail(machine.cpu().pc())
        .enumerate()
        .map(describe)
        .collect()
}

pub fn beam(machine: &Machine) -> String {
    let (clock, frame) = (machine.clocks(), machine.frames() + 1);
    let Beam { line, x } = Beam::at(clock);
    let left = u64::from(CLOCKS_PER_FRAME) - clock % u64::from(CLOCKS_PER_FRAME);
    let place = match (line, x) {
        (..0, _) => "above the picture",
        (256.., _) => "below the picture",
        (_, 512..) => "between lines",
        _ => "in the picture",
    };
    format!(
        "Frame {frame}, line {line}, x {x}: {place}. Clock {clock}, with {left} left in the frame."
    )
}
