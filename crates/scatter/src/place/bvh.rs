//! A four-way bounding volume hierarchy in plan, for vertical rays.
//!
//! Triangles are ordered by median splits and grouped in fours, level on level, so no node stores a pointer.

use glam::{Mat4, UVec4, Vec2, Vec4, Vec4Swizzles};

use super::lookup::{PlanBox, RangeLookup};
use crate::{Surface, parallel};

/// Nodes that one search can hold waiting.
const QUEUE: usize = 64;
/// For each set of four children, their numbers from 1, and how many there are.
const CHOSEN: [(UVec4, usize); 16] = {
    let mut table = [(UVec4::ZERO, 0); 16];
    let mut set = 0;
    while set < 16 {
        let mut numbers = [0; 4];
        let mut count = 0;
        let mut child = 0;
        while child < 4 {
            numbers[count] = child + 1;
            count += set >> child & 1;
            child += 1;
        }
        table[set] = (UVec4::from_array(numbers), count);
        set += 1;
    }
    table
};

/// The boxes of four children in one cache line, with one side of all four in each column.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Node(Mat4);

pub struct Bvh {
    /// Node `n` has children `4n + 1` onwards.
    nodes: Vec<Node>,
    /// Children from this number on are triangles.
    first_leaf: usize,
    triangles: Vec<u32>,
}

/// A triangle's centre, in 2^16 steps of the surface's bounds or finer, and its number.
#[derive(Clone, Copy)]
struct Item {
    centre: [u16; 2],
    index: u32,
}

impl Bvh {
    pub fn new(surface: &Surface) -> Self {
        let boxes = PlanBox::of_each(surface);
        let whole = PlanBox(boxes.iter().fold(Vec4::INFINITY, |whole, part| whole.min(part.0)));
        let [low, high] = whole.corners();
        let steps_per_metre = f32::from(u16::MAX) / (high - low).max_element();
        let item = |(index, bounds): (usize, &PlanBox)| {
            let [from, to] = bounds.corners();
            let centre = ((from + to) * 0.5 - low) * steps_per_metre;
            Item { centre: [centre.x as u16, centre.y as u16], index: index as u32 }
        };
        let mut items: Vec<_> = boxes.iter().enumerate().map(item).collect();
        arrange(&mut items, (high - low) * steps_per_metre);

        let mut first_leaf = 1;
        let mut first_parent = 0;
        while 3 * first_leaf + 1 < items.len() {
            (first_leaf, first_parent) = (4 * first_leaf + 1, first_leaf);
        }
        let mut nodes =
            vec![Node(Mat4::from_cols_array(&[f32::INFINITY; 16])); first_parent + items.len().div_ceil(4)];
        for node in (0..nodes.len()).rev() {
            let [a, b, c, d] = [1, 2, 3, 4].map(|child| match (4 * node + child).checked_sub(first_leaf) {
                Some(leaf) => items.get(leaf).map_or(Vec4::INFINITY, |item| boxes[item.index as usize].0),
                None => nodes.get(4 * node + child).map_or(Vec4::INFINITY, |Node(sides)| {
                    let boxes = sides.transpose();
                    boxes.x_axis.min(boxes.y_axis).min(boxes.z_axis.min(boxes.w_axis))
                }),
            });
            nodes[node] = Node(Mat4::from_cols(a, b, c, d).transpose());
        }
        Self { nodes, first_leaf, triangles: items.iter().map(|item| item.index).collect() }
    }
}

/// Splits across the longer side, at the power of two where the groups of four will part.
fn arrange(items: &mut [Item], size: Vec2) {
    let count = items.len();
    if count <= 4 {
        return;
    }
    let axis = usize::from(size.y > size.x);
    let split = count.next_power_of_two() / 2;
    items
        .select_nth_unstable_by_key(split, |item| u64::from(item.centre[axis]) << 32 | u64::from(item.index));
    let (before, after) = items.split_at_mut(split);
    let measure = |items: &[Item]| {
        let (mut low, mut high) = ([u16::MAX; 2], [0; 2]);
        for item in items.iter().step_by(items.len().div_ceil(16)) {
            low = [low[0].min(item.centre[0]), low[1].min(item.centre[1])];
            high = [high[0].max(item.centre[0]), high[1].max(item.centre[1])];
        }
        Vec2::new((high[0] - low[0]).into(), (high[1] - low[1]).into())
    };
    parallel::join(count, || arrange(before, measure(before)), || arrange(after, measure(after)));
}

impl Bvh {
    /// Breadth first, so that the processor can try a level's nodes together.
    #[inline(always)]
    fn search(&self, root: u32, probe: Vec4, visit: &mut impl FnMut(u32)) {
        let east = probe.xxxx();
        let south = probe.yyyy();
        let west = probe.zzzz();
        let north = probe.wwww();
        let mut queue = [root; QUEUE];
        let mut head = 0;
        let mut tail = 1;
        while head < tail && tail + 4 <= QUEUE && (queue[head] as usize) < self.first_leaf {
            let node = queue[head];
            let sides = &self.nodes[queue[head] as usize].0;
            let across = sides.x_axis.cmple(east) & sides.z_axis.cmple(west);
            let touched = (across & sides.y_axis.cmple(south) & sides.w_axis.cmple(north)).bitmask();
            let (children, count) = CHOSEN[touched as usize];
            (children + 4 * node).write_to_slice(&mut queue[tail..]);
            (head, tail) = (head + 1, tail + count);
        }
        for &node in &queue[head..tail] {
            match (node as usize).checked_sub(self.first_leaf) {
                Some(leaf) => visit(self.triangles[leaf]),
                None => self.below(node, probe).into_iter().for_each(&mut *visit),
            }
        }
    }

    /// For what did not fit in the queue.
    #[cold]
    fn below(&self, node: u32, probe: Vec4) -> Vec<u32> {
        let mut found = Vec::new();
        self.search(node, probe, &mut |triangle| found.push(triangle));
        found
    }
}

impl RangeLookup for Bvh {
    #[inline(always)]
    fn visit_around(&self, at: Vec2, reach: f32, mut visit: impl FnMut(u32)) {
        self.search(0, Vec4::new(at.x, at.y, -at.x, -at.y) + reach, &mut visit);
    }
}
