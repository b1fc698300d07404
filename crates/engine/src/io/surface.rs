//! What a scene without a terrain offers to scatter on.

use burysu_geometry::{Form, Mesh};
use burysu_scatter::MeshPart;
use burysu_scene::{Document, Role};
use burysu_world::CsgGroups;
use glam::{DMat4, Vec3};

use crate::error::EngineError;
use crate::loader::SceneLoader;

/// The triangles of one object.
pub struct ObjectMesh {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    world_from_local: DMat4,
}

impl ObjectMesh {
    fn of(mesh: &Mesh, world_from_local: DMat4) -> Self {
        let outward = |&[a, b, c]: &[u32; 3]| {
            let [first, second, third] = [a, b, c].map(|at| mesh.vertices[at as usize]);
            let face = (second.position - first.position).cross(third.position - first.position);
            if face.dot(first.normal + second.normal + third.normal) < 0.0 { [a, c, b] } else { [a, b, c] }
        };
        Self {
            positions: mesh.vertices.iter().map(|vertex| vertex.position).collect(),
            triangles: mesh.triangles.iter().map(outward).collect(),
            world_from_local,
        }
    }

    pub fn part(&self) -> MeshPart<'_> {
        let Self { positions, triangles, world_from_local } = self;
        MeshPart { positions, triangles, world_from_local: *world_from_local, density: None }
    }
}

/// The shapes, models and further terrains that the scene shows. Water and endless ground are not among them.
pub(crate) async fn object_meshes(
    loader: &SceneLoader,
    document: &Document,
) -> Result<Vec<ObjectMesh>, EngineError> {
    let csg = CsgGroups::of(&loader.query(document).await?.resources.render_scene(document, None).instances);
    let solid =
        csg.faces().iter().filter(|face| !matches!(face.instance.model.form, Some(Form::Plane | Form::Disc)));
    let meshes = solid.map(|face| {
        let world_from_local = face.instance.world_from_local.as_daffine3().into();
        match face.instance.boolean.role {
            Role::Neutral => ObjectMesh::of(&face.instance.model.levels[0], world_from_local),
            _ => ObjectMesh::of(&csg.mesh(face), world_from_local),
        }
    });
    Ok(meshes.collect())
}
