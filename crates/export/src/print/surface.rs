//! The top of a print: the land with level water, a groove for each river and a bead for each track.

use burysu_scene::Colour;
use burysu_terrain::{Grid, Heightfield};
use glam::{DVec2, UVec2, Vec2, Vec3};

use super::layout::{Layout, PrintSize};
use super::options::{PrintError, PrintOptions};
use crate::picture::srgb;
use crate::scene::{ExportScene, MaterialMaps, Track};

/// In millimetres: the most between samples, which is half the usual nozzle, unless that takes too many cells.
const STEP: f64 = 0.2;
const MOST_CELLS: u32 = 4096;
/// In millimetres. A track is three lines of a 0.4 mm nozzle wide, and four layers of 0.2 mm high.
const TRACK_WIDTH: f64 = 1.2;
const TRACK_HEIGHT: f64 = 0.8;
const NARROWEST_RIVER: f64 = 0.8;
const RIVER_DEPTH: f64 = 0.3;
/// Water's own colour is that of its depths. It looks blue by the sky in it, which a print has to be given.
const MIRRORED_SKY: Vec3 = Vec3::new(0.03, 0.11, 0.24);
/// Of the land, where no material was baked.
const GREY: [u8; 3] = [160; 3];

/// What covers a sample.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Land,
    Sea,
    Lake,
    River,
    Track([u8; 3]),
}

pub(super) struct Surface<'a> {
    /// In millimetres over the bed, with row 0 in the north.
    pub field: Heightfield,
    pub size: PrintSize,
    /// For each of the scene's Y.
    pub mm_per_y: f64,
    /// The height of the scene's Y of 0.
    pub zero: f64,
    layout: Layout,
    cover: Vec<Cover>,
    scene: &'a ExportScene,
}

