//! Multiplication at the processor's own width.

/// The 68008 multiplies only words in one instruction.
#[inline(always)]
pub(crate) const fn product(a: u16, b: u16) -> usize {
    a as usize * b as usize
}
