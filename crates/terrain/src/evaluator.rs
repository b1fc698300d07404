//! Runs a plan's steps in order, and keeps their results so that only what follows a change runs again.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use burysu_scene::Terrain;
use burysu_tasks::report_progress;

use crate::{Key, Node, Plan, Quality, Step};

/// The bytes of drained land, and of what the next movement of a brush needs. That is four grounds of the highest
/// resolution, with their surround.
const ROOM_FOR_COSTLY_RESULTS: usize = 540 << 20;
/// The bytes of results that are kept only to spare an edit the quick steps before it. That is six grounds of the
/// usual resolution, and none of the highest.
const ROOM_FOR_STAGE_INPUTS: usize = 52 << 20;
/// A height and four maps.
const BYTES_IN_SAMPLE: usize = 8;

/// Whatever runs steps: this thread, a worker or the GPU.
pub trait Executor {
    type Value: Clone;
    type Error;

    /// `span` is the share of the whole build at which the step begins and ends.
    fn execute(
        &self,
        step: &Step,
        inputs: Vec<Self::Value>,
        span: [f32; 2],
    ) -> impl Future<Output = Result<Self::Value, Self::Error>>;
}

/// The results for one terrain at one quality. Dropping one of its futures cancels that work, and loses nothing that
/// was finished.
pub struct Evaluator<V> {
    quality: Quality,
    room_for_stage_inputs: usize,
    results: RefCell<HashMap<Key, V>>,
    /// Which results of the latest plan are worth keeping.
    wanted: RefCell<HashSet<Key>>,
}

impl<V: Clone> Evaluator<V> {
    pub fn new(quality: Quality) -> Self {
        Self {
            quality,
            room_for_stage_inputs: ROOM_FOR_STAGE_INPUTS,
            results: RefCell::default(),
            wanted: RefCell::default(),
        }
    }

    /// For a machine with little memory, on which an edit then runs more of the steps before it again.
    pub fn sparing(self) -> Self {
        Self { room_for_stage_inputs: ROOM_FOR_STAGE_INPUTS / 3, ..self }
    }

    /// Plans a terrain, and lets go of every result that is no part of it, so that two lands never need room at once.
    pub fn plan(&self, terrain: &Terrain) -> Plan {
        let plan = Plan::new(terrain, self.quality, &|key| self.results.borrow().contains_key(&key));
        let nodes = in_order(plan.roots(), |_| false);
        let keys = HashSet::<Key>::from_iter(nodes.iter().map(|node| node.key));
        self.results.borrow_mut().retain(|key, _| keys.contains(key));

        let mut wanted = HashSet::from_iter(plan.roots().map(|node| node.key));
        let for_brush = nodes.iter().filter(|node| plan.for_brush.contains(&node.key));
        let slow = nodes.iter().filter(|node| node.step.is_slow());
        let costly = Vec::from_iter(slow.chain(for_brush));
        let quick = Vec::from_iter(plan.stage_inputs.iter().chain(plan.stage_masks.values()));
        for (mut room, candidates) in [(ROOM_FOR_COSTLY_RESULTS, costly), (self.room_for_stage_inputs, quick)]
        {
            for node in candidates.into_iter().filter(|node| keys.contains(&node.key)) {
                let bytes = node.step.grid.samples() * BYTES_IN_SAMPLE;
                if bytes <= room && wanted.insert(node.key) {
                    room -= bytes;
                }
            }
        }
        self.wanted.replace(wanted);
        plan
    }

    /// The results of these nodes.
    pub async fn evaluate<E: Executor<Value = V>>(
        &self,
        roots: &[&Rc<Node>],
        executor: &E,
    ) -> Result<Vec<V>, E::Error> {
        let nodes = in_order(roots.iter().copied(), |key| self.results.borrow().contains_key(&key));
        // Another build may drop what is known while this one waits, so it takes its own copies first.
        let known = |node: &Rc<Node>| Some((node.key, self.results.borrow().get(&node.key)?.clone()));
        let mut values = HashMap::<Key, V>::from_iter(nodes.iter().filter_map(known));
        let waiting = Vec::from_iter(nodes.iter().filter(|node| !values.contains_key(&node.key)));
        let mut uses = HashMap::<Key, usize>::new();
        for used in waiting.iter().flat_map(|node| &node.inputs).chain(roots.iter().copied()) {
            *uses.entry(used.key).or_default() += 1;
        }
        // The last user gets the value itself, and so may change it in place.
        let mut take = |values: &mut HashMap<Key, V>, key: Key| {
            let left = uses.get_mut(&key).expect("its uses were counted");
            *left -= 1;
            let value = if *left == 0 { values.remove(&key) } else { values.get(&key).cloned() };
            value.expect("inputs come first")
        };
        let cost =
            |node: &Node| node.step.grid.samples() as f32 * if node.step.is_slow() { 10.0 } else { 1.0 };
        let total: f32 = waiting.iter().map(|node| cost(node)).sum();
        let mut done = 0.0;
        for node in waiting {
            let span = [done / total, (done + cost(node)) / total];
            report_progress(node.step.task(), span[0]);
            let inputs = node.inputs.iter().map(|input| take(&mut values, input.key)).collect();
            let meanwhile = self.results.borrow().get(&node.key).cloned();
            let value = match meanwhile {
                Some(value) => value,
                None => executor.execute(&node.step, inputs, span).await?,
            };
            if self.wanted.borrow().contains(&node.key) {
                self.results.borrow_mut().insert(node.key, value.clone());
            }
            values.insert(node.key, value);
            done += cost(node);
        }
        // What only served as a start for this build, such as the land before the last few strokes, can go.
        self.results.borrow_mut().retain(|key, _| self.wanted.borrow().contains(key));
        Ok(roots.iter().map(|root| take(&mut values, root.key)).collect())
    }
}

/// Each node once, after its inputs. What lies behind a node that `is_known` is left out.
fn in_order<'a>(roots: impl Iterator<Item = &'a Rc<Node>>, is_known: impl Fn(Key) -> bool) -> Vec<Rc<Node>> {
    fn visit(
        node: &Rc<Node>,
        is_known: &dyn Fn(Key) -> bool,
        seen: &mut HashSet<Key>,
        order: &mut Vec<Rc<Node>>,
    ) {
        if seen.insert(node.key) {
            if !is_known(node.key) {
                node.inputs.iter().for_each(|input| visit(input, is_known, seen, order));
            }
            order.push(node.clone());
        }
    }
    let mut seen = HashSet::new();
    let mut order = Vec::new();
    roots.for_each(|root| visit(root, &is_known, &mut seen, &mut order));
    order
}
