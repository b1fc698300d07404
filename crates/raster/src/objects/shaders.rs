//! The shaders that draw objects. Each set of features has its own, so that a pixel pays only for what it shows.

use burysu_geometry::Vertex;
use burysu_gpu::{BindGroup, Wgsl, bind_group, switches, wgsl};
use burysu_world::csg::CSG;
use burysu_world::shading::tone::TONE;
use burysu_world::shading::{STONE, TEXTURING};
use glam::Vec4;

use crate::drawable::{CAMERA, GBUFFER};
use crate::lighting::cascades::CASCADES;
use crate::lighting::shaders::{FORWARD_LIGHT, OBJECT_LIGHT};
use crate::pass::Pass;
use crate::pipelines::PipelineSpec;

static OBJECTS: Wgsl = wgsl!("objects.wgsl", CAMERA, GBUFFER, STONE, TEXTURING, TONE, CSG, MESH_BINDINGS);
static FORWARD: Wgsl = wgsl!("forward.wgsl", FORWARD_LIGHT, OBJECT_LIGHT, OBJECTS);
static SHADOW: Wgsl = wgsl!("shadow.wgsl", OBJECTS, CASCADES, CASCADE_BINDINGS);

/// The rows of its matrix, then the tint of its `FaceShading`.
pub type Instance = [Vec4; 4];

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Unorm8x4, 2 => Float32x3, 8 => Uint32, 3 => Float32x2,
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4],
    }),
];

bind_group! {
    pub struct MeshBindings in MESH_BINDINGS for Draws {
        /// The model's own, or a secondary terrain's baked colours.
        pictures: TextureArray,
        materials: Storage("array<SurfaceMaterial>"),
        csg: Storage("array<CsgRecord>"),
    }
}

bind_group! {
    pub struct CascadeBindings in CASCADE_BINDINGS for Draws {
        cascade: Uniform("Cascade"),
    }
}

/// What objects are drawn into.
#[derive(Clone, Copy, PartialEq)]
pub enum ObjectPass {
    /// A forward frame.
    Colours,
    GBuffer,
    ShadowMap,
}

/// What a surface asks of its shader.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Features {
    /// Whether it is anything but plain matte, so that its row of the table must be read.
    pub has_material: bool,
    pub is_stone: bool,
    /// Whether that stone is a secondary terrain, and not a boulder.
    pub is_grit: bool,
    pub is_mirror: bool,
    pub is_glass: bool,
    /// Whether it is in a boolean group.
    pub is_cut: bool,
    /// Whether it may have pictures, and holes that they cut.
    pub has_texture: bool,
    /// Whether those have mipmaps, and other maps than colour. Only its model on the GPU knows.
    pub has_maps: bool,
    /// Whether its triangles are too large for their vertices to carry the haze.
    pub is_wide: bool,
    /// Whether its far side is sure to be hidden.
    pub is_closed: bool,
}

impl Features {
    /// `groups` are the mesh's, and for a shadow map the cascade's.
    pub fn set_pipeline(self, pass: &mut Pass, target: ObjectPass, groups: &[&BindGroup]) {
        let features = self.that_matter_to(target);
        let spec = match target {
            ObjectPass::Colours => PipelineSpec::new(&FORWARD, "lit_object_vertex", Some("lit_object_pixel")),
            ObjectPass::GBuffer => PipelineSpec::new(&OBJECTS, "object_vertex", Some("object_pixel")),
            ObjectPass::ShadowMap => {
                let has_holes = features != Self::default();
                PipelineSpec::new(&SHADOW, "caster_vertex", has_holes.then_some("caster_pixel"))
            }
        };
        let prelude = &features.prelude();
        let spec = PipelineSpec { prelude, buffers: &BUFFERS, is_two_sided: !features.is_closed, ..spec };
        pass.set_pipeline(&spec, groups);
    }

    /// Forgetting the others leaves fewer shaders to compile.
    fn that_matter_to(self, target: ObjectPass) -> Self {
        let Self { is_stone, is_grit, is_glass, is_cut, has_texture, has_maps, is_closed, .. } = self;
        match target {
            ObjectPass::Colours => self,
            ObjectPass::GBuffer => Self {
                has_material: is_stone,
                is_stone,
                is_grit,
                is_cut,
                has_texture,
                has_maps,
                is_closed,
                ..Self::default()
            },
            ObjectPass::ShadowMap => Self { is_glass, is_cut, has_texture, ..Self::default() },
        }
    }

    fn prelude(self) -> String {
        switches(&[
            ("HAS_MATERIAL", self.has_material),
            ("HAS_STONE", self.is_stone),
            ("IS_GRIT", self.is_grit),
            ("HAS_MIRRORS", self.is_mirror),
            ("HAS_GLASS", self.is_glass),
            ("HAS_CSG", self.is_cut),
            ("HAS_TEXTURE", self.has_texture),
            ("HAS_MAPS", self.has_maps),
            ("IS_WIDE", self.is_wide),
        ])
    }
}
