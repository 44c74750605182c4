//! The pages for the ROMs, RAM and cards. They change a draft, since a new QL loses what the old
//! one had in its memory.

use std::path::{Path, PathBuf};

use qleap_host::Launch;
use qleap_host::browse::Sort;
use qleap_host::roms::{self, download, store};
use qleap_machine::Ram;
use qleap_session::plan::CardName;

use super::files::{self, Picker};
use super::home;
use super::page::{Choice, Item, Page, Scene, go, item};
use crate::action::Action;

const RESTART_ROW: usize = 5;

pub fn as_it_is(scene: &Scene) -> Page {
    page(scene.computer.launch.clone())
}

pub fn with_rom(launch: &Launch, rom: Option<PathBuf>) -> Launch {
    let mut launch = launch.clone();
    (launch.rom, launch.choices.is_rom_chosen) = (rom, true);
    launch
}

pub fn with_extension(launch: &Launch, rom: Option<PathBuf>) -> Launch {
    let mut launch = launch.clone();
    (launch.extension_rom, launch.spare_extension_rom) = (None, rom);
    launch
}

pub fn with_ram(launch: &Launch, ram: Option<Ram>) -> Launch {
    let mut launch = launch.clone();
    launch.choices.ram = ram;
    launch
}

/// Fits a card, or takes it out.
pub fn with_card(launch: &Launch, card: CardName, is_fitted: bool) -> Launch {
    let mut launch = launch.clone();
    launch.choices.cards.retain(|&it| it != card);
    launch.choices.cards.extend(is_fitted.then_some(card));
    launch
}

fn page(draft: Launch) -> Page {
    let list = |list: fn(&Launch) -> Page| {
        let draft = draft.clone();
        go(move |_| list(&draft))
    };
    let card = |row, label, card, otherwise| {
        let is_fitted = draft.choices.cards.contains(&card);
        let switched = back_at(row, with_card(&draft, card, !is_fitted));
        item(label, switched).detail(if is_fitted { "always" } else { otherwise })
    };
    let extension = extension_of(&draft).map_or("none".into(), title_of);
    let items = vec![
        item("ROM...", list(system_roms)).key('o').detail(
            draft
                .rom
                .as_deref()
                .map_or("the built-in ROM".into(), title_of),
        ),
        item("Extension ROM...", list(extension_roms))
            .key('e')
            .detail(extension),
        item("RAM...", list(sizes))
            .key('a')
            .detail(size(draft.choices.ram)),
        card(
            3,
            "Drive card, for disks",
            CardName::Drives,
            "when the media need it",
        )
        .key('d'),
        card(4, "QSound", CardName::QSound, "when a program writes to it").key('s'),
        item("Restart the QL with these", Action::Adopt(draft.clone())).key('r'),
    ];
    Page::new("ROM, RAM and cards", items, go(home::page)).saying(
        "Nothing changes until you restart. The drives then keep their media, but what is only \
         in the QL's memory is lost. The mouse is always fitted.",
    )
}

fn back_at(row: usize, draft: Launch) -> Choice {
    go(move |_| page(draft.clone()).at(row))
}

fn chosen(draft: Launch) -> Choice {
    back_at(RESTART_ROW, draft)
}

fn extension_of(launch: &Launch) -> Option<&Path> {
    (launch.extension_rom.as_deref()).or(launch.spare_extension_rom.as_deref())
}

fn title_of(rom: &Path) -> String {
    let title = roms::open(rom).ok().and_then(|it| it.title());
    title.map_or_else(|| roms::shortest_name(rom), |it| it.description)
}

fn size(ram: Option<Ram>) -> String {
    ram.map_or("128K, or 640K when needed".into(), |it| {
        format!("{}K", it.kilobytes())
    })
}

fn sizes(draft: &Launch) -> Page {
    let sizes = [None, Some(Ram::K640), Some(Ram::K896)];
    let entry = |ram| {
        let note = if ram == Some(Ram::K896) {
            "not with the built-in ROM, or QSound"
        } else {
            ""
        };
        item(size(ram), chosen(with_ram(draft, ram))).detail(note)
    };
    let cursor = sizes.iter().position(|&it| it == draft.choices.ram);
    Page::new("RAM", sizes.map(entry).into(), back_at(2, draft.clone())).at(cursor.unwrap_or(0))
}

fn system_roms(draft: &Launch) -> Page {
    let mut page = roms("ROM", "Built-in", &[Sort::SystemRom], draft, with_rom);
    if !page.items.iter().any(|it| it.label.starts_with("Minerva")) {
        let draft = draft.clone();
        page.items
            .push(item("Download Minerva...", go(move |_| minerva(&draft))));
    }
    page
}

fn extension_roms(draft: &Launch) -> Page {
    roms(
        "Extension ROM",
        "None",
        &[Sort::ExtensionRom],
        draft,
        with_extension,
    )
}

/// The choice of `nothing`, of a kept ROM, or of a file.
fn roms(
    title: &str,
    nothing: &str,
    wanted: &'static [Sort],
    draft: &Launch,
    with: fn(&Launch, Option<PathBuf>) -> Launch,
) -> Page {
    let is_extension = wanted == [Sort::ExtensionRom];
    let kept = store::all()
        .into_iter()
        .filter(|it| it.1.is_extension() == is_extension);
    let entry = |(path, _): (PathBuf, _)| -> Item {
        item(title_of(&path), chosen(with(draft, Some(path.clone())))).detail(store::name_of(&path))
    };
    let (back, copy) = (
        back_at(usize::from(is_extension), draft.clone()),
        draft.clone(),
    );
    let picker = Picker {
        title: title.into(),
        wanted,
        then: Box::new(move |_, path| chosen(with(&copy, Some(path)))),
        back: back.clone(),
    };
    let mut items = vec![item(nothing, chosen(with(draft, None)))];
    items.extend(
        kept.map(entry)
            .chain([item("From a file...", files::pick(picker))]),
    );
    Page::new(title, items, back)
}

fn minerva(draft: &Launch) -> Page {
    let download = Action::AdoptMinerva(with_rom(draft, None));
    let items = vec![item("Download it, and restart the QL on it", download)];
    Page::new("Minerva", items, back_at(0, draft.clone()))
        .saying(download::MINERVA_LICENCE)
        .saying(&format!("It comes from {}", download::MINERVA_URL))
}
