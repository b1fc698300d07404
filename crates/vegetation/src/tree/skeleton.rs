//! Grows the branches of a tree, in metres.
//!
//! Branches are random walks that bend under their weight and towards the light, each order from the one before
//! (after Weber and Penn 1995). A bough grows until it meets the crown's outline, less a share of its own, which its
//! branches inherit; that gives a crown its lobes and gaps. Twigs are then spread over the thin wood. Thickness comes
//! last, by the pipe model: a branch is as thick as the twigs beyond it need.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec3, Vec3Swizzles};

use super::form::{Crown, Order, Tree};
use crate::individual::{Age, Individual};
use crate::random::{GOLDEN_TURN, Random, outward};
use crate::tube::Node;

/// Leonardo's rule would make it 0.5. Real branches are a little stouter.
const PIPE_EXPONENT: f32 = 0.47;
/// A trunk's nodes lie this share of its height apart.
const TRUNK_STEP: f32 = 0.03;
/// Twigs shrink with a tree that is less than this many times their length.
const TWIGS_HIGH: f32 = 9.0;

pub(crate) struct Branch {
    pub nodes: Vec<Node>,
    /// A trunk's is 0.
    pub order: usize,
    pub is_dead: bool,
    /// Its parent, and the node there that it grows from.
    parent: Option<(usize, usize)>,
    length: f32,
    /// The share of the crown's outline that it may fill.
    slack: f32,
}

/// Where a copy of the species' twig grows.
#[derive(Clone, Copy, Debug)]
pub struct TwigPlace {
    pub base: Vec3,
    /// The twig's own X, Y and Z, each as long as the twig. Y runs along it, and Z is its upper side.
    pub axes: [Vec3; 3],
    pub is_dead: bool,
    /// A factor on the plant's colour.
    pub colour: Vec3,
}

impl TwigPlace {
    pub fn place(&self, own: Vec3) -> Vec3 {
        self.base + self.axes[0] * own.x + self.axes[1] * own.y + self.axes[2] * own.z
    }

    pub(crate) fn middle(&self) -> Vec3 {
        self.base + self.axes[1] * 0.5
    }
}

pub(crate) struct Skeleton {
    pub height: f32,
    pub branches: Vec<Branch>,
    pub twigs: Vec<TwigPlace>,
}

impl Branch {
    /// The place and the direction so far along it, and the node before that.
    fn at(&self, share: f32) -> (Vec3, Vec3, usize) {
        let steps = share * (self.nodes.len() - 1) as f32;
        let node = (steps as usize).min(self.nodes.len() - 2);
        let [from, to] = [node, node + 1].map(|index| self.nodes[index].position);
        (from.lerp(to, steps - node as f32), (to - from).normalize_or(Vec3::Y), node)
    }
}

impl Skeleton {
    pub fn grow(form: &Tree, individual: Individual, seed: u32) -> Self {
        let mut random = Random::new(seed);
        let form = varied(form.aged(individual.age), &mut random);
        let mut grower = Grower { form, individual, random, branches: Vec::new() };
        grower.add_trunks();
        let mut parent = 0;
        while let Some(order) = grower.branches.get(parent).map(|branch| branch.order) {
            if let Some(children) = form.orders.get(order) {
                grower.add_children(parent, children);
            }
            parent += 1;
        }
        let (twigs, loads) = grower.place_twigs();
        grower.thicken(loads);
        Self { height: individual.height, branches: grower.branches, twigs }
    }
}

/// The form of one individual.
fn varied(mut form: Tree, random: &mut Random) -> Tree {
    form.crown.radius *= random.between(0.9, 1.1);
    form.crown.base *= random.between(0.8, 1.2);
    form.trunk.radius *= random.between(0.8, 1.2);
    form
}

struct Grower {
    form: Tree,
    individual: Individual,
    random: Random,
    branches: Vec<Branch>,
}

impl Grower {
    fn crown_radius(&self, altitude: f32) -> f32 {
        /// At the crown's base, as a share of its widest.
        const BASE_WIDTH: f32 = 0.55;
        let Crown { radius, base, widest, fullness, .. } = self.form.crown;
        let up = ((altitude / self.individual.height - base) / (1.0 - base)).clamp(0.0, 1.0);
        let share = if up < widest {
            BASE_WIDTH + (1.0 - BASE_WIDTH) * (FRAC_PI_2 * up / widest).sin()
        } else {
            (1.0 - ((up - widest) / (1.0 - widest)).powf(fullness)).powf(fullness.recip())
        };
        share * radius * self.individual.height
    }

    /// A small tree branches more closely than a large one.
    fn scale(&self) -> f32 {
        (self.individual.height / (self.form.twig.length * TWIGS_HIGH)).clamp(0.5, 1.0)
    }

