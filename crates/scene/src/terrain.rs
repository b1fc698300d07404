//! One piece of land, with its lists of stages, masks, material layers and named species.

use std::collections::BTreeSet;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::declare::Kinds;
use crate::{
    AnyItem, Basis, Bedding, Canvas, Drainage, Erosion, Exaggeration, Feature, Gullies, ItemId, Landform,
    Level, List, Mask, MaskSource, Material, MaterialLayer, MaterialLayerKind, NamedSpecies, ObjectId,
    Operation, Plants, Rivers, SceneError, Sculpt, Source, Stage, Stroke, Surround, terrain_from_1,
};

/// One piece of land: everything that its heights and its colours are made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, remote = "Self")]
#[schemars(!remote)]
pub struct Terrain {
    #[serde(rename = "terrain")]
    pub basis: Basis,
    /// When present, it takes the generator's place.
    pub source: Option<Source>,
    pub landform: Landform,
    /// In the order in which they run.
    pub stages: Vec<Stage>,
    pub masks: Vec<Mask>,
    pub surround: Surround,
    pub material: Material,
    /// From the bottom up.
    pub material_layers: Vec<MaterialLayer>,
    pub plants: Plants,
    /// Only the main terrain has any.
    pub rivers: Rivers,
    /// A later one wins over an earlier. Only the main terrain has any.
    pub species: Vec<NamedSpecies>,
    /// The id that the next item of any list will get.
    pub next_item: ItemId,
    /// Oldest first. Undo snapshots share them, so `Arc::ptr_eq` finds the unchanged ones cheaply.
    pub strokes: Vec<Arc<Stroke>>,
    /// What is drawn on it, oldest first. A document keeps these as objects, so this is empty except in what
    /// [`crate::Document::with_features`] gives.
    #[serde(skip)]
    pub features: Vec<Feature>,
    /// The level of the sea, which roads keep out of and rivers end in. It is filled in with the features,
    /// and only if there are such.
    #[serde(skip)]
    pub sea: Option<Level>,
    /// The scene's own resolution, if this copy is built at another. It keeps the pads and roads of that
    /// land.
    #[serde(skip)]
    pub seen_at: Option<u32>,
}

impl Default for Terrain {
    /// Its stages have nothing to do yet.
    fn default() -> Self {
        let stages = [
            ("Rough strokes", Operation::Sculpt(Sculpt {})),
            ("Drainage", Operation::Drainage(Drainage::default())),
            ("Fine strokes", Operation::Sculpt(Sculpt {})),
            ("Bedding", Operation::Bedding(Bedding::default())),
            ("Gullies", Operation::Gullies(Gullies::default())),
            ("Erosion", Operation::Erosion(Erosion::default())),
        ];
        let layers = ["Rock", "Soil", "Cover", "Cap"].into_iter().zip(MaterialLayerKind::all());
        let mut ids = (1..).map(ItemId);
        Self {
            basis: Basis::default(),
            source: None,
            landform: Landform::default(),
            stages: stages
                .iter()
                .zip(&mut ids)
                .map(|(&(name, kind), id)| Stage::new(id, name, kind))
                .collect(),
            masks: Vec::new(),
            surround: Surround::default(),
            material: Material::default(),
            material_layers: layers
                .zip(&mut ids)
                .map(|((name, kind), id)| MaterialLayer::new(id, name, kind))
                .collect(),
            plants: Plants::default(),
            rivers: Rivers::default(),
            species: Vec::new(),
            next_item: ids.next().expect("the ids have no end"),
            strokes: Vec::new(),
            features: Vec::new(),
            sea: None,
            seen_at: None,
        }
    }
}

impl Terrain {
    /// Stages, then masks, material layers and species.
    pub fn items(&self) -> impl Iterator<Item = &dyn AnyItem> {
        let stages = self.stages.iter().map(|stage| stage as &dyn AnyItem);
        let masks = self.masks.iter().map(|mask| mask as &dyn AnyItem);
        let layers = self.material_layers.iter().map(|layer| layer as &dyn AnyItem);
        stages.chain(masks).chain(layers).chain(self.species.iter().map(|species| species as &dyn AnyItem))
    }

    pub fn items_in(&self, list: List) -> impl Iterator<Item = &dyn AnyItem> {
        self.items().filter(move |item| item.list() == list)
    }

    pub fn item(&self, id: ItemId) -> Result<&dyn AnyItem, SceneError> {
        self.items().find(|item| item.id() == id).ok_or_else(|| self.missing(id))
    }

    pub(crate) fn item_mut(&mut self, id: ItemId) -> Result<&mut dyn AnyItem, SceneError> {
        let missing = self.missing(id);
        let stages = self.stages.iter_mut().map(|stage| stage as &mut dyn AnyItem);
        let masks = self.masks.iter_mut().map(|mask| mask as &mut dyn AnyItem);
        let layers = self.material_layers.iter_mut().map(|layer| layer as &mut dyn AnyItem);
        let species = self.species.iter_mut().map(|species| species as &mut dyn AnyItem);
        stages.chain(masks).chain(layers).chain(species).find(|item| item.id() == id).ok_or(missing)
    }

    fn missing(&self, id: ItemId) -> SceneError {
        match (ItemId(1)..self.next_item).contains(&id) {
            true => SceneError::RemovedItem(id),
            false => SceneError::NoSuchItem(id),
        }
    }

    pub fn mask(&self, id: ItemId) -> Option<&Mask> {
        self.masks.iter().find(|mask| mask.id == id)
    }

    pub fn feature(&self, id: ObjectId) -> Option<&Feature> {
        self.features.iter().find(|feature| feature.id == id)
    }

