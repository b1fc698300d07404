//! A scene's objects, with all that both renderers need worked out for them.

use std::collections::HashMap;
use std::rc::Rc;

use burysu_geometry::Model;
use burysu_gpu::{Batch, Gpu, Texture};

use crate::budget::Budget;
use crate::csg::{CsgFace, CsgGroups};
use crate::land::albedo::{AlbedoBaker, AlbedoMap};
use crate::land::textures::{LandTextures, MapBaker};
use crate::materials::textures::MaterialTextures;
use crate::scene::{LandMaterial, ObjectMaterial, RenderScene};
use crate::shading::Palette;
use crate::shared::Shared;
use crate::surfaces::{FaceShading, MaterialTable};
use crate::terrain::Land;

/// A [`RenderScene`] with its boolean groups, its material table and the colours of its secondary terrains.
pub struct GpuScene {
    pub source: RenderScene,
    pub csg: CsgGroups,
    pub materials: MaterialTable,
    /// Each with the material that it was baked with.
    land_albedos: HashMap<Shared<Model>, (LandMaterial, Texture)>,
}

impl GpuScene {
    /// Without the colours of secondary terrains.
    fn unbaked(source: RenderScene) -> Self {
        let csg = CsgGroups::of(&source.instances);
        Self { materials: MaterialTable::of(csg.faces()), csg, source, land_albedos: HashMap::new() }
    }

    /// Bakes only what `earlier` lacks.
    pub(crate) fn new(gpu: &Gpu, bakers: &Bakers, source: RenderScene, earlier: &Self) -> Self {
        let mut scene = Self::unbaked(source);
        for instance in &scene.source.instances {
            let ObjectMaterial::Land(land, material) = &instance.material else { continue };
            let known = [&scene.land_albedos, &earlier.land_albedos]
                .into_iter()
                .filter_map(|albedos| albedos.get(&instance.model))
                .find(|(known, _)| *known == **material);
            let albedo =
                known.map_or_else(|| baked(gpu, bakers, land, material), |(_, albedo)| albedo.clone());
            scene.land_albedos.insert(instance.model.clone(), (LandMaterial::clone(material), albedo));
        }
        scene
    }

    /// All that is drawn of the objects.
    pub fn faces(&self) -> impl Iterator<Item = (&CsgFace, &FaceShading)> {
        self.csg.faces().iter().zip(&self.materials.faces)
    }

    /// The baked colours of a model, if it is a secondary terrain.
    pub fn land_albedo(&self, model: &Shared<Model>) -> Option<&Texture> {
        self.land_albedos.get(model).map(|(_, albedo)| albedo)
    }
}

impl Default for GpuScene {
    fn default() -> Self {
        Self::unbaked(RenderScene::default())
    }
}

/// What turns any land into textures.
pub(crate) struct Bakers {
    pub budget: Budget,
    pub maps: MapBaker,
    pub albedo: AlbedoBaker,
}

fn baked(gpu: &Gpu, bakers: &Bakers, land: &Land, material: &LandMaterial) -> Texture {
    let textures = LandTextures::new(gpu, &bakers.maps, Rc::new(land.clone()));
    let mut layers = MaterialTextures::new(gpu, &bakers.budget);
    layers.set(gpu, &material.layers);
    let palette = layers
        .complete(Palette::of(&material.material, material.dip, land.datum, None))
        .in_season(material.season);
    let mut batch = Batch::new(gpu);
    let albedo = AlbedoMap::new(false).bake(&mut batch, &bakers.albedo, &textures, &layers, &palette).clone();
    batch.submit();
    albedo
}