    fn add_trunks(&mut self) {
        let Tree { trunk, crown, .. } = self.form;
        let height = self.individual.height;
        let is_snapped = self.individual.age == Age::Dead;
        for stem in 0..trunk.stems {
            let out = outward(stem as f32 * GOLDEN_TURN) * (stem as f32 / trunk.stems as f32).sqrt();
            let upright = (Vec3::Y + out * crown.radius * (1.0 - trunk.spread)).normalize();
            let shortfall = if stem > 0 || is_snapped { self.random.between(0.65, 0.95) } else { 1.0 };
            let length = height * trunk.reach * shortfall;
            let steps = if trunk.stems > 1 { 4 } else { (length / (TRUNK_STEP * height)) as usize };
            let step = length / steps as f32;
            let mut position = out * trunk.spread * crown.radius * height;
            let mut direction = upright;
            let mut nodes = vec![Node { position, radius: 0.0 }];
            for _ in 0..steps {
                let wander = self.random.direction() * trunk.gnarl * step.sqrt();
                direction = (direction + wander + upright * 0.22).normalize();
                position += direction * step;
                nodes.push(Node { position, radius: 0.0 });
            }
            self.branches.push(Branch {
                nodes,
                order: 0,
                is_dead: is_snapped,
                parent: None,
                length,
                slack: 1.0,
            });
        }
    }

    fn add_children(&mut self, parent: usize, order: &Order) {
        /// Nothing grows from this first share of a branch.
        const BARE_FOOT: f32 = 0.22;
        const LOWEST_DEAD_BOUGH: f32 = 0.06;
        let Branch { length, order: parent_order, .. } = self.branches[parent];
        let crown_base = self.form.crown.base * self.individual.height / length;
        let first_live = if parent_order == 0 { crown_base.min(0.8) } else { BARE_FOOT };
        let mut share = if parent_order == 0 { first_live.min(LOWEST_DEAD_BOUGH) } else { first_live };
        let mut turn = self.random.unit();
        while share < 0.98 {
            turn += GOLDEN_TURN;
            for member in 0..order.whorl {
                let own = (share + self.random.within(0.3) * order.spacing / length).clamp(0.0, 0.99);
                let turn = turn + member as f32 / order.whorl as f32 + self.random.within(0.08);
                let is_below_crown = share < first_live;
                if !is_below_crown || self.random.chance(self.form.keeps_dead) {
                    let up = ((own - first_live) / (1.0 - first_live)).max(0.0);
                    let angle = order.angle[0] + (order.angle[1] - order.angle[0]) * up;
                    self.add_child(parent, order, own, [angle, turn], is_below_crown);
                }
            }
            share += order.spacing * self.scale() * self.random.between(0.7, 1.3) / length;
        }
    }

    fn add_child(&mut self, parent: usize, order: &Order, share: f32, aim: [f32; 2], is_shaded_out: bool) {
        let from = &self.branches[parent];
        let (start, along, node) = from.at(share);
        let angle = (aim[0] + self.random.within(12.0)).to_radians();
        let mut direction = aside(along, angle, aim[1], order.flatness);
        let is_bough = from.order == 0;
        let shortfall = self.form.crown.raggedness * self.random.unit().powi(2);
        let slack = if is_bough { 1.05 - shortfall } else { from.slack };
        let room = self.room(start, direction, slack * if is_bough { 1.0 } else { 1.12 });
        let length = match (is_bough, is_shaded_out) {
            // Most have snapped off short.
            (true, true) => {
                room.min(3.0) * (0.06 + self.random.unit().powf(2.0 / self.form.keeps_dead.sqrt() - 1.5))
            }
            (true, false) => room * slack.sqrt(),
            _ => room.min(from.length * (1.15 - share) * order.length * self.random.between(0.6, 1.3)),
        };
        let is_dead = from.is_dead || is_shaded_out;
        let has_fallen = is_dead && self.random.chance(if is_bough { 0.15 } else { 0.5 });
        if length < self.form.twig.length * self.scale() * if is_bough { 0.1 } else { 0.4 } || has_fallen {
            return;
        }
        let steps = ((length.sqrt() * 3.4) as usize).clamp(2, 12);
        let step = length / steps as f32;
        let mut nodes = vec![Node { position: start, radius: 0.0 }];
        for done in 0..steps {
            nodes.push(Node { position: nodes[done].position + direction * step, radius: 0.0 });
            let along = (done + 1) as f32 / steps as f32;
            let lift = if is_dead { -0.4 } else { order.lift[0] + (order.lift[1] - order.lift[0]) * along };
            let wander = self.random.direction() * order.gnarl * step.sqrt();
            direction = (direction + wander + Vec3::Y * lift / steps as f32).normalize();
        }
        let order = from.order + 1;
        self.branches.push(Branch { nodes, order, is_dead, parent: Some((parent, node)), length, slack });
    }

    /// How far a branch can grow straight on before it leaves the crown or nears the ground.
    fn room(&self, start: Vec3, direction: Vec3, slack: f32) -> f32 {
        let height = self.individual.height;
        let axis = self.branches[0].at((start.y / self.branches[0].length).clamp(0.0, 1.0)).0.xz();
        let [mut inside, mut outside] = [0.0, height];
        for _ in 0..8 {
            let middle = (inside + outside) * 0.5;
            let point = start + direction * middle;
            let is_inside = point.xz().distance(axis) < self.crown_radius(point.y) * slack;
            *if is_inside && point.y > height * 0.01 { &mut inside } else { &mut outside } = middle;
        }
        outside
    }

