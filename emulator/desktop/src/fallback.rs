//! Restarts on the user's own ROM when the built-in one lacks something, unless work would be lost.

use std::path::PathBuf;

use qleap_host::Computer;
use qleap_host::roms::{HOW_TO_GET_ONE, store};

/// More characters than it takes to get through a game's menus.
const TYPING_WORTH_KEEPING: usize = 40;

#[derive(Default)]
pub struct Fallback {
    /// From the settings.
    pub rom: Option<PathBuf>,
    /// The user has asked for the built-in ROM, or a script counts on it.
    pub is_forbidden: bool,
    pub has_written: bool,
    /// How many characters the user has given the QL since it started.
    pub typed: usize,
}

impl Fallback {
    /// Tells of a lack, and returns whether the QL has been restarted.
    pub fn recover(&self, computer: &mut Computer, lack: &str) -> bool {
        let is_fixed =
            self.is_forbidden || self.has_written || computer.launch.state_file().is_some();
        let (remedy, has_restarted) = match self.rom.clone().or_else(store::favourite) {
            _ if is_fixed || !computer.session.rom.is_builtin => {
                ("Use --rom with a full QL ROM.".into(), false)
            }
            _ if self.typed > TYPING_WORTH_KEEPING => (
                "Use --rom with a full QL ROM. Hold F7 to see what you typed".into(),
                false,
            ),
            None => (format!("{HOW_TO_GET_ONE}; then start again"), false),
            rom => {
                computer.launch.rom = rom;
                match computer.restart("the ROM changed") {
                    Ok(()) => (
                        format!(
                            "Restarting on {}",
                            computer.session.rom.system.description()
                        ),
                        true,
                    ),
                    Err(error) => {
                        computer.launch.rom = None;
                        (format!("Your own ROM cannot take over: {error}"), false)
                    }
                }
            }
        };
        computer.tell(format_args!("{lack} {remedy}"));
        has_restarted
    }
}

#[cfg(test)]
mod tests {
    use qleap_host::Launch;

    use super::*;

    fn restarts(typed: usize, has_written: bool) -> bool {
        let folder = tempfile::tempdir().unwrap();
        let rom = folder.path().join("own.rom");
        std::fs::write(&rom, qleap_roms::BUILTIN_ROM).unwrap();
        let fallback = Fallback {
            rom: Some(rom),
            is_forbidden: false,
            has_written,
            typed,
        };
        let mut computer = Computer::start(Launch::default(), None, &mut Vec::new()).unwrap();
        fallback.recover(&mut computer, "No FOR.") && !computer.session.rom.is_builtin
    }

    #[test]
    fn the_users_rom_takes_over_unless_something_would_be_lost() {
        assert!(restarts(3, false) && !restarts(200, false) && !restarts(3, true));
    }
}
