//! What a game is played with.

use konane_rules::{Level, Player, Size};

#[derive(Clone, Copy)]
pub struct Settings {
    /// `None` for two players.
    pub level: Option<Level>,
    pub size: Size,
    /// The side that plays against the robot.
    pub human: Player,
    /// Whether level 6 can be chosen.
    pub unlocked: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        level: Some(Level::Two),
        size: Size::Six,
        human: Player::Black,
        unlocked: false,
    };

    /// Opens level 6, and chooses it.
    pub fn unlock(&mut self) {
        (self.unlocked, self.level) = (true, Some(Level::Six));
    }

    /// The level at which the robot plays this side, if it does.
    pub fn robot(self, player: Player) -> Option<Level> {
        self.level.filter(|_| player != self.human)
    }
}
