use super::*;
use crate::Message;

#[test]
fn rom_ignores_writes_and_addresses_wrap_at_a_megabyte() {
    let mut probe = Probe::new();
    probe.write(1, 0xFF);
    assert_eq!(
        [1, 0x10_0001, 0xFFF0_0001, 0xC000].map(|at| probe.read(at)),
        [0x22, 0x22, 0x22, 0]
    );
}

#[test]
fn space_that_no_card_claims_mirrors_the_first_256k() {
    for (ram, first_mirror) in [(Ram::K128, 0x4_0000), (Ram::K640, 0xC_0000)] {
        let mut probe = Probe::with(ram);
        probe.write(first_mirror - 1, 7);
        probe.write(first_mirror, 7);
        probe.write(first_mirror + 0x3_0000, 9);
        assert_eq!(
            [first_mirror - 1, first_mirror, 0x3_0000].map(|at| probe.read(at)),
            [7, 0x11, 9]
        );
    }
}

#[test]
fn with_896k_ram_runs_to_the_end_of_the_address_space() {
    let mut probe = Probe::with(Ram::K896);
    let places = [0xC_0000, 0xD_8020, 0xE_0000, 0xF_FFFF];
    places.into_iter().for_each(|at| probe.write(at, 7));
    assert_eq!((places.map(|at| probe.read(at)), probe.now()), ([7; 4], 32));
    let long = probe.cycle(|board, now| board.read_long(now, 0xF_FFFE, DATA));
    assert_eq!((long, probe.read(0x2_0000)), (0x0007_1122, 0));
}

#[test]
fn only_internal_ram_and_zx8302_reads_wait() {
    let clocks = |address, write: bool| {
        let mut probe = Probe::with(Ram::K640);
        if write {
            probe.write(address, 0)
        } else {
            _ = probe.read(address)
        }
        probe.now()
    };
    let places = [0, 0x2_0000, 0x3_0000, 0x4_0000, STATUS, DISPLAY_CONTROL];
    assert_eq!(places.map(|at| clocks(at, false)), [4, 14, 14, 4, 14, 4]);
    assert_eq!(places.map(|at| clocks(at, true)), [4, 14, 14, 4, 4, 4]);
}

#[test]
fn words_and_longs_equal_their_byte_cycles_in_and_across_every_page() {
    let (mut wide, mut narrow) = (Probe::with(Ram::K640), Probe::with(Ram::K640));
    for step in 0..20_000_u32 {
        let address = step % 64 * 0x4000 + [0x140, 0x3FFE][step as usize / 64 % 2];
        let value = step.wrapping_mul(0x9E37_79B9);
        type Write = fn(&mut Board, &mut TableTime, u32, u32, FunctionCode);
        let (write, order): (Write, &[u32]) = match step % 3 {
            0 => (Board::write_long, &[0, 1, 2, 3]),
            1 => (Board::write_long_backwards, &[2, 3, 0, 1]),
            _ => (
                |board, now, at, value, code| board.write_word(now, at, (value >> 16) as u16, code),
                &[0, 1],
            ),
        };
        wide.cycle(|board, now| write(board, now, address, value, DATA));
        order
            .iter()
            .for_each(|&index| narrow.write(address + index, value.to_be_bytes()[index as usize]));
        let long = wide.cycle(|board, now| board.read_long(now, address, DATA));
        assert_eq!(
            long.to_be_bytes(),
            [0, 1, 2, 3].map(|index| narrow.read(address + index))
        );
        let word = wide.cycle(|board, now| board.read_word(now, address, DATA));
        assert_eq!(
            word.to_be_bytes(),
            [0, 1].map(|index| narrow.read(address + index))
        );
        assert_eq!(wide.now(), narrow.now());
        wide.wait(u64::from(step % 13));
        narrow.wait(u64::from(step % 13));
    }
}

#[test]
fn a_fetch_equals_a_read_in_all_memory_and_its_mirrors() {
    for address in (0..64)
        .map(|page| page * 0x4000)
        .filter(|address| address >> 16 & 3 != 1)
    {
        let [fetched, read] = [Board::fetch, Board::read_word].map(|access| {
            let mut probe = Probe::new();
            probe.write(address, 0x77);
            (
                probe.cycle(|board, now| access(board, now, address, DATA)),
                probe.now(),
            )
        });
        assert_eq!(fetched, read, "{address:x}");
    }
}

#[test]
fn the_debug_port_gathers_lines_and_verdicts() {
    let mut probe = Probe::new();
    for (port, byte) in [
        (0, b'h'),
        (1, b'x'),
        (0, b'i'),
        (0, b'\n'),
        (2, 3),
        (1, b'\n'),
    ] {
        probe.write(0xBF00 + port, byte);
    }
    let expected = [
        Message::Log(b"hi".into()),
        Message::Verdict(3),
        Message::Unsupported(b"x".into()),
    ];
    assert_eq!(probe.board.debug_port.messages, expected);
}
