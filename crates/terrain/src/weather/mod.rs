//! The stages after drainage, each the twin of a kernel of the same name.

mod bedding;
mod blur;
mod gullies;
mod maps;
mod simulation;

use burysu_scene::Terrain;
use glam::{IVec4, Vec2, Vec4};

pub use blur::Blur;
pub use simulation::Simulation;

use crate::math::mix;
use crate::noise::hash;
use crate::twin::{vec2f, vec4i};
use crate::{Fit, Grid, Ground, Heightfield, Sculpted, TerrainMaps};

twin_struct! {
    /// The numbers that the stages after drainage work from, on one grid. Lengths are in metres.
    pub struct Weathering {
        /// Samples to the four rings from which the maps are derived.
        strides: vec4i,
        cells: vec2f,
        cell: vec2f,
        /// The terrain's side, lowest altitude and relief as the document gives them, so that a stroke
        /// in one place changes nothing in another.
        size: f32,
        low: f32,
        relief: f32,
        seed: u32,
        bedding: f32,
        bed_thickness: f32,
        /// Rise of the beds for each metre east.
        dip: f32,
        /// Depth of the widest gullies for each metre of their spacing.
        gully_depth: f32,
        gully_spacing: f32,
        weight: f32,
        branching: f32,
        detail: f32,
        rounding: f32,
        /// The rise over run under which nothing is carved.
        flat_slope: f32,
        concentration: f32,
        /// The width of the forms that the relief brushes change.
        relief_radius: f32,
    }
}

impl Weathering {
    pub fn of(Terrain { basis, bedding, gullies, .. }: &Terrain, grid: Grid) -> Self {
        let tangent = |degrees: f32| libm::tanf(degrees.to_radians());
        let strides = Vec4::new(1.4, 5.0, 15.0, 44.0) * (basis.size / 1024.0 / grid.cell.max_element());
        let relief = basis.height.max(basis.size * 1e-6);
        Self {
            strides: strides.round().as_ivec4().max(IVec4::new(1, 2, 4, 8)),
            cells: grid.cells(),
            cell: grid.cell,
            size: basis.size,
            low: basis.base,
            relief,
            seed: hash(3, 4, basis.seed),
            bedding: bedding.amount,
            bed_thickness: relief / bedding.count as f32,
            dip: tangent(bedding.dip),
            gully_depth: gullies.amount * 0.16,
            gully_spacing: gullies.scale * basis.size,
            weight: gullies.weight,
            branching: gullies.branching,
            detail: gullies.detail,
            rounding: gullies.rounding,
            flat_slope: tangent(gullies.protect_flats),
            concentration: gullies.concentration,
            relief_radius: basis.size / 40.0,
        }
    }

    /// The two passes that smooth the land which steers the gullies.
    pub fn gully_blurs(&self) -> [Blur; 2] {
        Blur::both_ways(self, self.gully_spacing * 0.4)
    }

    /// The two passes that part the small forms from the large, for the relief brushes.
    pub fn relief_blurs(&self) -> [Blur; 2] {
        Blur::both_ways(self, self.relief_radius)
    }

    fn position(&self, column: u32, row: u32) -> Vec2 {
        (Vec2::new(column as f32, row as f32) - self.cells * 0.5) * self.cell
    }

    pub(crate) fn apply(
        &self,
        terrain: &Terrain,
        Sculpted { mut ground, relief_gain, flattened, .. }: Sculpted,
        fit: Option<Fit>,
    ) -> Ground {
        let sculpted = (!flattened.is_empty()).then(|| ground.land.clone());
        self.lay_beds(&mut ground);
        if self.gully_depth > 0.0 {
            self.cut_gullies(&mut ground);
        }
        if let Some(simulation) = Simulation::of(&terrain.erosion, ground.land.grid) {
            simulation.run(&mut ground);
        }
        if let Some(sculpted) = sculpted {
            spare_flats(&mut ground, &sculpted, &flattened);
        }
        if !relief_gain.is_empty() {
            let smooth = blur::smoothed(&ground.land, self.relief_blurs());
            ground
                .land
                .update(|height, sample| height + (height - smooth.heights[sample]) * relief_gain[sample]);
        }
        if let Some(fit) = fit {
            ground.land.update(|height, _| fit.apply(height));
        }
        self.derive_maps(&mut ground);
        ground
    }
}

/// Takes back what the stages did to flattened ground. The twin of `flats.wgsl`.
pub(crate) fn spare_flats(ground: &mut Ground, sculpted: &Heightfield, flattened: &[f32]) {
    ground.land.update(|height, sample| mix(height, sculpted.heights[sample], flattened[sample]));
    for (packed, &share) in ground.maps.iter_mut().zip(flattened).filter(|(_, share)| **share > 0.0) {
        let maps = TerrainMaps::unpack(*packed);
        *packed = TerrainMaps { flow: maps.flow * (1.0 - share), ridge: mix(maps.ridge, 0.5, share), ..maps }
            .pack();
    }
}
