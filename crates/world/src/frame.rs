//! All that a shader can read of the world in one frame: one uniform, and one bind group.

use burysu_gpu::{Wgsl, bind_group, uniform, vec4f, wgsl};
use burysu_vegetation::Habitat;
use glam::{Vec3, Vec3Swizzles};

use crate::budget::Budget;
use crate::land::map_style::{MAP_STYLE, MapUniforms};
use crate::land::shadows::{SHADOW_MAP, Shadows};
use crate::land::textures::{FINE_GROUND, GroundCuts, LandTextures, Rings};
use crate::materials::textures::{MaterialTextures, OVERLAY};
use crate::shading::Palette;
use crate::shading::tone::{TONE_UNIFORMS, ToneUniforms};
use crate::sky::panorama::{PANORAMA_LOOKUP, Panorama};
use crate::sky::weather::{Setting, Weather};
use crate::view::{CAMERA, CameraUniforms, View};
use crate::water::{WATER, WaterUniforms, spray};

pub static FRAME: Wgsl = wgsl!(
    "frame.wgsl",
    FRAME_BINDINGS,
    FRAME_UNIFORMS,
    CAMERA,
    SHADOW_MAP,
    PANORAMA_LOOKUP,
    TONE_UNIFORMS,
    OVERLAY,
    WATER,
    SEEN_GROUND,
    MAP_STYLE
);
static SEEN_GROUND: Wgsl = wgsl!("land/seen_ground.wgsl", FINE_GROUND);
pub(crate) static SITE: Wgsl = wgsl!("site.wgsl", FRAME);

uniform! {
    /// A view's camera, sky, material and water on a given land, in the picture's metres.
    /// They share one uniform because lavapipe 22.3 writes outside its memory when a branch reads a fourth.
    pub struct FrameUniforms in FRAME_UNIFORMS {
        frame: CameraUniforms,
        rings: Rings,
        shadows: Shadows,
        weather: Weather,
        panorama: Panorama,
        tone: ToneUniforms,
        palette: Palette,
        map: MapUniforms,
        sea: WaterUniforms,
        fresh: WaterUniforms,
        /// Below two waterfalls.
        spray: vec4f,
        more_spray: vec4f,
    }
}

bind_group! {
    pub(crate) struct FrameBindings in FRAME_BINDINGS for All {
        world: Uniform("FrameUniforms"),
        light: UniformBuffer("Light"),
        linear: Sampler,
        tiling: Sampler,
        mipmapped: Sampler,
        heights: UnfilteredArray,
        relief: TextureArray,
        albedo_map: TextureArray,
        swatches: TextureArray,
        density_mask: Texture,
        layer_table: Unfiltered,
        layer_maps: TextureArray,
        layer_pictures: TextureArray,
        shadow_map: TextureArray,
        sky_view: Texture,
        cloud_map: Texture,
        cloud_picture: TextureArray,
    }
}

impl FrameUniforms {
    /// Without `shadows` and `panorama`, which say what the world's textures hold once it is updated.
    pub(crate) fn of(
        view: &View,
        textures: &LandTextures,
        materials: &MaterialTextures,
        budget: &Budget,
    ) -> Self {
        let shrink = textures.rings.shrink;
        let datum = textures.land.datum;
        let low = datum.range.0 * shrink;
        let high = datum.range.1 * shrink;
        let level = view.water.map(|water| water.level.y(datum));
        let shore = level.map_or(low, |level| (level * shrink).max(low));
        let sea = view
            .water
            .zip(level)
            .map(|(water, level)| WaterUniforms::of(&water, level * shrink, view, shrink));
        let frame = CameraUniforms::of(view, &textures.land, shrink, textures.bounds.1, budget);
        let (eye, fresh) = (Vec3::from(frame.eye), WaterUniforms::fresh(view, shrink));
        let [spray, more_spray] = spray(textures.land.main.waters.falls(), eye, shrink);
        // To an eye within it, a lake is the sea.
        let over_eye = textures
            .land
            .ground()
            .fresh_water(eye.xz() / shrink)
            .filter(|own| own * shrink > eye.y && view.has_land);
        let sea = over_eye.map(|level| WaterUniforms { level: level * shrink, ..fresh }).or(sea);
        let weather = Weather::of(
            &view.sky,
            Setting { range: (shore, high.max(shore)), eye: eye.y, exaggeration: datum.exaggeration, shrink },
        );
        Self {
            frame: CameraUniforms { plant_range: tree_range(&frame, view, budget) * shrink, ..frame },
            rings: Rings { least_detail: budget.finest_triangle, ..textures.rings },
            // The air still colours a map's light, but does not veil it.
            weather: if view.camera.is_parallel() {
                Weather { air: 0.0, aerosol: 0.0, ..weather }
            } else {
                weather
            },
            palette: Palette {
                has_rivers: (view.rivers.amount > 0.0).into(),
                planted: view.plants.painted_share(),
                ..materials
                    .complete(Palette::of(&view.material, view.dip, datum, level))
                    .in_season(view.plants.season)
            },
            map: MapUniforms::of(view, datum.exaggeration),
            tone: ToneUniforms::of(view, view.size),
            sea: sea.unwrap_or_default(),
            fresh,
            spray,
            more_spray,
            ..Self::default()
        }
    }

    pub fn has_water(&self) -> bool {
        self.sea.is_present > 0.0
    }

    /// Whether the sea has surf, and the eye is low enough to see the height of its waves.
    pub fn has_swell(&self) -> bool {
        /// In metres.
        const HIGHEST_EYE: f32 = 80.0;
        let is_true_to_scale =
            self.rings.shrink == 1.0 && self.rings.is_block == 0.0 && self.frame.map_depth == 0.0;
        let is_low = (0.0..HIGHEST_EYE).contains(&(self.frame.eye[1] - self.sea.level));
        self.sea.surf > 0.0 && self.frame.has_land > 0.0 && is_true_to_scale && is_low
    }

    /// Those that show.
    pub fn cuts(&self, view: &View) -> GroundCuts {
        if view.has_land { self.rings.cuts() } else { GroundCuts::default() }
    }

    pub fn has_layer_list(&self) -> bool {
        self.palette.has_layer_list > 0.0
    }

    pub fn has_map_style(&self) -> bool {
        self.map.is_shown()
    }

    pub fn has_tint(&self) -> bool {
        self.palette.tint > 0.0
    }

    /// Whether cloud, a shower or a wisp of mist may lie between the eye and the land.
    pub fn has_near_clouds(&self) -> bool {
        self.weather.has_near_clouds(self.frame.eye[1])
    }

    pub fn is_starry(&self) -> bool {
        self.weather.stars > 0.0
    }
}

/// How far trees are drawn, in the land's own metres: until they are a few pixels tall, or too many.
fn tree_range(frame: &CameraUniforms, view: &View, budget: &Budget) -> f32 {
    const USUAL_TREE_HEIGHT: f32 = 18.0;
    /// The tangent of half a view, beyond which a wider one sees hardly any more ground.
    const WIDEST_WEDGE: f32 = 1.5;
    let seen = USUAL_TREE_HEIGHT * view.plants.size / (frame.pixel * budget.tree_pixels);
    let wedge = frame.half_view[0].max(frame.half_view[1]).min(WIDEST_WEDGE);
    seen.min(Habitat::WOODLAND.cell * (budget.most_plants as f32 / wedge).sqrt())
}
