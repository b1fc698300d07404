//! The land that the stack starts from: a generator or a survey, under the warp and the landform.

mod generator;
mod landform;
mod params;

use std::sync::Arc;

use burysu_scene::{Generator, LandformShape, Source};
use glam::Vec2;

pub use generator::{DIAMOND_SIDE, diamond_amplitudes};
pub use params::BaseParams;

use crate::math::{greater, lesser, smoothstep};
use crate::{Grid, Heightfield, Origin};

/// The distance beyond the map, in sides, over which what earlier stages did dies away.
const CHANGE_FADE: f32 = 0.1;
/// In reliefs. A low island is stretched to the full relief, and would take its seabed far deeper with it.
const DEEPEST_SEABED: f32 = 8.0;

/// An import's stored values, row by row from the north, with its voids filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Dem {
    pub columns: u32,
    pub rows: u32,
    pub samples: Vec<f32>,
}

/// A terrain's base, ready to be sampled anywhere.
///
/// It works in unit space: lengths in sides of the map, and heights from 0 to 1 with any sea below 0.
#[derive(Clone)]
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
    diamonds: Arc<Vec<f32>>,
    /// An import in metres, on its own grid.
    dem: Option<Arc<Heightfield>>,
    change: Option<Arc<Change>>,
    /// The import's `algorithm`.
    resampling: u32,
}

/// What earlier stages have done to a base, in unit space.
struct Change {
    /// Scale and offset that bring the base's own unit heights to the changed land's range.
    rescale: Vec2,
    /// What is then added.
    heights: Heightfield,
}

impl Base {
    /// `dem` takes the generator's place if the terrain has a source.
    pub fn new(origin: &Origin, dem: Option<&Dem>) -> Self {
        let params = BaseParams::new(origin);
        let dem = surveyed(origin, dem).map(Arc::new);
        let size = origin.basis.size;
        let diamonds = match (&dem, origin.basis.generator) {
            (None, Generator::DiamondSquare) => generator::diamond_table(&params),
            _ => Vec::new(),
        };
        let is = |shape: LandformShape| params.shape == shape as u32;
        let mut base = Self {
            params,
            size,
            reach: origin.grid(origin.basis.resolution).extent() * 0.5 / size,
            sink: if is(LandformShape::Crater) { 0.08 } else { -0.04 },
            keeps_hollows: dem.is_some()
                || is(LandformShape::Crater)
                || is(LandformShape::Volcano)
                || params.craters > 0.0,
            diamonds: Arc::new(diamonds),
            change: None,
            dem,
            resampling: origin.source.as_ref().map_or(0, |source| source.algorithm),
        };
        base.calibrate(is(LandformShape::Island) || is(LandformShape::Coast), origin.landform.algorithm);
        base
    }

