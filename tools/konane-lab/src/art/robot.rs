//! The opponent, a robot of the seventies. Its eyes, mouth and lamps are drawn over its body.

use super::board::ball;
use super::picture::{Colour, Colour::*, LINE, Picture, Tone};
use super::shape::{Point, Shape, around, below, disc, path, rod, slab, wave};

/// Light on an upright cylinder, with a bright streak left of its middle.
fn cylinder(colour: Colour, middle: f32, radius: f32) -> impl Fn(Point) -> Tone {
    move |(x, _)| {
        let across = (x - middle) / radius + 0.45;
        let streak = (1.0 - across.abs() * 6.0).max(0.0);
        colour.lit(1.0 - 0.55 * across.abs() + 0.7 * streak)
    }
}

pub fn body() -> Picture {
    let mut robot = Picture::new(128, 96, Black);
    for side in [-1.0, 1.0] {
        let x = 128.0 + side * 104.0;
        robot.fill(
            path(&[(x + side * 6.0, 81.0), (x + side * 12.0, 32.0)], 2.0),
            White,
        );
        robot.fill(disc((x + side * 12.0, 29.0), 7.0), Green);
        robot.part(slab((x, 101.0), (18.0, 27.0), 10.0), Red, |(_, y)| {
            Red.lit(1.5 - (y - 74.0) / 43.0)
        });
    }
    robot.part(
        slab((128.0, 38.0), (34.0, 36.0), 34.0),
        Red,
        cylinder(Red, 128.0, 34.0),
    );
    for y in [70.0 * LINE, 66.0 * LINE] {
        robot.part(
            slab((128.0, y), (40.0, 2.0 * LINE), 5.0),
            White,
            cylinder(White, 128.0, 40.0),
        );
    }

    robot.part(
        slab((128.0, 105.0), (94.0, 68.5), 30.0),
        White,
        cylinder(White, 128.0, 94.0),
    );
    robot.part(
        slab((128.0, 32.0 * LINE), (82.0, 11.0 * LINE), 22.0),
        Red,
        |_| Black.lit(0.0),
    );
    robot.fill(slab((128.0, 53.0 * LINE), (56.0, 17.0), 9.0), Black);
    for x in [54.0, 202.0] {
        robot.part(disc((x, 53.5 * LINE), 5.0), White, |_| White.lit(1.0));
    }

    robot.part(
        slab((128.0, 267.0), (124.0, 70.0), 50.0),
        Red,
        cylinder(Red, 128.0, 124.0),
    );
    robot.part(
        slab((128.0, 90.0 * LINE), (40.0, 12.0 * LINE), 8.0),
        White,
        |_| Black.lit(0.0),
    );
    for x in [54.0, 202.0] {
        let hub = (x, 86.5 * LINE);
        robot.part(disc(hub, 22.0), White, |_| White.lit(1.0));
        for spoke in 0..3 {
            robot.fill(
                disc(around(hub, 11.5, x / 100.0 + spoke as f32 / 3.0), 6.0),
                Black,
            );
        }
    }
    robot
}

/// Looking ahead, left, right, up left, up right and down left; then shut, glad and beaten.
pub fn eyes() -> Picture {
    const GAZES: [Point; 6] = [
        (0.0, 0.0),
        (-10.0, 0.0),
        (10.0, 0.0),
        (-8.0, -2.0 * LINE),
        (8.0, -2.0 * LINE),
        (-8.0, 2.0 * LINE),
    ];
    Picture::sheet((64, 16), Black, 9, |eyes, index| {
        let y = eyes.centre().1;
        for x in [28.0, 100.0] {
            match index {
                0..6 => {
                    let pupil = (x + GAZES[index].0, y + GAZES[index].1);
                    let ball = disc((x, y), y);
                    eyes.fill(ball, White);
                    eyes.fill(disc(pupil, 13.0).within(ball), Green);
                    eyes.fill(disc(pupil, 9.0), Black);
                    eyes.fill(disc((pupil.0 - 3.0, pupil.1 - 4.0), 3.0), White);
                }
                6 => eyes.fill(rod((x - 20.0, y + LINE), (x + 20.0, y + LINE), 3.0), White),
                7 => eyes.fill(disc((x, 29.0), 22.0).rim(8.0).without(below(33.0)), Green),
                _ => {
                    for dy in [-15.0, 15.0] {
                        eyes.fill(rod((x - 15.0, y - dy), (x + 15.0, y + dy), 4.5), Red);
                    }
                }
            }
        }
    })
}

/// A row of lights: at rest, two shapes of speech, a smile and a frown.
pub fn mouths() -> Picture {
    Picture::sheet((48, 10), Black, 5, |mouth, index| {
        for bar in 0..8 {
            let across = (bar as f32 - 3.5) / 3.5;
            let bend = 15.0 * across * across;
            let (y, half_height): Point = match index {
                0 => (15.0, 3.0),
                1 | 2 => (
                    15.0,
                    9.0 + 5.0 * wave(bar as f32 * 0.29 + index as f32 * 0.5),
                ),
                3 => (22.5 - bend, 4.5),
                _ => (7.5 + bend, 4.5),
            };
            let colour = if index == 4 { Red } else { Green };
            mouth.fill(
                slab(
                    (6.0 + 12.0 * bar as f32, y * LINE / 3.0),
                    (4.0, half_height * LINE / 3.0),
                    0.0,
                ),
                colour,
            );
        }
    })
}

/// The chest panel, in four patterns.
pub fn lamps() -> Picture {
    Picture::sheet((32, 14), Black, 4, |panel, index| {
        for lamp in 0..6 {
            let centre = (
                11.0 + 21.0 * (lamp % 3) as f32,
                (3.5 + 7.0 * (lamp / 3) as f32) * LINE,
            );
            match (lamp * 3 + index) % 4 {
                0 => panel.fill(disc(centre, 8.0), White),
                1 => panel.fill(disc(centre, 3.0), Red),
                phase => ball(panel, centre, 8.0, [Red, Green][phase % 2], false),
            }
        }
    })
}
