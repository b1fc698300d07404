//! Sand dunes, drawn from their profile and not simulated, so that every resolution has the same ones.
//!
//! ```text
//! wind ->        brink
//!          __--''\
//!    __--''       \  slip face, at the angle of repose
//! -''   stoss      \____
//! ```
//!
//! A train of dunes is that profile repeated along the wind, with its crests bent and their heights varied by noise.
//! Two trains of different spacing and heading are laid through each other, which makes the forks and horns of a real
//! field, and small dunes climb their backs. The slip faces are drawn a little too steep, and a sweep then lets all the
//! sand down to the angle of repose, whichever way a face lies and whatever ground is under it.

use burysu_scene::Dunes;
use glam::Vec2;

use super::shaping::Shaping;
use crate::math::{floor, greater, lesser, mix, smoothstep, tangent};
use crate::noise::{noise, wobble};
use crate::slope_limit::limit_slopes;
use crate::workspace::Context;
use crate::{Ground, Heightfield, TerrainError, TerrainMaps};

/// The angle of repose of dry sand, in degrees.
const REPOSE: f32 = 34.0;
/// The rise over run at which slip faces are drawn, before the sweep.
const DRAWN_SLIP: f32 = 1.0;
/// The greatest height over spacing. Beyond it the stoss would be as steep as the slip face.
const STEEPEST: f32 = 0.25;

/// A brink is rounded over this many cells, or it would cross the grid in saw teeth.
const BRINK_CELLS: f32 = 1.7;

/// One train: its spacing and height as shares of the stage's, and its turn from the wind in degrees.
struct Train {
    spacing: f32,
    height: f32,
    turn: f32,
}

const LARGE_TRAINS: [Train; 2] =
    [Train { spacing: 1.0, height: 1.0, turn: -9.0 }, Train { spacing: 0.79, height: 0.8, turn: 14.0 }];
const SMALL_TRAIN: Train = Train { spacing: 0.27, height: 0.17, turn: 24.0 };

impl Shaping for Dunes {
    fn apply(&self, mut ground: Ground, context: &mut Context) -> Result<Ground, TerrainError> {
        let grid = ground.land.grid;
        let cell = grid.cell.max_element();
        let seed = context.map.seed ^ 0x6100;
        let [first, second] =
            [0, 1].map(|index| Field::new(self, &LARGE_TRAINS[index], cell, seed + 8 * index as u32));
        let small = Field::new(self, &SMALL_TRAIN, cell, seed + 16);
        let floor = ground.land.softened(self.spacing * 0.6);
        let steepest = tangent(self.slope);
        let holds_sand =
            |column, row| smoothstep(steepest, steepest * 0.4, floor.gradient(column, row).length());
        let mut sand = Heightfield::from_fn(grid, |column, row, sample| {
            let position = grid.position(column, row);
            let large = greater(first.height(position), second.height(position));
            let depth = large + small.height(position) * (1.0 - smoothstep(0.0, first.tallest, large));
            // Sand fills the small hollows of the ground that it lies on.
            mix(ground.land.heights[sample], floor.heights[sample] + depth, holds_sand(column, row))
        });
        limit_slopes(&mut sand, &vec![tangent(REPOSE) * grid.cell.element_sum() * 0.5; grid.samples()]);
        let sand = sand.blurred(BRINK_CELLS * cell);
        for (sample, maps) in ground.maps.iter_mut().enumerate() {
            // No stream crosses a dune, and later stages leave loose sand alone.
            let buried = smoothstep(
                0.0,
                0.03 * first.tallest + 1e-6,
                sand.heights[sample] - ground.land.heights[sample],
            );
            *maps =
                TerrainMaps::mix(*maps, TerrainMaps { sediment: 1.0, ..TerrainMaps::NONE }.pack(), buried);
        }
        ground.land.update(|height, sample| greater(height, sand.heights[sample]));
        Ok(ground)
    }

