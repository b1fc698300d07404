//! What a frame shows, and the camera as shaders read it.
//!
//! A map has an eye too, well above the land, from which light and levels of detail are worked out as ever. Only where
//! a point lands in the frame differs: it is placed as if it lay at `map_depth`, the depth of the summit. So the eye's
//! own view holds all of the map, and what is culled by it is rightly left out. An isometric view works alike.

use burysu_gpu::{uniform, vec2f, vec3f};
use burysu_scene::{
    BLOCK_THICKNESS, Camera, Colour, Contours, Document, MapStyle, Material, ObjectKind, Plants, Rivers,
    Shot, Sky, Tone, Water, direction,
};
use burysu_vegetation::{Habitat, Nature};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::budget::Budget;
use crate::terrain::Land;

/// The camera stays this many metres above the ground, or on small land this share of its width.
const HEADROOM: f32 = 1.5;
const HEADROOM_SHARE: f32 = 0.002;
/// A map's eye is so many halves of its shorter side above the land. Any nearer, and water would gleam unevenly.
const MAP_HEIGHT: f32 = 4.0;
/// An isometric view's is so many of the block's radii from its middle.
const ISOMETRIC_DISTANCE: f32 = 5.0;
/// A map's sun is dimmed against its sky, or without haze the land in shadow would be too dark to read.
/// The exposure makes up for that.
const MAP_SUN: f32 = 0.4;
const MAP_STOPS: f32 = 1.0;
/// In degrees. A lower sun would leave whole valleys in shadow, which only a true one may.
const MAP_SUN_ELEVATION: f32 = 42.0;
/// Of all water, where heights are tinted.
const MAP_WATER: Colour = Colour(0x5f93b8);
/// In seconds.
const LIGHTNING_PERIOD: f32 = 5.0;
const FLASH: f32 = 0.25;
/// The finest patches reach at least this many of their own sides. Any nearer, and patches two levels apart could meet.
const LEAST_RANGE_IN_PATCHES: f32 = 6.0;
/// The steps of Roberts' R2 sequence, which spreads any number of samples evenly over a pixel.
const R2_STEPS: Vec2 = Vec2::new(0.754_877_7, 0.569_840_3);
/// The samples spread over a little more than a pixel, which is 2 wide in clip space, so that edges are soft.
const JITTER_WIDTH: f32 = 2.2;

/// Everything beside the land that a picture depends on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub camera: Camera,
    pub sky: Sky,
    pub tone: Tone,
    pub map: MapStyle,
    pub contours: Contours,
    pub water: Option<Water>,
    pub rivers: Rivers,
    /// Whether the land may have rivers or lakes.
    pub has_fresh_water: bool,
    pub material: Material,
    pub plants: Plants,
    /// A bit for each species that the user gave a share, by the number of its name.
    pub named_species: u32,
    /// The greatest factor on the size of any wild plant.
    largest_plants: f32,
    /// And the least.
    pub smallest_plants: f32,
    /// Of the beds, in degrees.
    pub dip: f32,
    pub seconds: f32,
    seed: u32,
    pub has_land: bool,
    pub is_all_round: bool,
    pub size: [u32; 2],
}

impl View {
    pub fn of(document: &Document, seconds: f32, size: [u32; 2]) -> Self {
        let terrain = document.terrain();
        let (mut camera, mut sky) = (*document.camera(), *document.sky());
        let mut tone = *document.tone();
        if camera.is_parallel() {
            camera.blur = 0.0;
            tone.vignette = 0.0;
            sky.sun_brightness *= MAP_SUN;
            if camera.is_map() && sky.time.is_none() {
                sky.sun_elevation = sky.sun_elevation.max(MAP_SUN_ELEVATION);
            }
            sky.exposure += MAP_STOPS;
            sky = sky.cleared();
        }
        if seconds % LIGHTNING_PERIOD > FLASH {
            sky.lightning = 0.0;
        }
        let tinted = |colour: Colour| colour.mixed(MAP_WATER, document.map().tint);
        Self {
            camera,
            sky,
            tone,
            map: *document.map(),
            contours: *document.contours(),
            water: document.water().map(|&water| Water { colour: tinted(water.colour), ..water }),
            rivers: Rivers { colour: tinted(terrain.rivers.colour), ..terrain.rivers },
            has_fresh_water: terrain.has_waters()
                || [ObjectKind::River, ObjectKind::Lake].iter().any(|&kind| document.main(kind).is_some()),
            material: terrain.material,
            plants: if document.shows_terrain() {
                terrain.plants
            } else {
                Plants { density: 0.0, ..terrain.plants }
            },
            named_species: terrain.sown_species().fold(0, |bits, entry| bits | 1 << entry.kind.number()),
            largest_plants: terrain.largest_plants(),
            smallest_plants: terrain.smallest_plants(),
            dip: terrain.dip(),
            seconds,
            seed: terrain.basis.seed,
            has_land: document.shows_terrain(),
            is_all_round: false,
            size,
        }
    }

