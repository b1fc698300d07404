//! What someone who stands on the ground sees all round, and how good a picture each direction makes.
//!
//! It works as `viewshed` does, but at a walker's scale: the steps grow from a few metres, trees hide what is behind
//! them, and a view is judged by its foreground as much as by its skyline. The best has open ground underfoot, trees,
//! rock or water close by and to one side, and land beyond them at two more distances.

use burysu_scene::{EYE_HEIGHT, direction};
use glam::{Vec2, Vec3Swizzles};

use super::landscape::Landscape;

const BEARINGS: usize = 72;
const STEPS: usize = 56;
/// Metres to the first step. Anything nearer is below the frame.
const FIRST_STEP: f32 = 4.0;
/// Ground that rises above the eye within this many metres is a wall in front of the face.
const WALL_REACH: f32 = 25.0;
/// Metres that ferns and grass add to such a bank.
const UNDERGROWTH: f32 = 1.0;
/// Where the foreground and the middle distance end, in metres.
const NEAR: f32 = 90.0;
const MIDDLE: f32 = 700.0;
/// The crown cover from which trees hide what is behind them.
pub(super) const CLOSED_WOOD: f32 = 0.4;
/// The rise for each metre from which ground is bare rock.
pub(super) const ROCK_SLOPE: f32 = 0.85;
/// The most of a column that any one kind of thing is credited with, as a tangent. More of it adds nothing.
const ENOUGH: f32 = 0.07;
/// The share of the frame that should be left above the land.
const HEADROOM: f32 = 0.15;

// The weights of a view's score. They are a matter of taste.
/// For something to see in each of the foreground, the middle distance and the far distance.
const DEPTH: [f32; 3] = [2.2, 1.2, 2.0];
/// For a foreground that keeps to one side, and so frames the view.
const FRAMED: f32 = 1.5;
const WATER: f32 = 1.2;
/// For a skyline that is not flat, and against land that runs out of the top of the frame.
const SKYLINE: f32 = 4.0;
const TOWERING: f32 = 5.0;
const SIDE_LIGHT: f32 = 0.8;
const SUNLIT: f32 = 1.2;
/// For looking into the map and not out of it.
const ROOM: f32 = 2.5;
/// Against a slope or a row of trees that fills the middle of the picture.
const WALL: f32 = 12.0;
const BLOCKED: f32 = 2.5;
/// Against a tree in front of the face.
const CROWDED: f32 = 6.0;
/// Against ground that falls away below the frame, which leaves no foreground.
const BRINK: f32 = 5.0;

/// What one column of a picture would show. Angles are tangents; areas are the tangents that they span.
#[derive(Clone, Copy, Default)]
struct Column {
    skyline: f32,
    /// Of the skyline, in metres.
    distance: f32,
    /// The area of trees and rock in the foreground, and of all land in the middle and the far distance.
    bands: [f32; 3],
    water: f32,
    /// The share of what it shows that is in the sun.
    sunlit: f32,
    /// How far the ground close by rises above the eye.
    wall: f32,
    /// From 1 for a tree at arm's length to 0 for none close by.
    crowding: f32,
    /// The skyline of the land without its trees.
    ridge: f32,
    /// The rise for each metre of the ground ahead.
    slope: f32,
    /// How far the map goes on, as a share of the view's depth.
    room: f32,
}

pub(super) struct Outlook {
    columns: [Column; BEARINGS],
    half_view: Vec2,
}

fn heading_of(bearing: usize) -> f32 {
    bearing as f32 * 360.0 / BEARINGS as f32
}

impl Outlook {
    pub fn from(land: &Landscape, trees: &[Vec2], station: Vec2, half_view: Vec2) -> Self {
        let first = FIRST_STEP.min(land.size * 0.01);
        let growth = libm::powf(land.depth / first, 1.0 / (STEPS - 1) as f32);
        let distances: [f32; STEPS] = std::array::from_fn(|step| first * libm::powf(growth, step as f32));
        // Inside a wood there are trees every way, so only the ground and the light tell the ways apart.
        let tree_height = if land.woods(station) < CLOSED_WOOD { land.tree_height } else { 0.0 };
        let columns = std::array::from_fn(|bearing| {
            let along = direction(heading_of(bearing), 0.0).xz();
            let crowding = trees.iter().map(|&tree| crowding(tree - station, along)).fold(0.0, f32::max);
            Column { crowding, ..Column::along(land, station, along, &distances, tree_height) }
        });
        Self { columns, half_view }
    }

