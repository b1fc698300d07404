//! Finds the separate plants in a file that holds several.
//!
//! A file's nodes are no guide by themselves: one tree may be a trunk node and a crown node, and one node may hold
//! the leaves of a whole row. So nodes are first joined into stacks that lie over one another. Each stack is then cut
//! along any clear lane between its connected pieces. At both steps, what does not reach the floor, or is tiny beside
//! a neighbour, is given to the nearest plant. All the thresholds are shares of a size, so units do not matter.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::Mesh;
use crate::pieces::pieces_of;

/// With more groups than this, the file is a landscape, not a set of plants.
const MOST_GROUPS: usize = 2000;
/// One connected piece with fewer triangles is a blade or a leaf, not a plant.
const FEWEST_TRIANGLES: usize = 20;
/// The lowest share of a group's height that counts as its foot.
const FOOT: f32 = 0.1;
/// Boxes this near touch, as modelled walls seldom meet exactly.
const SLACK: f32 = 0.01;
/// A node with this much of its plan over a stack belongs to it. Neighbouring crowns overlap less.
const STACKED: f32 = 0.6;
/// The narrowest clear lane that parts two pieces.
const LANE: f32 = 0.02;
/// A group that begins higher above the floor than this hangs in the air.
const AIRBORNE: f32 = 0.35;
/// A group this much smaller than a plant near it is litter at its foot.
const LITTER: f32 = 0.1;
/// How far from a plant its litter and its stray leaves may lie.
const NEAR: f32 = 0.3;

/// Triangles that may be one plant.
struct Group {
    triangles: Vec<[u32; 3]>,
    bounds: [Vec3; 2],
    pieces: usize,
}

impl Group {
    fn size(&self) -> Vec3 {
        self.bounds[1] - self.bounds[0]
    }

    fn plan_area(&self) -> f32 {
        self.size().x * self.size().z
    }

    fn join(&mut self, other: Self) {
        self.triangles.extend(other.triangles);
        self.bounds = [self.bounds[0].min(other.bounds[0]), self.bounds[1].max(other.bounds[1])];
        self.pieces += other.pieces;
    }

