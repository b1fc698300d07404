//! Candidates weighted by world area and density.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::random::{Random, scale};
use super::sampler::Sampler;
use crate::eligibility::Eligibility;
use crate::triangle::Triangle;
use crate::{Error, Point, parallel};

/// Beyond this many triangles, runs of them share a column of the table.
const MOST_COLUMNS: u32 = 1 << 20;
const FEW_TRIANGLES: u32 = 1 << 15;
/// Float32 steps below this round a point off its triangle by too little to matter.
const FINE_STEP: f64 = 2e-4;

pub struct AreaSampler<'a> {
    rules: &'a Eligibility<'a>,
    /// Walker's alias table: a column stands for itself below its threshold, and for the other above.
    columns: Vec<(f32, u32)>,
    /// Triangles in each column.
    run: u32,
    /// The greatest weight in each run, where runs are longer than 1.
    heaviest: Vec<f32>,
    coarse: bool,
    /// Whether any place on a column's triangle will do.
    is_plain: bool,
    /// Each triangle's, unless there are too many to stay in a cache.
    normals: Vec<Vec3>,
}

impl<'a> AreaSampler<'a> {
    pub fn new(rules: &'a Eligibility<'a>) -> Result<Self, Error> {
        let surface = rules.surface;
        let run = surface.triangles().div_ceil(MOST_COLUMNS);
        let mut columns = vec![(0.0, 0); surface.triangles().div_ceil(run) as usize];
        let unit = Self::unit(rules);
        let mut normals = Vec::new();
        if surface.triangles() <= FEW_TRIANGLES {
            normals.reserve_exact(columns.len());
            for (index, column) in (0..).zip(&mut columns) {
                let triangle = surface.triangle(index);
                let length = triangle.cross().length();
                *column = ((length * rules.ceiling(index) * unit) as f32, index);
                normals.push((triangle.cross() * length.recip()).as_vec3());
            }
        } else {
            parallel::fill(&mut columns, 1 << 15, |column| {
                let first = column as u32 * run;
                let weights = (first..surface.triangles().min(first.saturating_add(run))).map(|index| {
                    let triangle = surface.triangle(index);
                    (triangle.cross().length() * rules.ceiling(index) * unit) as f32
                });
                (weights.fold(0.0, f32::max), column as u32)
            });
        }
        let heaviest = if run > 1 { columns.iter().map(|column| column.0).collect() } else { Vec::new() };
        build_alias_table(&mut columns)?;
        let coarse = surface.float32_step() > FINE_STEP;
        let is_plain = run == 1 && !coarse && rules.is_uniform();
        Ok(Self { rules, columns, run, heaviest, normals, coarse, is_plain })
    }

    /// Brings areas within float32's range, whatever the surface's size.
    fn unit(rules: &Eligibility) -> f64 {
        rules.surface.bounds[0].distance_squared(rules.surface.bounds[1]).recip()
    }

    /// Chooses from a run evenly, then thins by weight and density.
    #[inline(never)]
    fn attempt_weighted(&self, column: u32, random: &mut Random) -> Option<Point> {
        let index = (column * self.run).checked_add(random.below(self.run as usize) as u32)?;
        let triangle =
            (index < self.rules.surface.triangles()).then(|| self.rules.surface.triangle(index))?;
        let ceiling = match self.heaviest.get(column as usize) {
            Some(&heaviest) => f64::from(heaviest) / (triangle.cross().length() * Self::unit(self.rules)),
            None => self.rules.ceiling(index),
        };
        let mut place = || triangle.at(inside(random));
        let seated = if self.coarse { (0..8).find_map(|_| seat(&triangle, place())) } else { None };
        let position = seated.unwrap_or_else(|| place().as_vec3());
        let weight = self.rules.weight(index, position);
        random.chance(weight / ceiling).then(|| Point { position, normal: triangle.normal().as_vec3() })
    }
}

impl Sampler for AreaSampler<'_> {
    const GRAIN: usize = 8192;

    #[inline(always)]
    fn attempt(&self, random: &mut Random, out: &mut Point) -> bool {
        let bits = random.bits();
        let column = scale((bits >> 32) as u32, self.columns.len());
        let (threshold, other) = self.columns[column];
        let toss = (bits as u32 >> 8) as f32 / (1 << 24) as f32;
        let column = std::hint::select_unpredictable(toss < threshold, column as u32, other);
        if !self.is_plain {
            return self.attempt_weighted(column, random).map(|point| *out = point).is_some();
        }
        let triangle = self.rules.surface.triangle(column);
        out.position = triangle.at(inside(random)).as_vec3();
        out.normal =
            self.normals.get(column as usize).copied().unwrap_or_else(|| triangle.normal().as_vec3());
        true
    }
}

/// Shares of two edges, even over a triangle.
#[inline(always)]
pub fn inside(random: &mut Random) -> DVec2 {
    let pair = random.pair();
    DVec2::new(pair.min_element(), (pair.x - pair.y).abs())
}

/// Rounds a place in plan first and then finds its height, which keeps it on the ground far from the origin.
pub fn seat(triangle: &Triangle, place: DVec3) -> Option<Vec3> {
    let rounded = place.as_vec3();
    triangle.height_at(rounded.xz().as_dvec2()).map(|height| rounded.with_y(height as f32))
}

/// Turns weights into thresholds: each light column is topped up from a heavy one.
fn build_alias_table(columns: &mut [(f32, u32)]) -> Result<(), Error> {
    let total: f64 = columns.iter().map(|column| f64::from(column.0)).sum();
    if total <= 0.0 {
        return Err(Error::NothingEligible);
    }
    // Light columns gather at the front, heavy ones at the back.
    let mut order = vec![0; columns.len()];
    let mut lights = 0;
    let mut heavy = columns.len();
    let to_mean = columns.len() as f64 / total;
    for column in columns.iter_mut() {
        column.0 = (f64::from(column.0) * to_mean) as f32;
        (order[lights], order[heavy - 1]) = (column.1, column.1);
        lights += usize::from(column.0 < 1.0);
        heavy -= usize::from(column.0 >= 1.0);
    }
    let Some(&first) = order.get(heavy) else { return Ok(()) };
    let mut left = f64::from(columns[first as usize].0);
    // A donor that falls below 1 is next in line after the light ones, so one sweep serves them all.
    let mut light = 0;
    while light < heavy {
        let taker = order[light] as usize;
        let donor = order[heavy];
        columns[taker].1 = donor;
        left -= 1.0 - f64::from(columns[taker].0);
        if left < 1.0 && heavy + 1 < order.len() {
            columns[donor as usize].0 = left as f32;
            heavy += 1;
            left = columns[order[heavy] as usize].0.into();
        }
        light += 1;
    }
    Ok(())
}
