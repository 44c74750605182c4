//! Tunes of timed BEEPs.

use crate::voice::{Timed, Voice};
use crate::{Tone, clock, ipc, qsound};

/// One timed BEEP. `qleap-assets` works these out from note names.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// The IPC's pitch: the tone is 366,667 ÷ (32 × pitch + 303) Hz.
    pub pitch: u8,
    /// How long it sounds, in ticks of about 44 µs. 0 is a rest.
    pub duration: u16,
    /// Frames until the next note starts.
    pub frames: u8,
}

/// A melody or an effect.
pub type Tune = &'static [Note];

/// Music in up to three voices, for [`Speaker::repeat_song`](crate::Speaker::repeat_song).
#[derive(Clone, Copy, Debug)]
pub struct Song {
    /// The first voice, for a QL without QSound.
    pub on_speaker: Tune,
    /// Each repeats by itself.
    pub voices: [&'static [Tone]; 3],
}

impl Timed for Note {
    fn frames(&self) -> u8 {
        self.frames
    }
}

/// The speaker. It sounds one note at a time, while the program goes on.
pub struct Speaker {
    tune: Voice<Note>,
    music: Voice<Note>,
    /// The frame by which the last BEEP is surely over.
    quiet_at: u32,
}

impl Speaker {
    pub(crate) fn new() -> Self {
        Self {
            tune: Voice::new(&[], &[]),
            music: Voice::new(&[], &[]),
            quiet_at: 0,
        }
    }

    /// Plays a tune once, from the next frame, in place of any other.
    pub fn play(&mut self, tune: Tune) {
        self.tune = Voice::new(tune, &[]);
    }

    /// Plays music over and over. It gives way to [`play`](Self::play), and keeps time meanwhile.
    pub fn repeat(&mut self, music: Tune) {
        qsound::stop();
        self.music = Voice::new(music, music);
    }

    /// As [`repeat`](Self::repeat), with all three voices on a QSound card if one is fitted. The
    /// speaker is then free for tunes. Otherwise it plays the first voice.
    pub fn repeat_song(&mut self, song: &Song) {
        self.repeat(&[]);
        if !qsound::start(song.voices) {
            self.repeat(song.on_speaker);
        }
    }

    /// Falls silent at once.
    pub fn stop(&mut self) {
        *self = Self::new();
        ipc::stop_sound();
        qsound::stop();
    }

    /// Whether a tune has yet to end, or music is repeating on the speaker.
    pub fn is_playing(&self) -> bool {
        self.tune.is_playing() || self.music.is_playing()
    }

    /// Returns whether it has begun a note, which takes a quarter of a frame.
    pub(crate) fn advance(&mut self, now: u32) -> bool {
        qsound::advance(now);
        let (tune, music) = (self.tune.advance(now), self.music.advance(now));
        let note = if self.tune.is_playing() { tune } else { music };
        let note = note.filter(|note| note.duration > 0);
        if let Some(note) = note {
            ipc::beep(
                note.pitch,
                note.duration,
                clock::has_come(self.quiet_at, now),
            );
            self.quiet_at = now.wrapping_add(u32::from(note.frames) + 2);
        }
        note.is_some()
    }
}
