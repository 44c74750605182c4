//! Caves: dig for diamonds, and mind the boulders. For a 128K Sinclair QL, on both its screens.
#![no_std]

mod book;
mod controls;
mod play;
mod screen;
mod status;
mod title;
mod view;

mod assets {
    ql_sdk::include_assets!();
}

use ql_sdk::{Files, Key, Mode, Ql, mode_8, reserve, text, unpack};
use qleap_caves_rules::recipe::Book;
use qleap_caves_rules::{Cave, Flag, LEVELS};

use controls::Console;
use status::Purse;

ql_sdk::entry!(main, load_best);

const BEST_FILE: &str = "best";

/// Both count from 0.
#[derive(Clone, Copy, Default)]
struct Stage {
    cave: u8,
    level: u8,
}

/// A score is kept only for the game's own caves.
fn load_best(files: &mut Files) -> Option<u32> {
    let mut bytes = [0; 4];
    book::is_own().then(|| {
        let _ = files.load(BEST_FILE, &mut bytes);
        u32::from_be_bytes(bytes)
    })
}

fn main(mut ql: Ql, kept: Option<u32>) {
    ql.set_mode(Mode::Eight);
    assert!(ql.double_buffer().is_ok(), "not enough free memory");
    let book = book::find();
    let mut console = Console::new(ql, unpack!(assets::FIGURES));
    let tiles = reserve!(assets::TILES.words());
    let (mut stage, mut best) = (Stage::default(), kept.unwrap_or(0));
    while title::choose(&mut console, tiles, book, &mut stage, best) {
        let score = game(&mut console, tiles, book, stage);
        if score > best && kept.is_some() {
            // It is the best for today, even if the cartridge cannot be written.
            let _ = console.ql.save(BEST_FILE, &score.to_be_bytes());
        }
        best = best.max(score);
        while !matches!(console.next_key(), Key::Space | Key::Esc) {}
    }
}

/// Plays on from a cave until the lives or the caves run out. Shows the score, and gives it.
#[inline(never)]
fn game(console: &mut Console, tiles: &mut [u16], book: Book, mut stage: Stage) -> u32 {
    let mut purse = Purse::new();
    let ending = loop {
        let Some(recipe) = book.recipes().nth(stage.cave.into()) else {
            stage = Stage {
                cave: 0,
                level: stage.level + 1,
            };
            if usize::from(stage.level) == LEVELS {
                break "YOU REACHED DAYLIGHT";
            }
            continue;
        };
        let mut cave = Cave::new(recipe, stage.level);
        play::announce(console, &cave, recipe.name(), stage, &purse);
        // This takes most of a second, in which the player is reading.
        let tiles = view::unpack(tiles, &cave.settings);
        if !play::await_start(console) {
            break "GAME OVER";
        }
        let has_escaped = play::attempt(console, tiles, &mut cave, recipe.name(), &mut purse);
        if has_escaped || cave.settings.has(Flag::Intermission) {
            stage.cave += 1;
        } else if !purse.lose_life() {
            break "GAME OVER";
        }
    };
    screen::page(&mut console.ql, |canvas| {
        screen::centred(canvas, mode_8::YELLOW, 100, ending.as_bytes());
        screen::centred(
            canvas,
            mode_8::WHITE,
            124,
            text!("SCORE {}", purse.score).as_ref(),
        );
    });
    // A string's own `Display` is a kilobyte that there is no room for.
    ql_sdk::log!(
        "{}, score {}",
        core::fmt::from_fn(|f| f.write_str(ending)),
        purse.score
    );
    console.ql.keyboard.clear();
    purse.score
}
