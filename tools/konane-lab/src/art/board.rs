//! Stones, the hollows they sit in, the marks on them, and borders.

use super::picture::{Colour, Colour::*, LINE, Picture};
use super::shape::{Point, Shape, around, disc, length, rod, slab};

const PLAYERS: [Colour; 2] = [Red, Green];

/// A polished ball, lit from the top left. Two black bands may curve round it.
pub fn ball(picture: &mut Picture, centre: Point, radius: f32, colour: Colour, is_banded: bool) {
    picture.part(disc(centre, radius), colour, |(x, y)| {
        let (x, y) = ((x - centre.0) / radius, (y - centre.1) / radius);
        let z = (1.0 - x * x - y * y).max(0.0).sqrt();
        let diffuse = 0.2 + 0.92 * (0.66 * z - 0.5 * x - 0.56 * y).max(0.0);
        let glint = (1.0 - length((x + 0.36, y + 0.4)) / 0.4).max(0.0);
        let latitude = (y - 0.22 * z + 0.1).abs();
        colour.lit(match is_banded {
            true if (0.15..0.41).contains(&latitude) => 0.0,
            // Deep shadow would blur the bands.
            true => (diffuse + 0.4).min(1.0) + 1.7 * glint,
            false => diffuse.min(1.0) + 1.7 * glint,
        })
    });
}

/// A player's stone. Green's are banded, for those who cannot tell the colours apart.
pub fn stone(picture: &mut Picture, centre: Point, radius: f32, colour: Colour) {
    ball(picture, centre, radius, colour, colour == Green);
}

/// A hollow, whose far wall catches the light.
fn hollow(picture: &mut Picture, radius: f32) {
    let centre = picture.centre();
    let bowl = disc(centre, radius);
    picture.shade(bowl, |(x, y)| {
        let offset = ((x - centre.0) / radius, (y - centre.1) / radius);
        White.lit(0.26 * (offset.0 + offset.1) * length(offset))
    });
    picture.shade(bowl.rim(3.0), |_| White.lit(0.5));
}

/// A player's mark. Green's has a band, as its stones have.
fn dot(picture: &mut Picture, radius: f32, colour: Colour) {
    let centre = picture.centre();
    picture.fill(disc(centre, radius), colour);
    if colour == Green {
        picture.fill(slab(centre, (radius, LINE / 2.0), 0.0), Black);
    }
}

fn stone_radius(picture: &Picture) -> f32 {
    picture.centre().1 * 0.87
}

/// Opaque squares. Six for each player: a stone, one that can move, a place where it can land,
/// the track of its last move, and two stages of its shattering. Then an empty hollow.
pub fn tiles(width: usize, height: usize) -> Picture {
    Picture::sheet((width, height), Black, 13, |tile, index| {
        let (centre, radius) = (tile.centre(), stone_radius(tile));
        let Some(&colour) = PLAYERS.get(index / 6) else {
            return hollow(tile, radius * 0.66);
        };
        match index % 6 {
            0 => stone(tile, centre, radius, colour),
            1 => {
                tile.fill(disc(centre, radius + 4.0), White);
                stone(tile, centre, radius - 5.0, colour);
            }
            2 => {
                tile.fill(disc(centre, radius * 0.72).rim(4.0), White);
                dot(tile, radius * 0.36, colour);
            }
            3 => {
                hollow(tile, radius * 0.66);
                dot(tile, radius * 0.2, colour);
            }
            4 => burst(tile, colour, 0.3 * radius..0.8 * radius, 0.16 * radius),
            _ => {
                hollow(tile, radius * 0.66);
                burst(tile, colour, 0.9 * radius..1.05 * radius, 0.08 * radius);
            }
        }
    })
}

/// Masked squares: each player's stone, then the cursor.
pub fn overlays(width: usize, height: usize) -> Picture {
    Picture::sheet((width, height), Transparent, 3, |overlay, index| {
        let (centre, radius) = (overlay.centre(), stone_radius(overlay));
        if let Some(&colour) = PLAYERS.get(index) {
            stone(overlay, centre, radius, colour);
        } else {
            let sides = |(x, y): Point| {
                ((x - centre.0).abs() - centre.0).min((y - centre.1).abs() - centre.1)
                    + radius * 0.55
            };
            overlay.fill(slab(centre, centre, 6.0).rim(6.0).without(sides), White);
        }
    })
}

fn burst(picture: &mut Picture, colour: Colour, reach: std::ops::Range<f32>, thickness: f32) {
    for ray in 0..10 {
        let point = |radius| around(picture.centre(), radius, ray as f32 / 10.0);
        picture.fill(
            rod(point(reach.start), point(reach.end), thickness),
            [colour, White][ray % 2],
        );
    }
}

/// Small squares for diagrams and scores: each player's stone, a hollow, and an arrow.
pub fn pebbles() -> Picture {
    Picture::sheet((24, 16), Black, 4, |pebble, index| match index {
        0 | 1 => stone(pebble, pebble.centre(), 20.5, PLAYERS[index]),
        2 => hollow(pebble, 15.0),
        _ => {
            for tail in [(8.0, 0.0), (28.0, -11.0), (28.0, 11.0)] {
                let arrow = rod(tail, (40.0, 0.0), 3.0).moved((0.0, 8.0 * LINE));
                pebble.fill(arrow, White);
            }
        }
    })
}

/// Two borders, each cut into three rows of three pieces: the shark's teeth of kapa cloth, and
/// a plain line.
pub fn borders() -> Picture {
    Picture::sheet((8, 6), Black, 18, |piece, index| {
        let (column, row) = (index % 3, index / 3 % 3);
        let outline = slab(
            (24.0 - 16.0 * column as f32, (9.0 - 6.0 * row as f32) * LINE),
            (24.0, 9.0 * LINE),
            14.0,
        );
        if index >= 9 {
            return piece.fill(outline.grown(-2.6).rim(3.0), White);
        }
        let tooth = |(x, y): Point| match (column, row) {
            (1, _) => (x - 8.0).abs() * 1.5,
            (_, 1) => (y - 3.0 * LINE).abs() * 1.4,
            _ => 4.0,
        };
        piece.shade(outline.rim(16.0), |point| {
            Red.lit(if -outline(point) + tooth(point) < 16.0 {
                1.0
            } else {
                0.0
            })
        });
    })
}
