//! Formatted text without a heap, for the screen and for the host's terminal.

use core::fmt::{self, Write};

use ql_hardware::{charset, debug_port};

use crate::codes::Codes;
use crate::registers;

/// Formats a [`Text`], as `format!` does a `String`.
#[macro_export]
macro_rules! text {
    ($($arguments:tt)*) => {
        $crate::Text::new(format_args!($($arguments)*))
    };
}

/// Prints a line on the terminal that runs qleap, as `println!` does. A real QL ignores it.
/// Characters that the QL lacks become `?`.
#[macro_export]
macro_rules! log {
    ($($arguments:tt)*) => {
        $crate::log_line(format_args!($($arguments)*))
    };
}

/// Formatted text, cut off at 85 characters: a line of the screen. Its bytes are the QL's codes,
/// one for each character.
pub struct Text {
    bytes: [u8; 85],
    length: usize,
}

impl Text {
    /// What [`text!`] calls.
    pub fn new(arguments: fmt::Arguments) -> Self {
        let mut text = Self {
            bytes: [0; _],
            length: 0,
        };
        each_code(arguments, &mut |code| {
            if let Some(next) = text.bytes.get_mut(text.length) {
                *next = code;
                text.length += 1;
            }
        });
        text
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

#[doc(hidden)]
pub fn log_line(line: fmt::Arguments) {
    each_code(line, &mut |code| registers::write(debug_port::LOG, code));
    registers::write(debug_port::LOG, b'\n');
}

/// Gives a test's result, which ends a headless run: 0 is a pass. A real QL ignores it.
pub fn verdict(code: u8) {
    registers::write(debug_port::VERDICT, code);
}

fn each_code(arguments: fmt::Arguments, take: &mut dyn FnMut(u8)) {
    struct Sink<'a>(&'a mut dyn FnMut(u8));

    impl Write for Sink<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            Codes::of(&text).for_each(&mut self.0);
            Ok(())
        }

        fn write_char(&mut self, character: char) -> fmt::Result {
            self.0(charset::code(character.into()));
            Ok(())
        }
    }

    // The sink never fails, and if a `Display` does, the text so far is the best there is.
    let _ = Sink(take).write_fmt(arguments);
}
