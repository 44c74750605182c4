//! A file's bytes, in pieces that copies share until one of them changes.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

const PIECE: usize = 16 << 10;

/// Most of a hard disk's image is this.
static ZEROS: LazyLock<Arc<Vec<u8>>> = LazyLock::new(|| Arc::new(vec![0; PIECE]));

/// Bytes that are cheap to copy and then to change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "ByteBuf", into = "ByteBuf")]
pub struct Data {
    /// All but the last are full, and none is empty.
    pieces: Vec<Arc<Vec<u8>>>,
}

impl Data {
    /// The number of bytes.
    pub fn len(&self) -> usize {
        (self.pieces.last()).map_or(0, |last| (self.pieces.len() - 1) * PIECE + last.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The bytes from a position on.
    pub fn bytes_from(&self, position: usize) -> impl Iterator<Item = u8> {
        self.slices_from(position).flatten().copied()
    }

    /// The memory that it does not share with a copy.
    pub(super) fn memory_beside(&self, other: &Self) -> usize {
        let is_own = |(index, piece): &(usize, &Arc<Vec<u8>>)| {
            !(other.pieces.get(*index)).is_some_and(|it| Arc::ptr_eq(it, piece))
        };
        let own = self.pieces.iter().enumerate().filter(is_own);
        own.map(|(_, piece)| piece.len()).sum::<usize>() + size_of_val(&self.pieces[..])
    }

    /// All the bytes in one piece.
    pub fn to_vec(&self) -> Vec<u8> {
        Vec::from_iter(self.slices_from(0)).concat()
    }

    pub(crate) fn slices_from(&self, position: usize) -> impl Iterator<Item = &[u8]> {
        let pieces = self.pieces.iter().enumerate().skip(position / PIECE);
        pieces.filter_map(move |(index, piece)| piece.get(position.saturating_sub(index * PIECE)..))
    }

    /// Overwrites and extends, from a position that is not past the end.
    pub fn write_at(&mut self, mut position: usize, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let (index, start) = (position / PIECE, position % PIECE);
            let (part, rest) = bytes.split_at(bytes.len().min(PIECE - start));
            if index == self.pieces.len() {
                self.pieces.push(Arc::default());
            }
            let piece = Arc::make_mut(&mut self.pieces[index]);
            piece.resize(piece.len().max(start + part.len()), 0);
            piece[start..][..part.len()].copy_from_slice(part);
            if start + part.len() == PIECE && *piece == **ZEROS {
                self.pieces[index] = ZEROS.clone();
            }
            (position, bytes) = (position + part.len(), rest);
        }
    }

    /// Adds bytes at the end.
    pub fn append(&mut self, bytes: &[u8]) {
        self.write_at(self.len(), bytes);
    }

    /// Drops whatever is past this length.
    pub fn truncate(&mut self, length: usize) {
        self.pieces.truncate(length.div_ceil(PIECE));
        if let Some(last) = self.pieces.get_mut(length / PIECE) {
            Arc::make_mut(last).truncate(length % PIECE);
        }
    }

    pub(crate) fn reader(&self) -> impl Read + Seek {
        Reader(self, 0)
    }
}

impl From<&[u8]> for Data {
    fn from(bytes: &[u8]) -> Self {
        let mut data = Self::default();
        data.append(bytes);
        data
    }
}

impl From<ByteBuf> for Data {
    fn from(bytes: ByteBuf) -> Self {
        bytes[..].into()
    }
}

impl From<Data> for ByteBuf {
    fn from(data: Data) -> Self {
        Self::from(data.to_vec())
    }
}

impl Write for Data {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Reader<'a>(&'a Data, usize);

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut slice = self.0.slices_from(self.1).next().unwrap_or_default();
        slice.read(buffer).inspect(|count| self.1 += count)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::End(step) => (self.0.len() as u64).saturating_add_signed(step),
            SeekFrom::Current(step) => (self.1 as u64).saturating_add_signed(step),
        };
        self.1 = position.try_into().unwrap_or(usize::MAX);
        Ok(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_and_cuts_agree_with_a_plain_vector_and_leave_copies_alone() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut data, mut model) = (Data::default(), Vec::new());
        for _ in 0..500 {
            let (copy, before) = (data.clone(), model.clone());
            let at = [rng.usize(..=model.len()), model.len() / PIECE * PIECE][rng.usize(..2)];
            if rng.u8(..4) == 0 {
                data.truncate(at);
                model.truncate(at);
            } else {
                let bytes = vec![rng.u8(..2); rng.usize(..3 * PIECE)];
                data.write_at(at, &bytes);
                model.splice(at..model.len().min(at + bytes.len()), bytes);
            }
            assert!(data.len() == model.len() && data == model[..].into());
            assert!(
                data.bytes_from(at)
                    .take(9)
                    .eq(model[at..].iter().copied().take(9))
            );
            assert!(data.to_vec() == model && copy.to_vec() == before);
        }
    }
}
