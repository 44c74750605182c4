//! Lines and keys from channels.

use qdos_base::call::Trap;
use qdos_base::keys::{IO_EDLIN, IO_FLINE, IO_PEND, MT_SUSJB, SD_NCOL, SD_PCOL};
use qdos_base::{Error, Result};

use crate::call::{Argument, Call, Text, Value, buffer};
use crate::channel::Channel;
use crate::print::Printer;
use crate::slot::{self, Slot};
use crate::system::{self, FOR_EVER, THIS_JOB};

unsafe extern "C" {
    /// The interpreter's.
    safe fn data_is_exhausted() -> u32;
}

/// Reads a line into SuperBASIC's buffer, which grows to hold it. `key` is IO.FLINE or IO.EDLIN.
pub fn read_line(channel: Channel, key: u8) -> Result<Text> {
    const LONGEST: u32 = 0x7FFE;
    const STEP: u32 = 128;
    let mut length = 0;
    loop {
        let room = buffer(if length == 0 { 0 } else { length + STEP })?;
        let size = room.length.min(LONGEST);
        let (d1, d2) = if key == IO_EDLIN {
            (length << 16 | length, size)
        } else {
            (0, size - length)
        };
        let mut trap = Trap::new(
            key,
            [d1, d2, FOR_EVER as u32],
            [channel.0, room.start + length],
        );
        let outcome = trap.transfer_relative();
        length = u32::from(trap.d[1] as u16) + if key == IO_EDLIN { 0 } else { length };
        match outcome {
            Ok(()) => {
                return Ok(Text {
                    start: room.start,
                    length: length.saturating_sub(1),
                });
            }
            Err(Error::END_OF_FILE) if length != 0 => {
                return Ok(Text {
                    start: room.start,
                    length,
                });
            }
            Err(Error::BUFFER_FULL) if size < LONGEST && length != 0 => {}
            Err(error) => return Err(error),
        }
    }
}

/// ENTER leaves a new line pending, which any move of the cursor cancels.
fn stay_on_line(window: Channel) {
    let step = |key| window.call(key, 0, 0, 0);
    let _ = [(SD_PCOL, SD_NCOL), (SD_NCOL, SD_PCOL)]
        .iter()
        .any(|&(out, back)| step(out).is_ok() && step(back).is_ok());
}

/// Prompts and separators are shown only in a window.
pub fn input(call: &mut Call) -> Result {
    let mut printer = Printer::new(call)?;
    let is_window = printer.channel.columns().is_some();
    while !call.is_empty() {
        if call.peek().is_some_and(Argument::is_variable) {
            printer.make_way(0)?;
            let line = read_line(printer.channel, if is_window { IO_EDLIN } else { IO_FLINE })?;
            call.take()?.assign(Value::String(line))?;
            if is_window {
                stay_on_line(printer.channel);
            }
        } else if is_window {
            printer.item(call.take()?)?;
        } else {
            call.take()?;
        }
        if is_window {
            printer.follow(call)?;
        }
    }
    Ok(())
}

pub fn inkey(call: &mut Call) -> Result {
    let channel = slot::channel(call, 0)?;
    match channel.fetch_byte(call.last_int_or(0)?) {
        Ok(code) => call.give_text(&[code]),
        Err(Error::NOT_COMPLETE) => call.give_text(b""),
        Err(error) => Err(error),
    }
}

pub fn pause(call: &mut Call) -> Result {
    let channel = slot::channel(call, 0);
    let frames = call.last_int_or(FOR_EVER)?.max(FOR_EVER);
    match channel.and_then(|channel| channel.fetch_byte(frames)) {
        Ok(_) | Err(Error::NOT_COMPLETE) => Ok(()),
        // A compiled program may have no console.
        Err(_) if frames >= 0 => system::manage(MT_SUSJB, THIS_JOB, 0, frames as u32).map(drop),
        Err(error) => Err(error),
    }
}

pub fn eof(call: &mut Call) -> Result {
    if call.is_empty() {
        return call.give_int(data_is_exhausted() as i16);
    }
    let channel = Slot::open(call.int()?)?.channel();
    match channel.ask(IO_PEND, 0, 0, 0) {
        Ok(_) | Err(Error::NOT_COMPLETE) => call.give_int(0),
        Err(Error::END_OF_FILE) => call.give_int(1),
        Err(error) => Err(error),
    }
}
