//! The forms of the trees and bushes. Their proportions are the real species', and the rest was tuned by eye.

use glam::{Vec3, vec3};

use super::form::{Bark, Crown, Leaf, Order, Tree, Trunk, Twig};
use crate::mesh::Part;

const ONE_STEM: Trunk = Trunk { radius: 0.0095, reach: 1.0, gnarl: 0.02, stems: 1, spread: 0.0 };
const OVAL: Option<[f32; 3]> = Some([0.8, 1.0, 0.7]);
const BRANCHES: Order = Order {
    spacing: 0.65,
    whorl: 1,
    angle: [55.0, 40.0],
    length: 0.62,
    gnarl: 0.22,
    lift: [-0.2, 0.2],
    flatness: 0.6,
};
const BRANCHLETS: Order = Order { spacing: 0.45, ..BRANCHES };

const fn bark(part: Part, colour: Vec3) -> Bark {
    Bark { part, foot: colour, trunk: colour, branches: vec3(0.075, 0.058, 0.043), foot_height: 0.1 }
}

pub(crate) const SPRUCE: Tree = Tree {
    trunk: ONE_STEM,
    crown: Crown { radius: 0.12, base: 0.3, widest: 0.12, fullness: 1.2, raggedness: 0.35 },
    orders: &[
        Order {
            spacing: 0.48,
            whorl: 5,
            angle: [108.0, 62.0],
            length: 1.0,
            gnarl: 0.07,
            lift: [-0.7, 1.2],
            flatness: 0.0,
        },
        Order {
            spacing: 0.42,
            whorl: 2,
            angle: [58.0, 45.0],
            length: 0.42,
            gnarl: 0.1,
            lift: [-0.9, -0.2],
            flatness: 0.9,
        },
    ],
    twig: Twig {
        length: 0.62,
        width: 0.72,
        shoots: 13,
        subshoots: 13.0,
        depth: 0.14,
        hang: 0.55,
        leaf: Leaf { length: 0.023, width: 0.0052, spacing: 0.0019, outline: None, leafy: 0.95 },
    },
    twig_density: 15.0,
    keeps_dead: 0.75,
    bark: Bark { foot: vec3(0.085, 0.085, 0.055), ..bark(Part::ScalyBark, vec3(0.15, 0.115, 0.088)) },
};

pub(crate) const PINE: Tree = Tree {
    trunk: Trunk { reach: 0.96, gnarl: 0.05, ..ONE_STEM },
    crown: Crown { radius: 0.145, base: 0.58, widest: 0.35, fullness: 1.6, raggedness: 0.6 },
    orders: &[
        Order {
            spacing: 0.62,
            whorl: 3,
            angle: [92.0, 48.0],
            length: 1.0,
            gnarl: 0.26,
            lift: [-0.5, 1.1],
            flatness: 0.0,
        },
        Order { spacing: 0.3, lift: [0.1, 0.8], gnarl: 0.3, length: 0.55, flatness: 0.7, ..BRANCHES },
    ],
    twig: Twig {
        length: 0.55,
        width: 0.9,
        shoots: 8,
        subshoots: 9.0,
        depth: 0.55,
        hang: -0.5,
        leaf: Leaf { length: 0.058, width: 0.0036, spacing: 0.0012, outline: None, leafy: 0.62 },
    },
    twig_density: 12.0,
    keeps_dead: 0.3,
    bark: Bark {
        foot: vec3(0.14, 0.11, 0.09),
        foot_height: 0.5,
        ..bark(Part::FurrowedBark, vec3(0.28, 0.16, 0.085))
    },
};

pub(crate) const BIRCH: Tree = Tree {
    trunk: Trunk { radius: 0.0078, reach: 0.97, gnarl: 0.085, ..ONE_STEM },
    crown: Crown { radius: 0.15, base: 0.36, widest: 0.35, fullness: 1.55, raggedness: 0.5 },
    orders: &[
        Order {
            spacing: 0.36,
            whorl: 1,
            angle: [48.0, 26.0],
            length: 1.0,
            gnarl: 0.13,
            lift: [0.5, -1.0],
            flatness: 0.0,
        },
        Order { spacing: 0.36, length: 0.55, lift: [-0.3, -1.8], flatness: 0.3, ..BRANCHES },
    ],
    twig: Twig {
        length: 0.8,
        width: 0.55,
        shoots: 10,
        subshoots: 5.0,
        depth: 0.35,
        hang: 1.7,
        leaf: Leaf {
            length: 0.056,
            width: 0.044,
            spacing: 0.028,
            outline: Some([1.0, 0.85, 0.42]),
            leafy: 1.0,
        },
    },
    twig_density: 7.0,
    keeps_dead: 0.35,
    bark: Bark {
        foot: vec3(0.09, 0.085, 0.07),
        branches: vec3(0.06, 0.036, 0.03),
        foot_height: 0.08,
        ..bark(Part::PaperyBark, vec3(0.6, 0.57, 0.5))
    },
};

