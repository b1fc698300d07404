//! LAZ. The `laz` crate trusts the sizes in a file, so it is handed one checked chunk at a time.

use std::io::Cursor;

use burysu_tasks::parallel;
use laz::laszip::ChunkTable;
use laz::record::{LayeredPointRecordDecompressor, RecordDecompressor, SequentialPointRecordDecompressor};
use laz::{DecompressionSelection, LazItemType, LazVlr};

use super::ground_filter::GroundFilter;
use super::header::{FORMAT, Header, TRUNCATED, unsigned};
use crate::FormatError;

/// The oldest compressor has no chunks.
const UNCHUNKED: u64 = 1;
/// Level ground on a perfect grid comes to a few hundred.
const MOST_POINTS_IN_A_BYTE: u64 = 2048;
/// Each byte of a point costs kilobytes of models in every chunk.
const LONGEST_POINT: usize = 1024;
const CHUNKS_AT_ONCE: usize = 32;

struct Chunk<'a> {
    bytes: &'a [u8],
    count: u64,
}

pub(super) fn read_points(file: &[u8], header: &Header) -> Result<GroundFilter, FormatError> {
    let record = header
        .record("laszip encoded", 22204)
        .ok_or_else(|| damaged("it does not say how it is compressed"))?;
    let scheme = LazVlr::from_buffer(record).map_err(damaged)?;
    let layers =
        layers(&scheme, header).ok_or_else(|| damaged("its compression does not suit its points"))?;
    let chunks = match unsigned(record, 0, 2) {
        Some(UNCHUNKED) => vec![Chunk { bytes: &file[header.start..], count: header.count }],
        _ => chunks(file, header, &scheme).ok_or(TRUNCATED)?,
    };
    let mut filter = GroundFilter::default();
    for chunks in chunks.chunks(CHUNKS_AT_ONCE) {
        for part in parallel::map(chunks, |chunk| read_chunk(chunk, header, &scheme, layers)) {
            let part = part?;
            filter.extend(&part.points, part.is_ground)?;
        }
    }
    Ok(filter)
}

/// How many layers a chunk has, which is 0 before point format 6. `None` if the parts do not make a point.
fn layers(scheme: &LazVlr, header: &Header) -> Option<usize> {
    let is_layered = header.point_format >= 6;
    let (mut all_bytes, mut all_layers) = (0, 0);
    for (at, item) in scheme.items().iter().enumerate() {
        let (bytes, layers) = match (item.item_type(), at) {
            (LazItemType::Point10, 0) => (20, 0),
            (LazItemType::GpsTime, 1..) => (8, 0),
            (LazItemType::RGB12, 1..) => (6, 0),
            (LazItemType::WavePacket13, 1..) => (29, 0),
            (LazItemType::Byte(bytes @ 1..), 1..) => (bytes, 0),
            (LazItemType::Point14, 0) => (30, 9),
            (LazItemType::RGB14, 1..) => (6, 1),
            (LazItemType::RGBNIR14, 1..) => (8, 2),
            (LazItemType::WavePacket14, 1..) => (29, 1),
            (LazItemType::Byte14(bytes @ 1..), 1..) => (bytes, bytes),
            _ => return None,
        };
        if bytes != item.size() || is_layered != (layers > 0) {
            return None;
        }
        all_bytes += usize::from(bytes);
        all_layers += usize::from(layers);
    }
    (all_bytes == header.point_bytes && all_bytes <= LONGEST_POINT).then_some(all_layers)
}

/// From the table that follows them. `None` if that, or any of the points, is missing.
fn chunks<'a>(file: &'a [u8], header: &Header, scheme: &LazVlr) -> Option<Vec<Chunk<'a>>> {
    let table_start = match unsigned(file, header.start, 8)? {
        // A writer that could not seek puts it last.
        u64::MAX => unsigned(file, file.len() - 8, 8)?,
        start => start,
    };
    let (before, table) = file.split_at_checked(table_start.try_into().ok()?)?;
    let mut rest = before.get(header.start + 8..)?;
    if unsigned(table, 4, 4)? > (rest.len() / header.point_bytes + 1) as u64 {
        return None;
    }
    let is_counted = scheme.uses_variable_size_chunks();
    let table = ChunkTable::read(&mut Cursor::new(table), is_counted).ok()?;
    let mut left = header.count;
    let mut chunks = Vec::new();
    for entry in table.as_ref() {
        let (bytes, after) = rest.split_at_checked(entry.byte_count.try_into().ok()?)?;
        let count = left.min(if is_counted { entry.point_count } else { scheme.chunk_size().into() });
        chunks.extend((count > 0).then_some(Chunk { bytes, count }));
        (rest, left) = (after, left - count);
    }
    (left == 0).then_some(chunks)
}

fn read_chunk(
    chunk: &Chunk,
    header: &Header,
    scheme: &LazVlr,
    layers: usize,
) -> Result<GroundFilter, FormatError> {
    // A chunk begins with one plain point. If it is layered, a count and the layers' lengths follow.
    let layer_bytes: Option<u64> =
        (0..layers).map(|layer| unsigned(chunk.bytes, header.point_bytes + 4 + 4 * layer, 4)).sum();
    let length = chunk.bytes.len() as u64;
    if layer_bytes.is_none_or(|bytes| bytes > length) || chunk.count > length * MOST_POINTS_IN_A_BYTE {
        return Err(damaged("a chunk is too short for its points"));
    }
    let source = Cursor::new(chunk.bytes);
    let mut decompressor: Box<dyn RecordDecompressor<_>> = match layers {
        0 => Box::new(SequentialPointRecordDecompressor::new(source)),
        _ => Box::new(LayeredPointRecordDecompressor::new(source)),
    };
    decompressor.set_fields_from(scheme.items()).map_err(damaged)?;
    decompressor.set_selection(
        DecompressionSelection::base().decompress_z().decompress_classification().decompress_flags(),
    );
    let mut filter = GroundFilter::default();
    let mut record = vec![0; header.point_bytes];
    for _ in 0..chunk.count {
        decompressor
            .decompress_next(&mut record)
            .map_err(|_| damaged("a chunk ends before its points do"))?;
        filter.add(&record, header.point_format)?;
    }
    Ok(filter)
}

fn damaged(cause: impl std::fmt::Display) -> FormatError {
    FormatError::damaged(FORMAT, cause)
}