    /// The box round its foot.
    fn foot(&self, mesh: &Mesh) -> [Vec3; 2] {
        let corners = self.triangles.iter().flat_map(|&triangle| mesh.corners(triangle));
        let lowest = corners.filter(|corner| corner.y <= self.bounds[0].y + self.size().y * FOOT);
        lowest.fold([Vec3::MAX, Vec3::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
    }
}

/// How far two boxes overlap along x and z; negative for a gap.
fn overlap([low, high]: [Vec3; 2], [other_low, other_high]: [Vec3; 2]) -> Vec2 {
    (high.min(other_high) - low.max(other_low)).xz()
}

/// One mesh for each plant that stands by itself. `nodes` are the triangles of the file's nodes or objects.
pub fn split_variants(whole: &Mesh, nodes: Vec<Vec<[u32; 3]>>) -> Vec<Mesh> {
    let Some(stacks) = stacks(whole, nodes) else { return vec![whole.clone()] };
    let mut meshes = Vec::new();
    // Some tools merge all that has one material, so a stack may still be a row of plants.
    for stack in standing(stacks) {
        let mesh = whole.subset(&stack.triangles);
        let pieces = pieces_of(&mesh).into_iter();
        let pieces =
            pieces.map(|piece| Group { triangles: piece.triangles, bounds: piece.bounds, pieces: 1 });
        let islands = islands(pieces.collect());
        let plants = if islands.len() <= MOST_GROUPS { standing(islands) } else { Vec::new() };
        // The blades of one tuft are not plants.
        match plants.len() > 1
            && plants.iter().all(|plant| plant.pieces > 1 || plant.triangles.len() >= FEWEST_TRIANGLES)
        {
            true => meshes.extend(plants.iter().map(|plant| mesh.subset(&plant.triangles))),
            false => meshes.push(mesh),
        }
    }
    meshes
}

/// Joins nodes that lie mostly over one another, as a trunk and its crown do, or whose feet touch, as walls do.
fn stacks(mesh: &Mesh, nodes: Vec<Vec<[u32; 3]>>) -> Option<Vec<Group>> {
    let group = |triangles: Vec<[u32; 3]>| Group { bounds: mesh.bounds_of(&triangles), triangles, pieces: 1 };
    let mut nodes = Vec::from_iter(nodes.into_iter().map(group));
    nodes.sort_by(|one, other| other.plan_area().total_cmp(&one.plan_area()));
    let mut stacks: Vec<(Group, [Vec3; 2])> = Vec::new();
    for node in nodes {
        let foot = node.foot(mesh);
        let slack = node.size().max_element() * SLACK;
        let middle = node.bounds[0].midpoint(node.bounds[1]);
        let away = |stack: &Group| stack.bounds[0].midpoint(stack.bounds[1]).xz().distance(middle.xz());
        let belongs = |(stack, stack_foot): &&mut (Group, [Vec3; 2])| {
            let shared =
                (overlap(stack.bounds, node.bounds) + slack).max(Vec2::ZERO) / (node.size().xz() + slack);
            shared.element_product() > STACKED || overlap(*stack_foot, foot).min_element() >= -slack
        };
        match stacks.iter_mut().filter(belongs).min_by(|one, other| away(&one.0).total_cmp(&away(&other.0))) {
            Some((stack, stack_foot)) => {
                if node.bounds[0].y <= stack.bounds[0].y + slack {
                    let is_lower = node.bounds[0].y < stack.bounds[0].y - slack;
                    *stack_foot = if is_lower {
                        foot
                    } else {
                        [stack_foot[0].min(foot[0]), stack_foot[1].max(foot[1])]
                    };
                }
                stack.join(node);
            }
            None => stacks.push((node, foot)),
        }
        if stacks.len() > MOST_GROUPS {
            return None;
        }
    }
    Some(stacks.into_iter().map(|(stack, _)| stack).collect())
}

/// Cuts along every clear lane in x or z, until there is none left.
fn islands(pieces: Vec<Group>) -> Vec<Group> {
    let mut islands = Vec::new();
    let mut waiting = vec![(pieces, 0, false)];
    while let Some((mut pieces, axis, was_whole)) = waiting.pop() {
        pieces.sort_by(|one, other| one.bounds[0][axis].total_cmp(&other.bounds[0][axis]));
        let mut runs = Vec::<Vec<Group>>::new();
        let mut end = f32::MIN;
        for piece in pieces {
            let is_apart = piece.bounds[0][axis] > end + piece.size().max_element() * LANE;
            end = end.max(piece.bounds[1][axis]);
            match runs.last_mut().filter(|_| !is_apart) {
                Some(run) => run.push(piece),
                None => runs.push(vec![piece]),
            }
        }
        let is_whole = runs.len() == 1;
        if is_whole && was_whole {
            islands.extend(runs.into_iter().flatten().reduce(|mut island, piece| {
                island.join(piece);
                island
            }));
        } else {
            waiting.extend(runs.into_iter().rev().map(|run| (run, 2 - axis, is_whole)));
        }
    }
    islands
}

/// Gives what hangs in the air, and litter at a plant's foot, to the nearest plant.
fn standing(mut groups: Vec<Group>) -> Vec<Group> {
    let floor = groups.iter().map(|group| group.bounds[0].y).fold(f32::MAX, f32::min);
    let length = |group: &Group| group.size().max_element();
    groups.sort_by(|one, other| length(other).total_cmp(&length(one)));
    let (grounded, mut loose): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|group| group.bounds[0].y - floor <= length(group) * AIRBORNE);
    let gap = |one: &Group, other: &Group| overlap(one.bounds, other.bounds).min(Vec2::ZERO).length();
    let mut plants: Vec<Group> = Vec::new();
    for group in grounded {
        let is_litter = |plant: &Group| {
            length(&group) < length(plant) * LITTER && gap(plant, &group) < length(plant) * NEAR
        };
        if plants.iter().any(is_litter) { loose.push(group) } else { plants.push(group) }
    }
    for group in loose {
        let nearest = plants.iter_mut().min_by(|one, other| gap(one, &group).total_cmp(&gap(other, &group)));
        // What is far from every plant stands on a floor of its own.
        match nearest.filter(|plant| gap(plant, &group) < length(plant).max(length(&group)) * NEAR) {
            Some(plant) => plant.join(group),
            None => plants.push(group),
        }
    }
    plants
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Form;

    /// Each box is a centre and a size. Gives the variants' heights and triangles, with a node for each box or for all.
    fn split(boxes: &[([f32; 3], [f32; 3])], is_merged: bool) -> Vec<(f32, usize)> {
        let mut mesh = Mesh::default();
        let mut nodes = Vec::new();
        let ball = Form::Sphere.mesh(2);
        for &(centre, size) in boxes {
            let mut part = ball.clone();
            let first = mesh.triangles.len();
            part.vertices
                .iter_mut()
                .for_each(|own| own.position = own.position * Vec3::from(size) + Vec3::from(centre));
            mesh.append(part);
            nodes.push(mesh.triangles[first..].to_vec());
        }
        let variants = split_variants(&mesh, if is_merged { vec![nodes.concat()] } else { nodes });
        let measure = |own: &Mesh| {
            ((own.bounds()[1].y - own.bounds()[0].y).round(), own.triangles.len() / ball.triangles.len())
        };
        let mut found = Vec::from_iter(variants.iter().map(measure));
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        found
    }

    fn tree(x: f32, height: f32) -> [([f32; 3], [f32; 3]); 2] {
        [([x, 2.0, 0.0], [0.5, 4.0, 0.5]), ([x, height - 2.0, 0.0], [5.0, 4.0, 5.0])]
    }

    #[test]
    fn trunks_keep_their_crowns_whether_or_not_the_file_has_nodes() {
        let row = [tree(-9.0, 6.0), tree(0.0, 7.0), tree(9.0, 8.0)].concat();
        for is_merged in [false, true] {
            assert_eq!(split(&row, is_merged), [(6.0, 2), (7.0, 2), (8.0, 2)]);
        }
    }

    #[test]
    fn trees_whose_crowns_touch_are_parted_by_their_nodes() {
        assert_eq!(split(&[tree(0.0, 6.0), tree(4.0, 7.0)].concat(), false), [(6.0, 2), (7.0, 2)]);
    }

    #[test]
    fn stray_leaves_and_walls_that_meet_stay_with_the_rest() {
        let strays = [([3.0, 5.0, 0.0], [0.3; 3]), ([-3.0, 0.1, 0.0], [0.2; 3])];
        for is_merged in [false, true] {
            assert_eq!(split(&[tree(0.0, 7.0), strays].concat(), is_merged), [(7.0, 4)]);
        }
        let walls = [([0.0, 0.0, 0.0], [4.0, 0.0, 1.0]), ([3.7, 0.0, 0.0], [4.0, 0.0, 1.0])];
        assert_eq!(split(&walls, false).len(), 1);
    }
}
