//! The ZX8301: the display, and the RAM that it shares with the processor.
//!
//! The chip copies screen bytes only when they are about to change and at the end of a frame, and
//! makes pixels only when asked. Not emulated: NTSC timing (bit 6 of the control register).

pub(crate) mod contention;
mod picture;

pub use picture::{Colour, Mode, Picture};

use crate::time::{CLOCKS_PER_FRAME, CLOCKS_PER_LINE, FrameClock};
use serde::{Deserialize, Serialize};

pub(crate) const SCREEN_SIZE: usize = 0x8000;
const BYTES_PER_LINE: usize = 128;
/// From the frame interrupt to the first line of the picture.
const LINES_BEFORE_PICTURE: u32 = 32;
/// A line is 40 slots. In each of the first 32 of a picture line the chip fetches four bytes.
const CLOCKS_PER_SLOT: u32 = 12;
const BYTES_PER_SLOT: usize = 4;
const FRAMES_PER_FLASH_PHASE: u64 = 32;

/// The write-only register at $18063.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Control(u8);

impl Control {
    /// What the picture shows, unless it is blanked.
    fn mode(self) -> Option<Mode> {
        (self.0 & 0x02 == 0).then_some(if self.0 & 0x08 == 0 {
            Mode::Four
        } else {
            Mode::Eight
        })
    }

    fn screen_base(self) -> usize {
        if self.0 & 0x80 == 0 {
            0x2_0000
        } else {
            0x2_8000
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Zx8301 {
    control: Control,
    /// The bytes that the beam met: of this frame up to `beam`, and of the last beyond it.
    #[serde(with = "serde_bytes")]
    fetched: Vec<u8>,
    beam: usize,
    /// Each control value of the frame, with the offset from which it held.
    controls: Vec<(usize, Control)>,
    /// How many frames in a row, before this one, changed the control in the midst of the picture.
    split_frames: u8,
    /// Whether `fetched` is the whole screen as it stood at one moment of this frame.
    is_held: bool,
}

impl Default for Zx8301 {
    fn default() -> Self {
        Self {
            control: Control::default(),
            fetched: vec![0; SCREEN_SIZE],
            beam: 0,
            controls: Vec::new(),
            split_frames: 0,
            is_held: false,
        }
    }
}

/// Where the beam is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    /// 0 to 255 in the picture. The frame interrupt is at line -32, and the last line is 279.
    pub line: i32,
    /// In mode 4 pixels: 0 to 511 in the picture, and on to 639.
    pub x: u32,
}

impl Beam {
    /// At this clock since power-on.
    pub fn at(clock: u64) -> Self {
        let clock = (clock % u64::from(CLOCKS_PER_FRAME)) as u32;
        Self {
            line: (clock / CLOCKS_PER_LINE) as i32 - LINES_BEFORE_PICTURE as i32,
            x: clock % CLOCKS_PER_LINE * 4 / 3,
        }
    }
}

/// How many screen bytes the chip has fetched at this clock of the frame.
fn beam_at(now: FrameClock) -> usize {
    let Some(since_top) = now.0.checked_sub(LINES_BEFORE_PICTURE * CLOCKS_PER_LINE) else {
        return 0;
    };
    let (line, slot) = (
        since_top / CLOCKS_PER_LINE,
        since_top % CLOCKS_PER_LINE / CLOCKS_PER_SLOT,
    );
    let in_line = (slot as usize * BYTES_PER_SLOT).min(BYTES_PER_LINE);
    (line as usize * BYTES_PER_LINE + in_line).min(SCREEN_SIZE)
}

impl Zx8301 {
    pub fn is_plausible(&self) -> bool {
        self.fetched.len() == SCREEN_SIZE && self.beam <= SCREEN_SIZE
    }

    pub fn screen_base(&self) -> usize {
        self.control.screen_base()
    }

    pub fn start_frame(&mut self) {
        let is_split = (self.controls.iter()).any(|(from, _)| (1..SCREEN_SIZE).contains(from));
        self.split_frames = u8::from(is_split) * self.split_frames.saturating_add(1);
        (self.beam, self.is_held) = (0, false);
        self.controls.clear();
        self.controls.push((0, self.control));
    }

    /// Makes the screen as it now stands the picture of this frame, whatever the guest does next.
    /// A picture that is split frame after frame exists only under the beam, and is left to it.
    pub fn hold(&mut self, memory: &[u8]) {
        if self.split_frames < 2 {
            self.beam = 0;
            self.catch_up(FrameClock::END, memory);
            (self.controls, self.is_held) = (vec![(0, self.control)], true);
        }
    }

    /// The bytes on display.
    pub fn screen<'a>(&'a self, memory: &'a [u8]) -> &'a [u8] {
        match self.is_held {
            true => &self.fetched,
            false => &memory[self.screen_base()..][..SCREEN_SIZE],
        }
    }

    /// Fetches what the beam has passed by this clock of the frame.
    pub fn catch_up(&mut self, now: FrameClock, memory: &[u8]) {
        let passed = self.beam..beam_at(now).max(self.beam);
        self.beam = passed.end;
        let screen = &memory[self.screen_base()..];
        self.fetched[passed.clone()].copy_from_slice(&screen[passed]);
    }

    /// Saves the old value of a byte that the beam has passed, before it changes.
    pub fn before_write(&mut self, address: usize, now: FrameClock, memory: &[u8]) {
        let offset = address.wrapping_sub(self.screen_base());
        if offset >= self.beam && offset < beam_at(now) {
            self.catch_up(now, memory);
        }
    }

    pub fn set_control(&mut self, value: u8, now: FrameClock, memory: &[u8]) {
        self.catch_up(now, memory);
        self.control = Control(value);
        self.controls.push((self.beam, self.control));
    }

    /// The picture of the frame just ended, whose number gives the flash phase.
    pub fn picture(&self, frame: u64) -> Picture {
        let mut controls = self.controls.iter().peekable();
        let mut control = Control::default();
        let mode_at = |offset| {
            while let Some((_, next)) = controls.next_if(|(from, _)| *from <= offset) {
                control = *next;
            }
            control.mode()
        };
        Picture::draw(
            &self.fetched,
            mode_at,
            frame / FRAMES_PER_FLASH_PHASE % 2 == 1,
        )
    }
}
