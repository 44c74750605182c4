//! Plays Könane through the keyboard, and works out on the host what must come of it.

use konane_rules::{Game, Level, Move, Player, Search, Size, Square};

use crate::harness::{JS, MINERVA, Sandbox};

pub const ROMS: [&str; 2] = [MINERVA, JS];

/// Eight pixels of the screen, which are all lit only when it shows a certain thing.
#[derive(Clone, Copy)]
pub struct Sign {
    x: u32,
    y: u32,
    /// 0 to look at their green, 1 at their red.
    plane: u32,
}

pub const TITLE: Sign = Sign {
    x: 400,
    y: 207,
    plane: 0,
};
pub const RULES: Sign = Sign {
    x: 224,
    y: 185,
    plane: 1,
};
pub const SETUP: Sign = Sign {
    x: 192,
    y: 148,
    plane: 0,
};
pub const RESULT: Sign = Sign {
    x: 440,
    y: 229,
    plane: 1,
};
pub const UNLOCK: Sign = Sign {
    x: 256,
    y: 235,
    plane: 1,
};

pub const BANNER: Sign = Sign {
    x: 192,
    y: 89,
    plane: 1,
};

impl Sign {
    pub fn address(self) -> u32 {
        0x20000 + 128 * self.y + self.x / 8 * 2 + self.plane
    }
}

pub fn turn_arrow(player: Player) -> Sign {
    Sign {
        x: 384,
        y: 167 + 30 * player as u32,
        plane: 0,
    }
}

/// A script in the making, with what the game must have on its board by then.
#[derive(Clone)]
pub struct Session {
    pub script: String,
    pub game: Game,
    pub cursor: Square,
    level: Level,
    pub human: Player,
    seed: u32,
}

impl Session {
    /// Goes from power-on to the title.
    pub fn at_title() -> Self {
        let (script, game, cursor) = (String::new(), Game::new(Size::Six), Square::default());
        let mut session = Self {
            script,
            game,
            cursor,
            level: Level::Two,
            human: Player::Black,
            seed: 0,
        };
        session.wait_for(TITLE);
        session
    }

    /// Goes from power-on to the start of a game. Its seed is found by a first run.
    pub fn start(qleap: &Qleap, size: Size, level: Level, human: Player) -> Self {
        let mut session = Self {
            game: Game::new(size),
            level,
            human,
            ..Self::at_title()
        };
        session.press("SPACE");
        session.wait_for(SETUP);
        if level == Level::Six {
            session.press("A L O H A");
            session.dismiss_unlock();
            session.wait_for(SETUP);
        }
        session.press(&format!("{} DOWN", level.number()));
        session.press(if size == Size::Eight {
            "RIGHT DOWN"
        } else {
            "DOWN"
        });
        session.press(if human == Player::White {
            "LEFT ENTER"
        } else {
            "ENTER"
        });
        session.wait_for(turn_arrow(Player::Black));

        let mut probe = session.clone();
        probe.press("ESC");
        let record = probe.record(qleap);
        let seed = record
            .split(", ")
            .find_map(|part| part.strip_prefix("seed "));
        session.seed = seed.unwrap().parse().unwrap();
        session
    }

    pub fn press(&mut self, keys: &str) {
        self.script
            .extend(keys.split(' ').map(|key| format!("press {key}\n")));
    }

    pub fn wait_until(&mut self, sign: Sign, value: u8, frames: u32) {
        let address = sign.address();
        self.script += &format!("wait-mem {address} {value} timeout {frames}\n");
    }

    pub fn wait_for(&mut self, sign: Sign) {
        self.wait_until(sign, 255, 3000);
    }

    pub fn dismiss_unlock(&mut self) {
        self.wait_for(UNLOCK);
        self.press("SPACE");
    }

    pub fn choice(&self, level: Level) -> Move {
        Search::new(&self.game, level, self.seed).unwrap().finish()
    }