    /// The features that these masks follow.
    pub fn features_in(&self, masks: &BTreeSet<ItemId>) -> BTreeSet<ObjectId> {
        let followed = |mask: &Mask| if let MaskSource::Shape(shape) = mask.kind { shape.of } else { None };
        self.masks.iter().filter(|mask| masks.contains(&mask.id)).filter_map(followed).collect()
    }

    /// The entries that give their species any plants.
    pub fn sown_species(&self) -> impl Iterator<Item = &NamedSpecies> {
        self.species.iter().filter(|entry| entry.options.amount > 0.0 && !entry.options.bypass)
    }

    /// The greatest factor on the size of any wild plant.
    pub fn largest_plants(&self) -> f32 {
        self.plants.size * self.sown_species().map(|entry| entry.options.size).fold(1.0, f32::max)
    }

    /// And the least.
    pub fn smallest_plants(&self) -> f32 {
        self.plants.size * self.sown_species().map(|entry| entry.options.size).fold(1.0, f32::min)
    }

    /// The first stage whose operation has this word.
    pub fn first_stage(&self, word: &str) -> Option<&Stage> {
        self.stages.iter().find(|stage| stage.kind.word() == word)
    }

    /// The tilt of the beds in degrees, which the rock's stripes follow too.
    pub fn dip(&self) -> f32 {
        match self.first_stage(Bedding::WORD).map(|stage| stage.kind) {
            Some(Operation::Bedding(bedding)) => bedding.dip,
            _ => Bedding::default().dip,
        }
    }

    /// These masks, and all that they refer to.
    pub fn masks_needed_by(&self, masks: impl IntoIterator<Item = ItemId>) -> BTreeSet<ItemId> {
        let mut needed = BTreeSet::new();
        let mut waiting = Vec::from_iter(masks);
        while let Some(id) = waiting.pop() {
            if needed.insert(id) {
                waiting.extend(self.mask(id).into_iter().flat_map(AnyItem::masks));
            }
        }
        needed
    }

    /// The strokes of a sculpt stage, a painted mask or a material layer, oldest first.
    pub fn strokes_of(&self, item: ItemId) -> impl Iterator<Item = &Arc<Stroke>> {
        self.strokes.iter().filter(move |stroke| stroke.item == Some(item))
    }

    pub fn land_strokes(&self) -> impl Iterator<Item = &Arc<Stroke>> {
        self.strokes.iter().filter(|stroke| stroke.brush.canvas() == Canvas::Land)
    }

    /// Those that may move the land: strokes on it, and paint, which a stage's mask may hold.
    pub fn item_strokes(&self) -> impl Iterator<Item = &Arc<Stroke>> {
        self.strokes.iter().filter(|stroke| stroke.item.is_some())
    }

    /// The oldest of them, which are part of the land that levels are measured on.
    pub(crate) fn datum_strokes(&self) -> impl Iterator<Item = &Arc<Stroke>> {
        self.item_strokes().take(self.basis.datum_strokes as usize)
    }

    /// Without what only colours it or grows on it: equal shapes have equal heights.
    pub fn shape(&self) -> Self {
        let needed = self.masks_needed_by(self.stages.iter().filter_map(|stage| stage.options.mask));
        let shapes_land = |stroke: &&Arc<Stroke>| {
            stroke.brush.canvas() == Canvas::Land || stroke.item.is_some_and(|item| needed.contains(&item))
        };
        let datum_strokes = self.datum_strokes().filter(shapes_land).count() as u32;
        let in_masks = self.features_in(&needed);
        let matters = |feature: &&Feature| {
            feature.is_landform()
                || feature.is_earthwork()
                || feature.is_water()
                || in_masks.contains(&feature.id)
        };
        Self {
            features: self.features.iter().filter(matters).cloned().collect(),
            sea: self.sea,
            rivers: self.rivers.shape(),
            basis: Basis { datum_strokes, ..self.basis },
            source: self.source.clone(),
            landform: self.landform,
            stages: self.stages.clone(),
            masks: self.masks.iter().filter(|mask| needed.contains(&mask.id)).cloned().collect(),
            surround: self.surround,
            strokes: self.strokes.iter().filter(shapes_land).cloned().collect(),
            ..Self::default()
        }
    }

    /// The shape that levels are measured on, which no new stroke or feature changes.
    pub fn datum_shape(&self) -> Self {
        let features =
            self.features.iter().map(|feature| Feature { is_hidden: true, ..feature.clone() }).collect();
        let strokes = self.datum_strokes().cloned().collect();
        Self { strokes, features, sea: None, rivers: Rivers::default(), ..self.clone() }.shape()
    }

    /// Whether its land is searched for rivers and lakes, or has any drawn on it.
    pub fn has_waters(&self) -> bool {
        self.rivers.amount > 0.0
            || (self.rivers.surveyed_lakes && self.source.is_some())
            || self.features.iter().any(Feature::is_water)
    }

    /// Whether it is a survey with relief finer than its samples, which nobody has measured.
    pub fn has_invented_detail(&self) -> bool {
        let invents = |Stage { kind, options, .. }: &Stage| {
            matches!(kind, Operation::Refine(refine) if refine.amount > 0.0)
                && !options.bypass
                && options.strength > 0.0
        };
        self.source.is_some() && self.stages.iter().any(invents)
    }

    pub fn exaggeration(&self) -> Exaggeration {
        self.basis.exaggeration(self.source.as_ref())
    }
}

impl Serialize for Terrain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Terrain {
    /// Transcripts hold terrains outside any document, so each is migrated here, by its own layout.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = serde_json::Map::deserialize(deserializer)?;
        terrain_from_1::list_stages(&mut fields);
        Self::deserialize(serde_json::Value::Object(fields)).map_err(D::Error::custom)
    }
}
