//! The line that a feature takes over the finished land.

use std::f32::consts::{PI, TAU};

use burysu_scene::Feature;
use burysu_terrain::Curve;
use burysu_world::Land;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// In metres: the most from one point of a path to the next.
const SPACING: f32 = 5.0;
/// A curve round a continent has wider steps.
const MOST_POINTS: f32 = 200_000.0;

/// A curve's centre line, an outline, or the circle round what has one point. Each point is on the true ground,
/// or for a river on its surface.
pub(crate) fn path(feature: &Feature, land: &Land) -> Vec<Vec3> {
    if let Some(line) = land.main.earthworks.line(feature.id) {
        // A ford dips into its river.
        let is_by_river = |point: &Vec3| land.main.waters.river_near(point.xz()).is_some();
        let on_ground = |point: &Vec3| point.with_y(point.y.min(land.footing(point.xz())));
        return line.iter().map(|point| if is_by_river(point) { on_ground(point) } else { *point }).collect();
    }
    let courses = land.main.waters.rivers().iter().filter(|river| river.id == Some(feature.id));
    let surface = Vec::from_iter(courses.flat_map(|river| &river.points).map(|point| point.position));
    if let Some(&source) = surface.first() {
        let between = surface.windows(2).flat_map(|ends| {
            let steps = (ends[0].distance(ends[1]) / (SPACING * 0.99)).ceil().min(MOST_POINTS);
            (1..=steps as u32).map(move |step| ends[1] + (ends[0] - ends[1]) * (1.0 - step as f32 / steps))
        });
        return [source].into_iter().chain(between).collect();
    }
    let curve = match Curve::of(feature) {
        _ if let Some(lake) = land.main.waters.lakes().iter().find(|lake| lake.id == Some(feature.id)) => {
            circle(lake.middle, (lake.area / PI).sqrt())
        }
        Curve { stations, .. } if stations.len() == 1 => circle(stations[0].position, stations[0].radius),
        curve => curve,
    };
    let spacing = (curve.length() / MOST_POINTS).max(SPACING);
    let on_ground = |place: Vec2| Vec3::new(place.x, land.height(place), place.y);
    let mut path: Vec<Vec3> = Vec::new();
    for station in curve.divided(spacing * 0.9) {
        // Steep ground makes a step longer than it is on the map.
        let mut ahead = vec![on_ground(station.position)];
        while let Some(next) = ahead.pop() {
            match path.last() {
                Some(last)
                    if last.distance(next) > spacing && last.xz().distance(next.xz()) > spacing * 0.01 =>
                {
                    ahead.extend([next, on_ground(last.xz().midpoint(next.xz()))]);
                }
                _ => path.push(next),
            }
        }
    }
    path
}

/// Clockwise from the north.
fn circle(middle: Vec2, radius: f32) -> Curve {
    const SIDES: u8 = 96;
    let mut curve = Curve { is_closed: true, ..Curve::default() };
    for side in 0..=SIDES {
        let turn = Vec2::from_angle(TAU * f32::from(side % SIDES) / f32::from(SIDES));
        curve.push(middle + turn.rotate(Vec2::NEG_Y) * radius, 0.0, 0.0);
    }
    curve
}
