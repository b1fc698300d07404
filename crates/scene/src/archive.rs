//! The zip in which a document travels with its assets.
//!
//! ```text
//! document.json        the document, with no assets in it
//! assets/<SHA-256>     the bytes of each asset, under its id
//! ```
//!
//! Writing is exact: one order, one date, and one deflater on every platform, so equal documents give equal bytes.
//! Reading is forgiving, since users unpack a scene, edit it and zip it again. Their tools add an enclosing folder,
//! files of their own and backslashes, and none of that matters.
//!
//! A zip's directory states each file's size. The sizes are added up and checked before anything is unpacked, and
//! no file may unpack to more than it stated, which is all that it takes to stop a zip bomb.

use std::io::Write;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use rawzip::time::UtcDateTime;
use rawzip::{
    CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveWriter, ZipFileHeaderRecord,
    ZipSliceArchive,
};

use crate::asset::{Asset, AssetId};

/// The most files and folders in a document's zip. Finder adds a file of its own for each.
pub const MOST_ARCHIVE_ENTRIES: usize = 50_000;

const DOCUMENT: &str = "document.json";
const ASSETS: &str = "assets/";
/// What file managers leave in folders and zips, in lower case.
const LITTER: [&str; 4] = ["__macosx", ".ds_store", "thumbs.db", "desktop.ini"];
/// Noon on 1 January 2000. Some tools cannot zip a file whose date is blank.
const UNIX_TIME: i64 = 946_728_000;
/// Deflate's quickest level. Assets are large, and better levels save little on them for several times the wait.
const DEFLATE_LEVEL: u8 = 1;
/// How a packed grid begins. It is deflated already, so it is only stored.
const PACKED_GRID: &[u8] = b"BYHG";

/// Why a zip could not be opened as a document.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ArchiveError {
    #[error("the zip is truncated: it ends before its list of files does")]
    Truncated,
    #[error("the zip is damaged: {0}")]
    Damaged(String),
    #[error("the zip is encrypted; unpack it with its password, and zip it again without one")]
    Encrypted,
    #[error("the zip is compressed by method {0}, which is not read; zip it again with Deflate")]
    Compression(String),
    #[error("the zip holds more than {MOST_ARCHIVE_ENTRIES} files")]
    TooManyEntries,
    #[error("the zip would unpack to {} MiB, and the limit is {} MiB", size.div_ceil(1 << 20), limit >> 20)]
    TooLarge { size: u64, limit: u64 },
    #[error(
        "this is a zip archive with no {DOCUMENT}, so it is no scene; to open a file in it, unpack it first"
    )]
    NoDocument,
    #[error("the zip holds more than one {DOCUMENT}; zip one scene at a time")]
    SeveralDocuments,
    #[error("the zip is damaged: {0} fails its checksum")]
    Checksum(String),
    #[error(
        "{ASSETS}{0} has been changed, so it no longer matches its name; import the changed file instead"
    )]
    ChangedAsset(AssetId),
    #[error("the zip lacks {ASSETS}{asset}, which {owner} needs")]
    MissingAsset { asset: AssetId, owner: String },
}

/// Whether a file begins as a zip does. No JSON can.
pub fn is_zip(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..])
}

/// Whether a zip lists a document. Its two ends are enough to tell, so a front end need not read all of it.
pub fn lists_document(zip: &[u8]) -> bool {
    const HEAD: usize = 1 << 12;
    const TAIL: usize = 1 << 20;
    let is_named = |bytes: &[u8]| {
        let continues_name = bytes[0].is_ascii_alphanumeric() || b"_-.".contains(&bytes[0]);
        bytes[1..].eq_ignore_ascii_case(DOCUMENT.as_bytes()) && !continues_name
    };
    let ends = [&zip[..zip.len().min(HEAD)], &zip[zip.len().saturating_sub(TAIL)..]];
    ends.iter().any(|end| end.windows(DOCUMENT.len() + 1).rev().any(is_named))
}

