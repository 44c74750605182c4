use super::*;
use crate::card::test_card::*;
use crate::{Card, Machine, RomCard, SPEAKER_LEVEL, Snapshot, SoundEdge};

const EXTERNAL: u8 = 0x10;

impl Probe {
    fn with_card(ram: Ram, card: Card) -> Self {
        Self::of(&Config {
            ram,
            cards: vec![card],
            ..Config::new(&SYSTEM_ROM)
        })
    }

    fn with_test_card(ram: Ram) -> Self {
        Self::with_card(ram, Card::Test(TestCard::default()))
    }

    /// Four slots and a word of a fifth, in which each word is its own number.
    fn with_rom_card(ram: Ram, address: u32) -> Self {
        let rom = Vec::from_iter((0..=0x8000_u16).flat_map(u16::to_be_bytes));
        Self::with_card(ram, Card::Rom(RomCard::new(address, &rom).unwrap()))
    }

    /// A word by a fetch, a read and a peek, which must agree, and the clocks of the first two.
    fn word(&mut self, address: u32) -> (u16, u64) {
        let start = self.now();
        let fetched = self.cycle(|board, now| board.fetch(now, address, DATA));
        let read = self.cycle(|board, now| board.read_word(now, address, DATA));
        let peeked = u16::from_be_bytes([0, 1].map(|index| self.board.peek(address + index)));
        assert_eq!([fetched, peeked], [read; 2], "{address:x}");
        (read, self.now() - start)
    }
}

#[test]
fn a_rom_card_fills_its_slots_with_no_waits_and_no_mirror() {
    for ram in [Ram::K128, Ram::K640] {
        // These slots would mirror the ZX8302, the screen and the system variables.
        let mut probe = Probe::with_rom_card(ram, 0xD_8000);
        probe.write(0x2_8002, 0x77);
        probe.write(0x2_C000, 0x88);
        let offsets = [0, 0x20, 0x3FFE, 0x4000, 0x8002, 0x1_0000];
        for offset in offsets {
            assert_eq!(probe.word(0xD_8000 + offset), ((offset / 2) as u16, 16));
        }
        assert_eq!(probe.word(0xE_8002), (0, 16));
        assert_eq!(
            [0xC_0000, 0xE_C000].map(|at| probe.word(at).0),
            [0x1122, 0x8800]
        );
    }
}

#[test]
fn a_write_to_a_rom_card_reaches_nothing() {
    let mut probe = Probe::with_rom_card(Ram::K128, 0xE_0000);
    probe.write(0xE_0002, 0x77);
    probe.board.poke(0xE_8002, 0x77);
    assert_eq!(probe.now(), 4);
    let places = [0xE_0002, 0xE_8002, 0x2_0002, 0x2_8002];
    assert_eq!(places.map(|at| probe.word(at).0), [1, 0x4001, 0, 0]);

    let mut probe = Probe::with_rom_card(Ram::K128, 0xC_0000);
    probe.write(0xC_BF02, 0);
    assert_eq!(probe.board.debug_port.messages, []);
}

#[test]
fn a_cards_low_rom_and_registers_stay_out_of_the_mirrors() {
    let mut probe = Probe::with_test_card(Ram::K128);
    probe.write(LATCH, 7);
    probe.write(LATCH + 0xC_0000, 9);
    assert_eq!(
        [LOW_ROM, LOW_ROM + 0xC_0000].map(|at| probe.word(at).0),
        [0xCAFE, 0]
    );
    assert_eq!([LATCH, LATCH + 0xC_0000].map(|at| probe.read(at)), [7, 0]);
}

#[test]
fn a_card_can_take_one_address_from_the_zx8302() {
    let mut probe = Probe::with_test_card(Ram::K128);
    probe
        .board
        .peripherals
        .zx8302
        .rtc
        .set(Clock(0), 0x0102_0304);
    // The ZX8302 would zero its clock.
    probe.write(LATCH_IN_ZX8302, 7);
    let places = [LATCH_IN_ZX8302, LATCH_IN_ZX8302 + 1, 0x1_8000];
    assert_eq!(places.map(|at| probe.read(at)), [7, 2, 1]);
}

#[test]
fn a_register_behind_vpa_waits_for_e() {
    let mut probe = Probe::with_test_card(Ram::K128);
    probe.write(LATCH, 7);
    assert_eq!(
        (probe.now(), probe.read(SLOW_LATCH), probe.now()),
        (4, 7, 20)
    );
    probe.write(SLOW_LATCH, 8);
    assert_eq!((probe.now(), probe.read(LATCH)), (30, 8));
}

