//! What objects add to the light of a view: their shadows' cascades, their lamps and their pools.

use burysu_scene::{Lamp, Stuff};
use bytemuck::{Pod, Zeroable, cast_slice};
use glam::Vec3;
use wgpu::BufferUsages;

use super::cascades::Cascade;
use super::instances::Placed;
use crate::cast::{NOON, SNOW};
use crate::raster::tier::Budget;
use crate::shading::Sea;
use crate::uniform::vec3f;
use crate::{Buffer, Cast, Gpu, Look};

uniform! {
    /// A point of light.
    struct Bulb in BULB {
        position: vec3f,
        /// Nothing nearer than this is lit any brighter.
        radius: f32,
        intensity: vec3f,
        spare: f32,
    }
}

/// The `Nearby` of `light.wgsl`, then the lists of `deferred.wgsl`, which each end in a blank.
pub(super) fn upload(gpu: &Gpu, cascades: &[Cascade], bulbs: &[Bulb], pools: &[Sea]) -> [Buffer; 3] {
    fn exactly<T: Pod>(count: usize, list: &[T]) -> Vec<u8> {
        let mut list = list.to_vec();
        list.resize(count, Zeroable::zeroed());
        cast_slice(&list).to_vec()
    }
    let nearby = [exactly(4, cascades), exactly(8, bulbs)].concat();
    let [bulbs, pools] = [exactly(bulbs.len() + 1, bulbs), exactly(pools.len() + 1, pools)]
        .map(|list| gpu.filled("lighting", &list, BufferUsages::STORAGE));
    [gpu.filled("lighting", &nearby, BufferUsages::UNIFORM), bulbs, pools]
}

/// The lamps and the glowing objects that light most of what is near the eye.
pub(super) fn bulbs(cast: &Cast, placed: &[Placed], eye: Vec3, shrink: f32, budget: &Budget) -> Vec<Bulb> {
    let bulb = |position: Vec3, radius: f32, intensity: Vec3| Bulb {
        position: position.into(),
        radius,
        intensity: intensity.into(),
        spare: 0.0,
    };
    let lamps = cast.lamps.iter().map(|(position, Lamp { colour, brightness, reach })| {
        bulb(
            position * shrink,
            reach * shrink * 0.05,
            Vec3::from(colour.linear()) * NOON * brightness * (reach * shrink).powi(2),
        )
    });
    let glowing = placed.iter().filter_map(|each| match each.prop.look {
        Look::Finish(finish) if finish.stuff == Stuff::Glowing && each.caster().is_some() => Some(bulb(
            each.middle,
            each.radius * 0.6,
            Vec3::from(finish.colour.linear()) * finish.glow * SNOW * each.radius.powi(2),
        )),
        _ => None,
    });
    let mut bulbs = Vec::from_iter(lamps.chain(glowing));
    let weight =
        |bulb: &Bulb| Vec3::from(bulb.intensity).max_element() / eye.distance_squared(bulb.position.into());
    bulbs.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    bulbs.truncate(budget.most_lamps);
    bulbs
}
