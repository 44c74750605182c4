//! MAME's `-mngwrite` films, in which each frame is a whole PNG without its signature.

use std::ops::Range;

use crate::error::Refusal;

const SIGNATURE: &[u8] = b"\x8AMNG\r\n\x1A\n";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
/// A chunk's length, name and checksum.
const CHUNK_OVERHEAD: usize = 12;

/// The frames of a film, as PNG files. One that MAME did not live to finish keeps its whole frames.
pub fn mng_frames(bytes: &[u8]) -> Result<impl Iterator<Item = Vec<u8>>, Refusal> {
    let fault = |reason: &str| Refusal::Unreadable("MAME film", reason.into());
    if !bytes.starts_with(SIGNATURE) {
        return Err(fault("it is no MNG"));
    }
    let (mut frames, mut start, mut at) = (Vec::<Range<usize>>::new(), None, SIGNATURE.len());
    while let Some((name, end)) = chunk(bytes, at) {
        match name {
            b"IHDR" => start = Some(at),
            b"IEND" => frames.extend(start.take().map(|start| start..end)),
            b"DHDR" | b"JHDR" => return Err(fault("it has frames that are not whole PNGs")),
            _ => {}
        }
        at = end;
    }
    if frames.is_empty() {
        return Err(fault("it has no whole frame"));
    }
    Ok((frames.into_iter()).map(|frame| [PNG_SIGNATURE, &bytes[frame]].concat()))
}

/// The name and the end of the chunk that starts here, if all of it is there.
fn chunk(bytes: &[u8], at: usize) -> Option<(&[u8; 4], usize)> {
    let (length, rest) = bytes.get(at..)?.split_first_chunk()?;
    let end = (at + CHUNK_OVERHEAD).checked_add(u32::from_be_bytes(*length) as usize)?;
    (end <= bytes.len()).then_some((rest.first_chunk()?, end))
}
