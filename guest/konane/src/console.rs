//! What every screen shares: commands, sound, lettering, borders and the robot.

use konane_rules::Player;
use ql_sdk::{Font, Ink, Key, Ql, Rect, Sheet, Tune};

use crate::assets;
use crate::robot::{Mood, Robot};

pub const FONT: &Font = &Font::SYSTEM;
const BUBBLE: Rect = Rect::new(376, 100, 128, 48);
const WORDS: Rect = Rect::new(384, 108, 112, 32);

/// What a key or either joystick asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// One step right and up.
    Step(i8, i8),
    Fire,
    Back,
    Other(Key),
}

#[derive(Clone, Copy)]
pub enum Border {
    Teeth,
    Line,
}

#[derive(Clone, Copy)]
pub enum Pebble {
    Red,
    Green,
    Hollow,
    Arrow,
}

impl From<Player> for Pebble {
    fn from(player: Player) -> Self {
        if player == Player::Black {
            Self::Red
        } else {
            Self::Green
        }
    }
}

pub struct Console {
    pub ql: Ql,
    pub robot: Robot,
    pub muted: bool,
    borders: Sheet<'static>,
    pebbles: Sheet<'static>,
}

impl Console {
    pub fn new(ql: Ql) -> Self {
        let (borders, pebbles) = (
            ql_sdk::unpack!(assets::BORDERS),
            ql_sdk::unpack!(assets::PEBBLES),
        );
        Self {
            ql,
            robot: Robot::new(),
            muted: false,
            borders,
            pebbles,
        }
    }

    #[inline(never)]
    pub fn wait(&mut self, frames: u8) {
        for _ in 0..frames {
            self.ql.wait_frame();
            self.robot.animate(&mut self.ql);
        }
    }

    /// Keeps the keys, the sound and the robot alive during long work.
    pub fn poll(&mut self) {
        if self.ql.poll_frame() {
            self.robot.animate(&mut self.ql);
        }
    }

    #[inline(never)]
    pub fn next_command(&mut self) -> Command {
        loop {
            match self.ql.keyboard.next_tap() {
                None => self.wait(1),
                Some(Key::Left | Key::F1) => return Command::Step(-1, 0),
                Some(Key::Right | Key::F3) => return Command::Step(1, 0),
                Some(Key::Up | Key::F4) => return Command::Step(0, 1),
                Some(Key::Down | Key::F2) => return Command::Step(0, -1),
                Some(Key::Space | Key::Enter | Key::F5) => return Command::Fire,
                Some(Key::Esc) => return Command::Back,
                Some(Key::S) => {
                    self.muted = !self.muted;
                    self.ql.speaker.stop();
                    self.play(assets::PICK_UP);
                }
                Some(key) => return Command::Other(key),
            }
        }
    }

    /// Shows the keys of a page that is only to be read, and waits until it has been.
    pub fn await_leave(&mut self, keys: &[(&str, &str)]) {
        self.key_line(keys);
        while !matches!(self.next_command(), Command::Fire | Command::Back) {}
    }

    pub fn play(&mut self, tune: Tune) {
        if !self.muted {
            self.ql.speaker.play(tune);
        }
    }

    pub fn clear_screen(&mut self) {
        self.robot.hide();
        self.erase(Rect::SCREEN);
    }

    pub fn erase(&mut self, area: Rect) {
        self.ql.screen.fill(area, Ink::BLACK);
    }

    pub fn text(&mut self, ink: Ink, x: i16, y: i16, text: impl AsRef<[u8]>) {
        self.ql.screen.text(FONT, ink, x, y, text.as_ref());
    }

    #[inline(never)]
    pub fn centred(&mut self, ink: Ink, middle: i16, y: i16, text: &[u8]) {
        self.text(ink, middle - width(text) / 2, y, text);
    }

    /// Wide text, centred.
    #[inline(never)]
    pub fn heading(&mut self, ink: Ink, middle: i16, y: i16, text: &[u8]) {
        self.ql
            .screen
            .wide_text(FONT, ink, middle - width(text), y, text);
    }

    pub fn pebble(&mut self, pebble: Pebble, x: i16, y: i16) {
        self.ql.screen.draw(self.pebbles.frame(pebble as u8), x, y);
    }

    /// Draws just inside `area`, whose height is a multiple of 6.
    pub fn border(&mut self, style: Border, area: Rect) {
        let Rect {
            x,
            y,
            width,
            height,
        } = area;
        let columns = [(x, 8), (x + 8, width - 16), (x + width - 8, 8)];
        let rows = [(y, 6), (y + 6, height - 12), (y + height - 6, 6)];
        for piece in [0, 1, 2, 3, 5, 6, 7, 8] {
            let ((x, width), (y, height)) = (columns[piece % 3], rows[piece / 3]);
            let sprite = self.borders.frame(9 * style as u8 + piece as u8);
            self.ql.screen.tile(sprite, Rect::new(x, y, width, height));
        }
    }

    pub fn glance(&mut self) {
        self.robot.glance(&mut self.ql);
    }

    #[inline(never)]
    pub fn show_robot(&mut self) {
        self.robot.show(&mut self.ql);
        self.border(Border::Line, BUBBLE);
    }

    /// Has the robot say up to three lines of 18 characters.
    #[inline(never)]
    pub fn say(&mut self, mood: Mood, words: &[u8]) {
        self.robot.start_talking(mood);
        self.erase(WORDS);
        let lines = || words.split(|&byte| byte == b'\n');
        let mut y = WORDS.y + (WORDS.height - 11 * lines().count() as i16 + 1) / 2;
        for line in lines() {
            self.centred(Ink::WHITE, WORDS.x + WORDS.width / 2, y, line);
            y += 11;
        }
    }

    /// Lists keys and what they do along the bottom of the screen.
    pub fn key_line(&mut self, keys: &[(&str, &str)]) {
        const LINE: Rect = Rect::new(0, 245, 512, 10);
        const GAP: i16 = 18;
        self.erase(LINE);
        let total: i16 = keys
            .iter()
            .map(|(key, action)| width(key) + FONT.width() + width(action) + GAP)
            .sum();
        let mut x = (LINE.width - total + GAP) / 2;
        for (key, action) in keys {
            self.text(Ink::GREEN, x, LINE.y, key);
            x += width(key) + FONT.width();
            self.text(Ink::WHITE, x, LINE.y, action);
            x += width(action) + GAP;
        }
    }
}

pub fn width(text: impl AsRef<[u8]>) -> i16 {
    text.as_ref().len() as i16 * FONT.width()
}

/// One step through `count` things that form a ring.
pub fn cycle(index: u8, step: i8, count: u8) -> u8 {
    match index.checked_add_signed(step) {
        None => count - 1,
        Some(next) if next == count => 0,
        Some(next) => next,
    }
}
