//! Fits the objects' shadow maps: nested squares round the eye as the sun sees it, each cut down to what is in it.

use burysu_gpu::{Wgsl, uniform, vec2f, vec3f, wgsl};
use burysu_world::Budget;
use glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

pub static CASCADES: Wgsl = wgsl!("cascades.wgsl", CASCADE);

/// Squares are widened by this much, so that filtering never reads past their edge.
const MARGIN: f32 = 1.01;
/// The casters' depths keep this far from each end of the range.
const DEPTH_MARGIN: f32 = 0.05;

/// A ball round something that casts a shadow.
#[derive(Clone, Copy)]
pub struct Caster {
    pub middle: Vec3,
    pub radius: f32,
}

uniform! {
    /// One square of the shadow map. Places are counted from the eye, along the three axes.
    struct Cascade in CASCADE {
        across: vec3f,
        /// Half the side of the square that it serves.
        reach: f32,
        upward: vec3f,
        /// Metres of one texel.
        texel: f32,
        to_sun: vec3f,
        depth_scale: f32,
        eye: vec3f,
        depth_offset: f32,
        /// The rectangle that the map holds.
        middle: vec2f,
        half: vec2f,
    }
}

impl Cascade {
    /// Their reaches grow by one ratio, from the nearest caster to the farthest.
    pub fn around(casters: &[Caster], eye: Vec3, to_sun: Vec3, budget: &Budget) -> Vec<Self> {
        let across = to_sun.cross(Vec3::Y).normalize_or(Vec3::X);
        let axes = Self {
            across: across.into(),
            upward: across.cross(to_sun).into(),
            to_sun: to_sun.into(),
            eye: eye.into(),
            ..Self::default()
        };
        let seen = Vec::from_iter(casters.iter().map(|caster| (axes.place(caster), caster.radius)));
        let spread = |values: &mut dyn Iterator<Item = f32>| {
            values.fold([f32::MAX, f32::MIN], |[least, most], value| [least.min(value), most.max(value)])
        };
        let [nearest, farthest] =
            spread(&mut seen.iter().map(|(place, radius)| place.xy().abs().max_element() + radius));
        let [lowest, highest] =
            spread(&mut seen.iter().flat_map(|(place, radius)| [place.z - radius, place.z + radius]));
        let count = if casters.len() > 1 { budget.cascades } else { casters.len() };
        let cascade = |index: usize| {
            let reach =
                farthest * MARGIN * (nearest / farthest).powf((count - 1 - index) as f32 / count as f32);
            let inside =
                seen.iter().filter(|(place, radius)| place.xy().abs().max_element() - radius < reach);
            let [low, high] = inside.fold([Vec2::MAX, Vec2::MIN], |[low, high], (place, radius)| {
                [low.min(place.xy() - *radius), high.max(place.xy() + *radius)]
            });
            let [low, high] = [low, high].map(|corner| corner.clamp(Vec2::splat(-reach), Vec2::splat(reach)));
            let half = (high - low) * (MARGIN * 0.5) + 1e-6;
            let depth_scale = (1.0 - 2.0 * DEPTH_MARGIN) / (highest - lowest + 1e-6);
            let texel = half.max_element() * 4.0 / budget.object_shadow_side as f32;
            Self {
                reach,
                texel,
                depth_scale,
                depth_offset: DEPTH_MARGIN - lowest * depth_scale,
                middle: low.midpoint(high).into(),
                half: half.into(),
                ..axes
            }
        };
        (0..count).map(cascade).collect()
    }

    fn place(&self, caster: &Caster) -> Vec3 {
        Mat3::from_cols_array_2d(&[self.across, self.upward, self.to_sun]).transpose()
            * (caster.middle - Vec3::from(self.eye))
    }

    /// Whether any of a caster lies in this square and outside the one within it.
    pub fn needs(&self, caster: &Caster, inner: Option<&Self>) -> bool {
        let out = self.place(caster).xy().abs().max_element();
        out - caster.radius < self.reach && inner.is_none_or(|inner| out + caster.radius > inner.reach)
    }
}
