//! What the page draws over the picture: outlines, markers and the gizmo.

use std::collections::BTreeSet;

use burysu_scene::{Assembly, Document, Object, ObjectId, ObjectKind, Role};
use glam::Vec3;
use schemars::JsonSchema;
use serde::Serialize;

use super::gizmo::GizmoTarget;
use super::picking::{circle, on_screen};
use super::scene_query::SceneQuery;

type ScreenPoint = [f32; 2];

/// Outlining more than this would only clutter the picture.
const MOST_OUTLINES: usize = 256;

/// Places are in the picture: (0, 0) is its top left corner and (1, 1) its bottom right.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Overlay {
    /// The edges of the boxes round the selected objects.
    outlines: Vec<[ScreenPoint; 2]>,
    /// Lights and cameras, which the picture does not show.
    markers: Vec<Marker>,
    gizmo: Option<Gizmo>,
    /// Whether the camera is at eye height on the land, from where it can walk.
    is_standing: bool,
    /// The metres across the picture, if it is a map.
    map_width: Option<f32>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Marker {
    object: ObjectId,
    place: ScreenPoint,
}

/// Each list runs x, y, z.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Gizmo {
    centre: ScreenPoint,
    /// The ends of the world's axes, and of the first object's own.
    axes: Vec<ScreenPoint>,
    own_axes: Vec<ScreenPoint>,
    rings: Vec<Vec<ScreenPoint>>,
}

impl Overlay {
    pub(crate) fn of(
        query: &SceneQuery,
        document: &Document,
        selection: &[ObjectId],
        is_standing: bool,
    ) -> Self {
        let camera = query.camera(document);
        let seen = |point| on_screen(&camera, point, query.aspect);
        let shown = document.objects().iter().filter(|object| !object.place.hidden);
        // A whole boolean group is outlined as one object, without the shapes that cut it.
        let parts =
            BTreeSet::from_iter(Assembly::all(document, selection).into_iter().flat_map(|each| each.parts));
        let cuts = |object: &Object| {
            parts.contains(&object.id)
                && object.body.boolean().is_some_and(|each| each.role != Role::Positive)
        };
        let boxed = shown.clone().filter(|object| {
            selection.contains(&object.id) && object.kind() != ObjectKind::Ground && !cuts(object)
        });
        let outlines = boxed
            .filter_map(|object| query.resources.instance(object))
            .take(MOST_OUTLINES)
            .flat_map(|instance| {
                let corners = instance
                    .model
                    .corners()
                    .map(|corner| seen(instance.world_from_local.transform_point3(corner)));
                let edges = (0..8)
                    .flat_map(|corner| [1, 2, 4].map(|bit| [corner, corner | bit]))
                    .filter(|[from, to]| from != to);
                edges.filter_map(move |[from, to]| Some([corners[from]?, corners[to]?]))
            });
        let unseen = shown.filter(|object| matches!(object.kind(), ObjectKind::Light | ObjectKind::Camera));
        let markers = unseen.filter(|object| object.place.position().distance(camera.eye()) > 0.01);
        let gizmo = GizmoTarget::of(query, document, selection).and_then(|target| {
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
        Self {
            outlines: outlines.collect(),
            markers: markers
                .filter_map(|object| {
                    Some(Marker { object: object.id, place: seen(object.place.position())? })
                })
                .collect(),
            gizmo,
            is_standing,
            map_width: camera.is_map().then(|| 2.0 * camera.half_extent(0.0, query.aspect).x),
        }
    }
}
