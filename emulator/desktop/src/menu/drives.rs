//! The pages that show what is in the drives, and change it.

use qleap_host::Computer;
use qleap_host::browse::Sort;
use qleap_machine::{Drive, DriveKind, Machine};
use qleap_session::flush::{Flush, flushed};

use super::files::{self, Picker};
use super::home;
use super::page::{Choice, Page, Scene, go, item, name_of};
use crate::action::Action;

const EMPTY: &str = "empty";

pub fn summary(computer: &Computer) -> String {
    let names = Vec::from_iter(Drive::microdrives().filter_map(|it| medium(computer, it)));
    if names.is_empty() {
        EMPTY.into()
    } else {
        names.join(", ")
    }
}

pub fn all(scene: &Scene) -> Page {
    let entry = |(key, drive)| {
        let label = names(&scene.computer.session.machine, drive);
        let medium = medium(scene.computer, drive).unwrap_or(EMPTY.into());
        item(label, go(move |scene| one(drive, scene)))
            .key(key)
            .detail(medium)
    };
    let items = ('1'..).zip(Drive::microdrives()).map(entry);
    Page::new("Drives", items.collect(), go(home::page))
}

pub fn picker(drive: Drive) -> Choice {
    files::pick(Picker {
        title: format!("For {drive}"),
        wanted: &[Sort::Folder, Sort::Medium],
        then: Box::new(move |_, path| Action::Insert(drive, path).into()),
        back: go(move |scene| one(drive, scene)),
    })
}

fn one(drive: Drive, scene: &Scene) -> Page {
    let (computer, folder) = (scene.computer, scene.folder.display());
    let mut items = vec![
        item("Put in a cartridge, disk or folder...", picker(drive)).key('i'),
        item(
            "Put in a new, formatted cartridge",
            Action::InsertNew(drive),
        )
        .key('n')
        .detail(format!("in {folder}")),
    ];
    let machine = flushed(&computer.session.machine, Flush::Soon);
    let mut title = format!("{drive} is {EMPTY}");
    if let Some(contents) = machine.contents(drive) {
        let names = contents.names();
        let source = computer
            .source(drive)
            .map(|it| format!(": {}", it.display()));
        title = format!("{drive}{}", source.unwrap_or_default());
        items.push(item("Eject", Action::Eject(drive)).key('x'));
        items.push(item("", Choice::Nothing));
        items.push(item(
            format!("Its files ({}):", names.len()),
            Choice::Nothing,
        ));
        items.extend(
            names
                .into_iter()
                .map(|name| item(format!("  {name}"), Choice::Nothing)),
        );
    }
    Page::new(title, items, go(all))
}

fn medium(computer: &Computer, drive: Drive) -> Option<String> {
    computer.session.machine.contents(drive)?;
    Some(computer.source(drive).map_or("a medium".into(), name_of))
}

/// A disk answers to several.
fn names(machine: &Machine, place: Drive) -> String {
    let others = [DriveKind::Flp, DriveKind::Win]
        .into_iter()
        .flat_map(DriveKind::drives);
    let others = others.filter(|&it| machine.disk(place).is_some() && machine.place(it) == place);
    Vec::from_iter([place].into_iter().chain(others).map(|it| format!("{it}_"))).join(" ")
}
