//! Turns a terrain's list of stages into a graph of steps. This is the only place that knows their order.
//!
//! ```text
//! base -> stage -> stage -> ... -> relief brushes -> fit -> true up -> water -> earthworks -> derived maps
//!
//! one stage:   before -> operation -> blend -> after
//!                 +----> mask ---------^
//! ```
//!
//! Each node's key is a hash of its step and of its inputs' keys, and so of everything before it. An evaluator that
//! keeps results by key therefore runs only what follows a change, and never has to be told what changed. The same
//! keys let the terrain share its first steps with its datum, which is the same land without strokes.
//!
//! Strokes that lie just before drainage are the one exception to the order: the land is drained without them, they
//! are laid on it, and what they raised is drained by itself. So a stroke grows valleys, yet moves nothing far away.
//! Drawn landforms come between the last drainage and its strokes, or on the base if no drainage is at work.

use std::collections::{BTreeMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use burysu_scene::{
    Blend, Brush, Canvas, Drainage, Edge, Feature, ItemId, Operation, Stage, Stroke, Terrain,
};

use crate::landforms::{has_pins, shore_of};
use crate::stages::shaping;
use crate::{Action, Blending, Grid, Landforms, MaskGraph, Orders, Origin, Runoff, Step};

/// Samples along the longer side of a sketch or a draft.
pub const DRAFT_RESOLUTION: u32 = 257;
/// The sides of the near and the far land, in sides of the terrain.
pub const SURROUND_SPANS: [f32; 2] = [3.0, 8.0];

/// How finely land is built.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Quality {
    /// A likeness for picking views, without fine detail, and the same to the bit on every machine.
    Sketch,
    /// A coarse preview, quick enough to follow a slider.
    Draft,
    Full,
}

pub type Key = u64;

/// A step, and the nodes whose results it takes.
pub struct Node {
    pub key: Key,
    pub step: Step,
    pub inputs: Vec<Rc<Node>>,
}

/// Everything that can be asked of one terrain at one quality.
pub struct Plan {
    pub origin: Arc<Origin>,
    pub terrain: Rc<Node>,
    /// The land that levels are measured on, before any fit.
    pub datum: Rc<Node>,
    /// The near and the far land, not yet stitched to the terrain. Empty for a block.
    pub surround: Vec<Rc<Node>>,
    /// The weights of each working stage's mask, by the stage's id.
    pub stage_masks: BTreeMap<ItemId, Rc<Node>>,
    /// The results that an edit to a stage would start from, the last stage's first.
    pub(crate) stage_inputs: Vec<Rc<Node>>,
    /// Results that the next movement of a brush needs.
    pub(crate) for_brush: HashSet<Key>,
}

