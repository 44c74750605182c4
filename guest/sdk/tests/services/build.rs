//! Notes that are long, and a chord.

use qleap_assets::{Assets, Error, Mode};

fn main() -> Result<(), Error> {
    Assets::new(Mode::Four)
        .tune("LONG", 60, "A3/1+4")?
        .tune("STEPS", 120, "C3/8 D3 E3 F3 G3 A3 B3 C4")?
        .song("CHORD", 60, &["A3/1", "E4/1", "A5/2"])?
        .write()
}
