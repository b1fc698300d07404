//! How a traced picture is cut into tiles, and a tile's file: gzipped RGBA, then the floats of each further channel.

use std::io::{self, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

/// Up to 64 regions. They do not depend on the number of shards, which can so change between runs.
pub fn regions([left, top, width, height]: [u32; 4]) -> Vec<[u32; 4]> {
    let side = width.max(height).div_ceil(8).next_multiple_of(64);
    let cuts = move |start: u32, length: u32| {
        (0..length).step_by(side as usize).map(move |from| (start + from, side.min(length - from)))
    };
    cuts(top, height)
        .flat_map(|(top, height)| cuts(left, width).map(move |(left, width)| [left, top, width, height]))
        .collect()
}

pub fn pack<'a>(planes: impl IntoIterator<Item = &'a [u8]>) -> io::Result<Vec<u8>> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    planes.into_iter().try_for_each(|bytes| packer.write_all(bytes))?;
    packer.finish()
}

/// The unpacked bytes of a tile, unless it is missing or damaged.
pub fn read(path: &Path, [_, _, width, height]: [u32; 4], aovs: usize) -> Option<Vec<u8>> {
    let length = width as usize * height as usize * (4 + 12 * aovs);
    let mut bytes = Vec::new();
    // Asking for one byte more makes the decoder reach its checksum.
    GzDecoder::new(std::fs::File::open(path).ok()?).take(length as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some(bytes)
}
