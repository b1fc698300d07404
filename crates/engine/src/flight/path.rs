//! A flight's whole curve: laid through its keys, lifted clear, and flown at an even speed.
//!
//! 1. The route gives a few keys: the user's cameras, places that `routes` reads off the land, or a circle.
//! 2. `spline` lays a dense run of poses through them.
//! 3. [`lift`] raises the poses until they clear the `obstacles`. It spreads each rise over its neighbours first, so
//!    that the camera climbs ahead of a ridge and does not hop over it.
//! 4. Poses are looked up by the distance flown, since a spline's own parameter does not move at an even speed.
//!
//! Heights scale with the land's relief and its size, so that one route suits a hill and a mountain range.

use burysu_scene::{
    Camera, Command, Document, Edge, Group, ObjectKind, Route, Shot, bearing_of, direction, tidy,
};
use burysu_terrain::{RiverCourse, Waters};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::obstacles::Obstacles;
use super::routes::CoarseMap;
use super::spline::{Pose, through, unwind};
use crate::objects::SceneQuery;

/// The document's time wraps round after this.
pub(crate) const SECONDS_IN_A_DAY: f32 = 86_400.0;
/// So many that a straight line from one to the next cannot be seen.
const POSES: usize = 2048;
/// The share of a flight that a climb takes. Over mountains it is one long swell; elsewhere the path stays close to
/// its keys.
const CAMERAS_EASE: f32 = 0.06;
const MOUNTAINS_EASE: f32 = 0.2;
const VALLEY_EASE: f32 = 0.07;
/// Degrees. It looks down enough to fill most of the picture with land.
const MOUNTAINS_PITCH: f32 = -9.0;
/// Of the camera's focal length. A wider lens takes in a valley's walls, and the sky between them.
const VALLEY_LENS: f32 = 0.75;
/// A turn on the spot takes time too: each degree as much as this share of the way.
const SHARE_PER_DEGREE: f32 = 5e-4;
/// A flight over a ridge, a valley or an outline passes through so many of its places.
const CURVE_KEYS: usize = 24;
const RIVER_KEYS: usize = 24;
/// In degrees.
const RIVER_PITCH: f32 = -14.0;
/// Rising over one object may lead into another.
const LIFT_ROUNDS: u32 = 4;

/// Where the camera is at each moment of a flight.
pub struct FlightPath {
    camera: Camera,
    poses: Vec<Pose>,
    /// The way travelled up to each pose.
    distances: Vec<f32>,
}

