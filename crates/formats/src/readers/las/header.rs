//! The header and the variable-length records of LAS 1.0 to 1.4.
//!
//! The `las` crate is not used: it builds every field of every point, and brings dates and UUIDs to the page.

use crate::FormatError;

pub(super) const FORMAT: &str = "point cloud";
pub(super) const TRUNCATED: FormatError = FormatError::Truncated { format: FORMAT };
/// The least bytes in a point of each format.
const POINT_BYTES: [usize; 11] = [20, 28, 26, 34, 57, 63, 30, 36, 38, 59, 67];

struct Record<'a> {
    owner: &'a [u8],
    number: u16,
    body: &'a [u8],
}

pub(super) struct Header<'a> {
    pub point_format: u8,
    pub is_compressed: bool,
    pub point_bytes: usize,
    pub count: u64,
    /// Where the points begin in the file.
    pub start: usize,
    /// A coordinate is `stored * scale + offset`.
    pub scale: [f64; 3],
    pub offset: [f64; 3],
    records: Vec<Record<'a>>,
}

impl<'a> Header<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, FormatError> {
        if !file.starts_with(b"LASF") {
            return Err(FormatError::damaged(FORMAT, "it does not begin as a LAS or LAZ file does"));
        }
        let header = Self::parse(file).ok_or(TRUNCATED)?;
        match POINT_BYTES.get(usize::from(header.point_format)) {
            None => Err(FormatError::unsupported(
                FORMAT,
                format!("its points have format {}", header.point_format),
            )),
            Some(&least) if header.point_bytes < least => {
                Err(FormatError::damaged(FORMAT, "its points are too short for their format"))
            }
            Some(_) => Ok(header),
        }
    }

    fn parse(file: &'a [u8]) -> Option<Self> {
        let triple =
            |at: usize| [0, 8, 16].map(|axis| unsigned(file, at + axis, 8).map_or(f64::NAN, f64::from_bits));
        let header_bytes = unsigned(file, 94, 2)?;
        let mut count = unsigned(file, 107, 4)?;
        let mut records = records(file, header_bytes, unsigned(file, 100, 4)?, 2)?;
        if file[25] >= 4 && header_bytes >= 375 {
            count = count.max(unsigned(file, 247, 8)?);
            records.extend(self::records(file, unsigned(file, 235, 8)?, unsigned(file, 243, 4)?, 8)?);
        }
        Some(Self {
            point_format: file[104] & 0x3F,
            is_compressed: file[104] & 0xC0 != 0,
            point_bytes: unsigned(file, 105, 2)? as usize,
            count,
            start: Some(unsigned(file, 96, 4)? as usize).filter(|&start| start.max(227) <= file.len())?,
            scale: triple(131),
            offset: triple(155),
            records,
        })
    }

    pub fn record(&self, owner: &str, number: u16) -> Option<&'a [u8]> {
        let found = self
            .records
            .iter()
            .find(|record| record.owner.starts_with(owner.as_bytes()) && record.number == number);
        found.map(|record| record.body)
    }
}

/// A little-endian number of `length` bytes.
pub(super) fn unsigned(bytes: &[u8], at: usize, length: usize) -> Option<u64> {
    Some(bytes.get(at..)?.get(..length)?.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
}

/// The records after the points give their lengths in more bytes than those before them.
fn records(file: &[u8], start: u64, count: u64, length_bytes: usize) -> Option<Vec<Record<'_>>> {
    let mut rest = file.get(usize::try_from(start).ok()?..).unwrap_or_default();
    let record = |_| {
        let (head, after) = rest.split_at_checked(52 + length_bytes)?;
        let (body, after) = after.split_at_checked(unsigned(head, 20, length_bytes)?.try_into().ok()?)?;
        rest = after;
        Some(Record { owner: &head[2..18], number: unsigned(head, 18, 2)? as u16, body })
    };
    (0..count).map(record).collect()
}
