use super::*;
use crate::Drive;
use qleap_media::{Cartridge, File};

const GAP: u8 = 0x08;
const READY: u8 = 0x04;

fn cartridge() -> Cartridge {
    Cartridge::from_files(
        "test",
        &[File::data("noise", (0..=255).cycle().take(9000).collect())],
    )
    .unwrap()
}

impl Probe {
    fn with_cartridge_in(number: u8) -> Self {
        let mut probe = Self::new();
        probe
            .board
            .peripherals
            .microdrives
            .insert(Drive::mdv(number).unwrap(), &cartridge())
            .unwrap();
        probe.write(TRANSMIT_CONTROL, 0x10);
        probe
    }

    fn select(&mut self, number: u8) {
        for bit in (0..8).rev().map(|place| u8::from(place + 1 == number)) {
            self.write(MICRODRIVE_CONTROL, 2 | bit);
            self.write(MICRODRIVE_CONTROL, bit);
        }
    }

    fn receive<const N: usize>(&mut self) -> [u8; N] {
        self.write(MICRODRIVE_CONTROL, 2);
        std::array::from_fn(|index| {
            self.await_status(READY, READY);
            self.read(TRANSMIT + index as u32 % 2)
        })
    }

    fn next_record<const N: usize>(&mut self) -> [u8; N] {
        self.await_status(GAP, GAP);
        self.await_status(GAP, 0);
        self.receive()
    }

    /// Stops just after the next sector header.
    fn next_header(&mut self) -> [u8; 16] {
        std::iter::repeat_with(|| self.next_record())
            .find(|record: &[u8; 16]| record[2..6] == *b"test")
            .unwrap()
    }

    fn current_cartridge(&self) -> Cartridge {
        self.board
            .peripherals
            .microdrives
            .tape(Drive::mdv(1).unwrap())
            .unwrap()
            .cartridge()
    }
}

#[test]
fn a_cartridge_comes_out_as_it_went_in() {
    assert_eq!(Probe::with_cartridge_in(1).current_cartridge(), cartridge());
}

#[test]
fn sectors_pass_in_descending_order_and_read_whole() {
    let mut probe = Probe::with_cartridge_in(8);
    probe.select(8);
    let first = probe.next_header()[1];
    let cartridge = cartridge();
    let following = cartridge
        .sectors()
        .iter()
        .cycle()
        .skip_while(|sector| sector.number() != first)
        .skip(1);
    for sector in following.take(30) {
        assert_eq!(probe.next_header(), sector.header);
        assert_eq!(
            (probe.next_record(), probe.receive()),
            (sector.block_header, sector.data)
        );
    }
}

#[test]
fn an_empty_drive_is_one_long_gap_that_interrupts_when_enabled() {
    let mut probe = Probe::with_cartridge_in(2);
    probe.select(1);
    probe.write(INTERRUPTS, 0x20);
    assert_eq!(probe.read(INTERRUPTS) & 0x41, 0x01);
    probe.write(INTERRUPTS, 0x21);
    probe.wait(10 * FRAME);
    assert_eq!(
        (probe.read(STATUS) & GAP, probe.read(INTERRUPTS) & 0x01),
        (GAP, 0)
    );
    probe.select(0);
    assert_eq!(probe.read(INTERRUPTS) & 0x40, 0x40);
}

#[test]
fn a_gap_interrupts_as_it_starts() {
    let mut probe = Probe::with_cartridge_in(1);
    probe.select(1);
    probe.next_header();
    probe.next_record::<4>();
    probe.write(INTERRUPTS, 0x3F);
    probe.wait(521 * 300);
    assert_eq!(probe.read(INTERRUPTS) & 0x01, 0);
    probe.wait(2 * 300);
    assert_eq!(probe.read(INTERRUPTS) & 0x01, 0x01);
}

#[test]
fn a_written_block_replaces_that_sectors_and_no_other() {
    let mut probe = Probe::with_cartridge_in(1);
    probe.select(1);
    let number = probe.next_header()[1];
    probe.write(MICRODRIVE_CONTROL, 0x0A);
    probe.wait(27_000);
    probe.write(MICRODRIVE_CONTROL, 0x0E);
    for byte in [
        &[0; 10][..],
        &[0xFF; 2],
        &[1, 2, 3, 4],
        &[0; 6],
        &[0xFF; 2],
        &[0x77; 514],
    ]
    .concat()
    {
        probe.await_status(0x02, 0);
        probe.write(TRANSMIT, byte);
    }
    probe.wait(900);
    probe.write(MICRODRIVE_CONTROL, 0x02);

    let mut sectors = cartridge().sectors().to_vec();
    let written = sectors
        .iter_mut()
        .find(|sector| sector.number() == number)
        .unwrap();
    (written.block_header, written.data) = ([1, 2, 3, 4], [0x77; 514]);
    assert_eq!(probe.current_cartridge(), Cartridge::from_sectors(sectors));
}

#[test]
fn a_running_motor_is_not_moving_data() {
    let mut probe = Probe::with_cartridge_in(1);
    probe.select(1);
    probe.next_header();
    assert!(probe.board.peripherals.microdrives.data_moved);
    probe.wait(3 * FRAME);
    assert!(!probe.board.peripherals.microdrives.data_moved);
}