    fn calibrate(&mut self, has_shore: bool, algorithm: u32) {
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
        } else if self.params.shape != LandformShape::None as u32 || self.params.craters > 0.0 {
            let land = |column, row, _| self.unit_height(probe.position(column, row), probe.cell.x * 0.25);
            let (low, high) = Heightfield::from_fn(probe, land).range();
            let has_sea = has_shore && low < 0.0 && high > 0.0;
            self.params.unit_from_form = unit_from((if has_sea { 0.0 } else { low }, high));
            if has_sea && algorithm > 1 {
                self.params.seabed = lesser(DEEPEST_SEABED / (-low * self.params.unit_from_form.x), 1.0);
            }
            self.sink = if has_sea { 0.0 } else { self.sink };
        }
    }

    /// This base, bent to pass through `land`. Beyond that land's edge it returns to its own heights.
    pub(crate) fn reshaped(&self, land: &Heightfield) -> Self {
        // Drainage gives land the full relief from the floor, so that must be this land's, and not the document's.
        let (low, high) = land.range();
        let floor = if self.has_sea() { self.params.floor } else { low };
        let span = (high - floor).max(self.size * 1e-6);
        let mut heights = self.field(land.grid);
        heights.update(|own, sample| (land.heights[sample] - own) / span);
        heights.grid = land.grid.scaled(1.0 / self.size);
        let rescale = match self.is_plain_survey() {
            true => Vec2::X,
            false => Vec2::new(self.params.span, self.params.floor - floor) / span,
        };
        let params = BaseParams { floor, span, ..self.params };
        Self { change: Some(Arc::new(Change { rescale, heights })), params, ..self.clone() }
    }

    /// Islands with these heights, in a sea at 0. Rivers may cut into them, but do not stretch them to any relief.
    pub(crate) fn islands(heights: Heightfield, span: f32, seed: u32) -> Self {
        let size = heights.grid.extent().max_element();
        Self {
            params: BaseParams { shape: LandformShape::None as u32, seed, span, ..BaseParams::default() },
            size,
            reach: heights.grid.extent() * 0.5 / size,
            sink: 0.0,
            keeps_hollows: true,
            diamonds: Arc::default(),
            dem: Some(Arc::new(heights)),
            change: None,
            resampling: Source::ALGORITHM,
        }
    }

    /// Whether it is noise and landform alone, which have no detail that rivers must keep.
    pub(crate) fn is_generated(&self) -> bool {
        self.dem.is_none() && self.change.is_none()
    }

    pub(crate) fn has_sea(&self) -> bool {
        self.sink == 0.0
    }

    fn is_plain_survey(&self) -> bool {
        let BaseParams { shape, warp, craters, .. } = self.params;
        self.dem.is_some() && shape == LandformShape::None as u32 && warp == 0.0 && craters == 0.0
    }

    fn fractal(&self, point: Vec2, cell: f32) -> f32 {
        match &self.dem {
            Some(dem) => dem.height(point * self.size),
            None => generator::fractal(&self.params, &self.diamonds, point, cell),
        }
    }

    fn unit_height(&self, point: Vec2, cell: f32) -> f32 {
        let BaseParams { unit_from_fractal, unit_from_form, seabed, .. } = self.params;
        let point = landform::warped(&self.params, point);
        let relief = self.fractal(point, cell) * unit_from_fractal.x + unit_from_fractal.y;
        // Beyond the map the noise may go further than it does inside; it must not tower over it.
        let excess = relief - lesser(greater(relief, 0.0), 1.0);
        let relief = relief - excess + excess / (1.0 + 8.0 * excess.abs());
        let unit = landform::formed(&self.params, point, relief, cell) * unit_from_form.x + unit_from_form.y;
        if unit < 0.0 { unit * seabed } else { unit }
    }

    fn resampled(&self, dem: &Heightfield, grid: Grid) -> Heightfield {
        match self.resampling {
            1 => dem.resampled(grid),
            _ => dem.resampled_within(grid),
        }
    }

    /// The base on a grid in unit space.
    pub(crate) fn unit_field(&self, grid: Grid) -> Heightfield {
        let mut land = self.unchanged_unit_field(grid);
        if let Some(Change { rescale, heights }) = self.change.as_deref() {
            let reach = heights.grid.extent() * 0.5;
            let change = heights.resampled(grid);
            land.update(|height, sample| {
                let position = grid.position_of(sample);
                let outside = position.distance(position.clamp(-reach, reach));
                height * rescale.x
                    + rescale.y
                    + change.heights[sample] * smoothstep(CHANGE_FADE, 0.0, outside)
            });
        }
        land
    }

    fn unchanged_unit_field(&self, grid: Grid) -> Heightfield {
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
            Some(dem) if self.is_plain_survey() && self.change.is_none() => self.resampled(dem, grid),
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

fn surveyed(origin: &Origin, dem: Option<&Dem>) -> Option<Heightfield> {
    let (source, dem) = origin.source.as_ref().zip(dem)?;
    let (columns, rows) = (dem.columns, dem.rows);
    if columns < 2 || rows < 2 || dem.samples.len() != columns as usize * rows as usize {
        return None;
    }
    let [scale, offset] = source.metres_from_stored(&origin.basis);
    let grid = origin.grid(source.own_resolution()).with_samples(columns, rows);
    let metres = |_, _, sample: usize| (f64::from(dem.samples[sample]) * scale + offset) as f32;
    Some(Heightfield::from_fn(grid, metres))
}
