//! Puts ink on a window's pixels, or between them while the window is filling. `pen.s` does the work.

use qdos_base::Result;
use qdos_kernel::heap;
use ql_hardware::screen::LINES;

use super::scale::Pixel;
use crate::mode::is_mode_8;
use crate::window::Window;

unsafe extern "C" {
    safe fn pen_draw(window: u32, run: &mut Run);
}

/// The fill buffer has the ends of what has been filled of each line.
const SPAN_BYTES: u32 = 4;

/// SD.FLOOD, which also forgets any earlier outline.
pub fn start_filling(window: Window) -> Result {
    stop_filling(window);
    let buffer = heap::allocate(heap::HEADER + LINES as u32 * SPAN_BYTES)?;
    window.fbuf().set(buffer);
    window.fmod().set(1);
    Ok(())
}

pub fn stop_filling(window: Window) {
    if window.fbuf().get() != 0 {
        heap::release(window.fbuf().get());
    }
    window.fbuf().set(0);
    window.fmod().set(0);
}

/// Pixels that follow one another by two moves, an outer and an inner.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Run {
    pub place: Pixel,
    /// The outer move is made while this is negative.
    pub decision: i32,
    /// What each move adds to the decision. The run ends once the inner move would raise it.
    pub outer_change: i32,
    pub inner_change: i32,
    /// The most pixels that are still to be drawn.
    pub steps: i32,
    /// What a move first adds to its own change, or to the other's. A straight line has none.
    pub outer_bend: i32,
    pub cross_bend: i32,
    pub inner_bend: i32,
    pub outer: Pixel,
    pub inner: Pixel,
}

impl Run {
    /// Leaves it at the first pixel that has not been drawn.
    pub fn draw(&mut self, window: Window) {
        // The pen counts in units.
        let is_doubled = is_mode_8();
        if is_doubled {
            self.across().into_iter().for_each(|x| *x <<= 1);
        }
        pen_draw(window.0, self);
        if is_doubled {
            self.across().into_iter().for_each(|x| *x >>= 1);
        }
    }

    fn across(&mut self) -> [&mut i32; 3] {
        [&mut self.place.x, &mut self.outer.x, &mut self.inner.x]
    }
}

pub fn plot(window: Window, place: Pixel) {
    let mut run = Run {
        place,
        steps: 1,
        ..Run::default()
    };
    run.draw(window);
}
