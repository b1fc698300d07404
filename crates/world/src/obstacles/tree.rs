//! A bounding volume hierarchy that a kernel walks without a stack.
//!
//! Nodes lie in depth-first order, and each says how many of those after it are inside it. A walk that misses a node
//! skips so many. A leaf is the obstacle itself.
//!
//! The nodes are floats in a texture, row after row, since the culling kernel has no storage binding to spare.

use burysu_geometry::{Bounds, enclosing};
use burysu_gpu::{Extent, Gpu, Texture};
use wgpu::TextureFormat::Rgba32Float;
use wgpu::TextureUsages;

/// The children of a node. Fewer would take more memory, and more would be slower to walk.
const BRANCHES: usize = 4;
/// As in `clearance.wgsl`.
const ROW_TEXELS: usize = 4096;

pub(super) trait Node: bytemuck::Pod {
    fn bounds(&self) -> Bounds;
    /// A node that only holds so many others.
    fn around(bounds: Bounds, inside: f32) -> Self;
}

/// It has a node even without leaves, since a texture cannot be empty. Nothing touches that one.
pub(super) fn tree_over<T: Node>(gpu: &Gpu, mut leaves: Vec<T>) -> Texture {
    let mut nodes = Vec::with_capacity(leaves.len() * 3 / 2);
    add_subtree(&mut leaves, &mut nodes);
    let texels_each = size_of::<T>() / size_of::<[f32; 4]>();
    let width = (nodes.len() * texels_each).min(ROW_TEXELS);
    let rows = (nodes.len() * texels_each).div_ceil(width);
    nodes.resize((width * rows).div_ceil(texels_each), T::zeroed());
    let extent = Extent::Flat([width, rows].map(|side| side as u32));
    let texture = gpu.texture("obstacles", extent, Rgba32Float, TextureUsages::empty());
    gpu.write_layer(&texture, 0, &bytemuck::cast_slice::<T, [f32; 4]>(&nodes)[..width * rows]);
    texture
}

fn add_subtree<T: Node>(leaves: &mut [T], nodes: &mut Vec<T>) {
    let bounds @ [low, high] = enclosing(leaves.iter().map(T::bounds));
    let own = nodes.len();
    nodes.push(T::around(bounds, 0.0));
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
    nodes[own] = T::around(bounds, (nodes.len() - own - 1) as f32);
}

fn halves<T: Node>(leaves: &mut [T], axis: usize) -> [&mut [T]; 2] {
    let along = |leaf: &T| leaf.bounds().iter().map(|corner| corner[axis]).sum::<f32>();
    let middle = leaves.len() / 2;
    leaves.select_nth_unstable_by(middle, |one, other| along(one).total_cmp(&along(other)));
    leaves.split_at_mut(middle).into()
}
