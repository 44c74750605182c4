use super::*;
use crate::CLOCKS_PER_SECOND;

#[test]
fn the_clock_is_zeroed_stepped_and_counts_seconds() {
    let mut probe = Probe::new();
    probe.board.peripherals.zx8302.rtc.set(Clock(0), 99);
    probe.write(0x18000, 0xAB);
    [0xEF, 0xF7, 0xF7, 0xFB, 0xFD]
        .into_iter()
        .for_each(|step| probe.write(0x18001, step));
    probe.wait(3 * u64::from(CLOCKS_PER_SECOND));
    assert_eq!(
        [0x18000, 0x18001, 0x18002, 0x1BF83].map(|at| probe.read(at)),
        [1, 2, 1, 4]
    );
}

#[test]
fn the_frame_interrupt_holds_level_2_from_its_clock_until_cleared() {
    let mut probe = Probe::new();
    probe.wait_until(FRAME - 1);
    assert_eq!(probe.level(), 0);
    probe.wait(1);
    assert_eq!((probe.level(), probe.read(INTERRUPTS) & 0x1F), (2, 0x08));
    probe.write(INTERRUPTS, 0x08);
    assert_eq!(probe.level(), 0);
}

#[test]
fn a_request_just_after_the_sample_is_not_seen_but_ends_the_next_run() {
    let mut probe = Probe::new();
    probe.wait_until(FRAME - 1);
    probe.level();
    probe.wait(8);
    let is_due = probe.cycle(|board, now| *now >= board.deadline());
    assert_eq!((probe.board.interrupt_level(), is_due), (0, true));
}

#[test]
fn an_autovector_waits_10_to_19_clocks_for_e() {
    let waits = (0..10).map(|start| {
        let mut probe = Probe::new();
        probe.wait(start);
        probe.cycle(Board::acknowledge_interrupt);
        probe.now() - start
    });
    assert_eq!(
        waits.collect::<Vec<_>>(),
        [10, 19, 18, 17, 16, 15, 14, 13, 12, 11]
    );
}

#[test]
fn serial_output_takes_eleven_bits_a_byte_and_interrupts_if_enabled() {
    let mut probe = Probe::new();
    probe.write(TRANSMIT_CONTROL, 1);
    let mut send = |enables: u8| {
        probe.write(INTERRUPTS, enables | 0x04);
        probe.write(TRANSMIT, b'x');
        probe.await_status(0x02, 0);
        (probe.now(), probe.read(INTERRUPTS) & 0x04)
    };
    let [first, second] = [send(0), send(0x80)];
    assert!((second.0 - first.0).abs_diff(11 * 7_500_000 / 9600) < 40);
    assert_eq!([first.1, second.1], [0, 0x04]);
    let output = &probe.board.peripherals.zx8302.serial_output;
    assert_eq!(output, &[(crate::SerialPort::Ser1, b'x'); 2]);
}

#[test]
fn bit_7_of_the_interrupt_register_runs_at_the_baud_rate() {
    let mut probe = Probe::new();
    probe.write(TRANSMIT_CONTROL, 6);
    let levels = (0..6000).map(|sample| {
        probe.wait_until(sample * 1250);
        probe.read(INTERRUPTS) >> 7
    });
    assert_eq!(
        levels
            .collect::<Vec<_>>()
            .windows(2)
            .filter(|pair| pair == &[0, 1])
            .count(),
        300
    );
}

#[test]
fn the_transmitter_is_full_until_the_baud_clock_has_fallen_twice() {
    for start in [0, 7000, 13_000, 24_000] {
        let mut probe = Probe::new();
        probe.write(TRANSMIT_CONTROL, 6);
        probe.write(INTERRUPTS, 0x80);
        probe.wait(start);
        probe.write(TRANSMIT, b'x');
        probe.await_status(0x02, 0);
        // At 300 baud it falls every 25,000 clocks.
        assert!((50_000..50_040).contains(&probe.now()), "{start}");
        assert_eq!(probe.read(INTERRUPTS) & 0x84, 0x04);
    }
}
