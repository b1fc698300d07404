//! The slow parts of a document's objects, made ahead so that what a frame draws can be read off the document at once.
//!
//! Each resource is stored under a [`Key`] that holds everything that it depends on. To bring a cache up to date is to
//! list the document's keys, take over the resources whose keys are already known, and make the rest. Nothing has to
//! be told of an edit, so undo and opening a file need no code of their own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use burysu_geometry::{Form, Model};
use burysu_scene::{
    Body, Canvas, Datum, Document, Edge, Layer, Level, Material, ModelFile, Object, ObjectId, ObjectKind,
    Place, Specimen, Stroke, Terrain,
};
use burysu_tasks::yield_if_due;
use burysu_terrain::{Heightfield, painted_density};
use burysu_world::{Land, MeshInstance, ObjectMaterial, RenderScene, Shared};

use super::layers::{HostSurface, PlacedLayer};
use super::model_build::ModelOptions;
use super::models::ModelStore;
use crate::error::EngineError;
use crate::terrains::Terrains;

/// All that one slow part depends on. Land is known by its address, which the resource keeps in use.
#[derive(Clone, PartialEq)]
enum Key {
    Model(ModelFile, ModelOptions),
    SecondaryTerrain(Box<Terrain>),
    OnLand(Layer, *const Heightfield, Option<f32>),
    OnModel(Layer, Option<ModelFile>, Place),
    DensityMask(Vec<Arc<Stroke>>, burysu_terrain::Grid),
}

impl Key {
    fn is_model_of(&self, body: &Body) -> bool {
        matches!(self, Self::Model(file, options) if Some(file) == body.model() && *options == ModelOptions::of(body))
    }
}

#[derive(Clone)]
enum Resource {
    /// Its variants; none if its file is damaged.
    Model(Vec<Shared<Model>>),
    SecondaryTerrain(Shared<Model>, Shared<Land>),
    PlacedLayer(Rc<PlacedLayer>),
    DensityMask(Option<Shared<Heightfield>>),
}

/// Models come before the layers that use them.
#[derive(Default)]
pub(crate) struct ResourceCache {
    keys: Vec<(ObjectId, Key)>,
    values: Vec<Resource>,
}

/// The built-in models, each made once.
fn built_in_model(form: Result<Form, Specimen>) -> Shared<Model> {
    thread_local!(static MADE: RefCell<HashMap<Result<Form, Specimen>, Shared<Model>>> = RefCell::default());
    let make = || {
        Shared::new(match form {
            Ok(form) => Model::of_form(form),
            Err(Specimen::Rocks) => burysu_geometry::rock_model(),
            Err(_) => burysu_geometry::flower_model(),
        })
    };
    MADE.with_borrow_mut(|built_in_model| built_in_model.entry(form).or_insert_with(make).clone())
}

/// The fractions that are left are of the host's own range: a model's, or the land's two ends, which stay open.
fn with_levels_as_y(layer: &Layer, datum: Datum) -> Layer {
    let mut layer = layer.clone();
    for level in [&mut layer.rules.from, &mut layer.rules.to] {
        if !matches!(*level, Level::Fraction(share) if layer.on.is_some() || share <= 0.0 || share >= 1.0) {
            *level = Level::Metres(level.y(datum));
        }
    }
    layer
}

/// A further terrain's material with the scene's altitudes in the terrain's own, and woods as thick as the scene's.
fn secondary_material(material: Material, own_datum: Datum, place: &Place, document: &Document) -> Material {
    let own = |level| match level {
        Level::Metres(altitude) => {
            let y = (document.exaggeration().y(altitude) - place.y) / place.scale().y + own_datum.range.0;
            Level::Metres(own_datum.exaggeration.altitude(y))
        }
        fraction => fraction,
    };
    let share = document.terrain().plants.painted_share();
    Material { forest: material.forest * share, scrub: material.scrub * share, ..material.map_levels(own) }
}

