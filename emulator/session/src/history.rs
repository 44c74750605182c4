//! The recent past, to rewind through. Time is counted in frames shown, so hurrying uses none up.

use std::collections::VecDeque;

const FRAMES_PER_SECOND: u64 = 50;
/// Moments are this many frames apart for the last five seconds,
const FINE: u64 = 5;
const FINE_SPAN: u64 = 5 * FRAMES_PER_SECOND;
/// and this many before that.
const COARSE: u64 = 25;
/// Frames gone back for each one shown.
const SPEED: u64 = 3;

pub struct History<T> {
    moments: VecDeque<(u64, T)>,
    now: u64,
    span: u64,
}

impl<T> History<T> {
    pub fn new(seconds: usize) -> Self {
        Self {
            moments: VecDeque::new(),
            now: 0,
            // A QL's frames are slightly quicker than 50 to the second.
            span: (seconds as u64 * FRAMES_PER_SECOND * 501).div_ceil(500),
        }
    }

    pub fn clear(&mut self) {
        (self.now, self.moments) = (0, VecDeque::new());
    }

    /// Follows each frame that is shown.
    pub fn advance(&mut self, moment: impl FnOnce() -> T) {
        let (now, span) = (self.now, self.span);
        self.now += 1;
        if span > 0 && now.is_multiple_of(FINE) {
            self.moments.retain(|&(then, _)| match now - then {
                0..FINE_SPAN => true,
                age => then.is_multiple_of(COARSE) && age < span + COARSE,
            });
            self.moments.push_back((now, moment()));
        }
    }

    /// Goes back a little, and gives any moment that has been reached.
    pub fn retreat(&mut self) -> Option<&T> {
        let oldest = self.moments.front()?.0;
        self.now = self.now.saturating_sub(SPEED).max(oldest + 1);
        while self.moments.back()?.0 >= self.now {
            self.moments.pop_back();
        }
        let (then, moment) = self.moments.back()?;
        (self.now - then <= SPEED).then_some(moment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_always_kept_in_a_bounded_number_of_moments() {
        let mut history = History::new(60);
        for frame in 0..20_000_u64 {
            history.advance(|| frame);
            assert!(history.moments.len() <= 165);
            assert!(history.moments[0].1 <= frame.saturating_sub(3005 - FINE));
        }
        let seen: Vec<_> = (0..2000)
            .filter_map(|_| history.retreat().copied())
            .collect();
        assert!((seen.windows(2)).all(|pair| (pair[1]..=pair[1] + COARSE).contains(&pair[0])));
        assert!(seen[0] >= 19_990 && seen[seen.len() - 1] <= 19_999 - 3005);
    }

    #[test]
    fn play_goes_on_from_where_the_rewind_stopped() {
        let mut history = History::new(60);
        (0..100).for_each(|_| history.advance(|| "first"));
        (0..10).for_each(|_| _ = history.retreat());
        (0..10).for_each(|_| history.advance(|| "second"));
        let seen: Vec<_> = history.moments.iter().map(|&(_, it)| it).collect();
        assert_eq!(seen, [&["first"; 14][..], &["second"; 2]].concat());
    }
}
