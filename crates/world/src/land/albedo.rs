//! The land's colours as they look from afar, baked into a texture that is laid out like its other maps.
//!
//! The low tier draws from it, and so do mirrors, the tracer's bounces and secondary terrains. The low tier needs a
//! second pair of slices for the ground's makeup. Where it has a list of material layers, it needs two more: the underlay
//! of `materials/overlay.wgsl`, and the rules.

use burysu_gpu::{Batch, Extent, Gpu, Kernel, Key, Texture, Uniform, Wgsl, bind_group, switches, wgsl};
use glam::Vec2;
use wgpu::TextureFormat::Rgba8Unorm;

use crate::land::textures::{AtlasRegion, BANKS, GroundCuts, LandTextures, REGION};
use crate::materials::textures::{MaterialTextures, OVERLAY, Stale};
use crate::shading::Palette;

static BAKE_ALBEDO: Wgsl = wgsl!("bake_albedo.wgsl", REGION, OVERLAY, BANKS, ALBEDO_BINDINGS);

bind_group! {
    struct AlbedoBindings in ALBEDO_BINDINGS for Kernels {
        palette: Uniform("Palette"),
        linear: Sampler,
        mipmapped: Sampler,
        heights: UnfilteredArray,
        relief: TextureArray,
        density_mask: Texture,
        layer_table: Unfiltered,
        layer_maps: TextureArray,
        layer_pictures: TextureArray,
        albedo_out: OutputArray(Rgba8Unorm),
    }
}

/// The kernels, each compiled when a land first needs it.
pub(crate) struct AlbedoBaker {
    /// For each of the ground's cuts, without and with a list, for the high tier and for the low one.
    kernels: [[[Kernel; 2]; 2]; 4],
    linear: wgpu::Sampler,
    mipmapped: wgpu::Sampler,
}

impl AlbedoBaker {
    pub fn new(gpu: &Gpu) -> Self {
        let kernel = |cuts: GroundCuts, has_list, is_low| {
            let prelude = switches(&[("HAS_LAYER_LIST", has_list), ("IS_FOR_LOW_TIER", is_low)]);
            Kernel::with_prelude(&BAKE_ALBEDO, "bake_albedo", prelude + &cuts.prelude())
        };
        let both = [false, true];
        Self {
            kernels: GroundCuts::each(|cuts| both.map(|list| both.map(|is_low| kernel(cuts, list, is_low)))),
            linear: gpu.sampler(wgpu::AddressMode::ClampToEdge),
            mipmapped: gpu.mipmapped_sampler(),
        }
    }
}

/// Of one land. It takes no memory until it is first baked.
pub(crate) struct AlbedoMap {
    pub texture: Option<Texture>,
    is_for_low_tier: bool,
    baked_with: Key<Palette>,
    stale: Stale,
}

impl AlbedoMap {
    pub fn new(is_for_low_tier: bool) -> Self {
        Self { texture: None, is_for_low_tier, baked_with: Key::default(), stale: Stale::Everywhere }
    }

    pub fn outdate(&mut self, stale: Stale) {
        self.stale = self.stale.and(stale);
    }

    /// Bakes whatever is out of date.
    pub fn bake(
        &mut self,
        batch: &mut Batch,
        baker: &AlbedoBaker,
        land: &LandTextures,
        materials: &MaterialTextures,
        palette: &Palette,
    ) -> &Texture {
        let has_list = !materials.list().is_plain();
        let kernels = &baker.kernels[land.rings.cuts().number()];
        let kernel = &kernels[usize::from(has_list)][usize::from(self.is_for_low_tier)];
        let slices = match (self.is_for_low_tier, has_list) {
            (false, _) => 2,
            (true, false) => 4,
            (true, true) => 8,
        };
        if self.baked_with.changes_to(*palette) {
            self.stale = Stale::Everywhere;
        }
        self.texture.take_if(|texture| texture.depth_or_array_layers() != slices);
        let extent = Extent::Layers([land.relief.width(), land.relief.height(), slices]);
        let albedo = self.texture.get_or_insert_with(|| batch.gpu.target("albedo", extent, Rgba8Unorm));
        let (regions, corners) = match std::mem::replace(&mut self.stale, Stale::Nowhere) {
            Stale::Nowhere => return albedo,
            Stale::Within(corners) => (&land.regions[..1], corners),
            Stale::Everywhere => (&land.regions[..], [Vec2::ZERO, Vec2::ONE]),
        };
        let [layer_table, layer_maps, layer_pictures] = materials.textures_or(&land.relief);
        let bindings = AlbedoBindings {
            palette: palette.bytes(),
            linear: &baker.linear,
            mipmapped: &baker.mipmapped,
            heights: &land.heights,
            relief: &land.relief,
            density_mask: &land.density_mask,
            layer_table,
            layer_maps,
            layer_pictures,
            albedo_out: albedo,
        };
        let own = bindings.bind(&batch.gpu);
        for region in regions {
            let [first, last] =
                corners.map(|share| share.clamp(Vec2::ZERO, Vec2::ONE) * (Vec2::from(region.texels) - 1.0));
            let first = first.as_uvec2();
            let group = AtlasRegion { first: first.into(), ..*region }.bind(&batch.gpu, &land.rings);
            batch.dispatch(kernel, (last.ceil().as_uvec2() - first + 1).into(), &[&group, &own]);
        }
        albedo
    }
}
