//! Places the user's layers, and seats their models.
//!
//! A layer's rules become a contract, which the scatter crate keeps; a baked layout skips that. Each point then gets a
//! model, a size and a turn from a hash of its place, so that an edit elsewhere changes none of them. Last, the model
//! is put on the true ground, and sunk until no daylight shows under the rim of its foot.

use std::f32::consts::TAU;
use std::sync::Arc;

use burysu_geometry::Model;
use burysu_scatter::{
    Align, Contract, Density, Error, Layout, MeshPart, Method, Pattern, Point, Shortfall, SlopeLimit, Space,
    Surface, scatter, scatter_stable, transform,
};
use burysu_scene::{Datum, Layer, Level, MOST_IN_LAYER, Place, Rules, Sampling, Specimen};
use burysu_tasks::{report_progress, yield_if_due};
use burysu_terrain::{Earthworks, FineGround, Heightfield, Roughness, Waters, painted_density};
use burysu_world::{InstanceBatch, Land, LandRing, Placement, Shared};
use glam::{DMat4, Quat, Vec2, Vec3, Vec3Swizzles};

use super::surroundings::{Post, Surroundings};

/// Metres above the sea at which plants begin, as in `plants/scatter.wgsl`.
pub(crate) const SHORE: f32 = 0.3;
/// Sown ground takes this many times the usual density.
const THICKEST: f32 = 4.0;
/// How far a plant keeps from roads and pads: for each metre of its height, and at most in metres.
const MARGIN_BY_SIZE: f32 = 0.3;
const WIDEST_MARGIN: f32 = 5.0;

/// What a layer stands on.
#[derive(Clone)]
pub(crate) enum HostSurface {
    Land(Arc<Heightfield>, Roughness, Arc<Earthworks>, Arc<Waters>),
    Model(Shared<Model>, Place),
}

/// A layer as it was placed.
pub(crate) struct PlacedLayer {
    pub host: HostSurface,
    pub contract: Contract,
    pub points: Vec<Point>,
    /// For each point, the radius of its foot and how far it is sunk.
    pub seats: Vec<(f32, f32)>,
    /// Why there are too few.
    pub shortfall: Option<String>,
    pub batches: Vec<InstanceBatch>,
    /// For each batch, the points of its placements.
    pub batch_points: Vec<Vec<usize>>,
}

impl HostSurface {
    pub fn of(land: &Land, roughness: Roughness) -> Self {
        let LandRing { field, earthworks, waters, .. } = land.main.clone();
        Self::Land(field, roughness, earthworks, waters)
    }

    pub fn surface(&self) -> Result<Surface<'_>, Error> {
        match self {
            Self::Land(field, ..) => Surface::from_heightfield(
                field.grid.columns,
                field.grid.rows,
                field.grid.cell.as_dvec2().into(),
                &field.heights,
            ),
            Self::Model(model, _) => Surface::from_parts(&[MeshPart {
                positions: &Vec::from_iter(model.levels[0].vertices.iter().map(|vertex| vertex.position)),
                triangles: &model.levels[0].triangles,
                world_from_local: self.world_from_local(),
                density: None,
            }]),
        }
    }

    /// The true ground, which lies a little above or below the land's [`Self::surface`].
    pub fn ground(&self) -> Option<FineGround<'_>> {
        match self {
            Self::Land(field, roughness, earthworks, waters) => {
                Some(FineGround::new(field, *roughness).with(earthworks, waters))
            }
            Self::Model(..) => None,
        }
    }

    /// Carries the points that lie on the land's triangles to the true ground. Others, of a baked layout, stay.
    fn settle(&self, points: &mut [Point]) {
        /// In metres.
        const CONTACT: f32 = 0.01;
        let Some(ground) = self.ground() else { return };
        for Point { position, .. } in points {
            let lift = ground.lift(position.xz().as_dvec2());
            let clearance = position.y - ground.height(position.xz());
            if (clearance + lift).abs() < CONTACT.min(clearance.abs()) {
                position.y += lift;
            }
        }
    }

    fn world_from_local(&self) -> DMat4 {
        match self {
            Self::Land(..) => DMat4::IDENTITY,
            Self::Model(_, place) => place.world_from_local().as_daffine3().into(),
        }
    }

    /// Its lowest and highest corner.
    fn bounds(&self) -> [Vec3; 2] {
        match self {
            Self::Land(field, ..) => {
                let half = field.grid.extent() * 0.5;
                let (low, high) = field.range();
                [Vec3::new(-half.x, low, -half.y), Vec3::new(half.x, high, half.y)]
            }
            Self::Model(model, place) => {
                let corners = model.corners().map(|corner| place.world_from_local().transform_point3(corner));
                corners
                    .iter()
                    .fold([Vec3::MAX, Vec3::MIN], |[low, high], &corner| [low.min(corner), high.max(corner)])
            }
        }
    }
}

