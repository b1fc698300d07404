//! The water and the objects, as an export takes them.

use std::rc::Rc;

use burysu_export::{Coat, Picture, Shape, Thing};
use burysu_formats::FormatError;
use burysu_gpu::{Joints, Land, Look, Prop, Renderer, Tier};
use burysu_scene::{Document, Place, Role};
use burysu_solids::{Form, Model};
use glam::{Vec2, Vec3};

use crate::EngineError;
use crate::lands::Lands;
use crate::plants::view_of;

impl Lands {
    /// The sea and any ground plane end where the terrain, of this `extent`, does.
    pub(super) async fn things(
        &self,
        document: &Document,
        sea: Option<f32>,
        extent: Vec2,
    ) -> Result<Vec<Thing>, EngineError> {
        let wardrobe = self.sight(document).await?.wardrobe;
        let joints = Joints::of(&wardrobe.cast(document).props);
        let mut things = Vec::from_iter(document.water().zip(sea).map(|(water, level)| Thing {
            name: "water".to_owned(),
            place: Place::default().at(Vec3::Y * level),
            shape: Shape::sheet(extent, (*water).into()),
        }));
        let mut made: Vec<(Prop, Shape)> = Vec::new();
        for object in document.objects().iter().filter(|object| !object.place.hidden) {
            let Some(prop) = wardrobe.prop(object) else { continue };
            let is_alike = |(other, _): &&(Prop, Shape)| {
                other.model == prop.model
                    && other.look == prop.look
                    && [other, &prop].iter().all(|each| each.boolean.role == Role::Neutral)
            };
            let shape = match made.iter().find(is_alike) {
                Some((_, shape)) => shape.clone(),
                None => self.shape(document, &prop, &joints, extent).await?,
            };
            let place = if prop.model.form == Some(Form::Plane) {
                Place::default().at(object.place.position())
            } else {
                object.place
            };
            made.push((prop, shape.clone()));
            things.extend((!shape.is_empty()).then(|| Thing { name: object.name.clone(), place, shape }));
        }
        Ok(things)
    }

    async fn shape(
        &self,
        document: &Document,
        prop: &Prop,
        joints: &Joints,
        extent: Vec2,
    ) -> Result<Shape, EngineError> {
        let mesh = &prop.model.levels[0];
        Ok(match &prop.look {
            Look::Finish(finish) if prop.model.form == Some(Form::Plane) => {
                Shape::sheet(extent, (*finish).into())
            }
            Look::Finish(finish) if prop.boolean.role != Role::Neutral => {
                let mut kept =
                    mesh.trimmed(|point| joints.keeps(prop, prop.world_from_local.transform_point3(point)));
                if prop.boolean.role == Role::Negative {
                    kept.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
                }
                Shape::of(&kept, (*finish).into(), &[])
            }
            Look::Finish(finish) => Shape::of(mesh, (*finish).into(), &pictures(&prop.model)?),
            Look::Pool(water) => Shape::of(mesh, (*water).into(), &[]),
            Look::Land(land, material, dip) => {
                let (mut renderer, sides) =
                    (Renderer::new(&self.device().await?.gpu, Tier::Low), land.main.field.grid.sides());
                renderer.set_land(Rc::new(Land::clone(land)));
                let chart = renderer.chart(&view_of(document), Some((**material, *dip)), sides).await?;
                Shape::of(mesh, Coat::default(), &[Picture::opaque(sides, &chart.colours)?])
            }
        })
    }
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