    /// The greatest factor that the document puts on the size of what a habitat holds.
    pub fn largest_in(&self, habitat: &Habitat) -> f32 {
        if habitat.nature == Nature::Living { self.largest_plants } else { habitat.scale(&self.plants) }
    }

    /// Whether the eye is below the tops of any trees.
    pub fn is_among_trees(&self, land: &Land) -> bool {
        /// In metres above the ground.
        const TREE_TOPS: f32 = 25.0;
        let eye = self.camera.eye();
        eye.y - land.faceted_height(eye.xz()) < TREE_TOPS * self.plants.size
    }

    pub fn sized(self, size: [u32; 2]) -> Self {
        Self { size, ..self }
    }

    /// The same, for a secondary terrain, which has a material of its own and no shore.
    pub fn with_material(self, material: Material, dip: f32) -> Self {
        Self { material, dip, water: None, rivers: Rivers::default(), ..self }
    }

    /// The same all round, for a picture of the whole sphere.
    pub fn all_round(self) -> Self {
        Self {
            camera: Camera { lens: 8.0, pitch: 0.0, ..self.camera },
            size: [4096; 2],
            is_all_round: true,
            ..self
        }
    }

    /// How far the wind has carried the clouds. Each seed starts them somewhere else.
    fn drift(&self) -> Vec2 {
        let start =
            Vec2::new((self.seed.wrapping_mul(7) % 26) as f32, (self.seed.wrapping_mul(11) % 25) as f32);
        start * self.sky.cloud_scale
            - direction(self.sky.wind_direction, 0.0).xz() * self.sky.wind_speed * self.seconds
    }
}

/// The camera, lifted as far as it takes to stay above the ground.
pub fn standing_camera(camera: &Camera, land: &Land) -> Camera {
    if camera.shot == Shot::Isometric {
        return isometric(camera, land);
    }
    if camera.is_map() {
        // The land round the terrain may be higher than it is.
        let (low, high) = land.range;
        return Camera {
            y: high + (high - low) + MAP_HEIGHT * camera.half_extent(0.0, camera.fit).min_element(),
            ..*camera
        };
    }
    let headroom = (land.main.field.grid.extent().max_element() * HEADROOM_SHARE).min(HEADROOM);
    Camera { y: camera.y.max(land.height(camera.eye().xz()) + headroom), ..*camera }
}

/// It holds the whole block, with room above for labels, and a longer lens than the usual comes closer.
fn isometric(camera: &Camera, land: &Land) -> Camera {
    /// In degrees: the three axes of a cube are then drawn equally long.
    const PITCH: f32 = -35.264;
    /// As shares of the block's height in the frame.
    const MARGIN: f32 = 0.09;
    const HEADROOM: f32 = 0.14;
    const SAMPLES: u32 = 48;
    let camera = Camera { pitch: PITCH, ..*camera };
    let field = &land.main.field;
    let floor = land.range.0 - field.grid.extent().max_element() * BLOCK_THICKNESS;
    let points = field.grid.with_samples(SAMPLES, SAMPLES).positions().map(|place| field.point(place));
    let seen = points.flat_map(|point| [point, point.with_y(floor)]);
    let seen = seen.map(|point| Vec2::new(point.dot(camera.right()), point.dot(camera.up())));
    let [low, high] = seen.fold([Vec2::MAX, Vec2::MIN], |[low, high], at| [low.min(at), high.max(at)]);
    let height = high.y - low.y;
    let [low, high] = [low - height * MARGIN, high + Vec2::new(MARGIN, HEADROOM) * height];
    let middle = camera.right() * low.x.midpoint(high.x) + camera.up() * low.y.midpoint(high.y);
    let away = Vec3::Y.dot(camera.forward()) * land.range.0 - block_radius(land) * ISOMETRIC_DISTANCE;
    camera
        .at(middle + camera.forward() * away)
        .holding((high - low) * 0.5 * Camera::default().lens / camera.lens)
}

