//! The machine, while the program has it.

use ql_hardware::{debug_port, screen, zx8301, zx8302};

use crate::registers::{self, frame};
use crate::second_screen::{self, NoRoom};
use crate::{Canvas, Ink, Keyboard, Mode, Rect, Speaker};

/// How much of the keyboard to read. All takes a tenth of a frame, and more under a low note.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    None,
    Buffered,
    /// A row of the matrix too. sQLux has no buffer.
    All,
}

/// The QL, with QDOS stopped and the display in mode 4.
///
/// No interrupts run. Keys are read and tunes move on in [`show`](Self::show),
/// [`wait_frame`](Self::wait_frame) and [`poll_frame`](Self::poll_frame).
pub struct Ql {
    /// The screen to draw on. It starts black.
    pub screen: Canvas<'static>,
    /// The keys and joysticks.
    pub keyboard: Keyboard,
    /// The speaker.
    pub speaker: Speaker,
    /// When double-buffered, the screen that is on display.
    front: Option<Canvas<'static>>,
    mode: Mode,
    frames: u32,
    pace: u8,
    last_shown: u32,
}

impl Ql {
    /// # Safety
    /// QDOS is stopped, and there is no other.
    pub(crate) unsafe fn new() -> Self {
        let mut ql = Self {
            screen: unsafe { Canvas::of_screen(screen::FIRST) },
            keyboard: Keyboard::new(),
            speaker: Speaker::new(),
            front: None,
            mode: Mode::Four,
            frames: 0,
            pace: 0,
            last_shown: 0,
        };
        ql.screen.fill_words(Rect::SCREEN, Ink::BLACK);
        ql.set_display();
        ql
    }

    /// Changes how the screen is shown, and not what it holds.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.set_display();
    }

    /// From now on [`screen`](Self::screen) is hidden until [`show`](Self::show) swaps it with the
    /// one on display, so after each swap it holds the picture before last. It starts black.
    ///
    /// On a 128K QL this leaves the program 53K. sQLux cannot show the second screen.
    pub fn double_buffer(&mut self) -> Result<(), NoRoom> {
        if self.front.is_none() {
            second_screen::borrow_second_screen()?;
            // SAFETY: it has just been borrowed, and is given back only when the program ends.
            let mut second = unsafe { Canvas::of_screen(screen::SECOND) };
            second.fill_words(Rect::SCREEN, Ink::BLACK);
            self.front = Some(core::mem::replace(&mut self.screen, second));
        }
        Ok(())
    }

    /// Declares that [`show`](Self::show) will be called every so many frames: 1 for 50 pictures
    /// a second, 2 for 25. `--lint` holds the program to that. 0, as at first, promises nothing.
    /// Once a pace is set, the keys are read once for each picture, and in any frame that is left over.
    pub fn set_pace(&mut self, frames: u8) {
        (self.pace, self.last_shown) = (frames, self.frames);
        registers::declare_pace(frames);
    }

    /// Does work that may be slow and may be seen half done, such as drawing a new level.
    pub fn change_screen<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let pace = self.pace;
        self.set_pace(0);
        let result = work(self);
        self.set_pace(pace);
        result
    }

    /// Ends a picture. Waits until the pace has passed and a frame begins, and swaps the screens
    /// if there are two. With one screen, draw straight after this, from the top down.
    #[inline(never)]
    pub fn show(&mut self) {
        registers::write(debug_port::READY, 0);
        while self.frames.wrapping_sub(self.last_shown) < self.pace.saturating_sub(1).into() {
            self.wait_frame();
        }
        // With one screen, the time before the beam comes is too precious for the IPC.
        if self.front.is_none() {
            self.serve(Keys::All);
        }
        // The beam may be anywhere in a frame that began unseen.
        self.poll_frame();
        while !frame::has_begun() {}
        if let Some(front) = &mut self.front {
            core::mem::swap(front, &mut self.screen);
            self.set_display();
        }
        registers::write(debug_port::PICTURE, 0);
        self.count_frame();
        self.last_shown = self.frames;
        if self.front.is_some() {
            self.serve(if self.pace > 1 {
                Keys::Buffered
            } else {
                Keys::All
            });
        }
    }

    /// Waits for the next frame, which starts 2 ms before the picture does.
    /// If one began since the last call, that one counts, so a late frame costs no more time.
    #[inline(never)]
    pub fn wait_frame(&mut self) {
        let reads_keys = self.pace == 0 || !frame::has_begun();
        self.serve(if reads_keys { Keys::All } else { Keys::None });
        // Talking to the IPC roughens its tone.
        let spare_rows = if reads_keys && !self.speaker.is_playing() {
            6
        } else {
            0
        };
        for _ in (0..spare_rows).take_while(|_| !frame::has_begun()) {
            self.keyboard.scan_row();
        }
        while !frame::has_begun() {}
        self.count_frame();
    }

    /// Whether a frame began since the last call, without waiting. Work that is longer than a
    /// frame should call this more often than that, or frames go uncounted.
    pub fn poll_frame(&mut self) -> bool {
        let began = frame::has_begun();
        if began {
            self.count_frame();
            self.serve(if self.pace > 0 { Keys::None } else { Keys::All });
        }
        began
    }

    /// How many frames the three calls above have seen, at 50 a second.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The QL's clock, in seconds since 1961.
    pub fn seconds(&self) -> u32 {
        let read =
            || u32::from_be_bytes([0, 1, 2, 3].map(|at| registers::read(zx8302::CLOCK + at)));
        // It may tick between two bytes.
        let first = read();
        if read() == first { first } else { read() }
    }

    #[inline(never)]
    fn serve(&mut self, keys: Keys) {
        if keys != Keys::None {
            self.keyboard.read_buffer();
        }
        if keys == Keys::All {
            self.keyboard.scan_row();
        }
        self.speaker.advance();
    }

    fn count_frame(&mut self) {
        frame::acknowledge();
        self.frames = self.frames.wrapping_add(1);
    }

    fn set_display(&self) {
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        let is_second = self.front.as_ref().is_some_and(Canvas::is_second_screen);
        registers::write(
            zx8301::CONTROL,
            bit(self.mode == Mode::Eight, zx8301::MODE_8) | bit(is_second, zx8301::SECOND_SCREEN),
        );
    }
}