/// A short, leaning trunk under a broad crown, whose shoots hang as a birch's do.
pub(crate) const WILLOW: Tree = Tree {
    trunk: Trunk { radius: 0.024, reach: 0.6, gnarl: 0.16, ..ONE_STEM },
    crown: Crown { radius: 0.42, base: 0.14, widest: 0.42, fullness: 2.0, raggedness: 0.4 },
    bark: OAK.bark,
    keeps_dead: 0.1,
    ..BIRCH
};

pub(crate) const BEECH: Tree = Tree {
    trunk: Trunk { radius: 0.0115, reach: 0.9, gnarl: 0.075, ..ONE_STEM },
    crown: Crown { radius: 0.195, base: 0.36, widest: 0.5, fullness: 2.0, raggedness: 0.45 },
    orders: &[
        Order {
            spacing: 0.55,
            whorl: 1,
            angle: [58.0, 28.0],
            length: 1.0,
            gnarl: 0.15,
            lift: [0.7, -0.5],
            flatness: 0.0,
        },
        Order { angle: [62.0, 45.0], lift: [-0.5, -0.1], ..BRANCHES },
        Order { flatness: 0.9, lift: [-0.3, 0.0], ..BRANCHLETS },
    ],
    twig: Twig {
        length: 0.78,
        width: 0.85,
        shoots: 9,
        subshoots: 6.0,
        depth: 0.12,
        hang: 0.25,
        leaf: Leaf { length: 0.082, width: 0.052, spacing: 0.036, outline: OVAL, leafy: 1.0 },
    },
    twig_density: 4.8,
    keeps_dead: 0.3,
    bark: Bark { foot: vec3(0.08, 0.1, 0.045), ..bark(Part::SmoothBark, vec3(0.2, 0.185, 0.15)) },
};

pub(crate) const OAK: Tree = Tree {
    trunk: Trunk { radius: 0.0155, reach: 0.8, gnarl: 0.12, ..ONE_STEM },
    crown: Crown { radius: 0.25, base: 0.33, widest: 0.45, fullness: 2.3, raggedness: 0.55 },
    orders: &[
        Order {
            spacing: 0.6,
            whorl: 1,
            angle: [75.0, 25.0],
            length: 1.0,
            gnarl: 0.36,
            lift: [0.3, 0.5],
            flatness: 0.0,
        },
        Order { angle: [68.0, 50.0], gnarl: 0.45, lift: [0.0, 0.4], flatness: 0.2, ..BRANCHES },
        Order { angle: [65.0, 50.0], gnarl: 0.5, flatness: 0.2, ..BRANCHLETS },
    ],
    twig: Twig {
        length: 0.68,
        width: 0.95,
        shoots: 9,
        subshoots: 7.0,
        depth: 0.45,
        hang: -0.1,
        leaf: Leaf {
            length: 0.098,
            width: 0.056,
            spacing: 0.018,
            outline: Some([0.45, 0.8, 1.0]),
            leafy: 0.6,
        },
    },
    twig_density: 5.2,
    keeps_dead: 0.35,
    bark: Bark { foot: vec3(0.08, 0.09, 0.048), ..bark(Part::FurrowedBark, vec3(0.15, 0.125, 0.095)) },
};

/// Like a hazel.
pub(crate) const SHRUB: Tree = Tree {
    trunk: Trunk { radius: 0.009, reach: 0.85, gnarl: 0.2, stems: 8, spread: 0.12 },
    crown: Crown { radius: 0.62, base: 0.14, widest: 0.4, fullness: 2.0, raggedness: 0.55 },
    orders: &[Order { spacing: 0.3, angle: [65.0, 35.0], gnarl: 0.3, flatness: 0.0, ..BRANCHES }],
    twig: Twig {
        length: 0.55,
        shoots: 8,
        depth: 0.4,
        hang: 0.0,
        leaf: Leaf { length: 0.062, width: 0.042, spacing: 0.026, outline: OVAL, leafy: 1.0 },
        ..BEECH.twig
    },
    twig_density: 9.0,
    keeps_dead: 0.3,
    bark: bark(Part::SmoothBark, vec3(0.14, 0.11, 0.08)),
};

