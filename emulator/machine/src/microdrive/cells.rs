//! A tape's cells as they are stored: two strings of bytes, and not a list of 187,600 values.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct Stored {
    bytes: ByteBuf,
    /// A bit for each of those, from bit 0 up.
    erased: ByteBuf,
}

pub fn serialize<S: Serializer>(cells: &[Option<u8>], serializer: S) -> Result<S::Ok, S::Error> {
    let erased = cells.chunks(8).map(|eight| {
        (eight.iter().rev()).fold(0, |bits, cell| bits << 1 | u8::from(cell.is_none()))
    });
    let stored = Stored {
        bytes: Vec::from_iter(cells.iter().map(|cell| cell.unwrap_or(0))).into(),
        erased: Vec::from_iter(erased).into(),
    };
    stored.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Arc<Vec<Option<u8>>>, D::Error> {
    let Stored { bytes, erased } = Stored::deserialize(deserializer)?;
    if erased.len() != bytes.len().div_ceil(8) {
        return Err(Error::custom("a tape's two parts differ in length"));
    }
    let cell = |(at, &byte): (usize, &u8)| (erased[at / 8] >> (at % 8) & 1 == 0).then_some(byte);
    Ok(Arc::new(bytes.iter().enumerate().map(cell).collect()))
}
