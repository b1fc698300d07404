//! Many copies of one model.

use std::sync::Arc;

use burysu_scatter::Contract;
use glam::{Quat, Vec3};

use crate::options::PlantDetail;
use crate::shape::{ExportMesh, Part, Support};

/// Many copies of one model, whose origin is where it meets the ground.
pub struct PlantBatch {
    /// It names files, so it is ours and holds nothing that the user typed.
    pub name: String,
    /// The layer that it belongs to, as the user knows it.
    pub layer: String,
    /// Which of the scene's layers that is.
    pub layer_number: usize,
    /// The layer's spacing, slope limit, altitudes and cleared ground.
    pub rules: Arc<Contract>,
    pub footing: Footing,
    pub model: PlantModel,
    pub plants: Vec<Plant>,
}

impl PlantBatch {
    pub(crate) fn is_on_land(&self) -> bool {
        !matches!(self.footing, Footing::Object(_))
    }

    /// Of its mesh at one level, in files.
    pub(crate) fn level_name(&self, level: usize) -> String {
        if level == 0 { self.name.clone() } else { format!("{}_lod{level}", self.name) }
    }

    /// The level for each plant, in a file that can give it only one. Far plants get the coarsest that still bears
    /// looking at.
    pub(crate) fn levels_from(&self, eye: Vec3, detail: PlantDetail, drawing: Drawing) -> Vec<usize> {
        /// Each level ends at so many metres, and so many heights of the plant besides.
        const ENDS: [(f32, f32); 4] = [(20.0, 3.0), (60.0, 12.0), (150.0, 30.0), (300.0, 60.0)];
        let last = self.model.levels.len() - 1;
        let coarsest = match (&self.model.form, detail) {
            (ModelForm::Users, _) => 0,
            _ if drawing == Drawing::WithOwnLevels => last,
            (_, PlantDetail::Low) => last,
            (_, PlantDetail::Medium) => last.saturating_sub(1),
            (_, PlantDetail::High) => last.min(1),
        };
        let reach = if drawing == Drawing::Traced { 8.0 } else { 1.0 };
        let level = |plant: &Plant| {
            let away = plant.position.distance(eye) / reach;
            ENDS.iter()
                .filter(|(metres, heights)| away > metres + heights * plant.scale)
                .count()
                .min(coarsest)
        };
        self.plants.iter().map(level).collect()
    }
}

/// How a file's plants will be drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Drawing {
    /// By a program that picks the levels itself.
    WithOwnLevels,
    Rasterised,
    /// Another copy costs a path tracer little, however fine its model.
    Traced,
}

#[derive(Clone)]
pub struct PlantModel {
    /// The finest first. There is at least one.
    pub(crate) levels: Vec<ExportMesh>,
    pub(crate) form: ModelForm,
}

/// Wild models are one unit tall.
#[derive(Clone)]
pub(crate) enum ModelForm {
    /// Once there are billboards, its last level is three cards that show them.
    Plant {
        /// The radius of its trunk; 0 if it can be walked through.
        trunk: f32,
        /// The level that its billboards are drawn from.
        pictured: ExportMesh,
    },
    Stone {
        /// From 0 to 1.
        snow: f32,
    },
    Users,
}

impl PlantModel {
    /// One of the user's. Levels that are empty, or no coarser than the last, are left out.
    pub fn of_users(levels: impl IntoIterator<Item = ExportMesh>) -> Option<Self> {
        let mut levels = Vec::from_iter(levels.into_iter().take_while(|level| !level.is_empty()));
        levels.dedup_by(|coarser, finer| coarser.triangles() >= finer.triangles());
        (!levels.is_empty()).then_some(Self { levels, form: ModelForm::Users })
    }

    /// Finest first, and so many times as large.
    pub fn into_levels(self, scale: f32) -> Vec<ExportMesh> {
        let scaled = |part: &Part| Part {
            positions: part.positions.iter().map(|at| at * scale).collect(),
            ..part.clone()
        };
        self.levels.iter().map(|level| ExportMesh::of_parts(level.0.iter().map(scaled))).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    /// On the terrain, turned as it is.
    Upright,
    /// On the terrain, and then tilted to its slope across as many metres as the plant's scale.
    Slope,
    /// On the terrain, and then tilted to the triangle under it.
    Normal,
    /// On an object, which it follows up or down.
    Object(Support),
}

#[derive(Clone, Copy, Debug)]
pub struct Plant {
    pub position: Vec3,
    pub turn: Quat,
    pub scale: f32,
    /// A factor on its model's leaves or stone, for targets that can tint a copy.
    pub tint: Vec3,
}
