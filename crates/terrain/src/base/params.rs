//! A terrain's noise and landform, as numbers for the CPU and the GPU alike.

use burysu_scene::LandformShape;
use glam::Vec2;

use crate::Origin;
use crate::noise::hash;
use crate::twin_struct::vec2f;

/// Samples between the table's first random corners.
pub(super) const DIAMOND_SPAN: u32 = 64;

twin_struct! {
    /// The numbers that the base kernel and its twin work from.
    pub struct BaseParams {
        generator: u32,
        seed: u32,
        octaves: u32,
        shape: u32,
        facing: vec2f,
        frequency: f32,
        roughness: f32,
        warp: f32,
        amount: f32,
        radius: f32,
        noise: f32,
        /// Scale and offset that bring the generator to 0 to 1 over the map.
        unit_from_fractal: vec2f,
        /// Scale and offset that do the same for the land with its form.
        unit_from_form: vec2f,
        craters: f32,
        /// Weight of the finer copy of the diamond-square table, which supplies the octaves that it lacks.
        diamond_echo: f32,
        /// Altitude of unit height 0, and metres from there to 1.
        floor: f32,
        span: f32,
        /// What depths under the sea are multiplied by.
        seabed: f32,
        spare: f32,
        more_spare: vec2f,
    }
}

impl BaseParams {
    pub(super) fn new(origin: &Origin) -> Self {
        let Origin { basis, landform, .. } = origin;
        // The seabed is stretched down to the base later.
        let (floor, span) =
            if origin.keeps_shore() { (0.0, basis.base + basis.height) } else { (basis.base, basis.height) };
        let (east, north) = libm::sincosf(landform.direction.to_radians());
        let table_octaves = DIAMOND_SPAN.ilog2();
        let echo = (0..table_octaves).map(|_| basis.roughness).product();
        Self {
            generator: basis.generator as u32,
            seed: hash(1, 2, basis.seed),
            octaves: basis.octaves,
            shape: if landform.amount > 0.0 { landform.shape } else { LandformShape::None } as u32,
            facing: Vec2::new(east, -north),
            frequency: 1.0 / basis.scale,
            roughness: basis.roughness,
            warp: landform.warp,
            amount: landform.amount,
            radius: landform.width * 0.5,
            noise: landform.noise,
            unit_from_fractal: Vec2::X,
            unit_from_form: Vec2::X,
            craters: landform.craters,
            diamond_echo: if basis.octaves > table_octaves + 1 { echo } else { 0.0 },
            floor,
            span,
            seabed: 1.0,
            ..Self::default()
        }
    }
}