pub(crate) const SAGEBRUSH: Tree = Tree {
    trunk: Trunk { radius: 0.016, reach: 0.7, gnarl: 0.6, stems: 7, spread: 0.08 },
    crown: Crown { radius: 0.8, base: 0.2, widest: 0.3, ..SHRUB.crown },
    orders: &[Order {
        spacing: 0.2,
        angle: [65.0, 30.0],
        gnarl: 0.5,
        lift: [0.2, 0.8],
        flatness: 0.0,
        ..BRANCHES
    }],
    twig: Twig {
        length: 0.36,
        width: 0.7,
        shoots: 10,
        subshoots: 14.0,
        depth: 0.6,
        hang: -1.0,
        leaf: Leaf { length: 0.024, width: 0.009, spacing: 0.0042, outline: None, leafy: 0.7 },
    },
    twig_density: 26.0,
    keeps_dead: 0.9,
    bark: bark(Part::Plain, vec3(0.2, 0.17, 0.14)),
};

pub(crate) const BILBERRY: Tree = Tree {
    trunk: Trunk { radius: 0.006, reach: 0.7, gnarl: 0.5, stems: 26, spread: 0.85 },
    crown: Crown { radius: 2.0, base: 0.2, widest: 0.3, fullness: 2.5, raggedness: 0.5 },
    orders: &[],
    twig: Twig {
        length: 0.42,
        width: 0.95,
        shoots: 9,
        subshoots: 14.0,
        depth: 0.4,
        hang: 0.3,
        leaf: Leaf { length: 0.04, width: 0.025, spacing: 0.02, outline: OVAL, leafy: 0.9 },
    },
    twig_density: 12.0,
    keeps_dead: 0.0,
    bark: bark(Part::Plain, vec3(0.07, 0.09, 0.035)),
};

/// A bare, forked trunk under a thin, flat crown.
pub(crate) const ACACIA: Tree = Tree {
    trunk: Trunk { radius: 0.02, reach: 0.55, gnarl: 0.22, ..ONE_STEM },
    crown: Crown { radius: 0.72, base: 0.72, widest: 0.55, fullness: 3.5, raggedness: 0.3 },
    orders: &[
        Order {
            spacing: 0.16,
            whorl: 1,
            angle: [62.0, 25.0],
            length: 1.0,
            gnarl: 0.2,
            lift: [0.3, -0.9],
            flatness: 0.0,
        },
        Order { angle: [55.0, 45.0], gnarl: 0.3, lift: [0.1, 0.0], flatness: 0.95, ..BRANCHES },
        Order { flatness: 1.0, lift: [0.0, 0.0], ..BRANCHLETS },
    ],
    twig: Twig {
        hang: -0.1,
        leaf: Leaf { length: 0.05, width: 0.026, spacing: 0.014, outline: OVAL, leafy: 1.0 },
        ..BEECH.twig
    },
    twig_density: 5.0,
    keeps_dead: 0.0,
    bark: bark(Part::FurrowedBark, vec3(0.13, 0.1, 0.07)),
};

pub(crate) const REDWOOD: Tree = Tree {
    trunk: Trunk { radius: 0.024, gnarl: 0.008, ..ONE_STEM },
    crown: Crown { radius: 0.095, base: 0.55, widest: 0.2, fullness: 1.4, raggedness: 0.5 },
    keeps_dead: 0.05,
    bark: Bark { foot: vec3(0.14, 0.085, 0.05), ..bark(Part::FurrowedBark, vec3(0.24, 0.11, 0.06)) },
    ..SPRUCE
};

pub(crate) const BAMBOO: Tree = Tree {
    trunk: Trunk { radius: 0.0045, reach: 1.0, gnarl: 0.012, stems: 22, spread: 0.85 },
    crown: Crown { radius: 0.26, base: 0.5, widest: 0.55, fullness: 2.2, raggedness: 0.3 },
    orders: &[Order {
        spacing: 1.1,
        angle: [55.0, 45.0],
        length: 0.4,
        lift: [-0.3, -1.0],
        flatness: 0.0,
        ..BRANCHES
    }],
    twig: Twig {
        hang: 0.8,
        subshoots: 3.0,
        leaf: Leaf { length: 0.15, width: 0.022, spacing: 0.035, outline: Some([1.0, 0.9, 0.5]), leafy: 1.0 },
        ..BEECH.twig
    },
    twig_density: 6.0,
    keeps_dead: 0.0,
    bark: Bark { branches: vec3(0.13, 0.2, 0.045), ..bark(Part::Plain, vec3(0.14, 0.24, 0.06)) },
};

pub(crate) const SNAG: Tree = Tree {
    trunk: Trunk { radius: 0.028, reach: 0.7, gnarl: 0.3, ..ONE_STEM },
    crown: Crown { radius: 0.42, base: 0.3, ..OAK.crown },
    bark: Bark { branches: vec3(0.2, 0.18, 0.15), ..bark(Part::FurrowedBark, vec3(0.24, 0.22, 0.19)) },
    ..OAK
};
