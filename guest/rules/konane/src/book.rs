//! White's moves on the 6×6 board, in just those positions where level 6's searches would throw
//! the win away. `konane-lab book` writes `book.bin`.

use crate::position::Position;
use crate::{Game, Move};

/// The 36 bits of a position, then 4 for a move's place among the legal ones.
pub type Entry = [u8; 5];

pub(crate) const BOOK: &[Entry] = include_bytes!("book.bin").as_chunks().0;

/// The entry that plays the legal move with this index, which must be below 16.
pub fn entry(game: &Game, index: u8) -> Entry {
    let Position { own, rival } = game.position;
    // The small board leaves the top bit of each nibble free.
    let squeeze = |bits: u32| (0..6).fold(0, |key, rank| key << 3 | bits >> (4 * rank) & 7);
    let (own, rival) = (squeeze(own), squeeze(rival));
    let [a, b, c, d] = (own << 14 | rival >> 4).to_be_bytes();
    [a, b, c, d, (rival as u8) << 4 | index]
}

pub(crate) fn look_up(book: &[Entry], game: &Game) -> Option<Move> {
    let [key @ .., last] = entry(game, 0);
    // The first four bytes nearly tell the position, and the book is sorted.
    let first =
        book.partition_point(|&[head @ .., _]| u32::from_be_bytes(head) < u32::from_be_bytes(key));
    let mut near = book[first..]
        .iter()
        .take_while(|[head @ .., _]| *head == key);
    let [.., found] = near.find(|[.., tail]| tail & 0xF0 == last)?;
    game.legal_moves().get(usize::from(found & 15)).copied()
}
