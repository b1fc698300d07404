//! Denoises a tile's sums, and reads them back as a picture.

use burysu_gpu::{Batch, Buffer, GpuError, Uniform, Wgsl, bind_group, uniform, vec2u, wgsl};
use burysu_world::shading::tone::{FINISHING, ToneUniforms};

use crate::film::{FILM, Pixel};
use crate::scene::TraceScene;
use crate::tile::Tile;

static RESOLVE: Wgsl = wgsl!("resolve.wgsl", RESOLVE_PARAMS, RESOLVE_BINDINGS, FILM, FINISHING);

/// Pixels between the taps of each pass of the denoiser. Their sum must stay within a tile's margin.
const DENOISE_STRIDES: [u32; 3] = [1, 2, 4];

bind_group! {
    struct ResolveBindings in RESOLVE_BINDINGS for Kernels {
        params: Uniform("ResolveParams"),
        sums: Storage("array<Pixel>"),
        source: Storage("array<vec4f>"),
        result: StorageMut("array<vec4f>"),
        shown: StorageMut("array<u32>"),
    }
}

uniform! {
    /// One pass over a tile.
    struct ResolveParams in RESOLVE_PARAMS {
        tone: ToneUniforms,
        size: vec2u,
        corner: vec2u,
        /// Of the whole picture.
        picture: vec2u,
        stride: u32,
        spare: u32,
    }
}

/// An arbitrary output variable: what can be had of a picture beside its look on a screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aov {
    /// Exposed, but linear.
    Light,
    /// Metres along the ray, in all three channels; 0 for the sky.
    Depth,
    Normal,
    Albedo,
}

/// A rectangle of a traced picture, row by row.
pub struct ResolvedTile {
    /// Its left, top, width and height.
    pub region: [u32; 4],
    /// sRGB, four bytes a pixel.
    pub rgba: Vec<u8>,
    /// In the order in which they were asked for.
    pub aovs: Vec<Vec<[f32; 3]>>,
}

pub(crate) async fn resolve(
    scene: &TraceScene,
    picture: [u32; 2],
    tile: Tile,
    sums: &Buffer,
    is_denoised: bool,
    aovs: &[Aov],
) -> Result<ResolvedTile, GpuError> {
    let gpu = &scene.gpu;
    let tone = ToneUniforms::of(&scene.view, picture);
    let mut source = gpu.storage("resolve", 16 * tile.pixels());
    let mut result = gpu.storage("resolve", 16 * tile.pixels());
    let shown = gpu.storage("resolve", 4 * tile.pixels());
    let denoising = DENOISE_STRIDES.into_iter().filter(|_| is_denoised).map(|stride| ("atrous", stride));
    for (entry, stride) in [("average", 0)].into_iter().chain(denoising).chain([("tone_map", 0)]) {
        std::mem::swap(&mut source, &mut result);
        let params = ResolveParams { size: tile.size, corner: tile.corner, tone, picture, stride, spare: 0 };
        let own =
            ResolveBindings { params: params.bytes(), sums, source: &source, result: &result, shown: &shown };
        // A submit each, so that no one job keeps a small GPU busy for long.
        let mut batch = Batch::new(gpu);
        batch.dispatch(&scene.kernels.get(&RESOLVE, entry, ""), tile.size, &[&own.bind(gpu)]);
        batch.submit();
    }

    let rgba = tile.crop(&gpu.read::<[u8; 4]>(&shown).await?, |rgba| *rgba).into_flattened();
    let needs_sums = aovs.iter().any(|aov| *aov != Aov::Light);
    let pixels = if needs_sums { gpu.read::<Pixel>(sums).await? } else { Vec::new() };
    let mean = |sum: fn(&Pixel) -> [f32; 3]| {
        tile.crop(&pixels, |pixel| sum(pixel).map(|sum| sum / pixel.samples.max(1.0)))
    };
    let mut resolved = ResolvedTile { region: tile.kept, rgba, aovs: Vec::new() };
    for aov in aovs {
        resolved.aovs.push(match aov {
            Aov::Light => tile.crop(&gpu.read::<[f32; 4]>(&source).await?, |&[r, g, b, _]| [r, g, b]),
            Aov::Depth => mean(|pixel| [pixel.depth; 3]),
            Aov::Normal => mean(|pixel| pixel.normal),
            Aov::Albedo => mean(|pixel| pixel.albedo),
        });
    }
    Ok(resolved)
}
