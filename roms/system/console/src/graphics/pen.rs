//! Puts ink on a window's pixels, or between them while the window is filling.

use qdos_base::memory::at;
use qdos_base::{Result, record};
use qdos_kernel::heap;
use ql_hardware::screen::{LINE_BYTES, LINES};

use super::scale::Pixel;
use crate::mode::is_mode_8;
use crate::window::{Window, attribute};

record! {
    /// What has been filled of one line. A window that is filling has one of these for each.
    struct Span: At {
        /// One more than the first pixel, or 0 if nothing has been drawn on the line.
        start: i16 = 0,
        end: i16 = 2,
    }
}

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

/// The bits of each pixel of a word, by the unit at which it starts.
const MODE_4_MASKS: [u16; 8] = [
    0x8080, 0x4040, 0x2020, 0x1010, 0x0808, 0x0404, 0x0202, 0x0101,
];
const MODE_8_MASKS: [u16; 8] = [0xC0C0, 0, 0x3030, 0, 0x0C0C, 0, 0x0303, 0];

pub struct Pen {
    window: Window,
    /// The window's size in pixels.
    pub size: Pixel,
    left: u16,
    bottom: u16,
    screen: u32,
    /// How far to shift pixels to make units.
    doubling: u8,
    masks: &'static [u16; 8],
    /// For even lines, and for odd.
    ink: [u16; 2],
    /// All ones if ink replaces what is there, and zero if it inverts.
    replacing: u16,
    is_filling: bool,
}

impl Pen {
    pub fn of(window: Window) -> Self {
        let (area, ink) = (window.area(), window.imask().get());
        let doubling = u8::from(is_mode_8());
        let inverts = window.has_attribute(attribute::INVERTING);
        Self {
            window,
            size: Pixel {
                x: (area.width >> doubling).into(),
                y: area.height.into(),
            },
            left: area.x as u16,
            bottom: (area.y + area.height - 1) as u16,
            screen: window.scrb().get(),
            doubling,
            masks: [&MODE_4_MASKS, &MODE_8_MASKS][usize::from(doubling)],
            ink: [(ink >> 16) as u16, ink as u16],
            replacing: if inverts { 0 } else { u16::MAX },
            is_filling: window.fmod().get() != 0 && window.fbuf().get() != 0,
        }
    }

    /// Whether a figure that lies wholly to one side of the window may still show in it.
    pub fn is_filling(&self) -> bool {
        self.is_filling
    }

    pub fn plot(&self, Pixel { x, y }: Pixel) {
        if y as u32 >= self.size.y as u32 {
            return;
        }
        if self.is_filling {
            self.widen(x.max(0).min(self.size.x) as i16, y as i16);
        } else if (x as u32) < self.size.x as u32 {
            let unit = self.left + ((x as u16) << self.doubling);
            let line = self.bottom - y as u16;
            let word = at::<u16>(self.screen + u32::from(line * LINE_BYTES as u16 + unit / 8 * 2));
            let (ink, mask) = (
                self.ink[usize::from(line & 1)],
                self.masks[usize::from(unit & 7)],
            );
            word.update(|old| old ^ (old & self.replacing ^ ink) & mask);
        }
    }

    /// Fills from the leftmost pixel yet drawn on a line up to the rightmost, and no pixel twice.
    #[inline(never)]
    fn widen(&self, x: i16, y: i16) {
        let span = Span(self.window.fbuf().get() + heap::HEADER + y as u32 * SPAN_BYTES);
        let (start, end) = match span.start().get() {
            0 => (x, x),
            start => (start - 1, span.end().get()),
        };
        span.start().set(start.min(x) + 1);
        span.end().set(end.max(x));
        let (from, to) = if x < start { (x, start) } else { (end, x) };
        if from < to {
            let line = self.size.y as i16 - 1 - y;
            let area = self.window.area().lines(line, line + 1);
            let area = area.columns(from << self.doubling, to << self.doubling);
            self.window.paint(&area, self.window.imask().get());
        }
    }
}
