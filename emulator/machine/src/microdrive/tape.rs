//! The endless loop inside a cartridge, a byte time at a time.

use super::SYNC;
use qleap_media::{Cartridge, Sector};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Byte times that can be recorded on: 7.5 s. FORMAT fits about 234 of its sectors in that, and an
/// image's 255 fit too, since they lack FORMAT's test pattern.
const USABLE: usize = 187_500;
/// The join, which holds no signal. Minerva will not format a tape that has no flaw.
const SPLICE: usize = 100;
/// The most that sectors are spread. A tape of fewer is shorter, lest a long gap look like no tape.
const MAX_PITCH: usize = 940;
/// Between a header and its block: 3 ms.
const HEADER_GAP: usize = 75;
/// A new cartridge's map is this many sectors away, which is time for a ROM to get ready.
const RUN_UP: usize = 8;

const PREAMBLE: [u8; 12] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF];
const DATA_PREAMBLE: &[u8] = PREAMBLE.split_at(4).1;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tape {
    /// Nothing where it is erased. Copies of a machine share it until one writes.
    #[serde(with = "super::cells")]
    cells: Arc<Vec<Option<u8>>>,
    head: usize,
    /// How many cells have been recorded on.
    pub writes: u64,
}

impl Tape {
    pub fn new(cartridge: &Cartridge) -> Self {
        let sectors = cartridge.sectors();
        let pitch = (USABLE / sectors.len().max(1)).min(MAX_PITCH);
        let length = if sectors.is_empty() {
            USABLE
        } else {
            sectors.len() * pitch
        };
        let mut cells = Vec::with_capacity(length + SPLICE);
        for (place, sector) in sectors.iter().enumerate() {
            cells.resize(place * pitch, None);
            cells.extend(
                [&PREAMBLE[..], &sector.header]
                    .concat()
                    .into_iter()
                    .map(Some),
            );
            cells.extend([None; HEADER_GAP]);
            let block = [
                &PREAMBLE,
                &sector.block_header[..],
                DATA_PREAMBLE,
                &sector.data,
            ];
            cells.extend(block.concat().into_iter().map(Some));
        }
        cells.resize(length + SPLICE, None);
        let head = sectors.len().saturating_sub(1 + RUN_UP) * pitch;
        Self {
            cells: Arc::new(cells),
            head,
            writes: 0,
        }
    }

    pub fn is_plausible(&self) -> bool {
        self.head < self.cells.len() && (SPLICE..=USABLE + SPLICE).contains(&self.cells.len())
    }

    /// Changes the cell under the head.
    pub fn record(&mut self, cell: Option<u8>) {
        if self.head < self.cells.len() - SPLICE {
            Arc::make_mut(&mut self.cells)[self.head] = cell;
            self.writes = self.writes.saturating_add(1);
        }
    }

    /// The cell under the head, which then moves on.
    pub fn play(&mut self) -> Option<u8> {
        let cell = self.cells[self.head];
        self.head = if self.head + 1 == self.cells.len() {
            0
        } else {
            self.head + 1
        };
        cell
    }

    /// The memory that it does not share with a copy.
    pub fn memory_beside(&self, other: &Self) -> usize {
        usize::from(!Arc::ptr_eq(&self.cells, &other.cells)) * size_of_val(&self.cells[..])
    }

    /// Every header that a whole block follows. Checksums are left as they are.
    pub fn cartridge(&self) -> Cartridge {
        let signals = self
            .cells
            .split(Option::is_none)
            .filter(|signal| !signal.is_empty());
        let signals: Vec<Vec<u8>> = signals
            .map(|cells| cells.iter().flatten().copied().collect())
            .collect();
        Cartridge::from_sectors(
            signals
                .windows(2)
                .filter_map(|pair| sector(&pair[0], &pair[1])),
        )
    }
}

fn sector(header: &[u8], block: &[u8]) -> Option<Sector> {
    let (block_header, rest) = after_preamble(block)?.split_first_chunk()?;
    let data = *after_preamble(rest)?.first_chunk()?;
    // A block whose header was lost must not take the block before it for one.
    let header = *after_preamble(header)
        .filter(|it| it.len() < data.len())?
        .first_chunk()?;
    Some(Sector {
        header,
        block_header: *block_header,
        data,
    })
}

fn after_preamble(signal: &[u8]) -> Option<&[u8]> {
    let at = signal.windows(SYNC.len()).position(|bytes| bytes == SYNC)?;
    Some(&signal[at + SYNC.len()..])
}
