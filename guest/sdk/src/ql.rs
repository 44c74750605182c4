//! The machine, while the program has it.

use ql_hardware::{debug_port, screen, zx8301, zx8302};

use crate::canvas::Page;
use crate::ink::MODE;
use crate::registers::{self, frame};
use crate::second_screen::{self, NoRoom};
use crate::{Canvas, FileError, Files, Ink, Keyboard, Mode, Rect, Speaker, clock, files, qsound};

/// How much of the keyboard to read. All takes a tenth of a frame, and more under a low note.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    None,
    Buffered,
    /// A row of the matrix too. sQLux has no buffer.
    All,
}

type Borrowing = fn(&mut Ql) -> Result<(), NoRoom>;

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
    /// Whether the display can show the second screen. If not, their pictures change places.
    can_flip: bool,
    /// Set by `double_buffer`, so that other programs have none of its code.
    add_second_screen: Option<Borrowing>,
    /// The last frame that the keys and the speaker know of.
    frames: u32,
    has_put_off_keys: bool,
    pace: u8,
    last_shown: u32,
}

impl Ql {
    /// # Safety
    /// QDOS is stopped, and there is no other.
    pub(crate) unsafe fn new() -> Self {
        clock::start();
        let mut ql = Self {
            screen: unsafe { Canvas::of_screen(screen::FIRST) },
            keyboard: Keyboard::new(),
            speaker: Speaker::new(),
            front: None,
            can_flip: true,
            add_second_screen: None,
            frames: 0,
            has_put_off_keys: false,
            pace: 0,
            last_shown: 0,
        };
        ql.screen.fill_words(Rect::SCREEN, Ink::BLACK);
        ql.set_display();
        ql
    }

    /// Changes how the screen is shown and how inks are drawn, and not what it holds.
    pub fn set_mode(&mut self, mode: Mode) {
        MODE.set(mode);
        self.set_display();
    }

    /// From now on [`screen`](Self::screen) is hidden until [`show`](Self::show) swaps it with the
    /// one on display, so after each swap it holds the picture before last. It starts black.
    ///
    /// On a 128K QL this leaves the program 53K. sQLux cannot show the second screen, so there the
    /// pictures are copied, to the same effect.
    pub fn double_buffer(&mut self) -> Result<(), NoRoom> {
        if self.front.is_none() {
            self.can_flip = second_screen::can_be_shown();
            self.add_second_screen()?;
            self.add_second_screen = Some(Self::add_second_screen);
            self.screen.fill_words(Rect::SCREEN, Ink::BLACK);
        }
        Ok(())
    }

    fn add_second_screen(&mut self) -> Result<(), NoRoom> {
        // SAFETY: it has just been borrowed, and `files` drops this before it gives it back.
        let mut second =
            unsafe { Canvas::of_screen(second_screen::borrow_second_screen(self.can_flip)?) };
        second.page = Page {
            is_second: true,
            ..self.screen.page
        };
        self.front = Some(core::mem::replace(&mut self.screen, second));
        Ok(())
    }

    /// Whether [`double_buffer`](Self::double_buffer) is in force.
    pub fn has_two_screens(&self) -> bool {
        self.front.is_some()
    }

    /// Lets QDOS run, to load and save. The picture stands still, and with a microdrive this takes
    /// a few seconds however little is done. With two screens, both then hold the picture on display.
    pub fn files<T>(&mut self, work: impl FnOnce(&mut Files) -> T) -> T {
        let pace = self.pace;
        self.leave_one_screen();
        // SAFETY: QDOS has just been given its memory back.
        let result = unsafe { files::with(work) };
        // If QDOS has kept more memory and left no room, the program goes on with one screen.
        if let (Some(Ok(())), Some(front)) =
            (self.add_second_screen.map(|add| add(self)), &self.front)
        {
            self.screen.words.copy_from_slice(front.words);
        }
        self.set_pace(pace);
        result
    }

