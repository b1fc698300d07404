//! The land that the stack starts from: a generator or a survey, under the warp and the landform.

mod generator;
mod landform;

use burysu_scene::{Generator, Shape, Terrain};
use glam::Vec2;

pub use generator::{DIAMOND_SIDE, diamond_amplitudes};

use crate::fit::keeps_shore;
use crate::math::{greater, lesser};
use crate::noise::hash;
use crate::twin::vec2f;
use crate::{Grid, Heightfield};

/// An import's stored values, row by row from the north, with its voids filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Dem {
    pub columns: u32,
    pub rows: u32,
    pub samples: Vec<f32>,
}

twin_struct! {
    /// The numbers that the base kernel and its twin work from.
    pub struct BaseParams {
        generator: u32,
        seed: u32,
        octaves: u32,
        shape: u32,
        facing: vec2f,
        frequency: f32,
        roughness: f32,
        warp: f32,
        amount: f32,
        radius: f32,
        noise: f32,
        /// Scale and offset that bring the generator to 0 to 1 over the map.
        unit_from_fractal: vec2f,
        /// Scale and offset that do the same for the land with its form.
        unit_from_form: vec2f,
        craters: f32,
        /// Weight of the finer copy of the diamond-square table, which supplies the octaves that it lacks.
        diamond_echo: f32,
        /// Altitude of unit height 0, and metres from there to 1.
        floor: f32,
        span: f32,
    }
}

/// A terrain's base, ready to be sampled anywhere.
///
/// It works in unit space: lengths in sides of the map, and heights from 0 to 1 with any sea below 0.
pub struct Base {
    pub params: BaseParams,
    /// Metres along the map's longer side.
    pub size: f32,
    /// Half of the map's extent, in unit space.
    pub(crate) reach: Vec2,
    /// Unit height at and below which water has left the land.
    pub(crate) sink: f32,
    /// Whether hollows are part of the place, so that rivers must not fill them.
    pub(crate) keeps_hollows: bool,
    diamonds: Vec<f32>,
    /// An import in metres, on its own grid.
    dem: Option<Heightfield>,
    /// The import's `algorithm`.
    resampling: u32,
}

/// The grid of a terrain with `resolution` samples along its longer side.
pub fn grid_of(terrain: &Terrain, resolution: u32) -> Grid {
    let size = terrain.basis.size;
    let Some(source) = &terrain.source else { return Grid::square(resolution, size) };
    let own =
        Grid { columns: source.columns.max(2), rows: source.rows.max(2), cell: Vec2::from(source.cell) };
    let own = own.scaled(size / own.extent().max_element());
    if resolution == source.own_resolution() && own.columns.max(own.rows) <= resolution {
        own
    } else {
        own.with_resolution(resolution)
    }
}

impl Base {
    /// `survey` takes the generator's place if the terrain has a source.
    pub fn new(terrain: &Terrain, dem: Option<&Dem>) -> Self {
        let params = BaseParams::new(terrain);
        let dem = surveyed(terrain, dem);
        let size = terrain.basis.size;
        let diamonds = match (&dem, terrain.basis.generator) {
            (None, Generator::DiamondSquare) => generator::diamond_table(&params),
            _ => Vec::new(),
        };
        let is = |shape: Shape| params.shape == shape as u32;
        let mut base = Self {
            params,
            size,
            reach: grid_of(terrain, terrain.basis.resolution).extent() * 0.5 / size,
            sink: if is(Shape::Crater) { 0.08 } else { -0.04 },
            keeps_hollows: dem.is_some() || is(Shape::Crater) || is(Shape::Volcano) || params.craters > 0.0,
            diamonds,
            dem,
            resampling: terrain.source.as_ref().map_or(0, |source| source.algorithm),
        };
        base.calibrate(is(Shape::Island) || is(Shape::Coast));
        base
    }

    fn calibrate(&mut self, has_shore: bool) {
        let probe = Grid { columns: 2, rows: 2, cell: self.reach * 2.0 }.with_samples(65, 65);
        let BaseParams { floor, span, .. } = self.params;
        self.params.unit_from_fractal = match self.dem {
            Some(_) => unit_from((floor, floor + span)),
            None => {
                let relief = |column, row, _| {
                    self.fractal(
                        landform::warped(&self.params, probe.position(column, row)),
                        probe.cell.x * 0.25,
                    )
                };
                unit_from(Heightfield::from_fn(probe, relief).range())
            }
        };
        if self.is_plain_survey() {
            // Real land that reaches down to altitude 0 has a sea there.
            if floor <= 0.0 && floor + span > 0.0 {
                (self.params.floor, self.params.span, self.sink) = (0.0, floor + span, 0.0);
            }
        } else if self.params.shape != Shape::None as u32 || self.params.craters > 0.0 {
            let land = |column, row, _| self.unit_height(probe.position(column, row), probe.cell.x * 0.25);
            let (low, high) = Heightfield::from_fn(probe, land).range();
            let has_sea = has_shore && low < 0.0 && high > 0.0;
            self.params.unit_from_form = unit_from((if has_sea { 0.0 } else { low }, high));
            self.sink = if has_sea { 0.0 } else { self.sink };
        }
    }