impl FlightPath {
    pub(crate) fn plan(document: &Document, query: &SceneQuery) -> Self {
        let camera = *document.camera();
        let flight = document.flight();
        let obstacles = Obstacles::of(document, query);
        let field = &query.land.main.field;
        let (low, top) = query.land.range;
        let floor = low.max(obstacles.level);
        let size = field.grid.extent().max_element();
        let relief = (top - floor).max(size * 0.01);
        let level_at = |altitude: f32, places: Vec<Vec2>| {
            let pose = |place: Vec2| Pose::of(&camera.at(Vec3::new(place.x, altitude, place.y)));
            through(&Vec::from_iter(places.into_iter().map(pose)), false, POSES)
        };
        let mut waypoints = Vec::from_iter(document.waypoints().iter().map(Pose::of));
        let down_river = |path: &[Vec3]| {
            // It follows the valley, and not each meander.
            let reaches = path.chunks((path.len() / RIVER_KEYS).max(1));
            let places =
                reaches.map(|reach| reach.iter().map(|point| point.xz()).sum::<Vec2>() / reach.len() as f32);
            let mut poses = level_at(floor, places.collect());
            lift(&mut poses, &obstacles, size * 0.0015 * flight.height, VALLEY_EASE * 0.5);
            face_ahead(&mut poses, RIVER_PITCH, POSES / 24);
            poses
        };
        let mut poses = match flight.route {
            Route::River if let Some(path) = longest_river(&query.land.main.waters) => down_river(&path),
            Route::Cameras if waypoints.len() > 1 => {
                unwind(&mut waypoints);
                let mut poses = through(&waypoints, false, POSES);
                lift(&mut poses, &obstacles, (size * 0.001).min(2.0) * flight.height, CAMERAS_EASE);
                poses
            }
            Route::Mountains if document.shows_terrain() => {
                // From much lower than the peaks, the picture is all slope and no sky.
                let cruise = floor + (relief * 0.85 + size * 0.01) * flight.height.min(1.0);
                let mut poses = level_at(cruise, CoarseMap::of(field, (floor, top)).over_the_mountains());
                lift(&mut poses, &obstacles, (relief * 0.08 + size * 0.008) * flight.height, MOUNTAINS_EASE);
                face_ahead(&mut poses, MOUNTAINS_PITCH, POSES / 12);
                poses
            }
            Route::Valley if document.shows_terrain() => {
                let mut poses = level_at(floor, CoarseMap::of(field, (floor, top)).through_the_valley());
                lift(&mut poses, &obstacles, (relief * 0.03 + size * 0.003) * flight.height, VALLEY_EASE);
                face_ahead(&mut poses, 0.0, POSES / 12);
                poses.iter_mut().for_each(|pose| pose.aim.z *= VALLEY_LENS);
                poses
            }
            Route::Curve
                if let Some(curve) = flight.along
                    && let path @ [_, _, ..] = &query.path(document, curve)[..] =>
            {
                let kind = document.object(curve).map(|object| object.kind());
                if let Ok(ObjectKind::Road) = kind {
                    on_road(&camera, path, flight.height)
                } else if let Ok(ObjectKind::River) = kind {
                    down_river(path)
                } else {
                    let places = path.iter().step_by(path.len().div_ceil(CURVE_KEYS)).chain(path.last());
                    let mut places = Vec::from_iter(places.map(|point| point.xz()));
                    places.dedup();
                    let mut poses = level_at(floor, places);
                    lift(&mut poses, &obstacles, (relief * 0.02 + size * 0.002) * flight.height, VALLEY_EASE);
                    face_ahead(&mut poses, MOUNTAINS_PITCH * 0.5, POSES / 12);
                    poses
                }
            }
            Route::Still | Route::Cameras | Route::Curve | Route::River => vec![Pose::of(&camera); 2],
            _ => {
                let whole = 0.7 + 0.55 / camera.half_view(1.0).x;
                let radius =
                    size * if document.terrain().surround.edge == Edge::Block { whole * 0.9 } else { 0.5 };
                let land = (Vec3::Y * (floor + relief * 0.35), radius + relief * 0.5);
                let (middle, radius) = if document.shows_terrain() {
                    land
                } else {
                    view_of_all(&obstacles.spheres).unwrap_or(land)
                };
                orbit(&camera, &obstacles, middle, radius, flight.height)
            }
        };
        unwind(&mut poses);
        let length: f32 = poses.windows(2).map(|pair| pair[0].eye.distance(pair[1].eye)).sum();
        let per_degree =
            if flight.route == Route::Cameras { (length * SHARE_PER_DEGREE).max(1e-6) } else { 0.0 };
        let steps = poses.windows(2).map(|pair| {
            pair[0].eye.distance(pair[1].eye).max(pair[0].aim.distance(pair[1].aim) * per_degree)
        });
        let distances = [0.0].into_iter().chain(steps).scan(0.0, |sum, step| {
            *sum += f64::from(step);
            Some(*sum as f32)
        });
        Self { camera, distances: distances.collect(), poses }
    }