    pub fn steer(&mut self, to: Square, stride: u8) {
        let from = std::mem::replace(&mut self.cursor, to);
        let axes = [
            (from.file, to.file, ["LEFT", "RIGHT"]),
            (from.rank, to.rank, ["DOWN", "UP"]),
        ];
        for (from, to, keys) in axes {
            (0..from.abs_diff(to) / stride).for_each(|_| self.press(keys[usize::from(to > from)]));
        }
    }

    /// The moves of the stone that the cursor starts on: the nearest that has any.
    pub fn moves_at_hand(&self) -> Vec<Move> {
        let mut moves = self.game.legal_moves().to_vec();
        let stones = moves.iter().map(|open| open.from);
        let stone = stones.min_by_key(|stone| stone.distance(self.cursor));
        moves.retain(|open| Some(open.from) == stone);
        moves
    }

    /// This steers even to a lone landing, which must do no harm.
    pub fn human_plays(&mut self, next: Move) {
        self.cursor = self.moves_at_hand()[0].from;
        self.steer(next.from, 1);
        self.press("SPACE");
        if !next.is_removal() {
            self.steer(next.to, 2);
            self.press("SPACE");
        }
        self.game.play(next).unwrap();
    }

    /// Waits for the robot to start thinking, and if `patient`, to move in its level's time.
    pub fn robot_plays(&mut self, patient: bool) {
        let arrow = turn_arrow(self.human.opponent());
        if !self.game.history().is_empty() {
            self.wait_until(arrow, 0, 3000);
        }
        self.wait_for(arrow);
        if patient {
            let seconds = [1, 1, 1, 5, 10, 10][usize::from(self.level.number()) - 1];
            self.wait_until(arrow, 0, 50 * seconds);
        }
        self.game.play(self.choice(self.level)).unwrap();
    }

    /// Plays on to the result, as strongly as `skill`.
    /// An impatient player enters each move while the robot is still busy with the one before.
    pub fn play_out(&mut self, skill: Level, patient: bool) {
        while self.game.winner().is_none() {
            if self.game.to_move() == self.human {
                self.human_plays(self.choice(skill));
            } else {
                self.robot_plays(patient);
            }
        }
        self.wait_for(RESULT);
    }

    /// Plays the game out, and leaves it.
    pub fn finish(&mut self, skill: Level, patient: bool) {
        self.play_out(skill, patient);
        self.script += "wait 200\n";
        self.press("ESC");
        if self.game.winner() == Some(self.human) && (3..6).contains(&self.level.number()) {
            self.dismiss_unlock();
        }
    }

    /// Runs the script, which has just left a game, and gives the record that the game logs.
    pub fn record(mut self, qleap: &Qleap) -> String {
        self.wait_for(SETUP);
        qleap.run(&self.script).trim().to_owned()
    }

    /// Asserts that the QL played the same game as the host, and gives its winner.
    pub fn check(self, qleap: &Qleap) -> Option<Player> {
        let moves: String = self
            .game
            .history()
            .iter()
            .map(|played| format!(" {played}"))
            .collect();
        let (side, level, winner) = (
            self.game.size().side(),
            self.level.number(),
            self.game.winner(),
        );
        let players = match self.human {
            Player::Black => format!("you (Red) v level {level}"),
            Player::White => format!("level {level} v you (Green)"),
        };
        let result = ["Red", "Green"][winner.unwrap() as usize];
        let expected = format!(
            "Konane {side}x{side}, {players}, seed {}, {result} won:{moves}",
            self.seed
        );
        assert_eq!(self.record(qleap), expected);
        winner
    }
}

/// A 128K QL with the Könane cartridge.
pub struct Qleap {
    pub sandbox: Sandbox,
    pub rom: &'static str,
}

impl Qleap {
    pub fn with_rom(rom: &'static str) -> Self {
        let sandbox = Sandbox::new();
        sandbox.write("konane.mdv", qleap_roms::KONANE);
        if ROMS.contains(&rom) {
            sandbox.import(rom, rom);
        }
        Self { sandbox, rom }
    }

    /// Gives what the game logged.
    pub fn run(&self, script: &str) -> String {
        self.sandbox
            .run_script(&format!("--rom {} konane.mdv", self.rom), script)
            .succeeds()
    }
}
