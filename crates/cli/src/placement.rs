//! What `scatter` and `audit` share: the surface, and the contract.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use burysu_engine::{Heightfield, ObjectMesh};
use burysu_formats::{HeightUnit, MeshScene, is_mesh_file, read_elevation};
use burysu_scatter::{Align, Contract, Density, MeshPart, SlopeLimit, Space, Surface};

use crate::options::{ReadArgs, choice};
use crate::scene::SceneArgs;
use crate::{CliError, Output, files};

#[derive(clap::Args)]
pub struct SurfaceArgs {
    /// A .gltf, .glb or .obj model, an elevation file or a document
    #[arg(value_name = "SURFACE")]
    pub path: PathBuf,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Contract")]
pub struct ContractArgs {
    /// The least distance between two anchors, in metres, seen from above
    #[arg(long, value_name = "R", default_value_t = 0.0, allow_negative_numbers = true)]
    spacing: f64,
    /// The steepest ground that a point may stand on
    #[arg(long, value_name = "DEGREES")]
    max_slope: Option<f64>,
    /// Whether that slope is measured after a mesh's transform, or before it
    #[arg(long, default_value = "world", value_parser = choice([("world", Space::World), ("local", Space::Local)]))]
    slope_space: Space,
    /// The lowest and the highest ground that a point may stand on
    #[arg(long, value_names = ["LOW", "HIGH"], num_args = 2, allow_negative_numbers = true)]
    altitude: Option<Vec<f64>>,
    /// Take density from a vertex attribute, such as _DENSITY or COLOR_0
    #[arg(long, value_name = "NAME", group = "density")]
    density_attribute: Option<String>,
    /// Take density from a grey picture, north up, stretched over the surface
    #[arg(long, value_name = "FILE", group = "density")]
    density_image: Option<PathBuf>,
    /// Let density fall from full at one slope to none at another
    #[arg(long, value_names = ["FULL", "NONE"], num_args = 2, group = "density")]
    density_slope: Option<Vec<f64>>,
    /// Which way the models point
    #[arg(long, default_value = "upright", value_parser = choice([("upright", Align::Upright), ("normal", Align::Normal)]))]
    align: Align,
    /// Metres from a model's base up to its origin; positions are origins
    #[arg(long, value_name = "M", default_value_t = 0.0, allow_negative_numbers = true)]
    pivot: f64,
}

/// What a surface borrows from.
pub enum SurfaceSource {
    Mesh(MeshScene),
    Land(Arc<Heightfield>),
    /// Those of a scene whose terrain is hidden.
    Objects(Vec<ObjectMesh>),
}

impl SurfaceArgs {
    pub async fn load(&self, output: &Output) -> Result<SurfaceSource, CliError> {
        let bytes = if self.path.is_dir() { Vec::new() } else { files::read(&self.path)? };
        if is_mesh_file(&self.path.to_string_lossy(), &bytes) {
            let scene = files::read_mesh(&self.path, &bytes)?;
            output.warn(&[scene.warnings.clone(), self.read.unused()].concat());
            return Ok(SurfaceSource::Mesh(scene));
        }
        drop(bytes);
        let engine = SceneArgs::of(&self.path, self.read.clone()).load(output).await?;
        if engine.document().shows_terrain() {
            return Ok(SurfaceSource::Land(engine.heights().await?));
        }
        let objects = engine.object_meshes().await?;
        if objects.is_empty() {
            return Err(CliError::in_file(
                &self.path,
                "the scene shows no terrain, shape or model to stand on",
            ));
        }
        Ok(SurfaceSource::Objects(objects))
    }

    pub fn surface<'a>(
        &self,
        source: &'a SurfaceSource,
        contract: &ContractArgs,
        output: &Output,
    ) -> Result<Surface<'a>, CliError> {
        let surface = match source {
            SurfaceSource::Land(land) => Surface::from_heightfield(
                land.grid.columns,
                land.grid.rows,
                land.grid.cell.as_dvec2().into(),
                &land.heights,
            ),
            SurfaceSource::Objects(objects) => {
                Surface::from_parts(&Vec::from_iter(objects.iter().map(ObjectMesh::part)))
            }
            SurfaceSource::Mesh(scene) => {
                Surface::from_parts(&Vec::from_iter(scene.instances.iter().map(|instance| {
                    let mesh = &scene.meshes[instance.mesh];
                    let density =
                        contract.density_attribute.as_ref().and_then(|name| mesh.attributes.get(name));
                    MeshPart {
                        positions: &mesh.positions,
                        triangles: &mesh.triangles,
                        world_from_local: instance.world_from_local,
                        density: density.map(Vec::as_slice),
                    }
                })))
            }
        };
        let surface = surface.map_err(|error| CliError::in_file(&self.path, error))?;
        if let count @ 1.. = surface.degenerate_triangles() {
            output.warn(&[format!("{count} degenerate triangles were left out")]);
        }
        Ok(surface)
    }
}

impl ContractArgs {
    pub fn contract(&self, count: usize) -> Result<Contract, CliError> {
        let density = match (&self.density_attribute, &self.density_image, self.density_slope.as_deref()) {
            (Some(_), ..) => Density::Attribute,
            (_, Some(path), _) => image(path)?,
            (.., Some(&[full, none])) => Density::Slope { full, none },
            _ => Density::Uniform,
        };
        let slope = self.max_slope.map(|degrees| SlopeLimit { degrees, space: self.slope_space });
        Ok(Contract {
            count,
            spacing: self.spacing,
            slope,
            altitude: self.altitude.as_deref().and_then(|pair| pair.try_into().ok()),
            density,
            align: self.align,
            pivot: self.pivot,
            ..Contract::default()
        })
    }
}

fn image(path: &Path) -> Result<Density, CliError> {
    let picture = read_elevation(&path.to_string_lossy(), &files::read(path)?, &Default::default());
    let mut picture = picture.map_err(|error| CliError::in_file(path, error))?;
    // A transparent pixel reads as a void, and grows nothing.
    if matches!(picture.unit, HeightUnit::Levels { .. }) {
        picture.samples.iter_mut().for_each(|level| *level = level.max(0.0));
    }
    Ok(Density::Image { width: picture.width, values: picture.samples })
}
