//! Works out a mask's weights on a piece of land. Stages, materials and plants all get theirs here.

use std::collections::BTreeMap;
use std::sync::Arc;

use burysu_scene::{
    AspectMask, AssetId, Brush, Combine, ControlPoint, CurvatureMask, Feature, FeatureKind, ImageMask,
    ItemId, Mask, MaskSource, NoiseMask, ObjectId, PictureRole, ShapeMask, Stroke, Terrain,
};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::hardness::hardness;
use crate::math::{greater, mix, saturate, smoothstep, tangent};
use crate::noise::{FINEST_NOISE, hash, wobble};
use crate::workspace::Context;
use crate::{Curve, Grid, Ground, Heightfield, TerrainError, TerrainMaps, each_painted_sample};

/// The slopes in degrees between which ground begins to face somewhere.
const FACING: [f32; 2] = [1.0, 5.0];
/// A crest that stands this share of its width above its surroundings has a curvature of 0.7.
const SHARP_CREST: f32 = 0.06;
/// The standard deviation of [`wobble`].
const NOISE_SPREAD: f32 = 0.31;

/// A mask with all that it refers to and all that was painted into them. Equal graphs give equal weights.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaskGraph {
    /// Without one, all of the land is in it.
    root: Option<ItemId>,
    masks: Vec<Mask>,
    strokes: Vec<Arc<Stroke>>,
    /// Those that its masks follow.
    features: Vec<Feature>,
    /// Areas that are taken out of it.
    cleared: Vec<Feature>,
}

impl MaskGraph {
    /// `terrain` must hold its features.
    pub fn of(terrain: &Terrain, root: ItemId) -> Self {
        Self::rooted(terrain, Some(root))
    }

    /// The plants' mask less the areas that are kept clear. `None` if there are no such areas.
    pub fn without_clear_areas(terrain: &Terrain) -> Option<Self> {
        let cleared = Vec::from_iter(terrain.features.iter().filter(|area| area.keeps_clear()).cloned());
        (!cleared.is_empty()).then(|| Self { cleared, ..Self::rooted(terrain, terrain.plants.mask) })
    }

    /// The same, following each road along the line that it was given on the finished land.
    pub fn with_routes<'a>(mut self, line: impl Fn(ObjectId) -> Option<&'a [Vec3]>) -> Self {
        for road in self.features.iter_mut().filter(|feature| matches!(feature.kind, FeatureKind::Road(_))) {
            if let Some(line) = line(road.id) {
                road.points = line.iter().map(|point| ControlPoint::at(point.xz())).collect();
            }
        }
        self
    }

    /// Whether its weights may differ on other land of the same grid.
    pub fn depends_on_land(&self) -> bool {
        self.reads_land() || self.features.iter().any(|feature| matches!(feature.kind, FeatureKind::Road(_)))
    }

    fn rooted(terrain: &Terrain, root: Option<ItemId>) -> Self {
        let needed = terrain.masks_needed_by(root);
        let masks = needed.iter().filter_map(|&id| terrain.mask(id));
        let strokes =
            terrain.strokes.iter().filter(|stroke| stroke.item.is_some_and(|id| needed.contains(&id)));
        let followed = terrain.features_in(&needed).into_iter().filter_map(|id| terrain.feature(id));
        Self {
            root,
            cleared: Vec::new(),
            masks: masks.map(|mask| Mask { name: String::new(), ..mask.clone() }).collect(),
            strokes: strokes.cloned().collect(),
            features: followed.map(|feature| Feature { is_hidden: false, ..feature.clone() }).collect(),
        }
    }

    /// Whether its weights depend on the land's heights or maps, and not only on its grid.
    pub fn reads_land(&self) -> bool {
        use MaskSource::*;
        self.masks.iter().any(|mask| match mask.kind {
            Altitude(_) | Slope(_) | Aspect(_) | Curvature(_) | Flow(_) => true,
            Noise(_) | Painted(_) | Image(_) | Copy(_) | Shape(_) | Hardness(_) => false,
        })
    }

    pub(crate) fn assets(&self) -> impl Iterator<Item = &AssetId> {
        self.masks.iter().flat_map(|mask| mask.pictures.values()).map(|picture| &picture.asset)
    }

    /// `ground` is needed if it [reads the land](Self::reads_land).
    pub(crate) fn weights(
        &self,
        grid: Grid,
        ground: Option<&Ground>,
        context: &Context,
    ) -> Result<Heightfield, TerrainError> {
        let mut evaluation = Evaluation { graph: self, grid, ground, context, known: BTreeMap::new() };
        let weights = self.root.map(|root| evaluation.weights(root)).transpose()?;
        drop(evaluation);
        let mut weights =
            weights.map_or_else(|| Heightfield::from_fn(grid, |_, _, _| 1.0), Arc::unwrap_or_clone);
        // Every corner of a cell that the area touches is cleared, so that no blend of them lets a plant in.
        let margin = grid.cell.length();
        for area in &self.cleared {
            let outside = Curve::of(area).distances(grid, 2.0 * margin);
            weights.update(|weight, sample| if outside.heights[sample] <= margin { 0.0 } else { weight });
        }
        Ok(weights)
    }
}

