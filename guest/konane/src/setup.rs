//! The screen on which a game is set up.

use konane_rules::{Level, Player, Size};
use ql_sdk::{Ink, Key, Rect};

use crate::console::{Border, Command, Console, Pebble, cycle};
use crate::robot::Mood;
use crate::settings::Settings;
use crate::{assets, board, panel, unlock};

impl Settings {
    /// How many opponents there are to choose from.
    fn opponents(self) -> u8 {
        OPPONENTS.len() as u8 - u8::from(!self.unlocked)
    }
}

/// The name of each opponent, and how the robot introduces it: a second player, then the levels.
const OPPONENTS: [(&str, &str); Level::ALL.len() + 1] = [
    ("A FRIEND", "Two of you?\nI shall referee."),
    ("1  KEIKI", "The child.\nI play whatever\ncatches my eye."),
    ("2  HAUMANA", "The pupil.\nI know a win\nwhen I see one."),
    ("3  KOA", "The warrior.\nI like plenty of\nroom to move."),
    ("4  ALI'I", "The chief.\nI weigh my moves\nagainst yours."),
    (
        "5  KAHUNA",
        "The master.\nI shall leave you\nnowhere to go.",
    ),
    (
        "6  PELE",
        "The fire goddess.\nAs Green on 6 x 6\nI cannot lose.",
    ),
];
const LEVEL_KEYS: [Key; OPPONENTS.len()] = [
    Key::Digit0,
    Key::Digit1,
    Key::Digit2,
    Key::Digit3,
    Key::Digit4,
    Key::Digit5,
    Key::Digit6,
];
const SECRET: [Key; 5] = [Key::A, Key::L, Key::O, Key::H, Key::A];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Opponent,
    Board,
    Side,
}

const ROWS: [Row; 3] = [Row::Opponent, Row::Board, Row::Side];
const MIDDLE: i16 = board::FRAME.x + board::FRAME.width / 2;

pub enum Exit {
    Play,
    Back,
    /// Another screen has covered this one.
    Again,
}

#[inline(never)]
pub fn show(console: &mut Console, settings: &mut Settings) -> Exit {
    console.clear_screen();
    console.border(Border::Teeth, board::FRAME);
    console.show_robot();
    console.heading(Ink::WHITE, MIDDLE, 20, b"NEW GAME");
    console.key_line(&[("ARROWS", "change"), ("SPACE", "start"), ("ESC", "back")]);
    for row in ROWS {
        console.border(Border::Line, row.area());
        row.draw(console, *settings, row == Row::Opponent);
    }

    let mut row = Row::Opponent;
    let mut typed = [Key::Space; SECRET.len()];
    panel::draw_names(console, *settings);
    loop {
        console.say(Mood::Watching, row.remark(*settings).as_bytes());
        let (before, had_robot) = (row, settings.level.is_some());
        match console.next_command() {
            Command::Fire => return Exit::Play,
            Command::Back => return Exit::Back,
            Command::Step(0, up) => {
                row = ROWS[usize::from(cycle(row as u8, -up, ROWS.len() as u8))]
            }
            Command::Step(right, _) => row.change(settings, right),
            Command::Other(key) => {
                let [_, b, c, d, e] = typed;
                typed = [b, c, d, e, key];
                let digit = |&number: &u8| LEVEL_KEYS[usize::from(number)] == key;
                if typed == SECRET {
                    settings.unlock();
                    unlock::show(console);
                    return Exit::Again;
                }
                match (0..settings.opponents()).find(digit) {
                    Some(number) => (row, settings.level) = (Row::Opponent, Level::new(number)),
                    None if key == Key::Digit6 => {
                        console.play(assets::REFUSE);
                        console.say(Mood::Watching, b"Beat me at level 3\nor above first.");
                        console.wait(60);
                        continue;
                    }
                    None => continue,
                }
            }
        }
        console.play(assets::TICK);
        if row != before {
            before.draw(console, *settings, false);
        }
        row.draw(console, *settings, true);
        if (row, before) == (Row::Side, Row::Side) || had_robot != settings.level.is_some() {
            panel::draw_names(console, *settings);
        }
    }
}

fn opponent(settings: Settings) -> u8 {
    settings.level.map_or(0, Level::number)
}

impl Row {
    fn area(self) -> Rect {
        Rect::new(MIDDLE - 136, 42 + 60 * self as i16, 272, 48)
    }

    fn change(self, settings: &mut Settings, step: i8) {
        match self {
            Self::Opponent => {
                settings.level = Level::new(cycle(opponent(*settings), step, settings.opponents()))
            }
            Self::Board => {
                settings.size = if settings.size == Size::Six {
                    Size::Eight
                } else {
                    Size::Six
                }
            }
            Self::Side => settings.human = settings.human.opponent(),
        }
    }

    fn remark(self, settings: Settings) -> &'static str {
        match (self, settings.size, settings.human) {
            (Self::Opponent, ..) => OPPONENTS[usize::from(opponent(settings))].1,
            (Self::Board, Size::Six, _) => "36 stones.\nShort and sharp.",
            (Self::Board, Size::Eight, _) => "64 stones.\nRoom to leap far.",
            (Self::Side, _, Player::Black) => "Red moves first.",
            (Self::Side, _, Player::White) => "Green replies.",
        }
    }

    fn draw(self, console: &mut Console, settings: Settings, is_chosen: bool) {
        let (label, value) = match (self, settings.size, settings.human) {
            (Self::Opponent, ..) => ("Opponent", OPPONENTS[usize::from(opponent(settings))].0),
            (Self::Board, Size::Six, _) => ("Board", "6 x 6"),
            (Self::Board, Size::Eight, _) => ("Board", "8 x 8"),
            (Self::Side, _, player) => ("Your stones", panel::colour(player).0),
        };
        let Rect { x, y, width, .. } = self.area();
        console.erase(Rect::new(x + 8, y + 20, width - 16, 20));
        console.centred(Ink::GREEN, MIDDLE, y + 8, label.as_bytes());
        console.heading(Ink::WHITE, MIDDLE, y + 25, value.as_bytes());
        if is_chosen {
            for (side, arrow) in [(-1, b"<"), (1, b">")] {
                console.pebble(
                    Pebble::from(settings.human),
                    MIDDLE - 12 + side * 108,
                    y + 22,
                );
                console.heading(Ink::WHITE, MIDDLE + side * 82, y + 25, arrow);
            }
        }
    }
}
