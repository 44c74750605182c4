//! How long Könane's robot thinks, and how lively it stays, in frames of an emulated 128K QL.
//! `KONANE_GAMES=N` plays more games, and `--nocapture` shows the figures.

use konane_rules::Player;
use qleap_machine::{Drive, Key, Machine};
use qleap_media::Cartridge;
use qleap_session::rom::Image;

use crate::konane_player::{RESULT, RULES, SETUP, Sign, TITLE, turn_arrow};

pub struct Ql(pub Machine);

impl Ql {
    pub fn at_title() -> Self {
        let mut ql = Self(Machine::new(&Image::builtin().config()).unwrap());
        let cartridge = Cartridge::from_qlay(qleap_roms::KONANE).unwrap();
        ql.0.insert(Drive::mdv(1).unwrap(), &cartridge).unwrap();
        ql.run(250);
        ql.tap(&[Key::F1], 3, 0);
        ql.until(|ql| ql.shows(TITLE));
        ql
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.run_frame());
    }

    pub fn tap(&mut self, keys: &[Key], down: u32, up: u32) {
        for &key in keys {
            self.0.set_key(key, true);
            self.run(down);
            self.0.set_key(key, false);
            self.run(up);
        }
    }

    fn shows(&self, sign: Sign) -> bool {
        self.0.peek(sign.address()) == 255
    }

    /// Gives the frames that it took.
    fn until(&mut self, mut done: impl FnMut(&Self) -> bool) -> u32 {
        let mut frames = 0;
        while !done(self) {
            assert!(frames < 3000, "the game is stuck");
            self.run(1);
            frames += 1;
        }
        frames
    }

    /// Plays the stone that the hint names, in the first direction that it can go.
    fn play_hint(&mut self, arrow: Sign) {
        use Key::*;
        self.tap(&[H], 2, 150);
        let tries = [Up, Left, Down, Right].map(|step| [Space, step, Space]);
        for &key in tries.as_flattened() {
            self.tap(&[key], 2, 0);
            for _ in 0..20 {
                if !self.shows(arrow) {
                    return;
                }
                self.run(1);
            }
        }
    }

    /// The frames that the robot takes over this move, and how often its eyes move in them.
    fn watch_robot(&mut self, arrow: Sign) -> Thought {
        let eyes = |ql: &Self| ql.0.screen_memory()[128 * 34 + 102..][..16].to_vec();
        let (mut last, mut glances, mut stare, mut longest_stare) = (eyes(self), 0, 0, 0);
        let frames = self.until(|ql| {
            stare += u32::from(glances > 0);
            longest_stare = longest_stare.max(stare);
            if std::mem::replace(&mut last, eyes(ql)) != last {
                (glances, stare) = (glances + 1, 0);
            }
            !ql.shows(arrow)
        });
        Thought {
            frames,
            glances,
            longest_stare,
        }
    }
}

struct Thought {
    frames: u32,
    glances: u32,
    longest_stare: u32,
}

fn game(level: Key, large: bool, number: u32) -> Vec<Thought> {
    use Key::*;
    let human = [Player::Black, Player::White][number as usize % 2];
    let change = |wanted| if wanted { Right } else { X };
    let mut ql = Ql::at_title();
    ql.run(number);
    ql.tap(&[Space, A, L, O, H, A], 2, 20);
    ql.run(50);
    // The unlock is saved.
    ql.until(|ql| !ql.0.is_running(Drive::mdv(1).unwrap()));
    ql.tap(&[Space, level, Down, change(large), Down], 2, 20);
    ql.tap(&[change(human == Player::White)], 2, 50);
    ql.tap(&[Space], 2, 0);
    let [ours, robots] = [human, human.opponent()].map(turn_arrow);
    let mut thoughts = Vec::new();
    while !ql.shows(RESULT) {
        if ql.shows(ours) {
            ql.play_hint(ours);
        } else if ql.shows(robots) {
            thoughts.push(ql.watch_robot(robots));
        }
        ql.until(|ql| [ours, robots, RESULT].iter().any(|&sign| ql.shows(sign)));
    }
    thoughts
}

fn keeps_time(level: Key, seconds: u32) {
    let games = std::env::var("KONANE_GAMES").map_or(2, |games| games.parse().unwrap());
    let thoughts: Vec<_> = (0..games)
        .flat_map(|number| game(level, number % 4 % 3 != 0, number))
        .collect();
    let worst = |measure: fn(&Thought) -> u32| thoughts.iter().map(measure).max().unwrap();
    let total = |measure: fn(&Thought) -> u32| f64::from(thoughts.iter().map(measure).sum::<u32>());
    let (longest, stare) = (worst(|it| it.frames), worst(|it| it.longest_stare));
    let rate = 50.0 * total(|it| it.glances) / total(|it| it.frames);
    println!(
        "{level:?}: {} moves, the longest {longest} frames; eyes {rate:.1} a second, still for at most {stare} frames",
        thoughts.len()
    );
    assert!(longest <= 50 * seconds && rate >= 10.0 && stare <= 5);
}

#[test]
fn levels_1_to_3_move_within_a_second() {
    for level in [Key::Digit1, Key::Digit2, Key::Digit3] {
        keeps_time(level, 1);
    }
}

#[test]
fn level_4_moves_within_five_seconds() {
    keeps_time(Key::Digit4, 5);
}

#[test]
fn level_5_moves_within_ten_seconds() {
    keeps_time(Key::Digit5, 10);
}

#[test]
fn level_6_moves_within_ten_seconds() {
    keeps_time(Key::Digit6, 10);
}

#[test]
fn the_rules_take_under_half_a_second_and_the_title_under_one() {
    let mut ql = Ql::at_title();
    ql.tap(&[Key::Right], 2, 50);
    let mut time = |key, done: &dyn Fn(&Ql) -> bool| {
        ql.tap(&[key], 1, 0);
        let mut blank = false;
        // The line of keys is drawn last.
        let frames = 1 + ql.until(|ql| {
            let keys_shown = ql.0.screen_memory()[128 * 245..]
                .iter()
                .any(|&byte| byte != 0);
            blank |= !keys_shown;
            blank && keys_shown && done(ql)
        });
        ql.run(50);
        frames
    };
    let rules = time(Key::Space, &|ql| ql.shows(RULES));
    let title = time(Key::Esc, &|ql| ql.shows(TITLE));
    ql.tap(&[Key::Space], 1, 50);
    ql.tap(&[Key::Esc], 1, 0);
    ql.until(|ql| !ql.shows(SETUP));
    ql.until(|ql| {
        ql.0.screen_memory()[..128 * 4]
            .iter()
            .any(|&byte| byte != 0)
    });
    let unpacking = ql.until(|ql| ql.shows(TITLE));
    println!(
        "from the key: the rules {rules} frames, the title {title}; 207 lines unpack in {unpacking}"
    );
    assert!(rules < 25 && title < 50);
}
