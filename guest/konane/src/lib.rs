//! Könane, the Hawaiian game of leaps, for a 128K Sinclair QL.
//!
//! Mode 4 has no second pair of black and white, so the rules' Black is red and White is green.
//!
//! Functions with large locals are `#[inline(never)]`, so that the stack holds one at a time.
#![no_std]

mod board;
mod console;
mod instructions;
mod leap;
mod panel;
mod patches;
mod play;
mod robot;
mod settings;
mod setup;
mod title;
mod unlock;

mod assets {
    ql_sdk::include_assets!();
}

use board::Workspace;
use console::Console;
use play::Ending;
use settings::Settings;
use setup::Exit;
use title::Choice;

ql_sdk::entry!(main, unlock::is_kept);

fn main(ql: ql_sdk::Ql, unlocked: bool) {
    let mut console = Console::new(ql);
    let mut workspace = Workspace::new();
    let mut settings = Settings {
        unlocked,
        ..Settings::DEFAULT
    };
    console.play(assets::THEME);
    loop {
        match title::show(&mut console) {
            Choice::Play => games(&mut console, &mut workspace, &mut settings),
            Choice::Rules => instructions::show(&mut console),
            Choice::Quit => return,
        }
    }
}

/// Sets up games and plays them, until the player goes back to the title.
fn games(console: &mut Console, workspace: &mut Workspace, settings: &mut Settings) {
    loop {
        match setup::show(console, settings) {
            Exit::Back => return,
            Exit::Again => {}
            Exit::Play => loop {
                let Ending { again, unlocks } = play::game(console, workspace, *settings);
                if unlocks {
                    settings.unlock();
                    unlock::show(console);
                }
                if unlocks || !again {
                    break;
                }
            },
        }
    }
}