/// Of a ball round the middle of its lowest ground, which holds it all.
fn block_radius(land: &Land) -> f32 {
    let extent = land.main.field.grid.extent();
    (extent * 0.5).extend(land.range.1 - land.range.0 + extent.max_element() * BLOCK_THICKNESS).length()
}

uniform! {
    /// The camera of one sample of one frame.
    pub struct CameraUniforms in CAMERA {
        eye: vec3f,
        /// The distance at which depth is 1; it falls to 0 at infinity.
        near: f32,
        right: vec3f,
        /// The angle that a pixel spans.
        pixel: f32,
        up: vec3f,
        /// Which sample of a resting picture this is.
        sample: f32,
        forward: vec3f,
        /// The distance to which the triangles reach that are one cell wide.
        finest_range: f32,
        half_view: vec2f,
        size: vec2f,
        /// In clip space.
        jitter: vec2f,
        /// How far the wind has carried the clouds.
        drift: vec2f,
        /// A little less than the eye's height above the ground, for picking levels of detail.
        lift: f32,
        /// How far trees are drawn.
        plant_range: f32,
        has_land: f32,
        /// The depth at which `half_view` gives a map's scale, or 0 in perspective.
        map_depth: f32,
    }
}

impl CameraUniforms {
    /// `shrink` takes the land's metres to the picture's, in which `summit` is given.
    pub(crate) fn of(view: &View, land: &Land, shrink: f32, summit: f32, budget: &Budget) -> Self {
        let is_parallel = view.camera.is_parallel();
        let camera =
            if view.has_land || is_parallel { standing_camera(&view.camera, land) } else { view.camera };
        let clearance = (camera.y - land.height(camera.eye().xz())) * shrink;
        let eye = camera.eye() * shrink;
        let size = Vec2::from(view.size.map(|side| side as f32));
        // Detail is measured on the ground, and the view at what is nearest.
        let [ground_depth, map_depth] = match camera.shot {
            Shot::Isometric => {
                [0.0, 1.0].map(|nearer| (ISOMETRIC_DISTANCE - nearer) * block_radius(land) * shrink)
            }
            _ if is_parallel => [clearance, (eye.y - summit).max(clearance * 0.25)],
            _ => [clearance, 0.0],
        };
        let [half_view, widest] = [ground_depth, map_depth].map(|depth| match is_parallel {
            true => camera.half_extent(depth, size.x / size.y) * shrink / depth,
            false => camera.half_view(size.x / size.y),
        });
        let edges = budget.edges_across.min(size.max_element() / budget.edge_pixels);
        let range_in_cells = (edges * 0.5 / half_view.max_element())
            .max(LEAST_RANGE_IN_PATCHES * f32::from(budget.patch_side));
        Self {
            eye: eye.into(),
            near: (clearance.abs() * 0.1).clamp(1e-4, 50.0),
            has_land: view.has_land.into(),
            right: camera.right().into(),
            pixel: 2.0 * half_view.x / size.x,
            up: camera.up().into(),
            forward: camera.forward().into(),
            finest_range: range_in_cells * land.main.field.grid.cell.max_element() * shrink,
            half_view: widest.into(),
            map_depth,
            size: size.into(),
            drift: view.drift().into(),
            lift: (eye.y - summit).max(clearance * 0.5).max(0.0),
            ..Self::default()
        }
    }

    /// Whether any of a ball may be in the frame.
    pub fn sees(&self, middle: Vec3, radius: f32) -> bool {
        let [right, up, forward] =
            [self.right, self.up, self.forward].map(|axis| (middle - Vec3::from(self.eye)).dot(axis.into()));
        Vec2::new(right, up).abs().cmplt(Vec2::from(self.half_view) * (forward + radius) + radius).all()
    }

    /// The first sample is at the pixel's centre.
    pub fn at_sample(self, sample: u32) -> Self {
        let offset = (R2_STEPS * sample as f32 + 0.5).fract() - 0.5;
        Self { sample: sample as f32, jitter: (offset * JITTER_WIDTH / Vec2::from(self.size)).into(), ..self }
    }
}
