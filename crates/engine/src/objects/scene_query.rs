//! Exact answers about a scene's geometry: what a ray meets, where things rest, and how to see them whole.

use std::cell::LazyCell;
use std::rc::Rc;

use burysu_geometry::Form;
use burysu_scene::{
    Assembly, Body, Camera, Document, EYE_HEIGHT, Object, ObjectId, ObjectKind, Place, Role, SceneError, Shot,
};
use burysu_world::{CsgGroups, Land, MeshInstance, ObjectMaterial, standing_camera};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::paths::path;
use super::resource_cache::ResourceCache;
use crate::error::EngineError;

/// Rays along each side of a boolean group that look for its underside.
const UNDERSIDE_RAYS: u32 = 48;
/// The picture is so much wider than framed objects, to leave them some air.
const FRAME_MARGIN: f32 = 1.15;
/// Degrees. A camera that cannot see what it frames climbs in these steps, but stops short of straight down.
const CLIMB_STEP: f32 = 5.0;
const STEEPEST_PITCH: f32 = -80.0;

/// The land and the objects that a picture shows, and the shape of its frame.
#[derive(Clone)]
pub(crate) struct SceneQuery {
    pub land: Rc<Land>,
    pub resources: Rc<ResourceCache>,
    pub aspect: f32,
}

/// To the millimetre, or as near as float32 has digits for.
pub(super) fn rounded(point: Vec3) -> Vec3 {
    (point.as_dvec3() * 1e3).round().map(|millimetres| millimetres / 1e3).as_vec3()
}

impl SceneQuery {
    /// The document's camera, lifted above the ground as the picture has it.
    pub fn stand(&self, document: &Document, camera: &Camera) -> Camera {
        if document.shows_terrain() { standing_camera(camera, &self.land) } else { *camera }
    }

    pub fn camera(&self, document: &Document) -> Camera {
        self.stand(document, document.camera())
    }