    /// Loads one file: see [`files`](Self::files) and [`Files::load`].
    pub fn load<'a>(
        &mut self,
        name: &str,
        buffer: &'a mut [u8],
    ) -> Result<&'a mut [u8], FileError> {
        self.files(|files| files.load(name, buffer))
    }

    /// Saves one file: see [`files`](Self::files) and [`Files::save`].
    pub fn save(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.files(|files| files.save(name, bytes))
    }

    #[inline(never)]
    fn leave_one_screen(&mut self) {
        self.set_pace(0);
        qsound::hush();
        let Some(front) = self.front.take() else {
            return;
        };
        if self.can_flip && front.page.is_second {
            self.screen.words.copy_from_slice(front.words);
        } else {
            self.screen = front;
        }
        self.screen.page = Page {
            is_second: false,
            age: self.screen.page.age.wrapping_add(1),
        };
        self.set_display();
        // SAFETY: its canvas has gone.
        unsafe { second_screen::give_back() };
    }

    /// Declares that [`show`](Self::show) will be called every so many frames: 1 for 50 pictures
    /// a second, 2 for 25. `--lint` holds the program to that. 0, as at first, promises nothing.
    /// Once a pace is set, the keys are read once for each picture, and in any frame that is left over.
    pub fn set_pace(&mut self, frames: u8) {
        (self.pace, self.last_shown) = (frames, clock::now());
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
        // At this pace a busy picture has time for the IPC only once, after the swap.
        let is_tight = self.pace == 2 && self.front.is_some();
        let last_frame = self
            .last_shown
            .wrapping_add(self.pace.saturating_sub(1).into());
        while !clock::has_come(
            last_frame,
            if is_tight { clock::now() } else { self.frames },
        ) {
            self.wait_frame();
        }
        // With one screen, the time before the beam comes is too precious for the IPC.
        if self.front.is_none() {
            self.serve(Keys::All);
        }
        // The beam may be anywhere in a frame that began unseen.
        if is_tight {
            clock::glance();
        } else {
            self.poll_frame();
        }
        while !frame::has_begun() {}
        if let Some(front) = &mut self.front {
            if self.can_flip {
                core::mem::swap(front, &mut self.screen);
            } else {
                front.words.swap_with_slice(self.screen.words);
                core::mem::swap(&mut front.page, &mut self.screen.page);
            }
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
        let last = self.frames;
        let is_waiting = || clock::now() == last;
        let reads_keys = self.pace == 0 || is_waiting();
        self.serve(if reads_keys { Keys::All } else { Keys::None });
        // Talking to the IPC roughens its tone.
        let spare_rows = if reads_keys && !self.speaker.is_playing() {
            6
        } else {
            0
        };
        for _ in (0..spare_rows).take_while(|_| is_waiting()) {
            self.keyboard.scan_row();
        }
        while is_waiting() {}
        self.count_frame();
    }

    /// Whether a frame began since the last call, without waiting. Work that is longer than a
    /// frame should call this more often than that, to keep the keys and the music going.
    pub fn poll_frame(&mut self) -> bool {
        let began = clock::now() != self.frames;
        if began {
            self.count_frame();
            self.serve(if self.pace > 0 { Keys::None } else { Keys::All });
        }
        began
    }

    /// The frames since the program began, at 50 a second, however slowly it runs. After work that
    /// neither draws nor polls for over a frame, it catches up within a second.
    pub fn frames(&self) -> u32 {
        clock::now()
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
        // At this pace a note leaves no time. The IPC keeps its taps for the next picture.
        let may_put_off = keys == Keys::Buffered
            && self.pace == 2
            && !core::mem::take(&mut self.has_put_off_keys);
        if may_put_off && self.speaker.advance(clock::now()) {
            self.has_put_off_keys = true;
            return;
        }
        if keys != Keys::None {
            self.keyboard.read_buffer();
        }
        if keys == Keys::All {
            self.keyboard.scan_row();
        }
        self.speaker.advance(clock::now());
    }

    fn count_frame(&mut self) {
        self.frames = clock::now();
    }

    fn set_display(&self) {
        let bit = |is_set, bit| if is_set { bit } else { 0 };
        let is_second = self.can_flip && self.front.as_ref().is_some_and(|it| it.page.is_second);
        registers::write(
            zx8301::CONTROL,
            bit(MODE.get() == Mode::Eight, zx8301::MODE_8) | bit(is_second, zx8301::SECOND_SCREEN),
        );
    }
}