    /// The best of the headings that are allowed, and its score.
    pub fn best(&self, land: &Landscape, is_allowed: impl Fn(f32) -> bool) -> Option<(f32, f32)> {
        let allowed = (0..BEARINGS).map(heading_of).filter(|&heading| is_allowed(heading));
        allowed.map(|heading| (heading, self.score(land, heading))).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether the ground straight ahead stays under the eye for a dozen metres or so.
    pub fn is_open(&self, heading: f32) -> bool {
        const STEEPEST: f32 = 0.14;
        let frame = self.frame(heading);
        frame[frame.len() / 2].slope < STEEPEST
    }

    /// It follows the ground ahead, and lifts a little for a high skyline.
    pub fn pitch(&self, heading: f32) -> f32 {
        /// A walker looks up or down less steeply than the path runs.
        const FOLLOWING: f32 = 0.8;
        let frame = self.frame(heading);
        let half = libm::atanf(self.half_view.y);
        let ground = libm::atanf(mean(middle_of(&frame), |column| column.slope)) * FOLLOWING;
        let skyline = libm::atanf(mean(&frame, |column| column.skyline));
        let lifted = (skyline - half * 0.45).clamp(ground - half * 0.2, ground + half * 0.4);
        // Above a drop the horizon stays in the frame.
        lifted.max(-half * 0.75).to_degrees()
    }

    /// It looks up until there is sky over the land, but keeps the ground in the frame.
    pub fn pitch_for_summit(&self, heading: f32) -> f32 {
        let half = libm::atanf(self.half_view.y);
        let frame = self.frame(heading);
        let summit = middle_of(&frame).iter().map(|column| column.ridge).fold(0.0, f32::max);
        let ground = libm::atanf(mean(middle_of(&frame), |column| column.slope));
        let wanted = libm::atanf(summit) - half * (1.0 - 2.0 * HEADROOM);
        wanted.min(ground + half * 0.65).to_degrees()
    }

    /// The columns of a picture, from left to right.
    fn frame(&self, heading: f32) -> Vec<Column> {
        let reach = (libm::atanf(self.half_view.x).to_degrees() / heading_of(1)).max(1.0) as usize;
        let middle = (heading.rem_euclid(360.0) / heading_of(1)).round() as usize;
        (0..=2 * reach).map(|step| self.columns[(middle + BEARINGS + step - reach) % BEARINGS]).collect()
    }

    fn score(&self, land: &Landscape, heading: f32) -> f32 {
        let frame = self.frame(heading);
        let middle = middle_of(&frame);
        let enough = |area: f32| (area / ENOUGH).min(1.0);
        let band = |columns: &[Column], band: usize| mean(columns, |column| enough(column.bands[band]));

        // A third of the picture's width is enough for the foreground, and the root asks for some of each.
        let filled = [(band(&frame, 0) * 3.0).min(1.0), band(&frame, 1), band(&frame, 2)];
        let depth: f32 = filled.iter().zip(DEPTH).map(|(filled, weight)| weight * filled.sqrt()).sum();
        let side = frame.len() / 3;
        let framed = (band(&frame[..side], 0) - band(&frame[frame.len() - side..], 0)).abs();
        let water = mean(&frame, |column| enough(column.water * 2.0)).min(0.5) * 2.0;

        let height = 2.0 * self.half_view.y;
        let far = || frame.iter().filter(|column| column.distance > MIDDLE).map(|column| column.skyline);
        let summit = far().fold(0.0, f32::max);
        let skyline = ((summit - far().fold(summit, f32::min) + summit * 0.5) / height).min(0.35);
        let top = libm::tanf((self.pitch(heading).to_radians() + libm::atanf(self.half_view.y)).min(1.5));
        let towering =
            mean(&frame, |column| ((column.ridge - top) / (height * HEADROOM) + 1.0).clamp(0.0, 1.0));

        let wall = mean(&frame, |column| column.wall) + mean(middle, |column| column.wall);
        let blocked = mean(middle, |column| (1.0 - column.distance / NEAR).max(0.0));
        let crowded = mean(&frame, |column| column.crowding) + mean(middle, |column| column.crowding);
        let brink = mean(middle, |column| (-column.slope - 0.2).clamp(0.0, 0.5));

        depth + FRAMED * framed + WATER * water + SKYLINE * skyline - TOWERING * towering
            + SIDE_LIGHT * land.side_light(heading)
            + SUNLIT * (1.0 - land.glow) * mean(&frame, |column| column.sunlit)
            + ROOM * mean(&frame, |column| column.room.min(0.25) * 4.0)
            - WALL * wall
            - BLOCKED * blocked
            - CROWDED * crowded
            - BRINK * brink
    }
}

/// How far a tree at this offset from the eye is in the way of a look `along`.
fn crowding(tree: Vec2, along: Vec2) -> f32 {
    /// In metres: of the lowest boughs, and from where a tree is part of the view.
    const RADIUS: f32 = 1.5;
    const FAR_ENOUGH: f32 = 11.0;
    let is_in_line = tree.dot(along) > 0.0 && tree.perp_dot(along).abs() < RADIUS;
    if is_in_line { (1.0 - tree.length() / FAR_ENOUGH).max(0.0) } else { 0.0 }
}

fn mean(columns: &[Column], of: impl Fn(&Column) -> f32) -> f32 {
    columns.iter().map(of).sum::<f32>() / columns.len() as f32
}

/// The middle third.
fn middle_of(frame: &[Column]) -> &[Column] {
    &frame[frame.len() / 3..frame.len() - frame.len() / 3]
}

impl Column {
    /// Walks outward from the eye; whatever rises above all that came before is seen.
    fn along(land: &Landscape, station: Vec2, along: Vec2, distances: &[f32], tree_height: f32) -> Self {
        /// Metres ahead at which the ground's slope is taken.
        const AHEAD: [f32; 4] = [5.0, 10.0, 20.0, 40.0];
        /// Lower than any frame reaches.
        const UNDERFOOT: f32 = -0.6;
        let feet = land.true_surface(station);
        let slopes = AHEAD.map(|ahead| (land.true_surface(station + along * ahead) - feet) / ahead);
        let slope = slopes.iter().sum::<f32>() / AHEAD.len() as f32;
        let mut column = Self { skyline: UNDERFOOT, slope, ..Self::default() };
        for &distance in distances {
            let position = station + along * distance;
            if !land.field.grid.contains(position) {
                break;
            }
            column.room = distance / land.depth;
            let surface = if distance < NEAR { land.true_surface(position) } else { land.surface(position) };
            let rise = surface - feet - EYE_HEIGHT;
            column.wall =
                column.wall.max((rise + UNDERGROWTH) / distance * (1.0 - distance / WALL_REACH).max(0.0));
            column.ridge = column.ridge.max(rise / distance);
            let is_wooded = tree_height > 0.0 && land.woods(position) > CLOSED_WOOD;
            let area = (rise + if is_wooded { tree_height } else { 0.0 }) / distance - column.skyline;
            if area <= 0.0 {
                continue;
            }
            if land.is_under_water(position) {
                column.water += area;
            } else if distance > NEAR {
                column.bands[1 + usize::from(distance > MIDDLE)] += area;
            } else if is_wooded || land.slope(position) > ROCK_SLOPE {
                column.bands[0] += area;
            }
            column.sunlit += area * land.sunlit.height(position);
            column.skyline += area;
            column.distance = distance;
        }
        column.sunlit /= (column.skyline - UNDERFOOT).max(1e-6);
        column
    }
}
