use super::*;
use crate::{Colour, Colour::*, Mode, Picture};

impl Probe {
    fn fill(&mut self, base: u32, word: u16) {
        (0..0x8000).for_each(|offset| {
            self.board
                .poke(base + offset, word.to_be_bytes()[offset as usize % 2])
        });
    }

    /// Waits until the beam is at this pixel of the current frame.
    fn await_beam(&mut self, x: u64, y: u64) {
        self.wait_until(self.frame_end - FRAME + (32 + y) * 480 + x * 3 / 4);
    }

    fn finish_picture(&mut self) -> Picture {
        let rest = (self.frame_end - self.now()) as u32;
        self.board.now += rest;
        self.end_frame();
        let picture = self.board.zx8301.picture(self.frame_end / FRAME - 2);
        self.board.start_frame();
        self.keep_up();
        picture
    }
}

/// The picture as runs of one colour, each with the x and y at which it starts.
fn runs(picture: &Picture) -> Vec<(usize, usize, Colour)> {
    let pixels = picture.pixels();
    let starts = (0..pixels.len()).filter(|&at| at == 0 || pixels[at] != pixels[at - 1]);
    starts.map(|at| (at % 512, at / 512, pixels[at])).collect()
}

fn still(first_bytes: &[u8], mode: Mode, flash_on: bool) -> Picture {
    let mut screen = [0; 0x8000];
    screen[..first_bytes.len()].copy_from_slice(first_bytes);
    Picture::from_screen(&screen, mode, flash_on)
}

#[test]
fn mode_4_has_green_in_the_even_byte_and_red_in_the_odd() {
    assert_eq!(
        still(&[0b0011_0000, 0b0101_0000], Mode::Four, false).pixels()[..4],
        [Black, Red, Green, White]
    );
}

#[test]
fn mode_8_has_eight_colours_two_pixels_wide() {
    let picture = still(&[0, 0b00_01_10_11, 0xAA, 0b00_01_10_11], Mode::Eight, false);
    let colours = [Black, Blue, Red, Magenta, Green, Cyan, Yellow, White];
    assert_eq!(
        picture.pixels()[..16],
        *colours.map(|colour| [colour; 2]).as_flattened()
    );
}

#[test]
fn flash_holds_a_colour_to_the_next_flash_bit_or_the_end_of_the_line() {
    // Red with flash, green, blue with flash, cyan; then magenta with flash.
    let bytes = [0b01_10_01_10, 0b10_00_01_01, 0b01_00_00_00, 0b11_00_00_00];
    let flashing = [(0, 0, Red), (6, 0, Cyan), (8, 0, Magenta), (0, 1, Black)];
    assert_eq!(runs(&still(&bytes, Mode::Eight, true)), flashing);
    assert_eq!(
        runs(&still(&bytes, Mode::Eight, false))[1..3],
        [(2, 0, Green), (4, 0, Blue)]
    );
}

#[test]
fn flash_alternates_every_32_frames_with_no_writes() {
    let mut probe = Probe::new();
    probe.write(DISPLAY_CONTROL, 8);
    probe.write(0x2_0000, 0b11_00_00_00);
    for frame in [31, 32, 63, 64] {
        probe.wait_until(frame * FRAME);
        assert_eq!(
            probe.finish_picture().pixels()[100],
            if frame & 32 != 0 { Green } else { Black }
        );
    }
}

#[test]
fn blanking_and_mode_show_without_touching_the_screen() {
    let mut probe = Probe::new();
    probe.fill(0x2_0000, 0x00FF);
    for (control, colour) in [(0, Red), (2, Black), (8, Magenta)] {
        probe.write(DISPLAY_CONTROL, control);
        assert_eq!(runs(&probe.finish_picture()), [(0, 0, colour)]);
    }
}

#[test]
fn mode_and_screen_changes_show_from_the_middle_of_a_line() {
    let mut probe = Probe::new();
    probe.fill(0x2_0000, 0x00FF);
    probe.fill(0x2_8000, 0xFF00);
    for (x, y, control) in [(160, 10, 0x08), (320, 10, 0x80), (48, 200, 0x02)] {
        probe.await_beam(x, y);
        probe.write(DISPLAY_CONTROL, control);
    }
    let expected = [
        (0, 0, Red),
        (160, 10, Magenta),
        (320, 10, Green),
        (48, 200, Black),
    ];
    assert_eq!(runs(&probe.finish_picture()), expected);
}

#[test]
fn a_write_behind_the_beam_waits_for_the_next_frame() {
    let mut probe = Probe::new();
    probe.await_beam(256, 100);
    probe.write(0x2_0000 + 100 * 128, 0xFF);
    probe.write(0x2_0000 + 100 * 128 + 96, 0xFF);
    assert_eq!(
        runs(&probe.finish_picture())[1..],
        [(384, 100, Green), (392, 100, Black)]
    );
    assert_eq!(
        runs(&probe.finish_picture())[1..3],
        [(0, 100, Green), (8, 100, Black)]
    );
}

#[test]
fn drawing_on_the_hidden_screen_and_flipping_at_the_flag_never_tears() {
    let mut probe = Probe::new();
    for (hidden, control, colour) in [(0x2_8001, 0x80, Red), (0x2_0000, 0x00, Green)] {
        (0..0x8000)
            .step_by(2)
            .for_each(|offset| probe.write(hidden + offset, 0xFF));
        probe.write(INTERRUPTS, 0x08);
        while probe.read(INTERRUPTS) & 0x08 == 0 {}
        probe.write(DISPLAY_CONTROL, control);
        assert_eq!(runs(&probe.finish_picture()), [(0, 0, colour)]);
    }
}
