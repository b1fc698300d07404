//! What a terrain's ground is made of beyond its `material`, with every mask worked out and every picture decoded.

use std::collections::BTreeMap;
use std::sync::Arc;

use burysu_formats::TilingPicture;
use burysu_scene::{
    AssetId, Canvas, Colour, ItemId, MaterialLayer, MaterialLayerKind, MaterialLayerOptions, NamedSpecies,
    PictureRole, SpeciesName, SpeciesOptions, Stroke, Terrain,
};
use burysu_terrain::{Grid, Heightfield, grid_of};
use glam::Vec2;

use crate::shading::Palette;
use crate::shared::Shared;

/// A mask's weights on the terrain, and then on any rings of its surround.
pub type MaskWeights = Shared<Vec<Heightfield>>;

#[derive(Clone, Default, PartialEq)]
pub struct LayerList {
    /// The terrain's. `None` only in the empty default.
    pub(super) grid: Option<Grid>,
    /// Those that can show, from the top down. Empty if the named layers' rules say it all.
    pub(super) layers: Vec<ListedLayer>,
    /// On those layers, oldest first.
    pub(super) strokes: Vec<Arc<Stroke>>,
    pub(super) plant_mask: Option<MaskWeights>,
    /// The species that the user named, from the one that wins down.
    pub(super) species: Vec<ListedSpecies>,
    /// The mask that the editor shows on the land.
    pub tint: Option<MaskWeights>,
    custom_layers: usize,
}

#[derive(Clone, PartialEq)]
pub(super) struct ListedLayer {
    pub id: ItemId,
    pub kind: MaterialLayerKind,
    pub options: MaterialLayerOptions,
    /// Its place in a splat map: the four named layers, and then the custom ones from the bottom up.
    pub channel: usize,
    pub mask: Option<MaskWeights>,
    pub pictures: BTreeMap<PictureRole, Shared<TilingPicture>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct ListedSpecies {
    pub name: SpeciesName,
    pub options: SpeciesOptions,
    pub mask: Option<MaskWeights>,
}

/// The named layers come first in a splat map.
const NAMED_LAYERS: usize = 4;

fn named_channel(kind: MaterialLayerKind) -> Option<usize> {
    match kind {
        MaterialLayerKind::Rock(_) => Some(0),
        MaterialLayerKind::Soil(_) => Some(1),
        MaterialLayerKind::Cover(_) => Some(2),
        MaterialLayerKind::Cap(_) => Some(3),
        MaterialLayerKind::Custom(_) | MaterialLayerKind::Drape(_) => None,
    }
}

impl LayerList {
    /// A mask or a picture that is not ready yet is left out.
    pub fn of(
        terrain: &Terrain,
        plant_mask: Option<MaskWeights>,
        mask: impl Fn(ItemId) -> Option<MaskWeights>,
        picture: impl Fn(&AssetId, PictureRole) -> Option<Shared<TilingPicture>>,
    ) -> Self {
        let mut next_custom = NAMED_LAYERS..;
        let listed = |layer: &MaterialLayer| {
            let pictures =
                layer.pictures.iter().filter_map(|(&role, own)| Some((role, picture(&own.asset, role)?)));
            ListedLayer {
                id: layer.id,
                kind: layer.kind,
                options: layer.options,
                channel: named_channel(layer.kind).or_else(|| next_custom.next()).unwrap_or_default(),
                mask: layer.options.mask.and_then(&mask),
                pictures: pictures.collect(),
            }
        };
        let mut layers = Vec::from_iter(terrain.material_layers.iter().map(listed));
        let custom_layers = layers.len().saturating_sub(NAMED_LAYERS);
        layers.retain(|layer| {
            let lies_somewhere = match layer.kind {
                MaterialLayerKind::Drape(_) => !layer.pictures.is_empty(),
                _ => {
                    layer.is_named() || layer.mask.is_some() || terrain.strokes_of(layer.id).next().is_some()
                }
            };
            lies_somewhere && !layer.options.bypass
        });
        let is_on_layer = |stroke: &&Arc<Stroke>| {
            stroke.brush.canvas() == Canvas::Paint && layers.iter().any(|layer| stroke.item == Some(layer.id))
        };
        let strokes = Vec::from_iter(terrain.strokes.iter().filter(is_on_layer).cloned());
        let listed = |&NamedSpecies { kind: name, options, .. }: &NamedSpecies| {
            let mask = options.mask.and_then(&mask);
            let is_ready = mask.is_some() == options.mask.is_some();
            (is_ready && !options.bypass).then_some(ListedSpecies { name, options, mask })
        };
        let species = Vec::from_iter(terrain.species.iter().rev().filter_map(listed));
        let is_usual = layers.iter().map(|layer| layer.channel).eq(0..NAMED_LAYERS)
            && layers.iter().all(|layer| {
                layer.mask.is_none() && layer.options.opacity == 1.0 && layer.pictures.is_empty()
            });
        if is_usual && strokes.is_empty() && plant_mask.is_none() {
            layers.clear();
        }
        layers.reverse();
        let grid = Some(grid_of(terrain, terrain.basis.resolution));
        Self { grid, layers, strokes, plant_mask, species, tint: None, custom_layers }
    }