    /// The first of the visible `objects` that a unit ray meets, and how far away.
    pub fn first_hit<'a>(
        &self,
        document: &Document,
        origin: Vec3,
        ray: Vec3,
        objects: impl Iterator<Item = &'a Object>,
    ) -> Option<(ObjectId, f32)> {
        let csg = LazyCell::new(|| {
            let joined = document
                .objects()
                .iter()
                .filter(|object| !object.place.hidden && object.body.grouped_boolean().is_some());
            CsgGroups::of(&Vec::from_iter(joined.filter_map(|object| self.resources.instance(object))))
        });
        let hit = |object: &Object| {
            let away = match &object.body {
                Body::Terrain(_) if document.is_fixed(object) => self.land.hit(origin, ray)?.distance(origin),
                Body::Water { water } => Some((water.level.y(self.land.datum) - origin.y) / ray.y)
                    .filter(|away| (0.0..1e9).contains(away))?,
                _ => {
                    let instance = self.resources.instance(object)?;
                    let mut crossings = instance.model.crossings(&instance.world_from_local, origin, ray);
                    crossings.find(|&away| {
                        object.body.grouped_boolean().is_none() || csg.keeps(&instance, origin + ray * away)
                    })?
                }
            };
            Some((object.id, away))
        };
        let shown = objects.filter(|object| !object.place.hidden);
        shown.filter_map(hit).min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// A feature's finished centre line or outline on the true ground, in steps of at most 5 m.
    pub fn path(&self, document: &Document, id: ObjectId) -> Vec<Vec3> {
        let feature = document.object(id).ok().and_then(Object::feature);
        feature.map(|feature| path(&feature, &self.land)).unwrap_or_default()
    }

    /// What the user should know about how a feature was built.
    pub fn feature_notes(&self, id: ObjectId) -> Vec<String> {
        let notes = self.land.main.notes();
        notes.filter(|(own, _)| *own == id).map(|(_, note)| note.to_string()).collect()
    }

    /// The middle and the radius of a sphere round an object.
    pub fn bounding_sphere(&self, document: &Document, object: &Object) -> (Vec3, f32) {
        let (low, high) = self.land.range;
        match (self.resources.instance(object), &object.body) {
            (Some(instance), _) if instance.model.form != Some(Form::Plane) => {
                instance.model.ball(&instance.world_from_local)
            }
            (_, Body::Light { light }) => (object.place.position(), light.reach),
            (_, Body::Layer(layer)) if let Some(host) = layer.on.and_then(|id| document.object(id).ok()) => {
                self.bounding_sphere(document, host)
            }
            _ if let path @ [_, ..] = &self.path(document, object.id)[..] => {
                let places = object.body.points().into_iter().flatten().map(|point| point.position());
                let own = places.map(|place| Vec3::new(place.x, self.land.height(place), place.y));
                let [low, high] = own
                    .chain(path.iter().copied())
                    .fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)]);
                (low.midpoint(high), low.distance(high) * 0.5)
            }
            _ if document.is_fixed(object) => {
                (Vec3::Y * low.midpoint(high), self.land.main.field.grid.extent().length() * 0.4)
            }
            _ => (object.place.position(), document.camera().reach * 0.02),
        }
    }

    pub fn framed(&self, document: &Document, objects: &[ObjectId]) -> Result<Camera, SceneError> {
        let mut points = Vec::new();
        for &id in objects {
            let object = document.object(id)?;
            let (middle, radius) = self.bounding_sphere(document, object);
            match self.resources.instance(object).filter(|instance| instance.model.form != Some(Form::Plane))
            {
                Some(instance) => points.extend(
                    instance.model.corners().map(|corner| instance.world_from_local.transform_point3(corner)),
                ),
                None => points.extend(
                    Vec3::AXES.iter().flat_map(|axis| [middle + axis * radius, middle - axis * radius]),
                ),
            }
        }
        let [low, high] = points
            .iter()
            .fold([Vec3::MAX, Vec3::MIN], |[low, high], &point| [low.min(point), high.max(point)]);
        let middle = low.midpoint(high);
        let radius = low.distance(high) * 0.5;
        let mut camera = Camera { shot: Shot::Free, ..*document.camera() };
        let needed = |point: &Vec3| {
            let [right, up, forward] =
                [camera.right(), camera.up(), camera.forward()].map(|axis| axis.dot(point - middle));
            (Vec2::new(right, up).abs() * FRAME_MARGIN / camera.half_view(self.aspect)).max_element()
                - forward
        };
        camera.reach = points.iter().map(needed).fold(0.1, f32::max).min(1e8);
        // The camera climbs until no hill stands in between, and it is out of the sea.
        let lands = document.objects_of(ObjectKind::Terrain).filter(|land| !objects.contains(&land.id));
        let from = middle + Vec3::Y * radius * 0.3;
        let sea = document.water().map(|sea| sea.level.y(self.land.datum)).filter(|&sea| sea < from.y);
        let is_hidden = |camera: &Camera| {
            let eye = middle - camera.forward() * camera.reach;
            let terrain = self.first_hit(document, from, -camera.forward(), lands.clone());
            terrain.is_some_and(|(_, away)| away < camera.reach) || sea.is_some_and(|sea| eye.y <= sea)
        };
        while camera.pitch > STEEPEST_PITCH && is_hidden(&camera) {
            camera.pitch -= CLIMB_STEP;
        }
        Ok(camera
            .at(rounded(middle - camera.forward() * camera.reach).clamp(Vec3::splat(-1e9), Vec3::splat(1e9))))
    }

    /// The highest land or ground plane under a place, other than `object` itself.
    /// `with_main` says whether the main terrain, and what lies round it, counts.
    fn ground_under(
        &self,
        document: &Document,
        object: Option<ObjectId>,
        with_main: bool,
    ) -> impl Fn(Vec3) -> Option<f32> {
        let others = |kind| {
            document.objects_of(kind).filter(move |other| Some(other.id) != object && !other.place.hidden)
        };
        let floor = others(ObjectKind::Ground).map(|plane| plane.place.y).reduce(f32::max);
        let secondaries = Vec::from_iter(
            others(ObjectKind::Terrain).filter_map(|terrain| self.resources.instance(terrain)),
        );
        let land = (with_main && document.shows_terrain()).then_some(&self.land);
        move |point| {
            let on_secondaries = secondaries.iter().filter_map(|terrain| {
                let (ObjectMaterial::Land(land, ..), own) =
                    (&terrain.material, terrain.world_from_local.inverse().transform_point3(point))
                else {
                    return None;
                };
                let height =
                    burysu_geometry::secondary_terrain_height(&land.main.field, land.datum.range.0, own.xz());
                land.main
                    .field
                    .grid
                    .contains(own.xz())
                    .then(|| terrain.world_from_local.transform_point3(own.with_y(height)).y)
            });
            on_secondaries.chain(floor).chain(land.map(|land| land.footing(point.xz()))).reduce(f32::max)
        }
    }

    /// The floor that a block of land stands on does not count as ground.
    pub fn height_at(&self, document: &Document, place: Vec2) -> Option<f32> {
        let is_off_block = self.land.surround.is_none() && !self.land.main.field.grid.contains(place);
        self.ground_under(document, None, !is_off_block)(Vec3::new(place.x, 0.0, place.y))
    }

    /// The Y of the sea, or of a river, a lake or a pool, that covers the ground at a place.
    pub fn water_at(&self, document: &Document, place: Vec2) -> Option<f32> {
        let is_off_block = self.land.surround.is_none() && !self.land.main.field.grid.contains(place);
        let sea = document.water().filter(|_| !is_off_block).map(|sea| sea.level.y(self.land.datum));
        let fresh = self.land.ground().fresh_water(place).filter(|_| document.shows_terrain());
        let pools =
            document.objects_of(ObjectKind::Pool).filter(|pool| !pool.place.hidden).filter_map(|pool| {
                let above =
                    Vec3::new(place.x, self.bounding_sphere(document, pool).1 + pool.place.y + 1.0, place.y);
                self.first_hit(document, above, Vec3::NEG_Y, [pool].into_iter())
                    .map(|(_, away)| above.y - away)
            });
        let level = sea.into_iter().chain(fresh).chain(pools).reduce(f32::max)?;
        (fresh.is_some() || self.height_at(document, place).is_none_or(|ground| ground < level))
            .then_some(level)
    }

    /// The place of an assembly's root at which it touches the ground and stays above it. A terrain sinks until its
    /// rim is buried instead, and of a boolean group only what is left after its cuts counts.
    pub fn dropped(&self, document: &Document, assembly: &Assembly) -> Result<Place, EngineError> {
        let root = document.object(assembly.root)?;
        if document.is_fixed(root) {
            return Err(EngineError::FixedObject(root.id));
        }
        let ground = self.ground_under(document, Some(root.id), true);
        let rise = |point: Vec3| Some(ground(point)? - point.y);
        let origin = root.place.position();
        let group_surface =
            if assembly.parts.is_empty() { Vec::new() } else { self.group_surface(document, root, assembly) };
        let lift = match (self.resources.instance(root), &root.body) {
            _ if !group_surface.is_empty() => group_surface.into_iter().filter_map(rise).reduce(f32::max),
            (Some(instance), Body::Terrain(_)) => {
                let rim = instance.model.levels[1].vertices.iter().filter(|vertex| vertex.position.y == 0.0);
                rim.filter_map(|vertex| rise(instance.world_from_local.transform_point3(vertex.position)))
                    .reduce(f32::min)
            }
            (Some(instance), body) if !matches!(body, Body::Ground { .. } | Body::Pool { .. }) => {
                let vertices = instance.model.levels[0].vertices.iter();
                vertices
                    .filter_map(|vertex| rise(instance.world_from_local.transform_point3(vertex.position)))
                    .reduce(f32::max)
            }
            (_, Body::Camera { .. }) => rise(origin).map(|rise| rise + EYE_HEIGHT),
            (_, Body::Light { light }) => rise(origin).map(|rise| rise + light.reach * 0.5),
            _ => rise(origin),
        };
        let lift = lift.ok_or(EngineError::NoGroundUnder(root.id))?;
        Ok(Place { y: rounded(origin + lift).y, ..root.place })
    }

    /// Points on what is left of a boolean group, among which is its lowest.
    fn group_surface(&self, document: &Document, root: &Object, group: &Assembly) -> Vec<Vec3> {
        let members = group.objects().filter_map(|id| document.object(id).ok());
        // A hidden shape cuts nothing, unless the whole group is hidden.
        let shown = members.filter(|member| root.place.hidden || !member.place.hidden);
        let instances = Vec::from_iter(shown.filter_map(|member| self.resources.instance(member)));
        let csg = CsgGroups::of(&instances);
        let in_world =
            |instance: &MeshInstance, point: Vec3| instance.world_from_local.transform_point3(point);
        let positives = instances.iter().filter(|instance| instance.boolean.role == Role::Positive);
        let corners =
            positives.flat_map(|instance| instance.model.corners().map(|corner| in_world(instance, corner)));
        let low = corners.clone().fold(Vec3::MAX, Vec3::min);
        let high = corners.fold(Vec3::MIN, Vec3::max);

        // Vertices give exact corners and tips. Only rays find the faces that cuts have made.
        let mut surface = Vec::new();
        for instance in &instances {
            if instance.boolean.role != Role::Negative {
                let vertices = instance.model.levels[0]
                    .vertices
                    .iter()
                    .map(|vertex| in_world(instance, vertex.position));
                surface.extend(vertices.filter(|&point| csg.keeps(instance, point)));
            }
            for ray in 0..UNDERSIDE_RAYS.pow(2) {
                let cell = Vec2::new((ray % UNDERSIDE_RAYS) as f32, (ray / UNDERSIDE_RAYS) as f32);
                let share = (cell + 0.5) / UNDERSIDE_RAYS as f32;
                let below = low + (high - low) * Vec3::new(share.x, -0.01, share.y);
                let crossings = instance.model.crossings(&instance.world_from_local, below, Vec3::Y);
                surface.extend(
                    crossings.map(|away| below + Vec3::Y * away).find(|&point| csg.keeps(instance, point)),
                );
            }
        }
        surface
    }
}
