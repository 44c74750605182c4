//! Bounces more and more sprites over tiles, with music and keys, until a picture is late.
//! A key at the start has it move just 16 on two screens, for `--lint` to judge.
#![no_std]

use ql_sdk::{Backdrop, Joystick, Mode, Object, Ql, Random, Rect, Stage, log, unpack, verdict};

ql_sdk::include_assets!();
ql_sdk::entry!(main);

const MOST: usize = 20;
const STEADY: usize = 16;
const PICTURES: u32 = 250;

fn main(mut ql: Ql) {
    let (tiles, ball) = (unpack!(TILES), BALL.frame(0));
    log!("ready");
    (0..100).for_each(|_| ql.wait_frame());
    let is_steady = ql.keyboard.next_tap().is_some();
    let mut random = Random::new(1);
    let frames: [u8; 256] = core::array::from_fn(|_| random.below(8) as u8);
    let mut stage: Stage<MOST> = Stage::new(Backdrop::tiles(tiles, Rect::SCREEN, &frames));
    let mut speeds = [(0, 0); MOST];
    ql.set_mode(Mode::Eight);
    ql.speaker.repeat(MUSIC);
    for screens in 1 + u8::from(is_steady)..=2 {
        assert!(screens == 1 || ql.double_buffer().is_ok());
        stage.objects = [Object::NONE; _];
        let fits = |&count: &usize| {
            stage.objects[count] =
                Object::new(ball, 2 * random.below(240) as i16, random.below(240) as i16);
            speeds[count] = (2 + 4 * random.below(2) as i16, 1 + random.below(3) as i16);
            is_steady && count + 1 < STEADY
                || keeps_pace(&mut ql, &mut stage, &mut speeds[..=count])
        };
        log!(
            "{screens} {}",
            (0..if is_steady { STEADY } else { MOST })
                .take_while(fits)
                .count()
        );
    }
    verdict(0);
}

#[inline(never)]
fn keeps_pace(ql: &mut Ql, stage: &mut Stage<MOST>, speeds: &mut [(i16, i16)]) -> bool {
    ql.set_pace(2);
    // The count of frames takes a few seconds to catch up exactly on the painting of the backdrop.
    (0..100).for_each(|_| stage.show(ql));
    let start = ql.frames();
    for _ in 0..PICTURES {
        core::hint::black_box((ql.keyboard.stick(Joystick::Cursor), ql.keyboard.next_tap()));
        for (object, (across, down)) in stage.objects.iter_mut().zip(&mut *speeds) {
            bounce(&mut object.x, across, 512 - 32);
            bounce(&mut object.y, down, 256 - 16);
        }
        stage.show(ql);
    }
    let frames = ql.frames() - start;
    ql.set_pace(0);
    frames <= 2 * PICTURES
}

fn bounce(place: &mut i16, speed: &mut i16, most: u16) {
    match *place + *speed {
        next if next as u16 > most => *speed = -*speed,
        next => *place = next,
    }
}
