//! How a crown shades itself, from a coarse grid of its leaf area.

use std::cell::OnceCell;

use glam::{IVec3, Vec3};

use super::skeleton::TwigPlace;
use crate::random::{GOLDEN_TURN, outward};

const SIDE: i32 = 20;
const DIRECTIONS: u32 = 12;

pub(crate) struct CrownShade {
    corner: Vec3,
    cell: Vec3,
    /// The optical depth of a metre in each cell.
    density: Vec<f32>,
    /// What [`CrownShade::at`] has found for each.
    light: Vec<OnceCell<Light>>,
    directions: Vec<Vec3>,
}

#[derive(Clone, Copy)]
pub(crate) struct Light {
    /// The share of the sky that is seen.
    pub openness: f32,
    /// Where most of it comes from: the bent normal.
    pub towards: Vec3,
}

impl CrownShade {
    /// `leaf_area` is a twig's, if it is a unit long.
    pub fn new(twigs: &[TwigPlace], leaf_area: f32, height: f32) -> Self {
        let middles = twigs.iter().map(TwigPlace::middle);
        let corner = middles.clone().fold(Vec3::ZERO, Vec3::min) - height * 0.03;
        let cell = (middles.fold(Vec3::Y * height, Vec3::max) + height * 0.03 - corner) / SIDE as f32;
        let direction = |index: u32| {
            let rise = 1.0 - 1.3 * (index as f32 + 0.5) / DIRECTIONS as f32;
            outward(index as f32 * GOLDEN_TURN) * (1.0 - rise * rise).sqrt() + Vec3::Y * rise
        };
        let cells = SIDE.pow(3) as usize;
        let mut shade = Self {
            corner,
            cell,
            density: vec![0.0; cells],
            light: vec![OnceCell::new(); cells],
            directions: (0..DIRECTIONS).map(direction).collect(),
        };
        for twig in twigs.iter().filter(|twig| !twig.is_dead) {
            if let Some(index) = shade.index(twig.middle()) {
                // Leaves at all angles show half their area.
                shade.density[index] +=
                    0.5 * leaf_area * twig.axes[1].length_squared() / cell.element_product();
            }
        }
        shade
    }

    fn index(&self, point: Vec3) -> Option<usize> {
        let place = ((point - self.corner) / self.cell).floor().as_ivec3();
        let is_inside = place.cmpge(IVec3::ZERO).all() && place.cmplt(IVec3::splat(SIDE)).all();
        is_inside.then(|| place.dot(IVec3::new(1, SIDE, SIDE * SIDE)) as usize)
    }

    pub fn at(&self, point: Vec3) -> Light {
        let Some(index) = self.index(point) else {
            return Light { openness: 1.0, towards: Vec3::Y };
        };
        let middle = self.corner + (((point - self.corner) / self.cell).floor() + 0.5) * self.cell;
        *self.light[index].get_or_init(|| self.gather(middle))
    }

    fn gather(&self, point: Vec3) -> Light {
        let mut openness = 0.0;
        let mut towards = Vec3::ZERO;
        for &direction in &self.directions {
            let step = 1.5 / (direction / self.cell).length();
            let cells = (0..).map_while(|count| self.index(point + direction * step * (count as f32 + 0.6)));
            let through = (-cells.map(|index| self.density[index]).sum::<f32>() * step).exp();
            openness += through / DIRECTIONS as f32;
            towards += direction * through;
        }
        Light { openness, towards: towards.normalize_or(Vec3::Y) }
    }
}
