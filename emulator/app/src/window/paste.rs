//! Types the host's clipboard, no faster than the guest takes it.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use qleap_media::text;

use crate::keys::Chord;
use crate::qdos;
use crate::session::Session;

/// Twice what a cartridge holds.
const MAX_KILOBYTES: usize = 256;

#[derive(Default)]
pub struct Paste(VecDeque<Chord>);

impl Paste {
    pub fn from_clipboard() -> Result<Self> {
        let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
        Self::of(&text.ok().context("the clipboard holds no text")?)
    }

    /// All or nothing, since a listing that lacked a character could still run.
    fn of(text: &str) -> Result<Self> {
        ensure!(
            text.len() <= MAX_KILOBYTES << 10,
            "nothing was pasted: the text is over the limit of {MAX_KILOBYTES}K"
        );
        let text = text::composed(&text::read(text.as_bytes()).unwrap_or_default());
        let text = text.replace(['\t', '\u{A0}'], " ");
        let chords = text.char_indices().map(|(place, character)| {
            Chord::typing(character).with_context(|| {
                let (line, code) = (text[..place].split('\n').count(), character as u32);
                format!(
                    "nothing was pasted: a QL has no {character} (U+{code:04X}), in line {line}"
                )
            })
        });
        chords.collect::<Result<_>>().map(Self)
    }

    pub fn is_active(&self) -> bool {
        !self.0.is_empty()
    }

    /// Follows every frame, and returns whether the guest is taking the text.
    pub fn feed(&mut self, session: &mut Session) -> bool {
        let is_taking = self.is_active() && !qdos::is_key_queue_full(&session.machine);
        if is_taking && session.keyboard.is_ready_for_key() && !session.is_starting() {
            (self.0.pop_front().into_iter()).for_each(|chord| session.keyboard.tap(chord));
        }
        is_taking
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_typed_alike_however_it_was_saved_or_else_refused() {
        let keys = |text| Paste::of(text).unwrap().0;
        assert_eq!(keys("\u{FEFF}10\u{A0}é\r\n20\t£\r"), keys("10 é\n20 £\n"));
        let error = Paste::of("10\n20 “a”").err().unwrap().to_string();
        assert!(error.ends_with("(U+201C), in line 2"), "{error}");
    }
}
