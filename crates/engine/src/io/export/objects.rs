//! The sea and the objects, as an export takes them.

use std::rc::Rc;

use burysu_export::{ExportMesh, MeshObject, PartPictures, PbrMaterial, Picture, Purpose, Support};
use burysu_geometry::Form;
use burysu_gpu::Tier;
use burysu_scene::{Document, Place, Role, Stuff};
use burysu_tasks::yield_if_due;
use burysu_terrain::Window;
use burysu_world::bake::splat_map;
use burysu_world::{CsgGroups, Land, MeshInstance, ObjectMaterial, RenderScene, World};
use glam::{Vec2, Vec3};

use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::plants::view_of;

/// The sea and any ground plane end where the land, of this `extent`, does.
pub(super) async fn mesh_objects(
    loader: &SceneLoader,
    document: &Document,
    sea: Option<f32>,
    extent: Vec2,
) -> Result<Vec<MeshObject>, EngineError> {
    let resources = loader.query(document).await?.resources;
    let shown = document.objects().iter().filter(|object| !object.place.hidden);
    let objects = Vec::from_iter(shown.filter(|object| resources.instance(object).is_some()));
    let csg = CsgGroups::of(&resources.render_scene(document, None).instances);
    let mut meshes = Vec::from_iter(document.water().zip(sea).map(|(water, level)| MeshObject {
        name: "water".to_owned(),
        place: Place::default().at(Vec3::Y * level),
        shape: ExportMesh::sheet(extent, (*water).into()),
        support: Support::None,
        purpose: Purpose::Sea,
    }));
    let mut made: Vec<(&MeshInstance, ExportMesh)> = Vec::new();
    for face in csg.faces() {
        let instance = &face.instance;
        let Some(&object) = objects.get(face.index) else {
            meshes.push(MeshObject {
                name: "bridge".to_owned(),
                place: Place::default().at(instance.world_from_local.translation.into()),
                shape: shape_of(loader, document, instance, extent).await?,
                support: Support::None,
                purpose: Purpose::Solid,
            });
            continue;
        };
        let is_alike = |(other, _): &&(&MeshInstance, ExportMesh)| {
            other.model == instance.model && other.material == instance.material
        };
        let (shape, support) = match &instance.material {
            ObjectMaterial::Finish(finish) if instance.boolean.role != Role::Neutral => {
                yield_if_due().await;
                (
                    ExportMesh::of(&csg.mesh(face), (*finish).into(), &[]),
                    Support::Group(instance.boolean.group),
                )
            }
            material => {
                let support = match (material, instance.model.form) {
                    (_, Some(Form::Plane | Form::Disc)) => Support::None,
                    (ObjectMaterial::Land(..), _) => Support::Terrain(object.id),
                    _ => Support::Object(object.id),
                };
                match made.iter().find(is_alike) {
                    Some((_, shape)) => (shape.clone(), support),
                    None => {
                        let shape = shape_of(loader, document, instance, extent).await?;
                        made.push((instance, shape.clone()));
                        (shape, support)
                    }
                }
            }
        };
        let place = if instance.model.form == Some(Form::Plane) {
            Place::default().at(object.place.position())
        } else {
            object.place
        };
        meshes.extend((!shape.is_empty()).then(|| MeshObject {
            name: object.name.clone(),
            place,
            shape,
            support,
            purpose: if matches!(instance.material, ObjectMaterial::Pool(_)) {
                Purpose::Scenery
            } else {
                Purpose::Solid
            },
        }));
    }
    Ok(meshes)
}

async fn shape_of(
    loader: &SceneLoader,
    document: &Document,
    instance: &MeshInstance,
    extent: Vec2,
) -> Result<ExportMesh, EngineError> {
    let mesh = &instance.model.levels[0];
    Ok(match &instance.material {
        ObjectMaterial::Finish(finish) if instance.model.form == Some(Form::Plane) => {
            ExportMesh::sheet(extent, (*finish).into())
        }
        ObjectMaterial::Finish(finish) => {
            // Any finish but the plain one takes the maps' place.
            ExportMesh::of(
                mesh,
                (*finish).into(),
                &PartPictures::of_model(&instance.model, finish.stuff == Stuff::Matte),
            )
        }
        ObjectMaterial::Pool(water) => ExportMesh::of(mesh, (*water).into(), &[]),
        ObjectMaterial::Land(land, own) => {
            let mut world = World::new(&*loader.device.open().await?, Tier::Low);
            let sides = land.main.field.grid.sides();
            world.set_land(Rc::new(Land::clone(land)));
            world.set_scene(RenderScene { material_layers: own.layers.clone(), ..RenderScene::default() });
            let view = view_of(document).with_material(own.material, own.dip);
            let maps = splat_map(&world, &view, (sides, Window::whole(sides)), 1.0, false).await?;
            ExportMesh::of(mesh, PbrMaterial::default(), &[Picture::jpeg(None, sides, maps.colours).into()])
        }
    })
}
