//! The heap of values, VV. Its free list has the form that MT.ALLOC keeps, since compiled programs
//! share theirs with the keywords that they call.

use qdos_base::{Error, Result, record};

use crate::area::{BV, VALUES, is_imitation};

record! {
    struct FreeBlock: Rel {
        size: u32 = 0,
        /// The distance to the next, or 0.
        link: u32 = 4,
    }
}

/// The block that would have the list's head as its link.
const HEAD: FreeBlock = FreeBlock(0x72 - 4);

#[inline(always)]
pub fn rounded(bytes: u32) -> u32 {
    (bytes + 7) & !7
}

/// The offset from A6 of a value.
#[inline(always)]
pub fn place(value: u32) -> u32 {
    VALUES.base().wrapping_add(value)
}

impl FreeBlock {
    #[inline(always)]
    fn next(self) -> Option<Self> {
        let link = self.link().get();
        (link != 0).then_some(Self(self.0.wrapping_add(link)))
    }

    #[inline(always)]
    fn link_to(self, next: Option<Self>) {
        self.link()
            .set(next.map_or(0, |next| next.0.wrapping_sub(self.0)));
    }

    #[inline(always)]
    fn end(self) -> u32 {
        self.0.wrapping_add(self.size().get())
    }
}

/// Gives an offset from the heap's base.
pub fn allocate(bytes: u32) -> Result<u32> {
    let size = rounded(bytes);
    let (mut before_last, mut last) = (HEAD, HEAD);
    while let Some(block) = last.next() {
        if let Some(rest) = block.size().get().checked_sub(size) {
            if rest == 0 {
                last.link_to(block.next());
            } else {
                block.size().set(rest);
            }
            return Ok(block.0.wrapping_add(rest).wrapping_sub(VALUES.base()));
        }
        (before_last, last) = (last, block);
    }
    if is_imitation() {
        return Err(Error::OUT_OF_MEMORY);
    }
    if last != HEAD && last.end() == VALUES.end().get() {
        before_last.link_to(None);
        VALUES.end().set(last.0);
    }
    Ok(VALUES.extend(size)? - VALUES.base())
}

pub fn release(value: u32, bytes: u32) {
    let block = FreeBlock(place(value));
    let mut before = HEAD;
    let mut after = before.next();
    while let Some(next) = after.filter(|next| (next.0 as i32) < block.0 as i32) {
        (before, after) = (next, next.next());
    }
    let mut size = rounded(bytes);
    if let Some(next) = after.filter(|next| next.0 == block.0.wrapping_add(size)) {
        size += next.size().get();
        after = next.next();
    }
    if before != HEAD && before.end() == block.0 {
        before.size().update(|old| old + size);
        before.link_to(after);
    } else {
        block.size().set(size);
        block.link_to(after);
        before.link_to(Some(block));
    }
}

pub fn clear() {
    VALUES.clear();
    BV.first_free().set(0);
}
