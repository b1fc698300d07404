//! The material table: how the surface of each object answers light.
//!
//! An instance, a pixel of the rasteriser's G-buffer and a hit of the tracer each carry just the number of a row. All
//! else is in the table, so a new kind of surface or a new property of one changes no vertex format and no G-buffer.
//! It takes a constant and a case here, and a branch in each renderer's lighting.

use burysu_gpu::{Wgsl, constants, uniform, wgsl};
use burysu_scene::{Lamp, Stuff, Water};
use glam::{Vec3, Vec4};

use crate::csg::CsgFace;
use crate::scene::ObjectMaterial;

pub static SURFACES: Wgsl = wgsl!("surfaces.wgsl", KINDS, WEATHERINGS, SIZES, SURFACE_MATERIAL);

/// The irradiance of the noon sun as the meter exposes it, against which lamps are measured.
pub const NOON_IRRADIANCE: f32 = 6.0;
/// The radiance of snow under that sun, against which glowing objects are measured.
pub const SNOW_RADIANCE: f32 = 1.5;

/// A lamp's intensity, and its radius, which sets how soft its shadows are. `shrink` takes metres to the picture's.
pub fn lamp_light(lamp: &Lamp, shrink: f32) -> (Vec3, f32) {
    const RADIUS_PER_REACH: f32 = 0.05;
    let reach = lamp.reach * shrink;
    let intensity = Vec3::from(lamp.colour.linear()) * NOON_IRRADIANCE * lamp.brightness * reach.powi(2);
    (intensity, reach * RADIUS_PER_REACH)
}

/// Roughness and glow are rounded to steps too fine to see, so that no scene can overfill the table.
const ROUGHNESS_STEPS: f32 = 31.0;
const GLOW_STEPS_A_DOUBLING: f32 = 3.0;

constants! {
    pub in KINDS {
        /// Nothing stands in front of the ground.
        NO_SURFACE = 0,
        /// In the G-buffer, any part of a wild plant.
        LEAF = 1,
        /// The kinds up to this one are also the first rows of the table, and need not be looked up.
        MATTE = 2,
        METAL = 3,
        GLASS = 4,
        GLOWING = 5,
        WATER = 6,
        /// In the G-buffer, a point of a model whose maps say how rough, metallic and bright it is. It is no row.
        MAPPED = 255,
    }
}

constants! {
    pub in WEATHERINGS {
        UNWEATHERED = 0,
        /// The broken face of a boulder.
        BOULDER = 1,
        /// The grit of a secondary terrain.
        GRIT = 2,
    }
}

constants! {
    pub in SIZES {
        /// A row's number has one byte of the G-buffer.
        MOST_MATERIALS = 256,
        /// Any more look like the last.
        MOST_POOLS = 32,
    }
}

uniform! {
    /// A row of the table. The colour is not in it, but comes with each instance.
    pub struct SurfaceMaterial in SURFACE_MATERIAL {
        kind: u32,
        weathering: u32,
        /// Of metal and what is mapped, from 0 to 1.
        roughness: f32,
        /// The radiance that it gives off, if it is white.
        glow: f32,
        /// Of water, its number among the pools.
        pool: u32,
        /// Of what is mapped, from 0 to 1.
        metal: f32,
        spare_1: u32,
        spare_2: u32,
    }
}

impl SurfaceMaterial {
    pub fn plain(kind: u32) -> Self {
        Self { kind, ..Self::default() }
    }

    /// `pool` is its number, should it be a pool.
    fn of(material: &ObjectMaterial, pool: u32) -> Self {
        let finish = match material {
            ObjectMaterial::Land(..) => return Self { weathering: GRIT, ..Self::plain(MATTE) },
            ObjectMaterial::Pool(_) => return Self { pool, ..Self::plain(WATER) },
            ObjectMaterial::Finish(finish) => finish,
        };
        let rounded = |value: f32, steps: f32| (value * steps).round() / steps;
        match finish.stuff {
            Stuff::Matte => Self::plain(MATTE),
            Stuff::Rock => Self { weathering: BOULDER, ..Self::plain(MATTE) },
            Stuff::Metal => {
                Self { roughness: rounded(finish.roughness, ROUGHNESS_STEPS), ..Self::plain(METAL) }
            }
            Stuff::Mirror => Self::plain(METAL),
            Stuff::Glass => Self::plain(GLASS),
            Stuff::Glowing => {
                let doublings = rounded(finish.glow.log2(), GLOW_STEPS_A_DOUBLING);
                Self { glow: SNOW_RADIANCE * doublings.exp2(), ..Self::plain(GLOWING) }
            }
        }
    }

