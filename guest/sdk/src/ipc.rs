//! Commands to the IPC: through the ROM's MT.IPCOM, which every emulator serves, or through
//! `ipc.s` while the ROM's variables are under the second screen.

use ql_hardware::ipc::{READ_KEYS, READ_ROW, START_SOUND, STOP_SOUND};

use crate::second_screen;

// Sizes of parameters and replies.
const NIBBLE: u8 = 0;
const NOTHING: u8 = 1;
const BYTE: u8 = 2;

#[repr(C, align(2))]
struct Block<const N: usize> {
    command: u8,
    count: u8,
    /// Two bits for each parameter.
    sizes: [u8; 4],
    parameters: [u8; N],
    reply: u8,
}

unsafe extern "C" {
    fn ql_ipc(block: *const u8) -> u32;
    fn ql_exchange(byte: u32, bits: u32) -> u32;
}

fn send<const N: usize>(command: u8, size: u8, parameters: [u8; N], reply: u8) -> u8 {
    if second_screen::is_borrowed() {
        exchange(command, NIBBLE);
        for parameter in parameters {
            exchange(parameter, size);
        }
        // Receiving a bit is the same as sending a 1.
        return exchange(u8::MAX, reply);
    }
    let sizes = [0, 0, size * 0x55, size * 0x55];
    let block = Block {
        command,
        count: N as u8,
        sizes,
        parameters,
        reply,
    };
    // SAFETY: the block has the layout that MT.IPCOM reads.
    unsafe { ql_ipc((&raw const block).cast()) as u8 }
}

fn exchange(value: u8, size: u8) -> u8 {
    // SAFETY: the link is idle between commands, and QDOS is not running.
    match size {
        NIBBLE => unsafe { ql_exchange(u32::from(value) << 4, 4) as u8 },
        BYTE => unsafe { ql_exchange(value.into(), 8) as u8 },
        _ => 0,
    }
}

/// Empties the IPC's buffer of up to 7 key numbers, oldest first.
pub(crate) fn read_keys(mut each: impl FnMut(u8)) {
    // MT.IPCOM takes one reply, and each key is a further nibble and byte.
    // A command of all ones clocks out the nibble of modifiers.
    const SKIP_MODIFIERS: u8 = 0xF;
    for _ in 0..send(READ_KEYS, NIBBLE, [], NIBBLE) & 7 {
        let number = send(SKIP_MODIFIERS, NIBBLE, [], BYTE);
        // sQLux gives the job's number for the count, and then $FD for each key.
        if number < 64 {
            each(number);
        }
    }
}

pub(crate) fn read_row(row: u8) -> u8 {
    send(READ_ROW, NIBBLE, [row], BYTE)
}

/// The IPC drops a BEEP that comes in the last half period of one that has run out, so unless
/// the speaker has been quiet, that one is stopped first.
pub(crate) fn beep(pitch: u8, duration: u16, was_quiet: bool) {
    if !was_quiet {
        stop_sound();
    }
    let [low, high] = duration.to_le_bytes();
    send(
        START_SOUND,
        BYTE,
        [pitch, pitch, 0, 0, low, high, 0, 0],
        NOTHING,
    );
}

pub(crate) fn stop_sound() {
    send(STOP_SOUND, NIBBLE, [], NOTHING);
}
