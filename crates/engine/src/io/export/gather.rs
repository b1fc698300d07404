//! Builds what an export needs of the scene.

use std::rc::Rc;
use std::sync::Arc;

use burysu_export::{ExportPlan, ExportScene, Look, MaterialMaps, Subdivided, Track};
use burysu_formats::Georeference;
use burysu_gpu::Tier;
use burysu_scene::{Body, Datum, Document, Object, ObjectKind, RESOLUTIONS, Terrain, quoted};
use burysu_tasks::report_progress;
use burysu_terrain::{Earthworks, Grid, Heightfield, Roughness, Waters, Window, grid_of};
use burysu_world::bake::{SplatMap, splat_map};
use burysu_world::{Land, LandRing, World};

use super::look::Baker;
use super::objects::mesh_objects;
use super::plants::plant_batches;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::ResourceCache;
use crate::plants::view_of;

/// For tiles it gives the whole that they are cut from, and the world to paint their maps from, if they have any.
pub(super) async fn gather(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
) -> Result<(ExportScene, Option<World>), EngineError> {
    /// Of the maps of all the tiles together, which only show what is on them.
    const OVERVIEW: u32 = 513;
    let terrain = document.terrain();
    let mut warnings = Vec::from_iter(invented_detail(document, plan));
    let own = grid_of(terrain, terrain.basis.resolution);
    let written = plan.grid(own);
    let is_subdivided = plan.is_subdivided(written);
    let (grid, asked) = match terrain.source {
        _ if !is_subdivided => (written, resolution_for(terrain, plan.asked_grid(own))),
        Some(_) => (own, terrain.basis.resolution),
        None => (grid_of(terrain, RESOLUTIONS[1]), RESOLUTIONS[1]),
    };
    // Levels belong to the land that the user saw, so the sea and the snow line are the same at every size.
    let material_sides = plan
        .material_sides(grid)
        .map(|sides| if plan.is_tiled() { grid.at_most(OVERVIEW).sides() } else { sides });
    let datum = match document.water().is_some() || material_sides.is_some() {
        true => loader.terrains.datum(document).await?,
        false => Datum::spanning((0.0, 0.0)),
    };
    let sea = document.water().map(|water| water.level.y(datum));
    // Paint and wild plants come from the scene's own land, or from the rebuilt land where that is finer.
    let detail = (asked.clamp(terrain.basis.resolution, RESOLUTIONS[1]), datum);
    let original = match plan.target.is_scene() || plan.is_print() {
        true => Some(loader.terrains.at_resolution(document, terrain.basis.resolution).await?),
        false => None,
    };
    // Generated land differs from one resolution to the next. A survey does not, and is best resampled once.
    let resolution = if terrain.source.is_some() { resolution_for(terrain, grid) } else { asked };
    // Where the maps are painted on the land that is written, that is fetched only once.
    let world = match material_sides.is_some() && detail.0 == resolution {
        true => Some(ground_world_at(loader, document, detail).await?),
        false => None,
    };
    let ring = world.as_ref().map(World::land).transpose()?.map(|land| land.main.clone());
    let Rebuilt { mut field, terrain_maps, waters, earthworks } =
        rebuilt(loader, document, plan, resolution, ring, grid).await?;
    if !waters.rivers().is_empty() && !is_subdivided {
        waters.cut_into(Arc::make_mut(&mut field));
    }
    let mut painter = None;
    let mut materials: [Arc<MaterialMaps>; 2] = Default::default();
    let (mut look, mut batches, mut meshes) = (Look::default(), Vec::new(), Vec::new());
    if let Some(sides) = material_sides {
        let mut world = match world {
            Some(world) => world,
            None => ground_world_at(loader, document, detail).await?,
        };
        report_progress("Painting the maps", 0.3);
        let whole = |sides| (sides, Window::whole(sides));
        materials.fill(material_maps(&world, document, whole(sides), plan.needs_material_details()).await?);
        if plan.needs_sampled_material() && sides != grid.sides() && !plan.is_tiled() {
            materials[1] = material_maps(&world, document, whole(grid.sides()), false).await?;
        }
        if plan.target.is_scene() {
            let mut baker = Baker { loader, document, plan, grid: plan.piece_of(written), world: &mut world };
            look = baker.look(&materials[0], &earthworks, &mut warnings).await?;
            batches = plant_batches(&mut baker, &look, detail, &mut warnings).await?;
            let extent = look.surround.last().map_or(grid, |ring| ring.field.grid).extent();
            meshes = mesh_objects(loader, document, sea, extent).await?;
        }
        painter = plan.is_tiled().then_some(world);
    }
    if plan.is_print() {
        look = Look { sea: document.water().copied(), rivers: terrain.rivers, ..look };
        meshes = mesh_objects(loader, document, sea, grid.extent()).await?;
    }
    let [material, sampled_material] = materials;
    // A survey gets detail of our own only on request.
    let seed = (terrain.source.is_none() || terrain.has_invented_detail()).then_some(terrain.basis.seed);
    let scene = ExportScene {
        subdivided: is_subdivided.then_some(Subdivided { earthworks, seed }),
        placement: None,
        level_range: level_range(terrain, &field),
        georeference: georeference(terrain, written, plan, &mut warnings),
        credit: terrain.source.as_ref().and_then(|source| source.credit.clone()),
        original: original.as_ref().map_or(&field, |land| &land.field).clone(),
        cuts: original.map(|land| (land.earthworks, land.waters)).unwrap_or_default(),
        waters,
        roughness: Roughness::of(document, datum),
        field,
        terrain_maps,
        material,
        sampled_material,
        look,
        shows_land: document.shows_terrain(),
        sea,
        batches,
        objects: meshes,
        tracks: tracks(document),
        left_out: left_out(document, plan),
        exaggeration: document.exaggeration().scale,
        camera: *document.camera(),
        warnings,
    };
    Ok((scene, painter))
}

