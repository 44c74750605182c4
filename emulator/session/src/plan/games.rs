//! The built-in games' cartridges.

use qleap_machine::Contents;
use qleap_media::{Cartridge, EditError, Volume};

use super::choices::Game;
use super::medium::{Medium, Origin};
use super::notice::PlanError;
use super::single::Keeper;

/// With a keeper, it has the files that the game has saved, though that was an earlier release of it.
pub(super) fn medium(game: Game, keeper: Option<&dyn Keeper>) -> Result<Medium, PlanError> {
    let (name, image) = match game {
        Game::Konane => ("konane", qleap_roms::KONANE),
        Game::Caves => ("caves", qleap_roms::CAVES),
    };
    let mut cartridge = Cartridge::from_qlay(image).expect("the games' images are sound");
    let Some(keeper) = keeper else {
        return Ok(Medium::made(cartridge, name));
    };
    let key = format!("builtin_{name}");
    if let Some((Contents::Tape(kept), _)) = keeper.saved(&key).map_err(PlanError::Saved)? {
        let files = Volume::read(&kept)
            .map_err(EditError::from)?
            .entries
            .into_iter()
            .map(|it| it.file);
        cartridge = cartridge.with_files(&Vec::from_iter(
            files.filter(|it| !it.is_named("boot") && !it.is_named(name)),
        ))?;
    }
    Ok(Medium {
        origin: Origin::Kept(key),
        ..Medium::made(cartridge, name)
    })
}
