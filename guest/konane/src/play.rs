//! One game, from the full board to the result.

use core::fmt;

use konane_rules::{Game, Level, Move, Player, Search, Square};
use ql_sdk::{Key, text};

use crate::board::{Board, Tile, Tiles, Workspace};
use crate::console::{Command, Console, cycle};
use crate::robot::Mood;
use crate::settings::Settings;
use crate::{assets, panel};

/// Positions searched between looks at the frame flag: well under a frame's worth.
const SLICE: u16 = 9;
/// However easy the move, the robot takes this many frames, so that it can be followed.
const LEAST_THOUGHT: u32 = 25;
const HINT_LEVEL: Level = Level::Four;

/// How a turn ends.
enum Action {
    Play(Move),
    Undo,
    Leave,
    PlayAgain,
}

struct Table<'a> {
    console: &'a mut Console,
    board: Board<'a>,
    settings: Settings,
    game: Game,
    seed: u32,
    cursor: Square,
}

pub struct Ending {
    /// Whether the player asked for another game.
    pub again: bool,
    /// Whether this one has earned level 6.
    pub unlocks: bool,
}

#[inline(never)]
pub fn game(console: &mut Console, workspace: &mut Workspace, settings: Settings) -> Ending {
    let seed = console.ql.frames();
    console.clear_screen();
    console.show_robot();
    panel::draw_names(console, settings);
    let board = Board::new(console, workspace, settings.size);
    let mut table = Table {
        console,
        board,
        settings,
        game: Game::new(settings.size),
        seed,
        cursor: Square::default(),
    };
    let again = table.run();
    ql_sdk::log!("{table}");
    let unlocks = !settings.unlocked
        && settings.level.is_some_and(|level| level.number() >= 3)
        && table.game.winner() == Some(settings.human);
    Ending { again, unlocks }
}

/// The game's record, for the terminal.
impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = self.game.size().side();
        write!(f, "Konane {side}x{side}, ")?;
        let level = self.settings.level.map(Level::number);
        match (level, self.settings.human) {
            (None, _) => f.write_str("two players"),
            (Some(level), Player::Black) => write!(f, "you (Red) v level {level}"),
            (Some(level), Player::White) => write!(f, "level {level} v you (Green)"),
        }?;
        write!(f, ", seed {}, ", self.seed)?;
        f.write_str(match self.game.winner() {
            None => "unfinished:",
            Some(Player::Black) => "Red won:",
            Some(Player::White) => "Green won:",
        })?;
        self.game
            .history()
            .iter()
            .try_for_each(|played| write!(f, " {played}"))
    }
}

