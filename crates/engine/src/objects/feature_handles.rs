//! Turns drags of a feature's handles into commands.
//!
//! Like the gizmo's, a drag is worked out from where it began. That holds for the land too, since the drag reshapes
//! the very ground that the pointer is on.

use burysu_scene::{
    AreaForm, Camera, Command, ControlPoint, Document, Feature, FeatureKind, Group, ObjectId, tidy,
};
use burysu_terrain::{Curve, LakeBasin};
use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Deserialize;

use super::scene_query::SceneQuery;

/// The sine of the flattest angle at which a ray can be aimed at a level plane.
const GRAZING: f32 = 0.15;
/// A map shows no heights, so a drag across its height raises by this share of what it spans.
const MAP_RISE: f32 = 0.5;
/// Of that, for what is only a few metres off the ground.
const FINE_RISE: f32 = 0.04;
/// In metres. A drag makes nothing narrower.
const LEAST_WIDTH: f32 = 1.0;

/// The part of a feature that is held. Points count from 0.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(tag = "part", rename_all = "snake_case", deny_unknown_fields)]
pub enum FeatureHandle {
    /// Its line, which moves all of it.
    Whole {},
    Point {
        index: usize,
    },
    /// A new point, half way from this one to the next.
    Midpoint {
        index: usize,
    },
    /// The altitude at a point, which rises as the pointer does.
    Height {
        index: usize,
    },
    /// The width at a point.
    Width {
        index: usize,
    },
}

/// Where on the map a place in the picture lies. Far beyond the terrain, nothing can be drawn.
pub(crate) fn locate(query: &SceneQuery, document: &Document, place: Vec2) -> Option<Vec2> {
    let point = ground_under(query, &query.camera(document), place)?;
    let extent = query.land.main.field.grid.extent();
    point.xz().abs().cmple(Vec2::splat(extent.max_element() * 1.5)).all().then(|| rounded(point.xz()))
}

fn ground_under(query: &SceneQuery, camera: &Camera, place: Vec2) -> Option<Vec3> {
    let (origin, ray) = (camera.origin(place, query.aspect), camera.ray(place, query.aspect));
    // Beside a block there is no ground.
    query.land.hit(origin, ray).or_else(|| on_level(origin, ray, query.land.range.0))
}

fn on_level(origin: Vec3, ray: Vec3, y: f32) -> Option<Vec3> {
    Some((y - origin.y) / ray.y)
        .filter(|away| *away > 0.0 && away.is_finite())
        .map(|away| origin + ray * away)
}

/// To the decimetre.
fn rounded(position: Vec2) -> Vec2 {
    (position * 10.0).round() / 10.0
}

/// What the height handle of a point stands for, if it has one.
pub(super) fn altitude_at(query: &SceneQuery, feature: &Feature, index: usize) -> Option<f32> {
    let point = feature.points.get(index)?;
    let ground = || query.land.datum.exaggeration.altitude(query.land.height(point.position()));
    Some(match feature.kind {
        FeatureKind::Peak(peak) => peak.altitude,
        FeatureKind::Ridge(ridge) => point.altitude.unwrap_or(ridge.altitude),
        FeatureKind::Valley(_) | FeatureKind::Road(_) => point.altitude.unwrap_or_else(ground),
        FeatureKind::Area(area) => (area.form != AreaForm::Outline).then_some(area.altitude)?,
        FeatureKind::Stamp(stamp) => stamp.height,
        FeatureKind::Pad(pad) if pad.fitted => ground(),
        FeatureKind::Pad(pad) => pad.altitude,
        FeatureKind::Lake(lake) => match built_lake(query, feature) {
            Some(built) if lake.fitted => query.land.datum.exaggeration.altitude(built.level),
            _ => lake.altitude,
        },
        FeatureKind::River(_) | FeatureKind::Track(_) | FeatureKind::Label(_) => return None,
    })
}

fn built_lake<'a>(query: &'a SceneQuery, feature: &Feature) -> Option<&'a LakeBasin> {
    query.land.main.waters.lakes().iter().find(|lake| lake.id == Some(feature.id))
}

/// A lake that fills a hollow has the radius of a round one of its area.
pub(super) fn curve_of(query: &SceneQuery, feature: &Feature) -> Curve {
    let mut curve = Curve::of(feature);
    if let ([only], Some(lake)) = (&mut curve.stations[..], built_lake(query, feature))
        && only.radius == 0.0
    {
        only.radius = (lake.area / std::f32::consts::PI).sqrt();
    }
    curve
}

pub(super) fn has_width_handle(feature: &Feature) -> bool {
    (feature.points.len() == 1 && !matches!(feature.kind, FeatureKind::Label(_)))
        || matches!(feature.kind, FeatureKind::Ridge(_) | FeatureKind::Valley(_))
}

/// The number of the first station at or after a control point's index.
fn station_at(curve: &Curve, index: f32) -> usize {
    curve.stations.partition_point(|station| station.index < index).min(curve.stations.len() - 1)
}

/// Beside a control point, at the feature's edge.
pub(super) fn width_handle(curve: &Curve, index: usize) -> Vec2 {
    let number = station_at(curve, index as f32);
    let [before, own, after] = [number.saturating_sub(1), number, (number + 1).min(curve.stations.len() - 1)]
        .map(|number| curve.stations[number]);
    own.position + (after.position - before.position).perp().normalize_or(Vec2::X) * own.radius
}

pub(super) fn midpoint(curve: &Curve, index: usize) -> Vec2 {
    let [from, to] = [index, index + 1].map(|end| curve.stations[station_at(curve, end as f32)].along);
    curve.at(from.midpoint(to)).position
}