    fn is_active(&self) -> bool {
        self.height > 0.0
    }
}

/// A train, in metres.
struct Field {
    downwind: Vec2,
    spacing: f32,
    tallest: f32,
    /// A narrower slip face would be jagged.
    narrowest_slip: f32,
    sinuosity: f32,
    gaps: f32,
    seed: u32,
}

impl Field {
    fn new(dunes: &Dunes, train: &Train, cell: f32, seed: u32) -> Self {
        let (east, north) = libm::sincosf((dunes.wind + train.turn).to_radians());
        let spacing = dunes.spacing * train.spacing;
        // Dunes of only a few cells would alias into stripes.
        let resolved = smoothstep(3.0, 8.0, spacing / cell);
        let tallest = lesser(dunes.height, dunes.spacing * STEEPEST) * train.height * resolved;
        Self {
            downwind: Vec2::new(-east, north),
            spacing,
            tallest,
            narrowest_slip: lesser(2.0 * cell, 0.4 * spacing),
            sinuosity: dunes.sinuosity,
            gaps: dunes.gaps,
            seed,
        }
    }

    fn height(&self, position: Vec2) -> f32 {
        if self.tallest == 0.0 {
            return 0.0;
        }
        // In spacings: x runs with the wind, and y along the crests.
        let place = Vec2::new(position.dot(self.downwind), position.perp_dot(self.downwind)) / self.spacing;
        let drift = 0.55 * wobble(place * 0.17, self.seed, 2);
        // Low stretches of a crest travel faster, and run ahead as horns.
        let stature = noise(place * Vec2::new(0.45, 0.6), self.seed + 2);
        let snaking = 0.4 * stature + 0.1 * noise(place * Vec2::new(0.6, 1.7), self.seed + 3);
        let phase = place.x + drift + self.sinuosity * snaking;
        let height = self.tallest * smoothstep(mix(-1.6, 0.1, self.gaps), 0.7, stature);
        let within = phase - floor(phase) as f32;
        let brink = 1.0 - greater(height / DRAWN_SLIP, self.narrowest_slip) / self.spacing;
        if within > brink {
            return height * (1.0 - within) / (1.0 - brink);
        }
        // The stoss leaves the ground gently, and is still rising at the brink, which keeps that sharp.
        let along = within / brink;
        height * mix(along * along, along * along * (3.0 - 2.0 * along), 0.6)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use serde_json::json;

    #[test]
    fn slip_faces_lie_downwind_at_the_angle_of_repose() {
        for (wind, downwind) in [(270, Vec2::X), (30, Vec2::new(-0.5, 0.866))] {
            let terrain = json!({
                "terrain": { "resolution": 385, "size": 3000, "height": 0 },
                "stages": [{ "id": 1, "name": "D", "kind": "dunes", "values": { "wind": wind } }],
            });
            let land = crate::finished(&serde_json::from_value(terrain).unwrap(), &[]).unwrap().land;
            let inner = (4..381).flat_map(|row| (4..381).map(move |column| (column, row)));
            let falls = Vec::from_iter(inner.map(|(column, row)| -land.gradient(column, row)));
            let degrees = |fall: &Vec2| fall.length().atan().to_degrees();
            let mut steep = Vec::from_iter(falls.iter().filter(|fall| degrees(fall) > 28.0));
            steep.sort_by(|one, other| degrees(one).total_cmp(&degrees(other)));
            let share = steep.len() as f32 / falls.len() as f32;
            assert!((0.04..0.3).contains(&share), "{share} of the sand is slip face");
            let [median, steepest] = [steep[steep.len() / 2], steep[steep.len() * 99 / 100]].map(degrees);
            assert!((median - 34.0).abs() < 1.0 && steepest < 36.0, "{median}°, and 99% under {steepest}°");
            let facing = steep.iter().copied().sum::<Vec2>().normalize();
            assert!(facing.dot(downwind) > 0.97, "they face {facing}");
        }
    }
}
