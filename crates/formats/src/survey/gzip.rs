//! Unpacks a gzip file, within a limit.

use std::io::{self, Read};

use flate2::bufread::MultiGzDecoder;

use crate::FormatError;

/// The most bytes that one packed file may unpack to.
pub(super) const LARGEST_UNPACKED: u64 = 1 << 30;

pub(super) fn too_large() -> FormatError {
    let limit = LARGEST_UNPACKED >> 20;
    FormatError::Unopenable(format!("it would unpack to more than the limit of {limit} MiB; unpack it first"))
}

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B, 8])
}

/// The name of what is inside.
pub(super) fn inner_name(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("gz")).map_or(path, |(name, _)| name)
}

pub(super) fn unpack(packed: &[u8]) -> Result<Vec<u8>, FormatError> {
    /// Deflate shrinks nothing further.
    const BEST_COMPRESSION: u64 = 1032;
    let explain = |error| FormatError::from_io("gzip file", &error);
    let start = |length: u64| MultiGzDecoder::new(packed).take(length + 1);
    let read = |length: u64| {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize + 1).map_err(|_| too_large())?;
        start(length).read_to_end(&mut bytes).map_err(explain)?;
        Ok::<_, FormatError>(bytes)
    };
    // The last four bytes give the length, unless the file was cut short, has several members or is over 4 GiB.
    let stated = packed.last_chunk().map_or(0, |&end| u32::from_le_bytes(end).into());
    if stated <= LARGEST_UNPACKED.min(packed.len() as u64 * BEST_COMPRESSION) {
        let bytes = read(stated)?;
        if bytes.len() as u64 <= stated {
            return Ok(bytes);
        }
    }
    match io::copy(&mut start(LARGEST_UNPACKED), &mut io::sink()).map_err(explain)? {
        length @ ..=LARGEST_UNPACKED => read(length),
        _ => Err(too_large()),
    }
}