fn keys(document: &Document, land: &Land) -> Vec<(ObjectId, Key)> {
    // Copies of a model share one key.
    let mut models = Vec::new();
    for object in document.objects_of(ObjectKind::Model).chain(document.objects_of(ObjectKind::Layer)) {
        if let Some(file) = object.body.model()
            && !models.iter().any(|(_, key): &(_, Key)| key.is_model_of(&object.body))
        {
            models.push((object.id, Key::Model(file.clone(), ModelOptions::of(&object.body))));
        }
    }
    let objects = document.objects_of(ObjectKind::Terrain).chain(document.objects_of(ObjectKind::Layer));
    let others = objects.filter_map(|object| {
        let key = match &object.body {
            Body::Terrain(terrain) if document.is_fixed(object) => {
                let sown = terrain.strokes.iter().filter(|stroke| stroke.brush.canvas() == Canvas::Plants);
                Key::DensityMask(sown.cloned().collect(), land.main.field.grid.with_resolution(1025))
            }
            Body::Terrain(terrain) => {
                let mut shape = Box::new(terrain.shape());
                shape.surround.edge = Edge::Block;
                Key::SecondaryTerrain(shape)
            }
            Body::Layer(layer) => match layer.on.and_then(|id| document.object(id).ok()) {
                Some(host) => Key::OnModel(
                    with_levels_as_y(layer, land.datum),
                    host.body.model().cloned(),
                    Place { hidden: false, locked: false, ..host.place },
                ),
                None => Key::OnLand(
                    with_levels_as_y(layer, land.datum),
                    Arc::as_ptr(&land.main.field),
                    document.water().map(|sea| sea.level.y(land.datum)),
                ),
            },
            _ => return None,
        };
        Some((object.id, key))
    });
    models.into_iter().chain(others).collect()
}

impl ResourceCache {
    pub fn fits(&self, document: &Document, land: &Land) -> bool {
        self.keys == keys(document, land)
    }

    /// Takes what it can from earlier caches.
    pub async fn of(
        document: &Document,
        land: &Land,
        terrains: &Terrains,
        models: &ModelStore,
        earlier: &[&Self],
    ) -> Result<Self, EngineError> {
        let mut cache = Self::default();
        for (id, key) in keys(document, land) {
            let known = earlier
                .iter()
                .copied()
                .chain([&cache])
                .flat_map(|each| each.keys.iter().zip(&each.values))
                .find(|((_, known), _)| *known == key);
            let resource = match (known.map(|(_, resource)| resource.clone()), &key) {
                (Some(resource), _) => resource,
                (_, Key::Model(file, options)) => {
                    let built = models.load(document, file, *options).await?;
                    Resource::Model(built.map(|built| built.variants.clone()).unwrap_or_default())
                }
                (_, Key::SecondaryTerrain(shape)) => {
                    let land = terrains.secondary(document, shape).await?;
                    Resource::SecondaryTerrain(
                        Shared::new(burysu_geometry::secondary_terrain_model(
                            &land.main.field,
                            land.datum.range.0,
                        )),
                        Shared::new(land),
                    )
                }
                (_, Key::DensityMask(strokes, grid)) => Resource::DensityMask(
                    painted_density(strokes, *grid)
                        .map(|heights| Shared::new(Heightfield { grid: *grid, heights })),
                ),
                (_, Key::OnLand(layer, _, sea)) => {
                    cache
                        .place_layer(document, id, layer, HostSurface::Land(land.main.field.clone(), *sea))
                        .await
                }
                (_, Key::OnModel(layer, _, place)) => {
                    match layer.on.and_then(|host| cache.imported(document.object(host).ok()?)) {
                        Some(model) => {
                            cache.place_layer(document, id, layer, HostSurface::Model(model, *place)).await
                        }
                        None => Resource::Model(Vec::new()),
                    }
                }
            };
            cache.keys.push((id, key));
            cache.values.push(resource);
            yield_if_due().await;
        }
        Ok(cache)
    }

