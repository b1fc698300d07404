//! Garland and Heckbert's greedy insertion: the sample that a Delaunay triangulation misses by most becomes a vertex,
//! until none is missed by much.
//!
//! The `delatin` crate does the same, but its test of a circle overflows on 32-bit targets, and so in the page.

use std::collections::BinaryHeap;

use burysu_terrain::Heightfield;
use glam::{I64Vec2, U16Vec2};

/// The twin of an edge on the rim.
const NONE: u32 = u32::MAX;

/// Each vertex's column and row, and triangles that are anticlockwise if rows count upward.
pub(crate) fn triangulate(field: &Heightfield, max_error: f64) -> (Vec<U16Vec2>, Vec<[u32; 3]>) {
    let [east, south] = field.grid.sides().map(|side| (side - 1) as u16);
    let mut mesh = Mesh {
        vertices: [[0, 0], [east, 0], [east, south], [0, south]].map(U16Vec2::from).into(),
        corners: vec![0, 1, 2, 0, 2, 3],
        twins: vec![NONE, NONE, 3, 2, NONE, NONE],
        changed: vec![0, 1],
    };
    // An entry is out of date unless it has its triangle's latest turn.
    let (mut queue, mut turns) = (BinaryHeap::new(), Vec::new());
    for turn in 1u32.. {
        turns.resize(mesh.corners.len() / 3, 0);
        while let Some(triangle) = mesh.changed.pop() {
            if std::mem::replace(&mut turns[triangle as usize], turn) != turn {
                let (error, sample) = worst_sample(field, mesh.places(triangle * 3));
                // Positive floats sort as their bits do.
                let entry = ((error as f32).to_bits(), triangle, turn, sample.as_u16vec2().to_array());
                queue.extend((error > max_error).then_some(entry));
            }
        }
        let mut entries = std::iter::from_fn(|| queue.pop());
        match entries.find(|&(_, triangle, turn, _)| turns[triangle as usize] == turn) {
            Some((_, triangle, _, sample)) => mesh.insert(triangle, sample.into()),
            None => break,
        }
    }
    (mesh.vertices, mesh.corners.as_chunks().0.to_vec())
}

/// Its distance above or below the triangle, and where it is.
fn worst_sample(field: &Heightfield, corners @ [a, b, c]: [I64Vec2; 3]) -> (f64, I64Vec2) {
    let [base, at_b, at_c] = corners.map(|at| f64::from(field.at(at.x as u32, at.y as u32)));
    let (to_b, to_c) = ((b - a).as_dvec2(), (c - a).as_dvec2());
    let slope = (to_b.perp() * (at_c - base) - to_c.perp() * (at_b - base)) / to_b.perp_dot(to_c);
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let mut worst = (0.0, a);
    for y in low.y..=high.y {
        let (mut first, mut last) = (low.x, high.x);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let (way, rise) = (to - from, y - from.y);
            match way.y.signum() {
                1 => last = last.min(from.x + (way.x * rise).div_euclid(way.y)),
                -1 => first = first.max(from.x - (way.x * rise).div_euclid(-way.y)),
                _ => {}
            }
        }
        let row = &field.heights[y as usize * field.grid.columns as usize..];
        let level = base + slope.y * (y - a.y) as f64;
        for x in first..last + 1 {
            let error = (level + slope.x * (x - a.x) as f64 - f64::from(row[x as usize])).abs();
            if error > worst.0 {
                worst = (error, I64Vec2::new(x, y));
            }
        }
    }
    worst
}

/// Half-edge `3 * triangle + n` runs from that triangle's corner `n` to the next.
struct Mesh {
    vertices: Vec<U16Vec2>,
    corners: Vec<u32>,
    /// For each half-edge, the one that runs the other way.
    twins: Vec<u32>,
    /// Triangles that have yet to be measured.
    changed: Vec<u32>,
}

/// Its two vertices, and its twin.
#[derive(Clone, Copy)]
struct Edge(u32, u32, u32);

fn next(edge: u32) -> u32 {
    edge - edge % 3 + (edge + 1) % 3
}

impl Mesh {
    /// Of the triangle's corners, from the start of this half-edge on.
    fn places(&self, edge: u32) -> [I64Vec2; 3] {
        [edge, next(edge), next(next(edge))]
            .map(|edge| self.vertices[self.corners[edge as usize] as usize].as_i64vec2())
    }

    fn edge(&self, edge: u32) -> Edge {
        Edge(self.corners[edge as usize], self.corners[next(edge) as usize], self.twins[edge as usize])
    }

    /// The two that follow it round its triangle.
    fn others(&self, edge: u32) -> [Edge; 2] {
        [self.edge(next(edge)), self.edge(next(next(edge)))]
    }

    fn link(&mut self, edge: u32, twin: u32) {
        self.twins[edge as usize] = twin;
        if twin != NONE {
            self.twins[twin as usize] = edge;
        }
    }

