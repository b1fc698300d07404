//! The slow parts of a document's objects, made ahead so that what a frame draws can be read off the document at once.
//!
//! Each resource is stored under a [`Key`] that holds everything that it depends on. To bring a cache up to date is to
//! list the document's keys, take over the resources whose keys are already known, and make the rest. Nothing has to
//! be told of an edit, so undo and opening a file need no code of their own.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use burysu_formats::TilingPicture;
use burysu_geometry::{Form, Model};
use burysu_scene::{
    AssetId, Body, Canvas, Colour, Datum, Document, Edge, Feature, Finish, ItemId, Layer, Level, Material,
    ModelFile, Object, ObjectId, ObjectKind, PictureRole, Place, Season, Specimen, Stroke, Terrain, Tint,
};
use burysu_tasks::yield_if_due;
use burysu_terrain::{Bridge, Grid, Heightfield, MaskGraph, Roughness, painted_density};
use burysu_world::{
    Land, LandMaterial, LayerList, MaskWeights, MeshInstance, ObjectMaterial, RenderScene, Shared,
};
use glam::Affine3A;

use super::layers::{HostSurface, PlacedLayer};
use super::model_build::ModelOptions;
use super::models::ModelStore;
use super::surroundings::Surroundings;
use crate::error::EngineError;
use crate::masks::{CLEARED, MaskRequest};
use crate::pictures::{PictureStore, tiling_pictures};
use crate::terrains::Terrains;

/// What makes the resources.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub terrains: &'a Terrains,
    pub models: &'a ModelStore,
    pub pictures: &'a PictureStore,
}

/// All that one slow part depends on. Land is known by its address, which the resource keeps in use.
#[derive(Clone, PartialEq)]
enum Key {
    Model(ModelFile, ModelOptions),
    SecondaryTerrain(Box<Terrain>),
    OnLand(Layer, *const Heightfield, Roughness, Option<MaskGraph>, Vec<Feature>),
    OnModel(Layer, Option<ModelFile>, Place),
    DensityMask(Vec<Arc<Stroke>>, Grid),
    Mask(MaskRequest, MaskedLand),
    Picture(AssetId, PictureRole),
    Bridges(Vec<Bridge>),
}

/// All that a mask depends on of the land that it lies on.
#[derive(Clone, PartialEq)]
enum MaskedLand {
    /// Each ring's grid, and its heights if the mask reads them.
    Main(Vec<(Grid, Option<*const Heightfield>)>),
    Secondary(Box<Terrain>),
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
    Mask {
        weights: MaskWeights,
        /// Kept in use, since the key knows them by their addresses.
        _heights: Vec<Arc<Heightfield>>,
    },
    /// None if its file is damaged.
    Picture(Option<Shared<TilingPicture>>),
    Bridges(Vec<MeshInstance>),
}

/// Models and masks come before the layers that use them, and a further terrain before its masks.
#[derive(Default)]
pub(crate) struct ResourceCache {
    keys: Vec<(ObjectId, Key)>,
    values: Vec<Resource>,
}

/// The models that need no file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BuiltIn {
    Shape(Form),
    Rock,
    Flower,
}

impl BuiltIn {
    /// Each is made once.
    fn model(self) -> Shared<Model> {
        thread_local!(static MADE: RefCell<HashMap<BuiltIn, Shared<Model>>> = RefCell::default());
        let make = || {
            Shared::new(match self {
                Self::Shape(form) => Model::of_form(form),
                Self::Rock => burysu_geometry::rock_model(),
                Self::Flower => burysu_geometry::flower_model(),
            })
        };
        MADE.with_borrow_mut(|made| made.entry(self).or_insert_with(make).clone())
    }
}