/// Whoever is handed the files must not take the detail for measurements.
fn invented_detail(document: &Document, plan: &ExportPlan) -> Option<String> {
    let further = document.objects().iter().filter(|object| plan.target.is_scene() && !object.place.hidden);
    let further = further.filter_map(|object| document.terrain_at(Some(object.id)).ok());
    [document.terrain()].into_iter().chain(further).any(|terrain| terrain.has_invented_detail()).then(|| {
        "relief finer than the survey's cells is invented, not measured; 'refine off' removes it".to_owned()
    })
}

fn tracks(document: &Document) -> Vec<Track> {
    let shown = document.objects_of(ObjectKind::Track).filter(|object| !object.place.hidden);
    let track = |object: &Object| {
        let Body::Track(drawn) = &object.body else { return None };
        let [_, colour @ ..] = drawn.values.colour.0.to_be_bytes();
        Some(Track {
            name: object.name.clone(),
            points: drawn.points.iter().map(|point| point.position()).collect(),
            colour,
        })
    };
    shown.filter_map(track).filter(|track| !track.points.is_empty()).collect()
}

/// What a print never has, or else the objects that a print could have and the bare land lacks.
fn left_out(document: &Document, plan: &ExportPlan) -> Vec<String> {
    if !plan.target.takes_print_options() {
        return Vec::new();
    }
    let is_left_out = |object: &&Object| match object.body {
        _ if object.place.hidden => false,
        Body::Layer(_) | Body::Road(_) | Body::Label(_) => plan.is_print(),
        _ if plan.is_print() => false,
        Body::Terrain(_) => Some(object.id) != document.main(ObjectKind::Terrain),
        Body::Sphere(_) | Body::Cube(_) | Body::Cylinder(_) | Body::Cone(_) | Body::Torus(_) => true,
        Body::Model { .. } | Body::Pool { .. } => true,
        _ => false,
    };
    let has_wild = plan.is_print() && document.terrain().plants.density > 0.0;
    let wild = has_wild.then(|| "the wild plants and rocks".to_owned());
    let named = document.objects().iter().filter(is_left_out).map(|object| quoted(&object.name));
    wild.into_iter().chain(named).collect()
}

struct Rebuilt {
    field: Arc<Heightfield>,
    /// Empty unless they are needed.
    terrain_maps: Vec<u32>,
    waters: Arc<Waters>,
    earthworks: Arc<Earthworks>,
}

/// The land on `grid`, from running every stage again at `resolution`. `ring` is the result, if that is at hand.
async fn rebuilt(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
    resolution: u32,
    mut ring: Option<LandRing>,
    grid: Grid,
) -> Result<Rebuilt, EngineError> {
    if ring.is_none() && resolution <= RESOLUTIONS[1] && !loader.terrains.is_shared(document, resolution) {
        ring = Some(loader.terrains.at_resolution(document, resolution).await?);
    }
    let (built, terrain_maps, waters, earthworks) = match ring {
        Some(LandRing { field, maps, waters, earthworks, .. }) => {
            let gpu = loader.device.open().await?;
            let maps = if plan.needs_terrain_maps() { gpu.read(&maps).await? } else { Vec::new() };
            (field, maps, waters, earthworks)
        }
        None => {
            let ground = loader.terrains.for_export(document, resolution).await?;
            let maps = if plan.needs_terrain_maps() { ground.maps } else { Vec::new() };
            (Arc::new(ground.land), maps, ground.waters, ground.earthworks)
        }
    };
    let (field, terrain_maps) = resampled(built, terrain_maps, grid);
    Ok(Rebuilt { field, terrain_maps, waters, earthworks })
}