impl PlacedLayer {
    /// `models` are the variants to pick from; a mixed layer takes its two by turns.
    pub async fn of(
        layer: &Layer,
        layout: Option<&[u8]>,
        host: HostSurface,
        mask: Option<&Heightfield>,
        surroundings: &Surroundings,
        models: Vec<Shared<Model>>,
    ) -> Self {
        report_progress("Placing a layer", 0.9);
        yield_if_due().await;
        let mut contract = Contract { spacing: layer.rules.spacing.into(), ..Contract::default() };
        let height = |model: &Shared<Model>| model.size().y.max(model.size().max_element() * 0.05);
        // The variants of one file keep their proportions.
        let tallest = models.iter().map(height).fold(0.0, f32::max);
        let mut spans = Vec::new();
        let placed = match (layout, &surroundings.guide) {
            (Some(bytes), _) => {
                let mut points =
                    bytemuck::pod_collect_to_vec(&bytes[..bytes.len() - bytes.len() % size_of::<Point>()]);
                transform(&mut points, host.world_from_local()).map(|()| (points, None))
            }
            (None, Some(guide)) => {
                let length = models.iter().map(|model| model.size().xz().max_element()).fold(0.0, f32::max);
                let posts = guide.posts(&layer.rules, length * layer.rules.size / tallest);
                let points;
                (points, spans) =
                    posts.iter().filter_map(|post| stand(post, &host, mask, surroundings)).unzip();
                // A row leans only along itself, whatever the slope across it.
                contract = Contract { count: spans.len(), normal_tolerance: 90.0, ..Contract::default() };
                Ok((points, None))
            }
            (None, None) => place(layer, &host, mask, surroundings, &mut contract).await,
        };
        let (mut points, shortfall) = placed.unwrap_or_else(|error| (Vec::new(), Some(error.to_string())));
        host.settle(&mut points);
        let mut placed = Self {
            host,
            contract,
            seats: vec![(0.0, 0.0); points.len()],
            points,
            shortfall,
            batches: Vec::new(),
            batch_points: Vec::new(),
        };
        let is_mixed = layer.rules.specimen == Specimen::Mixed;
        let mut shares = vec![Vec::new(); models.len()];
        for (index, point) in placed.points.iter().enumerate() {
            let pick = if is_mixed { index } else { (random_bits(point, 0x27d4_eb2f) >> 16) as usize };
            shares[pick % models.len()].push(index);
        }
        for (kind, (model, points)) in
            models.into_iter().zip(shares).enumerate().filter(|(_, (_, own))| !own.is_empty())
        {
            let height = if is_mixed { height(&model) } else { tallest };
            let is_aligned = is_aligned(&layer.rules, kind);
            let foot = model.foot();
            // A row turns each model's longer side along itself.
            let length = if model.size().x >= model.size().z { Vec2::X } else { Vec2::Y };
            let placements = points.iter().map(|&index| {
                let yaw = spans.get(index).map(|span: &Vec2| span.angle_to(length));
                placed.seat(index, layer, (height, foot), is_aligned, yaw)
            });
            let placements = Shared::new(placements.collect());
            placed.batch_points.push(points);
            placed.batches.push(InstanceBatch {
                model,
                placements,
                is_on_land: matches!(placed.host, HostSurface::Land(..)),
            });
        }
        placed
    }

    pub fn tally(&self) -> String {
        match &self.shortfall {
            Some(cause) => format!("placed {} of {}: {cause}", self.points.len(), self.contract.count),
            None => format!("placed {}", self.points.len()),
        }
    }

    /// Sinks a model until all of its foot is in the ground. Its looks come from its place, so they stay with it.
    fn seat(
        &mut self,
        index: usize,
        layer: &Layer,
        (height, (base, radius)): (f32, (Vec3, f32)),
        is_aligned: bool,
        yaw: Option<f32>,
    ) -> Placement {
        let point = self.points[index];
        let [any_yaw, growth, hue] = [0x2c1b_3c6d_u32, 0x297a_2d39, 0xc2b2_ae35]
            .map(|odd| random_bits(&point, odd) as i32 as f32 / i32::MAX as f32);
        let scale = layer.rules.size * (growth * layer.rules.variety).exp2() / height;
        let lean = if is_aligned { Align::Normal } else { Align::Upright }.rotation(&point);
        let radius = radius * scale;
        let rim = (0..16)
            .map(|step| Vec2::from_angle(step as f32 * TAU / 16.0) * radius * 1.02)
            .map(|arm| lean * Vec3::new(arm.x, 0.0, arm.y));
        let daylight = rim.map(|arm| match self.host.ground() {
            Some(ground) => point.position.y + arm.y - ground.height(point.position.xz() + arm.xz()),
            None => (arm.dot(point.normal) / point.normal.y.max(0.3)).min(radius * 3.0),
        });
        let sink = daylight.fold(0.0, f32::max) * 1.1 + radius * 0.1;
        self.seats[index] = (if is_aligned { 0.0 } else { radius }, sink);
        let turn = lean * Quat::from_rotation_y(yaw.unwrap_or(any_yaw * TAU * 0.5));
        Placement {
            position: point.position - Vec3::Y * sink - turn * base * scale,
            scale,
            turn: turn.xyz() * turn.w.signum(),
            hue: hue * layer.rules.variety,
        }
    }
}

