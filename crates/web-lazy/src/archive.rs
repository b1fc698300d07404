//! An export, packed as one download.

use burysu_engine::{Engine, ModelJob, run_file_job};
use burysu_export::{ExportOptions, ExportPlan, Map, PlantDetail, TARGETS, Target};
use burysu_scene::{Asset, Document, file, write_zip};
use js_sys::Uint8Array;
use serde_json::json;
use wasm_bindgen::prelude::*;

/// What the export dialog offers, as JSON. The page's build makes its table from this.
#[wasm_bindgen(js_name = exportTargets)]
pub fn export_targets() -> String {
    let entry = |target: &&Target| {
        let mut entry = json!(target);
        entry["largest_size"] = target.largest_size().into();
        entry["listed_sides"] = target.listed_sides().into();
        entry["is_mesh"] = target.is_mesh().into();
        entry["takes_texture_size"] = target.takes_texture_size().into();
        entry
    };
    let targets = Vec::from_iter(TARGETS.iter().map(entry));
    let (maps, details) = (Map::ALL.map(Map::word), PlantDetail::ALL.map(PlantDetail::word));
    json!({ "targets": targets, "maps": maps, "plant_details": details }).to_string()
}

/// Tells what an export of a document would be, without building anything.
#[wasm_bindgen]
pub struct Forecaster(Document);

#[wasm_bindgen]
impl Forecaster {
    /// From a document's JSON. It needs none of the assets.
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self, JsError> {
        Ok(Self(serde_json::from_str(json)?))
    }

    /// Takes export options and gives the page's `Forecast`, both as JSON. It throws if they are refused.
    pub fn forecast(&self, options: &str) -> Result<String, JsError> {
        let plan = ExportPlan::new(serde_json::from_str(options)?)?;
        let grid = plan.foresee(&self.0)?;
        let forecast = json!({
            "sides": grid.sides(),
            "cell_m": grid.cell.to_array(),
            "has_land": self.0.shows_terrain(),
            "texture_size": plan.material_sides(grid).unwrap_or(grid.sides()).iter().max(),
            "plants": plan.most_plants(),
            "print": plan.foresee_print(&self.0, grid)?,
            "better_size": plan.better_size(grid),
        });
        Ok(forecast.to_string())
    }
}

#[wasm_bindgen]
pub struct Archive {
    /// As JSON.
    #[wasm_bindgen(getter_with_clone)]
    pub manifest: String,
    /// A zip of the files, the manifest among them. It is empty if they failed a check.
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Archive {
    /// From the parts of a document, and export options as JSON.
    pub async fn of(
        json: String,
        assets: Vec<Uint8Array>,
        options: String,
        three_js: Option<Vec<u8>>,
    ) -> Result<Self, JsError> {
        let options = ExportOptions { three_js: three_js.map(Into::into), ..serde_json::from_str(&options)? };
        let plan = ExportPlan::new(options)?;
        let assets = assets.into_iter().map(|bytes| Asset::new(bytes.to_vec())).collect();
        let document = file::from_parts(json.as_bytes(), assets)?;
        let engine = Engine::default();
        engine.build_models_with(Box::new(|job| {
            Box::pin(std::future::ready(ModelJob::perform(&job.to_bytes(&Default::default()))))
        }));
        engine.run_file_jobs_with(Box::new(|job| Box::pin(std::future::ready(run_file_job(&job)))));
        if let Some(error) = engine.open_document("the scene", document).await.error {
            return Err(JsError::new(&error));
        }
        let bundle = engine.export(&plan).await?;
        let bytes = if bundle.manifest.ok { write_zip(bundle.files) } else { Vec::new() };
        Ok(Self { manifest: serde_json::to_string(&bundle.manifest)?, bytes })
    }

    /// It ends the archive's life.
    #[wasm_bindgen(js_name = intoBytes)]
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}
