//! The colours in which emulators show a QL.

/// How far a channel may be from its ideal level. Filters work with 7 or 8 bits of fraction.
pub const NOISE: u8 = 6;

/// The same in a capture that has been resized or compressed.
pub const CLOSE: u8 = 24;

pub struct Palette {
    pub name: &'static str,
    /// By colour number.
    pub colours: [[u8; 3]; 8],
}

pub const FULL: Palette = guns("full", 0xFF);

pub static ALL: [Palette; 4] = [
    FULL,
    guns("muted", 0xB0),
    // sQLux's yellow has no blue even here.
    Palette {
        name: "grey",
        colours: [
            [0; 3],
            [0x12; 3],
            [0x36; 3],
            [0x48; 3],
            [0xB6; 3],
            [0xC8; 3],
            [0xEC, 0xEC, 0],
            [0xFF; 3],
        ],
    },
    // A Mac saves a grab in the colours of its display.
    Palette {
        name: "display-p3",
        colours: [
            [0; 3],
            [0, 0, 0xF5],
            [0xEA, 0x33, 0x23],
            [0xEA, 0x33, 0xF7],
            [0x75, 0xFB, 0x4C],
            [0x75, 0xFB, 0xFD],
            [0xFF, 0xFF, 0x54],
            [0xFF; 3],
        ],
    },
];

const fn guns(name: &'static str, on: u8) -> Palette {
    let colours = [
        [0; 3],
        [0, 0, on],
        [on, 0, 0],
        [on, 0, on],
        [0, on, 0],
        [0, on, on],
        [on, on, 0],
        [on; 3],
    ];
    Palette { name, colours }
}

impl Palette {
    /// The number of the closest colour, and how far away that is.
    pub fn nearest(&self, pixel: [u8; 3]) -> (u8, u8) {
        (0..)
            .zip(&self.colours)
            .map(|(number, &colour)| (number, distance(pixel, colour)))
            .min_by_key(|&(_, distance)| distance)
            .unwrap_or_default()
    }

    pub fn white(&self) -> u8 {
        self.colours[7][0]
    }

    pub fn has(&self, pixel: [u8; 3]) -> bool {
        self.nearest(pixel).1 <= NOISE
    }
}

/// The palettes of an approximate reading. The greys are too close together for one.
fn coloured() -> &'static [Palette] {
    &ALL[..2]
}

pub fn is_like_ql(pixel: [u8; 3]) -> bool {
    coloured().iter().any(|it| it.nearest(pixel).1 <= CLOSE) || ALL.iter().any(|it| it.has(pixel))
}

/// The palette for an approximate reading of these pixels. Blur dims thin lines, so only those
/// that are level with their neighbours count.
pub fn likeliest(pixels: &[[u8; 3]]) -> &'static Palette {
    let level = pixels.windows(3).step_by(7);
    let level = level.filter(|it| distance(it[0], it[1]).max(distance(it[1], it[2])) <= NOISE);
    let strays = |palette: &&Palette| {
        let is_stray = |it: &&[[u8; 3]]| palette.nearest(it[1]).1 > CLOSE;
        level.clone().filter(is_stray).count()
    };
    coloured().iter().min_by_key(strays).unwrap_or(&ALL[0])
}

/// The greatest difference in any channel.
pub fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    (a[0].abs_diff(b[0]))
        .max(a[1].abs_diff(b[1]))
        .max(a[2].abs_diff(b[2]))
}
