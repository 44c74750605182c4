//! The menu: going through its pages by keyboard and mouse.

mod drives;
mod files;
mod home;
mod layout;
mod machine;
mod page;
mod trouble;

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use minifb::Key as HostKey;
use qleap_machine::Picture;
use qleap_session::input::Role;
use qleap_session::pointer::Pointer;
use qleap_session::state;

use crate::action::Action;
use crate::canvas::Canvas;
use crate::keymap::{Event, role};
use layout::Layout;
pub use page::Scene;
use page::{Choice, Page, Style};

/// The second of two clicks would land on the page that the first has opened.
const DOUBLE_CLICK: Duration = Duration::from_millis(300);
const ROWS_FOR_A_NOTCH: isize = 3;
/// A state with more would take too long to unpack for a look.
const MOST_STATE_BYTES: u64 = 32 << 20;

pub struct Menu {
    page: Page,
    /// The first item that is shown.
    top: usize,
    /// Where the cursor was on the pages that have been left, by their titles.
    cursors: HashMap<String, usize>,
    /// What has been typed to find an item.
    typed: String,
    pointer: Option<Pointer>,
    clicked: Option<(Instant, [i32; 2])>,
    backdrop: Option<Picture>,
}

impl Menu {
    pub fn home(scene: &Scene) -> Self {
        Self::new(home::page(scene))
    }

    /// For a program that cannot go on.
    pub fn failure(reason: &str, scene: &Scene) -> Self {
        Self::new(trouble::failure(reason, scene))
    }

    /// For something that could not be done.
    pub fn refusal(reason: &str, action: Option<Action>, scene: &Scene) -> Self {
        Self::new(trouble::refusal(reason, action, scene))
    }

    fn new(page: Page) -> Self {
        Self {
            page,
            top: 0,
            cursors: HashMap::new(),
            typed: String::new(),
            pointer: None,
            clicked: None,
            backdrop: None,
        }
    }

    pub fn is_alert(&self) -> bool {
        self.page.style == Style::Alert
    }

    /// Whether it should close, and leave this event to the QL.
    pub fn gives_way_to(&self, event: Event) -> bool {
        self.is_alert()
            && match event {
                Event::Down(HostKey::F7) => true,
                Event::Down(key) => matches!(role(key), Role::Printable(Some(_))),
                Event::Text(character) => !character.is_control(),
                _ => false,
            }
    }

    /// What to show in place of the QL's picture.
    pub fn backdrop(&self) -> Option<&Picture> {
        self.backdrop.as_ref()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        layout::draw(&self.page, self.top, canvas);
    }

    /// An action ends the menu.
    pub fn handle(&mut self, event: Event, scene: &Scene, now: Instant) -> Option<Action> {
        let rows = Layout::of(&self.page).rows as isize;
        let step = match event {
            Event::Down(HostKey::Escape | HostKey::Backspace | HostKey::Left) => {
                return self.go_back(scene);
            }
            Event::Down(HostKey::Enter | HostKey::NumPadEnter) => return self.choose(scene),
            Event::Text(character) if !character.is_control() => {
                return self.spell(character, scene);
            }
            Event::Pointer(Some(pointer)) => return self.point(pointer, scene, now),
            Event::Wheel(notches) => {
                let last = self.page.items.len() - rows as usize;
                let step = notches as isize * ROWS_FOR_A_NOTCH;
                let top = self.top.saturating_add_signed(step).min(last);
                top as isize - std::mem::replace(&mut self.top, top) as isize
            }
            Event::Down(HostKey::Up) => -1,
            Event::Down(HostKey::Down) => 1,
            Event::Down(HostKey::PageUp) => -rows,
            Event::Down(HostKey::PageDown) => rows,
            Event::Down(HostKey::Home) => isize::MIN,
            Event::Down(HostKey::End) => isize::MAX,
            _ => return None,
        };
        self.typed.clear();
        self.move_to(self.page.cursor.saturating_add_signed(step));
        None
    }