struct Evaluation<'a> {
    graph: &'a MaskGraph,
    grid: Grid,
    ground: Option<&'a Ground>,
    context: &'a Context<'a>,
    /// Masks that several others use. Without it, a chain of them would take exponential time.
    known: BTreeMap<ItemId, Arc<Heightfield>>,
}

impl Evaluation<'_> {
    fn weights(&mut self, id: ItemId) -> Result<Arc<Heightfield>, TerrainError> {
        if let Some(weights) = self.known.get(&id) {
            return Ok(weights.clone());
        }
        self.context.progress.report(0.0)?;
        let masks = &self.graph.masks;
        let mask = masks.iter().find(|mask| mask.id == id).expect("a document's masks refer only to masks");
        let mut weights = self.source(mask)?;
        if mask.options.invert {
            weights.update(|weight, _| 1.0 - weight);
        }
        if let Some(other) = mask.options.with {
            let other = self.weights(other)?;
            weights.update(|weight, sample| match mask.options.combine {
                Combine::And => weight * other.heights[sample],
                Combine::Or => greater(weight, other.heights[sample]),
                Combine::Minus => weight * (1.0 - other.heights[sample]),
            });
        }
        if mask.options.soften > 0.0 {
            weights = weights.softened(mask.options.soften);
            weights.update(|weight, _| saturate(weight));
        }
        let weights = Arc::new(weights);
        if masks.iter().flat_map(burysu_scene::AnyItem::masks).filter(|&used| used == id).count() > 1 {
            self.known.insert(id, weights.clone());
        }
        Ok(weights)
    }

    fn source(&mut self, mask: &Mask) -> Result<Heightfield, TerrainError> {
        let grid = self.grid;
        let ground = || self.ground.expect("a mask that reads the land is given it");
        Ok(match mask.kind {
            MaskSource::Altitude(range) => {
                let exaggeration = self.context.origin.exaggeration();
                let heights = &ground().land.heights;
                Heightfield::from_fn(grid, |_, _, sample| {
                    within(exaggeration.altitude(heights[sample]), [range.from, range.to], range.falloff)
                })
            }
            MaskSource::Slope(range) => {
                let land = &ground().land;
                Heightfield::from_fn(grid, |column, row, _| {
                    let degrees = libm::atanf(land.gradient(column, row).length()).to_degrees();
                    within(degrees, [range.from, range.to], range.falloff)
                })
            }
            MaskSource::Aspect(aspect) => facing(&ground().land, aspect),
            MaskSource::Curvature(curvature) => curved(&ground().land, curvature),
            MaskSource::Flow(range) => {
                let maps = &ground().maps;
                Heightfield::from_fn(grid, |_, _, sample| {
                    within(TerrainMaps::unpack(maps[sample]).flow, [range.from, range.to], range.falloff)
                })
            }
            MaskSource::Hardness(range) => {
                let mut weights = hardness(&self.context.map, grid);
                weights
                    .update(|hardness, _| within(saturate(hardness), [range.from, range.to], range.falloff));
                weights
            }
            MaskSource::Noise(noise) => patches(grid, noise),
            MaskSource::Painted(_) => {
                painted(grid, self.graph.strokes.iter().filter(|stroke| stroke.item == Some(mask.id)))
            }
            MaskSource::Image(place) => match mask.pictures.get(&PictureRole::Image) {
                Some(picture) => self.image(&picture.asset, place)?,
                None => empty(grid),
            },
            MaskSource::Shape(shape) => {
                match self.graph.features.iter().find(|each| Some(each.id) == shape.of) {
                    Some(feature) => covered(grid, feature, shape),
                    None => empty(grid),
                }
            }
            MaskSource::Copy(copy) => match copy.of {
                Some(other) => Arc::unwrap_or_clone(self.weights(other)?),
                None => empty(grid),
            },
        })
    }

    /// Its corner pixels lie on its corners, as a heightmap's do. Beyond them the mask is empty.
    fn image(&self, asset: &AssetId, place: ImageMask) -> Result<Heightfield, TerrainError> {
        let image = self.context.unpack(asset)?;
        if image.columns < 2 || image.rows < 2 {
            return Err(TerrainError::ImageTooSmall);
        }
        let origin = self.context.origin;
        let extent = place.extent(origin.grid(origin.basis.resolution).extent());
        let cells = Vec2::new(image.columns as f32, image.rows as f32) - 1.0;
        let own = Grid { columns: image.columns, rows: image.rows, cell: extent / cells };
        // Pixels that are smaller than the land's cells are averaged first.
        let needed =
            ((extent / self.grid.cell).round() + 1.0).clamp(Vec2::splat(2.0), cells + 1.0).as_uvec2();
        let image = Heightfield { grid: own, heights: image.samples }
            .resampled_within(own.with_samples(needed.x, needed.y));
        let grid = self.grid;
        let reach = (extent + grid.cell) * 0.5;
        Ok(Heightfield::from_fn(grid, |column, row, _| {
            let position = grid.position(column, row) - Vec2::new(place.x, place.z);
            if position.abs().cmple(reach).all() {
                saturate(image.between(image.grid.locate(position)))
            } else {
                0.0
            }
        }))
    }
}

