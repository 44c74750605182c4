//! The menu's first page, and the small ones that it leads to.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use qleap_host::browse::{self, Sort};
use qleap_host::media::EMPTY_DRIVE;
use qleap_host::{Settings, home, recent};
use qleap_machine::Drive;
use qleap_session::pace::TRUE_SPEED;
use qleap_session::plan::Game;

use super::page::{Item, Page, Scene, Style, go, item, name_of};
use super::{drives, files, machine};
use crate::action::Action;

const KEYS: &str = "\
At any time
  F7  hold to rewind            F10  save a screenshot
  F8  hold to fast-forward      F11  paste the clipboard
  F9  pause                     F12  the menu

In the menu
  1 to 8 choose something for that drive.

The QL's keys
  Type as you would anywhere. F1 to F5 are the QL's own.
  ALT is the left Alt or F6, and CAPS LOCK is Insert.
  Ctrl+Space breaks into SuperBASIC.
  Gamepads are the joysticks: cursor keys and SPACE, and F1 to F5.";

pub fn page(scene: &Scene) -> Page {
    let (computer, settings) = (scene.computer, scene.settings);
    let play = |game| {
        let mut launch = computer.launch.with_media(&[]);
        launch.choices.game = Some(game);
        Action::Start(launch)
    };
    let switch = |label, words: [&str; 2], setting: fn(&mut Settings) -> &mut bool| {
        let mut new = settings.clone();
        let is_on = *setting(&mut new);
        *setting(&mut new) = !is_on;
        item(label, Action::Prefer(new)).detail(words[usize::from(is_on)])
    };
    let session = &computer.session;
    let ram = session.machine.ram().kilobytes();
    // Quitting and the built-in programs need Enter, for fear of a stray F12 while typing.
    let items = vec![
        item("Open and run a file...", files::to_run(go(page))).key('o'),
        item("Recent files...", go(recent_files)).key('e'),
        item("Könane", play(Game::Konane)),
        item("Caves", play(Game::Caves)),
        item("SuperBASIC", Action::Basic),
        item("Drives...", go(drives::all))
            .key('d')
            .detail(drives::summary(computer)),
        item("ROM, RAM and cards...", go(machine::as_it_is))
            .key('a')
            .detail(format!("{}, {ram}K", session.rom.description())),
        item("Reset the QL", Action::Reset).key('r'),
        item("Save a state", Action::SaveState).key('s'),
        item("Load a state...", go(states)).key('l'),
        item("Copy the screen's text", Action::Copy).key('c'),
        item("Paste", Action::Paste).key('v'),
        item("Speed...", go(speeds))
            .key('p')
            .detail(format!("{}%", settings.speed)),
        switch("Full screen", ["off", "on"], |it| &mut it.full_screen).key('f'),
        switch("Picture", ["sharp", "soft"], |it| &mut it.soft_picture).key('t'),
        switch("Sound", ["on", "muted"], |it| &mut it.mute).key('m'),
        item("Keys...", go(keys))
            .key('h')
            .detail("F7 rewinds, F8 hurries, F9 pauses"),
        item("Quit", Action::Quit),
    ];
    Page {
        shortcuts: ('1'..)
            .zip(Drive::microdrives().map(drives::picker))
            .collect(),
        ..Page::new("qleap is paused", items, Action::Resume)
    }
}

fn keys(_: &Scene) -> Page {
    Page {
        text: KEYS.lines().map(String::from).collect(),
        ..Page::new("Keys", Vec::new(), go(page))
    }
}

fn speeds(scene: &Scene) -> Page {
    let choice = |speed| {
        let settings = Settings {
            speed,
            ..scene.settings.clone()
        };
        item(format!("{speed}%"), Action::Prefer(settings)).detail(match speed {
            ..TRUE_SPEED => "with no sound",
            TRUE_SPEED => "a real QL's",
            _ => "",
        })
    };
    let cursor = Settings::SPEEDS
        .iter()
        .position(|&it| it == scene.settings.speed);
    Page::new("Speed", Settings::SPEEDS.map(choice).into(), go(page)).at(cursor.unwrap_or(0))
}

fn recent_files(scene: &Scene) -> Page {
    let is_there = |it: &PathBuf| it.exists() || it.ends_with(EMPTY_DRIVE);
    let entry = |media: Vec<PathBuf>| {
        let names = Vec::from_iter(media.iter().map(|it| name_of(it)));
        let folder = media.first()?.parent()?.display().to_string();
        let start = Action::Start(scene.computer.launch.with_media(&media));
        (media.iter().all(is_there)).then(|| item(names.join(", "), start).detail(folder))
    };
    let items = Vec::from_iter(recent::all().into_iter().filter_map(entry));
    let note = if items.is_empty() { "None yet." } else { "" };
    Page::new("Recent files", items, go(page)).saying(note)
}

fn states(scene: &Scene) -> Page {
    let found = home::folder("states").and_then(|it| browse::entries(&it, &[Sort::State]));
    let found = found.into_iter().flatten().filter(|it| it.1 == Sort::State);
    let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let mut found = Vec::from_iter(found.map(|(path, _)| (Reverse(time(&path)), path)));
    found.sort();
    let own = format!(
        "{}-",
        scene
            .computer
            .subject()
            .file_stem()
            .unwrap_or_default()
            .display()
    );
    // Another program's cartridges have nothing to do with the images that are in the drives.
    let load = |path: PathBuf| match name_of(&path).starts_with(&own) {
        true => Action::LoadState(path),
        false => Action::Start(scene.computer.launch.with_media(&[path])),
    };
    let entry = |(Reverse(time), path): (Reverse<Option<_>>, PathBuf)| {
        let time = time.map(|it| {
            DateTime::<Local>::from(it)
                .format("%Y-%m-%d %H:%M")
                .to_string()
        });
        Item {
            state: Some(path.clone()),
            ..item(name_of(&path), load(path)).detail(time.unwrap_or_default())
        }
    };
    let states = Page::new(
        "States, newest first",
        found.into_iter().map(entry).collect(),
        go(page),
    );
    match states.items.is_empty() {
        true => states.saying("None yet. S in the menu saves one."),
        false => Page {
            style: Style::Strip,
            ..states
        },
    }
}
