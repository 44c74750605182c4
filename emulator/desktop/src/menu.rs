//! The help page, and the lists of files that it leads to.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use minifb::Key as HostKey;
use qleap_machine::{Colour, Drive};

use crate::canvas::Canvas;
use crate::keymap::Event;

const HELP: &str = "\
qleap is paused. Esc or F12 goes back to the QL.

At any time
  F7  hold to rewind            F10  save a screenshot
  F8  hold to fast-forward      F11  paste the clipboard
  F9  pause                     F12  this page

On this page
  1-8  change the cartridge in that drive
  S    save a state             R  reset the QL
  L    load a state             M  mute or unmute
  V    paste the clipboard

The QL's keys
  Type as you would anywhere. F1 to F5 are the QL's own.
  ALT is the left Alt or F6, and CAPS LOCK is Insert.
  Ctrl+Space breaks into SuperBASIC.
  Gamepads are the joysticks: cursor keys and SPACE, and F1 to F5.";
const ROWS: usize = 18;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Close,
    Reset,
    Mute,
    Paste,
    SaveState,
    LoadState(PathBuf),
    Insert(Drive, PathBuf),
    /// A formatted cartridge, in a new image in this folder.
    InsertNew(Drive, PathBuf),
    Eject(Drive),
}

#[derive(Clone)]
enum Choice {
    Do(Action),
    Enter(Drive, PathBuf),
}

struct List {
    title: String,
    entries: Vec<(String, Choice)>,
    chosen: usize,
}

pub struct Menu {
    cartridges: PathBuf,
    states: PathBuf,
    /// With none, the help shows.
    list: Option<List>,
}

impl Menu {
    /// Takes the folders to look in.
    pub fn new(cartridges: PathBuf, states: PathBuf) -> Self {
        Self {
            cartridges,
            states,
            list: None,
        }
    }

    pub fn handle(&mut self, event: Event) -> Option<Action> {
        let Some(list) = &mut self.list else {
            return self.handle_on_help(event);
        };
        let (last, chosen) = (list.entries.len().saturating_sub(1), list.chosen);
        match event {
            Event::Down(HostKey::Escape) => self.list = None,
            Event::Down(HostKey::Up) => list.chosen = chosen.saturating_sub(1),
            Event::Down(HostKey::Down) => list.chosen = last.min(chosen + 1),
            Event::Down(HostKey::PageUp) => list.chosen = chosen.saturating_sub(ROWS),
            Event::Down(HostKey::PageDown) => list.chosen = last.min(chosen + ROWS),
            Event::Down(HostKey::Enter | HostKey::NumPadEnter) => {
                match list.entries.get(chosen)?.1.clone() {
                    Choice::Do(action) => return Some(action),
                    Choice::Enter(drive, folder) => self.list = Some(cartridges(drive, &folder)),
                }
            }
            Event::Text(initial) => {
                let initial = initial.to_lowercase().to_string();
                list.chosen = (chosen + 1..=last)
                    .chain(0..chosen)
                    .find(|&place| (list.entries[place].0.to_lowercase()).starts_with(&initial))?;
            }
            _ => {}
        }
        None
    }

    fn handle_on_help(&mut self, event: Event) -> Option<Action> {
        let character = match event {
            Event::Down(HostKey::Escape) => return Some(Action::Close),
            Event::Text(character) => character.to_ascii_lowercase(),
            _ => return None,
        };
        self.list = Some(match character {
            'r' => return Some(Action::Reset),
            'm' => return Some(Action::Mute),
            'v' => return Some(Action::Paste),
            's' => return Some(Action::SaveState),
            'l' => states(&self.states),
            _ => cartridges(Drive::mdv(character.to_digit(10)? as u8)?, &self.cartridges),
        });
        None
    }

