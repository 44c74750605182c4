//! Lays out a function's stack frame. Slots that are never alive together share their bytes:
//! inlining leaves many, and a QL has little stack to spare.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::ir::{Block, LocalId, Operation};

type Slots = BTreeSet<LocalId>;

/// All that the stack pointer is known to be a multiple of.
const STACK_ALIGNMENT: u32 = 2;

pub struct Frame {
    size: u32,
    /// The largest of its slots'.
    alignment: u32,
    offsets: BTreeMap<LocalId, u32>,
}

impl Frame {
    pub fn of(blocks: &[Block]) -> Self {
        let (mut sizes, mut alignments) = (BTreeMap::new(), BTreeMap::new());
        let mut scoped = Slots::new();
        for instruction in blocks.iter().flat_map(|block| &block.instructions) {
            match (instruction.result, &instruction.operation) {
                (Some(slot), &Operation::Allocate { size, alignment }) => {
                    sizes.insert(slot, size.next_multiple_of(STACK_ALIGNMENT));
                    alignments.insert(slot, alignment);
                }
                (_, Operation::Lifetime { slot, starts: true }) => _ = scoped.insert(*slot),
                _ => {}
            }
        }
        let overlaps = overlaps(blocks);
        let clash = |a, b| {
            !scoped.contains(&a)
                || !scoped.contains(&b)
                || overlaps.contains(&(a, b))
                || overlaps.contains(&(b, a))
        };

        let mut slots: Vec<_> = sizes.iter().collect();
        slots.sort_by_key(|&(slot, size)| Reverse((alignments[slot].max(STACK_ALIGNMENT), size)));
        let mut frame = Self {
            size: 0,
            alignment: STACK_ALIGNMENT,
            offsets: BTreeMap::new(),
        };
        for (&slot, &size) in slots {
            let alignment = alignments[&slot];
            let taken: BTreeSet<_> = (frame.offsets.iter())
                .filter(|&(&other, _)| clash(slot, other))
                .map(|(other, &start)| (start, start.saturating_add(sizes[other])))
                .collect();
            let offset = taken.into_iter().fold(0u32, |offset, (start, end)| {
                if offset.saturating_add(size) <= start {
                    offset
                } else {
                    offset.max(end.checked_next_multiple_of(alignment).unwrap_or(end))
                }
            });
            frame.offsets.insert(slot, offset);
            frame.size = frame.size.max(offset.saturating_add(size));
            frame.alignment = frame.alignment.max(alignment);
        }
        frame
    }

    /// The C for the frame, and for a pointer to each slot. A frame that needs more alignment
    /// than the stack has is made longer, and starts at the first aligned address in it.
    pub fn declarations(&self) -> String {
        let slack = self.alignment - STACK_ALIGNMENT;
        let mut c = format!(
            "FRAME({}, {STACK_ALIGNMENT})",
            self.size.saturating_add(slack)
        );
        let mut base = "frame";
        if slack > 0 {
            c += &format!(
                " ptr base = round_down(frame + {slack}, {});",
                self.alignment
            );
            base = "base";
        }
        for (id, offset) in &self.offsets {
            c += &format!(" ptr v{id} = {base} + {offset};");
        }
        c
    }
}

/// Each slot, paired with every one that may be alive when its own life starts.
fn overlaps(blocks: &[Block]) -> BTreeSet<(LocalId, LocalId)> {
    let by_label: HashMap<_, _> = blocks.iter().map(|block| (block.label, block)).collect();
    let mut alive_on_entry: HashMap<LocalId, Slots> = HashMap::new();
    let mut pending: BTreeSet<_> = by_label.keys().copied().collect();
    let mut overlaps = BTreeSet::new();
    while let Some(label) = pending.pop_first() {
        let Some(block) = by_label.get(&label) else {
            continue;
        };
        let mut alive = alive_on_entry.get(&label).cloned().unwrap_or_default();
        for instruction in &block.instructions {
            match instruction.operation {
                Operation::Lifetime { slot, starts: true } => {
                    overlaps.extend(alive.iter().map(|&other| (slot, other)));
                    alive.insert(slot);
                }
                Operation::Lifetime {
                    slot,
                    starts: false,
                } => _ = alive.remove(&slot),
                _ => {}
            }
        }
        for target in block.exit.targets() {
            let known = alive_on_entry.entry(target).or_default();
            if !alive.is_subset(known) {
                known.extend(&alive);
                pending.insert(target);
            }
        }
    }
    overlaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{self, ItemKind};

    fn frame_size(body: &str) -> u32 {
        let body = body
            .replace("start ", "call void @llvm.lifetime.start.p0(ptr ")
            .replace("end ", "call void @llvm.lifetime.end.p0(ptr ")
            .replace(';', ")\n");
        let text = format!(
            "define void @f(i1 %c) {{\n%a = alloca [9 x i8]\n%b = alloca i32\n{body}\nret void\n}}"
        );
        match &ir::parse(&text, "", &[]).unwrap().symbols[0].item.kind {
            ItemKind::Function(function) => Frame::of(&function.blocks).size,
            ItemKind::Static(_) => unreachable!(),
        }
    }

    #[test]
    fn only_slots_with_separate_lives_share() {
        assert_eq!(frame_size("start %a; end %a; start %b; end %b;"), 10);
        assert_eq!(frame_size("start %a; start %b; end %b; end %a;"), 14);
        assert_eq!(frame_size("start %a; end %a;"), 14);
        let looped = "br label %top\ntop:\nstart %b; end %b; start %a; br i1 %c, label %top, label %out\nout:";
        assert_eq!(frame_size(looped), 14);
    }
}
