//! Builds what an export needs of the scene, and hands it to the export crate.

use std::sync::Arc;

use burysu_export::{Bundle, ExportPlan, ExportScene, MaterialMaps, water_objects};
use burysu_formats::Georeference;
use burysu_scene::{Datum, Document, MaterialLayerKind, RESOLUTIONS, Terrain, direction};
use burysu_tasks::report_progress;
use burysu_terrain::{Grid, Heightfield, Roughness, Waters, grid_of};
use burysu_world::{LandRing, SplatMap, splat_map};

use super::export_objects::mesh_objects;
use super::export_plants::plant_batches;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::plants::{ground_world_at, view_of};

pub(crate) async fn export(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
) -> Result<Bundle, EngineError> {
    plan.check_land(document.shows_terrain())?;
    let scene = gather(loader, document, plan).await?;
    report_progress("Writing and checking the files", 0.9);
    Ok(plan.write(scene)?)
}

async fn gather(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
) -> Result<ExportScene, EngineError> {
    let terrain = document.terrain();
    let sky = document.sky();
    let mut warnings = Vec::new();
    let own = grid_of(terrain, terrain.basis.resolution);
    let grid = plan.grid(own);
    let asked = resolution_for(terrain, plan.asked_grid(own));
    // Levels belong to the land that the user saw, so the sea and the snow line are the same at every size.
    let material_sides = plan.material_sides(grid);
    let datum = match document.water().is_some() || material_sides.is_some() {
        true => loader.terrains.datum(document).await?,
        false => Datum::spanning((0.0, 0.0)),
    };
    let sea = document.water().map(|water| water.level.y(datum));
    // Paint and wild plants come from the scene's own land, or from the rebuilt land where that is finer.
    let detail = (asked.clamp(terrain.basis.resolution, RESOLUTIONS[1]), datum);
    let (original, mut meshes, batches) = match plan.target.is_scene() {
        true => (
            Some(loader.terrains.at_resolution(document, terrain.basis.resolution).await?),
            mesh_objects(loader, document, sea, grid.extent()).await?,
            plant_batches(loader, document, plan, detail, &mut warnings).await?,
        ),
        false => Default::default(),
    };
    // Generated land differs from one resolution to the next. A survey does not, and is best resampled once.
    let resolution = if terrain.source.is_some() { resolution_for(terrain, grid) } else { asked };
    let (field, terrain_maps, waters) = rebuilt(loader, document, plan, resolution, grid).await?;
    if plan.target.is_scene() && document.shows_terrain() {
        meshes.extend(water_objects(&waters, &field, terrain.rivers));
    }
    let material = match material_sides {
        Some(sides) => material_maps(loader, document, detail, sides).await?,
        None => MaterialMaps::default(),
    };
    Ok(ExportScene {
        level_range: level_range(terrain, &field),
        georeference: georeference(terrain, grid, plan, &mut warnings),
        original: original.as_ref().map_or(&field, |land| &land.field).clone(),
        cuts: original.map(|land| (land.earthworks, land.waters)).unwrap_or_default(),
        waters,
        roughness: Roughness::of(document, datum),
        field,
        terrain_maps,
        material,
        shows_land: document.shows_terrain(),
        sea,
        batches,
        objects: meshes,
        camera: *document.camera(),
        sun: direction(sky.sun_azimuth, sky.sun_elevation),
        warnings,
    })
}

/// The heights on `grid`, from running every stage again at `resolution`, the maps if they are needed, and the water.
async fn rebuilt(
    loader: &SceneLoader,
    document: &Document,
    plan: &ExportPlan,
    resolution: u32,
    grid: Grid,
) -> Result<(Arc<Heightfield>, Vec<u32>, Arc<Waters>), EngineError> {
    let (built, terrain_maps, waters) = if resolution > RESOLUTIONS[1] {
        // That many samples fit no storage buffer, so the kernels' twins build them.
        let ground = loader.terrains.on_cpu(document, resolution).await?;
        let maps = Vec::from_iter(ground.maps.into_iter().filter(|_| plan.needs_terrain_maps()));
        (Arc::new(ground.land), maps, ground.waters)
    } else {
        let LandRing { field, maps, waters, .. } =
            loader.terrains.at_resolution(document, resolution).await?;
        let gpu = loader.device.open().await?;
        (field, if plan.needs_terrain_maps() { gpu.read(&maps).await? } else { Vec::new() }, waters)
    };
    let (mut field, terrain_maps) = resampled(built, terrain_maps, grid);
    if !waters.rivers().is_empty() {
        waters.cut_into(Arc::make_mut(&mut field));
    }
    Ok((field, terrain_maps, waters))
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

async fn material_maps(
    loader: &SceneLoader,
    document: &Document,
    detail: (u32, Datum),
    sides: [u32; 2],
) -> Result<MaterialMaps, EngineError> {
    let world = ground_world_at(loader, document, detail).await?;
    report_progress("Painting the maps", 0.8);
    let SplatMap { colours, weights } = splat_map(&world, &view_of(document), sides).await?;
    let layers = document.terrain().material_layers.iter();
    let custom = layers.filter(|layer| matches!(layer.kind, MaterialLayerKind::Custom(_)));
    Ok(MaterialMaps {
        sides,
        colours,
        weights,
        custom_layers: custom.map(|layer| layer.name.clone()).collect(),
    })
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
