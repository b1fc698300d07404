//! What can be seen from one place, and how good a picture each direction makes.
//!
//! The land is walked once along each of [`BEARINGS`] rays, keeping the highest angle so far: whatever rises above it is
//! seen, and fills that much of a column of the picture. A view is then only a sum over neighbouring columns, so all
//! headings together cost little more than one.

use burysu_scene::direction;
use glam::{Vec2, Vec3};

use super::landscape::Landscape;

pub(super) const BEARINGS: usize = 60;
const STEPS: usize = 56;
/// Where the near and the middle distance end, as shares of the view's depth.
const DEPTH_BANDS: [f32; 2] = [0.13, 0.36];

/// The share of the land in view that should be in the sun. More earns nothing.
const ENOUGH_SUN: f32 = 0.62;
/// The share of the land in view that may be close by.
const MOST_CLOSE: f32 = 0.06;

// The weights of a view's score. They are a matter of taste, and a change moves the camera of scripts that pick a shot.
/// For land at near, middle and far distances alike.
const DEPTH: f32 = 1.6;
/// For high and low ground in one picture.
const CONTRAST: f32 = 4.0;
/// For steep faces in the distance.
const CLIFFS: f32 = 2.0;
/// For one summit that stands out of the skyline.
const SUBJECT: f32 = 6.0;
/// For each ridge in front of another, which shows the depth.
const RIDGES: f32 = 0.25;
/// For looking into the map and not out of it: on the whole, and in the worst column.
const ROOM: f32 = 2.0;
const LEAST_ROOM: f32 = 5.0;
/// For light from the side, which shows the relief.
const SIDE_LIGHT: f32 = 1.2;
/// Against land in shadow. At sunset nearly all of it is.
const SHADOW: f32 = 5.0;
const SHADOW_FORGIVEN_AT_SUNSET: f32 = 4.0;
/// Against ground so near that it shows no detail.
const BLUR: f32 = 7.0;
/// Against a summit that the frame cuts.
const CRAMPED: f32 = 6.0;
/// Against a skyline that is close by.
const WALLED_IN: f32 = 3.0;

/// What one column of a picture would show. Angles are tangents; areas are the tangents that they span.
#[derive(Clone, Copy, Default)]
struct Column {
    skyline: f32,
    /// As a share of the view's depth.
    skyline_distance: f32,
    /// Area of the near, middle and far distance.
    bands: [f32; 3],
    water: f32,
    /// Area of ground that is in the sun, that is steep and far, and that is too close to show more than a blur.
    sunlit: f32,
    steep: f32,
    close: f32,
    /// Area times altitude, and times altitude squared, with altitude as a share of the relief.
    altitude: [f32; 2],
    /// Ridges that stand in front of other land.
    overlaps: f32,
    /// How far the map goes on, as a share of the view's depth.
    room: f32,
}

pub(super) struct Viewshed {
    columns: [Column; BEARINGS],
    half_view: Vec2,
    /// How much worse than low, dry ground the station is.
    awkwardness: f32,
}

pub(super) struct View {
    pub score: f32,
    pub heading: f32,
    pub pitch: f32,
    pub reach: f32,
}

fn heading_of(bearing: usize) -> f32 {
    bearing as f32 * 360.0 / BEARINGS as f32
}

impl Viewshed {
    pub fn from(land: &Landscape, eye: Vec3, half_view: Vec2) -> Self {
        let station = Vec2::new(eye.x, eye.z);
        let nearest = (eye.y - land.surface(station)).clamp(land.depth * 1e-4, land.depth * 0.02) * 2.0;
        let distances: [f32; STEPS] = std::array::from_fn(|step| {
            nearest
                + land.depth
                    * 1.1
                    * (step as f32 / STEPS as f32).powi(3).midpoint((step as f32 / STEPS as f32).powi(2))
        });
        let columns = std::array::from_fn(|bearing| {
            let along = direction(heading_of(bearing), 0.0);
            Column::along(land, eye, Vec2::new(along.x, along.z), &distances, -half_view.y * 1.25)
        });
        let is_afloat = land.has_water && land.field.height(station) < land.floor;
        // From a summit, everything else looks small.
        let loftiness = 4.0 * ((land.surface(station) - land.upland) / land.relief).max(0.0);
        Self { columns, half_view, awkwardness: loftiness + if is_afloat { 0.2 } else { 0.0 } }
    }

