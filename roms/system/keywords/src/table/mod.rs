//! The two lists of keywords, as BP.INIT takes them.
//!
//! An entry gives its code as a word's offset, and Rust's code is out of that reach, so each table
//! ends with a stub for each keyword.

mod standard;
mod toolkit;

use crate::call::Keyword;

unsafe extern "C" {
    safe fn enter_keyword();
}

#[repr(C)]
struct Stub {
    opcodes: [u16; 2],
    entry: extern "C" fn(),
    keyword: Keyword,
}

impl Stub {
    /// The code starts after a word that aligns its addresses.
    const CODE: usize = 2;

    const fn new(keyword: Keyword) -> Self {
        const JSR_ABSOLUTE: u16 = 0x4EB9;
        Self {
            opcodes: [0, JSR_ABSOLUTE],
            entry: enter_keyword,
            keyword,
        }
    }
}

#[repr(C)]
struct Table<const SIZE: usize, const COUNT: usize> {
    names: [u8; SIZE],
    stubs: [Stub; COUNT],
}

const fn entry_size(name: &str) -> usize {
    (3 + name.len()).next_multiple_of(2)
}

/// The bytes for procedures and functions, each with a count before and a zero after.
const fn size(lists: [&[&str]; 2]) -> usize {
    const fn entries(names: &[&str]) -> usize {
        match names {
            [] => 0,
            [name, rest @ ..] => entry_size(name) + entries(rest),
        }
    }
    (8 + entries(lists[0]) + entries(lists[1])).next_multiple_of(align_of::<Stub>())
}

const fn names<const SIZE: usize>(lists: [&[&str]; 2]) -> [u8; SIZE] {
    let mut bytes = [0; SIZE];
    let (mut at, mut stub, mut list) = (0, SIZE + Stub::CODE, 0);
    while list < lists.len() {
        let mut names = lists[list];
        [bytes[at], bytes[at + 1]] = (names.len() as u16).to_be_bytes();
        at += 2;
        while let [name, rest @ ..] = names {
            [bytes[at], bytes[at + 1]] = ((stub - at) as u16).to_be_bytes();
            bytes[at + 2] = name.len() as u8;
            bytes
                .split_at_mut(at + 3)
                .1
                .split_at_mut(name.len())
                .0
                .copy_from_slice(name.as_bytes());
            at += entry_size(name);
            stub += size_of::<Stub>();
            names = rest;
        }
        at += 2;
        list += 1;
    }
    bytes
}

macro_rules! table {
    (
        $symbol:literal,
        procedures { $($procedure_name:literal => $procedure:expr,)* }
        functions { $($function_name:literal => $function:expr,)* }
    ) => {
        const NAMES: [&[&str]; 2] = [&[$($procedure_name),*], &[$($function_name),*]];

        #[unsafe(export_name = $symbol)]
        static TABLE: super::Table<{ super::size(NAMES) }, { NAMES[0].len() + NAMES[1].len() }> = super::Table {
            names: super::names(NAMES),
            stubs: [$(super::Stub::new($procedure),)* $(super::Stub::new($function),)*],
        };
    };
}
use table;
