//! The plants' models as hierarchies: a fine one for narrow rays, and a coarse one for the rest.
//!
//! A fine tree is its wood and some thousand copies of one twig, on which every leaf or needle is modelled. That makes
//! millions of triangles out of some twenty thousand that are stored.

use std::cell::Cell;
use std::rc::Rc;

use burysu_gpu::{uniform, vec2u, vec3f};
use burysu_vegetation::{FIRST_FAR_LEVEL, Flora, GrownSpecies, PlantMesh};

use crate::bvh::PackedBvhs;

/// A ray meets the fine model while its cone is narrower than this share of the plant's size.
pub(crate) const FINE_CONE: f32 = 0.04;

uniform! {
    /// One individual of one species.
    struct PlantModel in PLANT_MODEL {
        /// The radius, the bottom and the top of a cylinder that holds it.
        extent: vec3f,
        /// As [`FINE_CONE`], against its height.
        fine_cone: f32,
        /// With its leaves, and without.
        fine_roots: vec2u,
        coarse_roots: vec2u,
    }
}

/// How much of a species a picture needs.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Need {
    Nothing,
    Coarse,
    /// A middling mesh in place of the fine model, for a device with little memory.
    Middling,
    Fine,
}

/// Keeps the plants' hierarchies from one picture to the next, since they take seconds to make.
#[derive(Default)]
pub struct PlantModelCache(pub(crate) Cell<Option<Rc<PlantModels>>>);

pub(crate) struct PlantModels {
    flora: Flora,
    needs: Vec<Need>,
    pub bvhs: PackedBvhs,
    pub table: Vec<PlantModel>,
}

impl PlantModels {
    /// `needs` has one for each species.
    pub async fn new(flora: &Flora, needs: Vec<Need>) -> Self {
        let mut models =
            Self { flora: flora.clone(), needs: needs.clone(), bvhs: PackedBvhs::new(), table: Vec::new() };
        for (grown, need) in flora.species().iter().zip(needs) {
            models.add_species(grown, need).await;
        }
        models
    }

    pub fn serves(&self, flora: &Flora, needs: &[Need]) -> bool {
        self.flora == *flora && self.needs == needs
    }

    async fn add_species(&mut self, grown: &GrownSpecies, need: Need) {
        if need == Need::Nothing {
            self.table.resize(grown.models.end, PlantModel::default());
            return;
        }
        let mut twig_roots = None;
        if need == Need::Fine
            && let Some(twig) = grown.twig()
        {
            let [leafy, bare] = &twig.meshes;
            twig_roots =
                Some([self.bvhs.add_plant(leafy, false).await, self.bvhs.add_plant(bare, false).await]);
        }
        for individual in 0..grown.models.len() {
            let coarse_roots = self.add_mesh(grown, grown.mesh(individual, FIRST_FAR_LEVEL)).await;
            let fine_roots =
                match (need, twig_roots.and_then(|roots| Some((grown.assembly(individual)?, roots)))) {
                    (_, Some((assembly, roots))) => [self.bvhs.add_assembly(&assembly, roots).await; 2],
                    (Need::Fine, None) => self.add_mesh(grown, grown.mesh(individual, 0)).await,
                    (Need::Middling, None) => self.add_mesh(grown, grown.mesh(individual, 1)).await,
                    _ => coarse_roots,
                };
            let [fine, coarse] = [fine_roots[0], coarse_roots[0]].map(|root| self.bvhs.nodes[root as usize]);
            let low = fine.low.min(coarse.low);
            let high = fine.high.max(coarse.high);
            // The corners of its box are empty.
            let radius = (low.abs().max(high.abs()).with_y(0.0).max_element() * 1.1)
                .max(grown.extent(individual).radius);
            let fine_cone = FINE_CONE * radius.max(high.y);
            self.table.push(PlantModel {
                extent: [radius, low.y, high.y],
                fine_cone,
                fine_roots,
                coarse_roots,
            });
        }
    }

    /// Its roots with leaves and without.
    async fn add_mesh(&mut self, grown: &GrownSpecies, mesh: &PlantMesh) -> [u32; 2] {
        let leafy = self.bvhs.add_plant(mesh, false).await;
        let sheds = grown.species.autumn.is_some() && grown.twig().is_some();
        [leafy, if sheds { self.bvhs.add_plant(mesh, true).await } else { leafy }]
    }
}