/// A post of a row as a point, with its span, unless nothing may stand there. It leans only along the row.
fn stand(
    post: &Post,
    host: &HostSurface,
    mask: Option<&Heightfield>,
    surroundings: &Surroundings,
) -> Option<(Point, Vec2)> {
    /// In metres. A row may stand right at the edge of a road, but leaves a gap for one that crosses it.
    const MARGIN: f32 = -0.25;
    let (HostSurface::Land(field, Roughness { sea, .. }, ..), ground) = (host, host.ground()?) else {
        return None;
    };
    let position = ground.point(post.place);
    let along = ground.point(post.place + post.span * 0.5) - ground.point(post.place - post.span * 0.5);
    let normal = along.cross(Vec3::Y).cross(along).normalize_or(Vec3::Y);
    let is_allowed = field.grid.contains(post.place)
        && sea.is_none_or(|sea| position.y > sea + SHORE)
        && mask.is_none_or(|mask| mask.height(post.place) >= 0.5)
        && surroundings.allow(post.place, if post.is_on_curve { f32::MIN } else { MARGIN });
    is_allowed.then_some((Point { position, normal }, post.span))
}

/// They depend only on the point's place, and on an odd number.
fn random_bits(point: &Point, odd: u32) -> u32 {
    let key = point.position.x.to_bits().wrapping_mul(0x9e37_79b1)
        ^ point.position.z.to_bits().wrapping_mul(0x85eb_ca6b);
    (key ^ key >> 15).wrapping_mul(odd)
}

/// Whether a layer's model of this number leans with the ground.
pub(crate) fn is_aligned(rules: &Rules, kind: usize) -> bool {
    if rules.specimen == Specimen::Mixed { kind == 1 } else { rules.aligned }
}

