//! The ground below the size of a cell. The twin of the world's `fine_ground.wgsl`.
//!
//! A heightfield's triangles are a dozen metres wide. The true ground passes through the same samples, and between
//! them it is made in three steps, each a fixed function of the place and of the 4 by 4 samples round it:
//!
//! 1. A monotone cubic rounds the triangles off. It never leaves the range of a cell's corners, so a cliff gets no
//!    rim, a summit keeps its height and level ground stays level.
//! 2. Five octaves of noise add hummocks, or crags where the land is steep. Each dies away round the samples.
//! 3. Steep ground is stepped into ledges.
//!
//! Pads and roads are a fourth step, which `earthworks/network.rs` explains, and the channels of rivers
//! (`water/channels.rs`) are the last. Drawing, tracing, picking and planting all follow from these.
//!
//! Float32 steps by a millimetre 8 km from the origin. So places are split into a whole cell and a fraction before
//! anything is rounded, heights are counted from a corner of the cell, and the octaves are turned by a matrix of
//! whole numbers.

use burysu_scene::{Datum, Document};
use glam::{DVec2, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::heightfield::within;
use crate::lattice_noise::{lattice_value, value_noise};
use crate::math::{mix, saturate, smoothstep};
use crate::{Earthworks, Heightfield, Waters};

/// In metres. Each octave is √5 times finer than the last, and the first is one step finer than this.
const LATTICE: f32 = 16.0;
const OCTAVE_STEP: f32 = 2.236_068;
/// Each octave's height over its width, on gentle and on steep ground, with `grain` at 1.
const HUMMOCKS: [f32; 5] = [0.055, 0.085, 0.12, 0.12, 0.09];
const CRAGS: [f32; 5] = [0.26, 0.26, 0.22, 0.16, 0.1];
/// The rise over run from which the ground begins to be steep, and at which it is wholly so.
const STEEP: [f32; 2] = [0.55, 1.15];
/// Ground that rises less than this is a pad, a tread or a lake in a survey, and is kept level.
const LEVEL: f32 = 0.008;
/// Roughness grows over so many metres from the sea's level, more slowly than it could reach back to it.
const SHORE: f32 = 3.0;
/// In metres, from one ledge to the next, and round a sample that ledges keep clear of.
const LEDGE_HEIGHT: f32 = 4.0;
const LEDGE_CLEARING: f32 = 2.0;

/// All that the ground between the samples depends on, beside them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Roughness {
    /// From 0, for ground that is only rounded off, to 1.
    pub grain: f32,
    /// The Y of the sea, along which the ground is smooth.
    pub sea: Option<f32>,
}

impl Roughness {
    /// That of the main terrain, whose levels are measured on `datum`.
    pub fn of(document: &Document, datum: Datum) -> Self {
        Self { grain: document.terrain().material.grain, sea: document.water().map(|sea| sea.level.y(datum)) }
    }
}

/// The true ground of one heightfield.
#[derive(Clone, Copy)]
pub struct FineGround<'a> {
    field: &'a Heightfield,
    roughness: Roughness,
    is_rounded: bool,
    cuts: Option<(&'a Earthworks, &'a Waters)>,
}

/// The true ground at one place.
struct FinePoint {
    height: f64,
    /// Above the triangles.
    lift: f32,
    /// The rise over run of the samples round about.
    slope: f32,
}

impl<'a> FineGround<'a> {
    pub fn new(field: &'a Heightfield, roughness: Roughness) -> Self {
        Self { field, roughness, is_rounded: true, cuts: None }
    }

    /// With the pads, roads and rivers that were built into its samples.
    pub fn with(self, earthworks: &'a Earthworks, waters: &'a Waters) -> Self {
        Self { cuts: Some((earthworks, waters)), ..self }
    }

    /// A surround is roughened but not rounded, which would move its wide cells by many metres.
    pub fn of_surround(field: &'a Heightfield, roughness: Roughness) -> Self {
        Self { field, roughness, is_rounded: false, cuts: None }
    }

    /// Outside the grid, the nearest edge answers.
    pub fn height(&self, position: Vec2) -> f32 {
        self.at(position.as_dvec2()).height as f32
    }

    /// The same, for places that lie too near each other for float32.
    pub(crate) fn exact_height(&self, position: DVec2) -> f32 {
        self.at(position).height as f32
    }

    /// The point of the ground under a position.
    pub fn point(&self, position: Vec2) -> Vec3 {
        Vec3::new(position.x, self.height(position), position.y)
    }

    /// The Y that one stands at: that of a bridge, or else of the ground.
    pub fn footing(&self, position: Vec2) -> f32 {
        let deck = self.cuts.and_then(|(works, _)| works.bridge_at(position));
        self.height(position).max(deck.unwrap_or(f32::MIN))
    }

    /// The Y of the river or the lake that covers a place.
    pub fn fresh_water(&self, position: Vec2) -> Option<f32> {
        let level = self.cuts?.1.level_near(position).filter(|_| self.field.grid.contains(position))?;
        (self.height(position) < level).then_some(level)
    }