impl<'a> Surface<'a> {
    pub fn of(scene: &'a ExportScene, layout: Layout, options: &PrintOptions) -> Result<Self, PrintError> {
        let samples = samples_for(scene.field.grid, layout);
        let (mut heights, cover): (Vec<f32>, _) =
            samples.positions().map(|place| flooded(scene, place)).unzip();
        let (low, high) =
            heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &y| (low.min(y), high.max(y)));
        let size = layout.sized(f64::from(high) - f64::from(low), scene.exaggeration, options)?;
        let mm_per_y = layout.mm_per_metre * size.exaggeration / scene.exaggeration;
        let zero = size.base_mm - f64::from(low) * mm_per_y;
        heights.iter_mut().for_each(|height| *height = (f64::from(*height) * mm_per_y + zero) as f32);
        let grid = Grid { cell: layout.size.as_vec2() / samples.cells(), ..samples };
        Ok(Self { field: Heightfield { grid, heights }, size, mm_per_y, zero, layout, cover, scene })
    }

    /// Sinks the rivers, but never into the base or under the sea.
    pub fn cut_rivers(&mut self) {
        let mut depths = vec![0.0_f32; self.cover.len()];
        let mut levels = vec![0.0_f32; self.cover.len()];
        for ends in self.scene.waters.rivers().iter().flat_map(|river| river.points.windows(2)) {
            if ends.iter().any(|end| end.is_covered()) {
                continue;
            }
            let own = f64::from(ends[0].half_width.midpoint(ends[1].half_width)) * self.layout.mm_per_metre;
            let radius = own.max(self.least_radius(NARROWEST_RIVER));
            let [from, to] = [0, 1].map(|end| f64::from(ends[end].position.y) * self.mm_per_y + self.zero);
            self.along([ends[0].place(), ends[1].place()], radius, |sample, aside, share| {
                // Between its own banks a river's surface is printed, and not its bed.
                if aside < own {
                    levels[sample] = levels[sample].max((from + (to - from) * share) as f32);
                }
                let depth = RIVER_DEPTH * (2.0 * (radius - aside) / STEP).min(1.0);
                depths[sample] = depths[sample].max(depth as f32);
            });
        }
        for (sample, (depth, level)) in depths.into_iter().zip(levels).enumerate() {
            if depth > 0.0 && self.cover[sample] == Cover::Land {
                let height = &mut self.field.heights[sample];
                *height = (height.max(level) - depth).max(self.size.base_mm as f32);
                self.cover[sample] = Cover::River;
            }
        }
    }

    /// For each track, whether any of it lies on the print.
    pub fn raise_tracks(&mut self, tracks: &[Track]) -> Vec<bool> {
        let radius = self.least_radius(TRACK_WIDTH);
        let mut rises = vec![0.0_f32; self.cover.len()];
        let mut cover = std::mem::take(&mut self.cover);
        let raise = |track: &Track| {
            let mut is_on = false;
            for (at, &point) in track.points.iter().enumerate() {
                self.along([track.points[at.saturating_sub(1)], point], radius, |sample, aside, _| {
                    let rise = TRACK_HEIGHT * (1.0 - (aside / radius).powi(4));
                    rises[sample] = rises[sample].max(rise as f32);
                    cover[sample] = Cover::Track(track.colour);
                    is_on = true;
                });
            }
            is_on
        };
        let found = tracks.iter().map(raise).collect();
        self.cover = cover;
        self.field.heights.iter_mut().zip(rises).for_each(|(height, rise)| *height += rise);
        found
    }

    /// Of a line of that width, or more where the samples are too far apart to hold it.
    fn least_radius(&self, width: f64) -> f64 {
        (width * 0.5).max(1.5 * f64::from(self.field.grid.cell.max_element()))
    }

    /// Visits the samples within `radius` of a line between two places of the scene, some of them twice, with how far
    /// each lies from the line and what share of the way along it.
    fn along(&self, ends: [Vec2; 2], radius: f64, mut visit: impl FnMut(usize, f64, f64)) {
        let grid = self.field.grid;
        let [from, to] = ends.map(|end| end.as_dvec2() * self.layout.mm_per_metre);
        let way = to - from;
        // The shares of the way between which it is near the print. It may come from very far away.
        let reach = self.layout.size * 0.5 + radius;
        let (one, other) = ((-reach - from) / way, (reach - from) / way);
        let (first, last) = (one.min(other).max_element().max(0.0), one.max(other).min_element().min(1.0));
        if !way.is_finite() || first > last {
            return;
        }
        // Short pieces have small boxes.
        let pieces = (way.length() * (last - first) / (4.0 * radius)).ceil().max(1.0);
        for piece in 0..pieces as u32 {
            let [start, end] =
                [piece, piece + 1].map(|at| from + way * (first + (last - first) * f64::from(at) / pieces));
            let corners = [start.min(end) - radius, start.max(end) + radius].map(|own| own.as_vec2());
            grid.each_within(corners, |sample, place| {
                let offset = place.as_dvec2() - from;
                let share = (offset.dot(way) / way.length_squared().max(1e-12)).clamp(0.0, 1.0);
                let aside = offset.distance(way * share);
                if aside < radius {
                    visit(sample, aside, share);
                }
            });
        }
    }

    /// The water that shows.
    pub fn waters(&self) -> impl Iterator<Item = &'static str> {
        let all = [(Cover::Sea, "the sea"), (Cover::Lake, "the lakes"), (Cover::River, "the rivers")];
        all.into_iter().filter(|(cover, _)| self.cover.contains(cover)).map(|(_, name)| name)
    }

    /// A place on the print, in the axes of `field`.
    fn in_field(&self, place: DVec2) -> Vec2 {
        ((place - self.layout.size * 0.5) * DVec2::new(1.0, -1.0)).as_vec2()
    }

    /// The place on the print of the sample that is nearest to a place in `field`.
    pub fn sample_place(&self, in_field: Vec2) -> DVec2 {
        let grid = self.field.grid;
        let share = grid.locate(in_field).round().as_dvec2() / grid.cells().as_dvec2();
        DVec2::new(share.x, 1.0 - share.y) * self.layout.size
    }

    pub fn height(&self, place: DVec2) -> f64 {
        self.field.height(self.in_field(place)).into()
    }

    pub fn colour(&self, place: DVec2) -> [u8; 3] {
        let ExportScene { look, material, .. } = self.scene;
        let water = |colour: Colour| {
            let [red, green, blue, _] = srgb(Vec3::from(colour.linear()) + MIRRORED_SKY, 255);
            [red, green, blue]
        };
        let in_field = self.in_field(place);
        match self.cover[self.field.grid.nearest(in_field)] {
            Cover::Land => baked_colour(material, in_field / self.layout.size.as_vec2() + 0.5),
            Cover::Sea => water(look.sea.unwrap_or_default().colour),
            Cover::Lake | Cover::River => water(look.rivers.colour),
            Cover::Track(colour) => colour,
        }
    }
}

/// Every sample of the land is among them where it can be, so that no summit is lost.
fn samples_for(land: Grid, layout: Layout) -> Grid {
    let [columns, rows] = [0, 1].map(|axis| {
        let cells = land.sides()[axis] - 1;
        let parts = (layout.size[axis] / STEP / f64::from(cells)).ceil() as u32;
        (cells * parts).min(MOST_CELLS) + 1
    });
    land.with_samples(columns, rows)
}

/// The Y of the ground or of the still water over it.
fn flooded(scene: &ExportScene, place: Vec2) -> (f32, Cover) {
    let ground = (scene.field.height(place), Cover::Land);
    let sea = scene.sea.map(|level| (level, Cover::Sea));
    let lake = scene.waters.lake_near(place).map(|level| (level, Cover::Lake));
    [sea, lake].into_iter().flatten().fold(ground, |top, water| if water.0 > top.0 { water } else { top })
}

/// Of the nearest pixel. `share` runs from the north-west corner.
fn baked_colour(material: &MaterialMaps, share: Vec2) -> [u8; 3] {
    let last = UVec2::from(material.sides).saturating_sub(UVec2::ONE);
    let pixel = (share * last.as_vec2()).round().as_uvec2().min(last);
    let colour = material.colours.get((pixel.y * material.sides[0] + pixel.x) as usize);
    colour.map_or(GREY, |&[red, green, blue, _]| [red, green, blue])
}
