//! Zip files, as QL and host archivers write them, and Q-emuLator's qlpak.

use std::io::Read;

use encoding_rs::UTF_8;
use flate2::bufread::DeflateDecoder;
use rawzip::extra_fields::ExtraFields;
use rawzip::{CompressionMethod, ZipArchive, ZipSliceEntry};

use crate::file::Header;
use crate::{File, charset};

/// The extra field in which a QL's zip keeps a file's header.
const QDOS_FIELD: u16 = 0xFB4A;
/// Both limits are far above what eight cartridges hold.
const MAX_BYTES: u64 = 16 << 20;
const MAX_MEMBERS: usize = 4096;

/// What a zip file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Archive {
    /// The files, in order of name, without hidden ones. A folder that holds them all is left out
    /// of their names, and other folders are joined on with `_`, as QDOS has them.
    pub files: Vec<File>,
    settings: Option<String>,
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
    #[error("the zip file unpacks to over the limit of {} MB or {MAX_MEMBERS} files", MAX_BYTES >> 20)]
    TooLarge,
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
        let (mut files, is_from_ql) = members(bytes)?;
        let mut archive = Self::default();
        let is_settings = |file: &File| file.name.to_lowercase().ends_with(".qcf");
        if let Some(place) = files.iter().position(is_settings) {
            let bytes = files.remove(place).contents;
            archive.settings = Some(UTF_8.decode(&bytes).0.into());
        }
        if let Some(folder) = archive.setting("PakDir1") {
            let folder = format!("{}/", folder.trim_end_matches(['/', '\\'])).to_lowercase();
            let is_inside = |file: &File| file.name.to_lowercase().starts_with(&folder);
            if files.iter().any(is_inside) {
                files.retain(is_inside);
            }
        }
        let shared = shared_folder(&files);
        for file in &mut files {
            // A QL's zip writes game_bas as game.bas, and its unzip turns that back.
            let separators: &[char] = if is_from_ql { &['/', '.'] } else { &['/'] };
            file.name = file.name[shared..].replace(separators, "_");
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        archive.files = files;
        Ok(archive)
    }

    /// Whether it is a qlpak: a zip file with Q-emuLator's settings in it.
    pub fn is_qlpak(&self) -> bool {
        self.settings.is_some()
    }

    /// One of a qlpak's settings, such as `Ram` or `FirstKey`.
    pub fn setting(&self, key: &str) -> Option<&str> {
        let lines = self.settings.as_deref()?.lines();
        lines
            .filter_map(|line| line.split_once('='))
            .find(|(name, _)| name.trim().eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim())
    }
}

/// The files under their whole paths, and whether a QL packed them.
fn members(bytes: &[u8]) -> Result<(Vec<File>, bool), ArchiveError> {
    let zip = ZipArchive::from_slice(bytes)?;
    let records = zip.entries().take(MAX_MEMBERS + 1);
    let records = records.collect::<Result<Vec<_>, _>>()?;
    // Packed sizes count too, because members can share one long stream that unpacks to nothing.
    let sizes = records
        .iter()
        .map(|it| it.uncompressed_size_hint().max(it.compressed_size_hint()));
    if records.len() > MAX_MEMBERS || sizes.fold(0, u64::saturating_add) > MAX_BYTES {
        return Err(ArchiveError::TooLarge);
    }

    let (mut files, mut is_from_ql) = (Vec::new(), false);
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
        let size = record.uncompressed_size_hint();
        let contents = match record.compression_method() {
            CompressionMethod::STORE => unpack(&entry, entry.data(), size),
            CompressionMethod::DEFLATE => unpack(&entry, DeflateDecoder::new(entry.data()), size),
            other => return Err(ArchiveError::Method(path, other.to_string())),
        };
        let header = qdos_header(entry.local_header().extra_fields())
            .or_else(|| qdos_header(record.extra_fields()));
        is_from_ql |= header.is_some();
        let file = contents.and_then(|contents| match header {
            Some(header) => Some(File {
                file_type: header.file_type(),
                dataspace: header.dataspace(),
                ..File::data(&path, contents)
            }),
            None => File::from_host(&path, &contents).ok(),
        });
        files.push(file.ok_or(ArchiveError::Member(path))?);
    }
    Ok((files, is_from_ql))
}

/// Stops just past the size that was declared, whatever the stream holds.
fn unpack(entry: &ZipSliceEntry, stream: impl Read, size: u64) -> Option<Vec<u8>> {
    let mut contents = Vec::new();
    let mut reader = entry.verifying_reader(stream.take(size + 1));
    reader.read_to_end(&mut contents).ok()?;
    (contents.len() as u64 == size).then_some(contents)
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