    pub fn lines(&self) -> Vec<(String, Colour)> {
        let Some(list) = &self.list else {
            let colour = |line: &str| match line.starts_with(' ') {
                true => Colour::White,
                false => Colour::Green,
            };
            return HELP.lines().map(|it| (it.into(), colour(it))).collect();
        };
        let mut lines = vec![(list.title.clone(), Colour::Green)];
        let page = list
            .entries
            .iter()
            .enumerate()
            .skip(list.chosen / ROWS * ROWS);
        lines.extend(
            page.take(ROWS)
                .map(|(place, (name, _))| match place == list.chosen {
                    true => (format!("> {name}"), Colour::Yellow),
                    false => (format!("  {name}"), Colour::White),
                }),
        );
        lines.resize(ROWS + 2, (String::new(), Colour::White));
        let keys = "Up, Down, PgUp, PgDn or an initial moves. Enter chooses. Esc goes back.";
        lines.push((keys.into(), Colour::Green));
        lines
    }
}

fn cartridges(drive: Drive, folder: &Path) -> List {
    let action = |name: &str, action| (name.to_owned(), Choice::Do(action));
    let mut entries = vec![
        action("(no cartridge)", Action::Eject(drive)),
        action(
            "(a new, formatted cartridge)",
            Action::InsertNew(drive, folder.into()),
        ),
    ];
    entries.extend((folder.parent()).map(|up| ("../".into(), Choice::Enter(drive, up.into()))));
    let mut found = contents(folder);
    found.sort_by_cached_key(|(name, path)| (path.is_dir(), name.to_lowercase()));
    entries.extend(found.into_iter().map(|(name, path)| match path.is_dir() {
        true => (name + "/", Choice::Enter(drive, path)),
        false => action(&name, Action::Insert(drive, path)),
    }));
    List::new(&format!("A cartridge for {drive}"), folder, entries)
}

fn states(folder: &Path) -> List {
    let mut found = contents(folder);
    found.retain(|(_, path)| qleap_host::is_state(path));
    found
        .sort_by_cached_key(|(_, path)| Reverse(path.metadata().and_then(|it| it.modified()).ok()));
    let entry = |(name, path)| (name, Choice::Do(Action::LoadState(path)));
    let title = if found.is_empty() {
        "No states"
    } else {
        "States, newest first"
    };
    List::new(title, folder, found.into_iter().map(entry).collect())
}

impl List {
    fn new(subject: &str, folder: &Path, entries: Vec<(String, Choice)>) -> Self {
        // The end of a path says most.
        let path: Vec<char> = folder.to_string_lossy().chars().collect();
        let room = Canvas::COLUMNS - subject.len() - 2;
        let tail = String::from_iter(&path[path.len().saturating_sub(room)..]);
        Self {
            title: format!("{subject}: {tail}"),
            entries,
            chosen: 0,
        }
    }
}

fn contents(folder: &Path) -> Vec<(String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| {
            (
                entry.file_name().to_string_lossy().into_owned(),
                entry.path(),
            )
        })
        .filter(|(name, path)| !name.starts_with('.') && (path.is_file() || path.is_dir()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::Event::{Down, Text};
    use super::*;

    #[test]
    fn a_cartridge_is_found_through_folders_by_its_initial() {
        let folder = tempfile::tempdir().unwrap();
        let image = folder.path().join("games/Zork.mdv");
        fs::create_dir(image.parent().unwrap()).unwrap();
        fs::write(&image, "").unwrap();
        let mut menu = Menu::new(folder.path().into(), PathBuf::new());
        let enter = Down(HostKey::Enter);
        let events = [
            Text('l'),
            enter,
            Down(HostKey::Escape),
            Text('2'),
            Text('g'),
            enter,
            Text('z'),
            enter,
        ];
        let actions: Vec<_> = events
            .into_iter()
            .filter_map(|it| menu.handle(it))
            .collect();
        assert_eq!(actions, [Action::Insert(Drive::mdv(2).unwrap(), image)]);
    }
}
