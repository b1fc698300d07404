//! glTF files into a document's assets, and out of them as models.

use std::collections::BTreeMap;
use std::io;

use burysu_formats::{MeshScene, read_painted_scene};
use burysu_scene::{Asset, AssetId, Colour, Document, ModelFile};
use burysu_solids::{Mesh, Model, Vertex};
use glam::{DMat3, Vec3};

use crate::EngineError;

/// Gives the bytes of a file that a line names, or of a sibling that this file names.
pub(crate) type Files = Box<dyn Fn(&str, Option<&str>) -> io::Result<Vec<u8>>>;

const MOST_TRIANGLES: usize = 2_000_000;
/// A document must stay small enough to be opened again.
const MOST_BYTES: usize = 128 << 20;

pub(crate) struct Imported {
    pub file: ModelFile,
    pub assets: Vec<Asset>,
    pub model: Model,
    pub warnings: Vec<String>,
}

pub(super) fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(super) fn import_model(name: &str, files: &Files) -> Result<Imported, EngineError> {
    let main = Asset::new(files(name, None).map_err(|error| EngineError::Input(error.to_string()))?);
    let (mut siblings, mut assets) = (BTreeMap::new(), vec![main.clone()]);
    let scene = read_painted_scene(main.bytes(), |path| {
        let bytes = files(name, Some(path))?;
        let asset = Asset::new(bytes.clone());
        siblings.insert(path.to_owned(), asset.id().clone());
        assets.push(asset);
        Ok(bytes)
    })?;
    if assets.iter().map(|asset| asset.bytes().len()).sum::<usize>() > MOST_BYTES {
        return Err(EngineError::Input(format!("a scene takes models of up to {} MiB", MOST_BYTES >> 20)));
    }
    let file = ModelFile { name: base_name(name).to_owned(), file: main.id().clone(), siblings };
    Ok(Imported { file, assets, model: joined(&scene)?, warnings: scene.warnings })
}

pub(crate) fn load_model(document: &Document, file: &ModelFile) -> Result<Model, EngineError> {
    let bytes = |id: &AssetId| document.asset(id).map(Asset::bytes);
    let sibling = |path: &str| {
        file.siblings.get(path).and_then(bytes).map(<[u8]>::to_vec).ok_or(io::ErrorKind::NotFound.into())
    };
    joined(&read_painted_scene(bytes(&file.file).unwrap_or_default(), sibling)?)
}

/// All of a file's parts as one mesh.
fn joined(scene: &MeshScene) -> Result<Model, EngineError> {
    let size = |mesh: &burysu_formats::Mesh| mesh.triangles.len().max(mesh.positions.len() / 3);
    let count: usize = scene.instances.iter().map(|instance| size(&scene.meshes[instance.mesh])).sum();
    if count > MOST_TRIANGLES {
        return Err(EngineError::Input(format!(
            "it has {count} triangles, and a scene takes models of up to {MOST_TRIANGLES}"
        )));
    }
    let mut whole = Mesh::default();
    for instance in &scene.instances {
        let (mesh, paint, matrix) =
            (&scene.meshes[instance.mesh], &scene.paints[instance.mesh], instance.world_from_local);
        let for_normals = DMat3::from_mat4(matrix).inverse().transpose();
        let vertex = |index: usize, normal: Vec3| {
            let position = matrix.transform_point3(mesh.positions[index].as_dvec3()).as_vec3();
            let mut vertex = Vertex::new(
                position,
                (for_normals * normal.as_dvec3()).normalize_or_zero().as_vec3(),
                paint.colours[index],
            );
            if let Some((picture, places)) = &paint.picture {
                (vertex.picture, vertex.in_picture, vertex.colour[3]) =
                    (*picture as f32, places[index], 255 * u8::from(paint.is_cut_out));
            }
            vertex
        };
        let first = whole.vertices.len() as u32;
        let mut triangles = mesh.triangles.clone();
        match &mesh.normals {
            Some(normals) => whole
                .vertices
                .extend(normals.iter().enumerate().map(|(index, &normal)| vertex(index, normal))),
            // Without normals, glTF asks for flat faces.
            None => {
                for triangle in &mut triangles {
                    let [one, two, three] = triangle.map(|index| mesh.positions[index as usize]);
                    let own = whole.vertices.len() as u32 - first;
                    whole
                        .vertices
                        .extend(triangle.map(|index| vertex(index as usize, (two - one).cross(three - one))));
                    *triangle = [own, own + 1, own + 2];
                }
            }
        }
        let order = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        whole.triangles.extend(triangles.iter().map(|triangle| order.map(|corner| first + triangle[corner])));
    }
    let roots: [u8; 256] =
        std::array::from_fn(|level| (Colour(level as u32).linear()[2].sqrt() * 255.0).round() as u8);
    let rooted = |&[red, green, blue, alpha]: &[u8; 4]| {
        [roots[usize::from(red)], roots[usize::from(green)], roots[usize::from(blue)], alpha]
    };
    let model = Model::simplifying(
        whole,
        scene.pictures.iter().map(|picture| picture.pixels.iter().map(rooted).collect()).collect(),
    );
    match (1e-6..1e9).contains(&model.size().length())
        && model.bounds.iter().all(|corner| corner.length() < 1e9)
    {
        true => Ok(model),
        false => Err(EngineError::Input("its triangles have no size, or lie too far out".to_owned())),
    }
}
