//! Checks the plants that the GPU places, and the user's layers, with the same audit as any other layout.

use std::f32::consts::TAU;
use std::time::Duration;

use burysu_gpu::{Cast, PlantLayer, Renderer, Tier, View};
use burysu_muse::Outcome;
use burysu_scatter::{Contract, Point, audit};
use burysu_scene::Document;
use burysu_tasks::{report_progress, yield_if_due};
use burysu_terrain::Heightfield;
use glam::{Vec2, Vec3Swizzles};
use serde_json::{Map, json};

use crate::lands::Lands;
use crate::objects::{HostSurface, PlacedLayer, SceneQuery};
use crate::{AuditReport, Engine, EngineError};

/// Cells along a side of what an audit covers, in full and near the camera.
const SIDES: [u32; 2] = [1400, 160];

impl Engine {
    /// The plants on the terrain, out to 700 of their cells from the camera.
    pub async fn plants(&self) -> Result<Vec<PlantLayer>, EngineError> {
        let document = self.document();
        Ok(self.0.lands.renderer(&document).await?.0.plants(&view_of(&document), SIDES[0]).await?)
    }

    /// Has the GPU place those trees so many times, and gives their number and the time of each run.
    pub async fn time_planting(&self, runs: usize) -> Result<Vec<(usize, Duration)>, EngineError> {
        let document = self.document();
        Ok(self
            .0
            .lands
            .renderer(&document)
            .await?
            .0
            .time_planting(&view_of(&document), SIDES[0], runs)
            .await?)
    }
}

pub(crate) fn view_of(document: &Document) -> View {
    View::of(document, 0.0, [1, 1])
}

impl Lands {
    pub(crate) async fn renderer(&self, document: &Document) -> Result<(Renderer, SceneQuery), EngineError> {
        let (mut renderer, query) =
            (Renderer::new(&self.device().await?.gpu, Tier::Low), self.query(document).await?);
        renderer.set_land(query.land.clone());
        renderer.set_cast(Cast { tending: query.resources.cast(document).tending, ..Cast::default() });
        Ok((renderer, query))
    }

    pub(crate) async fn woods(&self, document: &Document) -> Result<Option<Heightfield>, EngineError> {
        if document.terrain().plants.density == 0.0 || document.terrain().material.forest == 0.0 {
            return Ok(None);
        }
        Ok(self.renderer(document).await?.0.canopy(&view_of(document)).await?)
    }

    pub(crate) async fn audit_plants(
        &self,
        document: &Document,
        is_near: bool,
    ) -> Result<Outcome, EngineError> {
        let (renderer, query) = self.renderer(document).await?;
        let grown = renderer.plants(&view_of(document), SIDES[usize::from(is_near)]).await?;
        let grown = Vec::from_iter(grown.into_iter().filter(|_| document.shows_terrain()).map(
            |PlantLayer { name, spacing, plants }| {
                let planting = PlacedLayer {
                    host: HostSurface::Land(query.land.main.field.clone(), None),
                    contract: Contract { spacing: spacing.into(), ..Contract::default() },
                    points: plants
                        .iter()
                        .map(|plant| Point { position: plant.anchor, normal: plant.normal })
                        .collect(),
                    seats: plants.iter().map(|plant| (plant.radius, plant.sink)).collect(),
                    shortfall: None,
                    crowds: Vec::new(),
                    crowd_points: Vec::new(),
                };
                (name.to_owned(), planting)
            },
        ));
        let own = document
            .objects()
            .iter()
            .filter_map(|object| Some((object.id.to_string(), &**query.resources.planting(object.id)?)));
        let (mut lines, mut layers, mut is_sound) = (Vec::new(), Map::new(), true);
        for (name, planting) in grown.iter().map(|(name, planting)| (name.clone(), planting)).chain(own) {
            report_progress(
                "Auditing the plants",
                0.3 + 0.7 * layers.len() as f32 / (layers.len() + 2) as f32,
            );
            yield_if_due().await;
            let findings = planting
                .host
                .surface()
                .and_then(|surface| audit(&surface, &planting.points, &planting.contract));
            let findings = findings.map_err(|error| EngineError::Input(format!("{name}: {error}")))?;
            let (report, unseated) = (AuditReport::of(&findings, planting.points.len()), unseated(planting));
            let deepest = planting.seats.iter().map(|(_, sink)| *sink).fold(0.0, f32::max);
            is_sound &= findings.passed() && unseated == 0;
            lines.push(format!(
                "{name}: {report}\nseating  sunk by at most {deepest:.2} m; daylight under {unseated}"
            ));
            lines.extend(planting.shortfall.as_ref().map(|_| planting.tally()));
            let mut report = json!(report);
            (report["unseated"], report["max_sink"], report["shortfall"]) =
                (json!(unseated), json!(deepest), json!(planting.shortfall));
            layers.insert(name, report);
        }
        Ok(Outcome {
            value: Some(json!({ "passed": is_sound, "layers": layers })),
            ..Outcome::saying(lines.join("\n"))
        })
    }
}

/// Looks round each foot on the terrain, at other points than those that seated it.
fn unseated(planting: &PlacedLayer) -> usize {
    let HostSurface::Land(field, _) = &planting.host else { return 0 };
    let arms: [Vec2; 11] = std::array::from_fn(|step| Vec2::from_angle(step as f32 * TAU / 11.0 + 0.1));
    let shows_daylight = |(point, (radius, sink)): &(&Point, &(f32, f32))| {
        *radius > 0.0
            && arms
                .iter()
                .any(|arm| field.height(point.position.xz() + arm * radius) < point.position.y - sink)
    };
    planting.points.iter().zip(&planting.seats).filter(shows_daylight).count()
}
