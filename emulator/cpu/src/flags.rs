//! The condition codes.

use crate::instruction::{Condition, Size};

/// X, N, Z, V and C. N and Z are kept as the result that set them, which costs only a store.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flags {
    negative_if_below_zero: i32,
    zero_if_zero: i32,
    pub overflow: bool,
    pub carry: bool,
    pub extend: bool,
}

impl Flags {
    pub fn from_ccr(ccr: u16) -> Self {
        Self {
            extend: ccr & 0x10 != 0,
            negative_if_below_zero: -i32::from(ccr & 0x08 != 0),
            zero_if_zero: i32::from(ccr & 0x04 == 0),
            overflow: ccr & 0x02 != 0,
            carry: ccr & 0x01 != 0,
        }
    }

    pub fn ccr(&self) -> u16 {
        [
            self.extend,
            self.negative(),
            self.zero(),
            self.overflow,
            self.carry,
        ]
        .into_iter()
        .fold(0, |ccr, flag| ccr << 1 | u16::from(flag))
    }

    #[inline(always)]
    pub fn negative(&self) -> bool {
        self.negative_if_below_zero < 0
    }

    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.zero_if_zero == 0
    }

    #[inline(always)]
    pub fn set_zero(&mut self, zero: bool) {
        self.zero_if_zero = i32::from(!zero);
    }

    /// N and Z from a result.
    #[inline(always)]
    pub fn set_nz(&mut self, size: Size, result: u32) {
        self.negative_if_below_zero = size.signed(result);
        self.zero_if_zero = size.signed(result);
    }

    /// N from a result, which may clear Z but not set it, as multi-precision arithmetic needs.
    #[inline(always)]
    pub fn chain_nz(&mut self, size: Size, result: u32) {
        self.negative_if_below_zero = size.signed(result);
        self.zero_if_zero |= size.signed(result);
    }

    /// N and Z from a result, with V and C cleared.
    #[inline(always)]
    pub fn set_logical(&mut self, size: Size, result: u32) {
        self.set_nz(size, result);
        self.overflow = false;
        self.carry = false;
    }

    #[inline(always)]
    pub fn satisfy(&self, condition: Condition) -> bool {
        use Condition::*;
        let less = self.negative() != self.overflow;
        match condition {
            T => true,
            F => false,
            Hi => !(self.carry | self.zero()),
            Ls => self.carry | self.zero(),
            Cc => !self.carry,
            Cs => self.carry,
            Ne => !self.zero(),
            Eq => self.zero(),
            Vc => !self.overflow,
            Vs => self.overflow,
            Pl => !self.negative(),
            Mi => self.negative(),
            Ge => !less,
            Lt => less,
            Gt => !(less | self.zero()),
            Le => less | self.zero(),
        }
    }
}
