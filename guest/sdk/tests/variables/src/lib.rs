//! Variables of many types, in registers, on the stack and in statics.
#![no_std]

use core::hint::black_box;
use core::sync::atomic::{AtomicU16, Ordering::Relaxed};

use ql_sdk::{Key, Ql, Rect, log, verdict};

ql_sdk::entry!(main);

enum Cargo {
    Empty,
    Ore { tons: u8 },
}

struct Ship {
    name: &'static str,
    area: Rect,
    speed: f32,
    key: Option<Key>,
    holds: [Cargo; 2],
}

static LAPS: AtomicU16 = AtomicU16::new(0);

impl Ship {
    #[inline(never)]
    fn fly(&mut self, step: i16) -> i16 {
        let reach = self.area.x + black_box(step) * 3;
        self.area.x = black_box(reach);
        LAPS.fetch_add(1, Relaxed);
        log!("{}", self.area.x);
        reach - step
    }
}

fn main(_: Ql) {
    let holds = [Cargo::Empty, Cargo::Ore { tons: 7 }];
    let mut ship = Ship {
        name: "Heron",
        area: Rect::new(-5, 6, 32, 16),
        speed: 1.5,
        key: Some(Key::Space),
        holds,
    };
    for lap in 1..black_box(6) {
        black_box(black_box(&mut ship).fly(lap));
        if let Cargo::Ore { tons } = ship.holds[0] {
            log!("{} {tons} {} {:?}", ship.name, ship.speed as u8, ship.key);
        }
    }
    verdict(0);
}