    pub fn view(&self, land: &Landscape, bearing: usize) -> View {
        let reach = (libm::atanf(self.half_view.x).to_degrees() / heading_of(1)).max(1.0) as usize;
        let frame =
            || (0..=2 * reach).map(|step| &self.columns[(bearing + BEARINGS + step - reach) % BEARINGS]);
        let count = (2 * reach + 1) as f32;
        let mean = |of: &dyn Fn(&Column) -> f32| frame().map(of).sum::<f32>() / count;

        let bands = [0, 1, 2].map(|band| mean(&|column| column.bands[band]));
        let area = bands.iter().sum::<f32>().max(1e-6);
        let [near, middle, far] = bands.map(|band| band / area);
        let depth = (near + 0.05).min(0.25).sqrt() + middle.sqrt() + 1.3 * far.sqrt();

        let altitude = mean(&|column| column.altitude[0]) / area;
        let contrast = (mean(&|column| column.altitude[1]) / area - altitude * altitude).max(0.0).sqrt();

        let height = 2.0 * self.half_view.y;
        let summit = frame().skip(1).take(2 * reach - 1).max_by(|a, b| a.skyline.total_cmp(&b.skyline));
        let summit = summit.copied().unwrap_or_default();
        let highest = frame().map(|column| column.skyline).fold(0.0, f32::max);
        let skyline = mean(&|column| column.skyline);
        let subject =
            ((summit.skyline - skyline) / height).min(0.2) + 0.4 * (summit.skyline / height).clamp(-0.1, 0.3);
        // A summit that the frame cuts, or land that towers over the camera, spoils the picture.
        let cramped = (highest - summit.skyline.max(0.0)) / height + (highest / height - 0.45).max(0.0);
        let walled_in = mean(&|column| (1.0 - column.skyline_distance / 0.22).max(0.0));

        let water = mean(&|column| column.water) / area;
        let shore = if land.has_water { water.min(0.25) * 7.0 - (water - 0.55).max(0.0) * 3.0 } else { 0.0 };

        let sunlit = mean(&|column| column.sunlit) / area;
        let close = mean(&|column| column.close) / area;

        let shadowed = (ENOUGH_SUN - sunlit).max(0.0);
        let blurred = (close - MOST_CLOSE).max(0.0);
        let steep = (mean(&|column| column.steep) / area).min(0.6);
        let ridges = mean(&|column| column.overlaps.min(3.0));
        let room = mean(&|column| column.room.min(0.7));
        let least_room = frame().map(|column| column.room).fold(0.5, f32::min);

        let score =
            DEPTH * depth - (SHADOW - SHADOW_FORGIVEN_AT_SUNSET * land.glow) * shadowed - BLUR * blurred
                + CONTRAST * contrast
                + CLIFFS * steep
                + SUBJECT * subject
                + shore * (1.0 + land.glow)
                + RIDGES * ridges
                + ROOM * room
                + LEAST_ROOM * least_room
                + SIDE_LIGHT * land.side_light(heading_of(bearing))
                - CRAMPED * cramped
                - WALLED_IN * walled_in
                - self.awkwardness;
        // The highest land stands about a quarter of the way down the frame.
        let pitch = libm::atanf(highest.max(height * 0.04) - height * 0.23).to_degrees();
        View {
            score,
            heading: heading_of(bearing),
            pitch,
            reach: summit.skyline_distance.clamp(0.15, 0.5) * land.depth,
        }
    }
}

impl Column {
    /// Walks outward from the eye; whatever rises above all that came before is seen.
    fn along(land: &Landscape, eye: Vec3, along: Vec2, distances: &[f32], frame_bottom: f32) -> Self {
        let mut column = Self { skyline: frame_bottom, ..Self::default() };
        for &distance in distances {
            let position = Vec2::new(eye.x, eye.z) + along * distance;
            if !land.field.grid.contains(position) {
                break;
            }
            column.room = distance / land.depth;
            let surface = land.surface(position);
            let area = (surface - eye.y) / distance - column.skyline;
            if area <= 0.0 {
                continue;
            }
            let altitude = (surface - land.floor) / land.relief;
            column.bands[DEPTH_BANDS.iter().filter(|&&end| column.room > end).count()] += area;
            column.altitude[0] += area * altitude;
            column.altitude[1] += area * altitude * altitude;
            column.sunlit += area * land.sunlit.height(position);
            column.steep += area * land.steepness(position) * (column.room / DEPTH_BANDS[1]).min(1.0);
            column.close += area * (1.0 - column.room / 0.13).max(0.0);
            if land.has_water && surface <= land.floor {
                column.water += area;
            }
            if column.skyline_distance > 0.0 && column.room > column.skyline_distance * 1.35 + 0.02 {
                column.overlaps += 1.0;
            }
            column.skyline += area;
            column.skyline_distance = column.room;
        }
        column
    }
}
