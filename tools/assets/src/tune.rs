//! Note names as timed BEEPs, and as QSound's tones.

use crate::TuneError;

const FRAMES_PER_SECOND: f64 = 7_500_000.0 / 149_760.0;
/// The IPC's machine cycles: 15 periods of its 11 MHz clock.
const CYCLES_PER_SECOND: f64 = 11_000_000.0 / 15.0;
/// The share of a note's time that sounds. The rest parts it from the next.
const ARTICULATION: f64 = 0.85;

/// A BEEP's duration reaches no further, so a longer note is made of several.
const MOST_FRAMES: u32 = 70;
const TIED_FRAMES: u32 = 60;
const MOST_SECONDS: f64 = 600.0;
const TONE_HERTZ: f64 = 46_875.0;

/// A note, or a rest if `duration` is 0.
pub struct Beep {
    /// The IPC's, which is one more than BEEP's.
    pub pitch: u8,
    /// In the IPC's ticks.
    pub duration: u16,
    /// Until the next note starts.
    pub frames: u8,
}

#[derive(Clone, Copy)]
struct Note<'a> {
    word: &'a str,
    /// A rest has none.
    hertz: Option<f64>,
    seconds: f64,
}

/// Notes as they are written.
pub struct Tune<'a>(Vec<Note<'a>>);

/// The seconds between the speaker's edges, in a BEEP that has a duration.
fn half_period(pitch: u8) -> f64 {
    (32.0 * f64::from(pitch) + 303.0) / CYCLES_PER_SECOND
}

/// The nearest pitch, and how many cents sharp it is.
fn pitch_for(hertz: f64) -> (u8, f64) {
    let errors =
        (1..=255).map(|pitch| (pitch, -1200.0 * (2.0 * half_period(pitch) * hertz).log2()));
    errors
        .min_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))
        .unwrap_or_default()
}

/// Rounding the running time, not each note, keeps the tempo.
fn with_frames<'a>(notes: impl Iterator<Item = Note<'a>>) -> impl Iterator<Item = (Note<'a>, u32)> {
    notes.scan(0.0_f64, |elapsed, note| {
        let start = elapsed.round();
        *elapsed += note.seconds * FRAMES_PER_SECOND;
        Some((note, (elapsed.round() - start) as u32))
    })
}

/// Nearly equal parts.
fn parts(frames: u32, most: u32) -> impl Iterator<Item = u8> {
    let count = frames.div_ceil(most);
    (0..count).map(move |index| ((frames + index) / count) as u8)
}

impl<'a> Tune<'a> {
    /// `tempo` is in crotchets a minute.
    pub fn parse(tempo: u16, text: &'a str) -> Result<Self, TuneError> {
        let (mut notes, mut crotchets) = (Vec::new(), 1.0);
        for word in text
            .split(|it: char| it.is_whitespace() || it == '|')
            .filter(|it| !it.is_empty())
        {
            let fault = |problem| TuneError(word.into(), problem);
            let (name, length) = word
                .split_once('/')
                .map_or((word, None), |(name, it)| (name, Some(it)));
            if let Some(length) = length {
                let sum: Option<f64> = length.split('+').map(parse_length).sum();
                crotchets = sum.ok_or(fault("has no length such as /4, /8, /2. or /1+4"))?;
            }
            let seconds = crotchets * 60.0 / f64::from(tempo);
            if seconds > MOST_SECONDS {
                return Err(fault(
                    "must last under ten minutes; change its length or the tempo",
                ));
            }
            let hertz = (name != "-").then(|| {
                frequency(name).ok_or(fault(
                    "is not a note such as C4, F#3 or Bb2, or - for a rest",
                ))
            });
            notes.push(Note {
                word,
                hertz: hertz.transpose()?,
                seconds,
            });
        }
        Ok(Self(notes))
    }

