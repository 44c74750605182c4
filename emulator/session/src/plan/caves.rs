//! Caves, the second built-in game, with a user's caves.

use qleap_bdcff::CaveSet;
use qleap_caves_rules::recipe::{BOOK_BYTES, ELSEWHERE, MARK, ROOM};
use qleap_media::{Cartridge, EditError, File, Volume};

use super::medium::Built;
use super::notice::{Notice, PlanError};

/// More would hide the first, and a large set made for another game may have hundreds.
const MOST_TOLD: usize = 100;

pub fn is_cave_file(file_name: &str, bytes: &[u8]) -> bool {
    file_name.to_lowercase().ends_with(".bd") || qleap_bdcff::is_bdcff(bytes)
}

/// The game, with the caves of a BDCFF file in place of its own.
pub fn game(name: &str, bytes: &[u8], notices: &mut Vec<Notice>) -> Result<Built, PlanError> {
    let mut set = CaveSet::read(bytes)?;
    let book = set.pack();
    let refusals = (1..).zip(&set.entries).filter_map(|(number, entry)| {
        let problem = entry.cave.as_ref().err()?.clone();
        Some(Notice::CaveLeftOut(
            name.into(),
            problem,
            number,
            entry.name.clone(),
        ))
    });
    let warnings = (set.warnings.iter()).map(|problem| Notice::Cave(name.into(), problem.clone()));
    let mut faults = refusals.chain(warnings);
    notices.extend(faults.by_ref().take(MOST_TOLD));
    if let more @ 1.. = faults.count() {
        notices.push(Notice::MoreFaults(name.into(), more));
    }
    if set.entries.iter().all(|entry| entry.cave.is_err()) {
        return Err(PlanError::NoCaves);
    }

    let game = Volume::read(&Cartridge::from_qlay(qleap_roms::CAVES)?).map_err(EditError::from)?;
    let mut files: Vec<_> = game.entries.into_iter().map(|entry| entry.file).collect();
    let is_large = book.len() > ROOM;
    let own = if is_large {
        [MARK, &ELSEWHERE].concat()
    } else {
        book.clone()
    };
    let mut end = 0;
    for file in &mut files {
        if let Some(start) = file.contents.windows(MARK.len()).position(|it| it == MARK) {
            end = start + own.len();
            file.contents[start..end].copy_from_slice(&own);
        }
    }
    // There is no room for a large book beside two screens in 128K.
    if is_large {
        let lines =
            format!("115 book=RESPR({BOOK_BYTES}):LBYTES mdv1_book,book:POKE_L base+{end},book\n");
        files
            .iter_mut()
            .filter(|it| it.is_named("boot"))
            .for_each(|it| it.contents.extend(lines.bytes()));
        files.push(File::data("book", book));
    }
    Ok(Built {
        cartridge: Cartridge::from_files(&game.name, &files)?,
        needs_expansion: is_large,
    })
}
