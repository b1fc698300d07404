//! Checks the plants that the GPU places, and the user's layers, with the same audit as any other layout.

use std::f32::consts::TAU;

use burysu_muse::Outcome;
use burysu_scatter::{Contract, Point, audit_displaced};
use burysu_scene::Document;
use burysu_tasks::{report_progress, yield_if_due};
use burysu_world::plants::list::{PlantList, list_plants};
use glam::{Vec2, Vec3Swizzles};
use serde_json::{Map, json};

use crate::audit::AuditReport;
use crate::error::EngineError;
use crate::loader::SceneLoader;
use crate::objects::{HostSurface, PlacedLayer};
use crate::plants::{full_side, ground_world, view_of};

/// Cells along a side of what an audit near the camera covers.
const NEAR_SIDE: u32 = 160;

pub(crate) async fn audit_plants(
    loader: &SceneLoader,
    document: &Document,
    is_near: bool,
) -> Result<Outcome, EngineError> {
    let (world, query) = ground_world(loader, document).await?;
    let grown = list_plants(
        &world,
        &view_of(document),
        |habitat| if is_near { NEAR_SIDE } else { full_side(habitat) },
    )
    .await?;
    let grown = Vec::from_iter(grown.into_iter().filter(|_| document.shows_terrain()).map(
        |PlantList { habitat, plants }| {
            let placed = PlacedLayer {
                host: HostSurface::of(&query.land, query.land.roughness),
                contract: Contract { spacing: habitat.spacing().into(), ..Contract::default() },
                points: plants
                    .iter()
                    .map(|plant| Point { position: plant.anchor, normal: plant.normal })
                    .collect(),
                seats: plants.iter().map(|plant| (plant.radius, plant.sink)).collect(),
                shortfall: None,
                batches: Vec::new(),
                batch_points: Vec::new(),
            };
            (habitat.name.to_owned(), placed)
        },
    ));
    let own = document
        .objects()
        .iter()
        .filter_map(|object| Some((object.id.to_string(), &**query.resources.placed_layer(object.id)?)));
    let mut lines = Vec::new();
    let mut layers = Map::new();
    let mut is_sound = true;
    for (name, placed) in grown.iter().map(|(name, placed)| (name.clone(), placed)).chain(own) {
        report_progress("Auditing the plants", 0.3 + 0.7 * layers.len() as f32 / (layers.len() + 2) as f32);
        yield_if_due().await;
        let ground = placed.host.ground();
        let lift = |place: [f64; 2]| ground.map_or(0.0, |ground| ground.lift(place.into()).into());
        let audit = |surface| audit_displaced(&surface, &placed.points, &placed.contract, lift);
        let findings = placed.host.surface().and_then(audit);
        let findings = findings.map_err(|cause| EngineError::Audit { layer: name.clone(), cause })?;
        let report = AuditReport::of(&findings, placed.points.len());
        let unseated = unseated(placed);
        let deepest = placed.seats.iter().map(|(_, sink)| *sink).fold(0.0, f32::max);
        is_sound &= findings.passed() && unseated == 0;
        lines.push(format!(
            "{name}: {report}\nseating  sunk by at most {deepest:.2} m; daylight under {unseated}"
        ));
        lines.extend(placed.shortfall.as_ref().map(|_| placed.tally()));
        let mut report = json!(report);
        report["unseated"] = json!(unseated);
        report["max_sink"] = json!(deepest);
        report["shortfall"] = json!(placed.shortfall);
        layers.insert(name, report);
    }
    Ok(Outcome {
        value: Some(json!({ "passed": is_sound, "layers": layers })),
        ..Outcome::saying(lines.join("\n"))
    })
}

/// Looks round each foot on the terrain, at other points than those that seated it.
fn unseated(placed: &PlacedLayer) -> usize {
    let Some(ground) = placed.host.ground() else { return 0 };
    let arms: [Vec2; 11] = std::array::from_fn(|step| Vec2::from_angle(step as f32 * TAU / 11.0 + 0.1));
    let shows_daylight = |(point, (radius, sink)): &(&Point, &(f32, f32))| {
        *radius > 0.0
            && arms
                .iter()
                .any(|arm| ground.height(point.position.xz() + arm * radius) < point.position.y - sink)
    };
    placed.points.iter().zip(&placed.seats).filter(shows_daylight).count()
}
