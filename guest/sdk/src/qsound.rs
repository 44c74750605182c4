//! Three voices on a QSound card.

use ql_hardware::qdos::sv;
use ql_hardware::qsound::{PORT_A, PORT_B};

use crate::global::Global;
use crate::registers::{read, write};
use crate::second_screen;
use crate::voice::{Timed, Voice};

// The AY's registers. Each voice has two for its period, from 0 up.
const MIXER: u8 = 7;
const VOLUMES: u8 = 8;
const TONES_ONLY: u8 = 0x38;
const VOLUME: u8 = 13;

/// A note on QSound. `qleap-assets` works these out from note names.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// The tone is 46,875 ÷ period Hz. 0 is a rest.
    pub period: u16,
    /// Frames until the next note starts.
    pub frames: u8,
}

impl Timed for Tone {
    fn frames(&self) -> u8 {
        self.frames
    }
}

/// Takes the frame, or `None` to fall silent until the next notes. A program with no song has
/// none of the code behind it.
type Player = fn(Option<u32>);

static PLAYER: Global<Option<Player>> = Global::new(None);
static VOICES: [Global<Option<Voice<Tone>>>; 3] = [const { Global::new(None) }; _];

/// Only reads, since another card may be in the slot. QSound's ROM leaves both of the 6821's control
/// registers at 4, and they come again after four bytes.
fn is_fitted() -> bool {
    let is_above_ram = second_screen::variable(sv::RAMT) <= PORT_A;
    is_above_ram
        && [1, 3, 5, 7]
            .into_iter()
            .all(|it| read(PORT_A + it) & 0x3F == 4)
}

#[inline(never)]
fn set(register: u8, value: u8) {
    const IDLE: u8 = 0x0A;
    for (byte, meaning) in [(register, 0x0F), (value, 0x0E)] {
        write(PORT_A, byte);
        write(PORT_B, meaning);
        write(PORT_B, IDLE);
    }
}

fn play(now: Option<u32>) {
    for (number, voice) in (0..).zip(&VOICES) {
        let mut state = voice.get();
        let period = match (now, &mut state) {
            (Some(now), Some(state)) => state.advance(now).map(|it| it.period),
            _ => Some(0),
        };
        if let Some(period) = period {
            voice.set(state);
            if let [high, low] = period.to_be_bytes()
                && period > 0
            {
                set(2 * number, low);
                set(2 * number + 1, high);
            }
            set(VOLUMES + number, if period > 0 { VOLUME } else { 0 });
        }
    }
}

/// Returns whether there is a card to play it.
pub(crate) fn start(voices: [&'static [Tone]; 3]) -> bool {
    let is_fitted = is_fitted();
    if is_fitted {
        for (voice, tones) in VOICES.iter().zip(voices) {
            voice.set(Some(Voice::new(tones, tones)));
        }
        PLAYER.set(Some(play));
        set(MIXER, TONES_ONLY);
    }
    is_fitted
}

pub(crate) fn advance(now: u32) {
    PLAYER.get().inspect(|play| play(Some(now)));
}

pub(crate) fn hush() {
    PLAYER.get().inspect(|play| play(None));
}

pub(crate) fn stop() {
    hush();
    PLAYER.set(None);
}