    /// Makes the triangle from an edge to an apex, whose other two edges the caller links.
    fn set(&mut self, triangle: u32, Edge(from, to, twin): Edge, apex: u32) {
        let first = triangle as usize * 3;
        if first == self.corners.len() {
            self.corners.extend([0; 3]);
            self.twins.extend([NONE; 3]);
        }
        self.corners[first..first + 3].copy_from_slice(&[from, to, apex]);
        self.twins[first + 1..first + 3].fill(NONE);
        self.link(triangle * 3, twin);
        self.changed.push(triangle);
    }

    /// Fans triangles out from a sample, over the one that it is in, or the two that it lies between.
    fn insert(&mut self, triangle: u32, sample: U16Vec2) {
        let apex = self.vertices.len() as u32;
        self.vertices.push(sample);
        let edges = [0, 1, 2].map(|corner| triangle * 3 + corner);
        let under = edges.into_iter().find(|&edge| {
            let [from, to, _] = self.places(edge);
            (to - from).perp_dot(sample.as_i64vec2() - from) == 0
        });
        let (mut fan, mut rim) = (vec![triangle], Vec::new());
        match under {
            None => rim.extend(edges.map(|edge| self.edge(edge))),
            Some(edge) => {
                rim.extend(self.others(edge));
                let twin = self.twins[edge as usize];
                if twin != NONE {
                    rim.extend(self.others(twin));
                    fan.push(twin / 3);
                }
            }
        }
        fan.extend((self.corners.len() as u32 / 3..).take(rim.len() - fan.len()));
        for (&triangle, &edge) in fan.iter().zip(&rim) {
            self.set(triangle, edge, apex);
        }
        for own in 0..fan.len() {
            let following = (own + 1) % fan.len();
            if rim[own].1 == rim[following].0 {
                self.link(fan[own] * 3 + 1, fan[following] * 3 + 2);
            }
        }
        while let Some(triangle) = fan.pop() {
            fan.extend(self.flip_if_due(triangle).into_iter().flatten());
        }
    }

    /// Flips the edge that faces the apex, if it is not Delaunay's, and gives the two triangles that then meet the apex.
    fn flip_if_due(&mut self, triangle: u32) -> Option<[u32; 2]> {
        let edge = triangle * 3;
        let twin = Some(self.twins[edge as usize]).filter(|&twin| twin != NONE)?;
        let beyond = self.places(twin)[2];
        let [a, b, c] = self.places(edge).map(|corner| corner - beyond);
        let within = a.length_squared() * b.perp_dot(c)
            + b.length_squared() * c.perp_dot(a)
            + c.length_squared() * a.perp_dot(b);
        (within > 0).then_some(())?;
        let ([Edge(_, apex, inward), Edge(_, _, outward)], [near, far]) =
            (self.others(edge), self.others(twin));
        let other = twin / 3;
        self.set(triangle, near, apex);
        self.set(other, far, apex);
        self.link(edge + 2, outward);
        self.link(other * 3 + 1, inward);
        self.link(edge + 1, other * 3 + 2);
        Some([triangle, other])
    }
}

#[cfg(test)]
mod tests {
    use burysu_terrain::Grid;
    use glam::Vec2;

    use super::*;

    #[test]
    fn triangles_cover_any_grid_once_and_miss_no_sample_by_much() {
        for (columns, rows) in [(2, 2), (3, 2), (7, 5), (40, 33), (1500, 9)] {
            let grid = Grid { columns, rows, cell: Vec2::ONE };
            let height =
                |at: Vec2| (at.x * 0.02).sin() * 9.0 + (at.x * at.y * 0.3).sin().round() + at.length();
            let field = Heightfield { grid, heights: grid.positions().map(height).collect() };
            let (vertices, triangles) = triangulate(&field, 0.3);
            let (mut area, mut is_met) = (0, vec![false; field.heights.len()]);
            for triangle in triangles {
                let corners @ [a, b, c] = triangle.map(|at| vertices[at as usize].as_i64vec2());
                let whole = (b - a).perp_dot(c - a);
                assert!(whole > 0);
                area += whole;
                let (low, high) = (a.min(b).min(c), a.max(b).max(c));
                for at in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| I64Vec2::new(x, y))) {
                    let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| (from - at).perp_dot(to - at));
                    let height = |at: I64Vec2| field.at(at.x as u32, at.y as u32);
                    if shares.iter().all(|&share| share >= 0) {
                        let mixed: f32 =
                            (0..3).map(|n| height(corners[n]) * shares[n] as f32 / whole as f32).sum();
                        assert!((mixed - height(at)).abs() < 0.301, "{at} of {columns}x{rows}");
                        is_met[(at.y * i64::from(columns) + at.x) as usize] = true;
                    }
                }
            }
            assert!(area == 2 * i64::from((columns - 1) * (rows - 1)) && !is_met.contains(&false));
        }
    }
}
