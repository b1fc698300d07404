//! What the targets share whose terrain is a mesh.
//!
//! The terrain is simplified first, and the objects and plants are put on those triangles. The finished file is then
//! read back, and the checks see only what that found.

use burysu_geometry::{AlphaMode, Texturing, Wrap};
use burysu_scatter::{MeshPart, Surface};
use burysu_tasks::parallel;
use burysu_terrain::Grid;
use glam::{DMat4, Vec2, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::grounding::{self, Pose, Solid};
use crate::maps::{normal_levels, picture_size};
use crate::options::ExportOptions;
use crate::picture::Picture;
use crate::plants::batch::PlantBatch;
use crate::plants::billboards::Billboards;
use crate::plants::checks::{self, PlantEntry};
use crate::plants::seating::{WrittenTerrain, seat};
use crate::saved::SavedExport;
use crate::scene::{ExportScene, MaterialMaps};
use crate::scenery;
use crate::shape::{ExportMesh, Part, PartPictures};
use crate::tin::{HeightLookup, Tin};

/// The name of the terrain's mesh.
pub(crate) const LAND: &str = "terrain";

/// A scene whose plants and objects lie on its simplified terrain.
pub(crate) struct SettledScene {
    pub scene: ExportScene,
    /// `None` if it is hidden.
    pub land: Option<ExportMesh>,
    tin: Option<Tin>,
    poses: Vec<Pose>,
}

/// What a file was found to hold.
#[derive(Default)]
pub(crate) struct ReadScene {
    /// Of the terrain.
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Of the plants of each batch.
    pub origins: Vec<Vec<Vec3>>,
}

impl SettledScene {
    pub fn of(
        mut scene: ExportScene,
        options: &ExportOptions,
        bundle: &mut Bundle,
    ) -> Result<Self, ExportError> {
        let field = scene.field.clone();
        let tin = scene.shows_land.then(|| Tin::of(&field, options)).transpose()?;
        let lookup = tin.as_ref().map(|tin| HeightLookup::new(&tin.positions, &tin.triangles, field.grid));
        let height = |place| lookup.as_ref().map_or(0.0, |lookup| lookup.height(place));
        let mut poses = Vec::new();
        if tin.is_some() {
            poses = grounding::settle(&mut scene, &height, bundle);
            scenery::add(&mut scene, &height, field.grid.extent());
        }
        let surface = tin.as_ref().filter(|_| scene.batches.iter().any(PlantBatch::is_on_land));
        let surface = surface.map(|tin| surface_of(&tin.positions, &tin.triangles)).transpose()?;
        let ground =
            surface.as_ref().map(|surface| WrittenTerrain { surface, height: &height, stretch: Vec2::ONE });
        seat(&mut scene, ground.as_ref(), bundle)?;
        Billboards::add_to(&mut scene.batches, picture_size(field.grid, options));
        let land =
            tin.as_ref().zip(lookup).map(|(tin, lookup)| land(tin, &lookup, field.grid, &scene.material));
        if land.is_none() && scene.objects.is_empty() && scene.batches.is_empty() {
            return Err(ExportError::NothingShown);
        }
        let meshes = land.iter().chain(scene.objects.iter().map(|object| &object.shape));
        let tiles = scene.look.tiles.iter().flat_map(|tile| tile.pictures.all());
        Picture::encode(meshes.flat_map(ExportMesh::pictures).chain(tiles));
        Ok(Self { scene, land, tin, poses })
    }

    pub fn entries(&self) -> Vec<PlantEntry> {
        self.scene.batches.iter().map(PlantEntry::of).collect()
    }

    /// `solids` are the objects.
    pub fn check(&self, read: &ReadScene, solids: &[Solid], bundle: &mut Bundle) {
        let field = &self.scene.field;
        if let Some(tin) = &self.tin {
            let lookup = HeightLookup::new(&read.positions, &read.triangles, field.grid);
            tin.check(field, &lookup, bundle);
            grounding::check(&self.poses, solids, field.grid, &|place| lookup.height(place), bundle);
        }
        let entries = self.entries();
        read.check_plants(&entries, bundle);
        bundle.note("plants", json!(entries));
    }

    /// The nearest and the farthest that the camera sees, in metres.
    pub fn clipping(&self) -> [f32; 2] {
        /// The far plane leaves room to pull back, and the near one to close in on what is orbited.
        const FAR_PER_SPAN: f32 = 4.0;
        const NEAR_PER_REACH: f32 = 0.002;
        const NEAR_PER_FAR: f32 = 1e-4;
        /// Of the camera's height over the ground.
        const NEAR_PER_HEIGHT: f32 = 0.15;
        let ExportScene { field, camera, look, .. } = &self.scene;
        let widest = look.surround.last().map_or(field, |ring| &ring.field).grid.extent().length();
        let far = (widest.min(2.0 * field.grid.extent().length()) + camera.eye().length()) * FAR_PER_SPAN;
        let over_ground = (camera.y - field.height(camera.eye().xz())).abs().max(1.0);
        [(camera.reach * NEAR_PER_REACH).min(far * NEAR_PER_FAR).min(over_ground * NEAR_PER_HEIGHT), far]
    }
}

impl ReadScene {
    fn check_plants(&self, entries: &[PlantEntry], bundle: &mut Bundle) {
        checks::check(
            entries,
            &self.origins,
            surface_of(&self.positions, &self.triangles).as_ref().ok(),
            bundle,
        );
    }

    /// The checks that need no scene. `entries` are the manifest's.
    pub fn audit(
        &self,
        saved: &SavedExport,
        entries: &[PlantEntry],
        bundle: &mut Bundle,
    ) -> Result<(), ExportError> {
        if let Some(meant) = saved.get::<Option<usize>>("terrain_triangles")? {
            let heights = self.positions.iter().map(|position| f64::from(position.y));
            saved.check_range(heights, saved.get("max_error_m")?, true, bundle)?;
            let found = self.triangles.len();
            bundle.check("terrain", found == meant, format!("{found} of {meant} triangles read back"));
        }
        self.check_plants(entries, bundle);
        Ok(())
    }
}

fn surface_of(positions: &[Vec3], triangles: &[[u32; 3]]) -> Result<Surface<'static>, burysu_scatter::Error> {
    Surface::from_parts(&[MeshPart {
        positions,
        triangles,
        world_from_local: DMat4::IDENTITY,
        density: None,
    }])
}

