//! Builds what an order needs of the scene, and hands it to the export crate.

use std::rc::Rc;
use std::sync::Arc;

use burysu_export::{Bundle, ExportError, ExportOptions, ExportScene, MaterialMaps};
use burysu_formats::Georeference;
use burysu_gpu::{Cast, Chart, Land, Layer, Quality, Renderer, Shared, Tier};
use burysu_scene::{Canvas, Datum, Document, RESOLUTIONS, Terrain, direction};
use burysu_tasks::report_progress;
use burysu_terrain::{Grid, Heightfield, finished, grid_of, painted_density};

use crate::lands::Lands;
use crate::plants::view_of;
use crate::{Engine, EngineError};

impl From<ExportError> for EngineError {
    fn from(error: ExportError) -> Self {
        Self::Input(error.to_string())
    }
}

impl Engine {
    /// The files of an export, whose manifest says whether they passed their checks.
    /// `three_js` is the library for the `three` target's page.
    pub async fn export(
        &self,
        order: &ExportOptions,
        three_js: Option<&[u8]>,
    ) -> Result<Bundle, EngineError> {
        order.check()?;
        order.check_land(self.document().shows_terrain())?;
        let world = self.0.lands.world(&self.document(), order).await?;
        report_progress("Writing and checking the files", 0.9);
        Ok(burysu_export::export(world, order, three_js)?)
    }
}

impl Lands {
    async fn world(&self, document: &Document, order: &ExportOptions) -> Result<ExportScene, EngineError> {
        let (terrain, sky, mut warnings) = (document.terrain(), document.sky(), Vec::new());
        let own = grid_of(terrain, terrain.basis.resolution);
        let (grid, asked) = (order.grid(own), resolution_for(terrain, order.asked_grid(own)));
        // Levels belong to the land that the user saw, so the sea and the snow line are the same at every size.
        let material_sides = order.material_sides(grid);
        let datum = match document.water().is_some() || material_sides.is_some() {
            true => self.datum(document).await?,
            false => Datum::spanning((0.0, 0.0)),
        };
        let sea = document.water().map(|water| water.level.y(datum));
        // Paint and wild plants come from the scene's own land, or from the rebuilt land where that is finer.
        let detail = (asked.clamp(terrain.basis.resolution, RESOLUTIONS[1]), datum);
        let (seen, things, stands) = match order.target.is_scene() {
            true => (
                Some(self.heights(document, terrain).await?),
                self.things(document, sea, grid.extent()).await?,
                self.stands(document, order, detail, &mut warnings).await?,
            ),
            false => Default::default(),
        };
        // Generated land differs from one resolution to the next. A survey does not, and is best resampled once.
        let resolution = if terrain.source.is_some() { resolution_for(terrain, grid) } else { asked };
        let (field, marks) = self.rebuilt(document, order, resolution, grid).await?;
        let paint = match material_sides {
            Some(sides) => self.paint(document, detail, sides).await?,
            None => MaterialMaps::default(),
        };
        Ok(ExportScene {
            level_range: level_range(terrain, &field),
            georeference: georeference(terrain, grid, order, &mut warnings),
            original: seen.unwrap_or_else(|| field.clone()),
            field,
            terrain_maps: marks,
            material: paint,
            shows_land: document.shows_terrain(),
            sea,
            batches: stands,
            objects: things,
            camera: *document.camera(),
            sun: direction(sky.sun_azimuth, sky.sun_elevation),
            warnings,
        })
    }

    async fn layer_at(&self, document: &Document, resolution: u32) -> Result<Layer, EngineError> {
        let mut shape = document.terrain().shape();
        shape.basis.resolution = resolution;
        let survey = self.survey(document, &shape)?;
        Ok(self.device().await?.builder.main(&shape, survey.as_deref(), Quality::Full).await?)
    }

    /// The heights on `grid`, from running every stage again at `resolution`, and the marks if the order needs them.
    async fn rebuilt(
        &self,
        document: &Document,
        order: &ExportOptions,
        resolution: u32,
        grid: Grid,
    ) -> Result<(Arc<Heightfield>, Vec<u32>), EngineError> {
        let (built, marks) = if resolution > RESOLUTIONS[1] {
            // That many samples fit no storage buffer, so the kernels' twins build them.
            let mut shape = document.terrain().shape();
            shape.basis.resolution = resolution;
            let ground = finished(&shape, self.survey(document, &shape)?.as_deref());
            (
                Arc::new(ground.land),
                Vec::from_iter(ground.maps.into_iter().filter(|_| order.needs_terrain_maps())),
            )
        } else {
            let (Layer { field, maps, .. }, gpu) =
                (self.layer_at(document, resolution).await?, self.device().await?.gpu.clone());
            (field, if order.needs_terrain_maps() { gpu.read(&maps).await? } else { Vec::new() })
        };
        let from = built.grid;
        if from.sides() == grid.sides() {
            return Ok((built, marks));
        }
        let places =
            || (0..grid.samples() as u32).map(|at| grid.position(at % grid.columns, at / grid.columns));
        let nearest = places().map(|place| from.locate(place).round().min(from.cells()).as_uvec2());
        let marks =
            nearest.map_while(|at| marks.get((at.y * from.columns + at.x) as usize).copied()).collect();
        let field = match grid.columns >= from.columns && grid.rows >= from.rows {
            true => built.resampled_within(grid),
            // Averaging would move the corners.
            false => Heightfield { grid, heights: places().map(|place| built.height(place)).collect() },
        };
        Ok((Arc::new(field), marks))
    }

    async fn paint(
        &self,
        document: &Document,
        detail: (u32, Datum),
        sides: [u32; 2],
    ) -> Result<MaterialMaps, EngineError> {
        let renderer = self.renderer_at(document, detail).await?;
        report_progress("Painting the maps", 0.8);
        let Chart { colours, weights } = renderer.chart(&view_of(document), None, sides).await?;
        Ok(MaterialMaps { sides, colours, weights })
    }

    /// It holds the main terrain, built at that resolution.
    pub(super) async fn renderer_at(
        &self,
        document: &Document,
        (resolution, datum): (u32, Datum),
    ) -> Result<Renderer, EngineError> {
        let (terrain, main) = (document.terrain(), self.layer_at(document, resolution).await?);
        let grid = main.field.grid.with_resolution(1025);
        let sown = Vec::from_iter(
            terrain.strokes.iter().filter(|stroke| stroke.brush.canvas() == Canvas::Plants).cloned(),
        );
        let tending = painted_density(&sown, grid).map(|heights| Shared::new(Heightfield { grid, heights }));
        let mut renderer = Renderer::new(&self.device().await?.gpu, Tier::High);
        renderer.set_land(Rc::new(Land { range: main.field.range(), datum, main, surround: None }));
        renderer.set_cast(Cast { tending, ..Cast::default() });
        Ok(renderer)
    }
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
    order: &ExportOptions,
    warnings: &mut Vec<String>,
) -> Option<Georeference> {
    let source = terrain.source.as_ref().filter(|_| order.is_geotiff())?;
    let place = Georeference::from_json(source.georeference.as_ref()?)?;
    let own = Grid { columns: source.columns, rows: source.rows, cell: source.cell.into() };
    if (own.extent().max_element() / terrain.basis.size - 1.0).abs() > 1e-3 {
        warnings
            .push("the land was resized after its import, so the file does not place it on Earth".to_owned());
        return None;
    }
    Some(place.respaced(own.sides(), grid.sides()))
}
