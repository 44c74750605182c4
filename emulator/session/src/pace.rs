//! Keeps the QL's frames to real time, except while there is reason to hurry. Times count from
//! any moment that the front end likes.

use std::time::Duration;

use qleap_machine::{CLOCKS_PER_FRAME, CLOCKS_PER_SECOND};

const FRAME: Duration =
    Duration::from_nanos(CLOCKS_PER_FRAME as u64 * 1_000_000_000 / CLOCKS_PER_SECOND as u64);
/// After a longer stall the lost time is forgotten, not raced through.
const MAX_LAG: Duration = Duration::from_millis(100);
/// A ROM that is looking for a sector reads only headers, and those can be two frames apart.
const HURRY_FRAMES: u32 = 3;
pub const TRUE_SPEED: u32 = 100;

pub struct Pacer {
    /// In hundredths of the QL's own. Above that, some frames go unseen and unheard.
    pub speed: u32,
    /// The frames since the last that was shown, in hundredths.
    unseen: u32,
    deadline: Duration,
    frames_to_hurry: u32,
}

impl Pacer {
    pub fn new(now: Duration) -> Self {
        Self {
            speed: TRUE_SPEED,
            unseen: 0,
            deadline: now + FRAME,
            frames_to_hurry: 0,
        }
    }

    /// When the next frame is due. With `None` it is due at once, and this one goes unseen and unheard.
    pub fn after_frame(&mut self, may_hurry: bool, now: Duration) -> Option<Duration> {
        self.frames_to_hurry = if may_hurry {
            HURRY_FRAMES
        } else {
            self.frames_to_hurry.saturating_sub(1)
        };
        self.unseen += TRUE_SPEED;
        let is_hurried = self.frames_to_hurry > 0;
        if (is_hurried || self.unseen < self.speed) && now < self.deadline {
            return None;
        }
        self.unseen = 0;
        let due = self.next_picture(now);
        if self.speed < TRUE_SPEED && !is_hurried {
            self.deadline = due + FRAME * TRUE_SPEED / self.speed;
        }
        Some(due)
    }

    pub fn next_picture(&mut self, now: Duration) -> Duration {
        let due = if now > self.deadline + MAX_LAG {
            now
        } else {
            self.deadline
        };
        self.deadline = due + FRAME;
        due
    }
}

#[cfg(test)]
mod tests {
    use qleap_machine::{Config, Drive, Machine};
    use qleap_media::Cartridge;

    use super::*;

    const WORK: Duration = Duration::from_micros(500);
    const OVERSLEEP: Duration = Duration::from_millis(1);

    /// The time that frames take on a pretended host, and how many of them are shown.
    fn pace(frames: u32, mut tape_data_moved: impl FnMut() -> bool) -> (Duration, u32) {
        let start = Duration::ZERO;
        let (mut pacer, mut now, mut shown) = (Pacer::new(start), start, 0);
        for _ in 0..frames {
            now += WORK;
            if let Some(due) = pacer.after_frame(tape_data_moved(), now) {
                now = now.max(due + OVERSLEEP);
                shown += 1;
            }
        }
        (now - start, shown)
    }

    /// Paces 200 frames of a program that starts drive 1 and then goes on with `code`.
    fn pace_program(code: &[u16]) -> (Duration, u32) {
        #[rustfmt::skip]
        let start = [
            0x117C, 0x0010, 0xFFE2,         // move.b #$10,-$1e(a0)   microdrive mode
            0x10BC, 0x0003, 0x10BC, 0x0001, // move.b #3,(a0); move.b #1,(a0)
        ];
        let rom = qleap_test_programs::rom(&[&start, code].concat());
        let mut machine = Machine::new(&Config::new(&rom)).unwrap();
        machine
            .insert(
                Drive::mdv(1).unwrap(),
                &Cartridge::from_files("tape", &[]).unwrap(),
            )
            .unwrap();
        pace(200, || {
            machine.run_frame();
            machine.tape_data_moved()
        })
    }

    #[test]
    fn late_wakings_do_not_add_up() {
        assert_eq!(
            pace(25_000, || false),
            (Duration::from_millis(499_200) + OVERSLEEP, 25_000)
        );
    }

    #[test]
    fn another_speed_fits_more_or_fewer_frames_into_the_same_time() {
        for (speed, frames) in [(25, 25), (50, 50), (100, 100), (200, 200), (400, 400)] {
            let (mut pacer, mut now, mut count) = (Pacer::new(Duration::ZERO), Duration::ZERO, 0);
            pacer.speed = speed;
            while now <= 100 * FRAME {
                now = pacer.after_frame(false, now).unwrap_or(now);
                count += 1;
            }
            assert_eq!(count - speed.div_ceil(TRUE_SPEED), frames);
        }
    }

    #[test]
    fn a_stall_is_not_raced_through() {
        let start = Duration::ZERO;
        let mut pacer = Pacer::new(start);
        let late = start + Duration::from_secs(5);
        assert_eq!(pacer.after_frame(false, late), Some(late));
        assert_eq!(pacer.after_frame(false, late), Some(late + FRAME));
    }

    #[test]
    fn a_motor_left_on_does_not_hurry() {
        assert_eq!(pace_program(&[0x60FE]), (200 * FRAME + OVERSLEEP, 200));
    }

    #[test]
    fn reading_only_the_headers_hurries_and_is_still_shown() {
        #[rustfmt::skip]
        let (time, shown) = pace_program(&[
            0x0810, 0x0003, 0x67FA, // wait for a gap
            0x0810, 0x0003, 0x66FA, // and for its end
            0x10BC, 0x0002,         // arm the receiver
            0x0810, 0x0002, 0x67FA, // wait for a byte
            0x1028, 0x0002,         // move.b 2(a0),d0
            0x60E4,                 // and again
        ]);
        assert!(time < 10 * FRAME, "{time:?}");
        assert!(shown >= 4);
    }
}
