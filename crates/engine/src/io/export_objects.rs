//! The water and the objects, as an export takes them.

use std::rc::Rc;

use burysu_export::{MeshObject, PbrMaterial, Picture, Shape, Support};
use burysu_formats::FormatError;
use burysu_geometry::{Form, Model};
use burysu_gpu::{Joints, Land, Look, Prop, Renderer, Tier};
use burysu_scene::{Document, Place, Role};
use burysu_tasks::yield_if_due;
use glam::{Vec2, Vec3};

use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::plants::view_of;

/// The sea and any ground plane end where the terrain, of this `extent`, does.
pub(super) async fn mesh_objects(
    loader: &SceneLoader,
    document: &Document,
    sea: Option<f32>,
    extent: Vec2,
) -> Result<Vec<MeshObject>, EngineError> {
    let resources = loader.query(document).await?.resources;
    let shown = document.objects().iter().filter(|object| !object.place.hidden);
    let objects = Vec::from_iter(shown.filter(|object| resources.prop(object).is_some()));
    let joints = Joints::of(&resources.cast(document).props);
    let mut meshes = Vec::from_iter(document.water().zip(sea).map(|(water, level)| MeshObject {
        name: "water".to_owned(),
        place: Place::default().at(Vec3::Y * level),
        shape: Shape::sheet(extent, (*water).into()),
        support: Support::None,
    }));
    let mut made: Vec<(&Prop, Shape)> = Vec::new();
    for face in joints.faces() {
        let object = objects[face.index];
        let prop = &face.prop;
        let is_alike = |(other, _): &&(&Prop, Shape)| other.model == prop.model && other.look == prop.look;
        let (shape, support) = match &prop.look {
            Look::Finish(finish) if prop.boolean.role != Role::Neutral => {
                yield_if_due().await;
                (Shape::of(&joints.mesh(face), (*finish).into(), &[]), Support::Group(prop.boolean.group))
            }
            look => {
                let support = match (look, prop.model.form) {
                    (_, Some(Form::Plane | Form::Disc)) => Support::None,
                    (Look::Land(..), _) => Support::Terrain(object.id),
                    _ => Support::Object(object.id),
                };
                match made.iter().find(is_alike) {
                    Some((_, shape)) => (shape.clone(), support),
                    None => {
                        let shape = shape_of(loader, document, prop, extent).await?;
                        made.push((prop, shape.clone()));
                        (shape, support)
                    }
                }
            }
        };
        let place = if prop.model.form == Some(Form::Plane) {
            Place::default().at(object.place.position())
        } else {
            object.place
        };
        meshes.extend((!shape.is_empty()).then(|| MeshObject {
            name: object.name.clone(),
            place,
            shape,
            support,
        }));
    }
    Ok(meshes)
}

async fn shape_of(
    loader: &SceneLoader,
    document: &Document,
    prop: &Prop,
    extent: Vec2,
) -> Result<Shape, EngineError> {
    let mesh = &prop.model.levels[0];
    Ok(match &prop.look {
        Look::Finish(finish) if prop.model.form == Some(Form::Plane) => {
            Shape::sheet(extent, (*finish).into())
        }
        Look::Finish(finish) => Shape::of(mesh, (*finish).into(), &pictures(&prop.model)?),
        Look::Pool(water) => Shape::of(mesh, (*water).into(), &[]),
        Look::Land(land, material, dip) => {
            let mut renderer = Renderer::new(&*loader.device.open().await?, Tier::Low);
            let sides = land.main.field.grid.sides();
            renderer.set_land(Rc::new(Land::clone(land)));
            let chart = renderer.chart(&view_of(document), Some((**material, *dip)), sides).await?;
            Shape::of(mesh, PbrMaterial::default(), &[Picture::opaque(sides, &chart.colours)?])
        }
    })
}

/// Those of its finest level, which come first.
pub(super) fn pictures(model: &Model) -> Result<Vec<Picture>, FormatError> {
    model
        .pictures
        .iter()
        .take(model.levels[0].pictures().len())
        .map(|roots| Picture::of_model(roots))
        .collect()
}
