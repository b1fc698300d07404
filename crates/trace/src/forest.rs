//! The trees of a clay picture as plain triangles and matrices, so that another tracer can be given the very same.

use std::collections::BTreeMap;

use burysu_gpu::{Batch, GpuError, Uniform, Wgsl, bind_group, wgsl};
use burysu_vegetation::FIRST_FAR_LEVEL;
use glam::{Mat4, Vec3, Vec4Swizzles};

use crate::plants::{QUADTREE, TracedPlants};
use crate::scene::TraceScene;

static POSES: Wgsl = wgsl!("forest.wgsl", QUADTREE, POSE_BINDINGS);

bind_group! {
    struct PoseBindings in POSE_BINDINGS for Kernels {
        tree: Uniform("PlantQuadtree"),
        plant_nodes: Storage("array<vec4u>"),
        poses: StorageMut("array<mat4x4f>"),
    }
}

/// One model and all its copies.
pub struct TreeInstances {
    pub triangles: Vec<[Vec3; 3]>,
    /// Each has the model's three axes, and then its foot.
    pub poses: Vec<[Vec3; 4]>,
}

pub(crate) async fn read(scene: &TraceScene, plants: &TracedPlants) -> Result<Vec<TreeInstances>, GpuError> {
    let gpu = &scene.gpu;
    let mut by_model = BTreeMap::<(usize, bool), Vec<[Vec3; 4]>>::new();
    for tree in plants.quadtrees.iter().filter(|tree| tree.depth > 0) {
        let poses = gpu.storage("poses", (size_of::<Mat4>() as u64) << (2 * tree.depth));
        let own = PoseBindings { tree: tree.bytes(), plant_nodes: &plants.nodes, poses: &poses }.bind(gpu);
        let mut batch = Batch::new(gpu);
        batch.dispatch(&scene.kernels.get(&POSES, "list_poses", ""), [1 << tree.depth; 2], &[&own]);
        batch.submit();
        for pose in gpu.read::<Mat4>(&poses).await?.into_iter().filter(|pose| pose.w_axis.w > 0.0) {
            let columns = [0, 1, 2, 3].map(|column| pose.col(column).xyz());
            by_model.entry((pose.x_axis.w as usize, pose.y_axis.w > 0.0)).or_default().push(columns);
        }
    }
    let instances = |((model, is_bare), poses): ((usize, bool), _)| {
        let grown = scene.flora.species().iter().find(|grown| grown.models.contains(&model))?;
        let mesh = grown.mesh(model - grown.models.start, FIRST_FAR_LEVEL).to_mesh(is_bare, |_| Vec3::ONE);
        let triangles = mesh.triangles.iter().map(|&triangle| mesh.corners(triangle)).collect();
        Some(TreeInstances { triangles, poses })
    };
    Ok(by_model.into_iter().filter_map(instances).collect())
}
