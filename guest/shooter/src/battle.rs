//! One level: the ship, the raiders, and what they throw at each other.

use core::ops::Range;

use ql_sdk::{Backdrop, Joystick, Key, Map, Object, Ql, Random, Rect, Sheet, Stage, Stick, Thing};

use crate::panel::{Panel, Player};
use crate::{BANG, BLAST, BOMB, HURT, RAIDER, SHIP, SHOT, ZAP};

const FIELD: Rect = Rect::new(0, 16, 512, 240);
const SIZE: (i16, i16) = (32, 16);
/// How high the ship may fly.
const CEILING: i16 = 160;

// Each object's place on the stage.
const HERO: usize = 0;
const RAIDERS: Range<usize> = 1..5;
const SHOTS: Range<usize> = 5..7;
const BOMBS: Range<usize> = 7..10;
const OBJECTS: usize = 10;

// Times, in pictures.
const RELOADING: u8 = 8;
const BURNING: u8 = 6;
const SHIELDED: u8 = 40;

#[derive(PartialEq)]
pub enum Ending {
    Won,
    Lost,
}

#[derive(Clone, Copy, Default)]
struct Raider {
    kind: u16,
    across: i16,
    down: i16,
    /// How long it has yet to burn, once it is hit.
    burning: u8,
}

struct Battle<'a> {
    stage: Stage<'static, OBJECTS>,
    raiders: [Raider; RAIDERS.end],
    player: &'a mut Player,
    random: Random,
    reloading: u8,
    shielded: u8,
}

#[inline(never)]
pub fn fight(
    ql: &mut Ql,
    tiles: Sheet<'static>,
    map: &Map,
    player: &mut Player,
    level: u8,
) -> Ending {
    let mut panels = [(); 2].map(|()| {
        let panel = Panel::new(&mut ql.screen, player, level);
        ql.show();
        panel
    });
    let mut battle = Battle {
        stage: Stage::new(Backdrop::tiles(tiles, FIELD, map.tiles)),
        raiders: Default::default(),
        player,
        random: Random::new(ql.frames()),
        reloading: 0,
        shielded: 0,
    };
    battle.stage.objects[HERO] = Object::new(SHIP.frame(0), 240, 216);
    let (mut things, mut screen) = (map.things(), 0);
    // 25 pictures a second. `--lint` says if the game cannot keep that up.
    ql.set_pace(2);
    let ending = loop {
        if battle.stage.objects[RAIDERS]
            .iter()
            .all(|it| it.figure.is_none())
        {
            let wave = RAIDERS
                .zip(&mut things)
                .map(|(place, thing)| battle.launch(place, thing));
            if wave.count() == 0 {
                break Ending::Won;
            }
        }
        if battle.player.lives == 0 || ql.keyboard.next_tap() == Some(Key::Esc) {
            break Ending::Lost;
        }
        let stick = ql.keyboard.stick(Joystick::Cursor);
        battle.fly(ql, stick);
        battle.move_raiders(level);
        battle.move_shots(ql);
        battle.move_bombs(ql);
        panels[screen].update(&mut ql.screen, battle.player);
        battle.stage.show_all(ql);
        screen ^= 1;
    };
    ql.set_pace(0);
    ending
}

