//! Zip files, as QL and host archivers write them, and Q-emuLator's qlpak.

use std::io::{self, Read};

use flate2::bufread::DeflateDecoder;
use rawzip::extra_fields::ExtraFields;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive, ZipSliceEntry};

use crate::disk::{Data, MAX_FILES, MAX_LOOSE_BYTES, Survey};
use crate::file::Header;
use crate::{Disk, File, QlayHeaders, Qlpak, charset};

/// The extra field in which a QL's zip keeps a file's header.
pub(crate) const QDOS_FIELD: u16 = 0xFB4A;
/// The system that made a zip file, if that was a QL.
const QDOS_HOST: u8 = 12;
/// For the images of disks, of which only what is in use stays in memory.
const MAX_IMAGE_BYTES: u64 = 2 << 30;

/// What a zip file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Archive {
    /// The files, in order of name, without hidden ones. A folder that holds them all is left out
    /// of their names, and other folders are joined on with `_`, as QDOS has them.
    pub files: Vec<File>,
    /// The floppies and hard disks among them, each with its name.
    pub disks: Vec<(String, Survey)>,
    /// Its settings, if it is a qlpak.
    pub qlpak: Option<Qlpak>,
}

/// Why a zip file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArchiveError {
    /// Its structure is broken.
    #[error("the zip file is cut short or damaged")]
    Damaged,
    /// This member does not unpack to what was packed.
    #[error("{0:?} in the zip file is damaged or encrypted")]
    Member(String),
    /// This member is packed by a method other than store or deflate.
    #[error("{0:?} in the zip file is packed by method {1}; repack it with deflate")]
    Method(String, String),
    /// It is too large to be QL software.
    #[error("the zip file unpacks to over the limit of {MAX_FILES} files, {} GB of them, or {} GB of disks", MAX_LOOSE_BYTES >> 30, MAX_IMAGE_BYTES >> 30)]
    TooLarge,
    /// This member begins as a disk's image does, but is none.
    #[error("{0:?} in the zip file: {1}")]
    Disk(String, String),
}

impl From<rawzip::Error> for ArchiveError {
    fn from(_: rawzip::Error) -> Self {
        Self::Damaged
    }
}

impl Archive {
    /// Whether bytes begin as a zip file does.
    pub fn is_zip(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
    }

    /// Unpacks a zip file or a qlpak.
    pub fn read(bytes: &[u8]) -> Result<Self, ArchiveError> {
        let (mut archive, is_from_ql) = members(bytes)?;
        let mut files = std::mem::take(&mut archive.files);
        let is_settings = |file: &mut File| file.name.to_lowercase().ends_with(".qcf");
        let settings = files.extract_if(.., is_settings).next();
        archive.qlpak = settings.map(|file| Qlpak::read(&file.contents));
        if let Some(folder) = archive.qlpak.as_ref().and_then(|it| it.setting("PakDir1")) {
            let folder = format!("{}/", folder.trim_end_matches(['/', '\\'])).to_lowercase();
            let is_inside = |file: &File| file.name.to_lowercase().starts_with(&folder);
            if files.iter().any(is_inside) {
                files.retain(is_inside);
            }
        }
        let shared = shared_folder(&files);
        let is_headers =
            |file: &mut File| file.name[shared..].eq_ignore_ascii_case(QlayHeaders::FILE);
        let headers = files.extract_if(.., is_headers).next();
        let headers = headers
            .map(|it| QlayHeaders::read(&it.contents))
            .unwrap_or_default();
        // A QL's zip writes game_bas as game.bas, and its unzip turns that back.
        let separators: &[char] = if is_from_ql { &['/', '.'] } else { &['/'] };
        archive.files.extend(files.into_iter().map(|mut file| {
            file.name = file.name[shared..].replace(separators, "_");
            headers.describe(file)
        }));
        archive.files.sort_by(|a, b| a.name.cmp(&b.name));
        archive.disks.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(archive)
    }
}