/// Fills in the contract that the rules make, and keeps it. Says why, if there are too few points.
async fn place(
    layer: &Layer,
    host: &HostSurface,
    mask: Option<&Heightfield>,
    surroundings: &Surroundings,
    contract: &mut Contract,
) -> Result<(Vec<Point>, Option<String>), Error> {
    let rules = &layer.rules;
    let [low, high] = host.bounds();
    let [mut from, to] = altitudes(rules, (low.y, high.y));
    let extent = (high - low).xz().element_product();
    let mut hectares = extent / 1e4;
    // Version 1 could not fill wide ground with fine disks, so it has no such layout to keep.
    let is_version_1 =
        rules.algorithm == 1 && (rules.method != Sampling::Poisson || extent < rules.spacing.powi(2) * 4e6);
    if let HostSurface::Land(field, Roughness { sea, .. }, ..) = host {
        from = from.max(sea.map_or(from, |level| level + SHORE));
        // Version 1 draws all its places anew for other weights, so there the mask sifts them afterwards.
        let mask = mask.filter(|_| !is_version_1);
        let finest = mask.map_or(0, |mask| mask.grid.columns.max(mask.grid.rows));
        let grid = field.grid.with_resolution(finest.clamp(513, 2049));
        let painted = painted_density(&layer.strokes, grid).unwrap_or_else(|| vec![0.0; grid.samples()]);
        let mut weights = Vec::from_iter(
            painted.iter().map(|&value| 1.0 + value * if value > 0.0 { THICKEST - 1.0 } else { 1.0 }),
        );
        if let Some(mask) = mask {
            weights
                .iter_mut()
                .zip(grid.positions())
                .for_each(|(weight, place)| *weight *= mask.height(place));
        }
        let allowed = (0..).zip(&weights).step_by(7).map(|(sample, weight)| {
            let position = grid.position(sample % grid.columns, sample / grid.columns);
            let rise = Vec2::AXES
                .map(|axis| field.height(position + axis * field.grid.cell) - field.height(position));
            let is_gentle = (Vec2::from(rise) / field.grid.cell).length().atan().to_degrees() <= rules.slope;
            weight * f32::from(is_gentle && (from..=to).contains(&field.height(position)))
        });
        hectares *= allowed.sum::<f32>() * 7.0 / weights.len() as f32;
        if is_version_1 {
            // There weights count against their greatest, which must not change with the first stroke.
            weights[0] = THICKEST;
        }
        contract.density = Density::Image { width: grid.columns, values: weights };
    }
    // Ground that was flattened to the very altitude of a limit is within it.
    let margin = if is_version_1 { (high.y - low.y) * 1e-5 } else { 0.0 } + 1e-3;
    contract.altitude = Some([from - margin, to + margin].map(f64::from));
    contract.slope = Some(SlopeLimit { degrees: rules.slope.into(), space: Space::World });
    let expected = if rules.count > 0 { rules.count } else { (hectares * rules.density) as u32 };
    contract.count = expected.min(MOST_IN_LAYER) as usize;

    let surface = host.surface()?;
    // On a model, `area` and `relax` also reach the walls and whatever lies under a roof.
    let is_all_round =
        matches!((host, rules.method), (HostSurface::Model(..), Sampling::Area | Sampling::Relax));
    let margin = (rules.size * MARGIN_BY_SIZE).min(WIDEST_MARGIN);
    let is_allowed = |point: &Point| surroundings.allow(point.position.xz(), margin);
    let mut layout = match is_version_1 || is_all_round {
        true => scatter(&surface, contract, method(rules.method), rules.seed.into())?,
        false => stable_layout(&surface, rules, contract, is_allowed)?,
    };
    let placed = layout.points.len();
    layout.points.retain(is_allowed);
    contract.count -= placed - layout.points.len();
    if let Some(mask) = mask.filter(|_| is_version_1) {
        let chance = |point: &Point| (random_bits(point, 0x9e37_79b9) >> 8) as f32 / (1 << 24) as f32;
        let placed = layout.points.len();
        layout.points.retain(|point| chance(point) < mask.height(point.position.xz()));
        contract.count -= placed - layout.points.len();
    }
    Ok((layout.points, layout.shortfall.map(|cause| cause.to_string())))
}

/// The ends of the range set no limit, since sculpting or an export at another size may take the land beyond them.
fn altitudes(rules: &Rules, range: (f32, f32)) -> [f32; 2] {
    [(rules.from, 0.0, f32::NEG_INFINITY), (rules.to, 1.0, f32::INFINITY)].map(|(level, end, beyond)| {
        if level == Level::Fraction(end) { beyond } else { level.y(Datum::spanning(range)) }
    })
}

fn method(sampling: Sampling) -> Method {
    match sampling {
        Sampling::Grid => Method::Grid,
        Sampling::Area => Method::Area,
        Sampling::Poisson => Method::Poisson,
        Sampling::Relax => Method::Relax { iterations: 10 },
    }
}

/// A density is kept place by place, so the count that it gives is known only afterwards.
fn stable_layout(
    surface: &Surface,
    rules: &Rules,
    contract: &mut Contract,
    is_allowed: impl Fn(&Point) -> bool,
) -> Result<Layout, Error> {
    let pattern = match rules.method {
        Sampling::Grid => Pattern::Plan,
        Sampling::Area => Pattern::Area,
        Sampling::Poisson => Pattern::Poisson,
        Sampling::Relax => Pattern::Relaxed,
    };
    if rules.count > 0 {
        // More places are drawn to make up for those that are kept clear. The first ones stay the same.
        let mut asked = contract.clone();
        loop {
            let mut layout = scatter_stable(surface, &asked, pattern, None, rules.seed.into())?;
            layout.points.retain(&is_allowed);
            let share = layout.points.len().max(1) as f64 / asked.count as f64;
            let more = ((contract.count as f64 / share * 1.1) as usize).min(4 * MOST_IN_LAYER as usize);
            if layout.points.len() >= contract.count || layout.shortfall.is_some() || more <= asked.count {
                layout.points.truncate(contract.count);
                layout.shortfall = (layout.points.len() < contract.count)
                    .then(|| layout.shortfall.unwrap_or(Shortfall::Scarce));
                return Ok(layout);
            }
            asked.count = more;
        }
    }
    let most = Contract { count: MOST_IN_LAYER as usize, ..contract.clone() };
    let mut layout =
        scatter_stable(surface, &most, pattern, Some(f64::from(rules.density) / 1e4), rules.seed.into())?;
    layout.shortfall = layout.shortfall.filter(|_| layout.points.len() < contract.count);
    if layout.shortfall.is_none() {
        contract.count = layout.points.len();
    }
    Ok(layout)
}
