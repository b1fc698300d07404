//! Checks the plants that the GPU places, with the same audit as any other layout.

use std::f32::consts::TAU;
use std::rc::Rc;

use burysu_gpu::{PlantLayer, PlantRecord, Quality, Renderer, Tier, View};
use burysu_muse::Outcome;
use burysu_scatter::{Contract, Point, Surface, audit};
use burysu_scene::Document;
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3Swizzles};
use serde_json::{Map, json};

use crate::lands::Lands;
use crate::{AuditReport, Engine, EngineError};

impl Engine {
    /// The plants on the terrain, out to 700 of their cells from the camera.
    pub async fn plants(&self) -> Result<Vec<PlantLayer>, EngineError> {
        self.0.lands.plants(&self.document()).await
    }
}

impl Lands {
    async fn renderer(&self, document: &Document) -> Result<Renderer, EngineError> {
        let (device, survey) = (self.device().await?, self.survey(document)?);
        let land = device.builder.build(document.terrain(), survey.as_deref(), Quality::Full).await?;
        let mut renderer = Renderer::new(&device.gpu, Tier::High);
        renderer.set_land(Rc::new(land));
        Ok(renderer)
    }

    async fn plants(&self, document: &Document) -> Result<Vec<PlantLayer>, EngineError> {
        Ok(self.renderer(document).await?.plants(&View::of(document, 0.0, [1, 1])).await?)
    }

    pub(crate) async fn woods(&self, document: &Document) -> Result<Option<Heightfield>, EngineError> {
        if document.terrain().plants.density == 0.0 || document.terrain().material.forest == 0.0 {
            return Ok(None);
        }
        Ok(self.renderer(document).await?.canopy(&View::of(document, 0.0, [1, 1])).await?)
    }

    pub(crate) async fn audit_plants(&self, document: &Document) -> Result<Outcome, EngineError> {
        let refusal = |error: burysu_scatter::Error| EngineError::Input(error.to_string());
        let field = self.heights(document, document.terrain()).await?;
        let surface = Surface::from_heightfield(
            field.grid.columns,
            field.grid.rows,
            field.grid.cell.as_dvec2().into(),
            &field.heights,
        )
        .map_err(refusal)?;
        let (mut lines, mut layers, mut is_sound) = (Vec::new(), Map::new(), true);
        for PlantLayer { name, spacing, plants } in self.plants(document).await? {
            let points = Vec::from_iter(
                plants.iter().map(|plant| Point { position: plant.anchor, normal: plant.normal }),
            );
            let findings =
                audit(&surface, &points, &Contract { spacing: spacing.into(), ..Contract::default() })
                    .map_err(refusal)?;
            let report = AuditReport::of(&findings, points.len());
            let unseated = plants.iter().filter(|plant| shows_daylight(plant, &field)).count();
            let deepest = plants.iter().map(|plant| plant.sink).fold(0.0, f32::max);
            is_sound &= findings.passed() && unseated == 0;
            lines.push(format!(
                "{name}: {report}\nseating  sunk by at most {deepest:.2} m; daylight under {unseated}"
            ));
            let mut report = json!(report);
            (report["unseated"], report["max_sink"]) = (json!(unseated), json!(deepest));
            layers.insert(name.to_owned(), report);
        }
        Ok(Outcome {
            value: Some(json!({ "passed": is_sound, "layers": layers })),
            ..Outcome::saying(lines.join("\n"))
        })
    }
}

/// Looks round the foot at other points than the kernel did.
fn shows_daylight(plant: &PlantRecord, field: &Heightfield) -> bool {
    let mut rim = (0..11)
        .map(|step| plant.anchor.xz() + Vec2::from_angle(step as f32 * TAU / 11.0 + 0.1) * plant.radius);
    rim.any(|position| field.height(position) < plant.anchor.y - plant.sink)
}
