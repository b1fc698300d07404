//! A mass of rock that has broken along its beds and joints: a crag, or a fallen block.
//!
//! It starts as one convex block. The block that shows the most surface is split along a bed or a joint, and
//! each half is weathered: its open faces move in or out, turn towards the nearest set of joints, and lose a
//! corner. That goes on until the triangles are spent. The moves are about nothing on average and shrink with
//! the blocks, so a coarse level is the fine one without its smaller ledges, clefts and overhangs. A half first
//! swells a little into its neighbours, so no gap opens between them.

use std::f32::consts::TAU;

use burysu_geometry::Mesh;
use glam::{Vec2, Vec3};

use super::block::{Block, Face, Plane};
use crate::random::Random;

#[derive(Clone, Copy, Debug)]
pub struct Fractured {
    /// Half its width at the ground, along X and Z.
    pub radii: Vec2,
    /// The share of that which it has lost at the top.
    pub taper: f32,
    /// How far it reaches below the ground.
    pub root: f32,
    /// The height of a typical block against its width: below 1 for slabs, and above for columns.
    pub block_height: f32,
    /// How far a split strays from its set, as a slope: for joints, and for beds.
    pub joint_scatter: f32,
    pub bed_scatter: f32,
    /// How far a block's sides and its top move, against its size.
    pub side_relief: f32,
    pub top_relief: f32,
    /// From 0 to 1: how far open faces turn towards the joints and beds, which makes steps of a slope.
    pub squareness: f32,
    /// How deep corners are chipped, against a block's size.
    pub chipping: f32,
}

/// A block, with what is asked of it again and again.
struct Piece {
    block: Block,
    bounds: [Vec3; 2],
    /// The area of its faces that were open to the air when it was made.
    open_area: f32,
    random: Random,
}

impl Piece {
    fn is_near(&self, [low, high]: [Vec3; 2], margin: f32) -> bool {
        (low - margin).cmplt(self.bounds[1]).all() && (high + margin).cmpgt(self.bounds[0]).all()
    }

    fn contains(&self, point: Vec3) -> bool {
        self.is_near([point; 2], 0.0) && self.block.faces.iter().all(|face| face.plane.height_of(point) < 0.0)
    }
}

/// How far out from a face the air is looked for.
const SKIN: f32 = 1e-3;

impl Fractured {
    pub(super) fn grow(&self, seed: u32, triangles: usize) -> Mesh {
        let mut random = Random::new(seed);
        let block = self.mass(&mut random);
        let mut spent = self.triangles_of(&block);
        let mut pieces = vec![Piece { bounds: block.bounds(), block, open_area: 1.0, random }];
        loop {
            let widest = |&a: &usize, &b: &usize| pieces[a].open_area.total_cmp(&pieces[b].open_area);
            let whole = pieces.swap_remove((0..pieces.len()).max_by(widest).unwrap_or_default());
            let halves = self.split(&whole, &pieces);
            spent += halves.iter().map(|half| self.triangles_of(&half.block)).sum::<usize>();
            spent -= self.triangles_of(&whole.block);
            if spent > triangles || whole.open_area == 0.0 {
                pieces.push(whole);
                return self.mesh_of(&pieces);
            }
            pieces.extend(halves);
        }
    }

    /// Five leaning sides and a top: 13 triangles.
    fn mass(&self, random: &mut Random) -> Block {
        const SIDES: usize = 5;
        let mut block = Block::cuboid(Vec3::new(-9.0, -self.root, -9.0), Vec3::new(9.0, 2.0, 9.0));
        let first = random.within(1.0);
        for side in 0..SIDES {
            let out =
                Vec2::from_angle((first + (side as f32 + 0.15 * random.within(1.0)) / SIDES as f32) * TAU);
            let radius = (out * self.radii).length();
            let lean = radius * self.taper * random.between(0.5, 1.4);
            block.cut(Plane::through(Vec3::new(out.x, 0.0, out.y) * radius, Vec3::new(out.x, lean, out.y)));
        }
        block.cut(Plane::through(Vec3::Y * 0.95, Vec3::Y + random.in_cube() * self.bed_scatter));
        block
    }

    fn is_underside(&self, face: &Face) -> bool {
        face.plane.normal.y < -0.9 && face.middle().y < SKIN - self.root
    }

    fn triangles_of(&self, block: &Block) -> usize {
        block.faces.iter().filter(|face| !self.is_underside(face)).map(Face::triangles).sum()
    }

