//! Coloured triangles in millimetres, and the ways in which a print divides and joins them.

use std::collections::HashMap;

use glam::{DVec3, I64Vec3, Vec3};

/// In millimetres. A vertex this near a cutting plane moves onto it, so that no sliver is left.
const NEAR_PLANE: f64 = 0.003;

/// To the micrometre, which float32 holds across the largest print. Adding zero removes a negative zero.
pub(super) fn rounded(millimetres: f64) -> f64 {
    (millimetres * 1000.0).round() / 1000.0 + 0.0
}

pub(super) fn micrometres(position: DVec3) -> I64Vec3 {
    (position * 1000.0).round().as_i64vec3()
}

/// Its triangles are anticlockwise from outside.
#[derive(Clone, Default)]
pub(crate) struct PrintMesh {
    pub positions: Vec<DVec3>,
    /// sRGB, for each vertex.
    pub colours: Vec<[u8; 3]>,
    pub triangles: Vec<[u32; 3]>,
}

impl PrintMesh {
    pub fn push(&mut self, position: DVec3, colour: [u8; 3]) -> u32 {
        self.positions.push(position);
        self.colours.push(colour);
        self.positions.len() as u32 - 1
    }

    pub fn append(&mut self, other: &Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(&other.positions);
        self.colours.extend(&other.colours);
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|at| at + first)));
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|at| self.positions[at as usize])
    }

    /// A triangle that reaches the bed is of the sides or the underside, which are all of one colour.
    pub fn corner_colours(&self, triangle: [u32; 3]) -> [[u8; 3]; 3] {
        let on_bed = triangle.into_iter().find(|&at| self.positions[at as usize].z == 0.0);
        triangle.map(|at| self.colours[on_bed.unwrap_or(at) as usize])
    }

    /// The lowest and the highest corner.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.positions.iter().fold([DVec3::MAX, DVec3::MIN], |[low, high], &at| [low.min(at), high.max(at)])
    }

    pub fn shift(&mut self, by: DVec3) {
        self.positions.iter_mut().for_each(|position| *position = (*position + by).map(rounded));
    }

    /// Some of its triangles, with only their vertices.
    pub fn part(&self, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let mut part = Self::default();
        let mut numbers = vec![None; self.positions.len()];
        for triangle in triangles {
            let own = triangle.map(|at| at as usize).map(|at| {
                *numbers[at].get_or_insert_with(|| part.push(self.positions[at], self.colours[at]))
            });
            part.triangles.push(own);
        }
        part
    }

    /// Rounds the vertices, and joins those that are then at most `reach` micrometres apart along each axis.
    pub fn welded(&self, reach: i64) -> Self {
        let steps = || -reach..=reach;
        let around =
            steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| I64Vec3::new(x, y, z))));
        let around = Vec::from_iter(around);
        let mut known = HashMap::new();
        let first_there = |(at, &position): (u32, &DVec3)| {
            let place = micrometres(position);
            let near = around.iter().find_map(|&step| known.get(&place.saturating_add(step)).copied());
            near.unwrap_or_else(|| *known.entry(place).or_insert(at))
        };
        let firsts = Vec::from_iter((0..).zip(&self.positions).map(first_there));
        let joined = self.triangles.iter().map(|triangle| triangle.map(|at| firsts[at as usize]));
        let mut welded = self.part(joined.filter(|&[a, b, c]| a != b && b != c && c != a));
        welded.shift(DVec3::ZERO);
        welded
    }

    /// The edges that no triangle walks the other way, in order of their first vertex.
    pub fn rim(&self) -> Vec<[u32; 2]> {
        let mut edges = Vec::from_iter(self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        edges.sort_unstable();
        edges.iter().copied().filter(|&[from, to]| edges.binary_search(&[to, from]).is_err()).collect()
    }

    /// Halves edges until none is longer than this, seen from above.
    pub fn refine(&mut self, longest: f64) {
        self.split_edges(|from, to| {
            let length = (to - from).truncate().length_squared();
            (length > longest * longest).then(|| (length, from.midpoint(to)))
        });
    }

    /// Splits the triangles that cross a plane, so that each lies on one side of it.
    pub fn divide(&mut self, axis: usize, plane: f64) {
        for position in self.positions.iter_mut().filter(|own| (own[axis] - plane).abs() < NEAR_PLANE) {
            position[axis] = plane;
        }
        self.split_edges(|from, to| {
            ((from[axis] - plane) * (to[axis] - plane) < 0.0).then(|| {
                let mut crossing = from.lerp(to, (plane - from[axis]) / (to[axis] - from[axis]));
                crossing[axis] = plane;
                (0.0, crossing)
            })
        });
    }

    /// `split` gives an edge's urgency and its new vertex. Both of its triangles get the same answer, so no crack opens.
    fn split_edges(&mut self, split: impl Fn(DVec3, DVec3) -> Option<(f64, DVec3)>) {
        let mut made = HashMap::new();
        let mut pending = std::mem::take(&mut self.triangles);
        while let Some([a, b, c]) = pending.pop() {
            let splits =
                [[a, b, c], [b, c, a], [c, a, b]].into_iter().filter_map(|turned @ [from, to, _]| {
                    let ends = [from.min(to) as usize, from.max(to) as usize];
                    Some((split(self.positions[ends[0]], self.positions[ends[1]])?, ends, turned))
                });
            let Some(((_, position), ends, [from, to, apex])) =
                splits.max_by(|one, other| one.0.0.total_cmp(&other.0.0))
            else {
                self.triangles.push([a, b, c]);
                continue;
            };
            let new =
                *made.entry(ends).or_insert_with(|| self.push(position, self.colour_between(ends, position)));
            pending.extend([[from, new, apex], [new, to, apex]]);
        }
    }

    fn colour_between(&self, ends: [usize; 2], position: DVec3) -> [u8; 3] {
        let [near, far] = ends.map(|at| self.positions[at].distance(position));
        let [from, to] = ends.map(|at| Vec3::from(self.colours[at].map(f32::from)));
        from.lerp(to, (near / (near + far)) as f32).to_array().map(|level| level.round() as u8)
    }

    /// Whether each edge is walked exactly once in each direction.
    pub fn is_closed(&self) -> bool {
        open_edges(self.triangles.iter().copied()) == 0
    }

    pub fn volume(&self) -> f64 {
        volume(self.triangles.iter().map(|&triangle| self.corners(triangle)))
    }
}

/// Those that are not walked exactly once in each direction, as all are in a closed, manifold surface.
pub(crate) fn open_edges<Vertex: Copy + Ord>(triangles: impl Iterator<Item = [Vertex; 3]>) -> usize {
    let mut edges = Vec::from_iter(
        triangles
            .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)])
            .map(|(from, to)| (from.min(to), from.max(to), from < to)),
    );
    edges.sort_unstable();
    let shared = edges.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1));
    shared.filter(|walks| !matches!(walks, [(_, _, false), (_, _, true)])).count()
}

/// Negative if they face inward.
pub(crate) fn volume(triangles: impl Iterator<Item = [DVec3; 3]>) -> f64 {
    triangles.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}
