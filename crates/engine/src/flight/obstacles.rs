//! How high a flight must be to touch nothing.

use burysu_scene::{Body, Document};
use burysu_terrain::{Heightfield, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::objects::SceneQuery;

/// No tree of `plants size=1` is taller; a test holds this to the trees that the GPU places.
const TALLEST_TREE: f32 = 46.0;

pub(super) struct Obstacles<'a> {
    /// The terrain, then the land round it. None if it is hidden.
    pub fields: Vec<&'a Heightfield>,
    /// The sea, or a ground plane.
    pub level: f32,
    waters: &'a Waters,
    plant_height: f32,
    /// The middle and the radius of each solid object.
    pub spheres: Vec<(Vec3, f32)>,
}

impl<'a> Obstacles<'a> {
    pub fn of(document: &Document, query: &'a SceneQuery) -> Self {
        let land = &query.land;
        let plants = document.terrain().plants;
        let layers = [&land.main].into_iter().chain(land.surround.iter().flatten());
        let mut own = Self {
            fields: layers.filter(|_| document.shows_terrain()).map(|layer| &*layer.field).collect(),
            level: f32::MIN,
            waters: &land.main.waters,
            plant_height: if plants.density > 0.0 || !document.terrain().strokes.is_empty() {
                TALLEST_TREE * document.terrain().largest_plants()
            } else {
                0.0
            },
            spheres: Vec::new(),
        };
        for object in document.objects().iter().filter(|object| !object.place.hidden) {
            match &object.body {
                Body::Water { water } => own.level = own.level.max(water.level.y(land.datum)),
                Body::Ground { .. } => own.level = own.level.max(object.place.y),
                Body::Layer(layer) => own.plant_height = own.plant_height.max(layer.rules.size * 2.0),
                Body::Light { .. } | Body::Camera { .. } => {}
                _ if document.is_fixed(object) => {}
                _ => own.spheres.push(query.bounding_sphere(document, object)),
            }
        }
        own
    }

    /// An altitude that no land, water or plant exceeds within `reach` of a place.
    pub fn ceiling(&self, place: Vec2, reach: f32) -> f32 {
        let reach = reach + self.plant_height * 0.5;
        let mut ground = f32::MIN;
        for field in &self.fields {
            let grid = field.grid;
            if grid.contains((place.abs() - reach).max(Vec2::ZERO)) {
                // Only bumps rise above the samples, and the camera's headroom clears those.
                let corner =
                    |place: Vec2| ((place + grid.extent() * 0.5) / grid.cell).clamp(Vec2::ZERO, grid.cells());
                let first = corner(place - reach).floor().as_uvec2();
                let last = corner(place + reach).ceil().as_uvec2();
                for row in first.y..=last.y {
                    ground = (first.x..=last.x).fold(ground, |most, column| most.max(field.at(column, row)));
                }
            }
            if grid.contains(place.abs() + reach) {
                break;
            }
        }
        let level = self.level.max(self.waters.lake_near(place).unwrap_or(f32::MIN));
        level.max(if ground > level { ground + self.plant_height } else { ground })
    }

    /// The top of whatever object `eye` would be within `reach` of.
    pub fn top_of_struck(&self, eye: Vec3, reach: f32) -> f32 {
        let struck = self.spheres.iter().filter(|(middle, radius)| {
            middle.xz().distance(eye.xz()) < radius + reach && (middle.y - eye.y).abs() < radius + reach
        });
        struck.map(|(middle, radius)| middle.y + radius).fold(f32::MIN, f32::max)
    }
}
