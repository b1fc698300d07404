//! The scene of the plants and stones.
//!
//! Godot culls a `MultiMesh` as a whole and gives all its copies one level of detail. Cells small enough for that
//! would take a hundred thousand nodes. So wild plants lie in wide cells in their coarsest form, a billboard or a
//! rough stone, and `near_plants.gd` puts finer models in the place of those round the camera. The user's layers,
//! which are smaller, have narrow cells with a node for each level.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::imports::{Textures, Use};
use super::meshes::{
    array_mesh, copy_of, joined, multimesh, plant_pictures, shader_material, standard_mesh, surface,
};
use super::scene_file::{NodeId, Properties, SceneFile, Value, properties};
use crate::game_engine::EngineScene;
use crate::plants::batch::{ModelForm, Plant, PlantBatch};
use crate::plants::billboards::{Billboards, Frame};
use crate::shape::{ExportMesh, Part, bounds};

/// `billboard.gdshader` has room for so many.
const MOST_MODELS: usize = 128;

pub(super) fn scene(whole: &EngineScene, textures: &mut Textures) -> Vec<u8> {
    let centre = whole.terrain.centre().as_vec3();
    let file = SceneFile::new("Plants", centre);
    let light = textures.light(centre, whole.terrain.extent().as_vec2());
    let mut writer = Writer { file, textures, light };
    let mut first = 0;
    for layer in whole.scene.batches.chunk_by(|one, other| one.layer_number == other.layer_number) {
        let billboards = whole.billboards.map(|all| (all, &all.frames[first..first + layer.len()]));
        match layer[0].model.form {
            ModelForm::Users => writer.add_users_layer(layer),
            _ => writer.add_wild_layer(layer, billboards),
        }
        first += layer.len();
    }
    writer.file.finish()
}

struct Writer<'a, 'b> {
    file: SceneFile,
    textures: &'a mut Textures<'b>,
    /// The parameters that all the shaders share.
    light: Properties,
}

/// The plants of some models, by the cell that they stand in.
fn cells<'a>(
    models: impl Iterator<Item = (usize, &'a PlantBatch)>,
    side: f32,
) -> BTreeMap<[i32; 2], Vec<(usize, &'a Plant)>> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    for (model, plant) in
        models.flat_map(|(model, batch)| batch.plants.iter().map(move |plant| (model, plant)))
    {
        cells
            .entry((plant.position.xz() / side).floor().as_ivec2().to_array())
            .or_default()
            .push((model, plant));
    }
    cells
}

/// How far a model reaches from its origin.
fn radius(batch: &PlantBatch) -> f32 {
    batch.model.levels[0].positions().map(Vec3::length).fold(0.0, f32::max)
}

fn mean_scale(layer: &[PlantBatch]) -> f32 {
    let scales = layer.iter().flat_map(|batch| &batch.plants).map(|plant| f64::from(plant.scale));
    (scales.clone().sum::<f64>() / scales.count() as f64) as f32
}

impl Writer<'_, '_> {
    /// It shows between these distances from its middle; 0 for no end.
    fn add_cell(
        &mut self,
        parent: NodeId,
        name: &str,
        mesh: &Value,
        plants: &[(usize, &Plant)],
        radius: f32,
        range: Vec2,
    ) {
        let corners = plants
            .iter()
            .flat_map(|(_, plant)| [-1.0, 1.0].map(|sign| plant.position + sign * radius * plant.scale));
        let copies = plants.iter().map(|(model, plant)| copy_of(plant, *model)).collect();
        let copies = multimesh(&mut self.file, mesh.clone(), copies, bounds(corners));
        let own = properties!["multimesh" => copies, "visibility_range_begin" => range.x, "visibility_range_end" => range.y];
        self.file.node(parent, "MultiMeshInstance3D", name, own);
    }

