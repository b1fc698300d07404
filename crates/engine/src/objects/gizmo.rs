//! Turns drags and nudges of the selection into commands.
//!
//! A drag is always worked out from where it began, on the document as it was then. So rounding does not add up, and
//! to drag back is to change nothing.

use burysu_scene::{Assembly, Command, Document, Object, ObjectId, ObjectKind, Place};
use glam::{Quat, Vec2, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::scene_query::{SceneQuery, rounded};

/// A ring is edge-on when the sine of the angle between its plane and the line of sight is under this. Its two
/// halves are then only a few pixels apart, and the pointer's ray meets the plane too flatly to aim by.
const EDGE_ON: f32 = 0.15;
/// An arm's length, as a share of half the picture's shorter side.
const ARM: f32 = 0.3;
/// In a map, rings are turned as if they were seen from so many arms above them.
const MAP_EYE: f32 = 100.0;
/// Snapped turns and scalings go in these steps, which reach the usual angles and halves.
const SNAP_DEGREES: f32 = 15.0;
const SNAP_FACTOR: f32 = 0.25;
/// Doublings of the size for a drag across the picture's height.
const SCALE_RATE: f32 = 4.0;
/// An object rests on the ground if that lies within so many radii under its top: its diameter, and a tenth more.
const RESTING_RADII: f32 = 2.2;

/// The part of the gizmo that is held. An axis is 0, 1 or 2 for x, y or z.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(tag = "tool", rename_all = "snake_case", deny_unknown_fields)]
pub enum Handle {
    /// Without an axis, what rests on the ground slides over it, and what floats moves across the view.
    Move {
        axis: Option<u8>,
    },
    Rotate {
        axis: u8,
    },
    /// Along each object's own axis, or all three.
    Scale {
        axis: Option<u8>,
    },
}

/// The selected objects that can be moved, and the gizmo on them.
pub(super) struct GizmoTarget<'a> {
    document: &'a Document,
    /// The root of each assembly.
    objects: Vec<&'a Object>,
    assemblies: Vec<Assembly>,
    pub centre: Vec3,
    pub own_axes: [Vec3; 3],
    /// Of the gizmo's arms, in metres.
    pub length: f32,
}

impl<'a> GizmoTarget<'a> {
    pub fn of(query: &SceneQuery, document: &'a Document, selection: &[ObjectId]) -> Option<Self> {
        let is_locked = |id| document.object(id).is_ok_and(|object| object.place.locked);
        let movable = |assembly: Assembly| {
            let root = document.object(assembly.root).ok()?;
            let stays = document.is_fixed(root) || root.place.hidden || assembly.objects().any(is_locked);
            (!stays).then_some((root, assembly))
        };
        let (objects, assemblies): (Vec<_>, Vec<_>) =
            Assembly::all(document, selection).into_iter().filter_map(movable).unzip();
        let centre = objects.iter().map(|object| query.bounding_sphere(document, object).0).sum::<Vec3>()
            / objects.len() as f32;
        let camera = query.camera(document);
        let turn = objects.first()?.place.rotation();
        let depth = (centre - camera.eye()).dot(camera.forward()).abs().max(0.01);
        let length = camera.half_extent(depth, query.aspect).min_element() * ARM;
        Some(Self {
            document,
            objects,
            assemblies,
            centre,
            own_axes: Vec3::AXES.map(|axis| turn * axis),
            length,
        })
    }

    /// The nearest 1, 2 or 5 times a power of ten to an eighth of an arm.
    fn step(&self) -> f32 {
        let thirds = ((self.length / 8.0).log10() * 3.0).round();
        [1.0, 2.0, 5.0][thirds.rem_euclid(3.0) as usize] * 10f32.powf(thirds.div_euclid(3.0))
    }