impl Plan {
    /// `is_known` says which results the evaluator has, so that strokes can be added to the longest run among them.
    pub(crate) fn new(terrain: &Terrain, quality: Quality, is_known: &dyn Fn(Key) -> bool) -> Self {
        let origin = Arc::new(Origin::of(terrain));
        let full = origin.grid(origin.basis.resolution);
        let grid = if quality == Quality::Full { full } else { full.at_most(DRAFT_RESOLUTION) };
        let mut planner = Planner {
            origin_key: hash_json(&origin),
            origin: origin.clone(),
            grid,
            is_sketch: quality == Quality::Sketch,
            is_known,
            stage_masks: BTreeMap::new(),
            stage_inputs: Vec::new(),
            for_brush: HashSet::new(),
            drawn: None,
        };
        let datum = planner.unfitted(&terrain.datum_shape());
        planner.drawn = planner.drawn(terrain);
        let unstroked = planner.unstroked(terrain);
        planner.stage_masks.clear();
        planner.stage_inputs.clear();
        let unfitted = planner.unfitted(terrain);
        let stage_masks = std::mem::take(&mut planner.stage_masks);
        let mut stage_inputs = std::mem::take(&mut planner.stage_inputs);
        stage_inputs.reverse();
        planner.drawn = None;
        let mut land = planner.trued(terrain, unfitted, unstroked, &datum);
        if let Some(runoff) = Runoff::of(terrain).filter(|_| !planner.is_sketch) {
            stage_inputs.insert(0, land.clone());
            land = match planner.seen(terrain) {
                Some(seen) => {
                    stage_inputs.insert(0, seen.clone());
                    planner.node(Action::CopyWater, &[&land, &seen], true)
                }
                None => {
                    let inputs = [&land].into_iter().chain(runoff.reads_datum().then_some(&datum));
                    planner.node(Action::Water(runoff), &Vec::from_iter(inputs), true)
                }
            };
        }
        if let Some(orders) = Orders::of(terrain, land.key).filter(|_| !planner.is_sketch) {
            land = planner.earthworks(terrain, orders, [&land, &datum], &mut stage_inputs);
        }
        let finished = planner.with_maps(land);
        let has_surround = terrain.surround.edge == Edge::Horizon && !planner.is_sketch;
        let rings = surround_grids(full, grid).into_iter().filter(|_| has_surround);
        let surround = rings.map(|ring| planner.ring(terrain, ring, &datum)).collect();
        Self {
            origin,
            terrain: finished,
            datum,
            surround,
            stage_masks,
            stage_inputs,
            for_brush: planner.for_brush,
        }
    }

    pub fn roots(&self) -> impl Iterator<Item = &Rc<Node>> {
        [&self.terrain].into_iter().chain(&self.surround).chain([&self.datum])
    }
}

fn surround_grids(full: Grid, main: Grid) -> [Grid; 2] {
    // Whole multiples of 24 cells put the inner land's edge on the outer land's samples.
    let unit = (main.cells().max_element() as u32 / 128).clamp(2, 8) * 24;
    [0, 1].map(|ring| full.with_resolution([4 * unit, 3 * unit][ring] + 1).scaled(SURROUND_SPANS[ring]))
}

/// Land part of the way through the list.
#[derive(Clone)]
struct Head {
    node: Rc<Node>,
    /// Whether no stage has touched it.
    is_base: bool,
    has_flats: bool,
    has_relief_gain: bool,
}

/// The step that shapes the land to its landforms, waiting for its place in the list.
struct Drawn {
    /// The drainage stage that it follows, unless it follows the base.
    after: Option<ItemId>,
    landforms: Landforms,
    /// Its inputs besides the ground.
    references: Vec<Rc<Node>>,
}

struct Planner<'a> {
    origin: Arc<Origin>,
    origin_key: Key,
    grid: Grid,
    is_sketch: bool,
    is_known: &'a dyn Fn(Key) -> bool,
    stage_masks: BTreeMap<ItemId, Rc<Node>>,
    stage_inputs: Vec<Rc<Node>>,
    for_brush: HashSet<Key>,
    drawn: Option<Drawn>,
}

