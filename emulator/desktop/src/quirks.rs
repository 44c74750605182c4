//! Makes the keys that minifb reports on each system mean the same.

use minifb::Key as Host;
use qleap_session::input::Role;

use crate::keymap::{Event, role};

const KEYPAD: [(Host, Host); 5] = [
    (Host::NumPad2, Host::Down),
    (Host::NumPad4, Host::Left),
    (Host::NumPad6, Host::Right),
    (Host::NumPad8, Host::Up),
    (Host::NumPadDot, Host::Delete),
];
/// macOS gives these characters for its cursor and function keys.
const MAC_FUNCTIONS: std::ops::RangeInclusive<char> = '\u{F700}'..='\u{F8FF}';

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    X11,
    Mac,
    Windows,
}

impl System {
    pub const HOST: Self = match () {
        _ if cfg!(target_os = "macos") => Self::Mac,
        _ if cfg!(windows) => Self::Windows,
        _ => Self::X11,
    };
}

pub struct Quirks {
    system: System,
    /// Those of the Mac's Command keys that are down.
    commands: Vec<Host>,
}

impl Quirks {
    pub fn of(system: System) -> Self {
        let commands = Vec::new();
        Self { system, commands }
    }

    /// For the events of one look at the window. A key's character follows it at once.
    pub fn mend(&mut self, events: &[Event]) -> Vec<Event> {
        let mut mended = Vec::new();
        for (index, &event) in events.iter().enumerate() {
            let has_text = matches!(events.get(index + 1), Some(Event::Text(_)));
            let printed = |key| KEYPAD.iter().find(|it| it.0 == key).map(|it| it.1);
            match (event, self.system) {
                // With NumLock off, the keypad gives no character. A Mac has no NumLock.
                (Event::Down(key), System::X11 | System::Windows) if !has_text => {
                    mended.push(Event::Down(printed(key).unwrap_or(key)))
                }
                (Event::Up(key), _) if printed(key).is_some() => {
                    mended.extend([key].into_iter().chain(printed(key)).map(Event::Up))
                }
                // Of two Shifts, Windows tells only when the last comes up.
                (Event::Up(Host::LeftShift | Host::RightShift), System::Windows) => {
                    mended.extend([Host::LeftShift, Host::RightShift].map(Event::Up))
                }
                (_, System::Mac) => mended.extend(self.on_mac(event)),
                _ => mended.push(event),
            }
        }
        mended
    }

    fn on_mac(&mut self, event: Event) -> Vec<Event> {
        let is_command = !self.commands.is_empty();
        match event {
            // A shortcut may take the keys away before they come up.
            Event::Down(key @ (Host::LeftSuper | Host::RightSuper)) => {
                self.commands.push(key);
                return vec![Event::FocusLost];
            }
            Event::Up(key) => self.commands.retain(|&it| it != key),
            Event::FocusLost => self.commands.clear(),
            Event::Text('c') if is_command => return vec![Event::Copy],
            Event::Text('v') if is_command => return vec![Event::Paste],
            Event::Down(_) | Event::Text(_) if is_command => return Vec::new(),
            Event::Text(character) if MAC_FUNCTIONS.contains(&character) => return Vec::new(),
            // With a key that types, Option chooses the character and is not ALT.
            Event::Down(key) if matches!(role(key), Role::Printable(_)) => {
                return vec![Event::Up(Host::LeftAlt), event];
            }
            _ => {}
        }
        vec![event]
    }
}

#[cfg(test)]
mod tests {
    use qleap_machine::Key;
    use qleap_session::input::Input;
    use qleap_session::keys::Chord;

    use super::Event::{Down, FocusLost, Text, Up};
    use super::*;

    /// The QL's keys that are down after these events.
    fn held(system: System, events: &[Event]) -> Chord {
        let (mut input, events) = (Input::default(), Quirks::of(system).mend(events));
        let keys = events.into_iter().filter_map(Event::for_keyboard);
        input.translate(keys.collect(), false);
        input.chord()
    }

    #[test]
    fn the_keypad_has_arrows_unless_it_gives_digits() {
        let (down, up) = (Down(Host::NumPad4), Up(Host::NumPad4));
        for system in [System::X11, System::Windows] {
            assert_eq!(held(system, &[down]), Key::Left.into());
            assert_eq!(held(system, &[down, Text('4')]), Key::Digit4.into());
            assert_eq!(held(system, &[down, up]), Chord::NONE);
            assert_eq!(held(system, &[down, Text('4'), up]), Chord::NONE);
        }
    }

    #[test]
    fn option_is_alt_only_with_keys_that_type_nothing() {
        let option = Down(Host::LeftAlt);
        assert_eq!(
            held(System::Mac, &[option, Down(Host::Key3), Text('#')]),
            Chord::typing('#').unwrap()
        );
        assert_eq!(held(System::Mac, &[option, Down(Host::E)]), Chord::NONE);
        assert_eq!(
            held(System::Mac, &[option, Down(Host::Left), Text('\u{F702}')]),
            Chord::of(&[Key::Alt, Key::Left])
        );
    }

    #[test]
    fn command_lifts_every_key_and_types_nothing_until_it_is_up_or_the_focus_has_gone() {
        let (command, v) = (Down(Host::LeftSuper), [Down(Host::V), Text('v')]);
        let pasting = [&[Down(Host::Space), command][..], &v].concat();
        assert_eq!(held(System::Mac, &pasting), Chord::NONE);
        assert!(
            Quirks::of(System::Mac)
                .mend(&pasting)
                .contains(&Event::Paste)
        );
        for end in [Up(Host::LeftSuper), FocusLost] {
            let typing = [&[command, command, end][..], &v].concat();
            assert_eq!(held(System::Mac, &typing), Key::V.into());
        }
    }

    #[test]
    fn no_shift_sticks_on_windows() {
        let events = [
            Down(Host::LeftShift),
            Down(Host::RightShift),
            Up(Host::RightShift),
        ];
        assert_eq!(held(System::Windows, &events), Chord::NONE);
        assert_eq!(held(System::X11, &events), Key::Shift.into());
    }
}