#[test]
fn a_card_can_lay_its_rom_over_ram_for_a_while() {
    let mut probe = Probe::with_test_card(Ram::K896);
    probe.write(WINDOW, 0x77);
    probe.read(WATCHED);
    probe.write(WINDOW, 0x88);
    assert_eq!(probe.word(WINDOW).0, 0xCAFE);
    probe.read(CLOSE);
    assert_eq!(probe.word(WINDOW).0, 0x7700);
}

#[test]
fn a_cards_event_ends_the_run_and_raises_the_external_interrupt_once() {
    let mut probe = Probe::with_test_card(Ram::K128);
    probe.write(TIMER, 10);
    assert_eq!(probe.cycle(|board, now| board.deadline() - *now), 1000);
    probe.wait(999);
    assert_eq!(probe.level(), 0);
    probe.wait(1);
    assert_eq!(
        (probe.level(), probe.read(INTERRUPTS) & 0x1F),
        (2, EXTERNAL)
    );

    // The card still pulls the line.
    probe.write(INTERRUPTS, EXTERNAL);
    probe.write(LATCH, 0);
    assert_eq!(probe.level(), 0);
    probe.read(TIMER);
    probe.write(TIMER, 1);
    probe.wait(100);
    // The ZX8302 remembers a line that has been let go.
    probe.read(TIMER);
    assert_eq!(probe.level(), 2);
}

#[test]
fn a_cards_sound_is_added_to_the_speakers() {
    let mut probe = Probe::with_test_card(Ram::K128);
    probe.write(LEVEL, 5);
    probe.beep([255, 0, 0, 0, 0, 0, 0, 0]);
    for frame in 2..8 {
        let change = 70_000;
        probe.wait_until(frame * FRAME + u64::from(change) - 4);
        probe.write(LEVEL, 6);
        probe.write(LEVEL, 5);
        let edges_before = probe.edges.len();
        probe.wait_until((frame + 1) * FRAME);

        let speaker = &probe.board.peripherals.speaker_edges;
        let mut clocks = vec![0, change, change + 4];
        clocks.extend(speaker.iter().map(|edge| edge.clock));
        clocks.sort();
        let expected = clocks.into_iter().map(|clock| {
            let edges = edges_before + speaker.partition_point(|edge| edge.clock <= clock);
            let card = 5 + i32::from(clock == change);
            SoundEdge {
                clock,
                level: edges as i32 % 2 * SPEAKER_LEVEL + card,
            }
        });
        assert!(!speaker.is_empty());
        assert_eq!(probe.board.peripherals.sound, Vec::from_iter(expected));
    }
}

/// A machine that has set the latch and opened the window, and has this code to run next.
fn machine_before(rest: &[u16]) -> Machine {
    let start: [&[u16]; 3] = [
        &[3, 0, 0, 8],
        &[0x13FC, 7, 1, LATCH as u16], // move.b #7,LATCH
        &[0x4A39, 0, WATCHED as u16],  // tst.b WATCHED
    ];
    let words = start.concat().into_iter().chain(rest.iter().copied());
    let mut machine = Machine::new(&Config {
        ram: Ram::K896,
        cards: vec![Card::Test(TestCard::default())],
        ..Config::new(&Vec::from_iter(words.flat_map(u16::to_be_bytes)))
    })
    .unwrap();
    machine.poke(WINDOW, 0x77);
    machine.step();
    machine.step();
    machine
}

const LATCH_TO_D0: [u16; 3] = [0x1039, (LATCH >> 16) as u16, LATCH as u16];
const RESET: [u16; 1] = [0x4E70];

#[test]
fn the_reset_instruction_resets_a_card() {
    let mut machine = machine_before(&[&LATCH_TO_D0[..], &RESET, &LATCH_TO_D0].concat());
    let seen = [(); 3].map(|()| {
        machine.step();
        (machine.cpu().d(0), machine.peek(WINDOW))
    });
    assert_eq!(seen, [(7, 0xCA), (7, 0x77), (0, 0x77)]);
}

#[test]
fn a_stored_state_has_a_cards_registers_and_the_ram_under_its_rom() {
    let original = machine_before(&[&LATCH_TO_D0[..], &RESET].concat());
    let snapshot = Snapshot::from_bytes(&original.snapshot().to_bytes()).unwrap();
    let mut machine = Machine::new(original.config()).unwrap();
    machine.restore(&snapshot).unwrap();
    machine.step();
    assert_eq!((machine.cpu().d(0), machine.peek(WINDOW)), (7, 0xCA));
    machine.step();
    assert_eq!(machine.peek(WINDOW), 0x77);
}