impl Planner<'_> {
    fn node(&self, action: Action, inputs: &[&Rc<Node>], is_exact: bool) -> Rc<Node> {
        let input_keys = Vec::from_iter(inputs.iter().map(|input| input.key));
        let key = hash(&(self.origin_key, hash_json(&(self.grid, &action)), is_exact, input_keys));
        self.keyed(key, action, inputs, is_exact)
    }

    fn keyed(&self, key: Key, action: Action, inputs: &[&Rc<Node>], is_exact: bool) -> Rc<Node> {
        let step = Step {
            origin: self.origin.clone(),
            grid: self.grid,
            action,
            is_exact: is_exact || self.is_sketch,
        };
        Rc::new(Node { key, step, inputs: inputs.iter().copied().cloned().collect() })
    }

    /// The stages that have something to do.
    fn working<'t>(&self, terrain: &'t Terrain) -> Vec<&'t Stage> {
        let has_work = |stage: &Stage| match shaping(&stage.kind) {
            Some(shaping) => shaping.is_active() && (shaping.is_sketched() || !self.is_sketch),
            None => terrain.strokes_of(stage.id).next().is_some(),
        };
        let is_on = |stage: &&Stage| !stage.options.bypass && stage.options.strength > 0.0;
        let mut working: Vec<&Stage> = Vec::new();
        for stage in terrain.stages.iter().filter(is_on) {
            // Strokes grow valleys even where the land has no drainage of its own, as a survey has not.
            let drains_strokes =
                drainage_of(stage).is_some() && working.last().is_some_and(|last| is_sculpt(last));
            working.extend((has_work(stage) || drains_strokes).then_some(stage));
        }
        working
    }

    fn unfitted(&mut self, terrain: &Terrain) -> Rc<Node> {
        let stages = self.working(terrain);
        let base = self.with_landforms(self.base(&stages), None);
        let head = self.run(terrain, base, &stages);
        match head.has_relief_gain && !self.is_sketch {
            true => self.node(Action::BrushRelief, &[&head.node], false),
            false => head.node,
        }
    }

    fn drawn(&mut self, terrain: &Terrain) -> Option<Drawn> {
        let features = landforms_of(terrain);
        if features.is_empty() {
            return None;
        }
        let mut stages = self.working(terrain);
        stages.truncate(stages.iter().rposition(|stage| feeds_rivers(&[stage])).map_or(0, |last| last + 1));
        let last = stages.pop();
        stages.truncate(stages.iter().rposition(|stage| !is_sculpt(stage)).map_or(0, |last| last + 1));
        stages.extend(last);
        // Every quality reads the same two coarse lands, so that all of them get the same streams.
        let (grid, is_sketch) = (self.grid, self.is_sketch);
        self.grid = grid.at_most(DRAFT_RESOLUTION);
        let mut references = vec![self.run(terrain, self.base_as(true), &stages).node];
        self.is_sketch = true;
        references.extend(self.origin.basis.exact.then(|| self.unfitted(&terrain.datum_shape())));
        (self.grid, self.is_sketch) = (grid, is_sketch);
        self.for_brush.extend(references.iter().map(|node| node.key));
        let drainage = last.and_then(drainage_of).unwrap_or_default();
        Some(Drawn {
            after: last.map(|stage| stage.id),
            landforms: Landforms { features, drainage },
            references,
        })
    }

    /// Adds the landforms, if their place is after this stage.
    fn with_landforms(&mut self, head: Head, stage: Option<ItemId>) -> Head {
        let Some(drawn) = self.drawn.as_ref().filter(|drawn| drawn.after == stage) else { return head };
        let inputs = Vec::from_iter([&head.node].into_iter().chain(&drawn.references));
        let node = self.node(Action::Landforms(drawn.landforms.clone()), &inputs, true);
        self.for_brush.insert(head.node.key);
        Head { node, is_base: false, ..head }
    }

    /// The land that altitudes are trued up on, if strokes make it differ. So a brush can still carve a summit.
    fn unstroked(&mut self, terrain: &Terrain) -> Option<Rc<Node>> {
        (terrain.features.iter().any(has_pins) && terrain.land_strokes().next().is_some()).then(|| {
            let paint = terrain.strokes.iter().filter(|stroke| stroke.brush.canvas() != Canvas::Land);
            self.unfitted(&Terrain { strokes: paint.cloned().collect(), ..terrain.clone() })
        })
    }

    /// The land fitted, with its landforms at their altitudes.
    fn trued(
        &mut self,
        terrain: &Terrain,
        unfitted: Rc<Node>,
        unstroked: Option<Rc<Node>>,
        datum: &Rc<Node>,
    ) -> Rc<Node> {
        let fitted = self.fitted(unfitted, datum);
        if !terrain.features.iter().any(has_pins) {
            return fitted;
        }
        let true_up = Action::TrueUp(landforms_of(terrain));
        let Some(unstroked) = unstroked else { return self.node(true_up, &[&fitted], false) };
        let unstroked = self.fitted(unstroked, datum);
        let trued = self.node(true_up, &[&unstroked], false);
        let change = self.node(Action::Difference, &[&unstroked, &trued], false);
        self.for_brush.insert(change.key);
        self.node(Action::Sum, &[&fitted, &change], false)
    }

    /// The scene's own land, if this is the same at another size.
    fn seen(&self, terrain: &Terrain) -> Option<Rc<Node>> {
        let mut seen = Terrain { seen_at: None, ..terrain.clone() };
        seen.basis.resolution = terrain.seen_at?;
        Some(Plan::new(&seen, Quality::Full, self.is_known).terrain)
    }

    /// Another size copies those of the scene's own land. There, roads keep to the courses of the draft.
    fn earthworks(
        &self,
        terrain: &Terrain,
        orders: Orders,
        [land, datum]: [&Rc<Node>; 2],
        kept: &mut Vec<Rc<Node>>,
    ) -> Rc<Node> {
        if let Some(seen) = self.seen(terrain) {
            kept.insert(0, seen.clone());
            return self.node(Action::CopyEarthworks(orders), &[land, &seen], true);
        }
        let has_draft = orders.has_roads() && self.grid != self.grid.at_most(DRAFT_RESOLUTION);
        let draft =
            has_draft.then(|| Plan::new(terrain, Quality::Draft, self.is_known).terrain.inputs[0].clone());
        // Dragging a pad or a road builds on the same lands again and again.
        kept.splice(..0, draft.iter().map(|draft| &draft.inputs[0]).chain([land]).cloned());
        let inputs = [land].into_iter().chain(orders.reads_datum().then_some(datum)).chain(&draft);
        self.node(Action::Earthworks(orders), &Vec::from_iter(inputs), true)
    }

    fn fitted(&self, node: Rc<Node>, datum: &Rc<Node>) -> Rc<Node> {
        if self.origin.basis.exact { self.node(Action::Fit, &[&node, datum], false) } else { node }
    }

    fn with_maps(&self, node: Rc<Node>) -> Rc<Node> {
        if self.is_sketch { node } else { self.node(Action::DeriveMaps, &[&node], false) }
    }

    /// Generated land is simply built on a wider grid. Imported land is reflected, once its rivers are cut.
    fn ring(&mut self, terrain: &Terrain, ring: Grid, datum: &Rc<Node>) -> Rc<Node> {
        let terrain = &Terrain { strokes: Vec::new(), ..terrain.clone() };
        let stages = self.working(terrain);
        let main = self.grid;
        let mut reflected = 0;
        let head = if self.origin.source.is_some() {
            reflected =
                stages.iter().rposition(|stage| drainage_of(stage).is_some()).map_or(0, |last| last + 1);
            let own = self.run(terrain, self.base(&stages), &stages[..reflected]);
            self.grid = ring;
            Head { node: self.node(Action::Reflect, &[&own.node], false), is_base: false, ..own }
        } else {
            self.grid = ring;
            self.base(&stages)
        };
        let reaches = |stage: &&Stage| shaping(&stage.kind).is_some_and(|shaping| shaping.reaches_surround());
        let head =
            self.run(terrain, head, &Vec::from_iter(stages[reflected..].iter().copied().filter(reaches)));
        let mut land = self.fitted(head.node, datum);
        let coasts = Vec::from_iter(terrain.features.iter().filter(|each| shore_of(each).is_some()).cloned());
        if !coasts.is_empty() {
            land = self.node(Action::OpenSea(coasts), &[&land], false);
        }
        let finished = self.with_maps(land);
        self.grid = main;
        finished
    }

    fn base(&self, stages: &[&Stage]) -> Head {
        self.base_as(feeds_rivers(stages) || self.drawn.is_some())
    }

    fn base_as(&self, is_exact: bool) -> Head {
        let heights = self.node(Action::Base, &[], is_exact);
        let node = self.node(Action::FindRivers, &[&heights], false);
        Head { node, is_base: true, has_flats: false, has_relief_gain: false }
    }

    fn run(&mut self, terrain: &Terrain, mut head: Head, mut stages: &[&Stage]) -> Head {
        while let Some(&first) = stages.first() {
            self.stage_inputs.push(head.node.clone());
            let sculpts = stages.iter().take_while(|stage| is_sculpt(stage)).count();
            let drainage = stages.get(sculpts).and_then(|stage| drainage_of(stage));
            let (now, later) = stages.split_at(if drainage.is_some() { sculpts + 1 } else { 1 });
            head = match drainage {
                Some(drainage) => self.drain(terrain, head, now, drainage, later),
                None if is_sculpt(first) => self.sculpt(terrain, head, first, later),
                None => {
                    let after = self.node(Action::Stage(first.kind), &[&head.node], feeds_rivers(later));
                    Head {
                        node: self.blend(terrain, first, &head, after, feeds_rivers(later)),
                        is_base: false,
                        ..head
                    }
                }
            };
            stages = later;
        }
        head
    }

    /// `stages` are a drainage stage, after any sculpt stages that lie just before it.
    fn drain(
        &mut self,
        terrain: &Terrain,
        before: Head,
        stages: &[&Stage],
        drainage: Drainage,
        later: &[&Stage],
    ) -> Head {
        let (stage, sculpts) = stages.split_last().expect("there is a drainage stage");
        let after = match before.is_base {
            _ if drainage.amount == 0.0 => before.node.clone(),
            true => self.node(Action::DrainBase(drainage), &[], true),
            false => self.node(Action::Stage(stage.kind), &[&before.node], true),
        };
        let drained =
            Head { node: self.blend(terrain, stage, &before, after, true), is_base: false, ..before };
        let drained = self.with_landforms(drained, Some(stage.id));
        if sculpts.is_empty() {
            return drained;
        }
        self.for_brush.insert(drained.node.key);
        let sculpted =
            sculpts.iter().fold(drained.clone(), |head, sculpt| self.sculpt(terrain, head, sculpt, later));
        let regrown = self.node(Action::Regrow(drainage), &[&drained.node, &sculpted.node], true);
        // The stage's mask is the same for both of its passes.
        let mask = self.stage_masks.get(&stage.id).cloned();
        Head { node: self.blend_by(stage, &sculpted, regrown, mask, true), ..sculpted }
    }

    fn sculpt(&mut self, terrain: &Terrain, before: Head, stage: &Stage, later: &[&Stage]) -> Head {
        let strokes = Vec::from_iter(terrain.strokes_of(stage.id).cloned());
        let has_flats = strokes.iter().any(|stroke| stroke.stays_level());
        let later_change = (has_flats && !self.is_sketch).then(|| self.later_change(terrain, &before, later));
        let mut keys = vec![before.node.key];
        for stroke in &strokes {
            let picks_height = later_change.as_ref().filter(|_| stroke.stays_level());
            keys.push(hash(&(
                keys[keys.len() - 1],
                hash_stroke(stroke),
                picks_height.map(|change| change.key),
            )));
        }
        let lay = |on: Rc<Node>, run: Range<usize>| {
            if run.is_empty() {
                return on;
            }
            let change = later_change
                .as_ref()
                .filter(|_| strokes[run.clone()].iter().any(|stroke| stroke.stays_level()));
            let inputs = Vec::from_iter([&on].into_iter().chain(change));
            self.keyed(keys[run.end], Action::Strokes(strokes[run].to_vec()), &inputs, true)
        };
        // A drag changes only the newest stroke, so the land with all the others is kept.
        let newest = strokes.len() - 1;
        let known = (1..=newest).rfind(|&count| (self.is_known)(keys[count])).unwrap_or(0);
        let settled = lay(lay(before.node.clone(), 0..known), known..newest);
        let after = lay(settled, newest..strokes.len());
        if terrain.land_strokes().last().is_some_and(|newest| newest.item == Some(stage.id)) {
            self.for_brush.extend([keys[newest], after.key]);
        }
        self.for_brush.extend(later_change.map(|change| change.key));
        let changes_relief = |stroke: &Arc<Stroke>| matches!(stroke.brush, Brush::Soften | Brush::Sharpen);
        Head {
            node: self.blend(terrain, stage, &before, after, true),
            is_base: false,
            has_flats: before.has_flats || has_flats,
            has_relief_gain: before.has_relief_gain || strokes.iter().any(changes_relief),
        }
    }

    /// What the later stages do to the land without strokes. Flatten levels the ground to a height that the user
    /// picked on the finished land, and needs this to know it.
    fn later_change(&mut self, terrain: &Terrain, before: &Head, later: &[&Stage]) -> Rc<Node> {
        let noted = (self.stage_masks.clone(), self.stage_inputs.len());
        let later = Vec::from_iter(later.iter().copied().filter(|stage| !is_sculpt(stage)));
        let finished = self.run(terrain, before.clone(), &later);
        self.stage_masks = noted.0;
        self.stage_inputs.truncate(noted.1);
        self.node(Action::Difference, &[&before.node, &finished.node], false)
    }

    fn blend(
        &mut self,
        terrain: &Terrain,
        stage: &Stage,
        before: &Head,
        after: Rc<Node>,
        is_exact: bool,
    ) -> Rc<Node> {
        let mask = stage.options.mask.map(|mask| {
            let graph = MaskGraph::of(terrain, mask);
            let inputs = Vec::from_iter(graph.reads_land().then_some(&before.node));
            self.node(Action::Mask(graph), &inputs, true)
        });
        match &mask {
            Some(mask) => {
                // Painting the mask blends the same two grounds again and again.
                self.stage_inputs.push(after.clone());
                self.stage_masks.insert(stage.id, mask.clone())
            }
            None => self.stage_masks.remove(&stage.id),
        };
        self.blend_by(stage, before, after, mask, is_exact)
    }

    fn blend_by(
        &self,
        stage: &Stage,
        before: &Head,
        after: Rc<Node>,
        mask: Option<Rc<Node>>,
        is_exact: bool,
    ) -> Rc<Node> {
        let blending = Blending {
            strength: stage.options.strength,
            blend: stage.options.blend,
            spares_flats: before.has_flats && !is_sculpt(stage),
        };
        if mask.is_none()
            && blending == (Blending { strength: 1.0, blend: Blend::Normal, spares_flats: false })
        {
            return after;
        }
        let inputs = Vec::from_iter([&before.node, &after].into_iter().chain(&mask));
        self.node(Action::Blend(blending), &inputs, is_exact)
    }
}

fn landforms_of(terrain: &Terrain) -> Vec<Feature> {
    terrain.features.iter().filter(|feature| feature.is_landform()).cloned().collect()
}

fn is_sculpt(stage: &Stage) -> bool {
    matches!(stage.kind, Operation::Sculpt(_))
}

fn drainage_of(stage: &Stage) -> Option<Drainage> {
    if let Operation::Drainage(drainage) = stage.kind { Some(drainage) } else { None }
}

/// Whether what comes before these stages decides where rivers run.
fn feeds_rivers(stages: &[&Stage]) -> bool {
    stages.iter().any(|stage| drainage_of(stage).is_some_and(|drainage| drainage.amount > 0.0))
}

fn hash(value: &impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Going through JSON, a new parameter cannot be left out of a key.
fn hash_json(value: &impl serde::Serialize) -> Key {
    hash(&serde_json::to_vec(value).expect("a step is plain JSON"))
}

/// There may be thousands, which would be too slow through JSON.
fn hash_stroke(Stroke { brush, item: _, radius, strength, points, algorithm }: &Stroke) -> Key {
    hash(&(brush, radius.to_bits(), strength.to_bits(), algorithm, bytemuck::cast_slice::<_, u8>(points)))
}
