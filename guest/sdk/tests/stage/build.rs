//! The games' art, of both modes and of odd sizes.

use qleap_assets::{Assets, Error, Mode};

fn main() -> Result<(), Error> {
    Assets::new(Mode::Eight)
        .grid("TILES", "../../../shooter/art/tiles.png", 8, 1)?
        .sprite("STRIP", "../../../shooter/art/tiles.png")?
        .sprite("PLAIN_SHOT", "../../../shooter/art/shot.png")?
        .figures(true)
        .sheet("RAIDERS", "../../../shooter/art/raiders.png", 3)?
        .sheet("BLAST", "../../../shooter/art/blast.png", 2)?
        .sprite("SHOT", "../../../shooter/art/shot.png")?
        .grid("BAR", "../../../shooter/art/tiles.png", 2, 4)?
        .mode(Mode::Four)
        .sheet("STONES", "../../../konane/art/overlays-6.png", 3)?
        .write()
}
