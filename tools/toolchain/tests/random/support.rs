// What the generated functions build on. This text goes in front of them, for host and QL alike.
#![allow(warnings, arithmetic_overflow, unconditional_panic)]
#![cfg_attr(target_os = "none", no_std)]

extern crate alloc;

use alloc::{boxed::Box, collections::BTreeMap, format, vec::Vec};
use core::fmt::{self, Write};
use core::hint::black_box;
use core::sync::atomic::{AtomicI16, AtomicU8, AtomicU16, AtomicU32, Ordering::*};

pub struct State {
    digest: u32,
    bytes: [u8; 32],
    words: [u16; 8],
    longs: [i32; 8],
    packed: Packed,
    queue: heapless::Vec<i16, 12>,
    lists: BTreeMap<u8, Vec<u32>>,
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct Packed {
    a: u8,
    b: u16,
    c: i32,
    d: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape {
    Empty,
    Small(i8),
    Pair(u8, u16),
    Wide(i64),
}

impl Shape {
    #[inline(never)]
    fn new(kind: u8, bits: i64) -> Self {
        [Self::Empty, Self::Small(bits as i8), Self::Pair(bits as u8, (bits >> 5) as u16), Self::Wide(bits)][usize::from(kind & 3)]
    }
}

struct Natural<T>(T);
#[repr(align(4))]
struct Align4<T>(T);
#[repr(align(8))]
struct Align8<T>(T);
#[repr(align(32))]
struct Align32<T>(T);
#[repr(align(256))]
struct Align256<T>(T);

/// 0 if all is well. LLVM makes an OR of the sum, which is wrong at a misaligned address.
#[inline(always)]
fn misalignment<T>(value: *const T) -> u64 {
    let (address, last) = (value as usize, align_of::<T>() - 1);
    ((black_box(address + last) - black_box(address)) ^ last) as u64
}

fn step(counter: &AtomicU16) -> u16 {
    let old = counter.load(Relaxed);
    counter.store(old.wrapping_add(77), Relaxed);
    old
}

fn tame<T: PartialEq + From<f32>>(value: T) -> T {
    if value == value { value } else { T::from(0.75) }
}

trait Mix {
    fn mix(&self, with: u16) -> (bool, u64);
}

impl Mix for i8 {
    fn mix(&self, with: u16) -> (bool, u64) {
        (*self < 0, (i64::from(*self) * i64::from(with)) as u64)
    }
}

impl Mix for u32 {
    fn mix(&self, with: u16) -> (bool, u64) {
        (with & 1 == 0, u64::from(*self) << (with & 31))
    }
}

impl State {
    /// Grows, shrinks and frees blocks of many sizes.
    #[inline(never)]
    fn use_heap(&mut self, key: usize, value: u32) -> u32 {
        let mut aligned = black_box(Box::new(Align32(value)));
        let list = self.lists.entry(key as u8).or_default();
        list.extend((0..value % 23).map(|it| it ^ value));
        if list.len() > 40 {
            list.truncate(value as usize % 7);
            list.shrink_to_fit();
        }
        let sum = list.iter().fold(misalignment(&mut *aligned) as u32, |sum, it| sum.rotate_left(3) ^ it);
        self.lists.remove(&(value as u8 % 32));
        sum ^ aligned.0 ^ format!("{value}").len() as u32 ^ black_box(alloc::vec![0; key + 1])[key]
    }

    #[inline(never)]
    fn see(&mut self, value: u64) {
        for half in [value as u32, (value >> 32) as u32] {
            self.digest = (self.digest.rotate_left(7) ^ half).wrapping_add(0x9E37_79B9);
        }
    }
}

impl Write for State {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().for_each(|byte| self.see(byte.into()));
        Ok(())
    }
}

/// Calls a function on several arguments, and sums up all that it returned and left behind.
fn digest(function: fn(&mut State, u64, u64) -> u64) -> u32 {
    let mut state = State {
        digest: 0,
        bytes: core::array::from_fn(|index| (index * 73 + 41) as u8),
        words: [0x8001, 3, 0xFFFF, 0, 77, 0x7FFF, 0x100, 9],
        longs: [-1, 0, i32::MIN, 65_536, 12_345_678, -70_000, 5, i32::MAX],
        packed: Packed::default(),
        queue: heapless::Vec::new(),
        lists: BTreeMap::new(),
    };
    let arguments = [0, 1, u64::MAX, 0x8000_0000_8000_8080, 0x0123_4567_89AB_CDEF, 0xFFFF_7F7F, 1000];
    for pair in black_box(arguments).windows(2) {
        let result = black_box(function)(&mut state, pair[0], pair[1]);
        state.see(result);
    }
    let State { bytes, words, longs, packed: Packed { a, b, c, d }, .. } = state;
    let (queue, lists) = (state.queue.clone(), state.lists.clone());
    let _ = write!(state, "{bytes:?}{words:?}{longs:?}{a}{b}{c}{d}{queue:?}{lists:?}");
    state.digest
}

#[cfg(not(target_os = "none"))]
fn main() {
    FUNCTIONS.into_iter().for_each(|function| println!("{}", digest(function)));
}

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
extern "C" fn run_cases(_: u32) -> *const u32 {
    static mut DIGESTS: [u32; FUNCTIONS.len()] = [0; _];
    // SAFETY: nothing else runs.
    unsafe { DIGESTS = FUNCTIONS.map(digest) };
    (&raw const DIGESTS).cast()
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
