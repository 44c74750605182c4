//! Moves seeded objects in and around a stage, on one screen and on two, and compares the screen
//! with what drawing everything afresh gives.
#![no_std]

use ql_sdk::{
    Backdrop, Canvas, Figure, Ink, Object, Ql, Random, Rect, Sheet, Sprite, Stage, log, reserve,
    unpack, verdict,
};

ql_sdk::include_assets!();
ql_sdk::entry!(main);

const OBJECTS: usize = 20;
/// Both stages, and some of what is around them.
const SEEN: Rect = Rect::new(0, 0, 320, 80);
const OF_TILES: Rect = Rect::new(24, 5, 256, 64);
const WORDS: usize = 40 * 80;

struct Test {
    ql: Ql,
    random: Random,
    tiles: Sheet<'static>,
    wanted: Canvas<'static>,
    found: Canvas<'static>,
    words: [*const [u16]; 2],
}

fn main(ql: Ql) {
    let (wanted, found) = (reserve!(WORDS), reserve!(WORDS));
    let words = [&raw const *wanted, &raw const *found];
    let (wanted, found, picture) = (
        Canvas::new(wanted, SEEN),
        Canvas::new(found, SEEN),
        unpack!(STRIP).frame(0),
    );
    let mut test = Test {
        ql,
        random: Random::new(7),
        tiles: unpack!(TILES),
        wanted,
        found,
        words,
    };
    assert_eq!(unpack!(PLAIN_SHOT).frame(0).at(1, 2), Rect::new(1, 2, 4, 6));
    for screens in [1, 2] {
        assert!(screens == 1 || test.ql.double_buffer().is_ok());
        test.stage(None);
        test.stage(Some(picture));
    }
    test.collisions();
    log!("every case agrees");
    verdict(0);
}

impl Test {
    fn below(&mut self, limit: u16) -> i16 {
        self.random.below(limit) as i16
    }

    fn object(&mut self, spread: (u16, u16)) -> Object<'static> {
        let frame = self.below(3) as u8;
        let figures = [
            RAIDERS.frame(frame),
            BLAST.frame(frame % 2),
            SHOT.frame(0),
            BAR.frame(frame + 5),
            STONES.frame(frame),
        ];
        let figure: Option<Figure> = figures.get(self.below(7) as usize).copied();
        Object {
            figure,
            x: self.below(spread.0) - 40,
            y: self.below(spread.1) - 25,
            depth: self.below(3) - 1,
        }
    }

    fn stage(&mut self, picture: Option<Sprite<'static>>) {
        let mut frames = [0; 32].map(|_| self.below(8) as u8);
        let (backdrop, area) = match picture {
            Some(picture) => (Backdrop::picture(picture, 16, 30), picture.at(16, 30)),
            None => (Backdrop::tiles(self.tiles, OF_TILES, &frames), OF_TILES),
        };
        for _ in 0..2 {
            self.ql.screen.fill(SEEN, Ink::GREEN);
            self.ql.show();
        }
        let mut stage: Stage<OBJECTS> = Stage::new(backdrop);
        for case in 0..40 {
            for object in &mut stage.objects {
                match self.below(6) {
                    0 => *object = self.object((340, 110)),
                    1 | 2 => {
                        (object.x, object.y) =
                            (object.x + self.below(15) - 7, object.y + self.below(7) - 3)
                    }
                    _ => {}
                }
            }
            for _ in (0..self.below(12)).filter(|_| picture.is_none()) {
                let (place, frame) = (self.below(32), self.below(8) as u8);
                frames[place as usize] = frame;
                stage.set_tile(place as u8 % 8, place as u8 / 8, frame);
                assert_eq!(
                    stage
                        .backdrop()
                        .tile_at(area.x + place % 8 * 32 + 31, area.y + place / 8 * 16),
                    Some(frame)
                );
            }
            if case == 20 {
                assert!(self.ql.load("absent", &mut []).is_err());
            }
            stage.show(&mut self.ql);
            if self.ql.has_two_screens() {
                stage.show(&mut self.ql);
            }

            self.wanted.fill(SEEN, Ink::GREEN);
            let mut canvas = self.wanted.within(area);
            match picture {
                Some(picture) => canvas.draw(picture, area.x, area.y),
                None => (0..).zip(frames).for_each(|(place, it)| {
                    canvas.draw(
                        self.tiles.frame(it),
                        area.x + place % 8 * 32,
                        area.y + place / 8 * 16,
                    )
                }),
            }
            for object in [1, 0, -1]
                .iter()
                .flat_map(|&depth| stage.objects.iter().filter(move |it| it.depth == depth))
            {
                object
                    .figure
                    .inspect(|it| canvas.draw(it.sprite(), object.x, object.y));
            }
            // In two parts, which also checks `copy_part`.
            self.found
                .copy_part(&self.ql.screen, Rect::new(-8, -3, 112, 300), -8, -3);
            self.found
                .copy_part(&self.ql.screen, Rect::new(104, 0, 600, 80), 104, 0);
            assert!(self.are_same(), "case {case} on {area:?}");
        }
    }

    fn are_same(&self) -> bool {
        // SAFETY: nothing is drawing on them.
        unsafe { *self.words[0] == *self.words[1] }
    }

    fn collisions(&mut self) {
        let mut hits = 0;
        for case in 0..150 {
            let [a, b] = [(); 2].map(|()| self.object((70, 35)));
            let [a, b] = [a, b].map(|it| Object {
                x: (it.x & !1) + 60,
                y: it.y + 25,
                ..it
            });
            assert_eq!(a.touches(&b), a.area().touches(b.area()), "case {case}");
            let solid = [a, b].map(|it| self.solid(&it));
            let has_common = solid[0].iter().zip(&solid[1]).any(|(a, b)| a & b != 0);
            assert_eq!(a.hits(&b), has_common, "case {case}");
            hits += u16::from(has_common);
        }
        assert!(hits > 10);
    }

    /// The bits that an object gives the same value over black and over white.
    fn solid(&mut self, object: &Object) -> [u16; WORDS] {
        for (canvas, ink) in [
            (&mut self.wanted, Ink::BLACK),
            (&mut self.found, Ink::WHITE),
        ] {
            canvas.fill(SEEN, ink);
            object
                .figure
                .inspect(|it| canvas.draw(it.sprite(), object.x, object.y));
        }
        // SAFETY: nothing is drawing on them.
        core::array::from_fn(|it| unsafe { !((*self.words[0])[it] ^ (*self.words[1])[it]) })
    }
}