    /// The Y of any water that covers a place, the sea's too.
    pub fn water(&self, position: Vec2) -> Option<f32> {
        let sea = self.roughness.sea.filter(|&sea| self.height(position) < sea);
        sea.into_iter().chain(self.fresh_water(position)).reduce(f32::max)
    }

    /// How far the ground lies above the heightfield's triangles.
    pub fn lift(&self, position: DVec2) -> f32 {
        self.at(position).lift
    }

    /// The first point at which a ray crosses the ground, from above or below.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        /// The ground is at most this steep, and so much more for the slope of its samples.
        const STEEPEST: [f64; 2] = [1.0, 4.0];
        /// In cells. A ray may graze a bump that is narrower than the least step.
        const STEPS: [f64; 2] = [0.004, 0.5];
        const FARTHEST: f64 = 1e11;
        let (origin, ray) = (origin.as_dvec3(), direction.as_dvec3().try_normalize()?);
        let (cell, cells) = (self.field.grid.cell.as_dvec2(), self.field.grid.cells().as_dvec2());
        let (enter, leave) = within(origin.xz() / cell + cells * 0.5, ray.xz() / cell, cells)?;
        let (leave, level) = (leave.min(FARTHEST), ray.xz().length());
        let [least, most] = STEPS.map(|cells| cells * cell.min_element());
        let clearance = |away: f64| {
            let point = origin + ray * away;
            let ground = self.at(point.xz());
            (point.y - ground.height, f64::from(ground.slope))
        };
        let (mut near, (mut gap, mut slope)) = (enter, clearance(enter));
        let is_below = gap < 0.0;
        while near < leave && gap.is_finite() {
            let closing = ray.y.abs() + level * (STEEPEST[0] + STEEPEST[1] * slope);
            let step = (gap.abs() / closing).max(least).min(most / level);
            let far = (near + step).max(near.next_up()).min(leave);
            (gap, slope) = clearance(far);
            if (gap < 0.0) != is_below {
                let crossing = bisected(near, far, |away| (clearance(away).0 < 0.0) != is_below);
                return Some((origin + ray * crossing).as_vec3());
            }
            near = far;
        }
        None
    }

    fn at(&self, position: DVec2) -> FinePoint {
        let grid = self.field.grid;
        let cells = grid.cells().as_dvec2();
        let place = (position / grid.cell.as_dvec2() + cells * 0.5).clamp(DVec2::ZERO, cells);
        let cell = place.floor().min(cells - 1.0);
        let corner = self.field.at(cell.x as u32, cell.y as u32);
        let [columns, rows] = [(cell.x, cells.x), (cell.y, cells.y)]
            .map(|(own, last)| [-1.0, 0.0, 1.0, 2.0].map(|step| (own + step).clamp(0.0, last) as u32));
        let samples = columns.map(|column| Vec4::from(rows.map(|row| self.field.at(column, row))) - corner);
        let within = (place - cell).as_vec2();
        // It ends on the triangles, which a block's sides and the next ring are made to meet.
        let inland = saturate(place.min(cells - place).min_element() as f32);
        let faceted = faceted(&samples, within);
        let (fine, slope) = self.between_samples(position, within, corner, &samples);
        let worked = self.cuts.and_then(|(works, waters)| {
            let built = works.shaped(position.as_vec2(), corner, fine);
            let (height, pad) = built.unwrap_or((fine, 0.0));
            waters.shaped(position, corner, height).map(|cut| mix(cut, height, pad)).or(built.map(|_| height))
        });
        // Banks may be steep where the samples are not.
        let (fine, slope) = worked.map_or((fine, slope), |worked| (worked, slope + 1.0));
        let lift = (fine - faceted) * inland;
        FinePoint { height: f64::from(corner) + f64::from(faceted + lift), lift, slope }
    }

    /// The height above `corner`, and the slope round about. `samples` are four columns, also counted from `corner`.
    fn between_samples(&self, position: DVec2, within: Vec2, corner: f32, samples: &[Vec4; 4]) -> (f32, f32) {
        let cell = self.field.grid.cell;
        let base = if self.is_rounded { rounded(samples, within) } else { faceted(samples, within) };
        let (slope, uneven) = lie_of_land(samples, within, cell);
        let steep = smoothstep(STEEP[0], STEEP[1], slope);
        let dry = self.roughness.sea.map_or(1.0, |sea| saturate((corner - sea + base).abs() / SHORE));
        let strength = self.roughness.grain * uneven * dry.max(steep);
        let to_sample = (within.min(1.0 - within) * cell).length_squared();
        let clear_of_samples = |radius: f32| {
            let inside = saturate(1.0 - to_sample / radius.min(cell.min_element() * 0.5).powi(2));
            1.0 - inside * inside
        };
        // The samples already hold the forms that are wider than a cell.
        let missing = |size: f32| saturate(cell.min_element() / size - 0.6);

        let lattice = position / f64::from(LATTICE);
        let (mut whole, mut part) = (lattice.floor().as_ivec2(), (lattice - lattice.floor()).as_vec2());
        // Ledges come and go with it, and wander up and down.
        let outcrop = value_noise(whole, part);
        let mut size = LATTICE;
        let mut bumps = 0.0;
        let mut broadest = 0.0;
        for (octave, (hummock, crag)) in HUMMOCKS.into_iter().zip(CRAGS).enumerate() {
            part = Vec2::new(2.0 * part.x + part.y, 2.0 * part.y - part.x);
            whole = IVec2::new(2 * whole.x + whole.y, 2 * whole.y - whole.x) + part.floor().as_ivec2();
            part -= part.floor();
            size /= OCTAVE_STEP;
            let noise = value_noise(whole, part);
            // Hollows are more broken than swells, so that no two places are equally rough.
            let height = mix(hummock, crag, steep) * size * (1.0 - 0.5 * broadest);
            bumps += noise * height * strength * missing(size) * clear_of_samples(size * 0.7);
            if octave == 0 {
                broadest = noise;
            }
        }

        let beds = corner / LEDGE_HEIGHT;
        let phase = beds - beds.floor() + (base + bumps) / LEDGE_HEIGHT + outcrop * 0.7 + broadest * 0.2;
        let ledge = ledge(beds.floor() as i32 + phase.floor() as i32, phase - phase.floor());
        let ledgy = saturate(strength * 1.5)
            * steep
            * missing(LEDGE_HEIGHT)
            * saturate(0.55 + outcrop * 0.6 + broadest);
        (base + bumps + ledge * LEDGE_HEIGHT * ledgy * clear_of_samples(LEDGE_CLEARING), slope)
    }
}

