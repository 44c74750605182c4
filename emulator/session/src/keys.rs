//! The keys of a British QL, by name and by the characters that they type.

use std::fmt::{self, Display};
use std::ops::BitOr;

use qleap_machine::Key::{self, *};
use qleap_media::charset;
use serde::{Deserialize, Serialize};

const LETTERS: [Key; 26] = [
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
];

#[rustfmt::skip]
const SYMBOLS: [(Key, char, char); 22] = [
    (Digit1, '1', '!'), (Digit2, '2', '@'), (Digit3, '3', '#'), (Digit4, '4', '$'), (Digit5, '5', '%'),
    (Digit6, '6', '^'), (Digit7, '7', '&'), (Digit8, '8', '*'), (Digit9, '9', '('), (Digit0, '0', ')'),
    (Minus, '-', '_'), (Equals, '=', '+'), (Pound, '£', '~'), (Backslash, '\\', '|'),
    (LeftBracket, '[', '{'), (RightBracket, ']', '}'), (Semicolon, ';', ':'), (Quote, '\'', '"'),
    (Comma, ',', '<'), (Period, '.', '>'), (Slash, '/', '?'), (Esc, '\x1B', '©'),
];

/// The keys that type no character of their own. A key's first name is the usual one.
#[rustfmt::skip]
const NAMES: [(Key, &str); 20] = [
    (Shift, "SHIFT"), (Ctrl, "CTRL"), (Alt, "ALT"), (Enter, "ENTER"), (Enter, "RETURN"), (Space, "SPACE"),
    (Tab, "TAB"), (Esc, "ESC"), (Esc, "ESCAPE"), (CapsLock, "CAPSLOCK"), (CapsLock, "CAPS"),
    (Left, "LEFT"), (Right, "RIGHT"), (Up, "UP"), (Down, "DOWN"),
    (F1, "F1"), (F2, "F2"), (F3, "F3"), (F4, "F4"), (F5, "F5"),
];

/// Keys that are down together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chord(u64);

impl Chord {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const MODIFIERS: Self = Self::of(&[Shift, Ctrl, Alt]);
    pub const BACKSPACE: Self = Self::of(&[Ctrl, Left]);
    pub const DELETE: Self = Self::of(&[Ctrl, Right]);

    pub const fn of(keys: &[Key]) -> Self {
        match keys {
            [] => Self::NONE,
            [key, rest @ ..] => Self(1 << *key as u8 | Self::of(rest).0),
        }
    }

    /// The keys that type a character.
    pub fn typing(character: char) -> Option<Self> {
        let (key, shifted) = match character {
            '\n' => (Enter, false),
            '\t' => (Tab, false),
            ' ' => (Space, false),
            'a'..='z' => (LETTERS[character as usize - 'a' as usize], false),
            'A'..='Z' => (LETTERS[character as usize - 'A' as usize], true),
            _ => match SYMBOLS
                .iter()
                .find(|(_, plain, shifted)| [plain, shifted].contains(&&character))
            {
                Some(&(key, plain, _)) => (key, character != plain),
                None => return Self::typing_with_ctrl(character),
            },
        };
        Some(if shifted {
            Self::of(&[Shift, key])
        } else {
            key.into()
        })
    }

    /// CTRL adds $60 to the codes from $21 to $5F, which gives the accents, Greek and arrows.
    fn typing_with_ctrl(character: char) -> Option<Self> {
        let without_ctrl = match charset::encode(&character.to_string()).ok()?[..] {
            [0x80] => Esc.into(),
            [code @ 0x81..0xC0] => Self::typing(char::from(code - 0x60))?,
            _ => return None,
        };
        Some(without_ctrl | Ctrl.into())
    }

    /// A key by its name in a script, or by the character on it, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        match &name.to_ascii_uppercase()[..] {
            "BACKSPACE" => Some(Self::BACKSPACE),
            "DELETE" => Some(Self::DELETE),
            name => match NAMES.iter().find(|(_, known)| *known == name) {
                Some(&(key, _)) => Some(key.into()),
                None => Self::typing(name.to_ascii_lowercase().parse().ok()?),
            },
        }
    }

    pub fn contains(self, key: Key) -> bool {
        self.0 & Self::from(key).0 != 0
    }

    pub fn keys(self) -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(move |&key| self.contains(key))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The keys that are down in just one of the two.
    pub fn changes_to(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

/// As a script names it.
impl Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |key: Key| {
            let named = NAMES.iter().find(|(named, _)| *named == key);
            let symbol = SYMBOLS.iter().find(|(symbol, ..)| *symbol == key);
            match (named, symbol) {
                (Some((_, name)), _) => name.to_string(),
                (_, Some((_, plain, _))) => plain.to_string(),
                _ => format!("{key:?}"),
            }
        };
        f.write_str(&self.keys().map(name).collect::<Vec<_>>().join("+"))
    }
}

impl From<Key> for Chord {
    fn from(key: Key) -> Self {
        Self::of(&[key])
    }
}

impl BitOr for Chord {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_keys_of_its_own() {
        let text = charset::decode(&(0x20..0xC0).collect::<Vec<u8>>());
        let chords = text
            .chars()
            .map(|character| Chord::typing(character).unwrap().0);
        assert_eq!(chords.collect::<std::collections::HashSet<_>>().len(), 160);
        assert_eq!(Chord::typing('日'), None);
    }

    #[test]
    fn a_name_means_the_key_and_a_character_means_what_types_it() {
        assert_eq!(Chord::named("C"), Some(C.into()));
        assert_eq!(Chord::typing('C'), Some(Chord::of(&[Shift, C])));
        assert_eq!(Chord::typing('ö'), Some(Chord::of(&[Ctrl, Shift, Digit4])));
        assert_eq!(Chord::named("F6"), None);
    }
}