fn covered(grid: Grid, feature: &Feature, shape: ShapeMask) -> Heightfield {
    // An edge that is sharper than a cell would show the grid.
    let cell = grid.cell.max_element();
    let falloff = greater(shape.falloff, cell);
    let mut weights = Curve::of(feature).distances(grid, greater(shape.margin.abs(), cell) + falloff);
    let edge = shape.margin - 0.5 * (falloff - shape.falloff);
    weights.update(|outside, _| smoothstep(edge + falloff, edge, outside));
    weights
}

fn empty(grid: Grid) -> Heightfield {
    Heightfield { grid, heights: vec![0.0; grid.samples()] }
}

/// 1 from one end of a range to the other, fading to 0 over `falloff` beyond each.
fn within(value: f32, [from, to]: [f32; 2], falloff: f32) -> f32 {
    match greater(from - value, value - to) {
        ..=0.0 => 1.0,
        outside if outside < falloff => smoothstep(falloff, 0.0, outside),
        _ => 0.0,
    }
}

fn facing(land: &Heightfield, aspect: AspectMask) -> Heightfield {
    let [level, sloping] = FACING.map(tangent);
    let (east, north) = libm::sincosf(aspect.direction.to_radians());
    let wanted = Vec2::new(east, -north);
    Heightfield::from_fn(land.grid, |column, row, _| {
        let downhill = -land.gradient(column, row);
        let turn = libm::atan2f(wanted.perp_dot(downhill).abs(), wanted.dot(downhill)).to_degrees();
        within(turn, [0.0, aspect.spread * 0.5], aspect.falloff)
            * smoothstep(level, sloping, downhill.length())
    })
}

fn curved(land: &Heightfield, curvature: CurvatureMask) -> Heightfield {
    // No form narrower than a few cells is there to be found.
    let size = greater(curvature.size, 4.0 * land.grid.cell.max_element());
    let mut weights = crate::blur::smoothed(land, crate::Blur::both_ways(land.grid.cell, size * 0.5));
    weights.update(|surroundings, sample| {
        let prominence = (land.heights[sample] - surroundings) / (size * SHARP_CREST);
        within(
            prominence / (1.0 + prominence * prominence).sqrt(),
            [curvature.from, curvature.to],
            curvature.falloff,
        )
    });
    weights
}

fn patches(grid: Grid, noise: NoiseMask) -> Heightfield {
    let seed = hash(5, 6, noise.seed);
    let size = greater(noise.size, grid.cell.max_element() * FINEST_NOISE);
    // The patches spread past their threshold by half of the falloff, and still vanish or join at either end.
    let threshold = mix(1.0 + noise.falloff * 0.5, -noise.falloff * 0.5, noise.coverage);
    Heightfield::from_fn(grid, |column, row, _| {
        let value = wobble(grid.position(column, row) / size, seed, 4) / NOISE_SPREAD;
        // The logistic curve is near enough to the normal distribution's to make the ranks even.
        let rank = 1.0 / (1.0 + libm::expf(-1.7 * value));
        within(rank, [threshold + noise.falloff * 0.5, f32::MAX], noise.falloff)
    })
}

fn painted<'a>(grid: Grid, strokes: impl Iterator<Item = &'a Arc<Stroke>>) -> Heightfield {
    let mut weights = empty(grid);
    for stroke in strokes {
        let aim = f32::from(stroke.brush == Brush::Paint);
        each_painted_sample(stroke, grid, |sample, pressure| {
            weights.heights[sample] = mix(weights.heights[sample], aim, pressure);
        });
    }
    weights
}
