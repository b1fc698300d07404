//! Lays elevation files and ready-made landforms into the land.

use std::sync::Arc;

use burysu_scene::{
    Basis, Drainage, Feature, FeatureKind, Generator, Landform, LandformShape, Stamp, StampBlend, StampForm,
};
use glam::Vec2;

use super::hollows::{Sink, bottoms};
use crate::drainage::Rivers;
use crate::math::{greater, lesser, mix, smooth_max, smooth_min, smoothstep};
use crate::noise::{hash, wobble};
use crate::workspace::{Context, StampKey};
use crate::{Base, Grid, Ground, Heightfield, Origin, TerrainError, TerrainMaps, flow};

/// A ready-made form is this many metres wide, and has this many samples along a side.
const FORM_SIZE: f32 = 4000.0;
const FORM_RESOLUTION: u32 = 257;
const MESA_TRIES: i32 = 12;
/// A stamp keeps those of its own hollows that are deeper than this share of its height.
const KEPT_HOLLOW: f32 = 0.04;
/// Places round the rim at which it is fitted to the land.
const RIM_PLACES: u32 = 48;
const SEAT_RESOLUTION: u32 = 49;

/// A stamp that is ready to be laid.
pub(super) struct Placed {
    stamp: Stamp,
    centre: Vec2,
    /// The stamp's own east, on the map.
    east: Vec2,
    /// One side long, with heights from 0 to 1.
    form: Arc<Ground>,
    /// The mean height of its own rim.
    rim: f32,
    /// A membrane on the form's extent, whose edge lifts that rim to the land under it.
    seat: Heightfield,
}

impl Placed {
    /// Lays the stamps among `features` into `guide`, each fitted to those before it.
    pub fn all(
        features: &[Feature],
        guide: &mut Ground,
        context: &mut Context,
    ) -> Result<Vec<Self>, TerrainError> {
        let mut placed = Vec::new();
        for feature in features {
            let FeatureKind::Stamp(stamp) = feature.kind else { continue };
            let Some(form) = form_of(feature, stamp, context)? else { continue };
            let (sine, cosine) = libm::sincosf(stamp.heading.to_radians());
            let (centre, east) = (feature.points[0].position(), Vec2::new(cosine, sine));
            let rim = (0..RIM_PLACES).map(|place| {
                let (sine, cosine) = libm::sincosf(place as f32 * std::f32::consts::TAU / RIM_PLACES as f32);
                let own = Vec2::new(cosine, sine) * form.land.grid.extent() * (0.5 - 0.15 * stamp.edge);
                (own, form.land.height(own), guide.land.height(centre + east.rotate(own) * stamp.size))
            });
            let places = Vec::from_iter(rim);
            let rim = places.iter().map(|place| place.1).sum::<f32>() / RIM_PLACES as f32;
            let grid = form.land.grid.with_samples(SEAT_RESOLUTION, SEAT_RESOLUTION);
            let seat = Heightfield::from_fn(grid, |column, row, _| {
                let weighed = |&(own, _, ground): &(Vec2, f32, f32)| {
                    Vec2::new(ground, 1.0) / (own.distance_squared(grid.position(column, row)) + 0.004)
                };
                let sum: Vec2 = places.iter().map(weighed).sum();
                sum.x / sum.y
            });
            let one = Self { stamp, centre, east, form, rim, seat };
            one.lay(guide, context.map.seed);
            placed.push(one);
        }
        Ok(placed)
    }

    pub fn covers(&self, position: Vec2) -> bool {
        position.distance(self.centre) < 0.4 * self.stamp.size
    }

    fn on_map(&self, own: Vec2) -> Vec2 {
        self.centre + self.east.rotate(own) * self.stamp.size
    }

    /// The bottoms of its own hollows, such as a crater.
    pub fn sinks(&self) -> impl Iterator<Item = Sink> {
        let land = self.form.land.resampled(self.form.land.grid.at_most(65));
        let placed =
            |own: Sink| Sink { position: self.on_map(own.position), depth: own.depth * self.stamp.height };
        bottoms(&land, KEPT_HOLLOW).into_iter().map(placed)
    }

