//! A bounding volume hierarchy in the layout that the tracer walks.

use burysu_tasks::yield_if_due;
use glam::Vec3;

use crate::bounds::{Bounds, EMPTY, enclosing, joined};

const BINS: usize = 12;
/// The tracer's stack holds one node for each level.
const DEEPEST: u32 = 30;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Node {
    pub low: Vec3,
    /// The first of its items, or of its two children.
    pub first: u32,
    pub high: Vec3,
    /// Of its items; 0 if it has children.
    pub count: u32,
}

pub struct Bvh {
    /// The root comes first.
    pub nodes: Vec<Node>,
    /// The items, by their index among the boxes, in the order of the leaves.
    pub order: Vec<u32>,
}

fn half_area([low, high]: Bounds) -> f32 {
    let size = (high - low).max(Vec3::ZERO);
    size.dot(Vec3::new(size.y, size.z, size.x))
}

impl Bvh {
    /// Splits by the surface area heuristic, over bins along the widest axis (Wald 2007), down to leaves of `leaf`.
    pub async fn over(boxes: impl Iterator<Item = Bounds>, leaf: usize) -> Self {
        let mut items = Vec::from_iter(boxes.zip(0u32..));
        let mut nodes = vec![Node::default()];
        let mut waiting = vec![(0, 0..items.len(), 0)];
        while let Some((index, range, depth)) = waiting.pop() {
            let own = &mut items[range.clone()];
            let [low, high] = enclosing(own.iter().map(|(bounds, _)| *bounds));
            nodes[index] = Node { low, high, first: range.start as u32, count: own.len() as u32 };
            if own.len() > leaf && depth < DEEPEST {
                let middle = range.start + split(own, DEEPEST - depth);
                let first = nodes.len();
                (nodes[index].first, nodes[index].count) = (first as u32, 0);
                nodes.extend([Node::default(); 2]);
                waiting.extend([
                    (first + 1, middle..range.end, depth + 1),
                    (first, range.start..middle, depth + 1),
                ]);
            }
            if range.len() > 256 {
                yield_if_due().await;
            }
        }
        Self { nodes, order: items.into_iter().map(|(_, index)| index).collect() }
    }
}

/// Gathers the first child's items at the front, and counts them. With few levels left, it halves them.
fn split(items: &mut [(Bounds, u32)], levels_left: u32) -> usize {
    let [least, most] = enclosing(items.iter().map(|([low, high], _)| [low + high; 2]));
    let axis = (most - least).max_position();
    let along = |([low, high], _): &(Bounds, u32)| low[axis] + high[axis];
    let bin = |item: &(Bounds, u32)| {
        (((along(item) - least[axis]) / (most - least)[axis] * BINS as f32) as usize).min(BINS - 1)
    };
    let mut bins = [(EMPTY, 0); BINS];
    for item in items.iter() {
        let (bounds, count) = &mut bins[bin(item)];
        (*bounds, *count) = (joined(*bounds, item.0), *count + 1);
    }
    let gathered = |bins: &[(Bounds, usize)]| {
        bins.iter().fold((EMPTY, 0), |(all, total), (bounds, count)| (joined(all, *bounds), total + count))
    };
    let cuts = (1..BINS)
        .map(|cut| [gathered(&bins[..cut]), gathered(&bins[cut..])])
        .filter(|sides| sides.iter().all(|(_, count)| *count > 0));
    let cost = |sides: &[(Bounds, usize); 2]| {
        sides.iter().map(|(bounds, count)| half_area(*bounds) * *count as f32).sum::<f32>()
    };
    let best = cuts
        .min_by(|one, other| cost(one).total_cmp(&cost(other)))
        .filter(|_| items.len().ilog2() + 1 < levels_left);
    let count = best.map_or(items.len() / 2, |[(_, count), _]| count);
    items.select_nth_unstable_by(count, |one, other| along(one).total_cmp(&along(other)));
    count
}
