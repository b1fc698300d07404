//! What framing needs to know of the land: its size, its surface and its light.

use burysu_scene::{Datum, Document, Edge, direction};
use burysu_terrain::{FineGround, Heightfield, Roughness};
use glam::{Vec2, Vec3};

use crate::environment::PlantCover;

/// The frame that shots are composed for.
pub(super) const ASPECT: f32 = 16.0 / 9.0;

/// The land as a camera sees it.
pub(super) struct Landscape<'a> {
    pub field: &'a Heightfield,
    pub fine: FineGround<'a>,
    plants: Option<&'a PlantCover>,
    pub tree_height: f32,
    /// The waterline, or the lowest ground.
    pub floor: f32,
    /// From the floor to the summit, never zero.
    pub relief: f32,
    /// The altitude that only the hills rise above.
    pub upland: f32,
    pub size: f32,
    /// How far a view reaches: the side, unless the relief would be lost at that distance.
    pub depth: f32,
    pub has_water: bool,
    pub is_block: bool,
    pub sun_azimuth: f32,
    /// 1 at sunset, when the land lies in shadow and the picture is of sky and water; 0 by day and by night.
    pub glow: f32,
    /// From 0 in shadow to 1 in the sun.
    pub sunlit: Heightfield,
}

impl<'a> Landscape<'a> {
    pub fn of(
        document: &Document,
        field: &'a Heightfield,
        datum: Datum,
        plants: Option<&'a PlantCover>,
    ) -> Self {
        let (low, high) = field.range();
        let waterline = document.water().map(|water| water.level.y(datum)).filter(|&level| level > low);
        let floor = waterline.unwrap_or(low);
        let size = field.grid.extent().max_element();
        Self {
            field,
            fine: FineGround::new(field, Roughness::of(document, datum)),
            plants,
            tree_height: plants.map_or(0.0, |plants| plants.tree_height),
            floor,
            relief: (high - floor).max(size * 0.005),
            upland: field.percentile(0.75).max(floor),
            size,
            depth: size.min((high - floor) * 14.0).max(size * 0.3),
            is_block: document.terrain().surround.edge == Edge::Block,
            has_water: waterline.is_some(),
            sun_azimuth: document.sky().sun_azimuth,
            glow: ((8.0 - document.sky().sun_elevation.abs()) / 3.0).clamp(0.0, 1.0),
            sunlit: sunlit(
                field,
                floor,
                direction(document.sky().sun_azimuth, document.sky().sun_elevation.max(10.0)),
            ),
        }
    }

    pub fn surface(&self, position: Vec2) -> f32 {
        self.field.height(position).max(self.floor)
    }

    /// Like `surface`, with the relief between the samples. It is dearer, and matters only close by.
    pub fn true_surface(&self, position: Vec2) -> f32 {
        self.fine.height(position).max(self.floor)
    }

    pub fn is_under_water(&self, position: Vec2) -> bool {
        self.has_water && self.field.height(position) <= self.floor
    }

    /// The share of the ground that is under trees.
    pub fn woods(&self, position: Vec2) -> f32 {
        self.plants
            .filter(|_| !self.is_under_water(position))
            .map_or(0.0, |plants| plants.woods.height(position))
    }

    /// The share that is open grass.
    pub fn grass(&self, position: Vec2) -> f32 {
        self.plants
            .filter(|_| !self.is_under_water(position))
            .map_or(0.0, |plants| plants.grass.height(position))
    }

    /// The rise for each metre of the ground or the water.
    pub fn slope(&self, position: Vec2) -> f32 {
        if self.is_under_water(position) { 0.0 } else { self.field.slope(position) }
    }

    /// From 0 on the level to 1 on a steep face.
    pub fn steepness(&self, position: Vec2) -> f32 {
        let step = self.field.grid.cell.x;
        let rise =
            [Vec2::X, Vec2::Y].map(|axis| self.surface(position + axis * step) - self.surface(position));
        (Vec2::from(rise).length() / step * 1.5).min(1.0)
    }

    /// 1 with the sun square to the view, and least with it behind the camera, where the land looks flat.
    /// A sunset is best a little to one side.
    pub fn side_light(&self, heading: f32) -> f32 {
        let facing = direction(heading, 0.0).dot(direction(self.sun_azimuth, 0.0));
        1.0 - (facing + 0.1 - 0.65 * self.glow).powi(2) * 1.3
    }
}

fn sunlit(field: &Heightfield, floor: f32, to_sun: Vec3) -> Heightfield {
    let grid = field.grid.at_most(129);
    let light = |position| {
        let ground = field.point(position);
        let steps = (1..=16).map(|step| grid.cell.x * (step * (step + 3)) as f32 / 6.0);
        let clearances = steps.map(|away| {
            let point = ground.with_y(ground.y.max(floor)) + to_sun * away;
            (point.y - field.height(Vec2::new(point.x, point.z))) / away
        });
        (clearances.fold(1.0, f32::min) * 8.0).clamp(0.0, 1.0)
    };
    Heightfield { grid, heights: grid.positions().map(light).collect() }
}
