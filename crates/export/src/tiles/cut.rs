//! The scene of one tile, cut from that of the whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use burysu_scatter::{Contract, Density};
use burysu_terrain::{Grid, Heightfield, Subdivision};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::layout::{Tile, TilePlacement};
use crate::look::{Look, PointLight, Road};
use crate::plants::batch::{Footing, Plant, PlantBatch};
use crate::scene::{ExportScene, MaterialMaps};
use crate::shape::{ExportMesh, MeshObject, Purpose, Support};

/// `grid` has all the tiles' samples. Unless it is the whole's own, they are subdivided from that.
pub(super) fn tile_scene(
    whole: &ExportScene,
    (grid, range): (Grid, (f32, f32)),
    tile: &Tile,
    [material, sampled_material]: [Arc<MaterialMaps>; 2],
) -> ExportScene {
    let (window, grown) = (tile.window(), tile.window().grown(grid));
    let (with_border, terrain_maps) = match &whole.subdivided {
        Some(subdivided) => {
            let subdivision = Subdivision {
                coarse: &whole.field,
                range,
                cuts: (&subdivided.earthworks, &whole.waters),
                roughness: subdivided.seed.map(|_| whole.roughness).unwrap_or_default(),
                grid,
                seed: subdivided.seed,
            };
            let maps =
                (!whole.terrain_maps.is_empty()).then(|| subdivision.maps(&whole.terrain_maps, window));
            (subdivision.heights(grown), maps.unwrap_or_default())
        }
        None => (
            Heightfield {
                grid: grown.grid(grid),
                heights: grown.cut(&whole.field.heights, grid.sides()).into(),
            },
            window.cut(&whole.terrain_maps, grid.sides()).into(),
        ),
    };
    let heights = window.within(&grown).cut(&with_border.heights, with_border.grid.sides()).into();
    let field = Heightfield { grid: window.grid(grid), heights };
    let placement = TilePlacement { tile: tile.clone(), whole: grid, range, with_border };
    let shift = -placement.centre().as_vec2().extend(0.0).xzy();
    // What moves as one stays in one tile.
    let mut owned = BTreeMap::new();
    for object in whole.objects.iter().filter(|object| object.support != Support::None) {
        owned.entry(object.support).or_insert_with(|| placement.owns(object.place.position().xz()));
    }
    let object = |object: &MeshObject| {
        let position = object.place.position();
        if object.purpose == Purpose::Sea {
            let shape = ExportMesh::sheet(field.grid.extent(), object.shape.0[0].material);
            return Some(MeshObject { shape, ..object.clone() });
        }
        let is_own = owned.get(&object.support).copied().unwrap_or_else(|| placement.owns(position.xz()));
        is_own.then(|| MeshObject { place: object.place.at(position + shift), ..object.clone() })
    };
    let batch = |batch: &PlantBatch| {
        // Rounding must not leave a plant on a shared edge beyond both tiles.
        let half = (field.grid.extent() * 0.5).extend(f32::INFINITY).xzy();
        let own = batch.plants.iter().filter_map(|plant| match batch.footing {
            Footing::Object(host) => {
                (owned.get(&host) == Some(&true)).then_some((plant, plant.position + shift))
            }
            _ if !grid.contains(plant.position.xz()) || !placement.owns(plant.position.xz()) => None,
            _ => Some((plant, (plant.position + shift).clamp(-half, half))),
        });
        let plants = Vec::from_iter(own.map(|(plant, position)| Plant { position, ..*plant }));
        (!plants.is_empty()).then(|| PlantBatch {
            name: batch.name.clone(),
            layer: batch.layer.clone(),
            rules: tile_rules(&batch.rules, &placement),
            model: batch.model.clone(),
            plants,
            ..*batch
        })
    };
    ExportScene {
        objects: whole.objects.iter().filter_map(object).collect(),
        batches: whole.batches.iter().filter_map(batch).collect(),
        look: tile_look(&whole.look, &placement, shift),
        field: Arc::new(field),
        original: whole.original.clone(),
        cuts: whole.cuts.clone(),
        georeference: whole.georeference.clone(),
        credit: whole.credit.clone(),
        terrain_maps,
        material,
        sampled_material,
        waters: whole.waters.clone(),
        tracks: Vec::new(),
        left_out: Vec::new(),
        camera: burysu_scene::Camera {
            x: whole.camera.x + shift.x,
            z: whole.camera.z + shift.z,
            ..whole.camera
        },
        warnings: Vec::new(),
        subdivided: None,
        placement: Some(placement),
        ..*whole
    }
}

/// A picture of where plants may stand is stretched over whatever ground they are seated on.
fn tile_rules(rules: &Arc<Contract>, placement: &TilePlacement) -> Arc<Contract> {
    const MOST_PIXELS: u32 = 1024;
    let Density::Image { width, values } = &rules.density else { return rules.clone() };
    let (window, whole) = (placement.tile.window(), UVec2::new(*width, values.len() as u32 / width));
    let own = (window.sides - 1).min(UVec2::splat(MOST_PIXELS));
    let value = |at: u32| {
        let share = (UVec2::new(at % own.x, at / own.x).as_vec2() + 0.5) / own.as_vec2();
        let cell = window.first.as_vec2() + share * (window.sides - 1).as_vec2();
        let pixel = (cell / placement.whole.cells() * whole.as_vec2()).as_uvec2().min(whole - 1);
        values[(pixel.y * whole.x + pixel.x) as usize]
    };
    let density = Density::Image { width: own.x, values: (0..own.element_product()).map(value).collect() };
    Arc::new(Contract { density, ..**rules })
}

fn tile_look(whole: &Look, placement: &TilePlacement, shift: Vec3) -> Look {
    let mut look = whole.clone();
    let lamps = whole.lighting.lamps.iter().filter(|lamp| placement.owns(lamp.position.xz()));
    look.lighting.lamps =
        lamps.map(|lamp| PointLight { position: lamp.position + shift, ..lamp.clone() }).collect();
    look.roads = whole.roads.iter().flat_map(|road| stretches(road, placement, shift)).collect();

    let shadows = &whole.lighting.cloud_shadows;
    let side = shadows.len().isqrt() as u32;
    if side > 1 {
        let [all, own] = [placement.whole, placement.tile.window().grid(placement.whole)]
            .map(|grid| grid.with_samples(side, side));
        let all = Heightfield { grid: all, heights: shadows.iter().copied().map(f32::from).collect() };
        look.lighting.cloud_shadows =
            own.positions().map(|place| all.height(place - shift.xz()) as u8).collect();
    }
    look
}

/// The parts of a road that lie in a tile. Each ends at the point where the next tile's begins.
fn stretches(road: &Road, placement: &TilePlacement, shift: Vec3) -> Vec<Road> {
    let middle = |ends: &[Vec3]| Vec2::midpoint(ends[0].xz(), ends[1].xz());
    let pieces = Vec::from_iter(road.line.windows(2).map(|ends| (placement.owns(middle(ends)), ends)));
    let runs = pieces.chunk_by(|one, other| one.0 == other.0).filter(|run| run[0].0);
    runs.map(|run| {
        let line = [run[0].1[0]].into_iter().chain(run.iter().map(|(_, ends)| ends[1]));
        Road {
            line: line.map(|point| point + shift).collect(),
            name: road.name.clone(),
            pictures: road.pictures.clone(),
            ..*road
        }
    })
    .collect()
}