/// `query` and `document` are as they were when the drag began at `from`.
pub(crate) fn drag_feature(
    query: &SceneQuery,
    document: &Document,
    object: ObjectId,
    handle: FeatureHandle,
    [from, to]: [Vec2; 2],
) -> Option<Command> {
    let feature = document.object(object).ok()?.feature().filter(|feature| !feature.points.is_empty())?;
    let camera = query.camera(document);
    let curve = curve_of(query, &feature);
    let on_ground = |position: Vec2| Vec3::new(position.x, query.land.faceted_height(position), position.y);
    // What stands on a crest would fall behind it at the least move, so it slides at its own level.
    let is_crest =
        matches!(feature.kind, FeatureKind::Peak(_) | FeatureKind::Ridge(_) | FeatureKind::Stamp(_));
    let slid = |position: Vec2| position + slide(query, &camera, on_ground(position), to - from, is_crest);
    let set = |group: Group, name: &str, value: f32| {
        let values = [(name.to_owned(), tidy(value).into())].into_iter().collect();
        Some(Command::Set { group, object: Some(object), values })
    };
    let mut points = feature.points.clone();
    let put = |point: &mut ControlPoint, position: Vec2| [point.x, point.z] = rounded(position).into();
    match handle {
        FeatureHandle::Whole {} => {
            let held = ground_under(query, &camera, from).map_or(points[0].position(), Vec3::xz);
            let by = slid(held) - held;
            points.iter_mut().for_each(|point| put(point, point.position() + by));
        }
        FeatureHandle::Point { index } => {
            let point = points.get_mut(index)?;
            put(point, slid(point.position()));
        }
        FeatureHandle::Midpoint { index } => {
            points.get(index)?;
            points.insert(index + 1, ControlPoint::at(rounded(slid(midpoint(&curve, index)))));
        }
        FeatureHandle::Height { index } => {
            let depth = (on_ground(points.get(index)?.position()) - camera.eye()).dot(camera.forward());
            let span = 2.0 * camera.half_extent(depth.abs(), query.aspect).y;
            let rise = (from.y - to.y) * span * if camera.is_map() { MAP_RISE } else { 1.0 };
            let is_set_into_land =
                matches!(feature.kind, FeatureKind::Road(_) | FeatureKind::Pad(_) | FeatureKind::Lake(_));
            let rise = rise * if is_set_into_land && camera.is_map() { FINE_RISE } else { 1.0 };
            let exaggeration = query.land.datum.exaggeration;
            let altitude = exaggeration.altitude(exaggeration.y(altitude_at(query, &feature, index)?) + rise);
            let altitude = (altitude * 10.0).round() / 10.0;
            match feature.kind {
                FeatureKind::Peak(_) => return set(Group::Peak, "altitude", altitude),
                FeatureKind::Area(_) => return set(Group::Area, "altitude", altitude),
                FeatureKind::Pad(_) => return set(Group::Pad, "altitude", altitude),
                FeatureKind::Lake(_) => return set(Group::Lake, "altitude", altitude),
                FeatureKind::River(_) | FeatureKind::Track(_) | FeatureKind::Label(_) => return None,
                FeatureKind::Stamp(_) => return set(Group::Stamp, "height", altitude.max(0.0)),
                FeatureKind::Valley(_) => {
                    // Its floor may not climb towards its mouth.
                    let lower = points[index + 1..].iter().filter_map(|point| point.altitude);
                    let upper = points[..index].iter().filter_map(|point| point.altitude);
                    points[index].altitude = Some(upper.fold(lower.fold(altitude, f32::max), f32::min));
                }
                FeatureKind::Ridge(_) | FeatureKind::Road(_) => points[index].altitude = Some(altitude),
            }
        }
        FeatureHandle::Width { index } => {
            let centre = points.get(index).filter(|_| has_width_handle(&feature))?.position();
            let radius = slid(width_handle(&curve, index)).distance(centre).max(LEAST_WIDTH * 0.5);
            let radius = (radius * 10.0).round() / 10.0;
            match feature.kind {
                FeatureKind::Peak(_) => return set(Group::Peak, "radius", radius),
                FeatureKind::Pad(_) => return set(Group::Pad, "radius", radius),
                FeatureKind::Lake(_) => return set(Group::Lake, "radius", radius),
                FeatureKind::Stamp(_) => return set(Group::Stamp, "size", 2.0 * radius),
                _ => points[index].width = Some(2.0 * radius),
            }
        }
    }
    Some(Command::SetPoints { object, points })
}

/// The move on the map that carries a point of the ground so far across the picture.
fn slide(query: &SceneQuery, camera: &Camera, point: Vec3, across: Vec2, stays_level: bool) -> Vec2 {
    let away = point.distance(camera.eye());
    let aimed = || {
        let seen = camera.project(point, query.aspect).filter(|_| !camera.is_map())?;
        let over_ground = || {
            // Behind a ridge, the ground under the pointer is not where the point is.
            let start =
                ground_under(query, camera, seen).filter(|start| start.distance(point) < 0.02 * away)?;
            Some(ground_under(query, camera, seen + across)? - start)
        };
        let level = || {
            let [held, pulled] = [seen, seen + across].map(|place| camera.ray(place, query.aspect));
            Some(on_level(camera.eye(), pulled, point.y).filter(|_| held.y.abs() > GRAZING)? - point)
        };
        let by = if stays_level { level() } else { over_ground().or_else(level) };
        // Towards the horizon, the ground would carry it off.
        by.filter(|by| by.length() < 3.0 * away)
    };
    let metres =
        across * 2.0 * camera.half_extent((point - camera.eye()).dot(camera.forward()).abs(), query.aspect);
    let right = camera.right().xz();
    aimed().map_or(right * metres.x + right.perp() * metres.y, Vec3::xz)
}
