//! Lays carved land into the ground: with soil on its crests, silt in its hollows, and its rivers on the
//! maps.

use glam::Vec2;

use super::carve::Carved;
use super::hollows::{Flooded, silt_up};
use super::site::Site;
use crate::math::{greater, lesser, mix, smoothstep};
use crate::rows::tabulate;
use crate::{Ground, Heightfield, TerrainMaps, flow};

/// In sides of the map: how far bare rock is rounded and how far deep soil is, and the change that buries the
/// old land.
const SOIL_REACH: [f32; 2] = [0.004, 0.014];
const BURIAL: f32 = 0.0015;
/// As a share of the relief.
const LOW_SILL: f32 = 0.005;
/// The slopes between which new ground turns from sediment to rock.
const SEDIMENT_SLOPES: [f32; 2] = [0.04, 0.12];

/// `before` is the ground's land without its stamps.
pub(super) fn finish(ground: &mut Ground, before: &Heightfield, carved: Carved, sinks: &[Vec2], site: &Site) {
    let Carved { envelope, mut land, .. } = carved;
    let (grid, bounds, burial) = (land.grid, &envelope.bounds, BURIAL * site.size);
    if site.soil > 0.0 {
        let smooth = land.softened(mix(SOIL_REACH[0], SOIL_REACH[1], site.soil) * site.size);
        land.update(|height, sample| {
            let (own, smooth) = (&bounds[sample], smooth.heights[sample]);
            // Soil creeps off the crests, while streams keep most of it out of the creases.
            let crept = mix(smooth, lesser(height, smooth), 0.6);
            let share = site.soil * smoothstep(0.0, burial, (height - own.old).abs());
            lesser(greater(mix(height, crept, share), own.lowest), own.highest)
        });
    }
    let flooded = Flooded::new(&land, sinks, |sample| bounds[sample].is_sink);
    let unit = grid.scaled(1.0 / site.size);
    let mut area = vec![unit.cell.element_product(); grid.samples()];
    flooded.network.accumulate(&mut area);
    let silt = silt_up(&mut land, &before.resampled(grid), &flooded);

    // A drawn floor keeps its fall, even if a low sill beyond its mouth would hold back a little water.
    land.update(|height, sample| {
        height - bounds[sample].floor * lesser(silt.heights[sample], LOW_SILL * site.relief)
    });

    let anew = Heightfield::from_fn(grid, |_, _, sample| {
        let is_asked = f32::from(land.heights[sample] != bounds[sample].old) * bounds[sample].floor;
        greater(is_asked, smoothstep(0.0, burial, (land.heights[sample] - bounds[sample].old).abs()))
    });
    let sediment = Heightfield::from_fn(grid, |column, row, sample| {
        let gentle = smoothstep(SEDIMENT_SLOPES[1], SEDIMENT_SLOPES[0], land.gradient(column, row).length());
        let low = smoothstep(burial, 0.0, land.heights[sample] - bounds[sample].lowest)
            * f32::from(!bounds[sample].is_crest);
        greater(
            greater(bounds[sample].floor, gentle * low),
            smoothstep(0.0, 0.3 * burial, silt.heights[sample]),
        )
    });
    let whole = ground.land.grid;
    let [anew, sediment] =
        [anew, sediment.blurred(1.5 * grid.cell.x)].map(|field| field.resampled_within(whole));
    let mut maps = tabulate(whole, |_, _, sample| {
        TerrainMaps { sediment: sediment.heights[sample], ..TerrainMaps::NONE }.pack()
    });
    flow::draw(&flow::reaches(unit, &flooded.network, &area), whole.scaled(1.0 / site.size), &mut maps, 1.0);
    for ((own, new), &share) in ground.maps.iter_mut().zip(maps).zip(&anew.heights) {
        *own = TerrainMaps::mix(*own, new, share);
    }
    if whole == grid {
        ground.land = land;
        return;
    }
    // Land that is finer than the finest level keeps its detail, except where it is buried.
    let mut change = ground.land.resampled(grid);
    change.update(|old, sample| land.heights[sample] - old);
    let (change, land) = (change.resampled(whole), land.resampled(whole));
    ground
        .land
        .update(|old, sample| mix(old + change.heights[sample], land.heights[sample], anew.heights[sample]));
}
