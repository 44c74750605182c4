//! Logs `(2, 2, 2, 255)`, unless an address lacks the alignment that LLVM counts on.
#![no_std]
use core::hint::black_box;
use ql_sdk::{Ql, log};

ql_sdk::entry!(main);

#[repr(align(256))]
struct Table(#[allow(dead_code)] [u8; 256]);
static TABLE: Table = {
    let (mut bytes, mut at) = ([0; 256], 0);
    while at < 256 {
        bytes[at] = at as u8;
        at += 1;
    }
    Table(bytes)
};

#[inline(never)]
fn gap<const WORDS: usize>() -> usize {
    let mut padding = [0u16; WORDS];
    black_box(&mut padding);
    let value = black_box(3u64);
    let address = &value as *const u64 as usize;
    let found = black_box(address + 2) - black_box(address);
    black_box(&mut padding);
    found
}

fn main(_: Ql) {
    let base = black_box(&TABLE) as *const Table as usize;
    let found = (
        gap::<1>(),
        gap::<2>(),
        gap::<3>(),
        black_box(base + 255) - black_box(base),
    );
    log!("{found:?}");
}
