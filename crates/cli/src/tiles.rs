//! A traced picture as tiles, for shards to trace and a merge to join.

use burysu_engine::{Aov, Framebuffer, RenderSettings, ResolvedTile, Viewport};

use crate::job::{Job, Shard};
use crate::{CliError, tile_file};

pub const AOVS: [(&str, Aov); 4] =
    [("light", Aov::Light), ("depth", Aov::Depth), ("normal", Aov::Normal), ("albedo", Aov::Albedo)];

/// Traces the shard's tiles that are missing or damaged, and counts them.
pub async fn trace(
    job: &Job,
    shard: Shard,
    viewport: &Viewport,
    settings: RenderSettings,
    aovs: &[Aov],
) -> Result<usize, CliError> {
    let regions = tile_file::regions(settings.region);
    let due = job.due(shard);
    for &tile in &due {
        let mut render =
            viewport.trace(RenderSettings { region: regions[tile], ..settings }, aovs, None).await?;
        crate::tracing::finish_whole(&mut render).await?;
        let framebuffer = render.framebuffer();
        let planes = aovs.iter().filter_map(|&aov| framebuffer.aov(aov)).map(bytemuck::cast_slice);
        let packed = tile_file::pack([&framebuffer.picture.rgba[..]].into_iter().chain(planes));
        job.write(
            tile,
            &packed.map_err(|cause| CliError::System { context: "a tile could not be packed", cause })?,
        )?;
    }
    Ok(due.len())
}

pub fn join(job: &Job, region: [u32; 4], aovs: &[String]) -> Result<Framebuffer, CliError> {
    let known = AOVS.into_iter().filter(|(name, _)| aovs.iter().any(|aov| aov == name));
    let aovs = Vec::from_iter(known.map(|(_, aov)| aov));
    let mut framebuffer = Framebuffer::blank(region, &aovs)?;
    for (tile, region) in tile_file::regions(region).into_iter().enumerate() {
        let path = job.path(tile);
        let pixels = region[2] as usize * region[3] as usize;
        let mut bytes = tile_file::read(&path, region, aovs.len()).ok_or_else(|| {
            CliError::BadPieces(format!("{} is damaged; run its shard again", path.display()))
        })?;
        let aovs = bytes[pixels * 4..].chunks(pixels * 12).map(bytemuck::pod_collect_to_vec).collect();
        bytes.truncate(pixels * 4);
        framebuffer.paste(&ResolvedTile { region, rgba: bytes, aovs });
    }
    Ok(framebuffer)
}
