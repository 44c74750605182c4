//! Fetches keys from the IPC in the frame interrupt, and obeys those that are the system's.

use core::sync::atomic::AtomicU8;
use core::sync::atomic::Ordering::Relaxed;

use qdos_base::call::Registers;
use qdos_base::memory::at;
use qdos_base::record;
use ql_hardware::ipc;
use ql_hardware::qdos::jb;

use crate::window::Window;
use crate::{channel, focus, keys, variables as sv};

unsafe extern "C" {
    safe fn keyboard_command(command: u32);
    safe fn keyboard_receive(bits: u32) -> u32;
}

/// What must wait for the scheduler, since the interrupt may have caught the system in the middle of
/// drawing, or of moving SuperBASIC.
#[unsafe(export_name = "pending_keys")]
static PENDING: AtomicU8 = AtomicU8::new(0);
const BREAK: u8 = 1;
const CHANGE_OF_CONSOLE: u8 = 2;

/// In the IPC's count of keys.
const STILL_HELD: u8 = 8;
/// In `sv::ARBUF`, for a key that does not repeat.
const NO_KEY: u16 = 0xFFFF;

#[unsafe(no_mangle)]
extern "C" fn fetch_keys() {
    keyboard_command(ipc::READ_KEYS.into());
    let summary = keyboard_receive(4) as u8;
    for _ in 0..summary & !STILL_HELD {
        let [modifiers, key] = (keyboard_receive(12) as u16).to_be_bytes();
        press(key, modifiers);
    }
    if summary == STILL_HELD {
        repeat();
    }
}

fn press(key: u8, modifiers: u8) {
    let code = keys::code(key, modifiers);
    let was_frozen = sv::SCRST.get() != 0;
    sv::SCRST.set(0);
    sv::ARBUF.set(NO_KEY);
    if key == keys::SPACE_BAR && modifiers & keys::CTRL != 0 {
        defer(BREAK);
    } else if code == keys::CAPS_LOCK {
        toggle_caps_lock();
    } else if code == keys::CTRL_F5 {
        sv::SCRST.set(if was_frozen { 0 } else { 0xFF });
    } else {
        let is_locked = sv::CAPS.get() != 0;
        let code = if is_locked { keys::capital(code) } else { code };
        let has_prefix = modifiers & keys::ALT != 0 && !keys::has_modifier_bits(code);
        let stroke = u16::from_be_bytes(match has_prefix {
            true => [code, keys::ALT_PREFIX],
            false => [0, code],
        });
        if stroke == sv::CQCH.get() {
            focus::pass_on();
            defer(CHANGE_OF_CONSOLE);
        } else {
            sv::ARBUF.set(stroke);
            queue_last_key(sv::ARDEL.get());
        }
    }
}

fn toggle_caps_lock() {
    sv::CAPS.update(|caps| if caps == 0 { 0xFF } else { 0 });
    if sv::CSUB.get() != 0 {
        // The variable holds the routine's first instruction, and it has no result.
        let _ = Registers::default().call(sv::CSUB.0);
    }
}

/// Repeats wait for the queue to empty, so that a slow program is not left with a backlog.
fn repeat() {
    sv::ARCNT.update(|frames| frames.saturating_sub(1));
    let is_due = sv::ARCNT.get() == 0 && sv::ARBUF.get() != NO_KEY;
    if is_due && focus::current().is_some_and(|queue| queue.is_empty()) {
        queue_last_key(sv::ARFRQ.get());
    }
}

fn queue_last_key(frames_to_repeat: u16) {
    sv::ARCNT.set(frames_to_repeat);
    let Some(queue) = focus::current() else {
        return;
    };
    match sv::ARBUF.get().to_be_bytes() {
        [code, keys::ALT_PREFIX] => queue.put(&[keys::ALT_PREFIX, code]),
        [_, code] => queue.put(&[code]),
    }
}

fn defer(action: u8) {
    PENDING.store(PENDING.load(Relaxed) | action, Relaxed);
}

#[unsafe(no_mangle)]
extern "C" fn obey_pending_keys() {
    let pending = PENDING.load(Relaxed);
    PENDING.store(0, Relaxed);
    if pending & CHANGE_OF_CONSOLE != 0 {
        focus::steady_other_cursors();
    }
    if pending & BREAK != 0 {
        break_into_basic();
    }
}

record! {
    /// Job 0's header, and the SuperBASIC variable that follows it.
    struct Basic: At {
        /// A byte to clear when the job is released, or 0. In a channel block it is CH_STAT.
        hold: u32 = 0x0C,
        stat: i16 = jb::STAT,
        brk: u8 = 0x68 + 0x8F,
    }
}

/// Tells SuperBASIC of the key, and ends any wait of its but one for another job.
fn break_into_basic() {
    const AWAITS_JOB: i16 = -2;
    const CH_STAT: u32 = 0x12;

    let basic = Basic(sv::BASIC.get());
    basic.brk().set(0);
    if matches!(basic.stat().get(), 0 | AWAITS_JOB) {
        return;
    }
    let hold = basic.hold().get();
    if hold != 0 {
        at::<u8>(hold).set(0);
        // A cursor that was left in the window would keep the keyboard from the prompt.
        let awaited = Window(hold - CH_STAT);
        if channel::windows().any(|window| window == awaited) {
            awaited.remove_cursor();
        }
    }
    basic.hold().set(0);
    basic.stat().set(0);
}
