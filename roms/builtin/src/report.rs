//! Tells the user why the ROM has stopped, on the screen and through the debug port.
//!
//! Each type that is formatted costs up to a kilobyte, so messages use only `i32`, hexadecimal
//! `u32` and [`Quoted`].

use core::fmt::{self, Arguments, Display, Write};

use ql_hardware::{debug_port, zx8301, zx8302};

use crate::assembly::{MASKED, set_status_register, stop_for_ever};
use crate::devices::screen::{self, Area, BLACK, WHITE};
use crate::devices::window::Window;
use crate::kernel::job;
use crate::memory::register;
use crate::variables as sv;

const BANNER: Area = Area {
    width: 512,
    height: 44,
    x: 0,
    y: 212,
};

/// QL characters from outside, such as a name. Control codes show as `?`.
pub struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST: usize = 60;
        let mut shown = self.0.iter().take(LONGEST);
        shown
            .try_for_each(|&code| formatter.write_char(if code < b' ' { '?' } else { code.into() }))
    }
}

/// Formats text whose characters are the QL's codes.
pub fn write(text: Arguments<'_>, output: &mut dyn FnMut(u8)) {
    struct Codes<'a>(&'a mut dyn FnMut(u8));
    impl Write for Codes<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.chars().for_each(|character| self.0(character as u8));
            Ok(())
        }
    }
    let _infallible = Codes(output).write_fmt(text);
}

/// Writes across the foot of the screen, whatever has become of the channels.
pub fn banner(text: Arguments<'_>) {
    sv::MCSTA.set(if job::is_table_intact() {
        sv::MCSTA.get() & zx8301::MODE_8
    } else {
        0
    });
    register(zx8301::CONTROL).set(sv::MCSTA.get());
    let mut window = Window::new(BANNER);
    (window.paper, window.strip, window.ink) = (BLACK, BLACK, WHITE);
    let _always_fits = window.define(BANNER, screen::RED, 2);
    window.clear();
    write(text, &mut |code| window.print(&[code]));
}

/// Sends a message as one line.
fn send(port: usize, text: Arguments<'_>) {
    write(text, &mut |code| register(port).set(code.max(b' ')));
    register(port).set(b'\n');
}

pub fn log(text: Arguments<'_>) {
    send(debug_port::LOG, text);
}

/// The host may stop as soon as it is told, so the beam must draw the banner first.
fn wait_for_beam() {
    const READS_IN_A_FRAME: u16 = 4000;
    (0..2 * READS_IN_A_FRAME).for_each(|_| _ = register(zx8302::STATUS).get());
}

/// Reports what would have failed on any ROM.
pub fn failure(text: Arguments<'_>) {
    banner(text);
    wait_for_beam();
    send(debug_port::UNSUPPORTED, text);
}

/// Reports what another ROM might have managed.
pub fn shortcoming(text: Arguments<'_>) {
    banner(format_args!("{text}.\nUse --rom with a full QL ROM."));
    wait_for_beam();
    send(debug_port::SHORTCOMING, format_args!("{text}."));
}

/// Reports a shortcoming and stops the machine. Only for supervisor mode.
pub fn halt(text: Arguments<'_>) -> ! {
    set_status_register(MASKED);
    shortcoming(text);
    stop_for_ever()
}

pub fn lacks(what: Arguments<'_>) -> ! {
    halt(format_args!("The built-in ROM lacks {what}"))
}

#[unsafe(no_mangle)]
extern "C" fn report_crash(kind: usize, address: u32) -> ! {
    let kind = Quoted(["an illegal instruction", "a privilege violation"][kind].as_bytes());
    halt(format_args!(
        "The program crashed with {kind} at ${address:X}"
    ))
}

#[unsafe(no_mangle)]
extern "C" fn report_restart() -> ! {
    halt(format_args!("The program restarted the QL"))
}
