//! Below the robot: who is playing, whose turn it is, and how the game stands.

use konane_rules::{Game, Player};
use ql_sdk::{Ink, Rect, text};

use crate::console::{Border, Console, FONT, Pebble};
use crate::settings::Settings;

const AREA: Rect = Rect::new(376, 152, 128, 90);
const MIDDLE: i16 = AREA.x + AREA.width / 2;
const NAME_X: i16 = 432;
const FOOT: Rect = Rect::new(376, 218, 128, 22);
const PLAYERS: [(Player, i16); 2] = [(Player::Black, 157), (Player::White, 187)];

pub fn colour(player: Player) -> (&'static str, Ink) {
    match player {
        Player::Black => ("RED", Ink::RED),
        Player::White => ("GREEN", Ink::GREEN),
    }
}

pub fn draw_names(console: &mut Console, settings: Settings) {
    console.erase(AREA);
    for (player, y) in PLAYERS {
        let name = match settings.level {
            None => colour(player).0,
            Some(_) if player == settings.human => "YOU",
            Some(_) => "ROBOT",
        };
        console.pebble(player.into(), AREA.x + 24, y + 2);
        console
            .ql
            .screen
            .wide_text(FONT, Ink::WHITE, NAME_X, y, name);
        draw_note(
            console,
            y,
            ["first move", "second move"][player as usize].as_bytes(),
        );
    }
}

/// The line under a player's name.
fn draw_note(console: &mut Console, y: i16, note: &[u8]) {
    console.erase(Rect::new(NAME_X, y + 11, 72, 10));
    console.text(Ink::GREEN, NAME_X, y + 11, note);
}

pub fn draw_state(console: &mut Console, game: &Game) {
    clear_turn(console);
    for (player, y) in PLAYERS {
        if !game.is_opening() {
            let count = game.jump_count(player);
            draw_note(
                console,
                y,
                text!("{count} jump{}", if count == 1 { "" } else { "s" }).as_ref(),
            );
        }
        if player == game.to_move() {
            console.pebble(Pebble::Arrow, AREA.x, y + 2);
        }
    }
    console.erase(FOOT);
    if let Some(last) = game.history().last() {
        console.centred(
            Ink::WHITE,
            MIDDLE,
            FOOT.y + 2,
            text!("Move {}: {last}", game.history().len() as u8).as_ref(),
        );
    }
}

/// While a stone is moving it is nobody's turn.
pub fn clear_turn(console: &mut Console) {
    console.erase(Rect {
        width: 24,
        height: 60,
        ..AREA
    });
}

/// Who has won, in two words.
pub fn verdict(settings: Settings, winner: Player) -> (&'static str, &'static str) {
    match settings.level {
        None => (colour(winner).0, "WINS!"),
        Some(_) if winner == settings.human => ("YOU", "WIN!"),
        Some(_) => ("ROBOT", "WINS!"),
    }
}

pub fn draw_result(console: &mut Console, settings: Settings, game: &Game, winner: Player) {
    let (name, verb) = verdict(settings, winner);
    console.erase(AREA);
    console.border(Border::Teeth, Rect { height: 78, ..AREA });
    for x in [MIDDLE - 48, MIDDLE + 24] {
        console.pebble(winner.into(), x, AREA.y + 44);
    }
    console.heading(Ink::WHITE, MIDDLE, AREA.y + 14, name.as_bytes());
    console.heading(Ink::WHITE, MIDDLE, AREA.y + 28, verb.as_bytes());
    console.centred(
        Ink::GREEN,
        MIDDLE,
        AREA.y + 43,
        text!("in {}", game.history().len() as u8).as_ref(),
    );
    console.centred(Ink::GREEN, MIDDLE, AREA.y + 53, b"moves");
}
