//! The connected pieces of a mesh: its leaves, its trunk, its planks.

use std::collections::HashMap;

use glam::Vec3;

use crate::{AlphaMode, Mesh};

pub(crate) struct Piece {
    pub triangles: Vec<[u32; 3]>,
    pub bounds: [Vec3; 2],
    pub area: f32,
    pub is_opaque: bool,
}

impl Piece {
    pub fn size(&self) -> Vec3 {
        self.bounds[1] - self.bounds[0]
    }
}

/// For each vertex, the first that has its position.
pub(crate) fn welded(mesh: &Mesh) -> Vec<u32> {
    let mut firsts = HashMap::new();
    // Adding 0 makes one of the two zeros.
    let key = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
    (0..)
        .zip(&mesh.vertices)
        .map(|(index, vertex)| *firsts.entry(key(vertex.position)).or_insert(index))
        .collect()
}

/// Triangles that share a position are of one piece, unless only one of them is opaque.
pub(crate) fn pieces_of(mesh: &Mesh) -> Vec<Piece> {
    fn root(parents: &mut [u32], mut index: u32) -> u32 {
        while parents[index as usize] != index {
            parents[index as usize] = parents[parents[index as usize] as usize];
            index = parents[index as usize];
        }
        index
    }
    let is_opaque = |index: u32| mesh.vertices[index as usize].texturing.alpha() == AlphaMode::Opaque;
    let welded = welded(mesh);
    let joint = |index: u32| 2 * welded[index as usize] + u32::from(is_opaque(index));
    let mut parents = Vec::from_iter(0..2 * welded.len() as u32);
    for triangle in &mesh.triangles {
        let roots = triangle.map(|index| root(&mut parents, joint(index)));
        roots.iter().for_each(|&each| parents[each as usize] = roots[0]);
    }
    let mut pieces = Vec::new();
    let mut numbers = HashMap::new();
    for &triangle in &mesh.triangles {
        let number = *numbers.entry(root(&mut parents, joint(triangle[0]))).or_insert_with(|| {
            let is_opaque = is_opaque(triangle[0]);
            pieces.push(Piece {
                triangles: Vec::new(),
                bounds: [Vec3::MAX, Vec3::MIN],
                area: 0.0,
                is_opaque,
            });
            pieces.len() - 1
        });
        let piece = &mut pieces[number];
        let [a, b, c] = mesh.corners(triangle);
        piece.triangles.push(triangle);
        piece.bounds = [piece.bounds[0].min(a).min(b).min(c), piece.bounds[1].max(a).max(b).max(c)];
        piece.area += mesh.area(triangle);
    }
    pieces
}
