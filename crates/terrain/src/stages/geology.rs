//! Gives each kind of rock its own slopes.
//!
//! The softest rock keeps most of its small spurs and creases. In firmer rock only the larger streams hold
//! their beds, and the slopes are built again from those at the steepness that they had, which leaves broad
//! faces and sharp crests. Middling rock is then rounded by its soil, and the hardest is ribbed by its beds.
//! Debris mantles the foot of every slope.

use burysu_scene::Geology;
use burysu_tasks::parallel::join;
use glam::Vec2;

use super::shaping::Shaping;
use super::streams::{along_streams, cones};
use crate::hardness::{COARSE, hardness};
use crate::math::{floor, greater, lesser, mix, smoothstep};
use crate::noise::{hash, noise, signed_pair, wobble};
use crate::rows::{tabulate, tabulate_pairs};
use crate::slope_limit::limit_slopes;
use crate::workspace::Context;
use crate::{Ground, Heightfield, MapParams, TerrainError, TerrainMaps};

// Lengths are in sides of the terrain.

/// The flow that it takes to hold a valley open, in the softest rock and the hardest, and the range over
/// which it does.
const VALLEY_FLOW: [f32; 2] = [0.6, 0.8];
const VALLEY_HEAD: f32 = 0.08;
/// The most that a face is moved, for each unit of slope up to [`STEEP`].
const MOST_MOVED: f32 = 0.02;
/// The most that ground rises: as a share of that, and besides in depths of the crease that it lies in.
const CREST_ROOM: f32 = 0.45;
const CREASE_ROOM: f32 = 1.5;
/// A crease that is filled this deep carries less water.
const FILLED: f32 = 0.002;
/// The radius over which a slope's steepness is measured.
const MEASURED: f32 = 0.015;
/// A face's slope over that steepness. Under 1, a deep stroke would lower the land far beyond the nearest
/// crest.
const FACE: f32 = 1.02;
/// The radius over which soil rounds the ground.
const SOIL: f32 = 0.007;
/// The hardness over which the rock comes to stand in faces, and to be bare and ribbed.
const FIRM: [f32; 2] = [0.02, 0.3];
const HARD: [f32; 2] = [0.55, 0.85];
/// How firm the softest rock is.
const SOFTEST: f32 = 0.3;
/// The radius over which debris smooths the ground, and the share of the creases that it hides.
const DEBRIS: f32 = 0.016;
const BURIED: f32 = 0.85;
/// Debris gathers where the ground lies below its mean within this radius, by these shares of the relief.
const SOURCES: f32 = 0.035;
const HOLLOW: [f32; 2] = [0.002, 0.016];
/// The flow over which a stream comes to carry all of it away.
const RIVER: [f32; 2] = [0.72, 0.85];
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
        let debris = land.softened(DEBRIS * map.size);
        let (faced, cover) = join(
            || faced(&ground, map, &hardness, &steepness, &debris),
            || debris_cover(&ground, &debris, map),
        );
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
        let has_sea = origin.has_shore();
        let weathered = |column: u32, row: u32, sample: usize| {
            let (before, hardness) = (land.heights[sample], hardness.heights[sample]);
            let maps = TerrainMaps::unpack(ground.maps[sample]);
            // A shore stays where it is.
            let inland = if has_sea { smoothstep(0.0, SHORE * map.relief, before) } else { 1.0 };
            let rock = inland * (1.0 - maps.sediment);
            let firm = rock * mix(SOFTEST, 1.0, smoothstep(FIRM[0], FIRM[1], hardness));
            let hard = smoothstep(HARD[0], HARD[1], hardness);
            let most = most_moved(map, steepness.heights[sample]);
            let crept = (rounded.heights[sample] - faced.heights[sample]).clamp(-most, most);
            let worn = faced.heights[sample] + crept * self.rounding * (1.0 - hard);
            let mut height =
                mix(mix(before, worn, firm), debris.heights[sample], rock * cover.heights[sample]);
            let filled = smoothstep(0.0, FILLED * map.size, height - before);
            let ribbed = self.ribs * firm * mix(FAINTEST_RIBS, 1.0, hard);
            if ribbed > 0.0 {
                let level = folded.heights[sample] + height * upright / thickness;
                let outcrop = outcrop(level, grid.position(column, row) / thickness, map.seed);
                height += ribbed * lesser(steepness.heights[sample], STEEP) * RIB * thickness * outcrop;
            }
            (height, TerrainMaps { flow: maps.flow * mix(1.0, 0.85, filled), ..maps }.pack())
        };
        let (heights, maps) = tabulate_pairs(grid, weathered);
        Ok(Ground { land: Heightfield { grid, heights }, maps, ..ground })
    }

    fn reaches_surround(&self) -> bool {
        false
    }
}

/// How far debris hides the rock, from 0 to 1. It leaves no sharp line between a slope and a valley's floor.
fn debris_cover(ground: &Ground, smooth: &Heightfield, map: &MapParams) -> Heightfield {
    let mut cover = smooth.resampled(smooth.grid.at_most(COARSE));
    let around = cover.blurred(SOURCES * map.size);
    cover.update(|height, sample| {
        BURIED * smoothstep(HOLLOW[0], HOLLOW[1], (around.heights[sample] - height) / map.relief)
    });
    // A river clears its own way, or debris would dam every gorge.
    let rivers = along_streams(ground, map, RIVER[0], |flow, _| smoothstep(RIVER[0], RIVER[1], flow));
    let mut cleared = cones(rivers, 1.0 / (DEBRIS * map.size));
    let cover = cover.into_resampled(smooth.grid);
    cleared.update(|cleared, sample| cover.heights[sample] * (1.0 - cleared));
    cleared
}

/// Level ground is not moved, so plains and seabeds stay where they are.
fn most_moved(map: &MapParams, steepness: f32) -> f32 {
    MOST_MOVED * map.size * steepness.clamp(1e-6, STEEP)
}

/// The land with even faces between the streams that are large enough for their rock.
fn faced(
    ground: &Ground,
    map: &MapParams,
    hardness: &Heightfield,
    steepness: &Heightfield,
    smooth: &Heightfield,
) -> Heightfield {
    let (land, grid) = (&ground.land, ground.land.grid);
    if grid.columns < 3 || grid.rows < 3 {
        return land.clone();
    }
    let most = |sample: usize| most_moved(map, steepness.heights[sample]);
    let mut faced = Heightfield::from_fn(grid, |_, _, sample| {
        let maps = TerrainMaps::unpack(ground.maps[sample]);
        let least = mix(VALLEY_FLOW[0], VALLEY_FLOW[1], hardness.heights[sample]);
        let is_free = smoothstep(least, least - VALLEY_HEAD, maps.flow) * (1.0 - maps.sediment);
        let height = land.heights[sample];
        // A crease may fill, but a crest or a plateau's rim must not grow.
        let room = CREST_ROOM * most(sample) + CREASE_ROOM * greater(smooth.heights[sample] - height, 0.0);
        height + lesser(2.0 * most(sample), room) * is_free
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
