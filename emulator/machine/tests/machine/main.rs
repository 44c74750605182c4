//! The whole machine, under the built-in ROM and under nonsense.

mod configs;
mod states;

use qleap_machine::{AccessKind::*, Config, Drive, Key, Machine, Ram, Snapshot};
use qleap_media::Cartridge;

fn rom(code: &[u16]) -> Vec<u8> {
    [&[3, 0, 0, 8], code]
        .concat()
        .iter()
        .flat_map(|word| word.to_be_bytes())
        .collect()
}

fn machine(rom: &[u8], ram: Ram) -> Machine {
    Machine::new(&Config {
        ram,
        ..Config::new(rom)
    })
    .unwrap()
}

fn builtin(ram: Ram) -> Machine {
    let (rom, card) = qleap_roms::BUILTIN_ROM.split_at(0xC000);
    let cards = vec![configs::rom_card(0xC_8000, card)];
    Machine::new(&Config {
        ram,
        cards,
        ..Config::new(rom)
    })
    .unwrap()
}

fn konane() -> Cartridge {
    Cartridge::from_qlay(qleap_roms::KONANE).unwrap()
}

/// Part of the way through loading Könane.
fn loading() -> Machine {
    let mut machine = builtin(Ram::K128);
    machine.insert(Drive::mdv(1).unwrap(), &konane()).unwrap();
    for frame in 0..200 {
        machine.set_key(Key::F1, frame % 10 < 5 && frame < 60);
        machine.run_frame();
    }
    assert!(machine.is_running(Drive::mdv(1).unwrap()));
    machine
}

/// Runs both through the rest of the load and the title tune.
fn assert_same_future(mut first: Machine, mut second: Machine, run_second: fn(&mut Machine)) {
    let mut edges = 0;
    for _ in 0..350 {
        first.run_frame();
        run_second(&mut second);
        assert_eq!(
            (first.clocks(), first.sound()),
            (second.clocks(), second.sound())
        );
        assert!(first.screen_memory() == second.screen_memory());
        edges += first.sound().len() - 1;
    }
    assert!(edges > 0 && first.picture() == second.picture());
    assert!(first.snapshot().to_bytes() == second.snapshot().to_bytes());
}

#[test]
fn stepping_keeps_the_same_time_as_running() {
    assert_same_future(
        loading(),
        loading(),
        |machine| while !machine.step().ends_frame {},
    );
}

#[test]
fn a_step_tells_its_cycles_waits_and_exception() {
    let (clr_word_on_stack, trap_3) = (0x4257, 0x4E43);
    let mut machine = machine(&rom(&[clr_word_on_stack, trap_3]), Ram::K128);
    let step = machine.step();
    let cycles: Vec<_> = step
        .accesses
        .iter()
        .map(|access| (access.kind, access.address))
        .collect();
    assert_eq!(
        cycles,
        [
            (DummyRead, 0x30000),
            (DummyRead, 0x30001),
            (Write, 0x30000),
            (Write, 0x30001)
        ]
    );
    assert_eq!(
        (step.pc, step.opcode, step.clocks - step.waits),
        (8, Some(clr_word_on_stack), 24)
    );
    assert!(step.waits > 0);
    assert_eq!(machine.step().exception, Some(35));
}

#[test]
fn random_code_and_register_writes_cannot_panic() {
    let mut random = fastrand::Rng::with_seed(1984);
    let cartridge = konane();
    let registers = [
        0x8000, 0x8001, 0x8002, 0x8003, 0x8003, 0x8003, 0x8020, 0x8020, 0x8021, 0x8022, 0x8063,
    ];
    for round in 0..60 {
        let mut code = Vec::new();
        while code.len() < 24_000 {
            // Every other ROM is nothing but `move.b #n,register` and short delays.
            code.extend(match round % 2 {
                0 => [(); 7].map(|()| random.u16(..)),
                _ => [
                    0x13FC,
                    random.u16(..256),
                    1,
                    random.choice(registers).unwrap(),
                    0x7000 | random.u16(..40),
                    0x51C8,
                    0xFFFE,
                ],
            });
        }
        let mut image = rom(&code);
        if round % 2 == 0 {
            (2..64).for_each(|vector| {
                image[4 * vector..][..4]
                    .copy_from_slice(&(2 * random.u32(200..24_000)).to_be_bytes())
            });
        }
        let mut machine = machine(&image, [Ram::K128, Ram::K640, Ram::K896][round % 3]);
        Drive::microdrives()
            .take(2)
            .for_each(|drive| machine.insert(drive, &cartridge).unwrap());
        for _ in 0..15 {
            machine.set_key(random.choice(Key::ALL).unwrap(), random.bool());
            machine.run_frame();
        }
        assert_eq!(
            (machine.frames(), machine.picture().pixels().len()),
            (15, 512 * 256)
        );
        assert!(Snapshot::from_bytes(&machine.snapshot().to_bytes()).is_ok());
    }
}