    /// `share` runs from 0 at the start to 1 at the end.
    pub fn camera_at(&self, share: f32) -> Camera {
        let way = share * self.distances[self.distances.len() - 1];
        let next = self.distances.partition_point(|&distance| distance < way).clamp(1, self.poses.len() - 1);
        let from = self.distances[next - 1];
        let to = self.distances[next];
        let Pose { eye, aim } =
            self.poses[next - 1].mixed(self.poses[next], (way - from) / (to - from).max(f32::MIN_POSITIVE));
        let heading = aim.x.rem_euclid(360.0);
        let pitch = aim.y.clamp(-90.0, 90.0);
        let lens = aim.z.clamp(8.0, 600.0);
        Camera { shot: Shot::Free, heading, pitch, lens, ..self.camera.at(eye) }
    }

    /// What turns the document into that moment of its flight.
    pub(crate) fn moment(&self, document: &Document, share: f32) -> [Command; 3] {
        let flight = document.flight();
        let sky = document.sky();
        let hours = flight.hours * share;
        let later = sky.sun_after(hours).filter(|_| hours > 0.0);
        let [azimuth, elevation] = later
            .map_or([sky.sun_azimuth, sky.sun_elevation], |sun| [sun.azimuth as f32, sun.elevation as f32]);
        let sun = [
            ("sun_azimuth", (azimuth + flight.sun_turn * share).rem_euclid(360.0)),
            ("sun_elevation", (elevation + flight.sun_rise * share).clamp(-90.0, 90.0)),
        ];
        let time = sky.time.filter(|_| flight.sun_turn == 0.0 && flight.sun_rise == 0.0);
        let time = time.map(|time| time.after((hours * 3600.0) as i64).to_string());
        let sun = sun
            .map(|(name, degrees)| (name, tidy(degrees).into()))
            .into_iter()
            .chain([("time", time.into())]);
        let seconds = (document.time().seconds + flight.seconds * share) % SECONDS_IN_A_DAY;
        // A map that stands still stays a map.
        let is_map = flight.route == Route::Still && self.camera.is_parallel();
        [
            Command::set_camera(&if is_map { self.camera } else { self.camera_at(share) }),
            Command::set(Group::Sky, sun),
            Command::set(Group::Time, [("seconds", tidy(seconds).into()), ("playing", false.into())]),
        ]
    }
}

/// The last stretch of the river that is widest and longest, which a flight can cover at a gentle pace.
fn longest_river(waters: &Waters) -> Option<Vec<Vec3>> {
    const MOST_POINTS: usize = 500;
    let size = |river: &RiverCourse| river.length() * river.width();
    let river = waters.rivers().iter().max_by(|one, other| size(one).total_cmp(&size(other)))?;
    let last = &river.points[river.points.len().saturating_sub(MOST_POINTS)..];
    Some(last.iter().map(|point| point.position).collect())
}

/// The middle of some objects, and a distance from which they all show.
fn view_of_all(spheres: &[(Vec3, f32)]) -> Option<(Vec3, f32)> {
    let middle = spheres.iter().map(|(middle, _)| *middle).sum::<Vec3>() / spheres.len() as f32;
    Some((
        middle,
        spheres.iter().map(|(own, radius)| (own.distance(middle) + radius) * 3.2).reduce(f32::max)?,
    ))
}

/// A level circle that begins on the camera's side.
fn orbit(camera: &Camera, obstacles: &Obstacles, middle: Vec3, radius: f32, height: f32) -> Vec<Pose> {
    let key = |step: u8| {
        Pose::of(&camera.at(middle - direction(camera.heading + f32::from(step) * 15.0, 0.0) * radius))
    };
    let mut poses = through(&Vec::from_iter((0..=24).map(key)), true, POSES);
    poses.iter_mut().for_each(|pose| pose.eye.y += radius * 0.22 * height);
    lift(&mut poses, obstacles, radius * 0.04 * height, 0.0);
    let altitude = poses.iter().map(|pose| pose.eye.y).fold(f32::MIN, f32::max);
    for pose in &mut poses {
        pose.eye.y = altitude;
        let pitch = (middle.y - altitude).atan2(radius).to_degrees();
        pose.aim = Vec3::new(bearing_of((middle - pose.eye).xz()), pitch, camera.lens);
    }
    poses
}

