//! What minifb's keys mean to the QL.

use std::sync::mpsc::Sender;

use minifb::Key as Host;
use qleap_machine::Key;
use qleap_session::input::{self, HostKey, Role};
use qleap_session::keys::Chord;
use qleap_session::pointer::Pointer;

/// What the window reports.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Down(Host),
    Up(Host),
    Text(char),
    FocusLost,
    /// It has none while it is outside the window.
    Pointer(Option<Pointer>),
    /// Notches towards the user.
    Wheel(i32),
    /// The host's own shortcuts.
    Copy,
    Paste,
}

/// Queues events as they come, since polling would miss a quick tap.
pub struct Listener(pub Sender<Event>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Event::Text(character));
        }
    }

    fn set_key_state(&mut self, key: Host, down: bool) {
        let _ = self.0.send(if down {
            Event::Down(key)
        } else {
            Event::Up(key)
        });
    }
}

impl Event {
    pub fn for_keyboard(self) -> Option<input::Event> {
        let host_key = |key: Host| HostKey {
            id: key as u32,
            role: role(key),
        };
        Some(match self {
            Self::Down(key) => input::Event::Down(host_key(key)),
            Self::Up(key) => input::Event::Up(host_key(key)),
            Self::Text(character) => input::Event::Text(character),
            Self::FocusLost => input::Event::FocusLost,
            Self::Pointer(_) | Self::Wheel(_) | Self::Copy | Self::Paste => return None,
        })
    }
}

/// The host's Caps Lock acts through its characters, and the right Alt is left to layouts that type
/// with it. Windows reports neither Alt, hence F6.
pub fn role(key: Host) -> Role {
    let special = |key: Key| Role::Special(key.into());
    match key {
        Host::LeftShift | Host::RightShift => Role::Modifier(Key::Shift),
        Host::LeftCtrl | Host::RightCtrl => Role::Modifier(Key::Ctrl),
        Host::LeftAlt | Host::F6 => Role::Modifier(Key::Alt),
        Host::Backspace => Role::Special(Chord::BACKSPACE),
        Host::Delete => Role::Special(Chord::DELETE),
        Host::Enter | Host::NumPadEnter => special(Key::Enter),
        Host::Space => special(Key::Space),
        Host::Tab => special(Key::Tab),
        Host::Escape => special(Key::Esc),
        Host::Insert => special(Key::CapsLock),
        Host::Left => special(Key::Left),
        Host::Right => special(Key::Right),
        Host::Up => special(Key::Up),
        Host::Down => special(Key::Down),
        Host::F1 => special(Key::F1),
        Host::F2 => special(Key::F2),
        Host::F3 => special(Key::F3),
        Host::F4 => special(Key::F4),
        Host::F5 => special(Key::F5),
        _ => Role::Printable(legend(key)),
    }
}

fn legend(key: Host) -> Option<char> {
    use Host::*;
    #[rustfmt::skip]
    let keys = [
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
        Key0, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9,
        LeftBracket, RightBracket, Backslash, Slash,
    ];
    let place = keys.iter().position(|&known| known == key)?;
    r"abcdefghijklmnopqrstuvwxyz0123456789[]\/"
        .chars()
        .nth(place)
}