    /// Also counts the twigs that grow from each node of each branch.
    fn place_twigs(&mut self) -> (Vec<TwigPlace>, Vec<Vec<f32>>) {
        /// Against live wood.
        const DEAD_DENSITY: f32 = 0.3;
        let Tree { crown, twig, twig_density, orders, .. } = self.form;
        let height = self.individual.height;
        let scale = self.scale();
        let slices = (0..16).map(|slice| crown.base + (1.0 - crown.base) * (slice as f32 + 0.5) / 16.0);
        let girth = slices.map(|up| self.crown_radius(up * height)).sum::<f32>() / 16.0 * TAU;
        let surface = girth * ((1.0 - crown.base) * height).hypot(crown.radius * height);
        // Thick wood is bare, but for its end.
        let bearing = |branch: &Branch| match branch.order {
            order if order == orders.len() => branch.length * 0.85,
            0 => (branch.length * 0.15).min(twig.length * 4.0),
            _ => (branch.length * 0.75).min(twig.length * 3.0),
        };
        let all: f32 = self.branches.iter().map(bearing).sum();
        let spacing = all / (surface * twig_density / (scale * scale));

        let mut twigs = Vec::new();
        let mut loads = Vec::new();
        for branch in &self.branches {
            let random = &mut self.random;
            let mut load = vec![0.0; branch.nodes.len()];
            let colour = random.green(0.14);
            let spacing = spacing / if branch.is_dead { DEAD_DENSITY } else { 1.0 };
            let count = (bearing(branch) / spacing + random.unit()) as u32;
            let flatness = if branch.order == 0 { 0.0 } else { 1.0 - twig.depth };
            for index in 0..count.max((!branch.is_dead).into()) {
                let (base, along, node) = branch.at((1.0 - index as f32 * spacing / branch.length).max(0.0));
                let angle = if index == 0 { 0.1 } else { random.between(0.6, 1.15) };
                let heading = aside(along, angle, index as f32 * GOLDEN_TURN + random.unit(), flatness);
                // A leader stands up, whatever the other twigs do.
                let hang = twig.hang * random.between(0.1, 1.6) * f32::from(branch.order > 0 && index > 0);
                let forward = (heading - Vec3::Y * hang).normalize_or(heading);
                let upper = Vec3::Y + random.direction() * (0.7 + twig.depth);
                let upper =
                    upper.reject_from_normalized(forward).normalize_or(forward.any_orthonormal_vector());
                // Short branches near the top bear short twigs.
                let length = (twig.length * scale).min(twig.length * 0.45 + branch.length * 0.5);
                let length = length * random.between(0.75, 1.2);
                let mirror = if random.chance(0.5) { 1.0 } else { -1.0 };
                let axes = [forward.cross(upper) * mirror, forward, upper].map(|axis| axis * length);
                let base = base - forward * length * if index == 0 { 0.3 } else { 0.0 };
                twigs.push(TwigPlace {
                    base,
                    axes,
                    is_dead: branch.is_dead,
                    colour: colour * random.green(0.1),
                });
                load[node] += 1.0;
            }
            loads.push(load);
        }
        (twigs, loads)
    }

    fn thicken(&mut self, mut loads: Vec<Vec<f32>>) {
        /// A trunk narrows by this share on its way up, apart from what it gives to its boughs.
        const TAPER: f32 = 0.35;
        // Children come after their parents.
        for (index, branch) in self.branches.iter().enumerate().rev() {
            // Every branch once bore a twig, and a dead one many.
            let mut beyond = if branch.is_dead { 1.5 * branch.length } else { 0.3 };
            for load in loads[index].iter_mut().rev() {
                beyond += *load;
                *load = beyond;
            }
            if let Some((parent, node)) = branch.parent {
                loads[parent][node] += beyond;
            }
        }
        let height = self.individual.height;
        let whole = loads[0][0];
        for (branch, load) in self.branches.iter_mut().zip(loads) {
            let thinning = if branch.order == 0 { 1.0 } else { 0.8 };
            for (node, load) in branch.nodes.iter_mut().zip(load) {
                let taper = 1.0 - TAPER * node.position.y / height;
                node.radius =
                    self.form.trunk.radius * height * taper * thinning * (load / whole).powf(PIPE_EXPONENT);
            }
        }
    }
}

/// The direction at `angle` radians from `along`, so many turns round it, and drawn towards the level by `flatness`.
fn aside(along: Vec3, angle: f32, turn: f32, flatness: f32) -> Vec3 {
    let level = along.cross(Vec3::Y).normalize_or(Vec3::X);
    let round = outward(turn);
    let side = (level * round.x + level.cross(along) * round.z * (1.0 - flatness)).normalize_or(level);
    along * angle.cos() + side * angle.sin()
}