    /// A character is an item's key, or else the next in the name of the item that is wanted.
    fn spell(&mut self, character: char, scene: &Scene) -> Option<Action> {
        let (page, key) = (&self.page, character.to_ascii_lowercase());
        if let Some(index) = page.items.iter().position(|it| it.key == Some(key)) {
            self.page.cursor = index;
            return self.choose(scene);
        }
        if let Some((_, choice)) = page.shortcuts.iter().find(|it| it.0 == key) {
            return self.follow(choice.clone(), scene);
        }
        let initial = String::from_iter(character.to_lowercase());
        let find = |start: String, from: usize| {
            let mut indexes = (from..page.items.len()).chain(0..from);
            let index =
                indexes.find(|&it| page.items[it].label.to_lowercase().starts_with(&start))?;
            Some((start, index))
        };
        let longer = (!self.typed.is_empty()).then(|| self.typed.clone() + &initial);
        let next = page.items.len().min(page.cursor + 1);
        let (typed, index) =
            (longer.and_then(|it| find(it, page.cursor))).or_else(|| find(initial, next))?;
        self.typed = typed;
        self.move_to(index);
        None
    }

    /// The cursor follows a pointer that moves. A click is a button's coming up.
    fn point(&mut self, pointer: Pointer, scene: &Scene, now: Instant) -> Option<Action> {
        let last = self.pointer.replace(pointer).unwrap_or(pointer);
        let [is_left, is_right] = [0, 1].map(|it| last.buttons[it] && !pointer.buttons[it]);
        let layout = Layout::of(&self.page);
        let row = layout.panel.row_at(pointer.place);
        let index = row.and_then(|it| it.checked_sub(layout.first_row));
        let index = index.filter(|&it| it < layout.rows).map(|it| self.top + it);
        let is_double = |(then, place)| now < then + DOUBLE_CLICK && place == pointer.place;
        if is_left
            && self
                .clicked
                .replace((now, pointer.place))
                .is_some_and(is_double)
        {
            return None;
        }
        if let Some(index) = index.filter(|_| is_left || last.place != pointer.place) {
            self.move_to(index);
        }
        match (row, index) {
            _ if is_right => self.go_back(scene),
            _ if !is_left => None,
            (None, _) => Some(Action::Resume),
            (_, Some(_)) => self.choose(scene),
            (Some(row), None) if row == layout.hint_row() => self.go_back(scene),
            _ => None,
        }
    }

    fn choose(&mut self, scene: &Scene) -> Option<Action> {
        let choice = self.page.items.get(self.page.cursor)?.choice.clone();
        self.follow(choice, scene)
    }

    fn go_back(&mut self, scene: &Scene) -> Option<Action> {
        let action = self.follow(self.page.back.clone(), scene);
        let cursor = self.cursors.get(&self.page.title).copied();
        cursor.inspect(|&it| self.move_to(it));
        action
    }

    fn follow(&mut self, choice: Choice, scene: &Scene) -> Option<Action> {
        match choice {
            Choice::Do(action) => return Some(*action),
            Choice::Go(page) => {
                let left = std::mem::replace(&mut self.page, page(scene));
                self.cursors.insert(left.title, left.cursor);
                (self.top, self.backdrop) = (0, None);
                self.typed.clear();
                self.move_to(self.page.cursor);
            }
            Choice::Nothing => {}
        }
        None
    }

    fn move_to(&mut self, index: usize) {
        let cursor = index.min(self.page.items.len().saturating_sub(1));
        let lowest_top = (cursor + 1).saturating_sub(Layout::of(&self.page).rows.max(1));
        self.top = self.top.clamp(lowest_top, cursor);
        if std::mem::replace(&mut self.page.cursor, cursor) != cursor || self.backdrop.is_none() {
            let state = self
                .page
                .items
                .get(cursor)
                .and_then(|it| it.state.as_deref());
            self.backdrop = state.map(picture_in);
        }
    }
}

/// Black, if there is none to be had.
fn picture_in(state: &Path) -> Picture {
    let is_small = state
        .metadata()
        .is_ok_and(|it| it.len() <= MOST_STATE_BYTES);
    let bytes = is_small
        .then(|| qleap_host::files::read(state).ok())
        .flatten();
    let blank = || Picture::from_screen(&[0; _], qleap_machine::Mode::Four, false);
    bytes
        .and_then(|it| state::picture(&it).ok())
        .unwrap_or_else(blank)
}

#[cfg(test)]
mod tests;
