//! The caves: the game's own, or a user's that qleap has written over them.

use core::hint::black_box;

use qleap_caves_rules::recipe::{BOOK_BYTES, Book, ELSEWHERE, MARK, ROOM};

const OWN: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/book"));

/// BOOT may poke a long into it.
#[repr(align(2))]
struct Room([u8; ROOM]);

static BOOK: Room = {
    let mut room = [0; _];
    room.split_at_mut(OWN.len()).0.copy_from_slice(OWN);
    Room(room)
};

pub fn find() -> Book<'static> {
    let room = &black_box(&BOOK).0;
    Book::new(match *room[MARK.len()..].first_chunk().unwrap_or(&[0; 6]) {
        // SAFETY: BOOT has loaded it there, into room for the largest.
        [a, b, address @ ..] if [a, b] == ELSEWHERE => unsafe {
            &*(u32::from_be_bytes(address) as usize as *const [u8; BOOK_BYTES])
        },
        _ => room,
    })
}

pub fn is_own() -> bool {
    sum(&black_box(&BOOK).0[..OWN.len()]) == const { sum(OWN) }
}

const fn sum(mut bytes: &[u8]) -> u16 {
    let mut sum = 0_u16;
    while let [byte, rest @ ..] = bytes {
        (sum, bytes) = (sum.rotate_left(1).wrapping_add(*byte as u16), rest);
    }
    sum
}
