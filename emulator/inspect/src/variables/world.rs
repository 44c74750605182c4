//! Finds a variable's bytes, in memory and in registers.

use addr2line::gimli::{self, BigEndian, EndianSlice, EvaluationResult, Location};
use qleap_machine::Machine;

use super::types::{Kind, Type, TypeId};
use super::{DEEPEST, Variable, Variables};

/// No variable is larger than the QL's address space, and no place takes more steps to work out.
const LARGEST: u32 = 1 << 20;
const MOST_STEPS: u32 = 1000;

/// All that is needed to look at variables.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub variables: &'a Variables,
    pub machine: &'a Machine,
    /// How far the program lies from where it was linked.
    pub base: u32,
    /// The stack pointer before the call of the function in hand, if that was seen.
    pub frame: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Bytes {
    At(u32),
    /// Those that the compiler has not kept are `None`.
    Gathered(Vec<Option<u8>>),
}

impl<'a> World<'a> {
    pub(super) fn ty(self, mut id: Option<TypeId>) -> Type {
        for _ in 0..DEEPEST {
            match id.and_then(|it| self.variables.types.get(&it)) {
                Some(alias) if alias.kind == Kind::Alias => id = alias.inner,
                found => return found.cloned().unwrap_or_default(),
            }
        }
        Type::default()
    }

    pub(super) fn size(self, ty: &Type) -> u32 {
        let (mut ty, mut count) = (ty.clone(), 1_u32);
        for _ in 0..DEEPEST {
            if ty.kind == Kind::Array {
                count = ty
                    .lengths
                    .iter()
                    .fold(count, |all, &it| all.saturating_mul(it));
                ty = self.ty(ty.inner);
            }
        }
        count
            .saturating_mul(
                ty.size
                    .unwrap_or(if ty.kind == Kind::Pointer { 4 } else { 0 }),
            )
            .min(LARGEST)
    }

    fn register(self, gimli::Register(number): gimli::Register) -> Option<u32> {
        let (cpu, number) = (self.machine.cpu(), usize::from(number));
        (number < 16).then(|| {
            if number < 8 {
                cpu.d(number)
            } else {
                cpu.a(number - 8)
            }
        })
    }

    pub(super) fn peek(self, address: u32, length: u32) -> impl Iterator<Item = u8> {
        (0..length).map(move |it| self.machine.peek(address.wrapping_add(it)))
    }

    pub(super) fn locate(self, variable: &Variable, size: u32) -> Option<Bytes> {
        let pc = self.machine.cpu().pc().wrapping_sub(self.base).into();
        let (_, steps) = variable
            .locations
            .iter()
            .find(|(code, _)| code.contains(&pc))?;
        let mut evaluation =
            gimli::Expression(EndianSlice::new(steps, BigEndian)).evaluation(variable.encoding);
        evaluation.set_max_iterations(MOST_STEPS);
        let mut state = evaluation.evaluate();
        loop {
            state = match state.ok()? {
                EvaluationResult::Complete => break,
                EvaluationResult::RequiresMemory { address, size, .. } => {
                    let value = self
                        .peek(address as u32, size.into())
                        .fold(0, |all, it| all << 8 | u64::from(it));
                    evaluation.resume_with_memory(gimli::Value::Generic(value))
                }
                EvaluationResult::RequiresRegister { register, .. } => evaluation
                    .resume_with_register(gimli::Value::Generic(self.register(register)?.into())),
                EvaluationResult::RequiresFrameBase => {
                    evaluation.resume_with_frame_base(self.frame?.into())
                }
                EvaluationResult::RequiresRelocatedAddress(address) => {
                    evaluation.resume_with_relocated_address(address.wrapping_add(self.base.into()))
                }
                _ => return None,
            };
        }
        let mut bytes = Vec::new();
        for piece in evaluation.result() {
            let length = piece
                .size_in_bits
                .map_or(size, |it| (it / 8).min(LARGEST.into()) as u32);
            let low_end = |number: u32| {
                u64::from(number).to_be_bytes()[8_usize.saturating_sub(length as usize)..].to_vec()
            };
            let known = match piece.location {
                Location::Address { address } if length == size => {
                    return Some(Bytes::At(address as u32));
                }
                Location::Address { address } => self.peek(address as u32, length).collect(),
                Location::Register { register } => low_end(self.register(register)?),
                Location::Value { value } => low_end(value.to_u64(u64::MAX).ok()? as u32),
                Location::Bytes { value } => value.to_vec(),
                _ => Vec::new(),
            };
            bytes.extend((0..length as usize).map(|it| known.get(it).copied()));
        }
        Some(Bytes::Gathered(bytes))
    }
}