    fn add_wild_layer(&mut self, layer: &[PlantBatch], billboards: Option<(&Billboards, &[Option<Frame>])>) {
        /// A plant shows from so many times its height, and a cell is about half as wide as that, within limits.
        const SIGHT: f32 = 260.0;
        const CELLS: [f32; 2] = [256.0, 2048.0];
        /// In metres. Anything this tall shapes the skyline, and shows from any distance.
        const TALL: f32 = 8.0;
        let height = mean_scale(layer);
        let side = (2.0_f32).powf((height * SIGHT * 0.2).log2().round()).clamp(CELLS[0], CELLS[1]);
        let is_stone = matches!(layer[0].model.form, ModelForm::Stone { .. });
        let is_endless = height > if is_stone { 5.0 * TALL } else { TALL };
        let range = Vec2::Y * if is_endless { 0.0 } else { (height * SIGHT).min(1500.0) + side * 0.7 };

        let [near, far] = match (&layer[0].model.form, billboards) {
            (ModelForm::Plant { .. }, Some((all, frames))) => {
                [None, Some(self.billboard_material(all, frames))]
            }
            (ModelForm::Stone { snow }, _) => [(); 2].map(|()| Some(self.stone_material(*snow))),
            _ => [None, None],
        };
        let mut species = Vec::<(Option<usize>, Value)>::new();
        let mut models = Vec::new();
        for batch in layer {
            let levels = &batch.model.levels[..batch.model.levels.len() - 1];
            let key = levels[0].pictures().next().map(|picture| picture.identity());
            let known = species.iter().find(|(own, _)| *own == key).map(|(_, material)| material.clone());
            let material = near.clone().or(known).unwrap_or_else(|| {
                let pictures = plant_pictures(self.textures, &levels[0]);
                let material = shader_material(
                    &mut self.file,
                    "plant.gdshader",
                    [self.light.clone(), pictures].concat(),
                );
                species.push((key, material.clone()));
                material
            });
            models.push(Value::Array(
                levels.iter().map(|level| self.wild_mesh(level, Some(material.clone()))).collect(),
            ));
        }
        let trunk = |batch: &PlantBatch| {
            if let ModelForm::Plant { trunk, .. } = batch.model.form { trunk } else { -1.0 }
        };
        let scales = layer.iter().flat_map(|batch| &batch.plants).map(|plant| plant.scale);
        let mut own = properties![
            "script" => Value::External("Script", "near_plants.gd".to_owned()),
            "models" => Value::Array(models),
            "trunks" => Value::Floats(layer.iter().map(trunk).collect()),
            "tallest" => scales.fold(0.0, f32::max),
        ];
        own.extend(far.clone().map(|material| ("far_material", material)));
        let parent = self.file.node(SceneFile::ROOT, "Node3D", &layer[0].layer, own);

        if is_stone {
            for (model, batch) in layer.iter().enumerate() {
                let mesh = self.wild_mesh(&batch.model.levels[batch.model.levels.len() - 1], far.clone());
                for ([x, z], plants) in cells([(model, batch)].into_iter(), side) {
                    self.add_cell(
                        parent,
                        &format!("{}_{x}_{z}", batch.name),
                        &mesh,
                        &plants,
                        radius(batch),
                        range,
                    );
                }
            }
        } else {
            let mut quad = Part {
                positions: [Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::X].map(|own| own.extend(0.0)).into(),
                ..Part::default()
            };
            quad.join_rows(0, 2);
            quad.smooth();
            let mesh = array_mesh(&mut self.file, vec![surface(&quad, &[], far)]);
            let radius = layer.iter().map(radius).fold(0.0, f32::max);
            for ([x, z], plants) in cells(layer.iter().enumerate(), side) {
                self.add_cell(parent, &format!("cell_{x}_{z}"), &mesh, &plants, radius, range);
            }
        }
    }

    fn wild_mesh(&mut self, shape: &ExportMesh, material: Option<Value>) -> Value {
        array_mesh(&mut self.file, vec![surface(&joined(shape), &[], material)])
    }

    fn stone_material(&mut self, snow: f32) -> Value {
        let parameters =
            [self.light.clone(), self.textures.tiles(), properties!["shader_parameter/snow" => snow]];
        shader_material(&mut self.file, "stone.gdshader", parameters.concat())
    }

    fn billboard_material(&mut self, all: &Billboards, frames: &[Option<Frame>]) -> Value {
        let frames = frames
            .iter()
            .flatten()
            .flat_map(|own| [own.middle, own.radius, own.half_height, own.number as f32]);
        let mut frames = Vec::from_iter(frames);
        frames.resize(4 * MOST_MODELS, 0.0);
        let own = properties![
            "shader_parameter/colours" => self.textures.picture(&all.colours, Use::Texture),
            "shader_parameter/shading" => self.textures.picture(&all.shading, Use::Texture),
            "shader_parameter/grid" => IVec2::from(all.grid.map(|count| count as i32)).as_vec2(),
            "shader_parameter/frames" => Value::Floats(frames),
        ];
        shader_material(&mut self.file, "billboard.gdshader", [self.light.clone(), own].concat())
    }

    fn add_users_layer(&mut self, layer: &[PlantBatch]) {
        /// A cell holds about so many copies, unless that would make too many cells.
        const COPIES: usize = 48;
        const MOST_CELLS: usize = 1500;
        /// Each level ends at so many times a copy's radius, and the last at none.
        const ENDS: [f32; 3] = [8.0, 30.0, 90.0];
        let parent = self.file.node(SceneFile::ROOT, "Node3D", &layer[0].layer, Vec::new());
        for batch in layer {
            let (radius, scale) = (radius(batch), mean_scale(std::slice::from_ref(batch)));
            let [low, high] = bounds(batch.plants.iter().map(|plant| plant.position));
            let count = (batch.plants.len() / COPIES).clamp(1, MOST_CELLS / layer.len() + 1);
            let side =
                ((high - low).xz().max_element() / (count as f32).sqrt()).max(radius * scale * 4.0).max(1e-3);
            let levels = Vec::from_iter(
                batch.model.levels.iter().map(|level| standard_mesh(&mut self.file, self.textures, level)),
            );
            // A range is measured to the middle of a cell.
            let end = |level: usize| {
                if level + 1 < levels.len() { ENDS[level] * radius * scale + side * 0.7 } else { 0.0 }
            };
            for ([x, z], plants) in cells([(0, batch)].into_iter(), side) {
                for (level, mesh) in levels.iter().enumerate() {
                    let range = Vec2::new(level.checked_sub(1).map_or(0.0, end), end(level));
                    self.add_cell(
                        parent,
                        &format!("{}_{x}_{z}", batch.level_name(level)),
                        mesh,
                        &plants,
                        radius,
                        range,
                    );
                }
            }
        }
    }
}