/// Raises the curve until all of it is `margin` above everything. `ease` is the share of it that a climb takes.
fn lift(poses: &mut [Pose], obstacles: &Obstacles, margin: f32, ease: f32) {
    let radius = (poses.len() as f32 * ease * 0.5) as usize;
    for _ in 0..LIFT_ROUNDS {
        let shortfall = |index: usize| {
            // Each pose answers for the whole of both stretches that meet at it.
            let neighbours = [index.saturating_sub(1), (index + 1).min(poses.len() - 1)];
            let eye = poses[index].eye;
            let reach = neighbours
                .map(|other| poses[other].eye.xz().distance(eye.xz()))
                .into_iter()
                .fold(0.0, f32::max);
            let top = obstacles
                .ceiling(eye.xz(), reach + margin * 0.5)
                .max(obstacles.top_of_struck(eye, reach + margin * 0.5));
            (top + margin - eye.y).max(0.0)
        };
        let shortfalls = Vec::from_iter((0..poses.len()).map(shortfall));
        if shortfalls.iter().all(|&shortfall| shortfall < margin * 0.01) {
            return;
        }
        // A mean of maxima over windows that all hold a pose is no less than that pose's own.
        let widened = windowed(&shortfalls, radius * 2, |window| window.iter().copied().fold(0.0, f32::max));
        poses.iter_mut().zip(smoothed(&widened, radius)).for_each(|(pose, rise)| pose.eye.y += rise);
    }
}

/// As a driver sees it. Nothing grows on a road, so the camera need not be lifted.
fn on_road(camera: &Camera, path: &[Vec3], height: f32) -> Vec<Pose> {
    /// In metres.
    const ABOVE_ROAD: f32 = 2.5;
    const LOOK_AHEAD: f32 = 25.0;
    let keys =
        Vec::from_iter(path.iter().map(|&point| Pose::of(&camera.at(point + Vec3::Y * ABOVE_ROAD * height))));
    let mut poses = through(&keys, false, POSES.max(4 * keys.len()));
    let length: f32 = path.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let lead = (poses.len() as f32 * LOOK_AHEAD * height.max(1.0) / length) as usize;
    let lead = lead.clamp(1, poses.len() / 4);
    face_ahead(&mut poses, -2.0 * height, lead);
    poses
}

/// Turns each pose along the way, `lead` poses early, as a pilot looks.
fn face_ahead(poses: &mut [Pose], pitch: f32, lead: usize) {
    let last = poses.len() - 1;
    for index in 0..=last {
        let from = index.min(last - lead);
        let way = poses[from + lead].eye - poses[from].eye;
        let climb = way.y.atan2(way.xz().length()).to_degrees();
        poses[index].aim = Vec3::new(bearing_of(way.xz()), pitch + climb * 0.3, poses[index].aim.z);
    }
    unwind(poses);
    for axis in 0..2 {
        let angles = smoothed(&Vec::from_iter(poses.iter().map(|pose| pose.aim[axis])), lead / 2);
        poses.iter_mut().zip(angles).for_each(|(pose, angle)| pose.aim[axis] = angle);
    }
}

/// It reaches twice `radius` each way.
fn smoothed(values: &[f32], radius: usize) -> Vec<f32> {
    let mean = |window: &[f32]| window.iter().sum::<f32>() / window.len() as f32;
    windowed(&windowed(values, radius, mean), radius, mean)
}

fn windowed(values: &[f32], radius: usize, fold: impl Fn(&[f32]) -> f32) -> Vec<f32> {
    (0..values.len())
        .map(|index| fold(&values[index.saturating_sub(radius)..values.len().min(index + radius + 1)]))
        .collect()
}
