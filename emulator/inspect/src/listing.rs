//! Disassembly with names.

use std::rc::Rc;

use qleap_machine::Machine;

use crate::probe::Probe;
use crate::symbols::Symbols;

/// The longest instruction.
const MOST_BYTES: u32 = 10;

/// The instruction at an address, with the name of what it refers to, and its length.
pub fn instruction(machine: &Machine, probe: &Probe, address: u32) -> (String, u32) {
    let code = (0..MOST_BYTES).map(|offset| machine.peek(address.wrapping_add(offset)));
    annotated(&code.collect::<Vec<_>>(), probe, address)
}

fn annotated(code: &[u8], probe: &Probe, address: u32) -> (String, u32) {
    let found = qleap_cpu::disassemble(code, address);
    let is_plain_number = |before: &str, after: &str| {
        // Where a program lies at 0, small constants would pass for its addresses.
        probe.base == 0 && (before.ends_with('#') || after.starts_with("(a"))
    };
    let name = found.text.match_indices('$').find_map(|(at, _)| {
        let (before, rest) = (&found.text[..at], &found.text[at + 1..]);
        let after = rest.trim_start_matches(|it: char| it.is_ascii_hexdigit());
        let number = u32::from_str_radix(&rest[..rest.len() - after.len()], 16).ok()?;
        probe
            .label(number)
            .filter(|_| !is_plain_number(before, after))
    });
    let text = match name {
        Some(name) => format!("{:26} ; {name}", found.text),
        None => found.text,
    };
    (text, found.length as u32)
}

/// The code of an ELF file, from its entry on.
pub fn listing(symbols: Symbols) -> Vec<String> {
    let probe = Probe {
        symbols: Rc::new(symbols),
        has_started: true,
        ..Probe::default()
    };
    let (mut code, mut address) = (&probe.symbols.code[..], probe.symbols.entry);
    let mut lines = Vec::new();
    while !code.is_empty() {
        let starts_here = probe.routine(address).filter(|it| it.address == address);
        lines.extend(starts_here.map(|routine| format!("{}:", routine.name)));
        let (text, length) = annotated(code, &probe, address);
        lines.push(format!("{address:06x}  {text}"));
        (code, address) = (&code[length as usize..], address.wrapping_add(length));
    }
    lines
}