    fn commands(&self, change: impl Fn(&Object) -> Place) -> Vec<Command> {
        let commands = |(root, assembly): (&&Object, &Assembly)| {
            let place = change(root);
            assembly.placed(self.document, &place.at(rounded(place.position()))).unwrap_or_default()
        };
        self.objects.iter().zip(&self.assemblies).flat_map(commands).collect()
    }

    /// The radians about `axis` that carry the point of its ring under one ray to under another.
    fn turn(&self, axis: Vec3, eye: Vec3, rays: [Vec3; 2]) -> f32 {
        let (one, other) = axis.any_orthonormal_pair();
        let other = other * one.cross(other).dot(axis).signum();
        let flat = |vector: Vec3| Vec2::new(vector.dot(one), vector.dot(other));
        let eye = (eye - self.centre) / self.length;
        let height = eye.dot(axis);
        if height.abs() > EDGE_ON * eye.length() {
            // A ray that misses the plane points to its horizon.
            let [held, pulled] = rays.map(|ray| match -height / ray.dot(axis) {
                away if away > 0.0 && away.is_finite() => flat(eye + ray * away),
                _ => flat(ray),
            });
            return if held.length() * pulled.length() > 0.0 { held.angle_to(pulled) } else { 0.0 };
        }
        // Seen along the axis, a ray crosses the ring twice: on the near half (`side` -1) and on the far one.
        let crossing = |ray: Vec3, side: f32| {
            let along = flat(ray).normalize_or(Vec2::X);
            let miss = flat(eye).dot(along.perp());
            let within = miss.clamp(-1.0, 1.0);
            let point = along.perp() * within + along * side * (1.0 - within * within).sqrt();
            let gap = height + ray.dot(axis) * (point - flat(eye)).length() / flat(ray).length();
            // Past the ring's end, the turn goes on at an even rate.
            let angle = flat(-eye).angle_to(along) + side * (within.asin() + miss - within);
            (angle, gap.abs())
        };
        let is_far = crossing(rays[0], 1.0).1 < crossing(rays[0], -1.0).1 * 0.5;
        let side = if is_far { 1.0 } else { -1.0 };
        let [held, pulled] = rays.map(|ray| crossing(ray, side).0);
        pulled - held
    }

    fn moved(&self, by: Vec3) -> Vec<Command> {
        self.commands(|object| object.place.at(object.place.position() + by))
    }
}

/// `document` is as it was when the drag began at `from`.
pub(crate) fn drag(
    query: &SceneQuery,
    document: &Document,
    selection: &[ObjectId],
    handle: Handle,
    [from, to]: [Vec2; 2],
    snaps: bool,
) -> Option<Vec<Command>> {
    let target = GizmoTarget::of(query, document, selection)?;
    let camera = query.camera(document);
    let snapped = |value: f32, step: f32| if snaps { (value / step).round() * step } else { value };
    let centre = camera.project(target.centre, query.aspect)?;
    let [held, pulled] = [from, to].map(|place| (place - centre) * Vec2::new(query.aspect, 1.0));
    Some(match handle {
        Handle::Move { axis: Some(axis) } => {
            let axis = *Vec3::AXES.get(usize::from(axis))?;
            // Where the axis passes nearest to the pointer's ray.
            let [start, end] = [from, to].map(|place| {
                let ray = camera.ray(place, query.aspect);
                let across = axis - ray * ray.dot(axis);
                (camera.origin(place, query.aspect) - target.centre).dot(across)
                    / across.length_squared().max(1e-3)
            });
            let present = target.objects[0].place.position().dot(axis);
            target.moved(axis * (snapped(present + end - start, target.step()) - present))
        }
        Handle::Move { axis: None } => {
            let present = target.objects[0].place.position();
            target.moved(
                (present + slide(query, document, &target, to - from)?)
                    .map(|metres| snapped(metres, target.step()))
                    - present,
            )
        }
        Handle::Rotate { axis } => {
            let axis = *Vec3::AXES.get(usize::from(axis))?;
            let mut eye = camera.eye();
            let mut rays = [from, to].map(|place| camera.ray(place, query.aspect));
            if camera.is_map() {
                eye = target.centre + Vec3::Y * target.length * MAP_EYE;
                rays = [from, to].map(|place| {
                    (camera.origin(place, query.aspect).with_y(target.centre.y) - eye).normalize()
                });
            }
            let degrees = target.turn(axis, eye, rays).to_degrees();
            let turn = Quat::from_axis_angle(axis, snapped(degrees, SNAP_DEGREES).to_radians());
            target.commands(|object| match object.kind() {
                ObjectKind::Pool | ObjectKind::Ground if axis != Vec3::Y => object.place,
                _ => object
                    .place
                    .turned_to(turn * object.place.rotation())
                    .at(target.centre + turn * (object.place.position() - target.centre)),
            })
        }
        Handle::Scale { axis } => {
            let factor = match axis {
                Some(_) => pulled.dot(held) / held.length_squared().max(1e-6),
                None => ((pulled - held).dot(Vec2::new(1.0, -1.0)) * SCALE_RATE).exp2(),
            };
            let factor = snapped(factor, SNAP_FACTOR).clamp(if snaps { SNAP_FACTOR } else { 0.02 }, 100.0);
            let factors = Vec3::from(
                [0, 1, 2].map(|each| if axis.is_none_or(|axis| axis == each) { factor } else { 1.0 }),
            );
            target.commands(|object| {
                let place = object.place;
                let turn = object.place.rotation();
                let position =
                    target.centre + turn * (factors * (turn.inverse() * (place.position() - target.centre)));
                place
                    .scaled_to((place.scale() * factors).clamp(Vec3::splat(1e-4), Vec3::splat(1e7)))
                    .at(position)
            })
        }
    })
}

