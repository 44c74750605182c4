//! The processor as it is stored: the chip's registers, and not the interpreter's forms of them.

use crate::instruction::SP;
use crate::registers::{Activity, Cpu};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
struct Saved {
    d: [u32; 8],
    /// A7 is one of the next two.
    a: [u32; 7],
    usp: u32,
    ssp: u32,
    pc: u32,
    sr: u16,
    prefetch: [u16; 2],
    trace_pending: bool,
    level_7_seen: bool,
    activity: Activity,
    instructions: u64,
}

impl Serialize for Cpu {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = Saved {
            d: std::array::from_fn(|number| self.d(number)),
            a: std::array::from_fn(|number| self.a(number)),
            usp: self.usp(),
            ssp: self.ssp(),
            pc: self.pc(),
            sr: self.sr(),
            prefetch: self.prefetch(),
            trace_pending: self.trace_pending,
            level_7_seen: self.level_7_seen,
            activity: self.activity,
            instructions: self.instructions,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cpu {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        // A new processor is in supervisor mode, and `set_sr` changes stacks if need be.
        let mut cpu = Self::default();
        cpu.registers[..SP].copy_from_slice(&[&saved.d[..], &saved.a].concat());
        (cpu.registers[SP], cpu.other_sp) = (saved.ssp, saved.usp);
        cpu.set_sr(saved.sr);
        cpu.resume_at(saved.pc, saved.prefetch);
        Ok(Self {
            trace_pending: saved.trace_pending,
            level_7_seen: saved.level_7_seen,
            activity: saved.activity,
            instructions: saved.instructions,
            ..cpu
        })
    }
}