    /// A line for each note that the speaker plays over 25 cents out.
    pub fn warnings(&self) -> Vec<String> {
        let errors = self
            .0
            .iter()
            .filter_map(|it| Some((it.word.split('/').next()?, pitch_for(it.hertz?).1)));
        let warning = |(name, cents)| {
            format!("the QL plays {name} {cents:+.0} cents out; lower notes are truer")
        };
        errors
            .filter(|(_, cents)| cents.abs() > 25.0)
            .map(warning)
            .collect()
    }

    /// For the speaker. A note that is too short for a frame of its own is left out.
    pub fn beeps(&self) -> Result<Vec<Beep>, TuneError> {
        let mut beeps = Vec::new();
        for (note, frames) in with_frames(self.0.iter().copied()) {
            let (pitch, cents) = note.hertz.map_or((0, 0.0), pitch_for);
            if cents.abs() > 100.0 {
                return Err(TuneError(
                    note.word.into(),
                    "is outside the QL's range, F1 to C#6",
                ));
            }
            let mut parts = parts(
                frames,
                if frames > MOST_FRAMES {
                    TIED_FRAMES
                } else {
                    MOST_FRAMES
                },
            )
            .peekable();
            while let Some(part) = parts.next() {
                let seconds = match parts.peek() {
                    Some(_) => f64::from(part + 4) / FRAMES_PER_SECOND,
                    None => note.seconds * f64::from(part) / f64::from(frames) * ARTICULATION,
                };
                // The IPC counts pitch + 6 towards the duration for each half period.
                let ticks = seconds / half_period(pitch) * (f64::from(pitch) + 6.0);
                beeps.push(Beep {
                    pitch,
                    duration: note.hertz.map_or(0, |_| (ticks as u16).max(1)),
                    frames: part,
                });
            }
        }
        Ok(beeps)
    }

    pub(crate) fn frames(&self) -> u32 {
        with_frames(self.0.iter().copied())
            .map(|(_, frames)| frames)
            .sum()
    }

    /// For QSound: each period, which is 0 in a rest, and its frames. It repeats to fill `length`.
    pub(crate) fn tones(&self, mut length: u32) -> Vec<(u16, u8)> {
        let mut tones = Vec::new();
        for (note, frames) in with_frames(self.0.iter().copied().cycle()) {
            if length == 0 {
                break;
            }
            let frames = frames.min(length);
            let gap = ((f64::from(frames) * (1.0 - ARTICULATION)).ceil() as u32)
                .min(frames / 2)
                .min(10);
            let period = note.hertz.map_or(0, |it| (TONE_HERTZ / it).round() as u16);
            tones.extend(parts(frames - gap, u8::MAX.into()).map(|it| (period, it)));
            tones.extend(parts(gap, u8::MAX.into()).map(|it| (0, it)));
            length -= frames;
        }
        tones
    }
}

/// In crotchets.
fn parse_length(text: &str) -> Option<f64> {
    let (division, scale) = text
        .strip_suffix('.')
        .map_or((text, 4.0), |plain| (plain, 6.0));
    Some(scale / f64::from(division.parse::<std::num::NonZeroU8>().ok()?.get()))
}

fn frequency(note: &str) -> Option<f64> {
    let (letter, accidental, octave) = match *note.as_bytes() {
        [letter, octave] => (letter, 0.0, octave),
        [letter, b'#', octave] => (letter, 1.0, octave),
        [letter, b'b', octave] => (letter, -1.0, octave),
        _ => return None,
    };
    let scale = [
        (b'C', 0),
        (b'D', 2),
        (b'E', 4),
        (b'F', 5),
        (b'G', 7),
        (b'A', 9),
        (b'B', 11),
    ];
    let (_, step) = scale
        .into_iter()
        .find(|&(name, _)| name == letter.to_ascii_uppercase())?;
    let semitones = f64::from(char::from(octave).to_digit(10)? * 12 + step) + accidental;
    Some(440.0 * ((semitones - 57.0) / 12.0).exp2())
}
