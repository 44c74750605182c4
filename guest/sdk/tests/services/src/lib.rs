//! Each key tries one of the SDK's services, and logs what came of it.
#![no_std]

use core::hint::black_box;

use ql_sdk::{Files, Ink, Key, Ql, Rect, log, reserve_bytes};

ql_sdk::include_assets!();
ql_sdk::entry!(main, count_runs);

const LONG_FILE: usize = 20_001;

fn count_runs(files: &mut Files) -> u8 {
    let mut runs = [0];
    let _ = files.load("runs", &mut runs);
    runs[0] + 1
}

fn main(mut ql: Ql, runs: u8) {
    let buffer = reserve_bytes!(LONG_FILE);
    log!("ready, run {runs}");
    loop {
        match ql.keyboard.next_tap() {
            Some(Key::T) => ql.double_buffer().unwrap(),
            Some(Key::F) => files(&mut ql, buffer, runs),
            Some(Key::D) => slowly(&mut ql, |ql| {
                (0..32).for_each(|it| ql.screen.fill(Rect::new(0, 8 * it, 512, 8), Ink::RED))
            }),
            Some(Key::W) => slowly(&mut ql, |_| (0..9000).for_each(|it| _ = black_box(it))),
            Some(Key::L) => ql.speaker.play(LONG),
            Some(Key::S) => ql.speaker.repeat_song(&CHORD),
            Some(Key::Esc) => return,
            _ => ql.wait_frame(),
        }
    }
}

fn files(ql: &mut Ql, buffer: &mut [u8], runs: u8) {
    let byte = |index: usize| (index % 251) as u8;
    ql.screen.fill(Rect::SCREEN, Ink::GREEN);
    ql.show();
    ql.files(|files| {
        buffer
            .iter_mut()
            .enumerate()
            .for_each(|(index, it)| *it = byte(index));
        log!(
            "{:?} {:?} {:?}",
            files.save("runs", &[runs]),
            files.save("Long.bin", buffer),
            files.save("é", &[])
        );
        buffer.fill(0);
    });
    let is_whole = ql
        .load("long_BIN", buffer)
        .map(|it| it.len() == LONG_FILE && it.iter().enumerate().all(|(at, &it)| it == byte(at)));
    log!(
        "{is_whole:?} {:?} {:?}",
        ql.load("long_bin", &mut [0; 9]),
        ql.load("absent", &mut [])
    );
    ql.show();
    log!("files done");
}

/// Plays a tune of two seconds, and then goes on, with several frames to each picture.
fn slowly(ql: &mut Ql, work: impl Fn(&mut Ql)) {
    ql.speaker.play(STEPS);
    log!("start {}", ql.frames());
    let mut was_playing = true;
    for _ in 0..100 {
        work(ql);
        ql.show();
        if core::mem::replace(&mut was_playing, ql.speaker.is_playing()) && !was_playing {
            log!("silent {}", ql.frames());
        }
    }
    log!("end {}", ql.frames());
}
