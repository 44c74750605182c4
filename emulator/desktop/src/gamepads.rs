//! Gamepads as the QL's two joysticks.

use gilrs::{Axis, Button, Gamepad, Gilrs, GilrsBuilder};
use qleap_session::joysticks::{Switches, keys};
use qleap_session::keys::Chord;

/// How far a stick must lean to close a switch.
const THRESHOLD: f32 = 0.5;

pub struct Joysticks {
    /// A host with no gamepad support simply has no gamepads.
    gamepads: Option<Gilrs>,
    are_swapped: bool,
}

impl Joysticks {
    pub fn open(are_swapped: bool) -> Self {
        Self {
            gamepads: GilrsBuilder::new().with_force_feedback(false).build().ok(),
            are_swapped,
        }
    }

    pub fn keys(&mut self) -> Chord {
        let Some(gamepads) = &mut self.gamepads else {
            return Chord::NONE;
        };
        while gamepads.next_event().is_some() {}
        let read = |(_, pad): (_, Gamepad)| switches(|it| pad.is_pressed(it), |it| pad.value(it));
        keys(gamepads.gamepads().map(read), self.are_swapped)
    }
}

fn switches(is_pressed: impl Fn(Button) -> bool, lean: impl Fn(Axis) -> f32) -> Switches {
    let (x, y) = (lean(Axis::LeftStickX), lean(Axis::LeftStickY));
    let fire = [Button::South, Button::East, Button::West, Button::North];
    [
        is_pressed(Button::DPadUp) || y > THRESHOLD,
        is_pressed(Button::DPadDown) || y < -THRESHOLD,
        is_pressed(Button::DPadLeft) || x < -THRESHOLD,
        is_pressed(Button::DPadRight) || x > THRESHOLD,
        fire.into_iter().any(&is_pressed),
    ]
}

#[cfg(test)]
mod tests {
    use qleap_machine::Key;

    use super::*;

    #[test]
    fn each_gamepad_closes_the_keys_of_its_port() {
        let leaning = switches(
            |button| button == Button::East,
            |axis| if axis == Axis::LeftStickY { 0.9 } else { -0.2 },
        );
        let pressing = switches(|button| button == Button::DPadLeft, |_| 0.0);
        let both = |are_swapped| keys([leaning, pressing].into_iter(), are_swapped);
        assert_eq!(both(false), Chord::of(&[Key::Up, Key::Space, Key::F1]));
        assert_eq!(both(true), Chord::of(&[Key::F4, Key::F5, Key::Left]));
    }
}