fn bridge_instance(bridge: &Bridge, land: &Land) -> MeshInstance {
    MeshInstance {
        model: Shared::new(burysu_geometry::bridge_model(bridge, |place| land.height(place))),
        world_from_local: Affine3A::from_translation(bridge.deck[0]),
        material: ObjectMaterial::Finish(Finish { colour: Colour::WHITE, ..Finish::default() }),
        boolean: Default::default(),
    }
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

/// A terrain object's land, or its painted plants if it is the main one, and then its masks and pictures.
fn terrain_keys(
    document: &Document,
    object: &Object,
    land: &Land,
    tint: Option<Tint>,
) -> Vec<(ObjectId, Key)> {
    let Body::Terrain(terrain) = &object.body else { return Vec::new() };
    let secondary = (!document.is_fixed(object)).then(|| {
        let mut shape = Box::new(terrain.shape());
        shape.surround.edge = Edge::Block;
        shape
    });
    let own = secondary.clone().map(Key::SecondaryTerrain).unwrap_or_else(|| {
        let sown = terrain.strokes.iter().filter(|stroke| stroke.brush.canvas() == Canvas::Plants);
        Key::DensityMask(sown.cloned().collect(), land.main.field.grid.with_resolution(1025))
    });
    let mask = |request: MaskRequest| {
        let reads_land = request.graph.depends_on_land();
        let rings =
            land.layers().map(|ring| (ring.field.grid, reads_land.then_some(Arc::as_ptr(&ring.field))));
        let masked =
            secondary.clone().map_or_else(|| MaskedLand::Main(rings.collect()), MaskedLand::Secondary);
        Key::Mask(request, masked)
    };
    let tint = tint.filter(|tint| tint.terrain == object.id).map(|tint| tint.mask);
    let masks = MaskRequest::all(document, object, tint).into_iter().map(mask);
    let pictures = tiling_pictures(terrain).map(|(asset, role)| Key::Picture(asset.clone(), role));
    [own].into_iter().chain(masks).chain(pictures).map(|key| (object.id, key)).collect()
}

fn keys(document: &Document, land: &Land, tint: Option<Tint>) -> Vec<(ObjectId, Key)> {
    // Copies of a model share one key.
    let mut models = Vec::new();
    for object in document.objects_of(ObjectKind::Model).chain(document.objects_of(ObjectKind::Layer)) {
        if let Some(file) = object.body.model()
            && !models.iter().any(|(_, key): &(_, Key)| key.is_model_of(&object.body))
        {
            models.push((object.id, Key::Model(file.clone(), ModelOptions::of(&object.body))));
        }
    }
    let terrains = document
        .objects_of(ObjectKind::Terrain)
        .flat_map(|object| terrain_keys(document, object, land, tint));
    let features = document.features();
    let layers = document.objects_of(ObjectKind::Layer).filter_map(|object| {
        let key = match &object.body {
            Body::Layer(layer) => match layer.on.and_then(|id| document.object(id).ok()) {
                Some(host) => Key::OnModel(
                    with_levels_as_y(layer, land.datum),
                    host.body.model().cloned(),
                    Place { hidden: false, locked: false, ..host.place },
                ),
                None => Key::OnLand(
                    with_levels_as_y(layer, land.datum),
                    Arc::as_ptr(&land.main.field),
                    Roughness::of(document, land.datum),
                    layer.rules.mask.map(|mask| MaskGraph::of(&document.with_features(), mask)),
                    // It keeps out of some features, and may follow one.
                    Vec::from_iter(
                        features
                            .iter()
                            .filter(|own| own.keeps_clear() || Some(own.id) == layer.rules.along)
                            .cloned(),
                    ),
                ),
            },
            _ => return None,
        };
        Some((object.id, key))
    });
    let bridges =
        Some(land.main.earthworks.bridges()).filter(|own| !own.is_empty() && document.shows_terrain());
    let bridges = document.main(ObjectKind::Terrain).zip(bridges.map(|own| Key::Bridges(own.to_vec())));
    models.into_iter().chain(terrains).chain(layers).chain(bridges).collect()
}

impl ResourceCache {
    pub fn fits(&self, document: &Document, land: &Land, tint: Option<Tint>) -> bool {
        self.keys == keys(document, land, tint)
    }

    /// Takes what it can from earlier caches.
    pub async fn of(
        document: &Document,
        land: &Land,
        tint: Option<Tint>,
        sources: Sources<'_>,
        earlier: &[&Self],
    ) -> Result<Self, EngineError> {
        Self::with_keys(keys(document, land, tint), document, land, sources, earlier).await
    }

    /// Only what [`Self::ground_scene`] needs.
    pub async fn of_ground(
        document: &Document,
        land: &Land,
        sources: Sources<'_>,
    ) -> Result<Self, EngineError> {
        let main = document.objects_of(ObjectKind::Terrain).filter(|object| document.is_fixed(object));
        let keys = main.flat_map(|object| terrain_keys(document, object, land, None)).collect();
        Self::with_keys(keys, document, land, sources, &[]).await
    }

    async fn with_keys(
        keys: Vec<(ObjectId, Key)>,
        document: &Document,
        land: &Land,
        Sources { terrains, models, pictures }: Sources<'_>,
        earlier: &[&Self],
    ) -> Result<Self, EngineError> {
        let mut cache = Self::default();
        for (id, key) in keys {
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
                (_, Key::Bridges(bridges)) => {
                    Resource::Bridges(bridges.iter().map(|bridge| bridge_instance(bridge, land)).collect())
                }
                (_, Key::DensityMask(strokes, grid)) => Resource::DensityMask(
                    painted_density(strokes, *grid)
                        .map(|heights| Shared::new(Heightfield { grid: *grid, heights })),
                ),
                (_, Key::Mask(request, _)) => {
                    let land = cache.secondary_terrain(id).map_or(land, |(_, land)| land);
                    Resource::Mask {
                        weights: request.weights(terrains, document, document.object(id)?, land).await?,
                        _heights: land.layers().map(|ring| ring.field.clone()).collect(),
                    }
                }
                (_, Key::Picture(asset, role)) => {
                    Resource::Picture(pictures.load(document, asset, *role).await?.ok())
                }
                (_, Key::OnLand(layer, _, roughness, _, features)) => {
                    cache
                        .place_layer(
                            document,
                            id,
                            layer,
                            HostSurface::of(land, *roughness),
                            &Surroundings::of(&layer.rules, features, land),
                        )
                        .await
                }
                (_, Key::OnModel(layer, _, place)) => {
                    match layer.on.and_then(|host| cache.imported(document.object(host).ok()?)) {
                        Some(model) => {
                            cache
                                .place_layer(
                                    document,
                                    id,
                                    layer,
                                    HostSurface::Model(model, *place),
                                    &Surroundings::default(),
                                )
                                .await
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
        surroundings: &Surroundings,
    ) -> Resource {
        let models =
            match (layer.rules.specimen, document.object(id).map_or(&[][..], |own| self.variants(own))) {
                (Specimen::Model, own @ [_, ..]) => own.to_vec(),
                (Specimen::Model | Specimen::Flowers, _) => vec![BuiltIn::Flower.model()],
                (Specimen::Rocks, _) => vec![BuiltIn::Rock.model()],
                (Specimen::Mixed, _) => {
                    vec![BuiltIn::Flower.model(), BuiltIn::Rock.model()]
                }
            };
        let layout = layer.layout.as_ref().and_then(|id| document.asset(id)).map(|asset| asset.bytes());
        let mask = layer.rules.mask.and_then(|mask| self.mask(document.main(ObjectKind::Terrain)?, mask));
        let mask = mask.as_ref().map(|rings| &rings[0]);
        Resource::PlacedLayer(Rc::new(PlacedLayer::of(layer, layout, host, mask, surroundings, models).await))
    }

    fn resources_of(&self, id: ObjectId) -> impl Iterator<Item = &Resource> {
        self.keys
            .iter()
            .zip(&self.values)
            .filter(move |((owner, _), _)| *owner == id)
            .map(|(_, resource)| resource)
    }

    fn secondary_terrain(&self, id: ObjectId) -> Option<(&Shared<Model>, &Shared<Land>)> {
        match self.resources_of(id).next()? {
            Resource::SecondaryTerrain(model, land) => Some((model, land)),
            _ => None,
        }
    }

    /// While a mask is being worked out again, its earlier weights answer.
    fn mask(&self, terrain: ObjectId, mask: ItemId) -> Option<MaskWeights> {
        self.keys.iter().zip(&self.values).find_map(|entry| match entry {
            ((owner, Key::Mask(request, _)), Resource::Mask { weights, .. })
                if (*owner, request.mask) == (terrain, mask) =>
            {
                Some(weights.clone())
            }
            _ => None,
        })
    }

    fn picture(&self, asset: &AssetId, role: PictureRole) -> Option<Shared<TilingPicture>> {
        let wanted = Key::Picture(asset.clone(), role);
        match &self.values[self.keys.iter().position(|(_, key)| *key == wanted)?] {
            Resource::Picture(picture) => picture.clone(),
            _ => None,
        }
    }

    fn layer_list(&self, id: ObjectId, terrain: &Terrain) -> LayerList {
        let plant_mask = self.mask(id, CLEARED).or_else(|| self.mask(id, terrain.plants.mask?));
        LayerList::of(
            terrain,
            plant_mask,
            |mask| self.mask(id, mask),
            |asset, role| self.picture(asset, role),
        )
    }

    fn tint_on(&self, terrain: ObjectId, tint: Option<Tint>) -> Option<MaskWeights> {
        self.mask(terrain, tint.filter(|tint| tint.terrain == terrain)?.mask)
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
        let shaped =
            |form| Some((BuiltIn::Shape(form).model(), ObjectMaterial::Finish(*object.body.finish()?)));
        let (model, material) = match &object.body {
            Body::Sphere(_) => shaped(Form::Sphere)?,
            Body::Cube(_) => shaped(Form::Cube)?,
            Body::Cylinder(_) => shaped(Form::Cylinder)?,
            Body::Cone(_) => shaped(Form::Cone)?,
            Body::Torus(_) => shaped(Form::Torus)?,
            Body::Ground { .. } => shaped(Form::Plane)?,
            Body::Pool { water } => (BuiltIn::Shape(Form::Disc).model(), ObjectMaterial::Pool(*water)),
            Body::Model { finish, .. } => (self.imported(object)?, ObjectMaterial::Finish(*finish)),
            Body::Terrain(terrain) => {
                let (model, land) = self.secondary_terrain(object.id)?;
                let layers = self.layer_list(object.id, terrain);
                let material = LandMaterial {
                    material: terrain.material,
                    dip: terrain.dip(),
                    layers,
                    season: Season::Summer,
                };
                (model.clone(), ObjectMaterial::Land(land.clone(), material.into()))
            }
            _ => return None,
        };
        Some(MeshInstance {
            model,
            world_from_local: object.place.world_from_local(),
            material,
            boolean: object.body.boolean().copied().unwrap_or_default(),
        })
    }

    /// What lies on the main terrain, without any object.
    pub fn ground_scene(&self, document: &Document) -> RenderScene {
        let density_mask = self.values.iter().find_map(|resource| {
            if let Resource::DensityMask(field) = resource { field.clone() } else { None }
        });
        let list = document.main(ObjectKind::Terrain).map(|id| self.layer_list(id, document.terrain()));
        RenderScene { density_mask, material_layers: list.unwrap_or_default(), ..RenderScene::default() }
    }

    /// The document may have moved on since the cache was made; whatever is not ready is left out. Bridges
    /// follow the objects.
    pub fn render_scene(&self, document: &Document, tint: Option<Tint>) -> RenderScene {
        let mut scene = self.ground_scene(document);
        scene.material_layers.tint = document.main(ObjectKind::Terrain).and_then(|id| self.tint_on(id, tint));
        for object in document.objects().iter().filter(|object| !object.place.hidden) {
            scene.instances.extend(self.instance(object).map(|mut instance| {
                if let ObjectMaterial::Land(land, own) = &mut instance.material {
                    own.material = secondary_material(own.material, land.datum, &object.place, document);
                    own.season = document.terrain().plants.season;
                    own.layers.tint = self.tint_on(object.id, tint);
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
        for resource in self.values.iter().filter(|_| document.shows_terrain()) {
            if let Resource::Bridges(bridges) = resource {
                scene.instances.extend(bridges.iter().cloned());
            }
        }
        scene
    }
}