    async fn place_layer(
        &self,
        document: &Document,
        id: ObjectId,
        layer: &Layer,
        host: HostSurface,
    ) -> Resource {
        let models =
            match (layer.rules.specimen, document.object(id).map_or(&[][..], |own| self.variants(own))) {
                (Specimen::Model, own @ [_, ..]) => own.to_vec(),
                (Specimen::Model | Specimen::Flowers, _) => vec![built_in_model(Err(Specimen::Flowers))],
                (Specimen::Rocks, _) => vec![built_in_model(Err(Specimen::Rocks))],
                (Specimen::Mixed, _) => {
                    vec![built_in_model(Err(Specimen::Flowers)), built_in_model(Err(Specimen::Rocks))]
                }
            };
        let layout = layer.layout.as_ref().and_then(|id| document.asset(id)).map(|asset| asset.bytes());
        Resource::PlacedLayer(Rc::new(PlacedLayer::of(layer, layout, host, models).await))
    }

    fn resources_of(&self, id: ObjectId) -> impl Iterator<Item = &Resource> {
        self.keys
            .iter()
            .zip(&self.values)
            .filter(move |((owner, _), _)| *owner == id)
            .map(|(_, resource)| resource)
    }

    fn imported(&self, object: &Object) -> Option<Shared<Model>> {
        self.variants(object).first().cloned()
    }

    fn variants(&self, object: &Object) -> &[Shared<Model>] {
        match self
            .keys
            .iter()
            .position(|(_, key)| key.is_model_of(&object.body))
            .map(|index| &self.values[index])
        {
            Some(Resource::Model(variants)) => variants,
            _ => &[],
        }
    }

    pub fn placed_layer(&self, id: ObjectId) -> Option<&Rc<PlacedLayer>> {
        self.resources_of(id).find_map(|resource| {
            if let Resource::PlacedLayer(placed) = resource { Some(placed) } else { None }
        })
    }

    /// An object as geometry, if it has any and that is ready.
    pub fn instance(&self, object: &Object) -> Option<MeshInstance> {
        let shaped = |form| Some((built_in_model(Ok(form)), ObjectMaterial::Finish(*object.body.finish()?)));
        let (model, material) = match &object.body {
            Body::Sphere(_) => shaped(Form::Sphere)?,
            Body::Cube(_) => shaped(Form::Cube)?,
            Body::Cylinder(_) => shaped(Form::Cylinder)?,
            Body::Cone(_) => shaped(Form::Cone)?,
            Body::Torus(_) => shaped(Form::Torus)?,
            Body::Ground { .. } => shaped(Form::Plane)?,
            Body::Pool { water } => (built_in_model(Ok(Form::Disc)), ObjectMaterial::Pool(*water)),
            Body::Model { finish, .. } => (self.imported(object)?, ObjectMaterial::Finish(*finish)),
            Body::Terrain(terrain) => match self.resources_of(object.id).next()? {
                Resource::SecondaryTerrain(model, land) => (
                    model.clone(),
                    ObjectMaterial::Land(land.clone(), terrain.material.into(), terrain.dip()),
                ),
                _ => return None,
            },
            Body::Water { .. } | Body::Light { .. } | Body::Camera { .. } | Body::Layer(_) => return None,
        };
        Some(MeshInstance {
            model,
            world_from_local: object.place.world_from_local(),
            material,
            boolean: object.body.boolean().copied().unwrap_or_default(),
        })
    }

    /// The document may have moved on since the cache was made; whatever is not ready is left out.
    pub fn render_scene(&self, document: &Document) -> RenderScene {
        let density_mask = self.values.iter().find_map(|resource| {
            if let Resource::DensityMask(field) = resource { field.clone() } else { None }
        });
        let mut scene = RenderScene { density_mask, ..RenderScene::default() };
        for object in document.objects().iter().filter(|object| !object.place.hidden) {
            scene.instances.extend(self.instance(object).map(|mut instance| {
                if let ObjectMaterial::Land(land, material, _) = &mut instance.material {
                    **material = secondary_material(**material, land.datum, &object.place, document);
                }
                instance
            }));
            match &object.body {
                Body::Light { light } => scene.lamps.push((object.place.position(), *light)),
                Body::Layer(layer)
                    if layer.on.map_or(document.shows_terrain(), |id| {
                        document.object(id).is_ok_and(|host| !host.place.hidden)
                    }) =>
                {
                    scene.batches.extend(
                        self.placed_layer(object.id).into_iter().flat_map(|placed| placed.batches.clone()),
                    );
                }
                _ => {}
            }
        }
        scene
    }
}
