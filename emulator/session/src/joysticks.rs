//! The QL's two joysticks, which are wired as keys.

use qleap_machine::Key;

use crate::keys::Chord;

/// Whether each of up, down, left, right and fire is closed.
pub type Switches = [bool; 5];

const PORTS: [[Key; 5]; 2] = [
    [Key::Up, Key::Down, Key::Left, Key::Right, Key::Space],
    [Key::F4, Key::F2, Key::F1, Key::F3, Key::F5],
];

/// The keys that some gamepads close. The first is CTL1, unless they are swapped.
pub fn keys(pads: impl Iterator<Item = Switches>, are_swapped: bool) -> Chord {
    let ports = PORTS.iter().cycle().skip(are_swapped.into());
    pads.zip(ports)
        .flat_map(|(switches, port)| switches.into_iter().zip(port))
        .filter(|&(is_closed, _)| is_closed)
        .fold(Chord::NONE, |all, (_, &key)| all | key.into())
}
