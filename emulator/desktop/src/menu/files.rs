//! The file picker.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use qleap_host::browse::{self, Sort};

use super::page::{Choice, Page, Scene, go, item, name_of};
use crate::action::Action;

const TO_RUN: &[Sort] = &[Sort::Folder, Sort::State, Sort::Medium];

type Then = dyn Fn(&Scene, PathBuf) -> Choice;

/// What a file is wanted for.
pub struct Picker {
    pub title: String,
    /// With [`Sort::Folder`], a folder can be picked as well as entered.
    pub wanted: &'static [Sort],
    pub then: Box<Then>,
    pub back: Choice,
}

pub fn to_run(back: Choice) -> Choice {
    pick(Picker {
        title: "Open".into(),
        wanted: TO_RUN,
        then: Box::new(|scene, path| {
            Action::Start(scene.computer.launch.with_media(&[path])).into()
        }),
        back,
    })
}

pub fn pick(picker: Picker) -> Choice {
    let picker = Rc::new(picker);
    go(move |scene| page(&picker, scene.folder, None, scene))
}

/// The cursor starts on the folder that was `left`, or on the first entry, and never on a row that
/// would pick the whole folder.
fn page(picker: &Rc<Picker>, folder: &Path, left: Option<&Path>, scene: &Scene) -> Page {
    let enter = |path: &Path| {
        let (picker, path, left) = (Rc::clone(picker), path.to_owned(), folder.to_owned());
        go(move |scene| page(&picker, &path, Some(&left), scene))
    };
    let mut items = Vec::new();
    if picker.wanted.contains(&Sort::Folder) {
        let itself = item("(this folder)", (picker.then)(scene, folder.into()));
        let is_built = picker.wanted == TO_RUN && folder.join("Cargo.toml").is_file();
        items.push(itself.detail(match is_built {
            true => "build this project, and run it",
            false => "its files become the QL's",
        }));
    }
    let ways_out = match folder.parent() {
        Some(parent) => vec![item("../", enter(parent))],
        None => roots()
            .map(|it| item(it.display().to_string(), enter(&it)))
            .collect(),
    };
    items.extend(ways_out);
    let (entries, note) = match browse::entries(folder, picker.wanted) {
        Ok(entries) if entries.is_empty() => (entries, "Nothing here can be opened.".into()),
        Ok(entries) => (entries, String::new()),
        Err(error) => (Vec::new(), error.to_string()),
    };
    let cursor = items.len()
        + entries
            .iter()
            .position(|it| Some(&*it.0) == left)
            .unwrap_or(0);
    items.extend(entries.into_iter().map(|(path, sort)| match sort {
        Sort::Folder => item(name_of(&path) + "/", enter(&path)),
        _ => item(name_of(&path), (picker.then)(scene, path)),
    }));
    let title = format!("{}: {}", picker.title, folder.display());
    Page::new(title, items, picker.back.clone())
        .saying(&note)
        .at(cursor)
}

/// Windows has a tree for each drive letter.
fn roots() -> impl Iterator<Item = PathBuf> {
    let letters = ('C'..='Z').filter(|_| cfg!(windows));
    letters
        .map(|it| PathBuf::from(format!(r"{it}:\")))
        .filter(|it| it.exists())
}
