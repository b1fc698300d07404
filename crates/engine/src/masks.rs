//! Which masks a terrain's materials, plants and tint need, and their weights on its finished land.

use std::collections::BTreeSet;

use burysu_scene::{Body, Document, ItemId, Object, ObjectKind, Terrain};
use burysu_terrain::{MaskGraph, grid_of};
use burysu_world::{Land, MaskWeights, Quality, Shared};

use crate::error::EngineError;
use crate::terrains::Terrains;

/// Stands for the plants' mask less the areas that are kept clear, where there are any. No item has this id.
pub(crate) const CLEARED: ItemId = ItemId(0);

/// One mask to be worked out. Equal requests give equal weights on the same land.
#[derive(Clone, PartialEq)]
pub(crate) struct MaskRequest {
    pub mask: ItemId,
    pub graph: MaskGraph,
    /// The stage whose ground it is to read, in place of the finished land.
    seen_by: Option<ItemId>,
}

impl MaskRequest {
    /// For a terrain object. `tint` is one of its own masks.
    pub fn all(document: &Document, object: &Object, tint: Option<ItemId>) -> Vec<Self> {
        let Ok(terrain) = &document.with_features_at(object.id) else { return Vec::new() };
        let materials = terrain.material_layers.iter().filter(|layer| !layer.options.bypass);
        let layers = document.objects_of(ObjectKind::Layer).filter(|_| document.is_fixed(object));
        let of_layers =
            layers.map(|layer| if let Body::Layer(layer) = &layer.body { layer.rules.mask } else { None });
        let species = terrain.species.iter().filter(|species| !species.options.bypass);
        let of_plants = species.map(|species| species.options.mask).chain([terrain.plants.mask]);
        let used = materials.map(|layer| layer.options.mask).chain(of_plants).chain(of_layers);
        let used = BTreeSet::from_iter(used.flatten());
        let request = |mask: ItemId| {
            let graph = MaskGraph::of(terrain, mask);
            let is_only_tinted =
                !used.contains(&mask) && !terrain.masks_needed_by(used.clone()).contains(&mask);
            let seen_by =
                (is_only_tinted && graph.reads_land()).then(|| first_stage_with(terrain, mask)).flatten();
            Self { mask, graph, seen_by }
        };
        let cleared =
            MaskGraph::without_clear_areas(terrain).map(|graph| Self { mask: CLEARED, graph, seen_by: None });
        used.union(&BTreeSet::from_iter(tint)).copied().map(request).chain(cleared).collect()
    }

    pub async fn weights(
        &self,
        terrains: &Terrains,
        document: &Document,
        object: &Object,
        land: &Land,
    ) -> Result<MaskWeights, EngineError> {
        let terrain = &document.with_features_at(object.id)?;
        if let Some(stage) = self.seen_by {
            let mut shape = terrain.shape();
            // The stage may use it only by way of another mask.
            shape
                .stages
                .iter_mut()
                .filter(|own| own.id == stage)
                .for_each(|own| own.options.mask = Some(self.mask));
            let is_full = land.main.field.grid.sides() == grid_of(terrain, terrain.basis.resolution).sides();
            let quality = if is_full { Quality::Full } else { Quality::Draft };
            let is_main = document.is_fixed(object);
            if let Some(weights) = terrains.stage_mask(document, &shape, is_main, stage, quality).await? {
                return Ok(Shared::new(vec![weights]));
            }
        }
        let mut rings = Vec::new();
        for ring in land.layers() {
            rings.push(terrains.mask(document, terrain, &self.graph, ring).await?);
        }
        Ok(Shared::new(rings))
    }
}

fn first_stage_with(terrain: &Terrain, mask: ItemId) -> Option<ItemId> {
    let mut stages = terrain.stages.iter().filter(|stage| !stage.options.bypass);
    stages.find(|stage| terrain.masks_needed_by(stage.options.mask).contains(&mask)).map(|stage| stage.id)
}