    /// Whether it shows its surroundings.
    pub fn mirrors(&self) -> bool {
        matches!(self.kind, METAL | GLASS)
    }
}

/// How one face of the scene is shaded.
#[derive(Clone, Copy)]
pub struct FaceShading {
    pub material: SurfaceMaterial,
    /// Its linear colour, and in w its row plus [`MOST_MATERIALS`] times its number among the boolean faces.
    pub tint: Vec4,
    /// Whether it is in a boolean group.
    pub is_cut: bool,
}

/// The distinct materials of a scene.
pub struct MaterialTable {
    pub rows: Vec<SurfaceMaterial>,
    /// The water of each pool, and its Y.
    pub pools: Vec<(Water, f32)>,
    /// One for each of the faces that it was made from.
    pub faces: Vec<FaceShading>,
}

impl MaterialTable {
    pub fn of(faces: &[CsgFace]) -> Self {
        let rows = (NO_SURFACE..=MATTE).map(SurfaceMaterial::plain).collect();
        let mut table = Self { rows, pools: Vec::new(), faces: Vec::new() };
        faces.iter().for_each(|face| table.add(face));
        table
    }

    fn add(&mut self, CsgFace { instance, number, .. }: &CsgFace) {
        let mut colour = Vec3::ONE;
        match &instance.material {
            ObjectMaterial::Finish(finish) => colour = finish.colour.linear().into(),
            ObjectMaterial::Pool(water) if self.pools.len() < MOST_POOLS as usize => {
                self.pools.push((*water, instance.world_from_local.translation.y));
            }
            _ => {}
        }
        let material = SurfaceMaterial::of(&instance.material, self.pools.len().saturating_sub(1) as u32);
        let row = self.rows.iter().position(|known| *known == material).unwrap_or_else(|| {
            self.rows.push(material);
            self.rows.len() - 1
        });
        let tint = colour.extend((row + MOST_MATERIALS as usize * number) as f32);
        self.faces.push(FaceShading { material, tint, is_cut: *number > 0 });
    }
}

#[cfg(test)]
mod tests {
    use burysu_geometry::{Form, Model};
    use burysu_scene::Finish;

    use super::*;
    use crate::csg::CsgGroups;
    use crate::scene::MeshInstance;
    use crate::shared::Shared;

    #[test]
    fn thousands_of_different_objects_fit_the_table_and_find_their_own_rows() {
        let model = Shared::new(Model::of_form(Form::Cube));
        let materials = (0..=1000u16).flat_map(|step| {
            let share = f32::from(step) / 1000.0;
            let finish = Finish { roughness: share, glow: (10.0 * share - 2.0).exp2(), ..Finish::default() };
            [Stuff::Matte, Stuff::Rock, Stuff::Metal, Stuff::Mirror, Stuff::Glass, Stuff::Glowing]
                .map(|stuff| ObjectMaterial::Finish(Finish { stuff, ..finish }))
                .into_iter()
                .chain([ObjectMaterial::Pool(Water::default())])
        });
        let instances = Vec::from_iter(materials.map(|material| MeshInstance {
            model: model.clone(),
            world_from_local: Default::default(),
            material,
            boolean: Default::default(),
        }));
        let table = MaterialTable::of(CsgGroups::of(&instances).faces());
        assert!(table.rows.len() <= MOST_MATERIALS as usize, "{}", table.rows.len());
        for (instance, face) in instances.iter().zip(&table.faces) {
            let row = table.rows[face.tint.w as usize];
            match &instance.material {
                ObjectMaterial::Finish(finish) if finish.stuff == Stuff::Metal => {
                    assert!(row.kind == METAL && (row.roughness - finish.roughness).abs() < 0.017);
                }
                ObjectMaterial::Finish(finish) if finish.stuff == Stuff::Glowing => {
                    assert!((row.glow / SNOW_RADIANCE / finish.glow).log2().abs() < 0.17);
                }
                ObjectMaterial::Pool(_) => {
                    assert!(row.kind == WATER && (row.pool as usize) < table.pools.len())
                }
                _ => assert_eq!(row, face.material),
            }
        }
    }
}
