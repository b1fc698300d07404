//! Derives curvature and occlusion from the finished heights. The twin of `derived_maps.wgsl`.

use glam::{IVec2, IVec4, Vec2, Vec4};

use crate::math::greater;
use crate::rows::tabulate;
use crate::twin_struct::vec4i;
use crate::{Ground, MapParams, TerrainMaps};

const AXES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(1, -1)];
/// How much the bend over each stride counts towards the ridge map.
const BEND_WEIGHTS: Vec4 = Vec4::new(0.5, 0.45, 0.2, 0.0);

twin_struct! {
    /// How far the land is looked at, round each sample.
    pub struct Horizons {
        /// Samples to each of four rings.
        strides: vec4i,
    }
}

impl Horizons {
    pub fn of(map: &MapParams) -> Self {
        // In cells of a terrain of the usual resolution.
        let strides = Vec4::new(1.4, 5.0, 15.0, 44.0) * (map.size / 1024.0 / map.cell.max_element());
        Self { strides: strides.round().as_ivec4().max(IVec4::new(1, 2, 4, 8)) }
    }

    pub(crate) fn derive_maps(&self, ground: &mut Ground) {
        let land = &ground.land;
        let (columns, strides) = (land.grid.columns as isize, self.strides.to_array());
        // For each axis and ring, the step from a sample's index and the metres that it spans.
        let steps_within = |room: IVec2| {
            AXES.map(|axis| {
                let offsets = strides.map(|stride| (axis * stride).clamp(-room, room));
                let runs = offsets.map(|offset| greater((offset.as_vec2() * land.grid.cell).length(), 1e-9));
                (offsets.map(|offset| offset.y as isize * columns + offset.x as isize), Vec4::from(runs))
            })
        };
        let inland = steps_within(IVec2::splat(strides[3]));
        let derived = |column: u32, row: u32, sample: usize| {
            let place = IVec2::new(column as i32, row as i32);
            let room = place.min(land.grid.cells().as_ivec2() - place);
            let steps = if room.min_element() >= strides[3] { &inland } else { &steps_within(room) };
            let (mut bend, mut open) = (0.0, 0.0);
            for (offsets, runs) in steps {
                let [ahead, behind] = [1, -1].map(|way| {
                    let heights =
                        offsets.map(|offset| land.heights[sample.wrapping_add_signed(way * offset)]);
                    (Vec4::from(heights) - land.heights[sample]) / runs
                });
                bend -= (ahead + behind).dot(BEND_WEIGHTS);
                let horizons = Vec2::new(ahead.max_element(), behind.max_element()).max(Vec2::ZERO);
                open += (1.0 / (1.0 + 1.3 * horizons * horizons)).element_sum() / 8.0;
            }
            let maps = TerrainMaps::unpack(ground.maps[sample]);
            let ridge = bend * 0.6 + (maps.ridge - 0.5);
            TerrainMaps { ridge: 0.5 + 0.5 * ridge / (1.0 + ridge * ridge).sqrt(), occlusion: open, ..maps }
                .pack()
        };
        ground.maps = tabulate(land.grid, derived);
    }
}