/// The maps hold packed bytes, which cannot be mixed, so they take the nearest sample.
fn resampled(built: Arc<Heightfield>, maps: Vec<u32>, grid: Grid) -> (Arc<Heightfield>, Vec<u32>) {
    let from = built.grid;
    if from.sides() == grid.sides() {
        return (built, maps);
    }
    let nearest = grid.positions().map(|place| from.locate(place).round().min(from.cells()).as_uvec2());
    let maps = nearest.map_while(|at| maps.get((at.y * from.columns + at.x) as usize).copied()).collect();
    let field = match grid.columns >= from.columns && grid.rows >= from.rows {
        true => built.resampled_within(grid),
        // Averaging would move the corners.
        false => Heightfield { grid, heights: grid.positions().map(|place| built.height(place)).collect() },
    };
    (Arc::new(field), maps)
}

/// Of a window on maps with those sides.
pub(super) async fn material_maps(
    world: &World,
    document: &Document,
    part: ([u32; 2], Window),
    has_details: bool,
) -> Result<Arc<MaterialMaps>, EngineError> {
    let SplatMap { colours, weights, details, relief } =
        splat_map(world, &view_of(document), part, 1.0, has_details).await?;
    let layers = document.terrain().material_layers.iter();
    let custom = layers.filter(|layer| !layer.kind.is_named());
    let custom_layers = custom.map(|layer| layer.name.clone()).collect();
    Ok(Arc::new(MaterialMaps {
        sides: part.1.sides.into(),
        colours,
        weights,
        details,
        relief,
        custom_layers,
    }))
}

/// The terrain's own, if that gives this grid.
fn resolution_for(terrain: &Terrain, grid: Grid) -> u32 {
    match grid_of(terrain, terrain.basis.resolution).sides() == grid.sides() {
        true => terrain.basis.resolution,
        false => grid.columns.max(grid.rows).max(RESOLUTIONS[0]),
    }
}

/// The land's own range, unless it came from 16-bit levels and still fits them: then each sample gets its level back.
fn level_range(terrain: &Terrain, field: &Heightfield) -> [f64; 2] {
    let (low, high) = field.range();
    let own = [low, high].map(f64::from);
    let sixteen_bit = terrain.source.as_ref().filter(|source| source.full_scale == Some(65_535));
    let Some([scale, offset]) = sixteen_bit.map(|source| source.metres_from_stored(&terrain.basis)) else {
        return own;
    };
    let fits = own[0] > offset - scale * 0.5 && own[1] < offset + scale * 65_535.5;
    if fits { [offset, offset + scale * 65_535.0] } else { own }
}

/// An import's place on Earth, unless the land has since been given another size.
fn georeference(
    terrain: &Terrain,
    grid: Grid,
    plan: &ExportPlan,
    warnings: &mut Vec<String>,
) -> Option<Georeference> {
    let source = terrain.source.as_ref().filter(|_| plan.is_geotiff())?;
    let place = Georeference::from_json(source.georeference.as_ref()?)?;
    let own = Grid { columns: source.columns, rows: source.rows, cell: source.cell.into() };
    if (own.extent().max_element() / terrain.basis.size - 1.0).abs() > 1e-3 {
        warnings
            .push("the land was resized after its import, so the file does not place it on Earth".to_owned());
        return None;
    }
    Some(place.respaced(own.sides(), grid.sides()))
}

/// A world with only the main terrain, built at that resolution.
async fn ground_world_at(
    loader: &SceneLoader,
    document: &Document,
    (resolution, datum): (u32, Datum),
) -> Result<World, EngineError> {
    let main = loader.terrains.ring_for_export(document, resolution).await?;
    let land = Rc::new(Land {
        range: main.field.range(),
        datum,
        main,
        surround: None,
        roughness: Roughness::of(document, datum),
    });
    let resources = ResourceCache::of_ground(document, &land, loader.sources()).await?;
    let mut world = loader.new_world(&loader.device.open().await?, Tier::High);
    world.set_land(land);
    world.set_scene(resources.ground_scene(document));
    Ok(world)
}