    pub fn is_generated(&self) -> bool {
        self.dem.is_none()
    }

    pub(crate) fn has_sea(&self) -> bool {
        self.sink == 0.0
    }

    fn is_plain_survey(&self) -> bool {
        let BaseParams { shape, warp, craters, .. } = self.params;
        self.dem.is_some() && shape == Shape::None as u32 && warp == 0.0 && craters == 0.0
    }

    fn fractal(&self, point: Vec2, cell: f32) -> f32 {
        match &self.dem {
            Some(dem) => dem.height(point * self.size),
            None => generator::fractal(&self.params, &self.diamonds, point, cell),
        }
    }

    fn unit_height(&self, point: Vec2, cell: f32) -> f32 {
        let BaseParams { unit_from_fractal, unit_from_form, .. } = self.params;
        let point = landform::warped(&self.params, point);
        let relief = self.fractal(point, cell) * unit_from_fractal.x + unit_from_fractal.y;
        // Beyond the map the noise may go further than it does inside; it must not tower over it.
        let excess = relief - lesser(greater(relief, 0.0), 1.0);
        let relief = relief - excess + excess / (1.0 + 8.0 * excess.abs());
        landform::formed(&self.params, point, relief, cell) * unit_from_form.x + unit_from_form.y
    }

    fn resampled(&self, dem: &Heightfield, grid: Grid) -> Heightfield {
        match self.resampling {
            1 => dem.resampled(grid),
            _ => dem.resampled_within(grid),
        }
    }

    /// The base on a grid in unit space.
    pub(crate) fn unit_field(&self, grid: Grid) -> Heightfield {
        match &self.dem {
            Some(dem) if self.is_plain_survey() => {
                let mut land = self.resampled(dem, grid.scaled(self.size));
                land.update(|metres, _| (metres - self.params.floor) / self.params.span.max(1e-6));
                Heightfield { grid, ..land }
            }
            _ => {
                let height = |column, row, _| self.unit_height(grid.position(column, row), grid.cell.x);
                Heightfield::from_fn(grid, height)
            }
        }
    }

    /// The base in metres.
    pub fn field(&self, grid: Grid) -> Heightfield {
        match &self.dem {
            Some(dem) if self.is_plain_survey() => self.resampled(dem, grid),
            _ => self.in_metres(self.unit_field(grid.scaled(1.0 / self.size)), grid),
        }
    }

    pub(crate) fn in_metres(&self, mut land: Heightfield, grid: Grid) -> Heightfield {
        land.update(|unit, _| self.params.floor + unit * self.params.span);
        Heightfield { grid, ..land }
    }
}

/// Scale and offset that take a range to 0 to 1.
pub(crate) fn unit_from((low, high): (f32, f32)) -> Vec2 {
    let scale = 1.0 / (high - low).max(1e-3);
    Vec2::new(scale, -low * scale)
}

fn surveyed(terrain: &Terrain, dem: Option<&Dem>) -> Option<Heightfield> {
    let (source, dem) = terrain.source.as_ref().zip(dem)?;
    let (columns, rows) = (dem.columns, dem.rows);
    if columns < 2 || rows < 2 || dem.samples.len() != columns as usize * rows as usize {
        return None;
    }
    let [scale, offset] = source.metres_from_stored(&terrain.basis);
    let grid = grid_of(terrain, source.own_resolution()).with_samples(columns, rows);
    let metres = |_, _, sample: usize| (f64::from(dem.samples[sample]) * scale + offset) as f32;
    Some(Heightfield::from_fn(grid, metres))
}

impl BaseParams {
    fn new(terrain: &Terrain) -> Self {
        let Terrain { basis, landform, .. } = terrain;
        // The seabed is stretched down to the base later.
        let (floor, span) =
            if keeps_shore(terrain) { (0.0, basis.base + basis.height) } else { (basis.base, basis.height) };
        let (east, north) = libm::sincosf(landform.direction.to_radians());
        let table_octaves = generator::DIAMOND_SPAN.ilog2();
        let echo = (0..table_octaves).map(|_| basis.roughness).product();
        Self {
            generator: basis.generator as u32,
            seed: hash(1, 2, basis.seed),
            octaves: basis.octaves,
            shape: if landform.amount > 0.0 { landform.shape } else { Shape::None } as u32,
            facing: Vec2::new(east, -north),
            frequency: 1.0 / basis.scale,
            roughness: basis.roughness,
            warp: landform.warp,
            amount: landform.amount,
            radius: landform.width * 0.5,
            noise: landform.noise,
            unit_from_fractal: Vec2::X,
            unit_from_form: Vec2::X,
            craters: landform.craters,
            diamond_echo: if basis.octaves > table_octaves + 1 { echo } else { 0.0 },
            floor,
            span,
        }
    }
}
