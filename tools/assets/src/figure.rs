//! Compiles sprites to 68000 code, once for each place within a screen word. The SDK's
//! `stage/figure.rs` has the layout.

use crate::bitmap::{self, Bitmap, Pair, TRANSPARENT};
use crate::{ArtError, Mode};

const HEADER_WORDS: usize = 11;
/// The stage reaches a variant by a signed word.
const MOST_FRAME_BYTES: usize = 32_768;

// The code draws at A1, with D1 bytes to a line, and may spoil D0, D2 and D3.
const MOVE_WORD: u16 = 0x32FC; // move.w #n,(a1)+
const MOVE_LONG: u16 = 0x22FC; // move.l #n,(a1)+
const KEEP_LONG: u16 = 0x203C; // move.l #n,dN
const MOVE_KEPT_WORD: u16 = 0x32C0; // move.w dN,(a1)+
const AND_WORD: u16 = 0x0251; // andi.w #n,(a1)
const AND_WORD_AND_STEP: u16 = 0x0259; // andi.w #n,(a1)+
const OR_WORD: u16 = 0x0059; // ori.w #n,(a1)+
const LOAD_LONG: u16 = 0x2011; // move.l (a1),d0
const AND_LONG: u16 = 0x0280; // andi.l #n,d0
const OR_LONG: u16 = 0x0080; // ori.l #n,d0
const STORE_LONG: u16 = 0x22C0; // move.l dN,(a1)+
const SKIP: u16 = 0x43E9; // lea n(a1),a1
const NEXT_LINE: [u16; 2] = [0x43F1, 0x1000]; // lea n(a1,d1.w),a1
const RETURN: u16 = 0x4E75;

impl Bitmap {
    pub(crate) fn figures(&self) -> Result<Vec<u16>, ArtError> {
        let mut sheet = vec![self.frames() as u16; 1 + self.frames()];
        for (index, pairs) in self.pairs.chunks(self.columns() * self.height).enumerate() {
            sheet[1 + index] = sheet.len() as u16;
            sheet.extend(self.figure(pairs)?);
        }
        bitmap::limited(sheet)
    }

    fn figure(&self, pairs: &[Pair]) -> Result<Vec<u16>, ArtError> {
        let mut words = vec![0; HEADER_WORDS];
        words[8..].copy_from_slice(&[
            self.width as u16,
            self.height as u16,
            (self.mode == Mode::Eight).into(),
        ]);
        words.extend(pairs.as_flattened());
        let step = self.mode.pixel_width();
        for shift in (0..8).step_by(step) {
            let distance = 2 * words.len() as u16;
            words[shift..shift + step].fill(distance);
            words.extend(variant(&Vec::from_iter(
                pairs.chunks(self.columns()).map(|it| shifted(it, shift)),
            )));
            if 2 * words.len() > MOST_FRAME_BYTES {
                return Err(ArtError::TooLarge(2 * words.len(), MOST_FRAME_BYTES));
            }
        }
        Ok(words)
    }
}

/// Each byte of a word moves into the same byte of the next.
fn shifted(line: &[Pair], shift: usize) -> Vec<Pair> {
    let padded = [&[TRANSPARENT], line, &[TRANSPARENT]].concat();
    let word = |before: u16, own: u16| {
        let bytes = [0, 1].map(|it| {
            (u16::from_be_bytes([before.to_be_bytes()[it], own.to_be_bytes()[it]]) >> shift) as u8
        });
        u16::from_be_bytes(bytes)
    };
    padded
        .windows(2)
        .map(|it| [word(it[0][0], it[1][0]), word(it[0][1], it[1][1])])
        .collect()
}

/// The rectangle that is drawn on, and the code.
fn variant(lines: &[Vec<Pair>]) -> Vec<u16> {
    let places = lines
        .iter()
        .enumerate()
        .flat_map(|(y, line)| (0..line.len()).map(move |x| (x, y)));
    let drawn = Vec::from_iter(places.filter(|&(x, y)| lines[y][x] != TRANSPARENT));
    let span = |all: Vec<usize>| {
        (
            *all.iter().min().unwrap_or(&0),
            all.iter().max().unwrap_or(&0) + 1,
        )
    };
    let (columns, rows): (Vec<_>, Vec<_>) = drawn.iter().copied().unzip();
    let ((left, right), (top, bottom)) = (span(columns), span(rows));
    let mut code = Vec::from([left, top, right - left, bottom - top].map(|it| it as u16));

    let kept = commonest(lines);
    for (register, &word) in (2..).zip(&kept) {
        code.extend([KEEP_LONG | register << 9, word, word]);
    }
    let mut at = (left, top);
    for (x, y) in drawn {
        if y == at.1 && x < at.0 {
            continue;
        }
        let mut distance = 2 * (x as i16 - at.0 as i16);
        for _ in at.1..y {
            let part = distance.clamp(-128, 126);
            code.extend([NEXT_LINE[0], NEXT_LINE[1] | u16::from(part as u8)]);
            distance -= part;
        }
        if distance != 0 {
            code.extend([SKIP, distance.cast_unsigned()]);
        }
        let (instructions, words) = draw(&lines[y][x..], &kept);
        code.extend(instructions);
        at = (x + words, y);
    }
    code.push(RETURN);
    code
}

/// Up to two opaque words that come often enough to be worth a register.
fn commonest(lines: &[Vec<Pair>]) -> Vec<u16> {
    let mut words = Vec::from_iter(
        lines
            .concat()
            .into_iter()
            .filter(|it| it[0] == 0)
            .map(|it| it[1]),
    );
    words.sort();
    let mut runs = Vec::from_iter(words.chunk_by(u16::eq).filter(|it| it.len() > 3));
    runs.sort_by_key(|it| it.len());
    runs.iter().rev().take(2).map(|it| it[0]).collect()
}

/// The code that takes the fewest bus cycles for the first word or two, and how many it draws.
fn draw(pairs: &[Pair], kept: &[u16]) -> (Vec<u16>, usize) {
    let needs_both = |[keep, set]: Pair| keep != 0 && set != 0 && set != !keep;
    let register = |word| {
        (2..)
            .zip(kept)
            .find(|(_, it)| **it == word)
            .map(|(number, _)| number)
    };
    match *pairs {
        [[0, first], [0, second], ..]
            if let (Some(it), true) = (register(first), first == second) =>
        {
            (vec![STORE_LONG | it], 2)
        }
        [[0, set], ..] if let Some(it) = register(set) => (vec![MOVE_KEPT_WORD | it], 1),
        [[0, first], [0, second], ..] => (vec![MOVE_LONG, first, second], 2),
        [[0, set], ..] => (vec![MOVE_WORD, set], 1),
        [first, second, ..] if needs_both(first) && needs_both(second) => (
            vec![
                LOAD_LONG, AND_LONG, first[0], second[0], OR_LONG, first[1], second[1], STORE_LONG,
            ],
            2,
        ),
        [[keep, 0], ..] => (vec![AND_WORD_AND_STEP, keep], 1),
        [[keep, set], ..] if set == !keep => (vec![OR_WORD, set], 1),
        [[keep, set], ..] => (vec![AND_WORD, keep, OR_WORD, set], 1),
        [] => (Vec::new(), 0),
    }
}
