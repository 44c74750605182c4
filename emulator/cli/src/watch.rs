//! A reference that is compared with frame after frame.

use qleap_compare::{Difference, Options, Reference, compare};
use qleap_machine::Picture;

pub struct Watch {
    expected: Reference,
    options: Options,
    rejected: Option<Picture>,
    closest: Option<Closest>,
}

/// The first of the frames that are most like the reference.
pub struct Closest {
    pub number: u64,
    pub picture: Picture,
    count: usize,
    frame: Reference,
}

impl Watch {
    pub fn new(expected: Reference, options: Options) -> Self {
        Self {
            expected,
            options,
            rejected: None,
            closest: None,
        }
    }

    /// Takes in a frame, and returns whether it matches.
    pub fn is_shown(&mut self, number: u64, picture: &Picture) -> bool {
        if self.rejected.as_ref() == Some(picture) {
            return false;
        }
        let frame = picture.into();
        let difference = compare(&self.expected, &frame, &self.options);
        let (count, is_shown) = (difference.count, difference.passes());
        if self.closest.as_ref().is_none_or(|it| count < it.count) {
            self.closest = Some(Closest {
                number,
                picture: picture.clone(),
                count,
                frame,
            });
        }
        self.rejected = (!is_shown).then(|| picture.clone());
        is_shown
    }

    pub fn is_exact(&self) -> bool {
        self.closest.as_ref().is_some_and(|it| it.count == 0)
    }

    pub fn closest(&self) -> Option<(&Closest, Difference<'_>)> {
        let closest = self.closest.as_ref()?;
        Some((
            closest,
            compare(&self.expected, &closest.frame, &self.options),
        ))
    }
}
