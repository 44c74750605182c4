//! Makes zip files.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::extra_fields::ExtraFieldId;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use crate::archive::QDOS_FIELD;
use crate::file::Header;
use crate::{Archive, File};

impl Archive {
    /// A zip file of these, in this order. An executable has its header, as a QL's zip keeps it.
    pub fn pack(files: &[File]) -> Vec<u8> {
        pack(files).expect("writing to memory cannot fail")
    }
}

fn pack(files: &[File]) -> Result<Vec<u8>, rawzip::Error> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for file in files {
        let mut entry = zip
            .new_file(&file.name[..])
            .compression_method(CompressionMethod::DEFLATE);
        if file.file_type != File::DATA {
            let header = Header::new(
                file.contents.len(),
                file.name.as_bytes(),
                file.file_type,
                [file.dataspace, 0],
            );
            let field = [b"QDOS02\0\0", &header.0[..]].concat();
            entry = entry.extra_field(
                ExtraFieldId::new(QDOS_FIELD),
                &field,
                rawzip::Header::default(),
            )?;
        }
        let (mut entry, config) = entry.start()?;
        let mut packer = config.wrap(DeflateEncoder::new(&mut entry, Compression::best()));
        packer.write_all(&file.contents)?;
        let (encoder, descriptor) = packer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    zip.finish()
}
