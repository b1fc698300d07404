//! A bounding volume hierarchy that a kernel walks without a stack.
//!
//! Nodes lie in depth-first order, and each says how many of those after it are inside it. A walk that misses a node
//! skips so many. A leaf is the obstacle itself.

use glam::Vec3;

pub(super) type Bounds = [Vec3; 2];

/// The children of a node. Fewer would take more memory, and more would be slower to walk.
const BRANCHES: usize = 4;

pub(super) trait Node: Copy {
    fn bounds(&self) -> Bounds;
    /// A node that only holds so many others.
    fn around(bounds: Bounds, inside: u32) -> Self;
}

pub(super) fn enclosing(boxes: impl IntoIterator<Item = Bounds>) -> Bounds {
    let empty = [Vec3::MAX, Vec3::MIN];
    boxes.into_iter().fold(empty, |[low, high], [least, most]| [low.min(least), high.max(most)])
}

/// It has a node even without leaves, since a buffer cannot be empty. Nothing touches that one.
pub(super) fn tree_over<T: Node>(mut leaves: Vec<T>) -> Vec<T> {
    let mut nodes = Vec::with_capacity(leaves.len() * 3 / 2);
    add_subtree(&mut leaves, &mut nodes);
    nodes
}

fn add_subtree<T: Node>(leaves: &mut [T], nodes: &mut Vec<T>) {
    let bounds @ [low, high] = enclosing(leaves.iter().map(T::bounds));
    let own = nodes.len();
    nodes.push(T::around(bounds, 0));
    if leaves.len() <= BRANCHES {
        nodes.extend_from_slice(leaves);
    } else {
        // Obstacles stand on the ground, so only x and z tell them apart.
        let axes = if high.x - low.x > high.z - low.z { [0, 2] } else { [2, 0] };
        for half in halves(leaves, axes[0]) {
            for quarter in halves(half, axes[1]) {
                match quarter {
                    [leaf] => nodes.push(*leaf),
                    _ => add_subtree(quarter, nodes),
                }
            }
        }
    }
    nodes[own] = T::around(bounds, (nodes.len() - own - 1) as u32);
}

fn halves<T: Node>(leaves: &mut [T], axis: usize) -> [&mut [T]; 2] {
    let along = |leaf: &T| leaf.bounds().iter().map(|corner| corner[axis]).sum::<f32>();
    let middle = leaves.len() / 2;
    leaves.select_nth_unstable_by(middle, |one, other| along(one).total_cmp(&along(other)));
    leaves.split_at_mut(middle).into()
}