/// With the material's colours, and a normal map that gives back what simplifying took.
fn land(tin: &Tin, lookup: &HeightLookup, grid: Grid, material: &MaterialMaps) -> ExportMesh {
    // The corners lie at the centres of the corner pixels.
    let [columns, rows] = material.sides;
    let pixels = Vec2::new(columns as f32, rows as f32);
    let in_picture = |position: &Vec3| position.xz() / grid.extent() * (pixels - 1.0) / pixels + 0.5;
    let mut part = Part {
        positions: tin.positions.clone(),
        in_picture: tin.positions.iter().map(in_picture).collect(),
        triangles: tin.triangles.clone(),
        texturing: Texturing::new(None, [Wrap::Clamp; 2], AlphaMode::Opaque),
        is_ground: true,
        ..Part::default()
    };
    part.smooth();
    let tangents = part.tangents();
    let texels = grid.with_samples(columns, rows);
    let pixel = |column: u32, row: u32| {
        let corners = lookup.corners(texels.position(column, row).as_dvec2()).unwrap_or_default();
        let mean = |of: &dyn Fn(usize) -> Vec3| {
            corners.iter().map(|&(at, share)| of(at as usize) * share as f32).sum::<Vec3>()
        };
        let normal = mean(&|at| part.normals[at]).normalize_or(Vec3::Y);
        let tangent = mean(&|at| tangents[at].truncate()).normalize_or(Vec3::X);
        let own = material.normal((row * columns + column) as usize);
        let bent = Vec3::new(own.dot(tangent), own.dot(normal.cross(tangent)), own.dot(normal).max(0.2));
        let [x, y, z] = normal_levels(bent.normalize());
        [x, y, z, 255]
    };
    let normals =
        parallel::map(0..rows, |row| Vec::from_iter((0..columns).map(|column| pixel(column, row)))).concat();
    part.pictures = PartPictures {
        colour: Some(Picture::jpeg(None, material.sides, material.colours.clone())),
        normal: Some(Picture::jpeg(None, material.sides, normals)),
        ..PartPictures::default()
    };
    ExportMesh::of_parts([part])
}
