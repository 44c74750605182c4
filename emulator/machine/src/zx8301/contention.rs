//! How long the processor takes over internal RAM.
//!
//! The chip is busy for the first 32 slots of a picture line, and for 8 of any other while it
//! refreshes. A busy slot lets one byte cycle through, on its first clock.
//!
//! The answers are looked up by "table time", which [`locate`] folds the frame into so that the
//! tables stay in the host's nearest cache.

use super::{CLOCKS_PER_SLOT, LINES_BEFORE_PICTURE, Picture};
use crate::time::{CLOCKS_PER_LINE, FrameClock, TableTime};
use std::ops::Range;

#[derive(Clone, Copy)]
pub enum Cycle {
    Read,
    Write,
}

/// The clocks of one byte cycle that starts at this clock of a line.
const fn byte_clocks(cycle: Cycle, start: u32, busy_slots: u32) -> u32 {
    // A write raises its data strobe a clock later than a read, and ends a clock later still.
    let (strobe, least) = match cycle {
        Cycle::Read => (2, 4),
        Cycle::Write => (3, 5),
    };
    let asked = (start + strobe) % CLOCKS_PER_LINE;
    let busy = asked < busy_slots * CLOCKS_PER_SLOT;
    least
        + if busy {
            asked.next_multiple_of(CLOCKS_PER_SLOT) - asked
        } else {
            0
        }
}

type Line = [u8; CLOCKS_PER_LINE as usize];

/// Every line starts with busy slots, so an access that runs into the next need not know its kind.
const fn line(cycle: Cycle, bytes: u32, busy_slots: u32) -> Line {
    let mut line = [0; _];
    let mut start = 0;
    while start < CLOCKS_PER_LINE {
        let (mut clocks, mut done) = (0, 0);
        while done < bytes {
            clocks += byte_clocks(cycle, start + clocks, busy_slots);
            done += 1;
        }
        line[start as usize] = clocks as u8;
        start += 1;
    }
    line
}

/// Lines in a strip. The picture starts and ends between strips, and no instruction outlasts one.
const STRIP_LINES: usize = 4;
const STRIP: u32 = STRIP_LINES as u32 * CLOCKS_PER_LINE;
/// Every order in which two strips can come, by whether they are picture.
const STRIPS: [bool; 5] = [false, false, true, true, false];

/// Padded so that any 16-bit index is in bounds.
type Table = [Line; (1_usize << 16).div_ceil(CLOCKS_PER_LINE as usize)];

const fn table(cycle: Cycle, bytes: u32) -> Table {
    let kinds = [line(cycle, bytes, 8), line(cycle, bytes, 32)];
    let mut table = [[0; _]; _];
    let mut row = 0;
    while row < STRIPS.len() * STRIP_LINES {
        table[row] = kinds[STRIPS[row / STRIP_LINES] as usize];
        row += 1;
    }
    table
}

const fn tables(cycle: Cycle) -> [Table; 3] {
    [table(cycle, 1), table(cycle, 2), table(cycle, 4)]
}

/// The clocks that 1, 2 or 4 byte cycles in a row take from this table time.
#[inline(always)]
pub fn clocks(cycle: Cycle, bytes: usize, now: TableTime) -> u32 {
    static TABLES: [[Table; 3]; 2] = [tables(Cycle::Read), tables(Cycle::Write)];
    TABLES[cycle as usize][bytes / 2].as_flattened()[usize::from(now.0 as u16)].into()
}

/// The table time of a clock of the frame, up to that at which a run must end and ask again.
pub fn locate(FrameClock(clock): FrameClock) -> Range<TableTime> {
    let is_picture = |clock: u32| {
        (clock / CLOCKS_PER_LINE).wrapping_sub(LINES_BEFORE_PICTURE) < Picture::HEIGHT as u32
    };
    let strip = match (is_picture(clock), is_picture(clock + STRIP)) {
        (false, false) => 0,
        (false, true) => 1,
        (true, true) => 2,
        (true, false) => 3,
    };
    TableTime(strip * STRIP + clock % STRIP)..TableTime((strip + 1) * STRIP)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::CLOCKS_PER_FRAME;

    fn read_at(clock: u32) -> u32 {
        clocks(Cycle::Read, 1, locate(FrameClock(clock)).start)
    }

    #[test]
    fn words_and_longs_take_as_long_as_their_bytes() {
        for cycle in [Cycle::Read, Cycle::Write] {
            let after =
                |bytes, clock| clock + clocks(cycle, bytes, locate(FrameClock(clock)).start);
            for clock in 0..CLOCKS_PER_FRAME {
                assert_eq!(after(2, clock), after(1, after(1, clock)));
                assert_eq!(after(4, clock), after(2, after(2, clock)));
            }
        }
    }

    #[test]
    fn an_instruction_that_runs_into_the_next_strip_meets_that_strips_waits() {
        for clock in 0..CLOCKS_PER_FRAME {
            assert_eq!(
                clocks(Cycle::Read, 1, locate(FrameClock(clock)).start + STRIP),
                read_at(clock + STRIP)
            );
        }
    }

    #[test]
    fn back_to_back_reads_get_56_bytes_on_a_picture_line_and_104_on_others() {
        let reads_on = |line: u32| {
            let starts = std::iter::successors(Some(0), |&clock| Some(clock + read_at(clock)));
            let lines = starts.map(|clock| clock / CLOCKS_PER_LINE);
            lines
                .take_while(|&it| it <= line)
                .filter(|&it| it == line)
                .count()
        };
        assert_eq!([31, 32, 287, 288].map(reads_on), [104, 56, 56, 104]);
    }
}