    pub fn lay(&self, ground: &mut Ground, seed: u32) {
        let Self { stamp, centre, form, .. } = self;
        let (grid, own) = (ground.land.grid, form.land.grid);
        let samples = (stamp.size / grid.cell.max_element()).ceil().clamp(4.0, 4096.0) as u32 + 1;
        let land =
            form.land.resampled_within(own.with_resolution(samples.min(4 * own.columns.max(own.rows))));
        let corner = own.extent().length() * 0.5 * stamp.size;
        grid.each_within([centre - corner, centre + corner], |sample, position| {
            let place = (self.east * Vec2::new(1.0, -1.0)).rotate(position - centre) / stamp.size;
            let across = place / (0.5 * own.extent());
            // A file is a rectangle with rounded corners, and any other form is a disc.
            let out = if stamp.form == StampForm::File {
                (across * across).length().sqrt()
            } else {
                across.length()
            };
            if out >= 1.0 {
                return;
            }
            let inward = (1.0 - out) / stamp.edge;
            let ragged = 1.2 * inward * greater(1.0 - inward, 0.0) * wobble(place * 5.0, seed, 2);
            let weight = smoothstep(0.0, 1.0, inward + ragged);
            let old = ground.land.heights[sample];
            let relief = (land.between(land.grid.locate(place)) - self.rim) * stamp.height + stamp.lift;
            let (new, soft) =
                (self.seat.between(self.seat.grid.locate(place)) + relief, 0.04 * stamp.height + 1e-6);
            let (height, shown) = match stamp.blend {
                StampBlend::Replace => (new, 1.0),
                StampBlend::Add => (old + relief, smoothstep(0.0, 8.0 * soft, relief.abs())),
                StampBlend::Raise => (smooth_max(old, new, soft), smoothstep(0.0, soft, new - old)),
                StampBlend::Lower => (smooth_min(old, new, soft), smoothstep(0.0, soft, old - new)),
            };
            ground.land.heights[sample] = mix(old, height, weight);
            ground.maps[sample] =
                TerrainMaps::mix(ground.maps[sample], form.maps[own.nearest(place)], weight * shown);
        });
    }
}

/// `None` for a stamp that has yet to be given its file.
fn form_of(
    feature: &Feature,
    stamp: Stamp,
    context: &mut Context,
) -> Result<Option<Arc<Ground>>, TerrainError> {
    let key = match (stamp.form, &feature.file) {
        (StampForm::File, None) => return Ok(None),
        (StampForm::File, Some(file)) => StampKey::File(file.asset.clone()),
        (form, _) => StampKey::Form(form, stamp.seed),
    };
    let make = |context: &Context| {
        let mut ground = match &key {
            StampKey::File(asset) => {
                let dem = context.unpack(asset)?;
                let cell = Vec2::splat(1.0 / (dem.columns.max(dem.rows) - 1) as f32);
                let grid = Grid { columns: dem.columns, rows: dem.rows, cell };
                flow::with_own_rivers(Heightfield { grid, heights: dem.samples }, 1.0)
            }
            StampKey::Form(form, seed) => generated(*form, *seed, context)?,
        };
        let (low, high) = ground.land.range();
        ground.land.update(|height, _| (height - low) / greater(high - low, 1e-20));
        Ok(ground)
    };
    context.stamp(&key, make).map(Some)
}

/// A small terrain of its own, with its valleys.
fn generated(form: StampForm, seed: u32, context: &Context) -> Result<Ground, TerrainError> {
    // The shape, its width, its noise, its height, and the amount and the age of its drainage.
    let (shape, width, noise, height, amount, age) = match form {
        StampForm::Volcano => (LandformShape::Volcano, 1.1, 0.3, 900.0, 0.45, 0.25),
        StampForm::Crater => (LandformShape::Crater, 0.7, 0.3, 500.0, 0.5, 0.15),
        StampForm::Dome => (LandformShape::Dome, 0.8, 0.3, 600.0, 0.5, 0.3),
        StampForm::Mesas => (LandformShape::Mesas, 1.1, 0.15, 300.0, 0.0, 0.0),
        StampForm::Mountains | StampForm::File => (LandformShape::Dome, 0.95, 1.0, 900.0, 1.0, 0.55),
    };
    let generator = if form == StampForm::Mountains { Generator::Ridged } else { Generator::Fbm };
    let origin = |seed| Origin {
        basis: Basis { generator, seed, size: FORM_SIZE, height, scale: 0.35, ..Basis::default() },
        landform: Landform { shape, width, noise, ..Landform::default() },
        source: None,
    };
    // Mesas are scattered by chance, so the best of a few tries is taken: the one with most in its middle.
    let tries = if form == StampForm::Mesas { MESA_TRIES } else { 1 };
    let bases = (0..tries).map(|attempt| Base::new(&origin(hash(attempt, 0, seed)), None));
    let bulk =
        |base: &Base| base.field(Grid::square(17, 0.55 * FORM_SIZE)).heights.iter().sum::<f32>() as i64;
    let (base, grid) =
        (bases.max_by_key(bulk).expect("there is a try"), Grid::square(FORM_RESOLUTION, FORM_SIZE));
    let mut ground = if amount > 0.0 {
        let drainage = Drainage { amount, age, floors: lesser(age, 0.3), ..Drainage::default() };
        Rivers::new(&base, &drainage).cut(&base, grid, context.progress)?
    } else {
        flow::with_own_rivers(base.field(grid), FORM_SIZE)
    };
    ground.land.grid = grid.scaled(1.0 / FORM_SIZE);
    Ok(ground)
}
