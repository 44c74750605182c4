//! Multiplication at the processor's own width.

unsafe extern "C" {
    /// The toolchain makes this one instruction.
    safe fn __ql_mulu(a: u16, b: u16) -> usize;
}

/// The 68008 multiplies only words in one instruction.
#[inline(always)]
pub(crate) fn product(a: u16, b: u16) -> usize {
    __ql_mulu(a, b)
}
