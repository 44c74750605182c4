//! What a page of the menu is made of.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use qleap_host::{Computer, Settings};

use crate::action::Action;
use crate::canvas::wrap;

/// What the pages tell of.
pub struct Scene<'a> {
    pub(super) computer: &'a Computer,
    pub(super) settings: &'a Settings,
    /// Where to look first for files.
    pub(super) folder: &'a Path,
}

impl<'a> Scene<'a> {
    pub fn new(computer: &'a Computer, settings: &'a Settings, folder: &'a Path) -> Self {
        Self {
            computer,
            settings,
            folder,
        }
    }
}

#[derive(Clone)]
pub enum Choice {
    Do(Box<Action>),
    /// A page is made only when the user goes to it.
    Go(Rc<dyn Fn(&Scene) -> Page>),
    Nothing,
}

pub fn go(page: impl Fn(&Scene) -> Page + 'static) -> Choice {
    Choice::Go(Rc::new(page))
}

impl From<Action> for Choice {
    fn from(action: Action) -> Self {
        Self::Do(action.into())
    }
}

pub struct Item {
    pub key: Option<char>,
    pub label: String,
    pub detail: String,
    pub choice: Choice,
    /// A save state, whose picture is shown while the cursor is here.
    pub state: Option<PathBuf>,
}

pub fn item(label: impl Into<String>, choice: impl Into<Choice>) -> Item {
    Item {
        key: None,
        label: label.into(),
        detail: String::new(),
        choice: choice.into(),
        state: None,
    }
}

impl Item {
    pub fn key(self, key: char) -> Self {
        let key = Some(key);
        Self { key, ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        Self { detail, ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    /// It leaves most of the picture to be seen.
    Strip,
    /// It comes unasked, so the QL runs on behind it, and typing sends it away.
    Alert,
}

pub struct Page {
    pub title: String,
    /// Lines above the items.
    pub text: Vec<String>,
    pub items: Vec<Item>,
    /// Keys that have no item.
    pub shortcuts: Vec<(char, Choice)>,
    pub cursor: usize,
    /// Where Esc leads.
    pub back: Choice,
    pub style: Style,
}

impl Page {
    pub fn new(title: impl Into<String>, items: Vec<Item>, back: impl Into<Choice>) -> Self {
        Self {
            title: title.into(),
            text: Vec::new(),
            items,
            shortcuts: Vec::new(),
            cursor: 0,
            back: back.into(),
            style: Style::Plain,
        }
    }

    /// Adds paragraphs, as far as they leave room for some items.
    pub fn saying(mut self, text: &str) -> Self {
        const MOST_LINES: usize = 12;
        self.text.extend(text.lines().flat_map(wrap));
        self.text.truncate(MOST_LINES);
        self
    }

    pub fn at(self, cursor: usize) -> Self {
        Self { cursor, ..self }
    }
}

/// The last part of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .display()
        .to_string()
}
