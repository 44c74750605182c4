//! The processor's registers, by name.

use qleap_machine::Machine;

#[derive(Clone, Copy)]
pub enum Register {
    Data(usize),
    Address(usize),
    Pc,
    Sr,
}

impl Register {
    pub fn named(name: &str) -> Option<Self> {
        Some(match *name.to_ascii_lowercase().as_bytes() {
            [b'd', digit @ b'0'..=b'7'] => Self::Data((digit - b'0').into()),
            [b'a', digit @ b'0'..=b'7'] => Self::Address((digit - b'0').into()),
            [b's', b'p'] => Self::Address(7),
            [b'p', b'c'] => Self::Pc,
            [b's', b'r'] => Self::Sr,
            _ => return None,
        })
    }

    pub fn get(self, machine: &Machine) -> u32 {
        let cpu = machine.cpu();
        match self {
            Self::Data(number) => cpu.d(number),
            Self::Address(number) => cpu.a(number),
            Self::Pc => cpu.pc(),
            Self::Sr => cpu.sr().into(),
        }
    }

    pub fn set(self, machine: &mut Machine, value: u32) {
        let byte = |offset| machine.peek((value & !1).wrapping_add(offset));
        let prefetch = [0, 2].map(|offset| u16::from_be_bytes([byte(offset), byte(offset + 1)]));
        let cpu = machine.cpu_mut();
        match self {
            Self::Data(number) => cpu.set_d(number, value),
            Self::Address(number) => cpu.set_a(number, value),
            Self::Pc => cpu.resume_at(value, prefetch),
            Self::Sr => cpu.set_sr(value as u16),
        }
    }
}
