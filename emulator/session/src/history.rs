//! The recent past, to rewind through. Time is counted in frames shown, so hurrying uses none up.

use std::collections::VecDeque;

use crate::session::Moment;

const FRAMES_PER_SECOND: u64 = 50;
/// Moments are this many frames apart for the last five seconds,
const FINE: u64 = 5;
const FINE_SPAN: u64 = 5 * FRAMES_PER_SECOND;
/// and this many before that, or as many more as keep them within the limit of memory.
const COARSE: u64 = 25;
const MOST_BYTES: usize = 256 << 20;
/// Frames gone back for each one shown.
const SPEED: u64 = 3;

pub trait Weigh {
    /// The memory that it does not share with a later one.
    fn memory_beside(&self, later: &Self) -> usize;
}

impl Weigh for Moment {
    fn memory_beside(&self, later: &Self) -> usize {
        self.snapshot.memory_beside(&later.snapshot)
    }
}

pub struct History<T> {
    moments: VecDeque<(u64, T)>,
    now: u64,
    span: u64,
    coarse: u64,
}

impl<T: Weigh> History<T> {
    pub fn new(seconds: usize) -> Self {
        Self {
            moments: VecDeque::new(),
            now: 0,
            // A QL's frames are slightly quicker than 50 to the second.
            span: (seconds as u64 * FRAMES_PER_SECOND * 501).div_ceil(500),
            coarse: COARSE,
        }
    }

    pub fn clear(&mut self) {
        (self.now, self.coarse, self.moments) = (0, COARSE, VecDeque::new());
    }

    /// Follows each frame that is shown.
    pub fn advance(&mut self, moment: impl FnOnce() -> T) {
        if self.span > 0 && self.now.is_multiple_of(FINE) {
            self.moments.push_back((self.now, moment()));
            self.thin();
        }
        while self.now.is_multiple_of(COARSE) && self.memory() > MOST_BYTES {
            if self.coarse < self.span {
                self.coarse *= 2;
                self.thin();
            } else {
                self.moments.pop_front();
            }
        }
        self.now += 1;
    }

    fn thin(&mut self) {
        self.moments.retain(|&(then, _)| match self.now - then {
            0..FINE_SPAN => true,
            age => then.is_multiple_of(self.coarse) && age < self.span + self.coarse,
        });
    }

    fn memory(&self) -> usize {
        let pairs = self.moments.iter().zip(self.moments.iter().skip(1));
        pairs.map(|(a, b)| a.1.memory_beside(&b.1)).sum()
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

    /// A frame's number weighs as much as a QL with 640K.
    impl Weigh for u64 {
        fn memory_beside(&self, _: &Self) -> usize {
            672 << 10
        }
    }

    impl Weigh for &str {
        fn memory_beside(&self, _: &Self) -> usize {
            self.len() << 20
        }
    }

    #[test]
    fn ten_minutes_stay_within_the_limit_by_keeping_fewer_of_the_old_moments() {
        let mut history = History::new(600);
        for frame in 0..=40_000_u64 {
            history.advance(|| frame);
            assert!(frame % COARSE != 0 || history.memory() <= MOST_BYTES);
        }
        assert!(history.moments[0].1 <= 40_000 - 600 * FRAMES_PER_SECOND);
        assert_eq!(history.coarse, 4 * COARSE);
    }

    #[test]
    fn moments_that_are_too_heavy_even_for_five_seconds_go_oldest_first() {
        let mut history = History::new(60);
        (0..=1000).for_each(|_| history.advance(|| "sixteen megabyte"));
        assert_eq!((history.moments.len(), history.moments[0].0), (17, 920));
    }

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
