// Reports how far each kind of storage is from its alignment, and whether it holds its first value.
#![no_std]

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

// The test appends `Aligned<T>(T)`, and `CHECKS`: the functions to call.

static CONSTANT: Aligned<u32> = Aligned(7);
static EMPTY: Aligned<()> = Aligned(());
#[unsafe(link_section = ".text.table")]
static AMONG_CODE: Aligned<u32> = Aligned(7);
static INITIALISED: Aligned<AtomicU32> = Aligned(AtomicU32::new(7));
static POINTER: Aligned<&Aligned<u32>> = Aligned(&CONSTANT);
static ZEROED: Aligned<AtomicU32> = Aligned(AtomicU32::new(0));

fn misalignment<T>(value: &T) -> u32 {
    (black_box(value as *const T as usize) % align_of::<T>()) as u32
}

fn constant() -> u32 {
    misalignment(&CONSTANT) | black_box(&CONSTANT).0 ^ 7
}

fn empty() -> u32 {
    misalignment(&EMPTY)
}

fn among_code() -> u32 {
    misalignment(&AMONG_CODE) | black_box(&AMONG_CODE).0 ^ 7
}

fn pointer() -> u32 {
    misalignment(&POINTER) | misalignment(black_box(&POINTER).0)
}

/// Spoils the value, which the next run must find set up afresh.
fn variable(variable: &Aligned<AtomicU32>, first: u32) -> u32 {
    let found = variable.0.load(Relaxed);
    variable.0.store(!0, Relaxed);
    misalignment(variable) | found ^ first
}

fn initialised() -> u32 {
    variable(&INITIALISED, 7)
}

fn zeroed() -> u32 {
    variable(&ZEROED, 0)
}

#[inline(never)]
fn locals() -> u32 {
    let (mut odd, mut long, mut aligned) = ([1u8; 5], 2u64, Aligned(3u32));
    black_box((&mut odd, &mut long, &mut aligned));
    let is_whole = (odd, long, aligned.0) == ([1; 5], 2, 3);
    misalignment(&long) | misalignment(&aligned) | u32::from(!is_whole)
}

/// With the stack pointer at both kinds of even address.
fn stack() -> u32 {
    unsafe extern "C" {
        safe fn a_word_lower(function: extern "C" fn() -> u32) -> u32;
    }
    extern "C" fn lower() -> u32 {
        locals()
    }
    lower() | a_word_lower(lower)
}

fn assembly() -> u32 {
    unsafe extern "C" {
        safe static in_assembly: u8;
    }
    black_box(&raw const in_assembly) as u32 % 64
}

#[unsafe(no_mangle)]
extern "C" fn run_cases(started_as_job: u32) -> *const u32 {
    static mut RESULTS: [u32; 1 + CHECKS.len()] = [0; _];
    let results = &raw mut RESULTS;
    // SAFETY: nothing else runs.
    let results = unsafe { &mut *results };
    results[0] = started_as_job;
    for (result, check) in results[1..].iter_mut().zip(CHECKS) {
        *result = check();
    }
    results.as_ptr()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
