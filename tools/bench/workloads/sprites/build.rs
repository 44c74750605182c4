//! The shooter's tiles, some music, and a ball that fills its square.

use qleap_assets::{Assets, Error, Mode};

fn main() -> Result<(), Error> {
    Assets::new(Mode::Eight)
        .grid("TILES", "../../../../guest/shooter/art/tiles.png", 8, 1)?
        .tune(
            "MUSIC",
            140,
            "C3/8 E3 G3 E3 | A2 C3 E3 C3 | F3 A3 C4 A3 | G3 B3 D4 -",
        )?
        .figures(true)
        .sprite("BALL", "ball.png")?
        .write()
}
