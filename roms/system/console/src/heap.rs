//! Blocks of the common heap.

use qdos_base::Result;
use qdos_base::call::Registers;

const MM_ALCHP: u32 = 0xC0;
const MM_RECHP: u32 = 0xC2;
/// The bytes at the start of a block that are the system's.
pub const HEADER: u32 = 0x10;

/// A block of zeros that job 0 owns. Its size includes the header.
pub fn allocate(size: u32) -> Result<u32> {
    let mut registers = Registers::default();
    registers.d[1] = size;
    registers.call_vector(MM_ALCHP)?;
    Ok(registers.a[0])
}

pub fn release(block: u32) {
    let mut registers = Registers::default();
    registers.a[0] = block;
    // MM.RECHP cannot fail, and leaves nothing of meaning in D0.
    let _ = registers.call_vector(MM_RECHP);
}
