//! Joins a tree's wood and foliage into its levels of detail, and into the assembly that the tracer takes.

use super::foliage::{Foliage, card_area};
use super::form::Tree;
use super::picture::{PICTURES, Picture, draw_pictures};
use super::shade::CrownShade;
use super::skeleton::{Skeleton, TwigPlace};
use super::twig::grow_twig;
use super::wood::add_wood;
use crate::individual::Individual;
use crate::mesh::{LEVELS, PlantMesh};

/// How many twigs share a card at the three middle levels.
const SHARING: [f32; LEVELS - 2] = [3.5, 16.0, 90.0];

/// What all the individuals of a species bear.
pub struct GrownTwig {
    /// With its leaves, and bare.
    pub meshes: [PlantMesh; 2],
    pub pictures: [Picture; PICTURES],
}

/// A tree as its wood and the places of its twigs, which together are millions of triangles.
pub struct Assembly {
    pub wood: PlantMesh,
    pub twigs: Vec<TwigPlace>,
}

impl GrownTwig {
    pub(crate) fn of(form: &Tree, seed: u32) -> Self {
        let meshes = grow_twig(&form.twig, seed);
        Self { pictures: draw_pictures(&meshes, form.twig.width, seed), meshes }
    }
}

pub(crate) struct GrownTree<'a> {
    form: &'a Tree,
    skeleton: Skeleton,
    shade: CrownShade,
    coverage: [f32; PICTURES],
}

impl<'a> GrownTree<'a> {
    pub fn new(form: &'a Tree, twig: &GrownTwig, individual: Individual, seed: u32) -> Self {
        let skeleton = Skeleton::grow(form, individual, seed);
        let coverage = twig.pictures.each_ref().map(|picture| picture.coverage);
        let shade =
            CrownShade::new(&skeleton.twigs, card_area(form.twig.width) * coverage[0], skeleton.height);
        Self { form, skeleton, shade, coverage }
    }

    /// In metres.
    pub fn level(&self, level: usize) -> PlantMesh {
        let Self { form, skeleton, shade, coverage } = self;
        let mut mesh = PlantMesh::default();
        add_wood(&mut mesh, skeleton, &form.bark, shade, level);
        let twigs = &skeleton.twigs;
        let foliage = Foliage {
            twigs,
            shade,
            part: form.twig.leaf.part(),
            width: form.twig.width,
            coverage: *coverage,
        };
        // A small crown is seen from nearer, so it needs more cards for its twigs.
        let thrift = (twigs.len() as f32 / 2500.0).powf(0.3);
        match level {
            0 => foliage.add_twigs(&mut mesh),
            _ if level < LEVELS - 1 => {
                foliage.add_clusters(&mut mesh, (SHARING[level - 1] * thrift).max(2.5))
            }
            _ if form.crown.fullness < 1.5 => foliage.add_hull(&mut mesh, 6, &[0.08]),
            _ => foliage.add_hull(&mut mesh, 4, &[0.15, 0.72]),
        }
        mesh
    }

    /// In heights of the tree.
    pub fn assembly(&self) -> Assembly {
        let height = self.skeleton.height;
        let mut wood = PlantMesh::default();
        add_wood(&mut wood, &self.skeleton, &self.form.bark, &self.shade, 0);
        let scaled = |twig: &TwigPlace| TwigPlace {
            base: twig.base / height,
            axes: twig.axes.map(|axis| axis / height),
            ..*twig
        };
        Assembly { wood: wood.in_units_of(height), twigs: self.skeleton.twigs.iter().map(scaled).collect() }
    }
}