    fn split(&self, whole: &Piece, others: &[Piece]) -> [Piece; 2] {
        const SWELLING: f32 = 1.18;
        let mut random = whole.random;
        let size = whole.bounds[1] - whole.bounds[0];
        let excess = size / Vec3::new(1.0, self.block_height, 1.0) * (1.0 + 0.3 * random.in_cube());
        let axis = excess.max_position();
        let scatter = match axis {
            1 => Vec3::splat(self.bed_scatter),
            _ => Vec3::new(1.0, 0.5, 1.0) * self.joint_scatter,
        };
        let joint = Plane::through(
            whole.block.middle() + Vec3::AXES[axis] * size * 0.2 * random.within(1.0),
            Vec3::AXES[axis] + random.in_cube() * scatter,
        );
        let near = Vec::from_iter(others.iter().filter(|other| other.is_near(whole.bounds, SKIN)));
        let is_open_at = |face: &Face, point: Vec3| {
            let outside = point + face.plane.normal * SKIN;
            !whole.contains(outside) && !near.iter().any(|other| other.contains(outside))
        };
        [joint, joint.flipped()].map(|plane| {
            let mut random = random.branch();
            let mut block = whole.block.clone();
            block.cut(plane);
            let (open, closed): (Vec<Face>, Vec<Face>) = (block.faces.iter().cloned())
                .partition(|face| !self.is_underside(face) && is_open_at(face, face.middle()));
            let middle = block.middle();
            block.scale_about(middle, SWELLING);
            // Only what is held fast may swell, or the whole would grow with each split.
            for face in closed {
                if face.corners.iter().any(|corner| is_open_at(&face, corner.lerp(face.middle(), 0.3))) {
                    block.cut(face.plane);
                }
            }
            self.weather(&mut block, &open, plane.normal, &mut random);
            // What is deep in the ground seldom shows. Chance leaves some blocks large among small ones.
            let shows = (1.0 + 1.5 * block.middle().y).clamp(0.2, 1.0) * random.between(0.5, 1.0);
            let open_area = open.iter().map(Face::area).sum::<f32>() * shows;
            Piece { bounds: block.bounds(), block, open_area, random }
        })
    }

    /// `joint` is the normal of the face that the block has just got.
    fn weather(&self, block: &mut Block, open: &[Face], joint: Vec3, random: &mut Random) {
        /// A smaller face, against the square of the block's size, is left as it is.
        const LEAST_FACE: f32 = 0.12;
        const FACE_SCATTER: f32 = 0.12;
        /// Makes up for what chips take.
        const OUTWARD_BIAS: f32 = 0.1;
        let Some(widest) = open.iter().max_by(|a, b| a.area().total_cmp(&b.area())) else { return };
        let middle = block.middle();
        let size = widest.area().sqrt();
        for face in open {
            let normal = face.plane.normal;
            if face.area() < LEAST_FACE * size * size {
                block.cut(face.plane);
                continue;
            }
            // A face that leans a little is a wall, and only a gentle one is a ledge.
            let axis = (normal.abs() * Vec3::new(1.0, 0.8, 1.0)).max_position();
            let square = Vec3::AXES[axis] * normal[axis].signum();
            let (relief, scatter) = match axis {
                1 => (self.top_relief, self.bed_scatter),
                _ => (self.side_relief, FACE_SCATTER),
            };
            let depth = -face.plane.height_of(middle);
            let shift = (size * relief * (random.within(1.0) + OUTWARD_BIAS)).max(-0.6 * depth);
            let turned = normal.lerp(square, self.squareness) + random.in_cube() * scatter;
            block.cut(Plane::through(face.middle() + normal * shift, turned));
        }
        // Weather opens the new joint into a cleft, and takes a corner.
        let out = widest.plane.normal;
        block.chip(out + joint * random.between(0.6, 1.6), size * self.chipping * random.between(0.3, 1.6));
        block.chip(out + random.direction() + Vec3::Y * 0.4, size * self.chipping * random.between(0.3, 1.2));
    }

    /// The faces that show.
    fn mesh_of(&self, pieces: &[Piece]) -> Mesh {
        /// How far normals lean towards those of worn edges.
        const WEAR: f32 = 0.3;
        /// How far from a corner other blocks are felt, against the size of its own.
        const REACH: f32 = 0.25;
        const LEAST_OPENNESS: f32 = 0.35;
        let mut mesh = Mesh::default();
        for (index, piece) in pieces.iter().enumerate() {
            let reach = (piece.bounds[1] - piece.bounds[0]).min_element() * REACH;
            let others = pieces[..index].iter().chain(&pieces[index + 1..]);
            let near = Vec::from_iter(others.filter(|other| other.is_near(piece.bounds, reach)));
            for face in piece.block.faces.iter().filter(|face| !self.is_underside(face)) {
                if is_hidden(face, &near) {
                    continue;
                }
                let normal = face.plane.normal;
                face.add_to(&mut mesh, |corner| {
                    let probe = corner + normal * reach;
                    let felt = near.iter().filter(|other| other.is_near([probe; 2], reach));
                    let clear = felt.map(|other| other.block.distance_to(probe)).fold(reach, f32::min);
                    let openness = (0.7 + 0.3 * clear / reach).max(LEAST_OPENNESS);
                    (normal.lerp(piece.block.normal_at(corner), WEAR), openness)
                });
            }
        }
        mesh
    }
}

/// Whether other blocks hold its middle, and points all round its rim and half way there.
fn is_hidden(face: &Face, others: &[&Piece]) -> bool {
    let is_held = |point: Vec3| others.iter().any(|other| other.contains(point + face.plane.normal * SKIN));
    let next = face.corners.iter().cycle().skip(1);
    let middle = face.middle();
    let mut rim =
        face.corners.iter().zip(next).flat_map(|(&from, &to)| [0.0, 0.35, 0.7].map(|t| from.lerp(to, t)));
    is_held(middle) && rim.all(|point| is_held(point) && is_held(point.midpoint(middle)))
}
