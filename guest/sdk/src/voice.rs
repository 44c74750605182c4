//! A line of notes, kept in time with the frames.

use crate::clock;

const FIRST_SECOND: u8 = 50;
/// The frames that a low note needs to be heard as a pitch.
const AUDIBLE: u8 = 2;

pub(crate) trait Timed {
    /// Until the next note starts.
    fn frames(&self) -> u8;
}

#[derive(Clone, Copy)]
pub(crate) struct Voice<T: 'static> {
    remaining: &'static [T],
    /// What follows, over and over.
    refrain: &'static [T],
    /// The frame in which the next note is due, from the first note to the end of the last.
    due: Option<u32>,
    /// The frames of the notes so far.
    played: u8,
    /// The value of `clock::seen` when the note began, and the least frames that it must last.
    hold: (u8, u8),
}

impl<T: Timed> Voice<T> {
    pub const fn new(remaining: &'static [T], refrain: &'static [T]) -> Self {
        Self {
            remaining,
            refrain,
            due: None,
            played: 0,
            hold: (0, 0),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some() || !self.remaining.is_empty()
    }

    /// The note that starts now. If the program is late, those that it has missed are left out. In
    /// the first second they are only shortened, so that an effect is always heard whole.
    #[inline(always)]
    pub fn advance(&mut self, now: u32) -> Option<&'static T> {
        let is_due = self
            .due
            .map_or(!self.remaining.is_empty(), |due| clock::has_come(due, now));
        if is_due { self.catch_up(now) } else { None }
    }

    #[inline(never)]
    fn catch_up(&mut self, now: u32) -> Option<&'static T> {
        if clock::seen().wrapping_sub(self.hold.0) < self.hold.1 {
            return None;
        }
        if self.remaining.is_empty() {
            self.remaining = self.refrain;
        }
        let (mut due, mut latest) = (self.due.unwrap_or(now), None);
        while let ([note, remaining @ ..], true) = (self.remaining, clock::has_come(due, now)) {
            (self.remaining, latest) = (remaining, Some(note));
            due = due.wrapping_add(note.frames().into());
            if self.played < FIRST_SECOND {
                self.played = self.played.saturating_add(note.frames());
                self.hold = (clock::seen(), note.frames().min(AUDIBLE));
                break;
            }
            self.hold.1 = 0;
        }
        self.due = latest.map(|_| due);
        latest
    }
}
