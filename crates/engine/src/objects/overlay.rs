//! What the page draws over the picture: outlines, markers, the gizmo and the brush's ring.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use burysu_gpu::Look;
use burysu_scene::{BooleanGroups, Camera, Document, Object, ObjectId, ObjectKind, Role};
use glam::{Vec2, Vec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

use super::SceneQuery;
use crate::Probe;

type Spot = [f32; 2];

/// Outlining more than this would only clutter the picture.
const MOST_OUTLINES: usize = 256;

/// Places are in the picture: (0, 0) is its top left corner and (1, 1) its bottom right.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Overlay {
    /// The edges of the boxes round the selected objects.
    outlines: Vec<[Spot; 2]>,
    /// Lights and cameras, which the picture does not show.
    markers: Vec<Marker>,
    gizmo: Option<Gizmo>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Marker {
    object: ObjectId,
    place: Spot,
}

/// Each list runs x, y, z.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Gizmo {
    centre: Spot,
    /// The ends of the world's axes, and of the first object's own.
    axes: Vec<Spot>,
    own_axes: Vec<Spot>,
    rings: Vec<Vec<Spot>>,
}

fn circle(points: u32) -> impl Iterator<Item = Vec2> {
    (0..points).map(move |step| Vec2::from_angle(step as f32 * TAU / points as f32))
}

fn spot(camera: &Camera, point: Vec3, aspect: f32) -> Option<Spot> {
    let place = camera.project(point, aspect).filter(|place| place.abs().max_element() < 20.0)?;
    Some(((place * 1e4).round() / 1e4).into())
}

impl SceneQuery {
    pub fn overlay(&self, document: &Document, selection: &[ObjectId]) -> Overlay {
        let camera = self.camera(document);
        let seen = |point| spot(&camera, point, self.aspect);
        let shown = document.objects().iter().filter(|object| !object.place.hidden);
        // A whole boolean group is outlined as one object, without the shapes that cut it.
        let parts =
            BTreeSet::from_iter(document.assemblies(selection).into_iter().flat_map(|each| each.parts));
        let cuts = |object: &Object| {
            parts.contains(&object.id)
                && object.body.boolean().is_some_and(|each| each.role != Role::Positive)
        };
        let boxed = shown.clone().filter(|object| {
            selection.contains(&object.id) && object.kind() != ObjectKind::Ground && !cuts(object)
        });
        let outlines =
            boxed.filter_map(|object| self.resources.prop(object)).take(MOST_OUTLINES).flat_map(|prop| {
                let corners =
                    prop.model.corners().map(|corner| seen(prop.world_from_local.transform_point3(corner)));
                let edges = (0..8)
                    .flat_map(|corner| [1, 2, 4].map(|bit| [corner, corner | bit]))
                    .filter(|[from, to]| from != to);
                edges.filter_map(move |[from, to]| Some([corners[from]?, corners[to]?]))
            });
        let unseen = shown.filter(|object| matches!(object.kind(), ObjectKind::Light | ObjectKind::Camera));
        let markers = unseen.filter(|object| object.place.position().distance(camera.eye()) > 0.01);
        let gizmo = self.target(document, selection).and_then(|target| {
            let ends = |axes: [Vec3; 3]| {
                axes.iter().map(|axis| seen(target.centre + axis * target.length)).collect::<Option<_>>()
            };
            let ring = |axis: Vec3| {
                let (one, other) = axis.any_orthonormal_pair();
                circle(48)
                    .filter_map(|around| {
                        seen(target.centre + (one * around.x + other * around.y) * target.length)
                    })
                    .collect()
            };
            Some(Gizmo {
                centre: seen(target.centre)?,
                axes: ends(Vec3::AXES)?,
                own_axes: ends(target.own_axes)?,
                rings: Vec3::AXES.map(ring).to_vec(),
            })
        });
        Overlay {
            outlines: outlines.collect(),
            markers: markers
                .filter_map(|object| {
                    Some(Marker { object: object.id, place: seen(object.place.position())? })
                })
                .collect(),
            gizmo,
        }
    }

    /// The object under a place in the picture. Locked ones are looked through, unless they are ground.
    pub fn pick(&self, document: &Document, place: Vec2) -> Option<ObjectId> {
        let camera = self.camera(document);
        let pickable =
            document.objects().iter().filter(|object| !object.place.locked || document.is_fixed(object));
        let (hit, _) = self.first_hit(document, camera.eye(), camera.ray(place, self.aspect), pickable)?;
        Some(*BooleanGroups::of(document).members(document.object(hit).ok()?).first().unwrap_or(&hit))
    }

    /// The ground of a further terrain, or else of the main one, in its own metres.
    pub fn probe(
        &self,
        document: &Document,
        object: Option<ObjectId>,
        place: Vec2,
        radius: f32,
    ) -> Option<Probe> {
        let camera = self.camera(document);
        let prop = object.and_then(|id| self.resources.prop(document.object(id).ok()?));
        let (field, world_from_local) = match &prop {
            Some(burysu_gpu::Prop { look: Look::Land(land, ..), world_from_local, .. }) => (
                &land.main.field,
                *world_from_local * glam::Affine3A::from_translation(Vec3::NEG_Y * land.datum.range.0),
            ),
            _ => (&self.land.main.field, glam::Affine3A::IDENTITY),
        };
        let local_from_world = world_from_local.inverse();
        let point = field.hit(
            local_from_world.transform_point3(camera.eye()),
            local_from_world.transform_vector3(camera.ray(place, self.aspect)),
        )?;
        let ring = circle(64)
            .filter(|_| radius > 0.0)
            .map(|around| world_from_local.transform_point3(field.point(point.xz() + around * radius)));
        Some(Probe {
            point: point.into(),
            ring: ring.filter_map(|point| spot(&camera, point, self.aspect)).collect(),
        })
    }
}
