//! How much each tier is asked to draw.

use burysu_gpu::{Gpu, Tier};

/// The numbers that a tier stands for.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Cells along a side of a patch of ground.
    pub patch_side: u16,
    /// Triangle edges across the longer side of the frame, at most.
    pub edges_across: f32,
    /// The shortest triangle edge, in pixels.
    pub edge_pixels: f32,
    /// In metres. Triangles are halved near the eye until they are no wider than this.
    pub finest_triangle: f32,
    /// Whether coarse triangles are raised to the crests between their corners, which fine ones have no need of.
    pub keeps_crests: bool,
    /// Texels along a side of the pictures of soil, turf and the like.
    pub swatch_side: u32,
    /// The most texels along a side of the ground's maps, and of its shadows. Exports use the high tier's on any
    /// device, so that their files are the same everywhere.
    pub map_side: u32,
    pub shadow_side: u32,
    /// The same for the material layers' weight maps, and the side of their pictures.
    pub weight_side: u32,
    pub picture_side: u32,
    /// Trees are drawn until they are this many pixels tall, or until their cells in view number this many.
    pub tree_pixels: f32,
    pub most_plants: u32,
    /// A factor on the distances at which plants change their levels of detail.
    pub plant_detail: f32,
    /// Another on those and on the plants' ranges, while the camera moves.
    pub moving_reach: f32,
    /// Plants behind this many metres of closed wood are not drawn.
    pub sight_in_woods: f32,
    /// Texels along a side of the plants' shadow map.
    pub plant_shadow_side: u32,
    /// Triangles for all objects, and for all the user's layers, before their shadows.
    pub object_triangles: usize,
    pub batch_triangles: usize,
    /// Texels across the objects' shadow map, which holds two cascades to a row, and their number.
    pub object_shadow_side: u32,
    pub cascades: usize,
    pub most_lamps: usize,
    /// Shader variants whose pipelines are kept. There are hundreds, and a browser holds tens of megabytes for each.
    /// The low tier keeps just enough to look at plants and away again.
    pub kept_variants: usize,
    /// Jittered frames that a resting picture averages.
    pub samples: u32,
    /// Whether all of them have bloom, or only the last.
    pub always_blooms: bool,
    /// Texels round the clouds' panorama for each pixel across the frame, and at most.
    pub cloud_share: f32,
    pub cloud_width: u32,
    /// Pixels between the rays that are marched through the scene's clouds, while moving and at rest.
    pub cloud_strides: [u32; 2],
    /// Whether they are marched even if all cloud lies beyond the land, where the panorama would do.
    pub always_marches: bool,
    /// For a ray in one layer: the most steps, and a factor on their length; the points that are lit; the noises.
    pub cloud_steps: i32,
    pub cloud_coarseness: f32,
    pub cloud_segments: i32,
    pub cloud_octaves: i32,
    /// How strongly shafts of light show below the clouds. A coarse march would make them grainy.
    pub cloud_shafts: f32,
}

const LOW: Budget = Budget {
    patch_side: 8,
    edges_across: 58.0,
    edge_pixels: 6.0,
    finest_triangle: 1.5,
    keeps_crests: true,
    swatch_side: 256,
    map_side: 2049,
    shadow_side: 1024,
    weight_side: 1025,
    picture_side: 512,
    tree_pixels: 12.0,
    most_plants: 9_000,
    plant_detail: 0.8,
    moving_reach: 0.55,
    sight_in_woods: 60.0,
    plant_shadow_side: 512,
    object_triangles: 40_000,
    batch_triangles: 36_000,
    object_shadow_side: 2048,
    cascades: 2,
    most_lamps: 8,
    kept_variants: 2,
    samples: 4,
    cloud_share: 0.5,
    cloud_width: 640,
    always_blooms: false,
    cloud_strides: [0; 2],
    always_marches: false,
    cloud_steps: 40,
    cloud_segments: 3,
    cloud_octaves: 2,
    cloud_shafts: 0.0,
    cloud_coarseness: 2.0,
};

const HIGH: Budget = Budget {
    patch_side: 16,
    edges_across: 420.0,
    edge_pixels: 4.0,
    finest_triangle: 0.2,
    keeps_crests: false,
    swatch_side: 512,
    map_side: 4096,
    shadow_side: 3072,
    weight_side: 2049,
    picture_side: 1024,
    tree_pixels: 3.0,
    most_plants: 260_000,
    plant_detail: 0.8,
    moving_reach: 1.0,
    sight_in_woods: 130.0,
    plant_shadow_side: 2560,
    object_triangles: 8_000_000,
    batch_triangles: 9_000_000,
    object_shadow_side: 4096,
    cascades: 4,
    most_lamps: 64,
    kept_variants: 6,
    samples: 16,
    always_blooms: true,
    cloud_share: 0.7,
    cloud_width: 2048,
    cloud_strides: [2, 1],
    always_marches: true,
    cloud_steps: 160,
    cloud_coarseness: 0.6,
    cloud_segments: 8,
    cloud_octaves: 3,
    cloud_shafts: 0.9,
};

/// The high tier on a CPU, where each sample takes a good part of a second.
const HIGH_IN_SOFTWARE: Budget = Budget {
    edges_across: 260.0,
    finest_triangle: 0.4,
    swatch_side: 256,
    shadow_side: 1280,
    tree_pixels: 5.0,
    most_plants: 70_000,
    plant_detail: 1.0,
    plant_shadow_side: 1536,
    object_triangles: 1_200_000,
    batch_triangles: 900_000,
    object_shadow_side: 3072,
    samples: 3,
    always_blooms: false,
    cloud_strides: [3, 2],
    always_marches: false,
    cloud_steps: 64,
    cloud_coarseness: 0.9,
    cloud_segments: 4,
    cloud_shafts: 0.0,
    ..HIGH
};

impl Budget {
    pub fn of(tier: Tier, gpu: &Gpu) -> Self {
        /// Every species keeps room for a whole view of its own, all in one buffer.
        const BYTES_A_PLANT: u64 = 1800;
        let own = match tier {
            Tier::Low => LOW,
            Tier::High if gpu.adapter.is_software => HIGH_IN_SOFTWARE,
            Tier::High => HIGH,
        };
        Self { most_plants: own.most_plants.min((gpu.largest_buffer() / BYTES_A_PLANT) as u32), ..own }
    }
}