impl Battle<'_> {
    fn launch(&mut self, place: usize, Thing { kind, x, y }: Thing) {
        let (kind, way) = (kind.min(2), if x < 128 { 1 } else { -1 });
        let (across, down) = [(2, 0), (4, 1), (6, 2)][usize::from(kind)];
        self.raiders[place] = Raider {
            kind,
            across: way * across,
            down,
            burning: 0,
        };
        // The map counts in pixels, each of which is two coordinates wide.
        let (x, y) = (
            (2 * x).clamp(0, FIELD.right() - SIZE.0),
            (FIELD.y + y).clamp(FIELD.y, CEILING - SIZE.1),
        );
        self.stage.objects[place] = Object::new(RAIDER.frame(kind as u8), x, y);
    }

    fn fly(&mut self, ql: &mut Ql, stick: Stick) {
        let ship = &mut self.stage.objects[HERO];
        ship.x = (ship.x + 6 * stick.x).clamp(0, FIELD.right() - SIZE.0);
        ship.y = (ship.y + 3 * stick.y).clamp(CEILING, FIELD.bottom() - SIZE.1);
        self.shielded = self.shielded.saturating_sub(1);
        ship.figure = Some(if self.shielded & 4 == 0 {
            SHIP.frame(0)
        } else {
            BLAST.frame(0)
        });
        self.reloading = self.reloading.saturating_sub(1);
        let (x, y) = (ship.x + 14, ship.y - 6);
        if stick.fire && self.reloading == 0 && self.add(SHOTS, Object::new(SHOT.frame(0), x, y)) {
            self.reloading = RELOADING;
            ql.speaker.play(ZAP);
        }
    }

    /// Puts an object in a free place, if there is one.
    fn add(&mut self, places: Range<usize>, object: Object<'static>) -> bool {
        let free = self.stage.objects[places]
            .iter_mut()
            .find(|it| it.figure.is_none());
        free.map(|it| *it = object).is_some()
    }

    fn move_raiders(&mut self, level: u8) {
        for (object, raider) in self.stage.objects[RAIDERS]
            .iter_mut()
            .zip(&mut self.raiders[RAIDERS])
        {
            if raider.burning > 0 {
                raider.burning -= 1;
                object.figure = (raider.burning > 0)
                    .then(|| BLAST.frame(u8::from(raider.burning < BURNING / 2)));
            } else {
                bounce(
                    &mut object.x,
                    &mut raider.across,
                    0..FIELD.right() - SIZE.0 + 1,
                );
                bounce(
                    &mut object.y,
                    &mut raider.down,
                    FIELD.y..CEILING - SIZE.1 + 1,
                );
            }
        }
        let place = RAIDERS.start + usize::from(self.random.below(96 >> level.min(3)));
        if let Some(&Object {
            figure: Some(_),
            x,
            y,
            ..
        }) = self.stage.objects[..RAIDERS.end].get(place)
        {
            self.add(BOMBS, Object::new(BOMB.frame(0), x + 12, y + SIZE.1));
        }
    }

    fn move_shots(&mut self, ql: &mut Ql) {
        let (others, shots) = self.stage.objects[..SHOTS.end].split_at_mut(SHOTS.start);
        for shot in shots.iter_mut().filter(|it| it.figure.is_some()) {
            shot.y -= 10;
            let mut raiders = others[RAIDERS].iter().zip(&mut self.raiders[RAIDERS]);
            if let Some((_, raider)) =
                raiders.find(|(object, raider)| shot.touches(object) && raider.burning == 0)
            {
                (raider.burning, shot.figure) = (BURNING, None);
                self.player.score += 10 * (raider.kind + 1);
                ql.speaker.play(BANG);
            } else if shot.y < FIELD.y {
                shot.figure = None;
            }
        }
    }

    fn move_bombs(&mut self, ql: &mut Ql) {
        let ship = self.stage.objects[HERO];
        for bomb in self.stage.objects[BOMBS]
            .iter_mut()
            .filter(|it| it.figure.is_some())
        {
            bomb.y += 4;
            if self.shielded == 0 && bomb.touches(&ship) {
                (self.shielded, bomb.figure) = (SHIELDED, None);
                self.player.lives -= 1;
                ql.speaker.play(HURT);
            } else if bomb.area().bottom() > FIELD.bottom() {
                bomb.figure = None;
            }
        }
    }
}

fn bounce(place: &mut i16, speed: &mut i16, room: Range<i16>) {
    match *place + *speed {
        next if room.contains(&next) => *place = next,
        _ => *speed = -*speed,
    }
}
