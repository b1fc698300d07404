//! Gives each kind of rock its own slopes.
//!
//! The softest rock keeps all its small spurs and creases. In firmer rock only the larger streams hold their
//! beds, and the slopes are built again from those at the steepness that they had, which leaves broad faces
//! and sharp crests. Middling rock is then rounded by its soil, and the hardest is ribbed by its beds.

use burysu_scene::{Geology, LandformShape};
use glam::Vec2;

use super::shaping::Shaping;
use crate::hardness::{COARSE, hardness};
use crate::math::{floor, greater, lesser, mix, smoothstep};
use crate::noise::{hash, noise, signed_pair, wobble};
use crate::rows::tabulate;
use crate::slope_limit::limit_slopes;
use crate::workspace::Context;
use crate::{Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

// Lengths are in sides of the terrain.

/// The flow that it takes to hold a valley open, in the softest rock and the hardest, and the range over
/// which it does.
const VALLEY_FLOW: [f32; 2] = [0.5, 0.7];
const VALLEY_HEAD: f32 = 0.08;
/// The most that a face is moved, for each unit of slope up to [`STEEP`].
const MOST_MOVED: f32 = 0.009;
/// The radius over which a slope's steepness is measured.
const MEASURED: f32 = 0.008;
/// A face's slope over that steepness. Under 1, a deep stroke would lower the land far beyond the nearest
/// crest.
const FACE: f32 = 1.08;
/// The radius over which soil rounds the ground.
const SOIL: f32 = 0.007;
/// The hardness over which the rock comes to stand in faces, and to be bare and ribbed.
const FIRM: [f32; 2] = [0.02, 0.3];
const HARD: [f32; 2] = [0.55, 0.85];
/// The share of the relief, above the sea, over which the rock begins to tell.
const SHORE: f32 = 0.05;
/// The mean thickness of a bed.
const BED: f32 = 0.016;
/// How many beds the folds move the rock by.
const FOLDS: f32 = 4.0;
/// The height of the boldest rib over the thickness of its bed, for each unit of slope up to [`STEEP`].
const RIB: f32 = 0.4;
const STEEP: f32 = 0.7;
/// The share of that which is left in middling rock.
const FAINTEST_RIBS: f32 = 0.3;
/// The height of the lumps between the ribs, over that of a rib.
const CRAG: f32 = 0.4;
/// The share of a bed's thickness that its scarp takes.
const SCARP: f32 = 0.25;

impl Shaping for Geology {
    fn apply(
        &self,
        ground: Ground,
        Context { map, origin, .. }: &mut Context,
    ) -> Result<Ground, TerrainError> {
        let (land, grid) = (&ground.land, ground.land.grid);
        let hardness = hardness(map, grid);
        let steepness = Heightfield::from_fn(grid, |column, row, _| land.gradient(column, row).length())
            .softened(MEASURED * map.size);
        let faced = faced(&ground, map, &hardness, &steepness);
        let rounded = faced.blurred(SOIL * map.size);

        let (east, north) = libm::sincosf(self.strike.to_radians());
        let (tilt, upright) = libm::sincosf(self.dip.to_radians());
        let thickness = BED * map.size;
        let coarse = grid.at_most(COARSE);
        // Which bed lies at altitude 0.
        let folded = Heightfield::from_fn(coarse, |column, row, _| {
            let position = coarse.position(column, row);
            let fold = wobble(position * (3.0 / map.size), map.seed ^ 0x6200, 4);
            position.dot(Vec2::new(north, east)) * tilt / thickness + FOLDS * fold
        })
        .into_resampled(grid);
        let has_sea = matches!(origin.landform.shape, LandformShape::Island | LandformShape::Coast);
        let weathered = |column: u32, row: u32, sample: usize| {
            let (before, hardness) = (land.heights[sample], hardness.heights[sample]);
            let maps = TerrainMaps::unpack(ground.maps[sample]);
            let firm = smoothstep(FIRM[0], FIRM[1], hardness) * (1.0 - maps.sediment);
            // A shore stays where it is.
            let firm = if has_sea { firm * smoothstep(0.0, SHORE * map.relief, before) } else { firm };
            let hard = smoothstep(HARD[0], HARD[1], hardness);
            let most = most_moved(map, steepness.heights[sample]);
            let crept = (rounded.heights[sample] - faced.heights[sample]).clamp(-most, most);
            let worn = faced.heights[sample] + crept * self.rounding * (1.0 - hard);
            let mut height = mix(before, worn, firm);
            // A crease that is filled carries less water.
            let filled = smoothstep(0.0, 0.2 * MOST_MOVED * map.size, height - before);
            let ribbed = self.ribs * firm * mix(FAINTEST_RIBS, 1.0, hard);
            if ribbed > 0.0 {
                let level = folded.heights[sample] + height * upright / thickness;
                let outcrop = outcrop(level, grid.position(column, row) / thickness, map.seed);
                height += ribbed * lesser(steepness.heights[sample], STEEP) * RIB * thickness * outcrop;
            }
            (height, TerrainMaps { flow: maps.flow * mix(1.0, 0.85, filled), ..maps }.pack())
        };
        let (heights, maps) = tabulate(grid, weathered).into_iter().unzip();
        Ok(Ground { land: Heightfield { grid, heights }, maps, ..ground })
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}

/// Level ground is not moved, so plains and seabeds stay where they are.
fn most_moved(map: &MapParams, steepness: f32) -> f32 {
    MOST_MOVED * map.size * steepness.clamp(1e-6, STEEP)
}

/// The land with even faces between the streams that are large enough for their rock.
fn faced(ground: &Ground, map: &MapParams, hardness: &Heightfield, steepness: &Heightfield) -> Heightfield {
    let (land, grid) = (&ground.land, ground.land.grid);
    if grid.columns < 3 || grid.rows < 3 {
        return land.clone();
    }
    let most = |sample: usize| most_moved(map, steepness.heights[sample]);
    let mut faced = Heightfield::from_fn(grid, |_, _, sample| {
        let maps = TerrainMaps::unpack(ground.maps[sample]);
        let least = mix(VALLEY_FLOW[0], VALLEY_FLOW[1], hardness.heights[sample]);
        let is_free = smoothstep(least, least - VALLEY_HEAD, maps.flow) * (1.0 - maps.sediment);
        land.heights[sample] + 2.0 * most(sample) * is_free
    });
    let run = FACE * grid.cell.max_element();
    let rises = tabulate(grid, |_, _, sample| greater(steepness.heights[sample], 0.0) * run);
    // One pass leaves steps between its strips.
    limit_slopes(&mut faced, &rises);
    limit_slopes(&mut faced, &rises);
    let margin = MEASURED * map.size;
    faced.update(|height, sample| {
        let most = most(sample);
        let change = (height - land.heights[sample]) / most;
        // The sweeps leave the border out, and the surround must still meet it.
        let inside = (grid.extent() * 0.5 - grid.position_of(sample).abs()).min_element();
        land.heights[sample]
            + most * change / (1.0 + change * change).sqrt() * smoothstep(0.0, margin, inside)
    });
    faced
}

/// How far the bed at a level stands out, within about -1 to 1. `place` is in thicknesses of a bed.
fn outcrop(level: f32, place: Vec2, seed: u32) -> f32 {
    let crags = wobble(place * 1.3, seed ^ 0x6300, 2);
    let level = level + 0.15 * crags;
    let bed = floor(level);
    let random = signed_pair(hash(bed, 0, seed ^ 0x6400));
    // Each has its scarp somewhere else, so no two ribs are equally far apart.
    let (within, brink) = (level - bed as f32, 0.62 + 0.3 * random.x);
    // Ribs come and go along their length.
    let boldness = smoothstep(-0.5, 0.7, 0.5 * random.y + noise(place * 0.35, seed.wrapping_add(bed as u32)));
    boldness * (smoothstep(brink - SCARP, brink, within) - within) + CRAG * crags
}
