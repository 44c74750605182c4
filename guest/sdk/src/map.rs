//! Maps that were made in Tiled.

/// A map, as `qleap-assets` has compiled it for a constant or a file.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    /// How many tiles it has across.
    pub columns: u16,
    /// How many it has down.
    pub rows: u16,
    /// The frame of each tile, in reading order. An empty place has frame 0.
    pub tiles: &'a [u8],
    things: &'a [[u8; 6]],
}

/// One of the objects that were placed on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    /// Its class, if that is a number, or else the frame of its tile, or else 0.
    pub kind: u16,
    /// Its left edge, in the map's pixels.
    pub x: i16,
    /// Its top edge.
    pub y: i16,
}

impl<'a> Map<'a> {
    /// `None` unless the bytes are a whole map.
    pub const fn new(bytes: &'a [u8]) -> Option<Self> {
        let [a, b, c, d, rest @ ..] = bytes else {
            return None;
        };
        let (columns, rows) = (u16::from_be_bytes([*a, *b]), u16::from_be_bytes([*c, *d]));
        let Some((tiles, things)) = rest.split_at_checked(columns as usize * rows as usize) else {
            return None;
        };
        match things.as_chunks() {
            (things, []) => Some(Self {
                columns,
                rows,
                tiles,
                things,
            }),
            _ => None,
        }
    }

    /// Its objects, layer by layer.
    pub fn things(&self) -> impl Iterator<Item = Thing> + use<'a> {
        self.things.iter().map(|&[a, b, c, d, e, f]| Thing {
            kind: u16::from_be_bytes([a, b]),
            x: i16::from_be_bytes([c, d]),
            y: i16::from_be_bytes([e, f]),
        })
    }
}
