//! The score and the lives, above the battle.

use ql_sdk::{Canvas, Font, Ink, Rect};

const DIGITS: usize = 5;
const TOP: i16 = 3;

pub struct Player {
    pub score: u16,
    pub lives: u8,
}

impl Player {
    pub fn new() -> Self {
        Self { score: 0, lives: 3 }
    }

    /// The score's digits, and then the lives.
    fn digits(&self) -> [u8; DIGITS + 1] {
        let (mut digits, mut rest) = ([b'0' + self.lives; _], self.score);
        for digit in digits[..DIGITS].iter_mut().rev() {
            (*digit, rest) = (b'0' + (rest % 10) as u8, rest / 10);
        }
        digits
    }
}

/// What one of the two screens shows. Text is slow, so only a digit that differs is drawn.
pub struct Panel {
    digits: [u8; DIGITS + 1],
    of: Option<(u16, u8)>,
}

impl Panel {
    pub fn new(screen: &mut Canvas, player: &Player, level: u8) -> Self {
        screen.fill(Rect::new(0, 0, 512, 16), Ink::BLUE);
        for (x, words) in [
            (8, &b"SCORE"[..]),
            (224, b"LEVEL"),
            (296, &[b'0' + level]),
            (408, b"SHIPS"),
        ] {
            screen.text(&Font::SYSTEM, Ink::CYAN, x, TOP, words);
        }
        let mut panel = Self {
            digits: [0; _],
            of: None,
        };
        (0..=DIGITS).for_each(|_| panel.update(screen, player));
        panel
    }

    /// Draws one digit at most, so that no picture is late.
    pub fn update(&mut self, screen: &mut Canvas, player: &Player) {
        let wanted = Some((player.score, player.lives));
        if self.of == wanted {
            return;
        }
        let digits = player.digits();
        let Some(place) = (0..=DIGITS).find(|&it| self.digits[it] != digits[it]) else {
            self.of = wanted;
            return;
        };
        let x = if place < DIGITS {
            80 + 16 * place as i16
        } else {
            480
        };
        screen.fill(Rect::new(x, TOP, 16, 10), Ink::BLUE);
        screen.text(&Font::SYSTEM, Ink::WHITE, x, TOP, [digits[place]]);
        self.digits[place] = digits[place];
    }
}
