//! A traced picture as tiles, for shards to trace and a merge to join. A tile is gzipped RGBA, then each guide's floats.

use std::io::{Read, Write};
use std::path::Path;

use burysu_engine::{Developed, Framebuffer, Guide, Shoot, Viewport};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use crate::CliError;
use crate::job::{Job, Shard};

pub const GUIDES: [(&str, Guide); 4] =
    [("light", Guide::Light), ("depth", Guide::Depth), ("normal", Guide::Normal), ("albedo", Guide::Albedo)];

/// Up to 64 regions. They do not depend on the number of shards, which can so change between runs.
pub fn of([left, top, width, height]: [u32; 4]) -> Vec<[u32; 4]> {
    let side = width.max(height).div_ceil(8).next_multiple_of(64);
    let cuts = move |start: u32, length: u32| {
        (0..length).step_by(side as usize).map(move |from| (start + from, side.min(length - from)))
    };
    cuts(top, height)
        .flat_map(|(top, height)| cuts(left, width).map(move |(left, width)| [left, top, width, height]))
        .collect()
}

/// Traces the shard's tiles that are missing or damaged, and counts them.
pub async fn trace(
    job: &Job,
    shard: Shard,
    viewport: &Viewport,
    shoot: Shoot,
    guides: &[Guide],
) -> Result<usize, CliError> {
    let regions = of(shoot.region);
    let due = job.due(shard);
    for &tile in &due {
        let mut render = viewport.trace(Shoot { region: regions[tile], ..shoot }, guides, None).await?;
        crate::tracing::finish_whole(&mut render).await?;
        let framebuffer = render.framebuffer();
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        let planes = guides.iter().filter_map(|&guide| framebuffer.guide(guide)).map(bytemuck::cast_slice);
        let packed = [&framebuffer.picture.rgba[..]]
            .into_iter()
            .chain(planes)
            .try_for_each(|bytes| packer.write_all(bytes));
        job.write(tile, &packed.and(packer.finish()).map_err(|error| CliError::Check(error.to_string()))?)?;
    }
    Ok(due.len())
}

pub fn join(job: &Job, region: [u32; 4], guides: &[String]) -> Result<Framebuffer, CliError> {
    let known = GUIDES.into_iter().filter(|(name, _)| guides.iter().any(|guide| guide == name));
    let guides = Vec::from_iter(known.map(|(_, guide)| guide));
    let mut framebuffer = Framebuffer::blank(region, &guides)?;
    for (tile, region) in of(region).into_iter().enumerate() {
        let path = job.path(tile);
        let pixels = region[2] as usize * region[3] as usize;
        let mut bytes = read(&path, region, guides.len())
            .ok_or_else(|| CliError::Check(format!("{} is damaged; run its shard again", path.display())))?;
        let guides = bytes[pixels * 4..].chunks(pixels * 12).map(bytemuck::pod_collect_to_vec).collect();
        bytes.truncate(pixels * 4);
        framebuffer.paste(&Developed { region, rgba: bytes, guides });
    }
    Ok(framebuffer)
}

/// The unpacked bytes of a tile, unless it is missing or damaged.
pub fn read(path: &Path, [_, _, width, height]: [u32; 4], guides: usize) -> Option<Vec<u8>> {
    let length = width as usize * height as usize * (4 + 12 * guides);
    let mut bytes = Vec::new();
    // Asking for one byte more makes the decoder reach its checksum.
    GzDecoder::new(std::fs::File::open(path).ok()?).take(length as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() == length).then_some(bytes)
}
