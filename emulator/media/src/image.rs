//! Tells the formats of image apart by their contents, and reads MDI, the plainest.

use crate::cartridge::{HEADER_FLAG, is_sound};
use crate::{Cartridge, Sector, mdump};

/// An MDI image has each sector's three records with nothing between them.
const MDI_SLOT_SIZE: usize = 534;

/// A way to keep a cartridge in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// The usual `.mdv`, and the only format that is written.
    Qlay,
    /// Q-emuLator's dump of a real tape.
    Mdump,
    /// 255 sectors without preambles.
    Mdi,
}

/// Why bytes are not a cartridge image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The image begins well but ends early.
    #[error("the image is cut short: it has {0} of a QLAY image's 174930 bytes")]
    Cut(usize),
    /// The image begins well but has more than 255 slots.
    #[error("the image is too long: it has {0} bytes, and a QLAY image has 174930")]
    TooLong(usize),
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// Nothing in the bytes looks like a sector.
    #[error("not a QLAY microdrive image, nor an Mdump or MDI one")]
    Foreign,
    /// An Mdump image has no whole sector where its header says.
    #[error("the Mdump image is cut short, or its header is damaged")]
    Mdump,
}

impl Cartridge {
    /// Reads an image of any format.
    pub fn from_image(image: &[u8]) -> Result<(Self, ImageFormat), ImageError> {
        if image.starts_with(mdump::SIGNATURE) {
            let cartridge = mdump::read(image).ok_or(ImageError::Mdump)?;
            Ok((cartridge, ImageFormat::Mdump))
        } else if let Some(cartridge) = read_mdi(image) {
            Ok((cartridge, ImageFormat::Mdi))
        } else {
            Ok((Self::from_qlay(image)?, ImageFormat::Qlay))
        }
    }

    /// Whether a file of this length, which starts like this, looks like one of those images.
    pub fn is_image(length: u64, start: &[u8]) -> bool {
        let lengths = [Self::QLAY_SIZE, Self::MAX_SECTORS * MDI_SLOT_SIZE];
        start.starts_with(mdump::SIGNATURE) || lengths.iter().any(|&it| it as u64 == length)
    }
}

fn read_mdi(image: &[u8]) -> Option<Cartridge> {
    if image.len() != Cartridge::MAX_SECTORS * MDI_SLOT_SIZE {
        return None;
    }
    let sectors = image.chunks(MDI_SLOT_SIZE).filter_map(|slot| {
        let (&header, rest) = slot.split_first_chunk()?;
        let (&block_header, data) = rest.split_first_chunk()?;
        let sector = Sector {
            header,
            block_header,
            data: *data.first_chunk()?,
        };
        (header[0] == HEADER_FLAG).then_some(sector)
    });
    let cartridge = Cartridge::from_sectors(sectors);
    let is_tape = cartridge.sectors().iter().any(|it| is_sound(&it.header));
    is_tape.then_some(cartridge)
}