/// The members under their whole paths, and whether a QL packed them.
fn members(bytes: &[u8]) -> Result<(Archive, bool), ArchiveError> {
    let zip = ZipArchive::from_slice(bytes)?;
    let records = zip.entries().take(MAX_FILES + 1);
    let records = records.collect::<Result<Vec<_>, _>>()?;
    // Packed sizes count too, because members can share one long stream that unpacks to nothing.
    let size =
        |it: &ZipFileHeaderRecord| it.uncompressed_size_hint().max(it.compressed_size_hint());
    let (mut of_files, mut of_disks) = (0_u64, 0_u64);
    for record in &records {
        let total = if is_disk(&zip, record) {
            &mut of_disks
        } else {
            &mut of_files
        };
        *total = total.saturating_add(size(record));
        if records.len() > MAX_FILES || of_files > MAX_LOOSE_BYTES || of_disks > MAX_IMAGE_BYTES {
            return Err(ArchiveError::TooLarge);
        }
    }

    let (mut archive, mut is_from_ql) = (Archive::default(), false);
    for record in records {
        let path = record.file_path();
        let path = str::from_utf8(path.as_ref())
            .map_or_else(|_| charset::decode(path.as_ref()), String::from)
            .replace('\\', "/");
        let path = charset::name(&path);
        let is_hidden = |part: &str| part.starts_with('.') && !matches!(part, "." | "..");
        if path.ends_with('/') || path.split('/').any(|it| is_hidden(it) || it == "__MACOSX") {
            continue;
        }
        let entry = zip.get_entry(record.wayfinder())?;
        let Some(stream) = stream(&entry, &record) else {
            return Err(ArchiveError::Method(
                path,
                record.compression_method().to_string(),
            ));
        };
        let Some(data) = unpack(&entry, stream, record.uncompressed_size_hint()) else {
            return Err(ArchiveError::Member(path));
        };
        if is_disk(&zip, &record) {
            let disk = Disk::read(data.reader());
            let disk = disk.map_err(|error| ArchiveError::Disk(path.clone(), error.to_string()))?;
            archive.disks.push((path, disk));
            continue;
        }
        let header = qdos_header(entry.local_header().extra_fields())
            .or_else(|| qdos_header(record.extra_fields()));
        is_from_ql |=
            header.is_some() || record.version_made_by().creator_system().as_u8() == QDOS_HOST;
        archive.files.push(match header {
            Some(header) => header.describe(File::data(path, data.to_vec())),
            None => File::from_host(&path, &data.to_vec()).or(Err(ArchiveError::Member(path)))?,
        });
    }
    Ok((archive, is_from_ql))
}

fn is_disk(zip: &ZipSliceArchive<&[u8]>, record: &ZipFileHeaderRecord) -> bool {
    // More than any block's tables, so that a long stream of empty blocks is not followed.
    const ENOUGH: usize = 1024;
    let mut start = [0; 4];
    let packed = zip
        .get_entry(record.wayfinder())
        .map_or(&[][..], |it| it.data());
    let mut packed = &packed[..packed.len().min(ENOUGH)];
    let outcome = match record.compression_method() {
        CompressionMethod::DEFLATE => DeflateDecoder::new(packed).read_exact(&mut start),
        _ => packed.read_exact(&mut start),
    };
    outcome.is_ok() && Disk::is_image(&start)
}

fn stream<'a>(
    entry: &ZipSliceEntry<'a>,
    record: &ZipFileHeaderRecord,
) -> Option<Box<dyn Read + 'a>> {
    match record.compression_method() {
        CompressionMethod::STORE => Some(Box::new(entry.data())),
        CompressionMethod::DEFLATE => Some(Box::new(DeflateDecoder::new(entry.data()))),
        _ => None,
    }
}

/// Stops just past the size that was declared, whatever the stream holds.
fn unpack(entry: &ZipSliceEntry, stream: impl Read, size: u64) -> Option<Data> {
    let mut data = Data::default();
    let length = io::copy(
        &mut entry.verifying_reader(stream.take(size + 1)),
        &mut data,
    )
    .ok()?;
    (length == size).then_some(data)
}

fn qdos_header(mut fields: ExtraFields) -> Option<Header> {
    let (_, field) = fields.find(|(id, _)| id.as_u16() == QDOS_FIELD)?;
    let header = match field.first_chunk()? {
        b"QDOS" => field.get(8..)?,
        b"QZHD" => &field[4..],
        _ => return None,
    };
    header.first_chunk().copied().map(Header)
}

/// The length of the path of the deepest folder that holds every file.
fn shared_folder(files: &[File]) -> usize {
    let Some(first) = files.first() else { return 0 };
    let first = first.name.as_bytes();
    let agreement = |file: &File| {
        file.name
            .bytes()
            .zip(first)
            .take_while(|(a, b)| a == *b)
            .count()
    };
    let shared = &first[..files.iter().map(agreement).min().unwrap_or(0)];
    shared
        .iter()
        .rposition(|&it| it == b'/')
        .map_or(0, |at| at + 1)
}