/// A zip of these files. The same files always give the same bytes.
pub fn write_zip<Name: AsRef<str>, Bytes: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (Name, Bytes)>,
) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, rawzip::Error> {
        let mut zip = ZipArchiveWriter::new(Vec::new());
        for (name, bytes) in files {
            let bytes = bytes.as_ref();
            let deflated = (!bytes.starts_with(PACKED_GRID)).then(|| compress_to_vec(bytes, DEFLATE_LEVEL));
            let method =
                if deflated.is_some() { CompressionMethod::DEFLATE } else { CompressionMethod::STORE };
            let (mut entry, _) = zip
                .new_file(name.as_ref())
                .compression_method(method)
                .last_modified(UtcDateTime::from_unix(UNIX_TIME))
                .unix_permissions(0o644)
                .start()?;
            entry.write_all(deflated.as_deref().unwrap_or(bytes))?;
            entry.finish(DataDescriptorOutput::new(crc32fast::hash(bytes), bytes.len() as u64))?;
        }
        zip.finish()
    };
    write().expect("writing to memory fails only for a name of over 65,535 bytes")
}

pub(crate) fn write(json: &str, assets: &[Asset]) -> Vec<u8> {
    let assets = assets.iter().map(|asset| (format!("{ASSETS}{}", asset.id()), asset.bytes()));
    write_zip(std::iter::once((DOCUMENT.to_owned(), json.as_bytes())).chain(assets))
}

/// A document's zip, of which only the directory has been read.
pub(crate) struct Archive<'a> {
    zip: &'a [u8],
    document: ZipEntry,
    assets: Vec<(AssetId, ZipEntry)>,
    /// Files that are no part of the document, and no file manager's litter.
    others: Vec<ZipEntry>,
}

/// One file in a zip's directory.
pub struct ZipEntry {
    /// With `/` between its parts.
    pub path: String,
    place: rawzip::ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    crc: u32,
}

impl<'a> Archive<'a> {
    /// Refuses a zip whose document and assets would unpack to more than `limit` bytes.
    pub fn open(bytes: &'a [u8], limit: u64) -> Result<Self, ArchiveError> {
        let mut entries = zip_entries(bytes)?;
        let document = entries.remove(find_document(&entries)?);
        let folder = document.path[..document.path.len() - DOCUMENT.len()].to_owned() + ASSETS;
        let mut assets = Vec::new();
        let mut others = Vec::new();
        for entry in entries {
            let id = match entry.path.split_at_checked(folder.len()) {
                Some((start, name)) if start.eq_ignore_ascii_case(&folder) => AssetId::parse(name),
                _ => None,
            };
            match id {
                Some(id) => assets.push((id, entry)),
                None => others.push(entry),
            }
        }
        let sizes = assets.iter().map(|(_, entry)| entry.size());
        let size = sizes.fold(document.size(), u64::saturating_add);
        if size > limit {
            return Err(ArchiveError::TooLarge { size, limit });
        }
        Ok(Self { zip: bytes, document, assets, others })
    }

    pub fn json(&self) -> Result<Vec<u8>, ArchiveError> {
        self.document.unpack(self.zip)
    }

    pub fn assets(&self) -> Result<Vec<Asset>, ArchiveError> {
        let read = |(id, entry): &(AssetId, ZipEntry)| {
            let asset = Asset::new(entry.unpack(self.zip)?);
            if asset.id() == id { Ok(asset) } else { Err(ArchiveError::ChangedAsset(id.clone())) }
        };
        self.assets.iter().map(read).collect()
    }

    pub fn other_files(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|entry| entry.path.as_str())
    }
}