/// Where `is_past` turns true.
fn bisected(mut near: f64, mut far: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..32 {
        let middle = near.midpoint(far);
        *if is_past(middle) { &mut far } else { &mut near } = middle;
    }
    far
}

/// The height of the middle cell's two triangles.
fn faceted([_, west, east, _]: &[Vec4; 4], within: Vec2) -> f32 {
    let fold = (west.y + east.z - east.y - west.z) * (within.x + within.y - 1.0).max(0.0);
    west.y + (east.y - west.y) * within.x + (west.z - west.y) * within.y + fold
}

fn rounded(samples: &[Vec4; 4], within: Vec2) -> f32 {
    let rows = monotone_cubic(samples, within.x);
    monotone_cubic(&rows.to_array().map(Vec4::splat), within.y).x
}

/// Between the middle two of four values, with van Leer's tangents: the harmonic mean of the chords, or 0 at a turn.
fn monotone_cubic(&[before, from, to, after]: &[Vec4; 4], along: f32) -> Vec4 {
    let tangent =
        |one: Vec4, other: Vec4| (one * other.abs() + one.abs() * other) / (one.abs() + other.abs() + 1e-12);
    let chord = to - from;
    let (start, end) = (tangent(from - before, chord), tangent(chord, after - to));
    from + along * (start + along * (3.0 * chord - 2.0 * start - end + along * (start + end - 2.0 * chord)))
}

/// The slope, and 0 where the land is level or else 1. Both are blended from the corners, so no cell's edge shows.
fn lie_of_land([first, second, third, fourth]: &[Vec4; 4], within: Vec2, cell: Vec2) -> (f32, f32) {
    let corners = |west: Vec2, east: Vec2| Vec4::new(west.x, east.x, west.y, east.y);
    let own = corners(second.yz(), third.yz());
    let west = (own - corners(first.yz(), second.yz())) / cell.x;
    let east = (corners(third.yz(), fourth.yz()) - own) / cell.x;
    let north = (own - corners(second.xy(), third.xy())) / cell.y;
    let south = (corners(second.zw(), third.zw()) - own) / cell.y;
    let slopes = ((west + east) * (west + east) + (north + south) * (north + south)).map(f32::sqrt) * 0.5;
    let least = west.abs().min(east.abs()) + north.abs().min(south.abs());
    let weights = Vec4::new(1.0 - within.x, within.x, 1.0 - within.x, within.x)
        * Vec4::new(1.0 - within.y, 1.0 - within.y, within.y, within.y);
    (slopes.dot(weights), (least / LEVEL).min(Vec4::ONE).dot(weights))
}

/// How far a bed moves the ground, in its own heights: it gathers the slope into one riser, and leaves a tread.
fn ledge(bed: i32, within: f32) -> f32 {
    const RISER: f32 = 0.45;
    let [foot, hardness] = [0, 1].map(|lane| lattice_value(IVec2::new(bed, lane)) * 0.5 + 0.5);
    let foot = foot * (1.0 - RISER);
    (smoothstep(foot, foot + RISER, within) - within) * (0.1 + 0.8 * hardness * hardness)
}
