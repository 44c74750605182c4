//! The screen that a panic ends in.

use core::fmt;
use core::panic::PanicInfo;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ql_hardware::{screen, zx8301};

use crate::ink::MODE;
use crate::registers::{self, frame};
use crate::{Canvas, Font, Ink, Mode, Rect, entry, ipc, qsound, text};

const NOT_COMPLETE: i32 = -1;
/// As a Rust program's exit status is on a host.
const VERDICT: u8 = 101;
/// Time for the player to let go of the controls.
const DEAF_FRAMES: u8 = 50;

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    static IS_PANICKING: AtomicBool = AtomicBool::new(false);
    // Formatting the message can panic in its turn.
    if !IS_PANICKING.load(Relaxed) {
        IS_PANICKING.store(true, Relaxed);
        ipc::stop_sound();
        qsound::stop();
        registers::declare_pace(0);
        report(info);
    }
    // A run may end at the verdict, and its last picture should be of this.
    (0..2).for_each(|_| await_frame());
    crate::verdict(VERDICT);
    await_key();
    entry::leave(NOT_COMPLETE)
}

/// A string's own `Display` would bring a kilobyte of code into every program.
struct Unpadded<'a>(&'a str);

impl fmt::Display for Unpadded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

fn report(info: &PanicInfo) {
    let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    let file = Unpadded(file);
    // SAFETY: the program that had the screen does not run again.
    let mut canvas = unsafe { Canvas::of_screen(screen::FIRST) };
    canvas.fill_words(Rect::SCREEN, Ink::BLACK);
    registers::write(zx8301::CONTROL, 0);
    MODE.set(Mode::Four);
    canvas.fill_words(Rect::new(0, 80, 512, 18), Ink::RED);
    let mut print = |ink, y, text: &[u8]| canvas.text(&Font::SYSTEM, ink, 0, y, text);
    print(
        Ink::WHITE,
        84,
        b" The program panicked. Press a key to leave.",
    );
    print(Ink::GREEN, 108, text!(" {file}:{line}").as_ref());
    print(Ink::WHITE, 122, text!(" {}", info.message()).as_ref());
    crate::log!("panicked at {file}:{line}: {}", info.message());
}

fn await_frame() {
    frame::acknowledge();
    while !frame::has_begun() {}
}

fn await_key() {
    let (mut deaf_frames, mut is_pressed) = (DEAF_FRAMES, false);
    while !is_pressed {
        await_frame();
        deaf_frames = deaf_frames.saturating_sub(1);
        ipc::read_keys(|_| is_pressed = deaf_frames == 0);
    }
}
