//! Turns the art and the music into constants for `src`.

use qleap_assets::{Assets, Error, Mode};

const MELODY: &str =
    "A3/4 C4/8 E4 D4/4 C4 | B3/4. G3/8 B3/2 | F3/4 A3/8 C4 B3/4 A3 | G#3/4. B3/8 E4/2";
const CHORDS: &str = "E3/1 D3 C3 B2";
const BASS: &str = "A1/4 A2 A1 A2 | G1 G2 G1 G2 | F1 F2 F1 F2 | E1 E2 E1 E2";

fn main() -> Result<(), Error> {
    Assets::new(Mode::Eight)
        .grid("TILES", "art/tiles.png", 8, 1)?
        .song("THEME", 132, &[MELODY, CHORDS, BASS])?
        .tune("ZAP", 400, "G4/16")?
        .tune("BANG", 300, "G3/16 C3")?
        .tune("HURT", 200, "E3/8 C3/4")?
        .figures(true)
        .sprite("SHIP", "art/ship.png")?
        .sprite("SHOT", "art/shot.png")?
        .sprite("BOMB", "art/bomb.png")?
        .sheet("RAIDER", "art/raiders.png", 3)?
        .sheet("BLAST", "art/blast.png", 2)?
        .write()
}
