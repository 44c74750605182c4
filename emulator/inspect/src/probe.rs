//! What every tool needs to know of the running program: where it was loaded, what its addresses
//! are called, and which calls are under way.

use std::rc::Rc;

use qleap_machine::{Card, Machine};

use crate::calls::Calls;
use crate::symbols::{Line, Symbol, Symbols};
use qleap_session::qdos::RAM;

/// The start of a program that tells it from others, and that relocation leaves alone.
const SIGNATURE: usize = 32;
/// Except for this byte, in which the toolchain's programs note that they have been relocated.
const RELOCATED: usize = 4;

#[derive(Clone, Default)]
pub struct Probe {
    pub symbols: Rc<Symbols>,
    /// Whether the program with those symbols has been entered; without symbols, any code in RAM.
    pub has_started: bool,
    /// It began as the ELF file does and then differed, so names may be wrong.
    pub is_other_build: bool,
    /// How far it lies from where it was linked.
    pub base: u32,
    pub calls: Calls,
    pub steps: u64,
    pub(crate) cards: Rc<[Card]>,
}

impl Probe {
    /// The machine may be part of the way through the program, as after a save state.
    pub fn new(symbols: Symbols, machine: &Machine) -> Self {
        let mut probe = Self {
            symbols: Rc::new(symbols),
            cards: machine.cards().into(),
            ..Self::default()
        };
        let (pc, extent) = (machine.cpu().pc(), probe.symbols.extent.clone());
        let is_recognisable = probe.symbols.code.len() >= SIGNATURE;
        let bases = extent.step_by(2).map(|address| pc.wrapping_sub(address));
        let mut bases =
            bases.take_while(|_| is_recognisable && machine.clocks() > 0 && !probe.is_rom(pc));
        if let Some(base) = bases.find(|&base| probe.lies_at(base, machine, SIGNATURE)) {
            (probe.base, probe.has_started) = (base, true);
        }
        probe
    }

    pub fn follow(&mut self, machine: &Machine) {
        self.steps += 1;
        self.calls.follow(machine);
        let pc = machine.cpu().pc();
        if self.has_started || self.is_rom(pc) {
            return;
        }
        let base = pc.wrapping_sub(self.symbols.entry);
        if self.lies_at(base, machine, SIGNATURE) {
            (self.base, self.has_started) = (base, true);
            self.calls.clear();
            self.is_other_build = !self.lies_at(base, machine, usize::MAX);
        }
    }

    /// Whether an address is below RAM or on a ROM card.
    pub fn is_rom(&self, address: u32) -> bool {
        address < RAM || (self.cards.iter()).any(|card| card.has_rom_at(address))
    }

    fn lies_at(&self, base: u32, machine: &Machine, length: usize) -> bool {
        let entry = base.wrapping_add(self.symbols.entry);
        let mut code = self.symbols.code.iter().enumerate().take(length);
        code.all(|(at, &byte)| {
            at == RELOCATED || machine.peek(entry.wrapping_add(at as u32)) == byte
        })
    }

    fn linked(&self, address: u32) -> Option<u32> {
        self.has_started.then(|| address.wrapping_sub(self.base))
    }

    pub fn loaded(&self, address: u32) -> u32 {
        address.wrapping_add(self.base)
    }

    pub fn routine(&self, address: u32) -> Option<&Symbol> {
        self.symbols.routine(self.linked(address)?)
    }

    pub fn line(&self, address: u32) -> Option<&Line> {
        self.symbols.line(self.linked(address)?)
    }

    /// The function whose source this code came from.
    pub fn function(&self, address: u32) -> Option<&str> {
        let written_in = self.line(address).and_then(|line| line.function.as_deref());
        written_in.or_else(|| Some(&self.routine(address)?.name))
    }

    /// As `name+0x1c`.
    pub fn label(&self, address: u32) -> Option<String> {
        let Symbol {
            name,
            address: start,
            ..
        } = self.routine(address)?;
        Some(match address.wrapping_sub(self.loaded(*start)) {
            0 => name.clone(),
            offset => format!("{name}+{offset:#x}"),
        })
    }

    /// An address with its function and line, as far as they are known.
    pub fn describe(&self, address: u32) -> String {
        let place = match (self.function(address), self.line(address)) {
            (Some(name), Some(line)) => format!(" in {name}, {}:{}", line.file.name, line.number),
            (None, Some(line)) => format!(" in {}:{}", line.file.name, line.number),
            (Some(_), None) => format!(" in {}", self.label(address).unwrap_or_default()),
            (None, _) if self.is_rom(address) => " in the ROM".into(),
            (None, _) => String::new(),
        };
        format!("${address:05x}{place}")
    }
}