impl ZipEntry {
    fn of(record: &ZipFileHeaderRecord) -> Self {
        // Our own names are ASCII, so it does not matter which code page an enclosing folder is named in.
        let path = String::from_utf8_lossy(record.file_path().as_bytes());
        Self {
            path: path.replace('\\', "/"),
            place: record.wayfinder(),
            method: record.compression_method(),
            is_encrypted: record.flags().is_encrypted(),
            crc: record.crc32(),
        }
    }

    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// What it claims to unpack to, and may not exceed.
    pub fn size(&self) -> u64 {
        self.place.uncompressed_size_hint()
    }

    /// From the zip that listed it. The caller has checked its size.
    pub fn unpack(&self, zip: &[u8]) -> Result<Vec<u8>, ArchiveError> {
        if self.is_encrypted {
            return Err(ArchiveError::Encrypted);
        }
        let name = self.name();
        let zip = directory(zip)?;
        let stored = zip.get_entry(self.place).map_err(damaged)?.data();
        let bytes = match self.method {
            CompressionMethod::STORE => Some(stored.to_vec()),
            CompressionMethod::DEFLATE => decompress_to_vec_with_limit(stored, self.size() as usize).ok(),
            other => return Err(ArchiveError::Compression(other.to_string())),
        };
        match bytes.filter(|bytes| bytes.len() as u64 == self.size()) {
            Some(bytes) if crc32fast::hash(&bytes) == self.crc => Ok(bytes),
            Some(_) => Err(ArchiveError::Checksum(name.to_owned())),
            None => Err(damaged(format!("{name} does not unpack to its stated {} bytes", self.size()))),
        }
    }

    fn is_folder_or_litter(&self) -> bool {
        let is_litter = |part: &str| LITTER.iter().any(|litter| part.eq_ignore_ascii_case(litter));
        self.name().is_empty() || self.name().starts_with("._") || self.path.split('/').any(is_litter)
    }
}

fn directory(zip: &[u8]) -> Result<ZipSliceArchive<&[u8]>, ArchiveError> {
    ZipArchive::from_slice(zip).map_err(|error| match error.kind() {
        rawzip::ErrorKind::MissingEndOfCentralDirectory | rawzip::ErrorKind::Eof => ArchiveError::Truncated,
        _ => damaged(error),
    })
}

/// The files in a zip, without its folders and any file manager's litter.
pub fn zip_entries(zip: &[u8]) -> Result<Vec<ZipEntry>, ArchiveError> {
    let zip = directory(zip)?;
    let mut entries = Vec::new();
    for (index, record) in zip.entries().enumerate() {
        if index == MOST_ARCHIVE_ENTRIES {
            return Err(ArchiveError::TooManyEntries);
        }
        entries.push(ZipEntry::of(&record.map_err(damaged)?));
    }
    entries.retain(|entry| !entry.is_folder_or_litter());
    Ok(entries)
}

/// The index of the only `document.json`, in whatever folder.
fn find_document(entries: &[ZipEntry]) -> Result<usize, ArchiveError> {
    let mut found = (0..entries.len()).filter(|&index| entries[index].name().eq_ignore_ascii_case(DOCUMENT));
    match (found.next(), found.next()) {
        (Some(only), None) => Ok(only),
        (Some(_), Some(_)) => Err(ArchiveError::SeveralDocuments),
        (None, _) => Err(ArchiveError::NoDocument),
    }
}

fn damaged(cause: impl ToString) -> ArchiveError {
    ArchiveError::Damaged(cause.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_packed_grid_is_stored_as_it_is() {
        let files = [("grid", b"BYHG and so on"), ("text", b"text and so on")];
        let zip = write_zip(files);
        let entries = zip_entries(&zip).unwrap();
        let methods = Vec::from_iter(entries.iter().map(|entry| entry.method));
        assert_eq!(methods, [CompressionMethod::STORE, CompressionMethod::DEFLATE]);
        for (entry, (_, bytes)) in entries.iter().zip(files) {
            assert_eq!(entry.unpack(&zip).unwrap(), bytes);
        }
    }
}
