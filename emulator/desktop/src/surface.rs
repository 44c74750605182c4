//! The window's pixels.

use std::time::{Duration, Instant};

use crate::canvas::Canvas;
use crate::scale::Scaler;

/// minifb does not say when a window is uncovered, so even a still picture is sent this often.
const REFRESH: Duration = Duration::from_millis(200);

/// On Windows, minifb paints from the pixels that it was last given, even while it takes new ones.
/// So those are never freed until it has had others.
#[derive(Default)]
pub struct Surface {
    scaler: Scaler,
    retired: Option<Scaler>,
    sent_at: Option<Instant>,
}

impl Surface {
    /// The QL's pixel at a place in the window. It may be past the picture's edges.
    pub fn place_on_picture(&self, place: (f32, f32)) -> [i32; 2] {
        self.scaler.source_of(place)
    }

    /// The window's pixels, if it needs them. A minimised window has no size.
    pub fn refresh(
        &mut self,
        canvas: &Canvas,
        (size, is_soft): ((usize, usize), bool),
        now: Instant,
    ) -> Option<&[u32]> {
        if size.0 * size.1 == 0 {
            return None;
        }
        self.retired = (!self.scaler.is_for(size, is_soft)).then(|| {
            std::mem::replace(&mut self.scaler, Scaler::new(Canvas::HEIGHT, size, is_soft))
        });
        let has_changed = self.scaler.update(canvas.pixels());
        (has_changed || self.sent_at.is_none_or(|then| now >= then + REFRESH)).then(|| {
            self.sent_at = Some(now);
            self.scaler.output()
        })
    }
}

#[cfg(test)]
mod tests {
    use qleap_machine::{Colour, Mode, Picture};

    use super::*;

    /// A white disc of the shape that SuperBASIC's CIRCLE draws.
    fn disc() -> Canvas {
        let mut canvas = Canvas::new(&Picture::from_screen(&[0; 32768], Mode::Four, false));
        for y in 28..228 {
            let half = (1.354 * (1e4 - (y as f64 - 127.5).powi(2)).sqrt()).round() as usize;
            canvas.fill((256 - half, y), (2 * half, 1), Colour::White);
        }
        canvas
    }

    #[test]
    fn a_circle_is_round_and_never_stale_through_resizing_and_uncovering() {
        let mut view = Surface::default();
        let (canvas, now) = (disc(), Instant::now());
        for size in [(1024, 729), (500, 900), (1200, 400)] {
            let pixels = view.refresh(&canvas, (size, false), now).unwrap();
            let lit = (0..pixels.len()).filter(|&index| pixels[index] & 0xFF > 0x80);
            let (xs, ys): (Vec<_>, Vec<_>) = lit.map(|at| (at % size.0, at / size.0)).unzip();
            let [across, down] =
                [xs, ys].map(|it| it.iter().max().unwrap() - it.iter().min().unwrap());
            assert!(
                across > 200 && across.abs_diff(down) <= 2,
                "{across} {down}"
            );
        }
        assert!(view.refresh(&canvas, ((1200, 400), false), now).is_none());
        assert!(
            view.refresh(&canvas, ((1200, 400), false), now + REFRESH)
                .is_some()
        );
    }

    #[test]
    fn the_pixels_that_were_last_shown_outlive_minimising_and_the_making_of_the_next() {
        let (mut view, canvas, now) = (Surface::default(), disc(), Instant::now());
        let mut show = |size| {
            view.refresh(&canvas, (size, false), now)
                .map(<[u32]>::as_ptr)
        };
        let shown = show((600, 400)).unwrap();
        assert!(show((0, 0)).is_none());
        assert!(show((900, 700)).is_some());
        assert_eq!(view.retired.unwrap().output().as_ptr(), shown);
    }
}
