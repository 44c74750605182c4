//! Shoot the raiders. The screen is 512 across and 256 down.
#![no_std]

mod battle;
mod panel;

use ql_sdk::{Files, Font, Ink, Key, Map, Mode, Ql, Rect, Sheet, log, reserve_bytes, text, unpack};

use battle::Ending;
use panel::Player;

ql_sdk::include_assets!();
ql_sdk::entry!(main, load_best);

/// These are among the `files` in Cargo.toml.
const LEVELS: [&str; 2] = ["level1.tmx", "level2.tmx"];
const BEST_FILE: &str = "best";

/// Runs before `main`, while a microdrive is still turning. With no file, the score is 0.
fn load_best(files: &mut Files) -> u16 {
    let mut bytes = [0; 2];
    files
        .load(BEST_FILE, &mut bytes)
        .map(drop)
        .map_or(0, |()| u16::from_be_bytes(bytes))
}

fn main(mut ql: Ql, mut best: u16) {
    let tiles = unpack!(TILES);
    let buffer = reserve_bytes!(1024);
    ql.set_mode(Mode::Eight);
    ql.double_buffer()
        .expect("there is no room for two screens");
    while title(&mut ql, tiles, best) {
        let (score, words) = game(&mut ql, tiles, buffer);
        log!("{words}, score {score}");
        announce(&mut ql, words);
        if score > best {
            best = score;
            match ql.save(BEST_FILE, &best.to_be_bytes()) {
                Ok(()) => log!("saved {best}"),
                Err(_) => announce(&mut ql, "THE SCORE CANNOT BE SAVED"),
            }
        }
        (0..100).for_each(|_| ql.wait_frame());
    }
}

/// Gives the score, and how it ended.
fn game(ql: &mut Ql, tiles: Sheet<'static>, buffer: &mut [u8]) -> (u16, &'static str) {
    let mut player = Player::new();
    for (name, level) in LEVELS.into_iter().zip(1..) {
        announce(ql, text!("LEVEL {level}"));
        let Some(map) = ql.load(name, buffer).ok().and_then(|it| Map::new(it)) else {
            return (player.score, "THE LEVEL CANNOT BE LOADED");
        };
        log!("level {level}");
        if battle::fight(ql, tiles, &map, &mut player, level) == Ending::Lost {
            return (player.score, "GAME OVER");
        }
    }
    (player.score, "THE SKY IS CLEAR")
}

/// Whether the player wants a game.
fn title(ql: &mut Ql, tiles: Sheet, best: u16) -> bool {
    ql.screen.fill(Rect::SCREEN, Ink::BLACK);
    ql.screen.tile(tiles.frame(1), Rect::new(0, 0, 512, 64));
    ql.screen.tile(tiles.frame(4), Rect::new(0, 224, 512, 16));
    ql.screen.tile(tiles.frame(5), Rect::new(0, 240, 512, 16));
    for (kind, x) in [(0, 176), (1, 240), (2, 304)] {
        ql.screen.draw(RAIDER.frame(kind).sprite(), x, 64);
    }
    ql.screen.draw(SHIP.frame(0).sprite(), 240, 200);
    centred(ql, Ink::YELLOW, 96, "S K Y   R A I D E R S");
    centred(ql, Ink::WHITE, 128, text!("BEST {best}"));
    centred(ql, Ink::CYAN, 160, "SPACE plays, ESC quits");
    ql.show();
    ql.speaker.repeat_song(&THEME);
    ql.keyboard.clear();
    log!("ready, best {best}");
    loop {
        match ql.keyboard.next_tap() {
            Some(Key::Space) => return true,
            Some(Key::Esc) => return false,
            _ => ql.wait_frame(),
        }
    }
}

fn announce(ql: &mut Ql, words: impl AsRef<[u8]>) {
    ql.screen.fill(Rect::SCREEN, Ink::BLACK);
    centred(ql, Ink::YELLOW, 120, words);
    ql.show();
}

fn centred(ql: &mut Ql, ink: Ink, y: i16, words: impl AsRef<[u8]>) {
    // In mode 8, text is twice its font's width.
    let x = 256 - Font::SYSTEM.measure(&words);
    ql.screen.text(&Font::SYSTEM, ink, x, y, words);
}
