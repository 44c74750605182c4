//! The robot: its face and its lamps.

use ql_sdk::{Ql, Sheet};

use crate::assets;

const X: i16 = 376;
const Y: i16 = 2;

/// Frames of the display for each step of the robot's animation.
const STEP_FRAMES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Watching,
    Thinking,
    Glad,
    Beaten,
}

#[derive(Clone, Copy)]
enum Eyes {
    Ahead,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    Shut,
    Glad,
    Beaten,
}

#[derive(Clone, Copy)]
enum Mouth {
    Still,
    Open,
    Wide,
    Smile,
    Frown,
}

/// A part of the robot that changes.
struct Feature {
    frames: Sheet<'static>,
    place: (i16, i16),
    shown: Option<u8>,
}

pub struct Robot {
    pub mood: Mood,

    /// Eyes, mouth and lamps.
    features: [Feature; 3],
    is_visible: bool,
    talking_steps: u8,
    extra_steps: u8,
    last_step: u8,
}

impl Robot {
    pub fn new() -> Self {
        let feature = |frames, x, y| Feature {
            frames,
            place: (X + x, Y + y),
            shown: None,
        };
        let features = [
            feature(ql_sdk::unpack!(assets::EYES), 32, 24),
            feature(ql_sdk::unpack!(assets::MOUTHS), 40, 48),
            feature(ql_sdk::unpack!(assets::LAMPS), 48, 81),
        ];

        Self {
            mood: Mood::Watching,
            features,
            is_visible: false,
            talking_steps: 0,
            extra_steps: 0,
            last_step: 0,
        }
    }

    pub fn hide(&mut self) {
        self.is_visible = false;
    }

    /// To be called each frame.
    pub fn animate(&mut self, ql: &mut Ql) {
        let step = (ql.frames() / STEP_FRAMES) as u8;
        if core::mem::replace(&mut self.last_step, step) != step && self.is_visible {
            self.draw_features(ql);
        }
    }

    #[inline(never)]
    fn draw_features(&mut self, ql: &mut Ql) {
        use Eyes::*;
        /// Two steps can fall in one frame, so no three in a row repeat a look.
        const SEARCHING: [Eyes; 8] = [Left, UpLeft, UpRight, Right, Ahead, UpLeft, Right, DownLeft];
        const IDLING: [Eyes; 8] = [Ahead, Ahead, Left, DownLeft, DownLeft, Left, Ahead, Right];

        let step = ((ql.frames() / STEP_FRAMES) as u8).wrapping_add(self.extra_steps);
        let (eyes, mouth) = match self.mood {
            Mood::Watching if step % 64 == 9 => (Shut, Mouth::Still),
            Mood::Watching => (IDLING[usize::from(step / 16 % 8)], Mouth::Still),
            Mood::Thinking => (SEARCHING[usize::from(step % 8)], Mouth::Still),
            Mood::Glad => (Glad, Mouth::Smile),
            Mood::Beaten => (Beaten, Mouth::Frown),
        };
        self.talking_steps = self.talking_steps.saturating_sub(1);
        let mouth = if self.talking_steps == 0 {
            mouth
        } else {
            [Mouth::Open, Mouth::Wide][usize::from(step % 2)]
        };
        let lamps = if self.mood == Mood::Watching {
            step / 8
        } else {
            step
        } % 4;

        for (feature, frame) in self
            .features
            .iter_mut()
            .zip([eyes as u8, mouth as u8, lamps])
        {
            if feature.shown.replace(frame) != Some(frame) {
                ql.screen.draw(
                    feature.frames.frame(frame),
                    feature.place.0,
                    feature.place.1,
                );
            }
        }
    }

    /// Moves its eyes now, without waiting for their time.
    pub fn glance(&mut self, ql: &mut Ql) {
        self.extra_steps = self.extra_steps.wrapping_add(1);
        self.draw_features(ql);
    }

    /// The body is drawn once a screen, so it is unpacked on the stack and then forgotten.
    pub fn show(&mut self, ql: &mut Ql) {
        ql.screen.draw(
            assets::ROBOT
                .unpack(&mut [0; assets::ROBOT.words()])
                .frame(0),
            X,
            Y,
        );
        self.features
            .iter_mut()
            .for_each(|feature| feature.shown = None);
        (self.mood, self.is_visible) = (Mood::Watching, true);
        self.draw_features(ql);
    }

    pub fn start_talking(&mut self, mood: Mood) {
        self.mood = mood;
        self.talking_steps = if mood == Mood::Thinking { 0 } else { 8 };
    }
}