    /// Whether the named layers' rules say it all.
    pub fn is_plain(&self) -> bool {
        self.layers.is_empty()
    }

    /// How many maps of four channels hold the shares of all the terrain's layers, even of those that do not show.
    pub(crate) fn splat_maps(&self) -> usize {
        (NAMED_LAYERS + self.custom_layers).div_ceil(4)
    }

    /// The metres that one copy covers of the pictures of the layer in this channel, if it has any.
    pub(crate) fn picture_size(&self, channel: usize) -> Option<Vec2> {
        let layer = self.layers.iter().find(|layer| {
            layer.channel == channel && !layer.pictures.is_empty() && layer.drape().is_none()
        })?;
        Some(layer.tile_size().into())
    }

    /// A named layer with a colour picture takes its mean, and so do the grass and the loose rocks that stand on it.
    pub(super) fn recolour(&self, palette: &mut Palette) {
        for layer in &self.layers {
            let Some(mean) = layer.mean_colour() else { continue };
            match layer.kind {
                MaterialLayerKind::Rock(_) => [palette.rock, palette.rock_accent] = [mean; 2],
                MaterialLayerKind::Soil(_) => [palette.soil, palette.soil_accent] = [mean; 2],
                MaterialLayerKind::Cover(_) => [palette.cover, palette.cover_accent] = [mean; 2],
                MaterialLayerKind::Cap(_) => palette.cap = mean,
                MaterialLayerKind::Custom(_) | MaterialLayerKind::Drape(_) => {}
            }
        }
    }
}

impl ListedLayer {
    pub fn is_named(&self) -> bool {
        self.channel < NAMED_LAYERS
    }

    fn mean_colour(&self) -> Option<[f32; 3]> {
        self.pictures.get(&PictureRole::Colour).or(self.drape()).map(|picture| picture.mean_colour())
    }

    pub fn drape(&self) -> Option<&Shared<TilingPicture>> {
        self.pictures.get(&PictureRole::Drape)
    }

    /// Its colour and its accent in linear light. A named layer's are in the palette, unless it has a picture.
    pub fn colours(&self) -> [[f32; 3]; 2] {
        match (self.mean_colour(), self.kind) {
            (Some(mean), _) => [mean; 2],
            (None, MaterialLayerKind::Custom(custom)) => [custom.colour, custom.accent].map(Colour::linear),
            (None, _) => Default::default(),
        }
    }

    /// The metres that one copy of its pictures covers, across and down.
    pub fn tile_size(&self) -> [f32; 2] {
        let aspect = self.pictures.values().next().map_or(1.0, |picture| picture.aspect);
        [self.options.tile, self.options.tile / aspect]
    }

    /// A roughness picture is multiplied by it.
    pub fn roughness(&self) -> f32 {
        if let MaterialLayerKind::Custom(custom) = self.kind { custom.roughness } else { 1.0 }
    }
}