impl Table<'_> {
    #[inline(never)]
    fn run(&mut self) -> bool {
        self.show_keys();
        loop {
            self.show_position();
            let action = match (self.game.winner(), self.settings.robot(self.game.to_move())) {
                (Some(winner), _) => self.result(winner),
                (None, Some(level)) => self.think(level),
                (None, None) => self.human_turn(),
            };
            self.board.move_cursor(self.console, None);
            match action {
                Action::Play(next) => self.play(next),
                Action::Undo => self.undo(),
                Action::Leave if self.confirm_leaving() => return false,
                Action::Leave => {}
                Action::PlayAgain => return true,
            }
        }
    }

    fn show_keys(&mut self) {
        let keys = [
            ("ARROWS", "move"),
            ("SPACE", "lift, drop"),
            ("H", "hint"),
            ("U", "undo"),
            ("S", "sound"),
            ("ESC", "leave"),
        ];
        self.console.key_line(&keys);
    }

    fn show_position(&mut self) {
        self.board.show(self.console, &Tiles::of(&self.game));
        panel::draw_state(self.console, &self.game);
    }

    fn play(&mut self, next: Move) {
        panel::clear_turn(self.console);
        self.remark_on(next);
        self.board.show(self.console, &Tiles::of(&self.game));
        if self.game.play(next).is_ok() {
            self.board.animate(self.console, next);
        }
    }

    fn remark_on(&mut self, Move { from, to }: Move) {
        let words = if self.settings.robot(self.game.to_move()).is_some() {
            text!("I play {}.", Move { from, to })
        } else {
            let captures = from.distance(to) / 2;
            match captures {
                0 => text!("So it begins."),
                1 => text!("Noted."),
                2 => text!("Two at once!"),
                _ => text!("Three! Auwe!"),
            }
        };
        self.console.say(Mood::Watching, words.as_ref());
    }

    /// Goes back to the last position in which a human was to move.
    #[inline(never)]
    fn undo(&mut self) {
        let mut earlier = self.game.clone();
        while let Some(last) = earlier.undo() {
            if self.settings.robot(earlier.to_move()).is_none() {
                (self.game, self.cursor) = (earlier, last.from);
                panel::draw_names(self.console, self.settings);
                return self.console.play(assets::PUT_DOWN);
            }
        }
        self.console.play(assets::REFUSE);
    }

    fn confirm_leaving(&mut self) -> bool {
        if self.game.is_opening() || self.game.winner().is_some() {
            return true;
        }
        self.console.say(
            Mood::Watching,
            b"Leaving so soon?\nESC to give up,\nSPACE to play on.",
        );
        self.console.next_command() == Command::Back
    }

    /// Searches while the robot's eyes move. Taps wait their turn, unless one is ESC or undo.
    #[inline(never)]
    fn think(&mut self, level: Level) -> Action {
        self.console.say(Mood::Thinking, b"Computing...");
        self.console.poll();
        let start = self.console.ql.frames();
        // Setting a search up can take two frames, in which nothing polls.
        self.console.glance();
        let Some(search) = &mut Search::new(&self.game, level, self.seed) else {
            return Action::Leave;
        };
        self.console.glance();
        loop {
            self.console.poll();
            let choice = search.run(SLICE);
            let ql = &mut self.console.ql;
            if let Some(&key) = ql
                .keyboard
                .taps()
                .iter()
                .find(|key| matches!(key, Key::Esc | Key::U))
            {
                while ql.keyboard.next_tap() != Some(key) {}
                return if key == Key::U {
                    Action::Undo
                } else {
                    Action::Leave
                };
            }
            if let Some(choice) =
                choice.filter(|_| ql.frames().wrapping_sub(start) >= LEAST_THOUGHT)
            {
                return Action::Play(choice);
            }
        }
    }

    #[inline(never)]
    fn human_turn(&mut self) -> Action {
        let moves = self.game.legal_moves();
        let can_move = |square| moves.iter().any(|open| open.from == square);
        let stones = moves.iter().map(|open| open.from);
        let nearest = stones.min_by_key(|stone| stone.distance(self.cursor));
        self.cursor = nearest.unwrap_or(self.cursor);
        loop {
            let mut tiles = Tiles::of(&self.game);
            moves
                .iter()
                .for_each(|open| tiles.set(open.from, Tile::Ringed));
            self.board.show(self.console, &tiles);
            self.prompt(moves.len());
            if let Some(action) = self.choose_stone(&can_move) {
                return action;
            }
            let chosen = if self.game.is_opening() {
                Some(Move::removal(self.cursor))
            } else {
                self.choose_landing(&moves)
            };
            if let Some(chosen) = chosen {
                return Action::Play(chosen);
            }
        }
    }

    fn prompt(&mut self, choices: usize) {
        let who = match (self.settings.level, self.game.to_move()) {
            (Some(_), _) => "Your turn.",
            (None, Player::Black) => "Red's turn.",
            (None, Player::White) => "Green's turn.",
        };
        let what = match (self.game.history().len(), choices) {
            (0, _) => "Lift a corner or\ncentre stone.",
            (1, _) => "Lift a stone\nbeside the gap.",
            (_, 1) => "Only one jump\nis open to you.",
            _ => "Choose a stone\nwith a ring.",
        };
        self.console
            .say(Mood::Watching, text!("{who}\n{what}").as_ref());
    }

    /// Returns once the cursor's stone is picked, or with whatever else ends the turn.
    fn choose_stone(&mut self, can_move: &dyn Fn(Square) -> bool) -> Option<Action> {
        loop {
            self.board.move_cursor(self.console, Some(self.cursor));
            match self.console.next_command() {
                Command::Step(right, up) => {
                    let (Square { file, rank }, side) = (self.cursor, self.game.size().side());
                    self.cursor = Square {
                        file: cycle(file, right, side),
                        rank: cycle(rank, up, side),
                    };
                }
                Command::Fire if can_move(self.cursor) => return None,
                Command::Fire => self.console.play(assets::REFUSE),
                Command::Back => return Some(Action::Leave),
                Command::Other(Key::U) => return Some(Action::Undo),
                Command::Other(Key::H) => match self.think(HINT_LEVEL) {
                    Action::Play(hint) => {
                        self.cursor = hint.from;
                        self.console
                            .say(Mood::Watching, text!("I would try\n{hint}.").as_ref());
                    }
                    interruption => return Some(interruption),
                },
                Command::Other(_) => {}
            }
        }
    }

    /// Steers the cursor's stone among its landings. `None` if it is put back.
    fn choose_landing(&mut self, moves: &[Move]) -> Option<Move> {
        let from = self.cursor;
        let mut tiles = Tiles::of(&self.game);
        tiles.set(from, Tile::Ringed);
        let mut landings = 0;
        for open in moves.iter().filter(|open| open.from == from) {
            tiles.set(open.to, Tile::Landing);
            landings += 1;
            self.cursor = if landings == 1 { open.to } else { from };
        }
        let words = match landings {
            1 => "SPACE drops it.\nESC puts it back.",
            _ => "Steer to a landing\nand press SPACE.",
        };
        self.console.play(assets::PICK_UP);
        self.board.show(self.console, &tiles);
        self.console.say(Mood::Watching, words.as_bytes());
        loop {
            self.board.move_cursor(self.console, Some(self.cursor));
            match self.console.next_command() {
                Command::Step(right, up) => {
                    let hop = |Square { file, rank }| Square {
                        file: file.wrapping_add_signed(2 * right),
                        rank: rank.wrapping_add_signed(2 * up),
                    };
                    // A turn to the side starts again from the stone.
                    let is_turn = (self.cursor.file == from.file) != (right == 0);
                    let to = hop(if is_turn { from } else { self.cursor });
                    if to == from || moves.contains(&Move { from, to }) {
                        self.cursor = to;
                    } else if landings > 1 || hop(from) != self.cursor {
                        // Steering towards a lone landing is needless, but no mistake.
                        self.console.play(assets::REFUSE);
                    }
                }
                Command::Fire if self.cursor != from => {
                    return Some(Move {
                        from,
                        to: self.cursor,
                    });
                }
                Command::Fire | Command::Back | Command::Other(Key::U) => {
                    self.cursor = from;
                    self.console.play(assets::PUT_DOWN);
                    return None;
                }
                Command::Other(_) => {}
            }
        }
    }

    #[inline(never)]
    fn result(&mut self, winner: Player) -> Action {
        let (mood, tune, words) = match self.settings.level {
            None => (
                Mood::Glad,
                assets::VICTORY,
                "No jumps are left.\nWell played, both!",
            ),
            Some(_) if winner == self.settings.human => (
                Mood::Beaten,
                assets::VICTORY,
                "I cannot move.\nDoes not compute!",
            ),
            Some(_) => (
                Mood::Glad,
                assets::DEFEAT,
                "You cannot move.\nMahalo, human!",
            ),
        };
        // Taps meant for a turn that never came must not sweep the result away.
        self.console.ql.keyboard.clear();
        self.console.say(mood, words.as_bytes());
        self.console
            .key_line(&[("SPACE", "play again"), ("U", "undo"), ("ESC", "leave")]);
        panel::draw_result(self.console, self.settings, &self.game, winner);
        self.console.play(tune);
        let is_celebrated = self.settings.robot(winner).is_none();
        if is_celebrated {
            let (name, verb) = panel::verdict(self.settings, winner);
            let words = text!("{name} {verb}");
            self.board
                .celebrate(self.console, &self.game, winner, words.as_ref());
        }
        for square in self
            .game
            .size()
            .squares()
            .filter(|&square| self.game.stone(square) == Some(winner))
        {
            self.board.set(self.console, square, Tile::Ringed);
            self.console.wait(if is_celebrated { 1 } else { 4 });
        }
        loop {
            match self.console.next_command() {
                Command::Fire => return Action::PlayAgain,
                Command::Back => return Action::Leave,
                Command::Other(Key::U) => {
                    self.show_keys();
                    return Action::Undo;
                }
                _ => {}
            }
        }
    }
}
