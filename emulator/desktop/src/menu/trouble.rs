//! The pages that tell what has gone wrong, each with its remedies.

use qleap_host::browse::Sort;
use qleap_host::roms::store;
use qleap_host::{Computer, Error, Launch};
use qleap_machine::{Drive, Ram};
use qleap_session::plan::{CardName, NOTHING};
use qleap_session::state::StateError;

use super::files::{self, Picker};
use super::machine::{self, with_card, with_extension, with_ram, with_rom};
use super::page::{Item, Page, Scene, Style, go, item};
use super::{drives, home};
use crate::action::Action;

/// More would push the other remedies out of sight.
const MOST_ROMS: usize = 2;

pub fn failure(reason: &str, scene: &Scene) -> Page {
    let (launch, session) = (&scene.computer.launch, &scene.computer.session);
    let mut items = vec![item("Start it again", Action::Reset)];
    if session.machine.ram() == Ram::K128 {
        let larger = with_ram(launch, Some(Ram::K640));
        items.push(item("Try it with 640K of RAM", Action::Refit(larger)));
    }
    let others = store::all().into_iter();
    let others =
        others.filter(|(_, it)| !it.is_extension() && it.bytes != session.rom.system.bytes);
    let others = others
        .take(MOST_ROMS)
        .map(|(path, it)| (it.description(), Some(path)));
    let own = (!session.rom.is_builtin).then(|| ("the built-in ROM".into(), None));
    items.extend(others.chain(own).map(|(name, rom)| {
        item(
            format!("Try it on {name}"),
            Action::Refit(with_rom(launch, rom)),
        )
    }));
    items.push(item(
        "Choose another ROM, or cards...",
        go(machine::as_it_is),
    ));
    // Many programs look for a second cartridge.
    if let Some(drive) = Drive::mdv(2).filter(|&it| session.machine.contents(it).is_none()) {
        items.push(item(
            format!("Put something in {drive}..."),
            drives::picker(drive),
        ));
    }
    alert("The program has stopped", reason, items)
}

/// A remedy is offered only if a QL does start with it.
pub fn refusal(reason: &str, action: Option<Action>, scene: &Scene) -> Page {
    let present = &scene.computer.launch;
    let mut items = match action {
        Some(Action::Start(launch)) => remedies(&launch, Action::Start),
        Some(Action::Refit(launch)) => remedies(&launch, Action::Refit),
        Some(Action::Adopt(launch)) => remedies(&launch, Action::Adopt),
        Some(Action::LoadState(path)) => remedies(&present.with_media(&[path]), Action::Start),
        Some(Action::Insert(_, path)) => {
            let alone = Some(present.with_media(&[path])).filter(|it| trial(it).is_ok());
            let lacks_card = alone.is_some() && !scene.computer.session.machine.has_disk_drives();
            let fitted = Action::Refit(with_card(present, CardName::Drives, true));
            let items = [
                alone.map(|it| item("Restart the QL with only that", Action::Start(it))),
                lacks_card.then(|| item("Restart the QL with disk drives", fitted)),
            ];
            items.into_iter().flatten().collect()
        }
        _ => Vec::new(),
    };
    items.push(item("Open another file...", files::to_run(go(home::page))));
    alert("qleap cannot do that", without_options(reason), items)
}

/// The remedies on the page take the place of a last clause about the command line.
fn without_options(reason: &str) -> &str {
    let before = reason.split_once(" --").map_or("", |it| it.0);
    let mut ends = before.rmatch_indices([';', '.']).map(|it| it.0);
    let end = ends.find(|&it| reason[it + 1..].starts_with(' '));
    &reason[..end.unwrap_or(reason.len())]
}

fn remedies(wanted: &Launch, action: fn(Launch) -> Action) -> Vec<Item> {
    match trial(wanted) {
        Ok(()) => return vec![item("Start it all the same", action(wanted.clone()))],
        Err(Error::Resume(_, StateError::NeedsRom { option, .. })) => {
            return vec![find_rom(wanted.clone(), option == "--rom")];
        }
        Err(_) => {}
    }
    let mut as_data = wanted.clone();
    as_data.choices.start = Some(NOTHING.into());
    let others = [
        ("Use 640K of RAM", with_ram(wanted, Some(Ram::K640))),
        ("Use the built-in ROM", with_rom(wanted, None)),
        ("Do without the extension ROM", with_extension(wanted, None)),
        ("Put it in mdv1, and go to SuperBASIC", as_data),
    ];
    let working = others.into_iter().filter(|it| trial(&it.1).is_ok());
    working
        .map(|(label, launch)| item(label, action(launch)))
        .collect()
}

fn find_rom(wanted: Launch, is_system: bool) -> Item {
    let with = if is_system { with_rom } else { with_extension };
    let picker = Picker {
        title: "The state's ROM".into(),
        wanted: if is_system {
            &[Sort::SystemRom]
        } else {
            &[Sort::ExtensionRom]
        },
        then: Box::new(move |_, path| Action::Start(with(&wanted, Some(path))).into()),
        back: go(home::page),
    };
    item("Find that ROM...", files::pick(picker))
}

/// This writes nothing.
fn trial(launch: &Launch) -> Result<(), Error> {
    Computer::start(launch.clone(), None, &mut Vec::new()).map(drop)
}

/// A key that was meant for the QL must do no harm, so the cursor starts on the way out.
fn alert(title: &str, reason: &str, mut items: Vec<Item>) -> Page {
    items.insert(0, item("Carry on", Action::Resume));
    Page {
        style: Style::Alert,
        ..Page::new(title, items, Action::Resume).saying(reason)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_advice_about_options_is_left_out() {
        for (reason, shown) in [
            (
                "a.mdv is too big; use --ram 640, or another ROM",
                "a.mdv is too big",
            ),
            (
                "a: no program. For code give --load-at; or --start",
                "a: no program",
            ),
            ("no drives; --card drives fits them", "no drives"),
            (
                "cannot read a --b.mdv; it has gone",
                "cannot read a --b.mdv; it has gone",
            ),
        ] {
            assert_eq!(without_options(reason), shown);
        }
    }
}
