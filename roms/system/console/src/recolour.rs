//! SD.RECOL, which gives each colour in a window another.

use qdos_base::memory::at;
use ql_hardware::screen::LINE_BYTES;

use crate::mode::is_mode_8;
use crate::window::Window;

const BLUE: u8 = 1;
const RED: u8 = 2;
const GREEN: u8 = 4;

/// `colours` is the address of the new colour for each of the eight.
#[inline(never)]
pub fn recolour(window: Window, colours: u32) {
    let table = pair_table(colours);
    let area = window.area();
    let (left, right) = (area.x as u32, (area.x + area.width - 1) as u32);
    let mut line = window.scrb().get() + area.y as u32 * LINE_BYTES as u32;
    for _ in 0..area.height {
        let (mut word, last) = (line + left / 8 * 2, line + right / 8 * 2);
        let mut mask = 0xFF >> (left % 8);
        while word <= last {
            if word == last {
                mask &= 0xFF << (7 - right % 8);
            }
            let old = at::<u16>(word).get();
            let new = recoloured(old, &table);
            at(word).set(old ^ (old ^ new) & u16::from_be_bytes([mask, mask]));
            (word, mask) = (word + 2, 0xFF);
        }
        line += LINE_BYTES as u32;
    }
}

#[inline(always)]
fn recoloured(word: u16, table: &[u16; 16]) -> u16 {
    // Brings each pair of the first byte beside its pair of the second.
    let (odd, even) = (word & 0x3333, word >> 2 & 0x3333);
    let (odd, even) = (odd | odd >> 6, even | even >> 6);
    let pair = |index: u16| table[usize::from(index & 15)];
    pair(odd) | pair(even) << 2 | pair(odd >> 4) << 4 | pair(even >> 4) << 6
}

/// What becomes of two bits from each byte of a word: one pixel of mode 8, or two of mode 4.
fn pair_table(colours: u32) -> [u16; 16] {
    let new = |old: u8| at::<u8>(colours + u32::from(old)).get();
    let bit = |colour: u8, primary: u8| u8::from(colour & primary != 0);
    let mut table = [0; 16];
    for (index, entry) in (0u8..).zip(&mut table) {
        let (first, second) = (index >> 2, index & 3);
        *entry = u16::from_be_bytes(if is_mode_8() {
            let (colour, flash) = (new((first & 2) << 1 | second), first & 1);
            [bit(colour, GREEN) << 1 | flash, colour & (RED | BLUE)]
        } else {
            let left = new((first & 2) << 1 | second & 2);
            let right = new((first & 1) << 2 | (second & 1) << 1);
            let pair = |primary| bit(left, primary) << 1 | bit(right, primary);
            [pair(GREEN), pair(RED)]
        });
    }
    table
}