/// The move that carries the selection so far across the picture.
fn slide(query: &SceneQuery, document: &Document, target: &GizmoTarget, across: Vec2) -> Option<Vec3> {
    let camera = query.camera(document);
    let is_ground = |object: &Object| {
        matches!(object.kind(), ObjectKind::Terrain | ObjectKind::Water | ObjectKind::Ground)
            && !target.objects.iter().any(|own| own.id == object.id)
    };
    let grounds = document.objects().iter().filter(|object| is_ground(object));
    let radius = query.bounding_sphere(document, target.objects[0]).1;
    let over_ground = || {
        let above = target.centre + Vec3::Y * radius;
        let foot = above
            - Vec3::Y
                * query
                    .first_hit(document, above, Vec3::NEG_Y, grounds.clone())
                    .filter(|(_, drop)| *drop < RESTING_RADII * radius)?
                    .1;
        let seen = camera.project(foot, query.aspect)?;
        let [start, end] = [seen, seen + across].map(|place| {
            let (origin, ray) = (camera.origin(place, query.aspect), camera.ray(place, query.aspect));
            Some(origin + ray * query.first_hit(document, origin, ray, grounds.clone())?.1)
        });
        // Behind a ridge, or towards the horizon, the ground would carry it off.
        Some(end? - foot).filter(|by| {
            start.is_some_and(|start| start.distance(foot) < radius)
                && by.length() < 3.0 * foot.distance(camera.eye())
        })
    };
    let metres =
        across * 2.0 * camera.half_extent((target.centre - camera.eye()).dot(camera.forward()), query.aspect);
    over_ground().or(Some(camera.right() * metres.x - camera.up() * metres.y))
}

/// Steps to the right, upward and away, along whichever of the world's axes are nearest to those.
pub(crate) fn nudge(
    query: &SceneQuery,
    document: &Document,
    selection: &[ObjectId],
    steps: Vec3,
) -> Option<Vec<Command>> {
    let target = GizmoTarget::of(query, document, selection)?;
    let away = burysu_scene::direction((document.camera().heading / 90.0).round() * 90.0, 0.0).round();
    Some(target.moved((away.cross(Vec3::Y) * steps.x + Vec3::Y * steps.y + away * steps.z) * target.step()))
}
